"""Works out where each table of standings, and its tournament, really stands."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Floats, Ints, Rows
from hoopcast.model.data.season import Season
from hoopcast.model.leagues.rules import TableRules
from hoopcast.model.simulation.bracket_shapes import bracket_of, play_in_of
from hoopcast.model.simulation.inputs import NOBODY, Schedule, TableResults
from hoopcast.model.simulation.standings import TableIndex, TiebreakData
from hoopcast.model.simulation.state.assumed_games import MissingGames, missing_games
from hoopcast.model.simulation.state.groups import (
    counts_in_table,
    divisions_of,
    table_numbers,
)
from hoopcast.model.simulation.state.play_in_state import PlayInState
from hoopcast.model.simulation.state.real_seeding import UNCERTAIN_STEPS, fix_seeding
from hoopcast.model.simulation.state.replay import rows_of
from hoopcast.model.simulation.state.table_state import TableState
from hoopcast.model.simulation.tiebreakers import STEP_NAMES, Tiebreaker

# A knockout game further than this before a table's last game belongs to some other event.
LONGEST_OVERLAP = np.timedelta64(14, "D")


def table_states(
    season: Season, games: pd.DataFrame, rating: Floats, all_over: bool
) -> tuple[TableResults, list[TableState]]:
    """The standings' results, and each table's state, from a season's games between members.

    `all_over` means that the national field is set.
    """
    keys, numbers = table_numbers(season)
    rules, rows = season.rules, rows_of(games)
    counted = rows[counts_in_table(season, games)]
    divisions = [divisions_of(season, k, np.flatnonzero(numbers == n)) for n, k in enumerate(keys)]
    standings = _table_results(season, keys, numbers, divisions, counted[counted.played])
    tiebreaker = real_tiebreaker(standings, rating)
    tables = list(_ranked_tables(season, keys, divisions, tiebreaker))
    kind = "conf_tournament" if rules.has_committee else "playoff"
    knockout = rows[(games.game_type == kind) & (numbers[games.home] == numbers[games.away])]

    def play_out(sharing: list[int], own_rules: TableRules, members: Ints) -> None:
        """Find what is left of the schedule that some tables share, and seed them if it is over."""
        listed = counted[np.isin(counted.home, members)]
        playoffs = knockout[np.isin(numbers[knockout.home], sharing)]
        if len(listed):
            playoffs = playoffs[playoffs.date >= listed.date.max() - LONGEST_OVERLAP]
        closed = all_over or bool(playoffs.played.any())
        playoffs_listed = closed or bool(len(playoffs))
        missing = missing_games(own_rules, season, listed, members, playoffs_listed, closed)
        games_left = not (closed or (listed.played.all() and not missing.assumed))
        for number in sharing:
            table = tables[number]
            table.missing, table.games_left = missing, games_left
            if not games_left and (playoffs_listed or not missing.at_most):
                fix_seeding(table, season, playoffs[numbers[playoffs.home] == number], all_over)

    if rules.counts_all_games:
        play_out([*range(len(tables))], rules.table, np.arange(len(numbers)))
    else:
        for number, table in enumerate(tables):
            play_out([number], table.rules, np.sort(table.order))
    return standings, tables


def schedule_gaps(tables: list[TableState]) -> list[tuple[MissingGames, int]]:
    """What each schedule lacks, and its number of teams. Tables that count all games share one."""
    gaps: dict[int, tuple[MissingGames, int]] = {}
    for table in tables:
        _, teams = gaps.get(id(table.missing), (None, 0))
        gaps[id(table.missing)] = table.missing, teams + len(table.order)
    return list(gaps.values())


def real_tiebreaker(standings: TableResults, rating: Floats) -> Tiebreaker:
    """A tiebreaker over one season: the real results, and no others."""
    tables, no_margins = TableIndex(standings, Schedule.empty()), np.zeros((0, 1), np.float32)
    outcomes = TiebreakData(tables, no_margins, no_margins.astype(np.uint16), rating[:, None])
    return Tiebreaker(outcomes, np.random.default_rng(0))


def _table_results(
    season: Season,
    keys: list[str],
    numbers: Ints,
    divisions: list[dict[str, list[int]]],
    played: Rows,
) -> TableResults:
    rules, division = [season.rules.of_table(key) for key in keys], np.full(len(numbers), NOBODY)
    for number, teams in enumerate(teams for table in divisions for teams in table.values()):
        division[teams] = number
    return TableResults(
        numbers,
        [table.tiebreakers for table in rules],
        played.home.copy(),
        played.away.copy(),
        played.home_score - played.away_score,
        [
            table.tiebreakers
            if table.multi_team_tiebreakers is None
            else table.multi_team_tiebreakers
            for table in rules
        ],
        division if any(divisions) else None,
        [table.postseason_places or len(numbers) for table in rules],
        across_tables=season.rules.has_finals
        or (season.rules.has_conferences and season.rules.counts_all_games),
    )


def _ranked_tables(
    season: Season, keys: list[str], divisions: list[dict[str, list[int]]], tiebreaker: Tiebreaker
) -> Iterator[TableState]:
    """Each table in today's order, with the steps that broke its ties and an unseeded bracket."""
    ranked, team_ids = tiebreaker.ranked()[:, 0], season.team_ids.tolist()
    steps = {place: step for step, places in tiebreaker.splits for place in places.tolist()}
    leads_division = tiebreaker.wins_division[:, 0]
    by_lots = {
        team
        for step, teams in tiebreaker.division_splits
        if STEP_NAMES[step] in UNCERTAIN_STEPS
        for team in teams.tolist()
    }
    index = tiebreaker.tables
    for key, own, start, size in zip(keys, divisions, index.starts, index.sizes, strict=True):
        places, rules = np.arange(start, start + size), season.rules.of_table(key)
        order = ranked[places].tolist()
        groups = np.split(ranked[places], np.flatnonzero(tiebreaker.leads_on_record[places])[1:])
        may_enter = sum(team_ids[team] not in season.rules.barred for team in order)
        yield TableState(
            key,
            rules,
            order,
            [group.tolist() for group in groups],
            {int(ranked[place]): STEP_NAMES[steps[place]] for place in places if place in steps},
            bracket_of(rules.tournament, max(may_enter, 1), season.year, team_ids),
            divisions={
                name: sorted(teams, key=lambda t: (not leads_division[t], order.index(t)))
                for name, teams in own.items()
            },
            division_in_doubt=by_lots,
            play_in=PlayInState(play_in_of(rules.play_in, may_enter)),
        )
