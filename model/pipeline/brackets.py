"""Builds the brackets to show: real as far as they have been played, then projected."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, permutations

import numpy as np
import pandas as pd
from msgspec.structs import replace

from hoopcast.model.arrays import Ints
from hoopcast.model.forecast.parts import BracketGame, BracketView, Bubble, StandingsTable
from hoopcast.model.pipeline.projection import Projection
from hoopcast.model.simulation.bracket_shapes import region_of
from hoopcast.model.simulation.draws import ROUND_KEYS
from hoopcast.model.simulation.inputs import SEMIFINALS, Bracket, Series
from hoopcast.model.simulation.selection import choose_field, seed_field, seed_lines
from hoopcast.model.simulation.state.play_in_state import after_game
from hoopcast.model.simulation.state.replay import DECIDED, awarded, replay
from hoopcast.model.simulation.state.table_state import TableState

BUBBLE_TEAMS = 8
REGIONS = 4


def table_bracket(table: TableState, projection: Projection) -> BracketView:
    """A table's own tournament. Where finals follow it, its rounds count down to the title."""
    seeds = table.bracket.seeds or _through_play_in(table, projection)[0]
    numbers = {team: seed for seed, team in enumerate(seeds, 1)}
    sure: set[frozenset[int]] = set()
    if table.format_holds:
        sure = set.intersection(*(_meetings(*fit) for fit in table.seedings))
    later = projection.state.rounds_after_tables
    beyond = (
        ("conference_champion", "conference_final") if projection.state.national else ROUND_KEYS
    )
    games = _games(
        table.bracket, seeds, table.series, projection, numbers, {}, sure, beyond[later:]
    )
    return BracketView(
        games=[replace(game, rounds_left=game.rounds_left + later) for game in games],
        seeded=table.seeding_is_real,
        assumed=table.bracket.assumed,
    )


def play_in_games(table: TableState, projection: Projection) -> list[BracketGame]:
    """A table's play-in, real or projected. Its seeds are places, and its rounds its own."""
    return _through_play_in(table, projection)[1] if table.play_in.games else []


def _likeliest_order(table: TableState, projection: Projection) -> list[int]:
    """The table by average simulated place, with teams that cannot play on at the end."""
    simulation = projection.simulation
    average_place = simulation.places @ np.arange(simulation.places.shape[1])
    keys = ("conference_tournament", "play_in", "postseason")
    may_enter = next(simulation.odds[key] for key in keys if key in simulation.odds) > 0
    return sorted(table.order, key=lambda team: (not may_enter[team], average_place[team]))


def _through_play_in(
    table: TableState, projection: Projection
) -> tuple[list[int], list[BracketGame]]:
    """The likeliest order after any play-in, and its games, with favorites winning those left."""
    order = places = _likeliest_order(table, projection)
    play_in, dynamics, team_ids = table.play_in, projection.dynamics, projection.season.team_ids
    games = []
    still_open = set() if table.format_holds else set(range(play_in.bracket.size))
    for number, pairs in enumerate(play_in.bracket.rounds):
        edge = dynamics.home_court * (play_in.bracket.series[number] == "H")
        for pair in pairs:
            one, other = sorted((order[place] for place in pair), key=places.index)
            favorite = one if dynamics.rating[one] + edge >= dynamics.rating[other] else other
            real = play_in.winner(one, other)
            winner = favorite if real is None else real
            games.append(
                BracketGame(
                    rounds_left=len(play_in.bracket.rounds) - number,
                    team_ids=(int(team_ids[one]), int(team_ids[other])),
                    seeds=(places.index(one) + 1, places.index(other) + 1),
                    wins=(0, 0),
                    winner=int(team_ids[winner]),
                    certain=real is not None or still_open.isdisjoint(pair),
                    decided=real is not None,
                    sites=play_in.bracket.series[number],
                )
            )
            still_open.update(pair if real is None else ())
            order = after_game(order, pair, winner)
    return order, games


def playoff_bracket(projection: Projection, tables: list[StandingsTable]) -> BracketView | None:
    """The conferences' brackets and the finals as one, in a league that has finals."""
    if (finals := projection.state.finals) is None:
        return None
    position = {team: n for n, team in enumerate(projection.season.team_ids.tolist())}
    earlier = [replace(game, region=t.name) for t in tables for game in t.bracket.games]
    numbers = {
        position[team]: seed
        for game in earlier
        for team, seed in zip(game.team_ids, game.seeds, strict=True)
    }
    champions = [
        position[shown.bracket.games[-1].winner]
        if shown.bracket.games
        else _through_play_in(table, projection)[0][0]
        for shown, table in zip(tables, projection.state.tables, strict=True)
    ]
    wins = projection.projected_records()[0]
    seeds = finals.bracket.seeds or sorted(champions, key=lambda team: -wins[team])
    sure = _meetings(finals.bracket, finals.series) if finals.bracket.seeds else set()
    last = _games(finals.bracket, seeds, finals.series, projection, numbers, {}, sure, ROUND_KEYS)
    return BracketView(
        games=sorted(earlier + last, key=lambda game: -game.rounds_left),
        seeded=all(table.bracket.seeded for table in tables),
        assumed=finals.bracket.assumed or any(table.bracket.assumed for table in tables),
    )


def national_bracket(
    projection: Projection, announced: pd.DataFrame
) -> tuple[BracketView | None, Bubble | None]:
    """The real bracket, or one from each team's average résumé over the simulated seasons.

    `announced` is the tournament_seeds table.
    """
    if (national := projection.state.national) is None:
        return None, None
    simulation, tables = projection.simulation, projection.state.inputs.standings.table
    team_ids = projection.season.team_ids
    selection, bracket, bubble = national.selection, national.bracket, None
    lines = selection.lines
    if lines is None:
        assert simulation.committee_scores is not None
        chosen, seeding = simulation.committee_scores[:, :, None]
        bid_odds = simulation.odds["auto_bid"]
        automatic = np.zeros(len(team_ids), bool)
        for table in np.unique(tables[bid_odds > 0]):
            automatic[np.where(tables == table, bid_odds, -1).argmax()] = True
        contenders = min(bracket.size + BUBBLE_TEAMS, int(selection.eligible.sum()))
        in_order = choose_field(selection, contenders, automatic[:, None], chosen)
        field, bids = in_order[:, : bracket.size], int(automatic.sum())
        lines = seed_field(selection, field, bids, seeding)[:, 0].tolist()
        lines = _rivals_apart(lines, tables, bracket)
        bubble = Bubble(
            automatic=team_ids[automatic].tolist(),
            last_in=team_ids[field[0, bids:][-BUBBLE_TEAMS:]].tolist(),
            first_out=team_ids[in_order[0, bracket.size :]].tolist(),
        )
    openers = selection.openers
    main_lines = [*range(len(lines) - len(openers)), *openers]
    numbers = dict(zip(lines, seed_lines(selection, len(lines)).tolist(), strict=True))
    regions = {team: region_of(line) for team, line in zip(lines, main_lines, strict=True)}
    named = announced[announced.season == projection.season.year].dropna(subset="region_name")
    names = dict(zip(named.region, named.region_name, strict=True))
    regions |= {team: names.get(region, region) for team, region in national.regions.items()}
    seeds = bracket.seeds or lines
    sure = _meetings(bracket, national.series) if national.announced else set()
    games = _games(bracket, seeds, national.series, projection, numbers, regions, sure, ROUND_KEYS)
    view = BracketView(
        games=games,
        seeded=national.announced,
        assumed=bracket.assumed,
        semifinals_unknown=bracket.semifinals_unknown,
    )
    return view, bubble


def _meetings(bracket: Bracket, series: list[Series]) -> set[frozenset[int]]:
    """The pairs of teams that are sure to meet in a seeded bracket."""
    return {
        frozenset(teams)
        for teams, left in replay(bracket, bracket.seeds or [], series).meetings.items()
        if left > SEMIFINALS or not bracket.semifinals_unknown
    }


def _sites(bracket: Bracket, rounds_left: int, teams: tuple[int, int], better_seed: int) -> str:
    """`BracketGame.sites` for two teams, the better seed first. Seeds count from 0."""
    pattern = bracket.series[-rounds_left]
    if bracket.host in teams:
        return "HA"[teams.index(bracket.host)] * len(pattern)
    return pattern if better_seed < bracket.hosting_seeds else "N" * len(pattern)


def _rivals_apart(lines: list[int], tables: Ints, bracket: Bracket) -> list[int]:
    """Reorder each seed's four teams so that conference rivals meet as late as they can."""
    main_draw = 1 << bracket.size.bit_length() - 1
    openers = dict(bracket.rounds[0]) if bracket.size > main_draw else {}
    lines = list(lines)

    @cache  # It reads only the lines of better seeds, which are settled by then.
    def rivalry(team: int, line: int) -> int:
        """Large if a rival that is already placed could be met early."""
        rivals = [other for other in range(line - line % REGIONS) if tables[lines[other]] >= 0]
        return sum(
            _teams_left_at_meeting(line, other, main_draw) ** 2
            for other in rivals
            if tables[lines[other]] == tables[team]
        )

    for first in range(REGIONS, main_draw, REGIONS):
        free = [line for line in range(first, first + REGIONS) if line not in openers]
        teams = [lines[line] for line in free]
        best = min(permutations(teams), key=lambda order: sum(map(rivalry, order, free)))
        for line, team in zip(free, best, strict=True):
            lines[line] = team
    return lines


def _teams_left_at_meeting(line: int, other: int, teams: int) -> int:
    while (line := min(line, teams - 1 - line)) != (other := min(other, teams - 1 - other)):
        teams //= 2
    return teams


def _games(
    bracket: Bracket,
    seeds: Sequence[int],
    series: list[Series],
    projection: Projection,
    numbers: dict[int, int],
    regions: dict[int, str],
    sure: set[frozenset[int]],
    beyond: Sequence[str],
) -> list[BracketGame]:
    """Every game of the bracket, with the likelier team winning those not yet decided.

    `sure` holds the pairs that must meet, whether or not their game is listed. `beyond` names the
    outcome of getting past the last round, the one before it, and so on. In earlier rounds, and
    between equals, the higher rating goes through.
    """
    rating, team_ids = projection.dynamics.rating, projection.season.team_ids
    real = progress = replay(bracket, seeds, series)
    wins = {
        (team, frozenset(s.teams)): won
        for s in series
        for team, won in zip(s.teams, s.wins, strict=True)
    }
    odds = projection.simulation.odds
    chances = {left: odds[key] for left, key in enumerate(beyond, 1) if key in odds}

    def favorite(teams: tuple[int, int]) -> int:
        chance = chances.get(progress.meetings[teams], rating)
        return max(teams, key=lambda team: (chance[team], rating[team]))

    while progress.undecided:
        series = series + [
            awarded(Series(teams, (0, 0)), favorite(teams)) for teams in progress.undecided
        ]
        progress = replay(bracket, seeds, series)

    def game(teams: tuple[int, int]) -> BracketGame:
        left, (one, other) = progress.meetings[teams], teams
        won = [wins.get((team, frozenset(teams)), 0) for team in teams]
        on_record = frozenset(teams) in sure or (one, frozenset(teams)) in wins
        return BracketGame(
            rounds_left=left,
            team_ids=(int(team_ids[one]), int(team_ids[other])),
            seeds=(numbers.get(one, 0), numbers.get(other, 0)),
            wins=(won[0], won[1]) if max(won) < DECIDED else (0, 0),
            winner=int(team_ids[min(teams, key=progress.reached.__getitem__)]),
            certain=on_record,
            decided=on_record and teams in real.meetings and teams not in real.undecided,
            region=regions.get(one) if left > SEMIFINALS else None,
            sites=_sites(bracket, left, teams, seeds.index(one)),
        )

    def from_the_top(team: int, before: int) -> list[tuple[int, int]]:
        """The team's last meeting before a round, after all the meetings that led to it."""
        earlier = [m for m, left in progress.meetings.items() if team in m and left > before]
        if not earlier:
            return []
        last = earlier[-1]
        halves = [(side, from_the_top(side, progress.meetings[last])) for side in last]
        # The half with the better seed goes on top, whoever came out of it.
        halves.sort(key=lambda half: min(map(seeds.index, chain([half[0]], *half[1]))))
        return [*halves[0][1], *halves[1][1], last]

    champion = min(progress.reached, key=progress.reached.__getitem__)
    return sorted(map(game, from_the_top(champion, 0)), key=lambda shown: -shown.rounds_left)
