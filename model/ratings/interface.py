"""What every rating model provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

import msgspec
import numpy as np
import pandas as pd

from hoopcast.model.arrays import Floats
from hoopcast.model.data.history import History
from hoopcast.model.data.memo import Result
from hoopcast.model.data.season import Matchups
from hoopcast.model.ratings.lineups import Lineups
from hoopcast.model.simulation.outlook import Outlook

Parameters = TypeVar("Parameters", bound=msgspec.Struct)


@dataclass(frozen=True)
class Predictions:
    """Game forecasts from the home side's view, as arrays. NaN where a model has none."""

    home_win_prob: Floats
    home_margin: Floats
    total: Floats

    @classmethod
    def joined(cls, parts: Sequence["Predictions"]) -> "Predictions":
        columns = [np.stack([part.home_win_prob, part.home_margin, part.total]) for part in parts]
        return cls(*np.concatenate([np.empty((3, 0)), *columns], axis=1))


@dataclass(frozen=True)
class SeasonRatings:
    """One season as a model saw it. Team arrays follow `Season.teams`.

    Ratings are points against an average team on a neutral floor (Elo points for `elo`), and
    higher is better for offense and defense alike.
    """

    pregame: Predictions  # For `Season.results`, each from earlier days only.
    timeline: Floats  # Ratings before the season, then after each of `Results.by_day`.
    predict: Callable[[Matchups], Predictions]  # From the latest ratings.
    outlook: Outlook
    # What `outlook` was at some rows of `timeline`, given in order.
    earlier_outlooks: Callable[[Sequence[int]], Iterable[Outlook]]
    offense: Floats | None = None
    defense: Floats | None = None
    tempo: Floats | None = None  # Possessions in regulation against an average team.
    # Points scored and allowed per 100 possessions, against an average team.
    offensive_efficiency: Floats | None = None
    defensive_efficiency: Floats | None = None
    uncertainty: Floats | None = None  # Standard deviations, shaped as `timeline`.
    preseason_uncertainty: Floats | None = None
    prior_share: Floats | None = None  # How much of each rating is still the preseason prior.
    # The preseason rating split into named parts that add up to it, such as "Transfers".
    prior_parts: dict[str, Floats] = field(default_factory=dict)
    lineups: Lineups | None = None  # Their points are already in the ratings and forecasts.

    @property
    def rating(self) -> Floats:
        latest: Floats = self.timeline[-1]
        return latest


class Carried(msgspec.Struct, frozen=True):
    """The ratings that a model carries over from a season's end, to start the next one from."""

    season: int
    games: int  # The rated games of that season that it rests on.
    teams: dict[int, list[float]]  # By team id; each model gives the numbers their meaning.


def by_team_id(teams: dict[int, list[float]], columns: list[str]) -> pd.DataFrame:
    """`Carried.teams` as a table."""
    return pd.DataFrame(list(teams.values()), pd.Index(teams, dtype=int), columns, dtype=float)


class RatingModel(ABC, Generic[Parameters]):
    """Rates the seasons of one league's history, each from what came before it."""

    name: ClassVar[str]
    title: ClassVar[str]
    parameter_type: type[Parameters]
    # Shown wherever offense and defense are.
    sides_note: ClassVar[str] = ""
    chained: ClassVar[bool] = True  # What it remembers of a season rests on the season before.

    def __init__(
        self, history: History, parameters: Parameters, shipped: Carried | None = None
    ) -> None:
        self.history = history
        self.parameters = parameters
        self.shipped = shipped
        self._carried: dict[int, Carried] = {}

    @abstractmethod
    def rate(self, year: int) -> SeasonRatings:
        """Rate a season's teams, going through its results a day at a time."""

    def pregame(self, year: int) -> Predictions:
        """The forecast of each of a season's results, from before the game.

        It equals `rate(year).pregame`, which a model may be able to give for less work.
        """
        return self.rate(year).pregame

    @abstractmethod
    def remember(self, year: int) -> dict[int, list[float]]:
        """The numbers that `Carried.teams` holds at the end of a season."""

    @classmethod
    @abstractmethod
    def fit(cls, history: History) -> Parameters:
        """Choose the model's constants from every season of `history`."""

    def carried_from(self, year: int) -> Carried:
        """The ratings to carry over from the end of a season."""

        def carry() -> Carried:
            return Carried(year, len(self.history.season(year).results), self.remember(year))

        if year not in self._carried:
            self._carried[year] = self.recall(Carried, carry, "carried", through=year)
        return self._carried[year]

    def recall(
        self, kind: type[Result], work: Callable[[], Result], name: str, through: int
    ) -> Result:
        """The result of this model's `work` on the seasons up to `through`, kept if it can be."""
        return self.history.memo.recall(kind, work, (name, self._identity), through)

    def recall_preseason(
        self, kind: type[Result], work: Callable[[], Result], inputs: object, year: int
    ) -> Result:
        """The same for work on the seasons before `year`, and on its teams and lists of players."""
        season = self.history.season(year)
        teams = season.team_ids, season.teams.conference.tolist()
        inputs = inputs, teams, self._identity
        return self.history.memo.recall(kind, work, inputs, year - 1, next_lists=True)

    @property
    def _identity(self) -> object:
        return self.name, self.parameters, self.shipped is None

    def remembered(self, year: int, columns: list[str]) -> pd.DataFrame:
        """A table of each team's carried-over numbers as `year` starts.

        A team that sat last season out has those of the season before.
        """
        last = self.carried_into(year)
        before = self.carried_into(last.season) if last else None
        return by_team_id((before.teams if before else {}) | (last.teams if last else {}), columns)

    def carried_into(self, year: int) -> Carried | None:
        """The latest season-end before `year`, if any is known.

        Shipped ratings seed only seasons after their own, and only where the history has less
        than half of the games behind them.
        """
        rated_games = self.history.rated_games
        earlier = [season for season, games in rated_games.items() if season < year and games]
        shipped = self.shipped
        if (
            shipped
            and max(earlier, default=0) <= shipped.season < year
            and rated_games.get(shipped.season, 0) < shipped.games / 2
        ):
            return shipped
        if self.chained:  # Oldest first, or a long history would recurse too deep.
            for season in earlier:
                self.carried_from(season)
        return self.carried_from(earlier[-1]) if earlier else None
