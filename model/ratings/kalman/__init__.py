"""Hoopcast's own model: Kalman filters for margin, total and pace, started from roster priors."""

import numpy as np
from scipy.special import ndtr, ndtri

from model.arrays import Floats, Ints
from model.dynamics import Dynamics, HiddenStrength, noise_probabilities
from model.history import History
from model.ratings.interface import Predictions, RatingModel, SeasonRatings
from model.ratings.kalman.filter import Belief, Walk
from model.ratings.kalman.measures import follow, outcome, setting
from model.ratings.kalman.memory import MEASURES, after_season, recalled
from model.ratings.kalman.parameters import KalmanParameters
from model.ratings.kalman.preseason import Preseason
from model.season import Matchups


class Kalman(RatingModel[KalmanParameters]):
    name = "kalman"
    title = "Kalman"
    parameter_type = KalmanParameters

    def preseason(self, year: int) -> Preseason:
        return Preseason.of(self.history.season(year), recalled(self.carried_into(year)))

    def day_numbers(self, year: int, games: Matchups) -> Ints:
        dates = self.history.season(year).games.date.to_numpy().astype("datetime64[D]")
        if not len(dates):
            return np.zeros(len(games), int)
        return (games.day - dates[0]).astype(int)

    def rate(self, year: int) -> SeasonRatings:
        results, preseason = self.history.season(year).results, self.preseason(year)
        tracking, noise = self.parameters.tracking, self.parameters.game_noise
        day = self.day_numbers(year, results)
        walks: dict[str, Walk] = {}
        pregame = {}
        for measure in MEASURES:
            constants, before = tracking[measure], setting(measure, results, day)
            means = preseason.means(measure, constants)
            start = Belief(means[:, None], preseason.covariance(measure, constants, means))
            evidence = outcome(measure, results).evidence(constants) - before.offset(constants)
            walks[measure] = follow(start, constants, before, evidence[:, None])
            pregame[measure] = walks[measure].forecasts[:, 0] + before.offset(constants)
        margins = walks["margin"]

        def predictions(means: dict[str, Floats], variance: Floats) -> Predictions:
            spread = means["margin"]
            return Predictions(ndtr(spread / np.sqrt(noise**2 + variance)), spread, means["total"])

        def predict(games: Matchups) -> Predictions:
            ahead = self.day_numbers(year, games)
            means = {}
            for measure in MEASURES:
                before = setting(measure, games, ahead)
                state = before.design.read(walks[measure].final.means)[:, 0]
                means[measure] = state + before.offset(tracking[measure])
            drifted = 2 * tracking["margin"].drift * np.maximum(ahead - day.max(initial=0), 0)
            return predictions(means, before.design.variance(margins.final.covariance) + drifted)

        rating, scoring = margins.timeline[-1, :-1], walks["total"].timeline[-1, :-1]
        pace, variance = walks["pace"].timeline[-1], margins.state_variance[:, :-1]
        timed = preseason.league["pace"] or np.isfinite(results.possessions).any()
        return SeasonRatings(
            pregame=predictions(pregame, margins.forecast_variance),
            timeline=margins.timeline[:, :-1],
            predict=predict,
            dynamics=Dynamics(
                rating=rating,
                home_court=float(margins.timeline[-1, -1]),
                noise=(noise * ndtri(noise_probabilities())).astype(np.float32),
                moves=HiddenStrength(margins.final.covariance[:-1, :-1], tracking["margin"].drift),
            ),
            offense=(rating + scoring) / 2,
            defense=(rating - scoring) / 2,
            tempo=pace[:-1] + pace[-1] if timed else None,
            uncertainty=np.sqrt(variance),
            preseason_uncertainty=np.sqrt(variance[0]),
            prior_share=np.minimum(variance[-1] / variance[0], 1),
            prior_parts=preseason.parts("margin", tracking["margin"]),
        )

    def remember(self, year: int) -> dict[int, list[float]]:
        """The columns that `memory.COLUMNS` names."""
        memory = after_season(self.history.season(year), recalled(self.carried_into(year)))
        return dict(zip(memory.index.tolist(), memory.to_numpy().tolist(), strict=True))

    @classmethod
    def fit(cls, history: History) -> KalmanParameters:
        from model.ratings.kalman.fitting import Sample, fit_tracking

        model = cls(history, KalmanParameters({}, 0))
        years = history.seasons[2:][-(20 if history.league.key == "wnba" else 4) :]
        tracking = {}
        for measure in MEASURES:
            samples = []
            for year in years:
                results = history.season(year).results
                before = setting(measure, results, model.day_numbers(year, results))
                samples.append(Sample(model.preseason(year), before, outcome(measure, results)))
            tracking[measure] = fit_tracking(measure, samples)
        return KalmanParameters(tracking, 10.5)
