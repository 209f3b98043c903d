"""Rows as CSV that is safe to open in a spreadsheet, for the downloads and for `--csv`."""

import csv
import io
from collections.abc import Iterable, Sequence
from types import NoneType

import msgspec
import numpy as np

DIGITS = 6
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # What makes a spreadsheet run a cell.
Cells = Sequence[object]  # A row or a column. A long table is quicker to prepare by column.


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows as CSV, with an apostrophe before text that would be run as a formula."""
    return as_csv(as_written(cell_values(list(row))) for row in rows)


def as_csv(rows: Iterable[Cells]) -> str:
    """`csv_text` for cells that have been through `cell_values` and `as_written`."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def cell_values(values: Cells) -> Cells:
    """Values as a table holds them: a flag as 0 or 1, and a fraction to six decimal places."""
    kinds = set(map(type, values))
    if bool in kinds:
        values = [int(value) if isinstance(value, bool) else value for value in values]
    if any(issubclass(kind, float) for kind in kinds):
        fractions = [value for value in values if isinstance(value, float)]
        rounded = iter(np.round(fractions, DIGITS).tolist())  # Far quicker than one by one.
        values = [next(rounded) if isinstance(value, float) else value for value in values]
    return values


def as_written(cells: Cells) -> Cells:
    """Cells for `as_csv`: text that cannot be run as a formula, and numbers already in digits."""
    if cells and set(map(type, cells)) <= {int, float, NoneType}:
        digits = msgspec.json.encode(cells).decode()  # Several times as fast as `str`.
        return digits[1:-1].replace("null", "").split(",")
    return [f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_STARTS) else c for c in cells]
