"""Each team's goal, and the plain counts of swings that add up to a game's importance."""

from dataclasses import dataclass

import numpy as np

from hoopcast.model.arrays import Bits, Bools, Floats
from hoopcast.model.forecast import noise
from hoopcast.model.simulation.draws import Draws, as_words, count

# What a team roots for, in order of preference, while its chance is in `OPEN`.
GOALS = (
    *("postseason", "champion", "semifinals", "last_16"),
    *("conference_tournament", "title_share", "play_in"),
)
OPEN = (0.05, 0.95)


@dataclass(frozen=True)
class Swings:
    """Each team's chance (columns) of an outcome after either result of each game (rows)."""

    if_home_wins: Floats
    if_away_wins: Floats
    beyond_noise: Bools

    @classmethod
    def of(cls, draws: Draws, games: list[int], outcome: Bits) -> "Swings":
        """Count the swings in one outcome over the simulated seasons.

        `games` are rows of the draws, and `outcome` holds a row of bits for each team.
        """
        home_won = draws.home_won[games]
        both, reached = np.zeros((len(games), len(outcome))), as_words(outcome)
        for row, won in enumerate(as_words(home_won)):
            both[row] = count(reached & won)
        home_wins, total = count(home_won)[:, None], count(outcome)
        away_wins, chance = draws.sims - home_wins, total / draws.sims
        with np.errstate(divide="ignore", invalid="ignore"):
            if_home, if_away = both / home_wins, (total - both) / away_wins
            error = np.sqrt(chance * (1 - chance) * (1 / home_wins + 1 / away_wins))
            # The normal approximation needs a few seasons to be expected in each cell.
            enough = np.minimum(home_wins, away_wins) * np.minimum(chance, 1 - chance) >= 5
            return cls(if_home, if_away, enough & noise.beyond_noise(if_home - if_away, error))

    @property
    def size(self) -> Floats:
        return np.where(self.beyond_noise, np.abs(self.if_home_wins - self.if_away_wins), 0)


def goal_of(odds: dict[str, float]) -> str | None:
    """The outcome that matters most to a team: its first goal in doubt, or else the closest."""
    chances = {key: odds[key] for key in GOALS if 0 < odds.get(key, 0) < 1}
    open_goals = [key for key, chance in chances.items() if OPEN[0] <= chance <= OPEN[1]]
    by_doubt = sorted(chances, key=lambda key: abs(chances[key] - 0.5))
    return next(iter(open_goals + by_doubt), None)
