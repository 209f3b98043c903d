"""Estimates what one game's result does to a team's chances, from the kept draws.

Counting the seasons on each side of a result is unbiased, but noisy: an upset may happen in only
a hundred of them. Most of what a game does is to give one team a win and the other a loss, and
what a win is worth can be measured over all of a team's games. So each count is shrunk toward
that pooled estimate, by as much as its own noise warrants. `benchmarks/swings.py` measures it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hoopcast.model.arrays import Bits, Bools, Floats, Ints
from hoopcast.model.simulation.conditions import series_won, stages_of
from hoopcast.model.simulation.draws import (
    ROUND_KEYS,
    Draws,
    as_words,
    count,
    rank_goal,
    within_each_rank,
)
from hoopcast.model.simulation.inputs import NOBODY, SimulatorInputs

# These are in standard deviations of the goal, which is 1 in a season that reached it, or else 0.
RIVALS_WIN = 0.05  # What a win for another team of the table is worth, before any count.
LEAST_MISFIT = 0.004  # How far any swing may be from its pooled estimate.
POSTSEASON_MISFIT = 0.03  # The same for another game of its bracket, which nothing pools.
MISFIT = 0.15  # A further share of what the two sides' wins are worth.
SURPRISE = 3.0  # Standard errors from the pooled estimate, past which a count speaks for itself.
DISTANT_SURPRISE = 4.5  # For games of other tables, which are so many that some pass 3 by chance.
# What a team can no longer reach after a loss in its conference's tournament.
CONFERENCE_RUN = ("conference_final", "conference_champion")
# Only goals whose keys start with these depend on the games of other tables.
NATIONAL_GOALS = ("postseason", "at_large", "seed_", *ROUND_KEYS)
WORDS_AT_ONCE = 2**16  # Of 64 seasons each. More would not stay in the processor's cache.


class SwingEstimates(NamedTuple):
    """One team's chance of each goal (columns) after either result of each game (rows)."""

    goals: list[str]
    now: Floats
    if_home_wins: Floats
    if_away_wins: Floats
    error: Floats  # The standard error of the difference.
    own: Bools  # The team plays in that game.
    ends: Bools  # A loss is certain to end that goal.
    secures: Bools  # A win is certain to reach it.

    def part(self, rows: Ints, columns: slice) -> "SwingEstimates":
        by_game: list[Any] = [table[rows, columns] for table in self[2:]]
        return SwingEstimates(self.goals[columns], self.now[columns], *by_game)


class _Goals(NamedTuple):
    """The open goals of some teams of one table, team by team."""

    keys: list[str]
    teams: Ints
    reached: Bits  # Goals by seasons, in words.

    def part(self, goals: slice) -> "_Goals":
        return _Goals(self.keys[goals], self.teams[goals], self.reached[goals])


class _WorthOfWins(NamedTuple):
    """What one more win for each member of a table adds to some goals.

    Each member has two totals of wins: in the table's own games, and in its other regular ones.
    """

    members: Ints
    worth: Floats  # Totals by goals.
    doubt: Floats  # The variance of each total's worth, for a goal whose own variance is 1.


class _Table(NamedTuple):
    """A table's goals, and their swings in its members' games. All take hardly longer than one."""

    goals: _Goals
    columns: dict[int, slice]  # Which of the goals are each member's.
    wins: _WorthOfWins
    rows: dict[int, int]  # Where each of those games is in `swings`, by its row of the schedule.
    swings: SwingEstimates


class SwingEstimator:
    """Estimates swings from one simulation."""

    def __init__(self, draws: Draws, inputs: SimulatorInputs) -> None:
        self._draws, self._inputs = draws, inputs
        self._home_share = draws.home_win_shares()
        self._home_won = as_words(draws.home_won)
        self._tables: dict[int, _Table] = {}  # By member.
        self._stage_of = {
            game: name
            for name, stage in stages_of(inputs).items()
            for series in stage.series
            for game in series.scheduled
        }

    def of(self, team: int, games: Sequence[int]) -> SwingEstimates:
        """The swings in all of a team's open goals, for some rows of the schedule."""
        if team not in self._tables:
            measured = self._measure_table(team)
            self._tables |= dict.fromkeys(measured.columns, measured)
        table = self._tables[team]
        columns = table.columns[team]
        if all(game in table.rows for game in games):
            return table.swings.part(np.array([table.rows[game] for game in games], int), columns)
        # Few teams ask about other tables' games, so those are worked out only on request.
        rows, goals = np.array(games), table.goals.part(columns)
        near = np.array([game in table.rows for game in games])
        national = np.array([key.startswith(NATIONAL_GOALS) for key in goals.keys], bool)
        covariance = np.zeros((len(rows), len(goals.keys)))
        covariance[near] = self._covariance(rows[near], goals.reached)
        covariance[np.ix_(~near, national)] = self._covariance(rows[~near], goals.reached[national])
        wins = table.wins._replace(worth=table.wins.worth[:, columns])
        return self._estimate(rows, goals, covariance, wins)

    def _measure_table(self, team: int) -> _Table:
        """Regress the goals of each team in a table on the wins of all of them."""
        schedule, tables, draws = self._inputs.schedule, self._inputs.standings.table, self._draws
        is_member = tables == tables[team]
        if tables[team] == NOBODY:
            is_member = np.arange(len(tables)) == team
        members = np.flatnonzero(is_member)
        rows = np.flatnonzero(is_member[schedule.home] | is_member[schedule.away])
        goals, share = _open_goals(draws, members), self._home_share[rows]
        covariance, sides = self._covariance(rows, goals.reached), self._sides(rows, members)
        information = sides.T * (draws.sims * share * (1 - share)) @ sides
        worth, columns = draws.sims * sides.T @ covariance, {}
        for member in members.tolist():
            own = columns[member] = slice(*goals.teams.searchsorted([member, member + 1]))
            prior = np.where(members == member, 1, RIVALS_WIN) ** -2.0
            worth[:, own] = np.linalg.solve(information + np.diag([*prior, *prior]), worth[:, own])
        wins = _WorthOfWins(members, worth, 1 / (information.diagonal() + RIVALS_WIN**-2))
        places = {game: row for row, game in enumerate(rows.tolist())}
        return _Table(goals, columns, wins, places, self._estimate(rows, goals, covariance, wins))

    def _sides(self, rows: Ints, members: Ints) -> Floats:
        """Games by totals of wins: +1 for the home side's, -1 for the away side's."""
        schedule = self._inputs.schedule
        side = (schedule.home[rows, None] == members) * 1.0 - (schedule.away[rows, None] == members)
        in_table, regular = schedule.in_table[rows, None], schedule.regular[rows, None]
        return np.hstack([side * in_table, side * (regular & ~in_table)])

    def _covariance(self, rows: Ints, reached: Bits) -> Floats:
        """Of the home side's winning each game (rows) and each goal's being reached (columns)."""
        home_won, both = self._home_won[rows], np.empty((len(rows), len(reached)))
        at_once = max(WORDS_AT_ONCE // max(home_won.size, 1), 1)
        for start in range(0, len(reached), at_once):
            some = slice(start, start + at_once)
            both[:, some] = count(home_won[:, None] & reached[some])
        by_chance = self._home_share[rows, None] * count(reached)
        covariance: Floats = (both - by_chance) / self._draws.sims
        return covariance

    def _estimate(
        self, rows: Ints, goals: _Goals, covariance: Floats, wins: _WorthOfWins
    ) -> SwingEstimates:
        schedule, sims = self._inputs.schedule, self._draws.sims
        now, share = count(goals.reached) / sims, self._home_share[rows, None]
        sides, spread = self._sides(rows, wins.members), np.sqrt(now * (1 - now))
        # As if each result had come up at least once, so that nothing divides by zero.
        variance = np.maximum(share * (1 - share), 1 / sims)
        counted, pooled = covariance / variance, sides @ wins.worth
        noise = spread**2 / (sims * variance)

        tables = self._inputs.standings.table
        hosts, visitors = schedule.home[rows, None], schedule.away[rows, None]
        at_home, table = hosts == goals.teams, tables[wins.members[0]]
        own = at_home | (visitors == goals.teams)
        near = (tables[hosts] == table) | (tables[visitors] == table)
        in_bracket = ~schedule.regular[rows, None] & (near | (tables[hosts] != tables[visitors]))
        least = np.where(in_bracket, np.where(own, 1, POSTSEASON_MISFIT), LEAST_MISFIT)
        misfit = (least * spread) ** 2 + MISFIT**2 * (sides**2 @ wins.worth**2)
        surprise = np.where(near, SURPRISE, DISTANT_SURPRISE)
        misfit = np.maximum(misfit, (counted - pooled) ** 2 - surprise**2 * noise)
        trust = misfit / (misfit + noise)
        swing = pooled + trust * (counted - pooled)
        pooled_noise = (sides**2 @ wins.doubt)[:, None] * spread**2
        error = np.sqrt(trust * noise + (1 - trust) ** 2 * pooled_noise)

        ends, secures = self._certainties(rows, goals)
        # Neither result can take a chance out of the range from 0 to 1.
        home, away = np.maximum(share, 1 / sims), np.maximum(1 - share, 1 / sims)
        lowest = -np.minimum(now / away, (1 - now) / home)
        highest = np.minimum(now / home, (1 - now) / away)
        swing = swing.clip(lowest, highest)
        swing = np.where(ends | secures, np.where(at_home, highest, lowest), swing)
        error = np.minimum(error, (highest - lowest) / 4)
        # All that is in doubt about a knockout is the chance itself.
        error = np.where(ends, spread / np.sqrt(sims) / np.where(at_home, home, away), error)
        if_home, if_away = (np.clip(now + part * swing, 0, 1) for part in (away, -home))
        for chance, won in (if_home, at_home), (if_away, ~at_home):
            chance[ends & ~won], chance[secures & won] = 0, 1
        return SwingEstimates(goals.keys, now, if_home, if_away, error, own, ends, secures)

    def _certainties(self, rows: Ints, goals: _Goals) -> Bools:
        """`SwingEstimates.ends` and `secures`. Only a team's own game in a bracket has any."""
        schedule = self._inputs.schedule
        ends, secures = both = np.zeros((2, len(rows), len(goals.keys)), bool)
        for game in self._stage_of.keys() & set(rows.tolist()):
            for team, is_host in (schedule.home[game], True), (schedule.away[game], False):
                if (own := goals.teams == team).any():
                    lost = self._losers_goals(game, home_wins=not is_host)
                    prizes = self._winners_prizes(game, home_wins=is_host)
                    ends[rows == game] |= own & [key in lost for key in goals.keys]
                    secures[rows == game] |= own & [key in prizes for key in goals.keys]
        return both

    def _losers_goals(self, game: int, home_wins: bool) -> Sequence[str]:
        """What the loser can no longer reach: nothing, unless the result knocks it out."""
        name = self._stage_of.get(game)
        if name is None or not series_won(self._inputs, name, {game: home_wins}):
            return ()
        return CONFERENCE_RUN if name == "tournaments" and self._inputs.national else ROUND_KEYS

    def _winners_prizes(self, game: int, home_wins: bool) -> list[str]:
        """What a result that ends a series wins: the goals that one side always reaches."""
        schedule, draws = self._inputs.schedule, self._draws

        def always_won(goal: str) -> bool:
            home, away = draws.of(goal)[[schedule.home[game], schedule.away[game]]]
            return bool(count(home | away) == draws.sims)

        at_risk = self._losers_goals(game, home_wins)
        prizes = [goal for goal in at_risk if goal in draws.outcome_keys and always_won(goal)]
        if "conference_champion" in prizes and "auto_bid" in draws.outcome_keys:
            prizes += ["auto_bid", "postseason"] * always_won("auto_bid")
        return prizes


def open_goals(draws: Draws, team: int) -> list[str]:
    """The outcomes that a team reached in only some seasons, then its most open place and seed."""
    return _open_goals(draws, np.array([team])).keys


def _open_goals(draws: Draws, teams: Ints) -> _Goals:
    # Each of these three has a row for each outcome or kind of rank, and a column for each team.
    reached = as_words(draws.outcomes[:, teams])
    is_open = count(reached) % draws.sims > 0
    keys = [[key] * len(teams) for key in draws.outcome_keys]
    for kind, digits in draws.ranks.items():
        within = within_each_rank(as_words(digits[:, teams]))
        seasons = count(within)
        # The last of them is only being ranked at all, which an outcome covers.
        in_doubt = (seasons > 0) & (seasons < seasons[-1])
        worst = np.where(in_doubt, np.abs(seasons - draws.sims / 2), np.inf).argmin(axis=0)
        reached = np.concatenate([reached, [within[worst, np.arange(len(teams))]]])
        is_open = np.vstack([is_open, in_doubt.any(axis=0)])
        keys.append([rank_goal(kind, rank) for rank in worst.tolist()])
    columns, rows = np.nonzero(is_open.T)
    return _Goals(np.array(keys)[rows, columns].tolist(), teams[columns], reached[rows, columns])
