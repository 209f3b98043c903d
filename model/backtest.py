"""Walk-forward forecasts for past seasons, and their scores."""

from typing import Any

import numpy as np
import pandas as pd

from model.ratings.interface import RatingModel
from model.scoring import calibration_slope, log_loss

GAME_COLUMNS = [
    *("date", "home_id", "away_id", "neutral"),
    *("home_win_prob", "home_margin", "total", "home_score", "away_score"),
]


def pregame_forecasts(model: RatingModel[Any], year: int) -> pd.DataFrame:
    """A season's rated games, each with the forecast made from earlier days only."""
    games = model.history.season(year).games
    return games[games.rated].assign(**vars(model.rate(year).pregame))


def scores(games: pd.DataFrame) -> dict[str, float]:
    """Errors in points, and the scores of the win probabilities."""
    margin = (games.home_score - games.away_score).to_numpy()
    error = margin - games.home_margin.to_numpy()
    total_error = (games.home_score + games.away_score - games.total).to_numpy()
    probability, won = games.home_win_prob.to_numpy(), margin > 0
    return {
        "games": len(games),
        "rmse": float(np.sqrt((error**2).mean())),
        "mae": float(np.abs(error).mean()),
        "total_rmse": float(np.sqrt((total_error**2).mean())),
        "log_loss": log_loss(probability, won),
        "brier": float(((probability - won) ** 2).mean()),
        "calibration": calibration_slope(probability, won),
    }
