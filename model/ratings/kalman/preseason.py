"""Preseason beliefs: a regression on each team's past and roster, and the doubt left over.

A team opens with its published roster, or without one. Its first box score then shows who is
really there, and revises its prior.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.data.season import INDEPENDENT, Season
from hoopcast.model.ratings.kalman.filter import Belief, Revision, about_zero_mean
from hoopcast.model.ratings.kalman.memory import LAGS, MEASURES, league_number
from hoopcast.model.ratings.kalman.parameters import INPUTS, SCORES_ALONE, Tracking
from hoopcast.model.ratings.kalman.players import Players
from hoopcast.model.ratings.kalman.rosters import (
    NEWCOMERS,
    RETURNERS,
    Rosters,
    richest_inputs,
    roster_variables,
)
from hoopcast.model.ratings.kalman.turnover import USUAL_TURNOVER

PAST, CONFERENCE = "Recent seasons", "Conference"
# By judgement. With no season to go by, a league's average game is known to about a fifth.
UNKNOWN_LEAGUE_SHARE = 0.2
# A new member is this share of the whole field's variance less sure than the others; in a league
# that is all new, the whole of it.
NEW_MEMBER_SHARE = 0.2
# For each unit of turnover, the share of a team's lead over its conference that is lost, and the
# share by which its variance grows. From regressions over the men's teams of 2016-25, as ten
# league averages are too few to fit them on.
TURNOVER_FADE = 0.65
TURNOVER_WIDENING = 1.45


@dataclass(frozen=True)
class Preseason:
    """What is known of a season's teams before it starts, in the order of `Season.teams`."""

    season: Season
    memory: pd.DataFrame
    turnover: float = USUAL_TURNOVER  # The league's, as expected. It serves teams with no roster.
    rosters: Rosters | None = None
    first_games: Rosters | None = None

    def with_rosters(self, sources: Iterable[Players], usable: Collection[str]) -> "Preseason":
        """Add the source that supports the richest of the `usable` regressions, if any does.

        Sources that list most of the teams come first. Failing those, box scores will tell.
        """
        options = []
        for players in sources:
            supported = INPUTS[: INPUTS.index(richest_inputs(players)) + 1]
            if level := max(INPUTS.index(inputs) for inputs in supported if inputs in usable):
                lists_most = np.isin(self.season.team_ids, players.roster.team_id).mean() > 1 / 2
                options.append((level * lists_most, INPUTS[level], players))
        if not options:
            return self
        _, inputs, players = max(options, key=lambda option: option[0])
        program = (self.past.margin_last + self.past.margin_usual) / 2
        conference = self._conference_mean(program.to_numpy())
        teams = pd.DataFrame({"program": program, "conference": conference})
        rosters, first_games = roster_variables(players, inputs, teams.fillna(0), self.memory)
        return replace(self, rosters=rosters, first_games=first_games)

    @property
    def inputs(self) -> str:
        """Which regression gives the opening-day prior."""
        return self.rosters.inputs if self.rosters else SCORES_ALONE

    @cached_property
    def revised(self) -> "Preseason":
        """This preseason with the first box scores as its rosters, where there are any."""
        if not self.first_games:
            return self
        return replace(self, rosters=self.first_games, first_games=None)

    @cached_property
    def past(self) -> pd.DataFrame:
        """Each member's memory, blank for a new one."""
        return self.memory.reindex(self.season.team_ids)

    @cached_property
    def rivals(self) -> Bools:
        """Whether two teams are in the same conference, for every pair."""
        conference, codes = self.season.teams.conference, self._conferences
        rivals: Bools = (codes[:, None] == codes) & (conference != INDEPENDENT).to_numpy()
        return rivals

    @cached_property
    def variables(self) -> dict[str, dict[str, pd.DataFrame]]:
        """The regression's variables by measure and part, each against the team's peers."""
        return {measure: self._variables(measure) for measure in MEASURES}

    @cached_property
    def _without_rosters(self) -> "Preseason":
        return replace(self, rosters=None, first_games=None) if self.rosters else self

    def _variables(self, measure: str) -> dict[str, pd.DataFrame]:
        own = {lag: self.past[f"{measure}_{lag}"].to_numpy() for lag in LAGS}
        last = own["last"]
        own["new_member"] = np.isnan(last)
        shared = {f"conference_{lag}": self._conference_mean(own[lag]) for lag in ("last", "usual")}
        if self.rosters:
            own["last_returning"] = last * self.rosters.shares[RETURNERS]
        elif measure == "margin":
            lost = TURNOVER_FADE * (self.turnover - USUAL_TURNOVER)
            own["last"] = last - lost * (last - shared["conference_last"])
        parts = {}
        for part, columns in ((PAST, own), (CONFERENCE, shared)):
            table = np.nan_to_num(np.column_stack(list(columns.values())))
            if self.rosters:
                table = table * self.rosters.covered[:, None] - self.rosters.peers @ table
            else:
                table -= table.mean(axis=0)
            parts[part] = pd.DataFrame(table, self.past.index, list(columns))
        return parts | (self.rosters.by_group if self.rosters else {})

    def parts(self, measure: str, tracking: Tracking) -> dict[str, Floats]:
        """Each team's opening-day prior, split into parts that add up to it."""
        slopes = tracking.priors[self.inputs].slopes
        parts = {
            part: table.to_numpy()
            @ np.array([slopes.get(name, 0.0) for name in table.columns.tolist()])
            for part, table in self.variables[measure].items()
        }
        if self.rosters:
            # Teams without a roster keep the prior from scores. The others are rated against one
            # another, about the mean that scores give them.
            covered, peers = self.rosters.covered, self.rosters.peers
            for part, plain in self._without_rosters.parts(measure, tracking).items():
                parts[part] += np.where(covered, peers @ plain, plain)
        return parts

    def revised_parts(self, measure: str, tracking: Tracking) -> dict[str, Floats]:
        """The parts of each team's prior as its first box score has revised them."""
        opening = self.parts(measure, tracking)
        if not self.first_games:
            return opening
        parts = {
            part: np.where(self.first_games.covered, points, opening.get(part, 0))
            for part, points in self.revised.parts(measure, tracking).items()
        }
        parts[PAST] -= np.sum(list(parts.values()), axis=0).mean()
        return parts

    def means(self, measure: str, tracking: Tracking) -> Floats:
        teams = np.sum(list(self.parts(measure, tracking).values()), axis=0)
        return np.append(teams, league_number(self.memory, measure) or tracking.league)

    def belief(self, measure: str, tracking: Tracking, means: Floats) -> Belief:
        prior = tracking.priors[self.inputs]
        own = self._own_variance(measure, tracking)
        new = self.past.margin_last.isna().to_numpy()
        teams = np.diag(own + new * tracking.field_variance * max(new.mean(), NEW_MEMBER_SHARE))
        teams += prior.conference_variance * self.rivals
        teams += prior.stretch_variance * np.outer(means[:-1], means[:-1])
        # The average team is zero by definition, so there is no doubt about it.
        covariance = np.pad(about_zero_mean(teams), (0, 1))
        covariance[-1, -1] = tracking.league_variance
        if not league_number(self.memory, measure):
            covariance[-1, -1] += (UNKNOWN_LEAGUE_SHARE * tracking.league) ** 2
        return Belief(means[:, None], covariance, self._revision(measure, tracking, means))

    def revision_weight(self, measure: str, tracking: Tracking) -> Floats:
        """How much of each team's prior is left to revise when its first box score comes.

        All of it, unless the team has already played games that have none.
        """
        if not self.first_games:
            return np.zeros(len(self.past))
        results, known_on = self.season.results, self.first_games.known_on
        earlier = (side[results.day < known_on[side]] for side in (results.home, results.away))
        learned = self.season.tally(*earlier) * self._own_variance(measure, tracking)
        weight: Floats = self.first_games.covered / (1 + learned / tracking.noise)
        return weight

    def _revision(self, measure: str, tracking: Tracking, opening: Floats) -> Revision | None:
        if not self.first_games:
            return None
        days, weight = np.unique(self.season.results.day), self.revision_weight(measure, tracking)
        step = np.where(weight > 0, days.searchsorted(self.first_games.known_on, "right"), -1)
        change = (self.revised.means(measure, tracking) - opening)[:-1]
        before, after = (at._own_variance(measure, tracking) for at in (self, self.revised))
        return Revision(step, (weight * change)[:, None], weight**2 * (after - before))

    def _own_variance(self, measure: str, tracking: Tracking) -> Floats:
        """The part of each team's variance that it shares with no other."""
        widening = TURNOVER_WIDENING * (self.turnover - USUAL_TURNOVER) * (measure == "margin")
        plain = tracking.priors[SCORES_ALONE].team_variance * (1 + widening)
        if not self.rosters:
            return np.full(len(self.past), plain)
        prior = tracking.priors[self.inputs]
        rostered = prior.team_variance + prior.newcomer_variance * self.rosters.shares[NEWCOMERS]
        return np.where(self.rosters.covered, rostered, plain)

    def _conference_mean(self, values: Floats) -> Floats:
        """For each team, the average of its conference's known values, or NaN if there are none."""
        conference, known = self._conferences, ~np.isnan(values)
        totals, teams = (np.bincount(conference, each) for each in (np.nan_to_num(values), known))
        means: Floats = totals / np.where(teams > 0, teams, np.nan)
        return means[conference]

    @cached_property
    def _conferences(self) -> Ints:
        """A number for each team's conference."""
        return pd.factorize(self.season.teams.conference)[0]
