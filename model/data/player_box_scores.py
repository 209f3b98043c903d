"""A league's player box scores, read a season at a time, and the season totals made from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import pandas as pd

from hoopcast.model.data.schemas import GAME_FIGURES, PLAYER_GAMES, PLAYER_TOTALS

# Gives one season's `player_games`, with `league_game` false on rows that only count in totals:
# those of an outsider's players, and those of a game that the schedule lacks.
SeasonReader = Callable[[], pd.DataFrame]


class _SeasonRows(NamedTuple):
    """A season's player games, divided once, as each filter would copy them."""

    only_in_totals: pd.DataFrame
    league_games: pd.DataFrame


@dataclass(frozen=True, eq=False)
class PlayerBoxScores:
    """Every season's player games. A season is read only when asked for, as a college one has
    165,000 rows.
    """

    readers: Mapping[int, SeasonReader] = field(default_factory=dict)
    # Rows of `player_totals` that were given as such, with no box scores behind them.
    given_totals: pd.DataFrame = field(default_factory=PLAYER_TOTALS.conform)
    last_day: pd.Timestamp = pd.Timestamp.max  # Later games are hidden.
    # Whole seasons, which the copies made by `through` share. Totals come with their last day.
    _rows: dict[int, _SeasonRows] = field(default_factory=dict, repr=False)
    _totals: dict[int, tuple[pd.DataFrame, pd.Timestamp]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, player_games: pd.DataFrame, given_totals: pd.DataFrame) -> Self:
        """Box scores that are already in memory and under their games' days."""
        rows = player_games.assign(league_game=True)
        years = rows.season.unique().tolist()
        return cls({year: rows[rows.season == year].copy for year in years}, given_totals)

    @property
    def seasons(self) -> list[int]:
        """The seasons that have box scores, oldest first."""
        return sorted(self.readers)

    def through(self, day: pd.Timestamp, unfinished_season: int) -> Self:
        """What was known after `day`. Given totals have no dates, so only finished seasons' are."""
        given = self.given_totals[self.given_totals.season < unfinished_season]
        return replace(self, last_day=min(day, self.last_day), given_totals=given)

    def games(self, year: int) -> pd.DataFrame:
        if year not in self.readers:
            return PLAYER_GAMES.conform()
        rows = self._whole_season(year).league_games
        known = rows.date <= self.last_day
        return (rows if known.all() else rows[known]).reset_index(drop=True)

    def totals(self, year: int) -> pd.DataFrame:
        """The sums of the season's box scores, or the given totals if those cover more games."""
        given = self.given_totals[self.given_totals.season == year]
        if year not in self.readers:
            return given
        if year not in self._totals:
            rows = pd.concat(self._whole_season(year))
            self._totals[year] = season_totals(rows), rows.date.max()
        summed, last_game = self._totals[year]
        if last_game > self.last_day:
            rows = pd.concat(self._whole_season(year))
            summed = season_totals(rows[rows.date <= self.last_day])
        return given if given.games.sum() > summed.games.sum() else summed

    def _whole_season(self, year: int) -> _SeasonRows:
        """A season's rows. Only the newest season's and the last that were read stay in memory."""
        if year not in self._rows:
            for other in self._rows.keys() - {self.seasons[-1]}:
                del self._rows[other]
            rows = self.readers[year]()
            league_game = rows.pop("league_game")
            self._rows[year] = _SeasonRows(rows[~league_game], rows[league_game])
        return self._rows[year]


def season_totals(player_games: pd.DataFrame) -> pd.DataFrame:
    """Each player's totals for each team and season, over the games in which they played."""
    rows = player_games[player_games.played]
    rows = rows.assign(games=1.0, starts=rows.starter.astype(float))
    by_player = rows.groupby(["season", "team_id", "player_id"])
    totals = by_player[["games", "starts", *GAME_FIGURES]].sum(min_count=1)
    return PLAYER_TOTALS.conform(totals.assign(player=by_player.player.last()).reset_index())
