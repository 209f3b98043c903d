"""`live.sqlite`: the charts of games that were followed live, and finals awaiting a refresh.

It is apart from the results, so that a poll never waits for a refresh or an import to commit.
"""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

import msgspec

from hoopcast.home import Home
from hoopcast.model.errors import OperationalError
from hoopcast.store.sqlite_database import SqliteDatabase

if TYPE_CHECKING:
    from hoopcast.model.live.course import Course

MOST_POINTS = 60  # Of a stored chart, which is then under 1 kB.

MIGRATIONS = (
    """
    -- AUTOINCREMENT never gives a number twice, so the highest shows whether anything changed.
    CREATE TABLE courses (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        league TEXT NOT NULL, game_id TEXT NOT NULL, season INTEGER NOT NULL, json BLOB NOT NULL,
        UNIQUE (league, game_id)
    );
    CREATE TABLE waiting_rows (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        league TEXT NOT NULL, game_id TEXT NOT NULL, json BLOB NOT NULL,
        UNIQUE (league, game_id)
    );
    """,
)


class FinishedGames:
    """What the live polls leave behind. Reading makes no file where there is none."""

    def __init__(self, home: Home) -> None:
        self._path = home.path / "live.sqlite"

    def add_courses(self, league_key: str, season: int, courses: Mapping[str, "Course"]) -> None:
        """Keep games' charts by id, and drop those of earlier seasons, which have no pages."""
        rows = [
            (league_key, game_id, season, msgspec.json.encode(course.thinned(MOST_POINTS)))
            for game_id, course in courses.items()
        ]
        with self._writing() as sql:
            sql.executemany("REPLACE INTO courses VALUES (NULL, ?, ?, ?, ?)", rows)
            sql.execute("DELETE FROM courses WHERE league = ? AND season < ?", (league_key, season))

    def courses(self, league_key: str) -> dict[str, "Course"]:
        """The league's kept charts, by game id."""
        from hoopcast.model.live.course import Course  # An idle fetch never needs its NumPy.

        rows = self._select("SELECT game_id, json FROM courses WHERE league = ?", league_key)
        return {game_id: msgspec.json.decode(text, type=Course) for game_id, text in rows}

    def revision(self, league_key: str) -> int:
        """A number that rises whenever a chart is added to the league's."""
        rows = self._select("SELECT max(number) FROM courses WHERE league = ?", league_key)
        return int(rows[0][0] or 0) if rows else 0

    def add_rows(self, league_key: str, rows: Mapping[str, Mapping[str, object]]) -> None:
        """Leave finals' scoreboard rows, by game id, for the next refresh."""
        values = [(league_key, game_id, msgspec.json.encode(row)) for game_id, row in rows.items()]
        with self._writing() as sql:
            sql.executemany("REPLACE INTO waiting_rows VALUES (NULL, ?, ?, ?)", values)

    def waiting_rows(self, league_key: str) -> dict[int, dict[str, object]]:
        """The rows that no refresh has stored, by a number that `forget_rows` takes."""
        rows = self._select("SELECT number, json FROM waiting_rows WHERE league = ?", league_key)
        return {number: msgspec.json.decode(text) for number, text in rows}

    def forget_rows(self, numbers: Iterable[int]) -> None:
        with self._writing() as sql:
            sql.executemany("DELETE FROM waiting_rows WHERE number = ?", zip(numbers))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        database = SqliteDatabase(self._path, MIGRATIONS)
        with closing(database.sql), database.transaction():
            yield database.sql

    def _select(self, query: str, *values: str) -> list[Any]:
        """A query's rows. A damaged file has none, as no forecast should wait for a chart."""
        if not self._path.exists():
            return []
        try:
            database = SqliteDatabase(self._path, MIGRATIONS)
            with closing(database.sql), database.transaction("DEFERRED"):
                return database.sql.execute(query, values).fetchall()
        except OperationalError as error:
            logging.getLogger(__name__).error("%s", error)
            return []
