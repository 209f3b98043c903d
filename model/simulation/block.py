"""A block of simulated seasons: their ratings, and games played at those ratings."""

from functools import cache
from itertools import pairwise

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.simulation.conditions import Conditions
from hoopcast.model.simulation.deck import Deck, normal_quantiles
from hoopcast.model.simulation.dynamics import (
    NOISE_LEVELS,
    EloMoves,
    HiddenStrength,
    SurpriseMoves,
    drift_stride,
    elo_shift,
)
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.steering import Steering

WIDEST = 128  # Points of spread or margin in the table of Elo shifts.
SPREAD_STEPS = 4  # To a point, in that table. Margins are by whole points, as in real games.


@cache
def _elo_table(elo: EloMoves) -> Floats:
    spreads = (np.arange(-WIDEST * SPREAD_STEPS, WIDEST * SPREAD_STEPS) + 0.5) / SPREAD_STEPS
    margins = np.arange(-WIDEST, WIDEST) + 0.5
    shifts = elo_shift(elo.k, spreads[:, None] * elo.elo_per_point, margins) / elo.elo_per_point
    return shifts.astype(np.float32).ravel()


def elo_shifts(elo: EloMoves, spread: Floats, margin: Floats) -> Floats:
    """Elo's update in points, from a table: three times as fast as its power and exponential."""
    cell = np.floor(spread * SPREAD_STEPS) * (2 * WIDEST)
    cell += np.floor(margin).clip(-WIDEST, WIDEST - 1)
    cell += 2 * WIDEST * WIDEST * SPREAD_STEPS + WIDEST
    return _elo_table(elo).take(cell.astype(np.intp), mode="clip")


def cells(teams: Ints) -> Ints:
    """Where some teams (rows) of each season are in a flattened table of teams by seasons."""
    sims = teams.shape[1]
    found: Ints = teams.astype(np.intp)
    found *= sims
    found += np.arange(sims)
    return found


class Block:
    """A batch of seasons that are simulated together.

    Its ratings are in points, a row a team and a column a season, and move as the model says.
    """

    def __init__(
        self,
        inputs: SimulatorInputs,
        ratings: Floats,
        rng: np.random.Generator,
        conditions: Conditions | None = None,
    ) -> None:
        self.dynamics = inputs.dynamics
        self.ratings = ratings
        self.rng = rng
        self.sims = ratings.shape[1]
        # How likely each season was to produce the results that were forced on it.
        self.weights = np.ones(self.sims)
        self.steering = Steering(inputs, conditions, self.weights) if conditions else None
        self._schedule = inputs.schedule
        self._games_played = inputs.rated_games.astype(np.float32)
        self._drifted_to = 0
        self.deck = Deck(self.sims, rng)

    def normal_by_team(self) -> Floats:
        """A standard normal value for each team in each season."""
        return self.deck.deal(normal_quantiles(), self.ratings.shape)

    def play_schedule(self) -> tuple[Floats, Bools]:
        """Each scheduled game's home margin, and whether the home side won."""
        games = self._schedule
        picks = self.steering.schedule_picks(self.rng) if self.steering else None
        margins = np.empty((len(games.home), self.sims), np.float32)
        won = np.empty(margins.shape, bool)
        for start, end in pairwise([*games.step_starts, len(games.home)]):
            step = slice(start, end)
            home, away = games.home[step], games.away[step]
            self.advance(int(games.days_ahead[step].mean()))
            forced = None if picks is None else picks[step]
            edge = games.edge[step, None].astype(np.float32)
            self._play(self.ratings, home, away, edge, games.playoff[step], forced, margins[step])
            np.greater(margins[step], 0, out=won[step])  # While they are still in the cache.
            self._games_played[home] += 1
            self._games_played[away] += 1
        return margins, won

    def play_playoff(self, first: Ints, second: Ints, site: Ints, picks: Ints | None) -> Bools:
        """Whether `first` wins. Teams are cells of `ratings`.

        `site` is +1 where `first` hosts, and `picks` is +1 where it must win and -1 where it must
        lose.
        """
        edge = site * np.float32(self.dynamics.home_court)
        return self._play(self.ratings.reshape(-1), first, second, edge, np.True_, picks) > 0

    def advance(self, days_ahead: int) -> None:
        moves = self.dynamics.moves
        days = drift_stride(self._drifted_to, days_ahead)
        if isinstance(moves, HiddenStrength) and days:
            self.ratings += (moves.drift * days) ** 0.5 * self.normal_by_team()
            self._drifted_to += days

    def _play(
        self,
        ratings: Floats,
        home: Ints,
        away: Ints,
        edge: Floats,
        playoff: Bools | np.bool_,
        picks: Ints | None,
        out: Floats | None = None,
    ) -> Floats:
        spread = ratings.take(home, axis=0)
        spread -= ratings.take(away, axis=0)
        spread += edge
        if playoff.any():
            multiplier = np.where(playoff, self.dynamics.playoff_multiplier, 1).astype(np.float32)
            spread *= multiplier[..., None]
        surprise = self.deck.deal(self.dynamics.noise, spread.shape)
        if picks is not None and (forced := picks != 0).any():
            seasons = np.nonzero(forced)[-1] if ratings.ndim == 2 else home[forced] % self.sims
            surprise[forced] = self._forced_surprise(spread[forced], picks[forced], seasons)
        margin: Floats = np.add(spread, surprise, out=out)
        match self.dynamics.moves:
            case EloMoves() as elo:
                shift = elo_shifts(elo, spread, margin)
                ratings[home] += shift
                ratings[away] -= shift
            case SurpriseMoves(min_games):
                gain = 1 / np.maximum(self._games_played + 1, min_games)
                gain = gain[:, None] if ratings.ndim == 2 else gain.repeat(self.sims)
                ratings[home] += gain[home] * surprise
                ratings[away] -= gain[away] * surprise
        return margin

    def _forced_surprise(self, spread: Floats, picks: Ints, seasons: Ints) -> Floats:
        """Noise drawn only from the part of its distribution that gives the picked margins."""
        home_wins = picks > 0
        # Margins are not whole numbers here: any win is by "1 or more", and 9.5 rounds to 10.
        line = np.where(np.abs(picks) > 1, picks - np.sign(picks) / 2, 0).astype(np.float32)
        losing_levels = np.searchsorted(self.dynamics.noise, line - spread, side="right")
        allowed = np.where(home_wins, NOISE_LEVELS - losing_levels, losing_levels)
        np.multiply.at(self.weights, seasons, allowed / NOISE_LEVELS)
        levels = losing_levels * home_wins + self.rng.integers(np.maximum(allowed, 1))
        return self.dynamics.noise.take(levels, mode="clip")
