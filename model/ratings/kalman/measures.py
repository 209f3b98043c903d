"""The three things that are filtered: what each reads from a game, before and after it."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.ratings.kalman.filter import Belief, Design, Drift, Walk, walk
from model.ratings.kalman.memory import game_length
from model.ratings.kalman.parameters import Tracking
from model.season import Matchups, Results

Terms = dict[str, Floats]
UNSEEN = 1e12  # The noise of a game with no evidence, which the filter therefore ignores.


@dataclass(frozen=True)
class Setting:
    """What is known of some games before they start, as it bears on one measure."""

    design: Design
    day: Ints  # From opening day.
    circumstances: Terms
    known: Floats  # Added as it stands.

    def offset(self, tracking: Tracking) -> Floats:
        return self.known + weighted(self.circumstances, tracking.effects)


@dataclass(frozen=True)
class Outcome:
    """How some games came out in one measure; NaN where that was not recorded."""

    value: Floats
    details: Terms

    def evidence(self, tracking: Tracking) -> Floats:
        return self.value + weighted(self.details, tracking.corrections)


def weighted(terms: Terms, weights: dict[str, float]) -> Floats:
    return sum(weights.get(name, 0.0) * term for name, term in terms.items())  # type: ignore[return-value]


def setting(measure: str, games: Matchups, day: Ints) -> Setting:
    one = np.ones(len(games))
    if measure == "margin":
        design = Design(games.home, games.away, np.column_stack([one, -one, games.hosted]))
        return Setting(design, day, {"playoff_host": games.hosted * games.playoff}, games.boost)
    design = Design(games.home, games.away, np.column_stack([one, one, one]))
    return Setting(design, day, {"neutral": 1 - games.hosted}, 0 * one)


def outcome(measure: str, results: Results) -> Outcome:
    value = {"margin": results.margin, "total": results.total, "pace": results.possessions}[measure]
    if measure == "margin":
        return Outcome(value, {"overtime": value * (results.overtimes > 0)})
    if measure == "pace":
        return Outcome(value / game_length(results), {"none": np.zeros(len(value))})
    return Outcome(value, {"overtime": value * (1 - 1 / game_length(results))})


def follow(start: Belief, tracking: Tracking, before: Setting, evidence: Floats) -> Walk:
    """Filter columns of evidence. A game whose first column is NaN teaches nothing."""
    noise = np.where(np.isnan(evidence[:, 0]), UNSEEN, tracking.noise)
    drift = Drift(tracking.drift, tracking.league_drift)
    return walk(start, drift, before.design, before.day, np.nan_to_num(evidence), noise)
