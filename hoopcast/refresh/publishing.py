"""Runs the model on the store's results, and keeps what it publishes."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pandas as pd
from msgspec import structs

from hoopcast.model.data.history import History
from hoopcast.model.data.memo import NO_MEMO
from hoopcast.model.forecast import Forecast
from hoopcast.model.leagues import League
from hoopcast.model.pipeline import Request, make_forecast
from hoopcast.progress import progress_bar
from hoopcast.refresh.cache import Cache
from hoopcast.refresh.fingerprint import FORECAST_PACKAGES, expiring, installed
from hoopcast.store import Store
from hoopcast.store.sides import SCORES

log = logging.getLogger(__name__)


def forecast_league(
    store: Store, league: League, request: Request, cache_file: Path | None = None
) -> Forecast:
    """Forecast from what can be true on `request.today`, and say what was set aside."""
    snapshot = store.snapshot(league.key)
    common = installed(FORECAST_PACKAGES), league, snapshot.overlays
    cache = Cache(cache_file, common, snapshot.digests()) if cache_file else nullcontext(NO_MEMO)
    with cache as memo:
        if request.as_of:  # The day may be in any season.
            history, set_aside = snapshot.history(league, request.today)
        else:
            history, set_aside = snapshot.recent_history(league, request.today, memo)
        memo.depend_on([each for each in set_aside if each.reaches_beyond_season])
        for each in set_aside:
            log.warning("%s: %s", league.key, each.text)
            if each.until:
                request = replace(request, sources=expiring(request.sources, each.until))
        if set_aside and (published := request.published) is not None:
            request = replace(request, published=_without_false_results(published, history))
        with progress_bar(league.key) as report:
            forecast = make_forecast(history.with_memo(memo), replace(request, on_progress=report))
    # Readers would miss these games from a team's record.
    missed = [e.text for e in set_aside if e.kind == "games" and e.season == forecast.season]
    return structs.replace(forecast, notes=[*forecast.notes, *missed])


def _without_false_results(published: pd.DataFrame, history: History) -> pd.DataFrame:
    """Drop the published games whose result was set aside, so that they are not scored."""
    result = ["game_id", *SCORES]
    read = pd.MultiIndex.from_frame(history.games[result].dropna())
    archived = published.season.isin(history.archive.seasons if history.archive else [])
    stands = archived | published.set_index(result).index.isin(read)
    return published[published.home_score.isna() | stands]


def keep_track_record(store: Store, forecast: Forecast, now: datetime) -> None:
    """Offer the store every upcoming game's forecast. It keeps those made before tip-off."""
    rows = [
        {
            "game_id": game.game_id,
            "season": forecast.season,
            "date": pd.Timestamp(game.day),
            "tip_time": game.tip_time,
            "home_id": game.home_id,
            "away_id": game.away_id,
            "model": forecast.model,
            "home_win_prob": game.prediction.home_win_prob,
            "home_margin": game.prediction.home_margin,
            "total": game.prediction.total,
        }
        for game in forecast.upcoming
        if game.prediction
    ]
    store.publish(forecast.league, pd.DataFrame(rows), now)
