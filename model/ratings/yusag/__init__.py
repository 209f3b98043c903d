"""Luke Benz's YUSAG model, as in his 2018 write-up for the Yale sports analytics group."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import sha256
from statistics import fmean

import msgspec
import numpy as np
import pandas as pd

from hoopcast.model.arrays import Floats, Ints, tally
from hoopcast.model.data.history import History
from hoopcast.model.data.memo import NO_MEMO, Memo
from hoopcast.model.data.season import Matchups, Results
from hoopcast.model.log_odds import logistic, logistic_slope
from hoopcast.model.ratings.interface import Predictions, RatingModel, SeasonRatings, by_team_id
from hoopcast.model.ratings.least_squares import Coefficients, fit_scores
from hoopcast.model.ratings.yusag.priors import cross_validated, roster_priors
from hoopcast.model.ratings.yusag.recency import game_numbers, recency_weights
from hoopcast.model.ratings.yusag.rosters import roster_variables
from hoopcast.model.simulation.dynamics import Dynamics, SurpriseMoves, logistic_noise
from hoopcast.model.simulation.outlook import Outlook

SIDES = ["offense", "defense"]
ROSTER_SEASONS = 5  # Earlier seasons on which the roster regressions are fitted.
MIN_TRAINING_TEAMS = 100
MIN_GAMES_TO_CARRY = 8  # A season of fewer games says too little to start the next one from.
RECENT_SEASONS = 5  # Scoring and home court drift, so their priors come from these alone.


class YusagParameters(msgspec.Struct, frozen=True):
    """The constants of the YUSAG model.

    In points, but for the slope and the shares. Pairs are offense, then defense.
    """

    win_slope: float  # Log odds of winning per point of spread.
    baseline: float
    home: tuple[float, float]
    retained: tuple[float, float]  # Of last season's coefficients, when no roster is known.
    uncertainty: float  # Of such a prior.
    newcomer: tuple[float, float]
    newcomer_uncertainty: float


class Yusag(RatingModel[YusagParameters]):
    """A rating model that blends a least-squares fit of scores with a preseason prior."""

    name = "yusag"
    title = "YUSAG"
    parameter_type = YusagParameters
    chained = False
    sides_note = (
        "YUSAG’s offense and defense are points per game, not tempo-free measures: they show "
        "where a team’s strength comes from, and do not rank offenses or defenses."
    )

    def rate(self, year: int) -> SeasonRatings:
        season = self.history.season(year)
        results, half_season = season.results, season.rules.games / 2
        priors = self.recall_preseason(pd.DataFrame, partial(self.preseason, year), "priors", year)
        prior = self._coefficients(priors.offense.to_numpy(), priors.defense.to_numpy())
        states, pregame = [prior], []
        weight: Floats = np.zeros(len(priors))
        days = list(results.by_day())
        fits = _fits(results, days, prior, self.history.memo)
        for day, (fitted, played) in zip(days, fits, strict=True):
            pregame.append(self._predict(states[-1], results[day]))
            weight = np.minimum(played / half_season, 1)
            states.append(
                replace(
                    fitted,
                    offense=weight * fitted.offense + (1 - weight) * prior.offense,
                    defense=weight * fitted.defense + (1 - weight) * prior.defense,
                )
            )
        latest, noise = states[-1], logistic_noise(1 / self.parameters.win_slope)

        def dynamics(state: Coefficients) -> Dynamics:
            # A team's k-th game moves its least-squares rating by about 1/k of the surprise, and
            # the blend passes on min(2k/n, 1) of that.
            return Dynamics(state.rating, state.home_court, noise, SurpriseMoves(half_season))

        return SeasonRatings(
            pregame=Predictions.joined(pregame),
            timeline=np.array([state.rating for state in states]),
            predict=lambda games: self._predict(latest, games),
            outlook=Outlook(dynamics(latest)),
            earlier_outlooks=lambda rows: (Outlook(dynamics(states[row])) for row in rows),
            offense=latest.offense,
            defense=latest.defense,
            preseason_uncertainty=priors.uncertainty.to_numpy(),
            prior_share=1 - weight,
        )

    def remember(self, year: int) -> dict[int, list[float]]:
        """Each team's offense and defense, fitted to the season's games alone."""
        fitted, played = self._season_end(year)
        team_ids = self.history.season(year).team_ids
        return {
            int(team_ids[team]): [float(fitted.offense[team]), float(fitted.defense[team])]
            for team in np.flatnonzero(played >= MIN_GAMES_TO_CARRY)
        }

    def preseason(self, year: int) -> pd.DataFrame:
        """Each team's prior offense, defense and uncertainty, with the average team at zero."""
        constants = self.parameters
        last = self._last_season(year)
        priors = pd.DataFrame(last.to_numpy() * constants.retained, last.index, SIDES)
        priors["uncertainty"] = constants.uncertainty
        teams = last.dropna().join(roster_variables(self.history, year), how="inner")
        if len(teams):
            training = self._training(year)
            if len(training) >= MIN_TRAINING_TEAMS:
                priors.update(roster_priors(training, teams))
        priors.loc[priors.offense.isna()] = [*constants.newcomer, constants.newcomer_uncertainty]
        priors[SIDES] -= priors[SIDES].mean()
        return priors

    def _training(self, year: int) -> pd.DataFrame:
        """Each team's roster and outcome in the seasons before `year`."""
        return pd.concat(
            self._outcomes(season).join(roster_variables(self.history, season), how="inner")
            for season in range(year - ROSTER_SEASONS, year)
        ).dropna()

    def _last_season(self, year: int) -> pd.DataFrame:
        """Each member's latest coefficients. NaN if it is new."""
        known = self.remembered(year, ["last_offense", "last_defense"])
        return known.reindex(self.history.season(year).team_ids)

    def _outcomes(self, year: int) -> pd.DataFrame:
        """How each team's season came out, beside its season before."""
        final = self.carried_from(year).teams if year in self.history.seasons else {}
        return by_team_id(final, SIDES).join(self._last_season(year))

    def _season_end(self, year: int) -> tuple[Coefficients, Ints]:
        season = self.history.season(year)
        average = np.zeros(len(season.teams))
        everything = [slice(len(season.results))]
        return next(
            _fits(season.results, everything, self._coefficients(average, average), NO_MEMO)
        )

    def _coefficients(self, offense: Floats, defense: Floats) -> Coefficients:
        return Coefficients(offense, defense, self.parameters.baseline, *self.parameters.home)

    def _predict(self, fit: Coefficients, games: Matchups) -> Predictions:
        home = fit.offense[games.home] - fit.defense[games.away] + fit.home_offense * games.hosted
        away = fit.offense[games.away] - fit.defense[games.home] - fit.home_defense * games.hosted
        margin = home - away + games.boost
        total = 2 * fit.baseline + home + away
        return Predictions(logistic(self.parameters.win_slope * margin), margin, total)

    @classmethod
    def fit(cls, history: History) -> YusagParameters:
        """Fit the constants to season-end ratings, then the win slope to pregame spreads."""
        # Season-end fits need only a rough start, which whole seasons of games overrule.
        rough = cls(history, YusagParameters(1, 70, (1.5, 1.5), (0, 0), 0, (0, 0), 0))
        recent = history.seasons[-RECENT_SEASONS:]
        ends = [rough._season_end(year)[0] for year in recent]
        outcomes = pd.concat(rough._outcomes(year) for year in history.seasons[1:])
        known, new = outcomes.dropna(), outcomes[outcomes.last_offense.isna()]
        offense, defense = (
            cross_validated(known[[f"last_{side}"]].to_numpy(), known[side].to_numpy())
            for side in SIDES
        )
        parameters = YusagParameters(
            win_slope=1,
            baseline=_mean(end.baseline for end in ends),
            home=(_mean(end.home_offense for end in ends), _mean(end.home_defense for end in ends)),
            retained=(_mean(offense.slopes), _mean(defense.slopes)),
            uncertainty=round(float((offense.held_out_errors + defense.held_out_errors).std()), 3),
            newcomer=(_mean(new.offense), _mean(new.defense)),
            newcomer_uncertainty=round(float((new.offense + new.defense).std()), 3),
        )
        model, scored = cls(history, parameters), history.seasons[1:]
        spreads = np.concatenate([model.rate(year).pregame.home_margin for year in scored])
        margins = np.concatenate([history.season(year).results.margin for year in scored])
        slope = round(logistic_slope(spreads, margins > 0), 4)
        return msgspec.structs.replace(parameters, win_slope=slope)


def _fits(
    results: Results, days: list[slice], prior: Coefficients, memo: Memo
) -> Iterator[tuple[Coefficients, Ints]]:
    """The in-season fit, and each team's games played, at the end of each of `days`."""
    numbers = game_numbers(results)

    def fit(so_far: Results) -> tuple[Coefficients, Ints]:
        played = tally(len(prior.offense), so_far.home, so_far.away)
        weights = recency_weights(so_far, numbers[: len(so_far)], played)
        return fit_scores(so_far, weights, prior), played

    seen = sha256(
        np.hstack(list(vars(prior).values())).tobytes()
    )  # The prior, and the days so far.
    for day in days:
        seen.update(b"".join(column.tobytes() for column in vars(results[day]).values()))
        fitting = partial(fit, results[: day.stop])
        yield memo.recall(tuple[Coefficients, Ints], fitting, ("fit", seen.digest()))


def _mean(values: Iterable[float]) -> float:
    return round(fmean(values), 3)
