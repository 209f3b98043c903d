"""Reads SportsDataverse's files with the feeds' code, once the numbers in them are checked."""

import pandas as pd

from hoopcast.ingest.feeds.tables.player_box import PLAYER_FIGURES
from hoopcast.ingest.feeds.tables.sportsdataverse import recognize, to_tables
from hoopcast.ingest.feeds.tables.stored_schedule import StoredSchedule
from hoopcast.ingest.feeds.tables.team_box import TEAM_FIGURES
from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.sheet import Parser, Sheet
from hoopcast.model.errors import UserError
from hoopcast.store import Store

NUMBERS: dict[str, Parser] = {
    "season": cells.season,
    **dict.fromkeys(("home_score", "away_score", "team_score"), cells.score),
    "game_id": cells.identifier,
    **dict.fromkeys(("team_id", "athlete_id", "home_id", "away_id"), cells.number),
    **dict.fromkeys((*TEAM_FIGURES.values(), *PLAYER_FIGURES.values()), cells.number),
    "plus_minus": lambda text: None if text == "--" else cells.number(text),  # ESPN's blank.
}


def read_release(sheet: Sheet, league_key: str, store: Store) -> dict[str, pd.DataFrame]:
    """Return a release file's tables. As for a feed, its blanks erase nothing that is stored.

    A feed's unreadable number is a blank, but in a file that was saved again it is a mistake.
    """
    texts = [name for name in NUMBERS if name in sheet.cells and sheet.cells[name].dtype == "str"]
    numbers = {name: sheet.read(name, NUMBERS[name]) for name in texts}
    rows = sheet.cells.assign(**numbers)
    seasons = set(rows.season.dropna()) if recognize(rows.columns) == "schedule" else None
    known = StoredSchedule.read(store, league_key, seasons) if seasons else None
    try:
        return to_tables(rows, league_key, known)
    except UserError as error:
        raise UserError(f"{sheet.origin}: {error}") from error
