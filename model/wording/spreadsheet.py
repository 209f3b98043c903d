"""Rows as CSV that is safe to open in a spreadsheet, for the downloads and for `--csv`."""

import csv
import io
from collections.abc import Iterable, Sequence

import numpy as np

DIGITS = 6
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # What makes a spreadsheet run a cell.
Cells = Sequence[object]  # A row or a column. A long table is quicker to prepare by column.


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows as CSV, with an apostrophe before text that would be run as a formula."""
    return as_csv(without_formulas(cell_values(list(row))) for row in rows)


def as_csv(rows: Iterable[Cells]) -> str:
    """`csv_text` for cells that have been through `cell_values` and `without_formulas`."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def cell_values(values: Cells) -> Cells:
    """Values as a table holds them: a flag as 0 or 1, and a fraction to six decimal places."""
    if _has(values, bool):
        values = [int(value) if isinstance(value, bool) else value for value in values]
    if _has(values, float):
        fractions = [value for value in values if isinstance(value, float)]
        rounded = iter(np.round(fractions, DIGITS).tolist())  # Far quicker than one by one.
        values = [next(rounded) if isinstance(value, float) else value for value in values]
    return values


def without_formulas(cells: Cells) -> Cells:
    if not _has(cells, str):
        return cells
    return [f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_STARTS) else c for c in cells]


def _has(cells: Cells, kind: type) -> bool:
    return any(issubclass(each, kind) for each in set(map(type, cells)))
