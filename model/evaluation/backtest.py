"""Walk-forward forecasts for past seasons, and their scores."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hoopcast.model.data.history import History
from hoopcast.model.data.player_box_scores import PlayerBoxScores
from hoopcast.model.data.schemas import BOX_TOTALS
from hoopcast.model.log_odds import calibration_slope, log_loss
from hoopcast.model.ratings.interface import RatingModel

GAME_COLUMNS = [
    *("date", "home_id", "away_id", "neutral"),
    *("home_win_prob", "home_margin", "total", "home_score", "away_score", "game_id"),
]
# The columns of Torvik's tables that cannot be worked out from box scores.
BEYOND_BOX_SCORES = ("class", "height", "recruit_score", "dporpag", "bpm", "obpm", "dbpm")
EARLY_SHARE = 1 / 3  # Of a season's games. In college, about those before Christmas.


def with_inputs(history: History, inputs: str) -> History:
    """Limit a history to `all` its data, to what `box` scores supply, or to `scores` alone."""
    if inputs == "all":
        return history
    boxed = replace(
        history,
        read_players=lambda: history.players.assign(**dict.fromkeys(BEYOND_BOX_SCORES, np.nan)),
        recruits=history.recruits[:0],
    )
    if inputs == "box":
        return boxed
    return replace(
        boxed,
        games=history.games.assign(**dict.fromkeys(["possessions", *BOX_TOTALS], np.nan)),
        read_players=lambda: history.players[:0],
        box_scores=PlayerBoxScores(),
        rosters=history.rosters[:0],
    )


def pregame_forecasts(model: RatingModel[Any], year: int) -> pd.DataFrame:
    """A season's rated games, each with the forecast made from earlier days only."""
    games = model.history.season(year).games
    return games[games.rated].assign(**vars(model.pregame(year)))


def scores(games: pd.DataFrame) -> dict[str, float]:
    """Score some games' forecasts: errors in points, log loss, Brier score and calibration.

    A score is NaN where a forecast is blank.
    """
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
        "calibration": np.nan
        if np.isnan(probability).any()
        else calibration_slope(probability, won),
    }


def score_table(games: pd.DataFrame) -> pd.DataFrame:
    """`scores` for each season, for the early and the late games of all, and for everything."""
    seasons = games.groupby("season")
    early = (seasons.cumcount() < EARLY_SHARE * seasons.date.transform("size")).to_numpy()
    parts = {str(year): part for year, part in seasons}
    parts |= {"early": games[early], "late": games[~early], "all": games}
    return pd.DataFrame.from_dict(
        {name: scores(part) for name, part in parts.items() if len(part)}, "index"
    )
