"""Reads a sheet of plays, on which a backtest scores the live model. Nothing of it is stored."""

import re
from pathlib import Path

import pandas as pd

from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.dates import read_days
from hoopcast.ingest.importers.files import read_sheets
from hoopcast.ingest.importers.frames import NamedFrame
from hoopcast.model.errors import UserError
from hoopcast.model.evaluation.plays import PLAY_COLUMNS

NEEDED = f"Plays need the columns {', '.join(PLAY_COLUMNS)}."
MOST_PERIODS = 4 + cells.MOST_OVERTIMES


def read_plays(source: Path | NamedFrame, day_first: bool | None) -> pd.DataFrame:
    """The `PLAY_COLUMNS` of a file's first table, in its order and indexed by line."""
    try:
        sheet = (
            source.to_sheet([]) if isinstance(source, NamedFrame) else read_sheets(source, [])[0]
        )
    except UserError as error:
        raise UserError(re.sub("Results need .*", NEEDED, str(error))) from error
    sheet = sheet.renamed({name: re.sub(r"\W+", "_", name.lower()) for name in sheet.cells.columns})
    if missing := [name for name in PLAY_COLUMNS if list(sheet.cells).count(name) != 1]:
        raise UserError(f"{source} must have one column for {missing[0]}. {NEEDED}")
    team, score = cells.identifier, cells.score
    wholes = {"home_id": team, "away_id": team, "period": cells.WholeNumber(1, MOST_PERIODS)}
    wholes |= {"home_score": score, "away_score": score}
    plays = pd.DataFrame({name: sheet.read(name, parse, True) for name, parse in wholes.items()})
    return plays.astype(int).assign(
        date=read_days(sheet, day_first),
        seconds_left=sheet.read("seconds_left", _seconds, required=True).astype(float),
    )[PLAY_COLUMNS]


def _seconds(text: str) -> float:
    """Parse a period's clock, as 332 or 5:32."""
    clock = re.fullmatch(r"(\d\d?):([0-5]\d(?:\.\d+)?)", text)
    seconds = 60 * int(clock[1]) + float(clock[2]) if clock else cells.number(text)
    if seconds < 0:
        raise ValueError("is below zero.")
    return seconds
