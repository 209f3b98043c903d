"""The three measures (pace, total and margin), and what a game tells each before and after it.

Nothing may depend on which side of a neutral game is called home: some results files give that
name to the winner.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.data.memo import NO_MEMO, Memo
from hoopcast.model.data.season import Matchups, Season
from hoopcast.model.ratings.kalman.checkpoints import resumed_walk
from hoopcast.model.ratings.kalman.filter import Belief, Design, Drift, Walk
from hoopcast.model.ratings.kalman.memory import game_length
from hoopcast.model.ratings.kalman.parameters import Tracking
from hoopcast.model.ratings.kalman.preseason import Preseason
from hoopcast.model.ratings.kalman.schedule import GameDays

Terms = dict[str, Floats]

BOX_COUNTS = ("fga", "oreb", "to", "fta")
EARLY_DAYS = 25  # Whatever is special about the start of a season fades by e in this time.
RECENT_GAMES = 200  # About five days of college games: steady, yet up with the season's trends.
UNSEEN = 1e12  # The noise of a game with no evidence, which the filter therefore ignores.


@dataclass(frozen=True)
class Setting:
    """The circumstances of some games, known before they start, that bear on one measure."""

    games: Matchups
    day: Ints  # From opening day.
    pace: Floats  # Possessions above the league's, as forecast.
    signed: bool  # The measure is a difference between the sides, not a sum.
    circumstances: Terms

    def design(self, tracking: Tracking) -> Design:
        games, team = self.games, 1 + tracking.pace_scale * self.pace
        weights = [team, -team, games.hosted] if self.signed else [team, team, np.ones(len(team))]
        return Design(games.home, games.away, np.column_stack(weights))

    def offset(self, tracking: Tracking) -> Floats:
        """The part of the forecast that does not come from the filter's state."""
        return _plus(self.games.boost * self.signed, self.circumstances, tracking.effects)

    def follow(
        self, start: Belief, tracking: Tracking, evidence: Floats, memo: Memo = NO_MEMO
    ) -> Walk:
        """Filter columns of evidence. A game whose first column is NaN teaches nothing."""
        noise = np.where(np.isnan(evidence[:, 0]), UNSEEN, tracking.noise)
        drift, design = Drift(tracking.drift, tracking.league_drift), self.design(tracking)
        return resumed_walk(memo, start, drift, design, self.day, np.nan_to_num(evidence), noise)


@dataclass(frozen=True)
class Outcome:
    """Some games' results in one measure, with their box details. NaN where none was recorded."""

    value: Floats
    details: Terms  # Zero where unknown.

    def evidence(self, tracking: Tracking) -> Floats:
        """The value with some of its luck taken out."""
        return _plus(self.value, self.details, tracking.corrections)


def setting(
    measure: str, games: Matchups, pace: Floats, preseason: Preseason, schedule: GameDays
) -> Setting:
    day, home, away, hosted = schedule.day(games), games.home, games.away, games.hosted
    strength, edge = map(np.nan_to_num, (preseason.past.margin_last, preseason.past.home_edge))
    rivals = preseason.rivals[home, away]
    if measure == "margin":
        circumstances = schedule.rest(games) | {
            "host": hosted,
            "host_of_rival": hosted * rivals,
            "host_by_strength": hosted * (strength[home] + strength[away]),
            "host_by_edge": hosted * (edge[home] + edge[away]),
        }
    else:
        circumstances = {
            "any_game": np.ones(len(games)),
            "early": np.exp(-day / EARLY_DAYS),
            "neutral": 1 - hosted,
            "playoff": games.playoff.astype(float),
            "rivals": rivals.astype(float),
            "mismatch": (strength[home] - strength[away]) ** 2,
            "pace": pace,
        }
    return Setting(games, day, pace, measure == "margin", circumstances)


def outcome(measure: str, season: Season, pace: Floats) -> Outcome:
    """The season's results. `pace` is what was forecast for each, above the league's."""
    results, games = season.results, season.games
    length = game_length(results)
    if measure == "pace":
        return Outcome(results.possessions / length, {})
    home, away = (
        np.array([games[f"{side}_{count}"] for count in BOX_COUNTS])[:, games.rated]
        for side in ("home", "away")
    )
    if measure == "margin":
        value, box = results.margin, np.vstack([home - away, results.margin])
        details = {"overtime": value * (length > 1), "host": results.hosted}
    else:
        value = results.total
        box = _above_average(np.vstack([home + away, value]) / length)
        surprise = _above_average(results.possessions / length) - pace
        details = {
            "overtime": _above_average(value * (1 - 1 / length)),
            "possessions": np.nan_to_num(surprise),
        }
    # The points are a detail too: where there is a box score, it takes over some of their weight.
    box = np.where(np.isnan(box).any(axis=0), 0, box)
    return Outcome(value, details | dict(zip([*BOX_COUNTS, "points"], box, strict=True)))


def _plus(base: Floats, terms: Terms, weights: dict[str, float]) -> Floats:
    return sum((weight * terms[name] for name, weight in weights.items()), base)


def _above_average(values: Floats) -> Floats:
    """Values less the latest games' average, so that no correction moves the level of scoring."""
    recent = pd.DataFrame(values.T).rolling(RECENT_GAMES, min_periods=1).mean()
    above: Floats = values - recent.to_numpy().T.reshape(values.shape)
    return above
