"""One season's teams and games, as tables for people and as arrays for the rating models."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import date
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from model.arrays import Bools, Days, Floats, Ints
from model.leagues import League
from model.leagues.rules import Rules
from model.tables import POSTSEASON_TYPES

INDEPENDENT = "ind"  # The conference key of a team that has none.


@dataclass(frozen=True)
class Matchups:
    """Games to forecast, an element each. Teams are positions in `Season.teams`."""

    home: Ints
    away: Ints
    hosted: Floats  # 1 on the home side's floor, 0 on a neutral one.
    playoff: Bools
    day: Days
    boost: Floats  # The operator's adjustments, in points for the home side.

    def __len__(self) -> int:
        return len(self.home)

    def __getitem__(self, chosen: slice | Bools | Ints) -> Self:
        return type(self)(*(getattr(self, column.name)[chosen] for column in fields(self)))


@dataclass(frozen=True)
class Results(Matchups):
    """Rated games in the order played."""

    home_score: Floats
    away_score: Floats
    overtimes: Floats  # NaN where unknown.
    possessions: Floats  # NaN where unknown.

    @property
    def margin(self) -> Floats:
        """Points in favour of the home side."""
        return self.home_score - self.away_score

    @property
    def total(self) -> Floats:
        return self.home_score + self.away_score

    def by_day(self) -> Iterator[slice]:
        """The span of each day's games, in order."""
        starts = np.unique(self.day, return_index=True)[1].tolist()
        return (slice(start, end) for start, end in pairwise([*starts, len(self)]))


@dataclass(frozen=True, eq=False)
class Season:
    """A season of one league.

    `teams` is ordered by id. `games` adds to the games table `home` and `away` (positions in
    `teams`, or -1 for an outsider), `boost`, `played`, `rated` and `conference_game` filled in.
    """

    year: int
    rules: Rules
    teams: pd.DataFrame
    games: pd.DataFrame
    adjustments: pd.DataFrame
    results: Results

    @classmethod
    def of(
        cls,
        league: League,
        year: int,
        teams: pd.DataFrame,
        games: pd.DataFrame,
        adjustments: pd.DataFrame,
    ) -> "Season":
        teams = teams.fillna({"conference": INDEPENDENT}).sort_values("team_id", ignore_index=True)
        ids = pd.Index(teams.team_id)
        games = games.assign(
            home=ids.get_indexer(pd.Index(games.home_id)),
            away=ids.get_indexer(pd.Index(games.away_id)),
        )
        games = games[(games.home >= 0) | (games.away >= 0)].reset_index(drop=True)
        between_members = (games.home >= 0) & (games.away >= 0)
        conference = teams.conference.to_numpy()
        home_conference = conference[games.home]
        rivals = (home_conference == conference[games.away]) & (home_conference != INDEPENDENT)
        games = games.assign(
            played=games.status.isin(["final", "forfeit"]),
            rated=(games.status == "final") & between_members,
            conference_game=games.conference_game.fillna(True).astype(bool)
            & (between_members & rivals & (games.game_type == "regular")),
            boost=_adjustment_points(adjustments, games.home_id, games.date)
            - _adjustment_points(adjustments, games.away_id, games.date),
        )
        rated = games[games.rated]
        outcome = rated[["home_score", "away_score", "overtimes", "possessions"]].to_numpy().T
        results = Results(*vars(matchups_of(rated)).values(), *outcome)
        return cls(year, league.rules(year), teams, games, adjustments, results)

    @property
    def team_ids(self) -> Ints:
        return self.teams.team_id.to_numpy()

    def timeline_rows(self, days: Sequence[date]) -> list[int]:
        """How many days with rated games had passed at the end of each of `days`."""
        game_days = np.unique(self.results.day).tolist()
        return [bisect_right(game_days, day) for day in days]

    def boost_on(self, day: date) -> Floats:
        """The points that the operator has added to each team on one day."""
        days = pd.Series(pd.Timestamp(day), self.teams.index)
        return _adjustment_points(self.adjustments, self.teams.team_id, days)


def matchups_of(games: pd.DataFrame) -> Matchups:
    """Rows of `Season.games` between members, as arrays."""
    return Matchups(
        home=games.home.to_numpy(),
        away=games.away.to_numpy(),
        hosted=1 - games.neutral.to_numpy(float),
        playoff=games.game_type.isin(POSTSEASON_TYPES).to_numpy(),
        day=games.date.to_numpy().astype("datetime64[D]"),
        boost=games.boost.to_numpy(),
    )


def _adjustment_points(
    adjustments: pd.DataFrame, team_ids: "pd.Series[int]", days: "pd.Series[pd.Timestamp]"
) -> Floats:
    """The points that the operator has added to each team on the day beside it."""
    day = days.to_numpy()[:, None]
    applies = (
        (team_ids.to_numpy()[:, None] == adjustments.team_id.to_numpy())
        & (day >= adjustments.first_day.to_numpy())
        & (day <= adjustments.last_day.to_numpy())
    )
    points: Floats = applies @ adjustments.points.to_numpy()
    return points
