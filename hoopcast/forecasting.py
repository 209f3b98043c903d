"""Runs the model on the store's results, and keeps what it publishes."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

import pandas as pd

from hoopcast.progress import progress_bar
from hoopcast.store import Store
from model.forecast import Forecast
from model.forecasting import Request, default_sims, make_forecast
from model.leagues import League

if TYPE_CHECKING:
    from hoopcast.refresh import Experiment


def forecast_league(
    store: Store,
    league: League,
    experiment: "Experiment",
    sources: str,
    feed_problem: str | None,
    previous: Forecast | None,
    simulated: bool,
) -> Forecast:
    history = store.history(league)
    request = Request(
        as_of=experiment.as_of,
        model=experiment.model,
        sims=experiment.sims,
        seed=experiment.seed or 0,
        simulated=simulated,
        feed_problem=feed_problem,
        sources=sources,
        previous=previous,
    )
    if not experiment:
        request = replace(request, published=store.published(league.key))
    sims = experiment.sims or default_sims(history)
    with progress_bar(f"Forecasting {league.key}", sims) as advance:
        return make_forecast(history, replace(request, on_progress=advance))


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
