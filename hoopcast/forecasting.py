"""Runs the model on the store's results, and keeps what it publishes."""

from dataclasses import replace
from datetime import datetime

import pandas as pd

from hoopcast.progress import progress_bar
from hoopcast.store import Store
from model.forecast import Forecast
from model.forecasting import Request, make_forecast
from model.leagues import League


def forecast_league(store: Store, league: League, request: Request) -> Forecast:
    with progress_bar(league.key) as report:
        return make_forecast(store.history(league), replace(request, on_progress=report))


def keep_track_record(store: Store, forecast: Forecast, now: datetime) -> None:
    """Offer the store every upcoming game's forecast. It keeps those made before tip-off."""
    rows = [
        {
            "season": forecast.season,
            "date": pd.Timestamp(game.day),
            "tip_time": game.tip_time,
            "home_id": game.home_id,
            "away_id": game.away_id,
            "espn_game_id": game.espn_game_id,
            "model": forecast.model,
            "home_win_prob": game.prediction.home_win_prob,
            "home_margin": game.prediction.home_margin,
            "total": game.prediction.total,
        }
        for game in forecast.upcoming
        if game.prediction
    ]
    store.publish(forecast.league, pd.DataFrame(rows), now)
