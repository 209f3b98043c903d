"""Reads and writes the database's tables, each of which is one Parquet file a season."""

from collections.abc import Collection, Iterable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from hoopcast.model.data.schemas import BOX_TOTALS, PLAYER_GAMES, SCHEMAS, Schema
from hoopcast.store.database import ResultsDatabase
from hoopcast.store.records import OPEN_ENDED

# The feeds deliver box totals apart from games, and in either order.
BOXES = Schema(
    "box_totals",
    dict.fromkeys(("season", "espn_game_id", "home_id", "away_id"), "int64")
    | dict.fromkeys(BOX_TOTALS, "float64"),
)
# The team's score shows whether its box score is whole, and helps to find a game that has no id.
PLAYER_BOXES = Schema(
    PLAYER_GAMES.name, {**PLAYER_GAMES.columns, "espn_game_id": "int64", "team_score": "float64"}
)
GIVEN = {**SCHEMAS, BOXES.name: BOXES, PLAYER_BOXES.name: PLAYER_BOXES}
# A row keeps its `game_key` for good, as corrections and published forecasts refer to it.
STORED = {
    name: Schema(
        name,
        {"season": "int64", **table.columns, "source": "int64"}
        | ({"game_key": "int64", "game_id": "str"} if name == "games" else {}),
    )
    for name, table in GIVEN.items()
}
NO_SEASON = 0  # Where the rows of a table without seasons lie.


def read_seasons(
    database: ResultsDatabase, league_key: str, name: str, seasons: Collection[int] | None = None
) -> pd.DataFrame:
    return decoded(name, season_files(database, league_key, name, seasons).values())


def season_files(
    database: ResultsDatabase, league_key: str, name: str, seasons: Collection[int] | None = None
) -> dict[int, bytes]:
    """A table's Parquet files by season, oldest first."""
    first, last = (NO_SEASON, OPEN_ENDED) if seasons is None else (min(seasons), max(seasons))
    rows = database.sql.execute(
        "SELECT season, parquet FROM seasons "
        "WHERE league = ? AND name = ? AND season BETWEEN ? AND ? ORDER BY season",
        (league_key, name, int(first), int(last)),
    )
    return dict(rows)


def decoded(name: str, files: Iterable[bytes]) -> pd.DataFrame:
    """The rows of a table's Parquet files. A column that an older file lacks is blank."""
    parts = [pq.ParquetFile(pa.BufferReader(file)).read(use_threads=False) for file in files]
    if not parts:
        return STORED[name].conform()
    table = pa.concat_tables(parts, promote_options="permissive")
    return STORED[name].conform(table.to_pandas(use_threads=False))


def distinct_values(files: Iterable[bytes], column: str) -> set[int]:
    """The numbers in one column of a table's Parquet files, without unpacking the others."""
    parts = (pq.ParquetFile(pa.BufferReader(file)).read([column]) for file in files)
    return {value for part in parts for value in part[column].unique().to_pylist()}


def write_seasons(
    database: ResultsDatabase, league_key: str, name: str, before: pd.DataFrame, after: pd.DataFrame
) -> None:
    """Replace the seasons in which `after` differs from `before`."""
    was, now = (
        dict(iter(frame.groupby("season"))) for frame in (before, STORED[name].conform(after))
    )
    database.sql.executemany(
        "DELETE FROM seasons WHERE league = ? AND name = ? AND season = ?",
        [(league_key, name, season) for season in was.keys() - now.keys()],
    )
    for season, part in now.items():
        rows = part.reset_index(drop=True)
        if season not in was or not rows.equals(was[season].reset_index(drop=True)):
            file = rows.to_parquet(compression="zstd", index=False)
            database.sql.execute(
                "REPLACE INTO seasons VALUES (?, ?, ?, ?)", (league_key, name, season, file)
            )
