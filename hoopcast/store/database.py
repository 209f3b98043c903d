"""`results.sqlite`: its schema, and the small JSON documents and counters that it keeps."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from hoopcast.store.sqlite_database import SqliteDatabase

Value = TypeVar("Value")

# Counters of a league's games: those with a `game_key`, and those whose ids may have been shown.
KEYED, SHOWN = "games_keyed", "games_shown"
# Script n takes the schema from version n to n + 1. Append; never edit one that has shipped.
MIGRATIONS = (
    """
    -- A season of a table is one Parquet file, because a refresh reads every row of every table.
    CREATE TABLE seasons (
        league TEXT, name TEXT, season INTEGER, parquet BLOB NOT NULL,
        PRIMARY KEY (league, name, season)
    );
    -- Small values as JSON: the revision, the fetch status, links, corrections, former days.
    CREATE TABLE documents (
        league TEXT, name TEXT, json TEXT NOT NULL,
        PRIMARY KEY (league, name)
    );
    CREATE TABLE published (
        league TEXT, game_key INTEGER, season INTEGER NOT NULL,
        home_id INTEGER NOT NULL, away_id INTEGER NOT NULL, model TEXT NOT NULL,
        home_win_prob REAL NOT NULL, home_margin REAL, total REAL, published_at TEXT NOT NULL,
        PRIMARY KEY (league, game_key)
    );
    """,
    """
    -- Games gain a `game_id`. SQL cannot write Parquet, so `Store` adds them where this is set.
    INSERT INTO documents
    SELECT DISTINCT league, 'games_lack_ids', 'true' FROM seasons WHERE name = 'games';
    """,
)


class ResultsDatabase(SqliteDatabase):
    """The open file of results."""

    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        super().__init__(path, migrations)

    def document(self, league_key: str, name: str, kind: type[Value], default: Value) -> Value:
        with self.transaction("DEFERRED"):
            row = self.sql.execute(
                "SELECT json FROM documents WHERE league = ? AND name = ?", (league_key, name)
            ).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else default

    def put_document(self, league_key: str, name: str, value: object) -> None:
        self.sql.execute(
            "REPLACE INTO documents VALUES (?, ?, ?)",
            (league_key, name, msgspec.json.encode(value).decode()),
        )

    def advance(self, league_key: str, counter: str, steps: int = 1) -> int:
        """Add to one of the league's counters, and return what it was before."""
        before = self.document(league_key, counter, int, 0)
        if steps:
            self.put_document(league_key, counter, before + steps)
        return before
