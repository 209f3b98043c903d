"""Reading a team box table in the release files' columns, a row for each team in each game."""

import pandas as pd

from hoopcast.ingest.feeds.tables.release_table import ReleaseTable
from hoopcast.model.data.schemas import POSSESSION_TOTALS
from hoopcast.store.seasons import BOXES
from hoopcast.store.sides import SIDES

TEAM_FIGURES = {
    "fga": "field_goals_attempted",
    "oreb": "offensive_rebounds",
    "to": "turnovers",
    "fta": "free_throws_attempted",
    "fgm": "field_goals_made",
    "tpm": "three_point_field_goals_made",
    "ftm": "free_throws_made",
    "dreb": "defensive_rebounds",
}
FEWEST_SHOTS = 20  # A side with fewer attempts has a box score that was never filled in.


def box_totals(frame: pd.DataFrame) -> pd.DataFrame:
    """Both teams' totals in one row for each game, from a team box table's row for each team."""
    cells = ReleaseTable(frame)
    rows = pd.DataFrame(
        {"season": cells.required("season"), "espn_game_id": cells.required("game_id")}
        | {"id": cells.number("team_id")}
        | {ours: cells.number(theirs) for ours, theirs in TEAM_FIGURES.items()}
    )
    usable = rows[["id", *POSSESSION_TOTALS]].notna().all(axis=1) & (rows.fga >= FEWEST_SHOTS)
    home, away = (
        rows[usable & (cells.text("team_home_away") == side)]
        .drop_duplicates("espn_game_id")
        .set_index(["season", "espn_game_id"])
        .add_prefix(f"{side}_")
        for side in SIDES
    )
    return BOXES.conform(home.join(away, how="inner").reset_index())
