"""The live feeds: SportsDataverse's release files for history, ESPN's scoreboard for today."""

from datetime import UTC, datetime

from hoopcast.home import Home
from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.ingest.feeds.ledger import HISTORY_TO_COME, read_ledger
from hoopcast.ingest.feeds.live.finals import store_live_finals
from hoopcast.model.data.eastern import league_day
from hoopcast.model.leagues import League
from hoopcast.store import Store

__all__ = ["awaits_history", "fetch", "fetch_this_season"]


def fetch(home: Home, league: League, now: datetime) -> None:
    """Bring the league's results up to date, asking only for what is due at `now`.

    A feed's failure is recorded in `Store.fetch_status`, not raised. A league that the feeds do
    not cover is left alone.
    """
    if league.key in COVERAGE:
        _fetch(home, league, now, this_season_only=False)


def fetch_this_season(home: Home, league: League, now: datetime) -> bool:
    """Give a league that is in season, and has no games yet, the least that a forecast needs.

    That takes a few requests, where its history takes dozens. Returns whether it did so. The next
    `fetch` brings the rest.
    """
    if league.key not in COVERAGE or league_day(now).month not in COVERAGE[league.key].months:
        return False
    with Store(home.database) as store:
        if store.has_games(league.key):
            return False
        _fetch(home, league, now, this_season_only=True)
        return awaits_history(store.fetch_status(league.key).problem)


def awaits_history(problem: str | None) -> bool:
    """Whether a fetch status's `problem` says that only this season has been fetched."""
    return HISTORY_TO_COME in (problem or "")


def _fetch(home: Home, league: League, now: datetime, this_season_only: bool) -> None:
    now = now.astimezone(UTC)
    with Store(home.database) as store:
        store_live_finals(home, store, league.key)
        if now < read_ledger(store, league.key, home.settings.feeds, now).next_due:
            return
        from filelock import FileLock

        from hoopcast.ingest.feeds.league_fetch import fetch_what_is_due

        # A second process waits, and then finds in the ledger that nothing is left to ask for.
        with FileLock(home.path / "fetch.lock"):
            fetch_what_is_due(store, league, home.settings.feeds, now, this_season_only)
