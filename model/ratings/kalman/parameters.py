"""The constants that `hoopcast fit` chooses for a league.

Each of the three measures (margin, total and pace) has the same set, in its own unit: points for
the first two, possessions for the last.
"""

import msgspec


class Prior(msgspec.Struct, frozen=True):
    """A preseason regression, and the variance that it leaves unexplained."""

    slopes: dict[str, float]  # By preseason variable.
    team_variance: float
    conference_variance: float  # Shared by the members of a conference.
    stretch_variance: float  # Of a factor on all the priors: a league spreads out or bunches up.
    turnover_variance: float  # More for a team whose minutes are all new; in proportion for fewer.


class Tracking(msgspec.Struct, frozen=True):
    """How one measure is followed through a season."""

    league: float  # Home court for the margin, else the average game, where no season is known.
    noise: float  # Variance of one game's evidence.
    drift: float  # Variance added to a team each day.
    league_variance: float  # Of the league's number on opening day.
    league_drift: float
    unknown_variance: float  # Of a team that has no past.
    effects: dict[str, float]  # By circumstance of a game, known before it.
    corrections: dict[str, float]  # By detail of a result: added to it, they make it evidence.
    priors: dict[str, Prior]  # By the inputs that they need.


class KalmanParameters(msgspec.Struct, frozen=True):
    tracking: dict[str, Tracking]  # By measure.
    game_noise: float  # Points: the standard deviation of a margin, given true strengths.
