"""A forecast's record of the past: how earlier forecasts scored, and Elo over the years."""

from datetime import date
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.data.season import Season
from hoopcast.model.evaluation.backtest import scores
from hoopcast.model.forecast.parts import EloHistory, Scorecard
from hoopcast.model.ratings.interface import RatingModel

BANDS = 10  # Of the favorite's chance, from 50% to 100%.


def scorecard(games: pd.DataFrame) -> Scorecard:
    """The errors and calibration of some games' forecasts. Each game needs one, and a score."""
    chance = games.home_win_prob.to_numpy()
    won = (games.home_score > games.away_score).to_numpy() == (chance >= 0.5)
    chance = np.maximum(chance, 1 - chance)  # Both are now the favorite's.
    band = np.minimum((chance - 0.5) * 2 * BANDS // 1, BANDS - 1)
    figures = scores(games)
    return Scorecard(
        games=len(games),
        favorites_won=float(won.mean()),
        rmse=figures["rmse"],
        mae=figures["mae"],
        log_loss=figures["log_loss"],
        brier=figures["brier"],
        calibration=[
            (float(chance[within].mean()), float(won[within].mean()), int(within.sum()))
            for within in np.unique(band)[:, None] == band
        ],
    )


def published_scorecards(published: pd.DataFrame | None) -> dict[int, Scorecard]:
    if published is None:
        return {}
    finals = published[published.status == "final"]
    return {
        year: scorecard(finals[finals.season == year]) for year in finals.season.unique().tolist()
    }


def elo_history(elo: RatingModel[Any], current: Season) -> EloHistory:
    def rated(year: int) -> tuple[Floats, list[date], Ints]:
        season = elo.history.season(year)
        return elo.rate(year).timeline[1:], np.unique(season.results.day).tolist(), season.team_ids

    seasons = (
        elo.recall(tuple[Floats, list[date], Ints], partial(rated, year), "by day", year)
        for year in elo.history.seasons
    )
    by_day = pd.concat(pd.DataFrame(*season) for season in seasons)
    ratings = by_day.reindex(columns=current.team_ids).to_numpy(np.float32)
    return EloHistory(days=by_day.index.tolist(), ratings=ratings)
