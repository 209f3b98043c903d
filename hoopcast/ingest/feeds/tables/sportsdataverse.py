"""SportsDataverse's release tables, recognized by their columns and turned into ours."""

from collections.abc import Iterable

import pandas as pd

from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.ingest.feeds.tables.player_box import player_games
from hoopcast.ingest.feeds.tables.release_table import ReleaseTable
from hoopcast.ingest.feeds.tables.rosters import rosters
from hoopcast.ingest.feeds.tables.schedule import schedule_tables
from hoopcast.ingest.feeds.tables.stored_schedule import StoredSchedule
from hoopcast.ingest.feeds.tables.team_box import box_totals
from hoopcast.model.errors import UserError
from hoopcast.store.sides import SIDES

# The columns that tell each kind of table from the others, and from anyone else's.
SIGNATURES = {
    "schedule": {"game_id", "season", "season_type", "date", "status_type_name"}
    | {f"{side}_{column}" for side in SIDES for column in ("id", "score")},
    "team_box": {"game_id", "season", "team_id", "team_home_away", "field_goals_attempted"},
    "player_box": {"game_id", "season", "team_id", "athlete_id", "minutes", "points"},
    "rosters": {"season", "team_id", "athlete_id", "experience_display_value"},
}


def recognize(columns: Iterable[str]) -> str | None:
    """The kind of release table that has these columns, as a key of `SIGNATURES`, or None."""
    given = set(columns)
    return next((kind for kind, needed in SIGNATURES.items() if needed <= given), None)


def to_tables(
    frame: pd.DataFrame, league_key: str, known: StoredSchedule | None = None
) -> dict[str, pd.DataFrame]:
    """What `Store.save` takes from a release table of any kind, whether typed or all text."""
    kind = recognize(frame.columns)
    if kind is None:
        raise UserError("These are not the columns of a SportsDataverse table.")
    _check_league(ReleaseTable(frame), league_key)
    if kind == "schedule":
        return schedule_tables(frame, COVERAGE[league_key], known)
    if kind == "team_box":
        return {"box_totals": box_totals(frame)}
    if kind == "player_box":
        return {"player_games": player_games(frame)}
    return {"rosters": rosters(frame)}


def _check_league(cells: ReleaseTable, league_key: str) -> None:
    """Refuse another league's table. Men and women share team ids, so it would load unnoticed."""
    if league_key not in COVERAGE:
        raise UserError(f"SportsDataverse tables are for {', '.join(COVERAGE)} only.")
    uids = cells.text("uid").fillna(cells.text("team_uid")).drop_duplicates()
    found = set(uids.str.extract(r"~l:(\d+)")[0].dropna().astype(int))
    if others := found - {COVERAGE[league_key].espn_id}:
        owners = [key for key, coverage in COVERAGE.items() if coverage.espn_id in others]
        owner = " and ".join(owners) or "another league"
        raise UserError(f"This SportsDataverse table is for {owner}, not {league_key}.")
