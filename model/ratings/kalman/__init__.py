"""Hoopcast's own model: Kalman filters for margin, total and pace, started from roster priors."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import msgspec
import numpy as np
from scipy.special import ndtri

from hoopcast.model.arrays import Floats
from hoopcast.model.data.history import History
from hoopcast.model.data.season import Matchups, Season
from hoopcast.model.ratings.interface import Predictions, RatingModel, SeasonRatings
from hoopcast.model.ratings.kalman.efficiency import efficiencies
from hoopcast.model.ratings.kalman.filter import Belief
from hoopcast.model.ratings.kalman.filtered_season import FilteredSeason, noise_variance
from hoopcast.model.ratings.kalman.memory import COLUMNS, after_season, league_number
from hoopcast.model.ratings.kalman.parameters import KalmanParameters
from hoopcast.model.ratings.kalman.players import first_box_scores, player_sources
from hoopcast.model.ratings.kalman.preseason import Preseason
from hoopcast.model.ratings.kalman.rosters import Rosters
from hoopcast.model.ratings.kalman.season_lineups import season_lineups
from hoopcast.model.ratings.kalman.turnover import expected_turnover, league_turnover
from hoopcast.model.ratings.lineups import LineupOutlook, Lineups
from hoopcast.model.ratings.lineups.box_lines import BoxLines
from hoopcast.model.ratings.lineups.careers import TRAITS
from hoopcast.model.simulation.dynamics import Dynamics, HiddenStrength, noise_probabilities
from hoopcast.model.simulation.outlook import Outlook

OPENING_SQUAD = "Players"  # The part of a prior that comes from the lineup model.
Forecasts = TypeVar("Forecasts")


class Kalman(RatingModel[KalmanParameters]):
    """The rating model that follows each team's margin, total and pace with Kalman filters."""

    name = "kalman"
    title = "Kalman"
    parameter_type = KalmanParameters

    def rate(self, year: int) -> SeasonRatings:
        filtered, lineups = self.followed(year, with_prior_share=True)
        parameters = self.parameters
        preseason, tracking = filtered.preseason, filtered.tracking
        season = preseason.season
        margin = filtered.walk("margin")
        squads = lineups.outlooks if lineups else [None] * len(margin.timeline)
        added = np.array([at.current() if at else np.zeros(len(season.teams)) for at in squads])
        timeline = margin.timeline[:, :-1] + added
        rating = timeline[-1]
        pace, mirror = filtered.teams("pace"), _each_hosting_itself(season)
        scoring = filtered.teams("total") + tracking["total"].effects.get("pace", 0) * pace
        timed = np.isfinite(season.results.possessions).any()
        timed |= league_number(preseason.memory, "pace") > 0
        uncertainty = np.sqrt(np.maximum(margin.state_variance[:, :-1], 0))
        tempo = filtered.expected("pace", mirror).mean() + pace if timed else None
        total = filtered.expected("total", mirror).mean() + scoring
        scored, allowed = efficiencies(season.results, rating, total, tempo)
        usual_edge = filtered.expected("margin", mirror).mean() - margin.timeline[-1, -1]

        def outlook(belief: Belief, days_played: int) -> Outlook:
            strengths = belief.means[:-1, 0] + added[days_played]
            home_court, ahead = float(belief.means[-1, 0] + usual_edge), squads[days_played]
            covariance = belief.covariance[:-1, :-1].astype(np.float32)
            hidden = HiddenStrength(covariance, tracking["margin"].drift)
            noise = noise_variance(2 * covariance.diagonal().mean(), parameters) ** 0.5
            quantiles = (noise * ndtri(noise_probabilities())).astype(np.float32)
            return Outlook(
                Dynamics(strengths, home_court, quantiles, hidden),
                _with_lineups(partial(filtered.margins, belief, days_played), ahead),
                lambda day: ahead.on(np.datetime64(day)) - added[days_played] if ahead else 0,
            )

        return SeasonRatings(
            pregame=filtered.pregame(parameters, lineups.pregame[:, 0] if lineups else 0),
            timeline=timeline,
            predict=_with_lineups(partial(filtered.predict, parameters=parameters), squads[-1]),
            outlook=outlook(margin.final, len(margin.timeline) - 1),
            earlier_outlooks=lambda rows: map(outlook, filtered.margin_beliefs(rows), rows),
            offense=(rating + scoring) / 2,
            defense=(rating - scoring) / 2,
            tempo=tempo,
            offensive_efficiency=scored,
            defensive_efficiency=allowed,
            uncertainty=uncertainty,
            preseason_uncertainty=uncertainty[0],
            prior_share=filtered.prior_share(),
            prior_parts=preseason.revised_parts("margin", tracking["margin"])
            | ({OPENING_SQUAD: added[0]} if added[0].any() else {}),
            lineups=lineups,
        )

    def pregame(self, year: int) -> Predictions:
        filtered, lineups = self.followed(year)
        return filtered.pregame(self.parameters, lineups.pregame[:, 0] if lineups else 0)

    def followed(
        self, year: int, with_prior_share: bool = False
    ) -> tuple[FilteredSeason, Lineups | None]:
        """A season's filters and its lineups, both with what the players' box scores add."""
        constants, box_scores = self.parameters.lineups, self.history.box_scores
        if not constants or not {year, year - 1} & set(box_scores.seasons):
            return self.filtered(year, with_prior_share), None
        lines = BoxLines.of(self.history.season(year), box_scores.games(year))
        correction = sum(lines.gaps[name] * by for name, by in constants.corrections.items())
        filtered = self.filtered(year, with_prior_share, correction)
        weights = np.array([[constants.weights[trait]] for trait in TRAITS])
        return filtered, season_lineups(self.history, filtered, lines, constants, weights)

    def filtered(
        self, year: int, with_prior_share: bool = False, correction: Floats | float = 0
    ) -> FilteredSeason:
        """A season's filters, started from the richest prior that its data support."""
        preseason, tracking = self._from_rosters(year), self.parameters.tracking
        return FilteredSeason(preseason, tracking, with_prior_share, correction, self.history.memo)

    def _from_rosters(self, year: int) -> Preseason:
        plain, history = self._from_scores(year), self.history

        def read() -> tuple[Rosters | None, Rosters | None]:
            sources = player_sources(history, year)
            found = plain.with_rosters(sources, self.parameters.tracking["margin"].priors)
            return found.rosters, found.first_games

        inputs = "rosters", first_box_scores(history.player_games(year))
        rosters, first_games = self.recall_preseason(
            tuple[Rosters | None, Rosters | None], read, inputs, year
        )
        return replace(plain, rosters=rosters, first_games=first_games)

    def _from_scores(self, year: int) -> Preseason:
        turnover = expected_turnover(self.history, year, self.parameters.turnover)
        return Preseason(self.history.season(year), self.remembered(year, COLUMNS), turnover)

    def remember(self, year: int) -> dict[int, list[float]]:
        """Each team's memory after a season, as `COLUMNS`. The first is the season's rating."""
        memory = after_season(self.history.season(year), self.remembered(year, COLUMNS))
        return dict(zip(memory.index.tolist(), memory.to_numpy().tolist(), strict=True))

    @classmethod
    def fit(cls, history: History) -> KalmanParameters:
        # Only a fit needs SciPy's optimizers, which are slow to import.
        from hoopcast.model.ratings.kalman.fitting import fit_parameters, fitted_seasons
        from hoopcast.model.ratings.kalman.lineup_fitting import fit_lineups

        # A season's turnover serves only later seasons, so the latest on record is kept too.
        years = sorted({*history.players.season.tolist(), *history.box_scores.seasons})
        turnover = {year: lost for year in years if (lost := league_turnover(history, year))}
        model = cls(history, KalmanParameters({}, 0, turnover=turnover))  # Enough for the memory.
        preseasons = [model._from_scores(season.year) for season in fitted_seasons(history)]
        model.parameters = fit_parameters(history, preseasons, turnover)
        lineups = fit_lineups(model, model.filtered, [each.season.year for each in preseasons])
        return msgspec.structs.replace(model.parameters, lineups=lineups)


def _with_lineups(
    forecast: Callable[[Matchups], Forecasts], ahead: LineupOutlook | None
) -> Callable[[Matchups], Forecasts]:
    """A way to forecast games to come, with the points of each day's lineups added."""
    if ahead is None:
        return forecast
    return lambda games: forecast(replace(games, boost=games.boost + ahead.edges(games)))


def _each_hosting_itself(season: Season) -> Matchups:
    """A game of each team against itself, whose forecast shows the site's and league's effects."""
    size = len(season.teams)
    teams, day = np.arange(size), max(season.results.day[-1:], default=np.datetime64(0, "D"))
    return Matchups(
        teams, teams, np.ones(size), np.zeros(size, bool), np.full(size, day), np.zeros(size)
    )
