"""A season's calendar: the day of each game, and each side's rest and games played before it."""

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.data.season import Matchups, Season


class GameDays:
    """The games of a season, played or not, against members and outsiders alike."""

    def __init__(self, season: Season) -> None:
        games = season.games
        dates = games.date.to_numpy().astype("datetime64[D]")
        self._opening = dates[0] if len(dates) else None
        self._size = len(season.teams)
        day = (dates - dates[:1]).astype(int)
        home, away = games.home.to_numpy(), games.away.to_numpy()
        by_team = pd.Series(day.repeat(2)).groupby(np.column_stack([home, away]).ravel())
        # Teams improve with practice, most of all in their first games.
        practice = by_team.cumcount().to_numpy() ** 0.5
        sides = {"played_yesterday": by_team.diff().to_numpy() <= 1, "games_played": practice}
        gaps = pd.DataFrame(
            {name: side.reshape(-1, 2) @ [1.0, -1.0] for name, side in sides.items()}
        )
        # At a neutral site either side may be called home.
        both_ways = pd.concat(
            table.set_index(self._keys(day, first, second))[(home >= 0) & (away >= 0)]
            for table, first, second in ((gaps, home, away), (-gaps, away, home))
        )
        self._gaps = both_ways[~both_ways.index.duplicated()]

    def day(self, games: Matchups) -> Ints:
        """Days since the season's first game; 0 for any day before it."""
        if self._opening is None:
            return np.zeros(len(games), int)
        days: Ints = np.maximum((games.day - self._opening).astype(int), 0)
        return days

    def rest(self, games: Matchups) -> dict[str, Floats]:
        """Gaps in rest and in games played, home less away. An unscheduled matchup has none."""
        keys = self._keys(self.day(games), games.home, games.away)
        row = self._gaps.index.get_indexer(keys)  # -1, which is the added 0, if there is none.
        return {str(name): np.append(gap, 0)[row] for name, gap in self._gaps.items()}

    def _keys(self, day: Ints, home: Ints, away: Ints) -> "pd.Index[int]":
        return pd.Index((day * self._size + home) * self._size + away)
