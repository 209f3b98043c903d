"""Turns a grid of cells into a `Sheet`: finds its header, and drops the rows that are not data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from hoopcast.ingest.importers.headers import KNOWN_COLUMNS, Layout, missing_from_results, recognize
from hoopcast.ingest.importers.sheet import Sheet
from hoopcast.ingest.user_files import UnrecognizedError
from hoopcast.model.errors import UserError

DELIMITERS = ",;\t|"
UNNAMED = "column "  # And its number.
TOO_WIDE = "there are more cells than headers. Put quotation marks around a name with a comma."


@dataclass(frozen=True)
class Header:
    """A sheet's header row: where it is, the layout that it shows and its columns' names."""

    line: int
    layout: Layout
    columns: list[str]
    titles: list[str]  # The lines above it.


def find_header(origin: str, top: Sequence[Sequence[str]]) -> Header:
    """The header among a table's first rows, or a `UserError` that says what they lack."""
    rows = [[cell.strip() for cell in row] for row in top]
    found = [
        Header(line, *known, titles=["".join(above) for above in rows[: line - 1]])
        for line, row in enumerate(rows, 1)
        if (known := recognize(row))
    ]
    if found:
        # A title such as "Team" would pass for the header of a list of teams.
        return next((header for header in found if header.layout is not Layout.TEAMS), found[0])
    for line, row in enumerate(rows, 1):
        if len(row) > 2 and (missing := missing_from_results(row)):
            raise UserError(
                f"{origin}, line {line}: there is no column for {' or '.join(missing)} among "
                f"{_listed(row)}. Results need date, home, away, home_score and away_score."
            )
    first = next((row for row in rows if any(row)), None)
    raise UnrecognizedError(
        f"{origin} has no header that Hoopcast knows; it begins {_listed(first)}. "
        "Results need date, home, away, home_score and away_score."
        if first
        else f"{origin} is empty."
    )


def to_sheet(origin: str, header: Header, grid: pd.DataFrame, notes: list[str]) -> Sheet:
    """Name the columns, and drop blank rows, repeated headers, remarks and totals."""
    grid = pd.DataFrame({at: cells.str.strip() for at, (_, cells) in enumerate(grid.items())})
    filled = grid.notna() & (grid != "")
    grid, width = grid.where(filled), len(header.columns)
    counts = filled.to_numpy().sum(axis=1)
    skipped = [*grid.index[counts == 0], *_repeated_headers(grid, header)]
    headings = dict(enumerate(header.titles, 1))
    if header.layout is not Layout.TEAMS:
        totals = grid[0].str.fullmatch("(?:grand )?totals?:?|averages?", case=False, na=False)
        lone = dict(_remarks(grid[counts == 1]))
        headings |= lone
        remarks = sorted({*lone, *grid.index[totals]})
        if remarks:
            notes.append(f"{origin}: skipped as remarks the lines {_listed(map(str, remarks))}.")
        skipped += remarks
    grid = grid.drop(index=skipped)
    cells = _named(grid.iloc[:, :width], header.columns)
    sheet = Sheet(origin, header.layout, cells, headings=headings)
    sheet.refuse(grid.iloc[:, width:].notna().any(axis=1), TOO_WIDE)
    if twice := sheet.cells.columns[sheet.cells.columns.duplicated()].tolist():
        raise UserError(f"{origin}, line {header.line}: two columns are {twice[0]}. Remove one.")
    return sheet


def typed_to_sheet(origin: str, header: Header, rows: pd.DataFrame, notes: list[str]) -> Sheet:
    """The same for a table whose columns have types, which only SportsDataverse's keep."""
    if header.layout is Layout.RELEASE:
        return Sheet(origin, header.layout, rows.set_axis(header.columns, axis=1))
    return to_sheet(origin, header, rows.astype("str"), notes)


def _named(cells: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """Label cells with their headers. A blank header, or an unknown repeated one, gets a number."""
    names = [
        f"{UNNAMED}{at + 1}"
        if not name or (name in columns[:at] and name not in KNOWN_COLUMNS)
        else name
        for at, name in enumerate(columns)
    ]
    kept = [bool(name) or cells[at].notna().any() for at, name in enumerate(columns)]
    return cells.set_axis(names, axis=1).loc[:, kept]


def _repeated_headers(grid: pd.DataFrame, header: Header) -> Iterator[int]:
    """Rows that are the header again, as where two files were joined."""
    columns = [at for at, name in enumerate(header.columns) if name]
    wordy = grid
    for at in columns:
        wordy = wordy[wordy[at].str.contains("[A-Za-z]", na=False)]
    for line, row in zip(wordy.index, wordy.fillna("").to_numpy().tolist(), strict=True):
        if recognize(row[: len(header.columns)]) == (header.layout, header.columns):
            yield line


def _remarks(lone_cells: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """Rows whose one cell is words, such as "November" or "Source: the league office"."""
    for line, cells in zip(lone_cells.index, lone_cells.fillna("").to_numpy(), strict=True):
        text = "".join(cells)
        wordy = not text[0].isdigit() or re.fullmatch(r"\d{4}(?:[-–/]\d+)? [^\d,;|]+", text)
        if wordy and max(map(text.count, DELIMITERS)) < 3:
            yield line, text


def _listed(cells: Iterable[str]) -> str:
    shown = ", ".join(cell for cell in cells if cell)
    return repr(shown if len(shown) <= 120 else shown[:120] + "…")
