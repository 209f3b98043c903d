"""Reads a DataFrame as the importer would read the same table in a file."""

import re
from dataclasses import dataclass

import pandas as pd

from hoopcast.ingest.importers.files import HEADER_LINES, MOST_COLUMNS, MOST_ROWS
from hoopcast.ingest.importers.grids import find_header, typed_to_sheet
from hoopcast.ingest.importers.sheet import Sheet
from hoopcast.ingest.user_files import check_size


@dataclass(frozen=True, eq=False)
class NamedFrame:
    """A DataFrame to import, and what a message calls it."""

    name: str
    frame: pd.DataFrame

    def __str__(self) -> str:
        return self.name

    def to_sheet(self, notes: list[str]) -> Sheet:
        """The frame as a sheet. Lines count as in a CSV file, with the column names on line 1."""
        frame = self.frame
        check_size(self.name, len(frame), MOST_ROWS, "rows")
        check_size(self.name, frame.shape[1], MOST_COLUMNS, "columns")
        if levels := [name for name in frame.index.names if name and name not in frame]:
            frame = frame.reset_index(levels)
        top = frame.head(HEADER_LINES - 1).astype("str").fillna("").to_numpy().tolist()
        header = find_header(self.name, [_as_written(frame.columns), *top])
        rows = frame.set_axis(pd.RangeIndex(2, len(frame) + 2)).iloc[header.line - 1 :]
        return typed_to_sheet(self.name, header, rows, notes)


def _as_written(columns: "pd.Index[str]") -> list[str]:
    """Headers as they were before pandas named blank ones "Unnamed: 3", and repeats "PTS.1"."""
    names = [str(name) for name in columns]
    stems = [re.sub(r"^Unnamed: \d+$|\.\d+$", "", name) for name in names]
    return [stem if stem in ("", *names) else name for name, stem in zip(names, stems, strict=True)]
