"""Reading a table of rosters in the release files' columns."""

import pandas as pd

from hoopcast.ingest.feeds.tables.player_box import players
from hoopcast.ingest.feeds.tables.release_table import ReleaseTable
from hoopcast.model.data.schemas import ROSTERS

CLASSES = {"freshman": "Fr", "sophomore": "So", "junior": "Jr", "senior": "Sr", "graduate": "Sr"}


def rosters(frame: pd.DataFrame) -> pd.DataFrame:
    """The `rosters` table, from a release file of rosters."""
    cells = ReleaseTable(frame)
    year = cells.text("experience_display_value").str.lower().str.extract(f"({'|'.join(CLASSES)})")
    height = cells.text("height").str.extract(r"^(\d)\D+(\d{1,2})\D*$")  # As 6' 2".
    rows = players(cells, "display_name").assign(
        **{"class": year[0].map(CLASSES), "height": height[0] + "-" + height[1]}
    )
    return ROSTERS.conform(rows.dropna(subset=["team_id", "player_id"])).reset_index(drop=True)
