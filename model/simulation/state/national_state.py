"""Where the national tournament really stands: not yet chosen, announced, or under way."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from msgspec.structs import replace

from hoopcast.model.arrays import Bools
from hoopcast.model.data.season import Season
from hoopcast.model.errors import UserError
from hoopcast.model.simulation.bracket_shapes import (
    REGIONS,
    bracket_of,
    line_of,
    opener_lines,
    with_openers,
)
from hoopcast.model.simulation.dynamics import Dynamics
from hoopcast.model.simulation.inputs import Bracket, Committee, Selection, Series
from hoopcast.model.simulation.resume import Resumes
from hoopcast.model.simulation.selection import choose_field, committee_score, seed_field
from hoopcast.model.simulation.state.inferred_bracket import infer_bracket
from hoopcast.model.simulation.state.replay import real_series, replay, rows_of, with_walkovers
from hoopcast.model.simulation.state.table_state import TableState


@dataclass(frozen=True)
class AnnouncedBracket:
    """The bracket as the committee gave it out."""

    lines: dict[int, list[int]]  # The one or two teams on each line, in order.
    regions: dict[int, str]  # By team.
    semifinals_known: bool


@dataclass(frozen=True)
class NationalState:
    """The national tournament today: its bracket, its real games and how its field is chosen."""

    bracket: Bracket
    series: list[Series]
    selection: Selection  # Once there is a field, real or guessed, only its teams are eligible.
    eligible: Bools  # By the rules, or because the team has a game in the tournament.
    announced: bool
    field_is_known: bool  # It was announced, or every team in it has played.
    regions: dict[int, str] = field(default_factory=dict)  # By team, once announced.


def announced_lines(season: Season, seeds: pd.DataFrame) -> AnnouncedBracket | None:
    """The announced bracket, if it is whole."""
    seeds = seeds[seeds.season == season.year].dropna(subset="region")
    teams = pd.Index(season.team_ids).get_indexer(pd.Index(seeds.team_id)).tolist()
    if season.rules.national is None or seeds.region.nunique() != len(REGIONS) or -1 in teams:
        return None
    regions = dict(zip(teams, seeds.region, strict=True))
    order, semifinals_known = _regions_in_order(season, regions)
    letters = dict(zip(order, sorted(REGIONS), strict=True))
    lines: dict[int, list[int]] = {}
    for team, region, seed in zip(teams, seeds.region, seeds.seed, strict=True):
        lines.setdefault(line_of(letters[region], seed), []).append(team)
    size = sum(season.rules.national.tournament.entrants)
    whole = sorted(lines) == [*range(size)] and all(len(pair) <= 2 for pair in lines.values())
    return (
        AnnouncedBracket(dict(sorted(lines.items())), regions, semifinals_known) if whole else None
    )


def _regions_in_order(season: Season, regions: dict[int, str]) -> tuple[list[str], bool]:
    """The regions so that the first two meet in a semifinal, and whether they really do.

    The first game between two regions, played or listed, shows it. Until then only letters do.
    """
    order = sorted(set(regions.values()))
    games = season.games[season.games.game_type == "ncaa_tournament"]
    for home, away in zip(games.home, games.away, strict=True):
        if home in regions and away in regions and regions[home] != regions[away]:
            met = {regions[home], regions[away]}
            return sorted(order, key=lambda name: (name in met) != (order[0] in met)), True
    return order, order == sorted(REGIONS)


def national_state(
    season: Season,
    games: pd.DataFrame,
    tables: list[TableState],
    announced: AnnouncedBracket | None,
    dynamics: Dynamics,
    committee: Committee,
) -> NationalState:
    """The national tournament's state. `games` are the rated ones and those to be simulated."""
    rules = season.rules.national
    assert rules
    eligible = ~np.isin(season.team_ids, [*season.rules.ineligible, *season.rules.barred])
    if not eligible.any():
        raise UserError(f"Every team is listed as ineligible or barred in {season.year}.")
    automatic_openers, at_large_openers = opener_lines(rules)
    room = int(eligible.sum()) - len(automatic_openers) - len(at_large_openers)
    if room < sum(rules.tournament.entrants):  # Only a part of the league has been loaded.
        automatic_openers, at_large_openers = [], []
        room = 1 << int(eligible.sum()).bit_length() >> 1
    if announced:
        room = len(announced.lines)
        automatic_openers = []
        at_large_openers = [line for line, teams in announced.lines.items() if len(teams) == 2]
    main_draw = bracket_of(rules.tournament, room, season.year, season.team_ids.tolist())
    bracket = with_openers(main_draw, automatic_openers + at_large_openers)
    resumes = Resumes(games, dynamics, rules)
    selection = Selection(
        committee,
        eligible,
        np.array([table.rules.bid_passes_to == "runner_up" for table in tables], bool),
        automatic_openers,
        at_large_openers,
        resumes.measures().astype(np.float32),
        resumes.opponent_credit(),
        resumes.bubble_chance().astype(np.float32),
        without_bid=[t for table in tables if not table.rules.automatic_bid for t in table.order],
    )
    series = real_series(rows_of(games)[games.game_type == "ncaa_tournament"])
    seen = {team for real in series for team in real.teams}
    if announced:
        lines = [teams[0] for teams in announced.lines.values()]
        lines += [announced.lines[line][1] for line in at_large_openers]
    elif series:
        lines = _likely_lines(selection, bracket.size, seen, tables, dynamics)
    else:
        return NationalState(bracket, [], selection, eligible, False, field_is_known=False)

    with_byes = with_walkovers(bracket, lines, series)
    if announced and len(replay(bracket, lines, with_byes).wins_needed) == len(with_byes):
        bracket = replace(bracket, seeds=lines, semifinals_unknown=not announced.semifinals_known)
        series = with_byes
    else:
        order = lines + sorted(seen - set(lines))
        bracket, series = infer_bracket(
            bracket, order, series, size_is_known=True, openers=bracket.size - main_draw.size
        )
    in_field = np.isin(np.arange(len(eligible)), bracket.seeds or [])
    return NationalState(
        bracket,
        series,
        replace(selection, eligible=in_field, lines=lines),
        eligible | np.isin(np.arange(len(eligible)), list(seen)),
        announced=bool(announced),
        field_is_known=bool(announced) or seen.issuperset(bracket.seeds or lines),
        regions=announced.regions if announced else {},
    )


def _likely_lines(
    selection: Selection, size: int, seen: set[int], tables: list[TableState], dynamics: Dynamics
) -> list[int]:
    """The likeliest seeding, when tournament games are on record but the bracket is not."""
    committee, rating = selection.committee, dynamics.rating[:, None]
    resume = selection.resume[:, :, None]
    champions = np.zeros(rating.shape, bool)
    for table in tables:
        reached = replay(table.bracket, table.bracket.seeds or table.order, table.series).reached
        champions[min(reached, key=reached.__getitem__)] = True
    champions[selection.without_bid] = False
    has_played = np.isin(np.arange(len(rating)), list(seen))
    selection = replace(selection, eligible=selection.eligible | has_played)
    score = committee_score(committee.selection, resume, rating)
    chosen = choose_field(selection, size, 2 * has_played[:, None] + champions, score)
    seeding = committee_score(committee.seeding, resume, rating)
    lines: list[int] = seed_field(selection, chosen, int(champions.sum()), seeding)[:, 0].tolist()
    return lines
