"""A season's pace, total and margin filters, run over its results, and their forecasts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.special import ndtr

from hoopcast.model.arrays import Floats
from hoopcast.model.data.memo import NO_MEMO, Memo
from hoopcast.model.data.season import Matchups
from hoopcast.model.ratings.interface import Predictions
from hoopcast.model.ratings.kalman.filter import Belief, Walk
from hoopcast.model.ratings.kalman.measures import Outcome, Setting, outcome, setting
from hoopcast.model.ratings.kalman.parameters import KalmanParameters, Tracking
from hoopcast.model.ratings.kalman.preseason import Preseason
from hoopcast.model.ratings.kalman.schedule import GameDays

# Beyond this many teams, several share a nudge. They seldom meet, so each one's share barely moves.
MOST_NUDGES = 400
# About the doubt in a college spread on opening day. More than this comes of having no record of
# the teams, which makes their games no more erratic.
OPENING_DOUBT = 45
# A rating learns a change of lineup more slowly than its gain says, as opponents take some of the
# credit. The best of three round numbers on WNBA seasons through 2020.
LASTING_GAIN = 0.75


def noise_variance(doubt: Floats, parameters: KalmanParameters) -> Floats:
    """The variance of a game's margin about its true spread, whose own variance is `doubt`."""
    erratic = (parameters.doubt_weight - 1) * np.minimum(doubt, OPENING_DOUBT)
    variance: Floats = parameters.game_noise**2 + erratic
    return variance


def win_probability(spread: Floats, doubt: Floats, parameters: KalmanParameters) -> Floats:
    """The home side's chance to win. `doubt` is the variance of the true spread."""
    variance = noise_variance(doubt, parameters) + doubt
    chance: Floats = ndtr(spread / np.sqrt(variance))
    return chance


@dataclass(frozen=True)
class MeasuredGames:
    """A season's results in one measure, ready to filter with any constants."""

    measure: str
    preseason: Preseason
    before: Setting
    after: Outcome

    def evidence(self, tracking: Tracking) -> Floats:
        return self.after.evidence(tracking) - self.before.offset(tracking)

    def start(self, tracking: Tracking) -> Belief:
        means = self.preseason.means(self.measure, tracking)
        return self.preseason.belief(self.measure, tracking, means)

    def follow(
        self,
        tracking: Tracking,
        start_changes: Floats,
        evidence_changes: Floats,
        revision_changes: Floats | float = 0,
    ) -> Walk:
        """Filter the season in a first channel, and what each change would add in further ones.

        A change is a column to add to the starting means or to the evidence, in that order.
        One to the starting means may go with one to their revision.
        """
        unchanged = np.zeros((len(evidence_changes), start_changes.shape[1]))
        evidence = np.column_stack([self.evidence(tracking), unchanged, evidence_changes])
        start = self.start(tracking).with_channels(start_changes, revision_changes)
        blank = np.zeros((len(start_changes), evidence_changes.shape[1]))
        return self.before.follow(start.with_channels(blank), tracking, evidence)

    def walk(self, tracking: Tracking, nudges: Floats | None = None, memo: Memo = NO_MEMO) -> Walk:
        """Filter the season. The final belief has a further channel for each column of `nudges`."""
        start = self.start(tracking)
        if nudges is not None:
            start = start.with_channels(nudges)
        return self.before.follow(start, tracking, self.evidence(tracking)[:, None], memo)


class FilteredSeason:
    """One season with its three filters.

    Each runs when it is first needed, so a fit can add its measures one at a time.
    """

    def __init__(
        self,
        preseason: Preseason,
        tracking: dict[str, Tracking],
        with_prior_share: bool = False,
        correction: Floats | float = 0,
        memo: Memo = NO_MEMO,
    ) -> None:
        self._memo = memo
        self._correction = correction  # What the players' box scores add to each margin.
        self._with_prior_share = with_prior_share  # It doubles the work of the margin's filter.
        self.preseason = preseason
        self.tracking = tracking
        self.results = preseason.season.results
        self.schedule = GameDays(preseason.season)
        self._series: dict[str, MeasuredGames] = {}
        self._walks: dict[str, Walk] = {}

    def series(self, measure: str) -> MeasuredGames:
        if measure not in self._series:
            self._series[measure] = self._measured(measure)
        return self._series[measure]

    def _measured(self, measure: str) -> MeasuredGames:
        pace = np.zeros(len(self.results)) if measure == "pace" else self._pregame_pace
        before = setting(measure, self.results, pace, self.preseason, self.schedule)
        after = outcome(measure, self.preseason.season, pace)
        if measure == "margin":
            after = replace(after, value=after.value + self._correction)
        return MeasuredGames(measure, self.preseason, before, after)

    def walk(self, measure: str) -> Walk:
        if measure not in self._walks:
            series, tracking = self.series(measure), self.tracking[measure]
            nudges = self._nudges() if self._with_prior_share and measure == "margin" else None
            self._walks[measure] = series.walk(tracking, nudges, self._memo)
        return self._walks[measure]

    def teams(self, measure: str) -> Floats:
        """Each team's latest number, against an average team."""
        latest: Floats = self.walk(measure).timeline[-1, :-1]
        return latest

    def pregame(self, parameters: KalmanParameters, lineups: Floats | float = 0) -> Predictions:
        """Each result's forecast. `lineups` is the points that they give its home side."""
        spread, total = (
            self.walk(measure).forecasts[:, 0]
            + self.series(measure).before.offset(self.tracking[measure])
            for measure in ("margin", "total")
        )
        spread, doubt = spread + lineups, self.walk("margin").forecast_variance
        return Predictions(win_probability(spread, doubt, parameters), spread, total)

    def predict(self, games: Matchups, parameters: KalmanParameters) -> Predictions:
        """Forecasts from the latest state. Strengths drift, so a later game is less certain."""
        tracking, before = self.tracking["margin"], self._setting("margin", games)
        covariance = self.walk("margin").final.covariance
        ahead = np.maximum(before.day - self.schedule.day(self.results).max(initial=0), 0)
        design = before.design(tracking)
        daily = design.weights**2 @ [tracking.drift, tracking.drift, tracking.league_drift]
        doubt = design.variance(covariance) + daily * ahead
        spread = self._read("margin", before, self.walk("margin").final)
        total = self.expected("total", games)
        return Predictions(win_probability(spread, doubt, parameters), spread, total)

    def expected(self, measure: str, games: Matchups) -> Floats:
        return self._read(measure, self._setting(measure, games), self.walk(measure).final)

    def margins(self, belief: Belief, days_played: int, games: Matchups) -> Floats:
        """Home margins as forecast from `belief`, which the filter held after `days_played`."""
        return self._read("margin", self._setting("margin", games, days_played), belief)

    def _read(self, measure: str, before: Setting, belief: Belief) -> Floats:
        tracking, state = self.tracking[measure], belief.means[:, :1]
        return before.design(tracking).read(state)[:, 0] + before.offset(tracking)

    def margin_beliefs(self, days_played: Sequence[int]) -> Iterator[Belief]:
        """The margin filter's belief after each of these numbers of days with games."""
        series, tracking = self.series("margin"), self.tracking["margin"]
        belief, evidence, day = series.start(tracking), series.evidence(tracking), series.before.day
        ends = [0, *(games.stop for games in self.results.by_day())]
        for first, end in pairwise([0, *(ends[days] for days in days_played)]):
            games, since = slice(first, end), day[first - 1] if first else 0
            stretch = Setting(
                self.results[games], day[games] - since, series.before.pace[games], True, {}
            )
            belief = stretch.follow(belief, tracking, evidence[games, None]).final
            yield belief

    def gains(self) -> Floats:
        """About how much of each team's rating a result would make up, on each day's morning."""
        doubt = np.maximum(self.walk("margin").state_variance[:, :-1], 0)
        gains: Floats = LASTING_GAIN * doubt / (2 * doubt + self.tracking["margin"].noise)
        return gains

    def prior_share(self) -> Floats:
        """The prior's share of each rating: how much of one more preseason point would remain."""
        nudges = self._nudges()
        remaining = self.walk("margin").final.means[:-1, 1:]
        own = np.arange(len(nudges)), nudges.argmax(axis=1)
        share: Floats = np.clip(remaining[own] / np.maximum(nudges[own], 0.5), 0, 1)
        return share

    def _nudges(self) -> Floats:
        """Columns that each raise one team's prior against the rest, or a few in a vast league."""
        teams = np.arange(len(self.preseason.past))
        raised = teams[:, None] % MOST_NUDGES == teams[:MOST_NUDGES]
        nudges: Floats = raised - raised.mean(axis=0)
        return nudges

    def _setting(self, measure: str, games: Matchups, days_played: int = -1) -> Setting:
        pace = self.walk("pace").timeline[days_played]
        return setting(
            measure, games, pace[games.home] + pace[games.away], self.preseason, self.schedule
        )

    @cached_property
    def _pregame_pace(self) -> Floats:
        timeline, results = self.walk("pace").timeline, self.results
        morning = np.unique(results.day, return_inverse=True)[1]
        pace: Floats = timeline[morning, results.home] + timeline[morning, results.away]
        return pace
