"""Stores rows of ESPN's scoreboard, whether a refresh or a live poll fetched them."""

from collections.abc import Collection, Iterable
from datetime import date

import pandas as pd

from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.ingest.feeds.espn import Row
from hoopcast.ingest.feeds.tables.schedule import schedule_tables
from hoopcast.ingest.feeds.tables.stored_schedule import StoredSchedule
from hoopcast.store import Source, Store


def save_board_rows(
    store: Store,
    league_key: str,
    rows: list[Row],
    seasons: Iterable[int] = (),
    whole_days: Collection[date] = (),
) -> None:
    """Merge rows as one batch. `whole_days`, which lie in `seasons`, have no games but these."""
    frame = pd.DataFrame(rows)
    with store.transaction():
        known = StoredSchedule.read(store, league_key, {*seasons, *frame.get("season", [])})
        tables = schedule_tables(frame, COVERAGE[league_key], known, some_days=True)
        store.save(league_key, tables, Source.SCOREBOARD, whole_days)
