"""The track record: each game's forecast as it last stood before tip-off."""

from collections.abc import Sequence
from datetime import UTC, datetime

import pandas as pd

from hoopcast.model.data.eastern import ONE_DAY, day_start
from hoopcast.model.data.schemas import GAMES, Schema
from hoopcast.model.data.tip_offs import tip_offs
from hoopcast.store.database import ResultsDatabase
from hoopcast.store.franchises import relink
from hoopcast.store.records import FranchiseLink

FORECAST = ["model", "home_win_prob", "home_margin", "total"]
COLUMNS = ["game_key", "season", "home_id", "away_id", *FORECAST]
TIMES = Schema("games", {name: GAMES.columns[name] for name in ("date", "tip_time")})

# An unchanged forecast keeps the time at which it was first published.
UPSERT = f"""
    INSERT INTO published VALUES (?, {", ".join("?" * len(COLUMNS))}, ?)
    ON CONFLICT (league, game_key) DO UPDATE
    SET ({", ".join(COLUMNS)}, published_at) = (excluded.{", excluded.".join(COLUMNS)},
        excluded.published_at)
    WHERE ({", ".join(COLUMNS)}) IS NOT (excluded.{", excluded.".join(COLUMNS)})
        AND excluded.published_at >= published_at
"""


def publish(
    database: ResultsDatabase,
    league_key: str,
    forecasts: pd.DataFrame,
    games: pd.DataFrame,
    now: datetime,
) -> None:
    """Write the forecasts, found by `game_id`, of the stored `games` that have yet to tip off."""
    offered = TIMES.conform(forecasts)
    position = pd.Index(games.game_id).get_indexer(pd.Index(forecasts.game_id))
    found = position >= 0
    matched = games.iloc[position[found]]
    in_time = (
        (matched.status == "scheduled").to_numpy()
        & (tip_offs(matched) > now).to_numpy()
        & (tip_offs(offered[found]) > now).to_numpy()
    )
    rows = forecasts[found].assign(game_key=matched.game_key.to_numpy())[in_time]
    stamp = now.astimezone(UTC).isoformat(timespec="seconds")
    values = rows.reindex(columns=COLUMNS).astype(object).itertuples(index=False)
    database.sql.executemany(UPSERT, ((league_key, *row, stamp) for row in values))


def seasons(database: ResultsDatabase, league_key: str) -> tuple[int, int]:
    """Return the first and last season that can hold a published game, which may have moved."""
    query = "SELECT min(season) - 1, max(season) + 1 FROM published WHERE league = ?"
    first, last = database.sql.execute(query, (league_key,)).fetchone()
    return first or 0, last or 0


def published(
    database: ResultsDatabase, league_key: str, games: pd.DataFrame, links: Sequence[FranchiseLink]
) -> pd.DataFrame:
    """The kept forecasts, each beside its game and turned to the side that is now home."""
    types = dict.fromkeys(COLUMNS[:4], "int64") | dict.fromkeys(FORECAST[1:], "float64")
    columns = [*COLUMNS, "published_at"]
    # Not `read_sql`, which hides a damaged database behind an error of pandas' own.
    query = f"SELECT {', '.join(columns)} FROM published WHERE league = ?"
    kept = pd.DataFrame(database.sql.execute(query, (league_key,)).fetchall(), columns=columns)
    kept = kept.astype(types | {"model": "str"})
    kept = relink(kept, links).drop(columns="season")
    rows = games.merge(kept, on="game_key", suffixes=("", "_then"))
    same = (rows.home_id == rows.home_id_then) & (rows.away_id == rows.away_id_then)
    turned = (rows.home_id == rows.away_id_then) & (rows.away_id == rows.home_id_then)
    rows = rows.assign(
        home_win_prob=rows.home_win_prob.mask(turned, 1 - rows.home_win_prob),
        home_margin=rows.home_margin.mask(turned, -rows.home_margin),
        published_at=pd.to_datetime(rows.published_at, utc=True).astype("datetime64[s, UTC]"),
    )
    # A game that was brought forward unnoticed may have begun before its forecast was made.
    in_time = rows.published_at < tip_offs(rows, otherwise=lambda day: day_start(day + ONE_DAY))
    shown = rows.loc[
        (same | turned) & in_time, [*GAMES.columns, "game_id", *FORECAST, "published_at"]
    ]
    return shown.sort_values(["date", "tip_time", "home_id"], ignore_index=True)
