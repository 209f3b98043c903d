"""Opening-day beliefs: a regression on each team's past and roster, and the doubt left over."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from model.arrays import Bools, Floats
from model.ratings.kalman.memory import LAGS, MEASURES, league_number
from model.ratings.kalman.parameters import Prior, Tracking
from model.season import INDEPENDENT, Season

SCORES_ALONE = "scores"
# Variables are named `part.detail`. These are the parts, as fans see them.
PARTS = {"past": "Recent seasons", "conference": "Conference"}
# With no season to go by, the league's average game is known to about a fifth.
UNKNOWN_LEAGUE_SHARE = 0.2


@dataclass(frozen=True)
class Preseason:
    """What is known of a season's teams before it starts, in the order of `Season.teams`."""

    variables: dict[str, pd.DataFrame]  # By measure; a team's row is blank where it has no roster.
    inputs: str
    turnover: Floats
    unknown: Bools
    rivals: Bools  # Team by team: in the same conference.
    league: dict[str, float]

    @classmethod
    def of(cls, season: Season, memory: pd.DataFrame) -> "Preseason":
        past = memory.reindex(season.team_ids)
        conference = season.teams.conference.to_numpy()
        codes = pd.factorize(conference)[0]
        rivals = (codes[:, None] == codes) & (conference != INDEPENDENT)
        return cls(
            variables={measure: _past(past, conference, measure) for measure in MEASURES},
            inputs=SCORES_ALONE,
            turnover=np.zeros(len(past)),
            unknown=past.margin_last.isna().to_numpy(),
            rivals=rivals,
            league={measure: league_number(memory, measure) for measure in MEASURES},
        )

    def parts(self, measure: str, tracking: Tracking) -> dict[str, Floats]:
        """Each team's prior, split into parts that each average zero."""
        slopes = pd.Series(tracking.priors[self.inputs].slopes, dtype=float)
        terms = self.variables[measure].mul(slopes).fillna(0)
        return {
            title: terms.filter(regex=rf"^{part}\.").sum(axis=1).to_numpy()
            for part, title in PARTS.items()
        }

    def means(self, measure: str, tracking: Tracking) -> Floats:
        teams = np.sum(list(self.parts(measure, tracking).values()), axis=0)
        return np.append(teams, self.league[measure] or tracking.league)

    def covariance(self, measure: str, tracking: Tracking, means: Floats) -> Floats:
        prior: Prior = tracking.priors[self.inputs]
        own = prior.team_variance + prior.turnover_variance * self.turnover
        teams = np.diag(own + tracking.unknown_variance * self.unknown)
        teams += prior.conference_variance * self.rivals
        teams += prior.stretch_variance * np.outer(means[:-1], means[:-1])
        teams -= teams.mean(axis=0)
        covariance = np.pad(teams - teams.mean(axis=1, keepdims=True), (0, 1))
        covariance[-1, -1] = tracking.league_variance
        if not self.league[measure]:
            covariance[-1, -1] += (UNKNOWN_LEAGUE_SHARE * tracking.league) ** 2
        return covariance


def _past(past: pd.DataFrame, conference: Floats, measure: str) -> pd.DataFrame:
    last = past[f"{measure}_last"]
    variables = pd.DataFrame({f"past.{lag}": past[f"{measure}_{lag}"] for lag in LAGS})
    variables["past.none"] = last.isna().astype(float)
    variables["conference.mean"] = last.groupby(conference).transform("mean")
    variables = variables.fillna(0)
    return variables - variables.mean()
