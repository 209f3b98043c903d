"""Estimates what one game's result does to a team's chances, from the kept draws.

Counting the seasons on each side of a result is unbiased, but noisy: an upset may happen in only
a hundred of them. Most of what a game does is to give one team a win and the other a loss, and
what a win is worth can be measured over all of a team's games. So each count is shrunk toward
that pooled estimate, by as much as its own noise warrants. `benchmarks/swings.py` measures it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hoopcast.model.arrays import Bits, Bools, Floats, Ints
from hoopcast.model.simulation.conditions import series_won, stages_of
from hoopcast.model.simulation.draws import ROUND_KEYS, Draws, count, rank_goal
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


@dataclass(frozen=True)
class SwingEstimates:
    """One team's chance of each goal (columns) after either result of each game (rows)."""

    goals: list[str]
    now: Floats
    if_home_wins: Floats
    if_away_wins: Floats
    error: Floats  # The standard error of the difference.
    ends: Bools  # A loss is certain to end that goal.
    secures: Bools  # A win is certain to reach it.


@dataclass(frozen=True)
class _WorthOfWins:
    """What one more win for each member of its table adds to a team's goals.

    Each member has two totals of wins: in the table's own games, and in its other regular ones.
    """

    goals: list[str]
    reached: Bits  # Goals by seasons.
    sides: Floats  # Games by totals: +1 for the home side's, -1 for the away side's.
    worth: Floats  # Totals by goals.
    doubt: Floats  # The variance of each total's worth, for a goal whose own variance is 1.


class SwingEstimator:
    """Estimates swings from one simulation."""

    def __init__(self, draws: Draws, inputs: SimulatorInputs) -> None:
        self._draws, self._inputs = draws, inputs
        self._home_share = draws.home_win_shares()
        self._home_won = _words(draws.home_won)
        self._measured: dict[int, _WorthOfWins] = {}
        self._stage_of = {
            game: name
            for name, stage in stages_of(inputs).items()
            for series in stage.series
            for game in series.scheduled
        }

    def of(self, team: int, games: Sequence[int]) -> SwingEstimates:
        """The swings in all of a team's open goals, for some rows of the schedule."""
        if team not in self._measured:
            self._measured |= self._measure_table(team)
        schedule, sims, rows = self._inputs.schedule, self._draws.sims, np.array(games, int)
        wins = self._measured[team]
        goals, reached, sides, worth = wins.goals, wins.reached, wins.sides[rows], wins.worth
        now, share = count(reached) / sims, self._home_share[rows, None]
        spread = np.sqrt(now * (1 - now))
        # As if each result had come up at least once, so that nothing divides by zero.
        variance = np.maximum(share * (1 - share), 1 / sims)
        both = count(self._home_won[rows, None] & reached) / sims
        counted = (both - share * now) / variance
        pooled = sides @ worth
        noise = spread**2 / (sims * variance)

        own = (schedule.home[rows] == team) | (schedule.away[rows] == team)
        tables = self._inputs.standings.table
        home_table, away_table = tables[schedule.home[rows]], tables[schedule.away[rows]]
        near = (home_table == tables[team]) | (away_table == tables[team])
        in_bracket = ~schedule.regular[rows] & (near | (home_table != away_table))
        least = np.where(in_bracket, np.where(own, 1, POSTSEASON_MISFIT), LEAST_MISFIT)
        misfit = (least[:, None] * spread) ** 2 + MISFIT**2 * (sides**2 @ worth**2)
        surprise = np.where(near, SURPRISE, DISTANT_SURPRISE)[:, None]
        misfit = np.maximum(misfit, (counted - pooled) ** 2 - surprise**2 * noise)
        trust = misfit / (misfit + noise)
        swing = pooled + trust * (counted - pooled)
        pooled_noise = (sides**2 @ wins.doubt)[:, None] * spread**2
        error = np.sqrt(trust * noise + (1 - trust) ** 2 * pooled_noise)

        ends, secures = np.zeros((2, *swing.shape), bool)
        at_home = (schedule.home[rows] == team)[:, None]
        for number in np.flatnonzero(own):
            game, is_host = rows.item(number), at_home.item(number)
            lost = self._losers_goals(game, home_wins=not is_host)
            prizes = self._winners_prizes(game, home_wins=is_host)
            ends[number] = [goal in lost for goal in goals]
            secures[number] = [goal in prizes for goal in goals]
        # Neither result can take a chance out of the range from 0 to 1.
        home, away = np.maximum(share, 1 / sims), np.maximum(1 - share, 1 / sims)
        lowest = -np.minimum(now / away, (1 - now) / home)
        highest = np.minimum(now / home, (1 - now) / away)
        swing = swing.clip(lowest, highest)
        swing = np.where(ends | secures, np.where(at_home, highest, lowest), swing)
        error = np.minimum(error, (highest - lowest) / 4)
        # All that is in doubt about a knockout is the chance itself.
        error = np.where(ends, spread / np.sqrt(sims) / np.where(at_home, home, away), error)
        after = (np.clip(now + part * swing, 0, 1) for part in (away, -home))
        if_home, if_away = (
            np.select([secures & won, ends & ~won], [1, 0], chance)
            for chance, won in zip(after, (at_home, ~at_home), strict=True)
        )
        return SwingEstimates(goals, now, if_home, if_away, error, ends, secures)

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

    def _measure_table(self, team: int) -> dict[int, _WorthOfWins]:
        """Regress the goals of each team in a table on the wins of all of them."""
        schedule, tables, draws = self._inputs.schedule, self._inputs.standings.table, self._draws
        members: Ints = np.flatnonzero(tables == tables[team])
        members = np.array([team]) if tables[team] == NOBODY else members
        side = (schedule.home[:, None] == members) * 1 - (schedule.away[:, None] == members)
        kinds = schedule.in_table, schedule.regular & ~schedule.in_table
        sides = np.hstack([side * kind[:, None] for kind in kinds]).astype(np.float32)
        wins = np.zeros((sides.shape[1], draws.sims), np.float32)
        for total, column in zip(wins, sides.T, strict=True):
            won = np.vstack([draws.home_won[column > 0], ~draws.home_won[column < 0]])
            total[:] = np.unpackbits(won, axis=1, count=draws.sims).sum(axis=0, dtype=np.uint8)
        wins -= wins.mean(axis=1, keepdims=True)
        information = sides.T * (draws.sims * self._home_share * (1 - self._home_share)) @ sides
        doubt = 1 / (information.diagonal() + RIVALS_WIN**-2)
        measured = {}
        for member in members.tolist():
            goals = open_goals(draws, member)
            reached = np.array([draws.reached(goal, member) for goal in goals], np.uint8)
            reached = reached.reshape(len(goals), draws.home_won.shape[1])
            flags = np.unpackbits(reached, axis=1, count=draws.sims).astype(np.float32)
            prior = np.tile(np.where(members == member, 1, RIVALS_WIN), len(kinds))
            worth = np.linalg.solve(information + np.diag(prior**-2.0), wins @ flags.T)
            measured[member] = _WorthOfWins(goals, _words(reached), sides, worth, doubt)
        return measured


def _words(bits: Bits) -> Bits:
    """Rows of bits as 64-bit words, which are counted eight times as fast."""
    return np.pad(bits, [(0, 0), (0, -bits.shape[1] % 8)]).view(np.uint64)


def open_goals(draws: Draws, team: int) -> list[str]:
    """The outcomes that a team reached in only some seasons, then its most open place and seed."""
    seasons = count(draws.outcomes[:, team]) % draws.sims
    goals = [key for key, some in zip(draws.outcome_keys, seasons, strict=True) if some]
    for kind in draws.ranks:
        by_rank = np.bincount(draws.rank_of(kind, team), minlength=2)[1:].cumsum()
        # The last of them is only being ranked at all, which an outcome covers.
        lines = np.flatnonzero((by_rank > 0) & (by_rank < by_rank[-1]))
        if len(lines):
            worst = lines[np.abs(by_rank[lines] - draws.sims / 2).argmin()] + 1
            goals.append(rank_goal(kind, int(worst)))
    return goals
