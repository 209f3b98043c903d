"""One season's teams and games, as tables for people and as arrays for the rating models."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hoopcast.model.arrays import Bools, Days, Floats, Ints, Rows, tally
from hoopcast.model.data.schemas import PLAYED, POSTSEASON_TYPES
from hoopcast.model.data.sites import with_hosts_at_home
from hoopcast.model.leagues import League
from hoopcast.model.leagues.rules import Rules, TeamRef

INDEPENDENT = "ind"  # The conference key of a team that has none.
RESULT_COLUMNS = ["home_score", "away_score", "overtimes", "possessions"]


@dataclass(frozen=True)
class Matchups:
    """Games to forecast, as arrays with one element a game.

    Teams are positions in `Season.teams`.
    """

    home: Ints
    away: Ints
    hosted: Floats  # 1 on the home side's floor, 0 on a neutral one.
    playoff: Bools
    day: Days
    boost: Floats  # The operator's adjustments, in points for the home side.

    def __len__(self) -> int:
        return len(self.home)

    def __getitem__(self, chosen: slice | Bools | Ints) -> Self:
        return type(self)(*[column[chosen] for column in vars(self).values()])


@dataclass(frozen=True)
class Results(Matchups):
    """Rated games and their scores, as arrays in the order played."""

    home_score: Floats
    away_score: Floats
    overtimes: Floats  # NaN where unknown.
    possessions: Floats  # NaN where unknown.

    @property
    def margin(self) -> Floats:
        """Points in favor of the home side."""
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
    `teams`, or -1 for an outsider), `between_members`, `boost`, `played` and `rated`, and fills in
    `conference_game`.
    """

    year: int
    rules: Rules
    teams: pd.DataFrame
    games: pd.DataFrame
    adjustments: pd.DataFrame
    results: Results
    called_off: Rows  # Its games in `History.called_off`, with `home` and `away`.

    @classmethod
    def of(
        cls,
        league: League,
        year: int,
        teams: pd.DataFrame,
        games: pd.DataFrame,
        adjustments: pd.DataFrame,
        called_off: pd.DataFrame,
    ) -> "Season":
        """Build a season from its rows of the history's tables."""
        # In NumPy, as every refresh does this for each season on record.
        rules, keys = league.rules(year), teams.conference.fillna(INDEPENDENT)
        for key, table in rules.conferences.items():
            if table.members:
                keys = keys.mask(is_listed(teams, table.members), key)
        teams = teams.assign(conference=keys)
        teams = teams.sort_values("team_id", ignore_index=True)
        games = with_hosts_at_home(games, teams, rules)
        ids = games.home_id.to_numpy(), games.away_id.to_numpy()
        position = pd.Index(teams.team_id).get_indexer
        home, away = map(position, map(pd.Index, ids))
        between_members, status = (home >= 0) & (away >= 0), games.status.to_numpy()
        conference, day = teams.conference.to_numpy(), games.date.to_numpy()
        rivals = (conference[home] == conference[away]) & (conference[home] != INDEPENDENT)
        games = games.assign(
            home=home,
            away=away,
            between_members=between_members,
            played=np.isin(status, PLAYED),
            rated=(status == "final") & between_members,
            conference_game=games.conference_game.to_numpy(bool, na_value=True)
            & (between_members & rivals & (games.game_type == "regular").to_numpy()),
            boost=np.subtract(*(_adjustment_points(adjustments, side, day) for side in ids)),
        )
        games = games[(home >= 0) | (away >= 0)].reset_index(drop=True)
        outcome = (games[column].to_numpy() for column in RESULT_COLUMNS)
        results = Results(*vars(matchups_of(games)).values(), *outcome)[games.rated.to_numpy()]
        off = called_off.assign(
            home=position(pd.Index(called_off.home_id)), away=position(pd.Index(called_off.away_id))
        ).to_records()
        return cls(year, rules, teams, games, adjustments, results, off)

    @cached_property
    def team_ids(self) -> Ints:
        return self.teams.team_id.to_numpy()

    def tally(self, *teams: ArrayLike) -> Ints:
        """How often each member appears among `teams`."""
        return tally(len(self.teams), *teams)

    def records(self, chosen: "pd.Series[bool]") -> list[tuple[int, int]]:
        """Each team's wins and losses in the chosen games."""
        games, counted = self.games, (self.games.played & chosen).to_numpy()
        home_won = (games.home_score > games.away_score).to_numpy()
        wins = self.tally(np.where(home_won, games.home, games.away)[counted])
        losses = self.tally(np.where(home_won, games.away, games.home)[counted])
        return list(zip(wins.tolist(), losses.tolist(), strict=True))

    @cached_property
    def regular_records(self) -> list[tuple[int, int]]:
        return self.records(self.games.game_type == "regular")

    @cached_property
    def regular_games(self) -> Ints:
        """How many regular-season games each team has listed, played or not."""
        regular = self.games.game_type == "regular"
        return self.tally(self.games.home[regular], self.games.away[regular])

    def timeline_rows(self, days: Sequence[date]) -> list[int]:
        """How many days with rated games had passed at the end of each of `days`."""
        game_days = np.unique(self.results.day).tolist()
        return [bisect_right(game_days, day) for day in days]

    def boost_on(self, day: date) -> Floats:
        """The points that the operator has added to each team on one day."""
        return _adjustment_points(self.adjustments, self.team_ids, np.array([day], "datetime64[s]"))


def is_listed(teams: pd.DataFrame, listed: Sequence[TeamRef]) -> Bools:
    """Which of a season's teams a league file's list names, by id or by name."""
    return (teams.team_id.isin(listed) | teams.name.isin(listed)).to_numpy()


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


def _adjustment_points(adjustments: pd.DataFrame, team_ids: Ints, days: Days) -> Floats:
    """The points that the operator has added to each team on the day beside it."""
    points = np.zeros(len(team_ids))
    spans = adjustments.team_id, adjustments.first_day, adjustments.last_day, adjustments.points
    for team, first, last, added in zip(*(column.to_numpy() for column in spans), strict=True):
        points[(team_ids == team) & (days >= first) & (days <= last)] += added
    return points
