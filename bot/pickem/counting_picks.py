"""Reads the picks that count, and remembers those of finished games between commands."""

import sqlite3
import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from hoopcast.bot.storage.database import BotDatabase
from hoopcast.model.arrays import Ints
from hoopcast.model.pickem.offers import OfferedGame
from hoopcast.model.pickem.scoring import FAVORITE, UNDERDOG, Choices, GameKey, key_of

SERVERS_KEPT = 16  # Each takes a byte for each member in each game: 3 MB for 5,000 in a season.
PICK_COUNTS = (
    "SELECT league, game_id, id, (SELECT count(*) FROM picks WHERE offer_id = offers.id) "
    "FROM offers WHERE server_id = ?"
)
PICKS_IN_TIME = (
    f"SELECT user_id, CASE team_id WHEN ? THEN {FAVORITE} ELSE {UNDERDOG} END FROM picks "
    "WHERE offer_id = ? AND picked_at < ? ORDER BY id"
)


class PickReader:
    """Reads each member's last pick before each game's lock, in one server.

    So if a game turns out to have begun early, the pick that stood at its real tip-off counts. A
    finished game takes no more picks, and is read again only if its lock moves or some are deleted.
    """

    def __init__(self, server_id: int) -> None:
        self._server_id, self._reading = server_id, threading.Lock()
        self._columns: dict[int, int] = {}
        self._finished: dict[GameKey, tuple[object, Ints]] = {}  # With what each was read under.

    def choices(self, sql: sqlite3.Connection, games: Sequence[OfferedGame]) -> Choices:
        rows = sql.execute(PICK_COUNTS, (self._server_id,))
        stored = {(league, game_id): (id_, count) for league, game_id, id_, count in rows}
        with self._reading:
            self._finished = {key: kept for key, kept in self._finished.items() if key in stored}
            sides = {key_of(each): self._sides(sql, each, *stored[key_of(each)]) for each in games}
            columns = dict(self._columns)
        # Members who joined after a game was read have no pick in it.
        whole = {key: np.pad(some, (0, len(columns) - len(some))) for key, some in sides.items()}
        return Choices(columns, whole)

    def _sides(self, sql: sqlite3.Connection, offered: OfferedGame, id_: int, count: int) -> Ints:
        key, asked = key_of(offered), (offered.offer.favorite_id, id_, offered.lock.timestamp())
        if (kept := self._finished.pop(key, None)) and kept[0] == (asked, count):
            sides = kept[1]
        else:
            latest = dict(sql.execute(PICKS_IN_TIME, asked))
            columns = [self._columns.setdefault(user, len(self._columns)) for user in latest]
            sides = np.zeros(len(self._columns), np.int8)
            sides[columns] = list(latest.values())
        if offered.game.played:
            self._finished[key] = (asked, count), sides
        return sides


_READERS: WeakKeyDictionary[BotDatabase, dict[int, PickReader]] = WeakKeyDictionary()


def pick_reader(database: BotDatabase, server_id: int) -> PickReader:
    """A server's reader. Those of the servers that asked most recently are kept."""
    readers = _READERS.setdefault(database, {})
    reader = readers.pop(server_id, PickReader(server_id))
    readers[server_id] = reader
    if len(readers) > SERVERS_KEPT:
        del readers[next(iter(readers))]
    return reader
