"""Moves the finals that the live polls saw into the store, with no further request."""

from hoopcast.home import Home
from hoopcast.store import Store
from hoopcast.store.finished_games import FinishedGames


def store_live_finals(home: Home, store: Store, league_key: str) -> None:
    """Merge the waiting rows as any scoreboard's are. Until that succeeds, they go on waiting."""
    finished = FinishedGames(home)
    if not (rows := finished.waiting_rows(league_key)):
        return
    from hoopcast.ingest.feeds.board_saving import save_board_rows  # It imports pandas.

    save_board_rows(store, league_key, list(rows.values()))
    finished.forget_rows(rows)
