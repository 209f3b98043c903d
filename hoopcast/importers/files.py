"""Files and folders become sheets: the header is found, and anything too large is refused."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError

from hoopcast.importers.headers import Layout, missing_from_results, recognise
from hoopcast.importers.sheet import Sheet
from model.errors import UserError

# The men's history since 2004 is 12 MB and 130,000 rows.
MOST_BYTES = 250_000_000  # After decompression.
MOST_ROWS = 2_000_000
MOST_COLUMNS = 200
HEADER_LINES = 50  # The header must be among this many first lines.
LONGEST_HEADER = 5_000  # Characters.

DELIMITERS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".txt", ".gz", ".parquet", *WORKBOOKS)
DAMAGE = (EOFError, zlib.error, zipfile.BadZipFile, CalamineError, pa.ArrowException)


class UnrecognisedError(UserError):
    """A file that is none of ours, which in a folder is no mistake."""


@dataclass(frozen=True)
class _Header:
    line: int
    layout: Layout
    columns: list[str]


def files_in(folder: Path) -> list[Path]:
    """The tables directly in a folder, without hidden files and a spreadsheet's lock files."""
    return sorted(
        path
        for path in folder.iterdir()
        if path.is_file() and path.suffix.lower() in SUFFIXES and path.name[0] not in ".~"
    )


def read_sheets(path: Path, notes: list[str]) -> list[Sheet]:
    """The tables in one file: one, or as many as a workbook has."""
    try:
        _check_size(path, path.stat().st_size, MOST_BYTES, "bytes")
        if path.suffix.lower() == ".parquet":
            return [_parquet_sheet(path, notes)]
        if path.suffix.lower() in WORKBOOKS:
            return _workbook_sheets(path, notes)
        return [_text_sheet(path, notes)]
    except (OSError, *DAMAGE) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or of another type ({error})"
        raise UserError(f"{path} cannot be read: {cause}.") from error


def _text_sheet(path: Path, notes: list[str]) -> Sheet:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        data = stream.read(MOST_BYTES + 1)
    _check_size(path, len(data), MOST_BYTES, "bytes")
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if decoded is None:
        raise UnrecognisedError(f"{path} is not text. Save it as CSV in UTF-8, or as .xlsx.")
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n")
    top = text[: HEADER_LINES * LONGEST_HEADER].split("\n")[:HEADER_LINES]
    dialects = [_dialect(line[:LONGEST_HEADER]) for line in top]
    header = _find_header(
        str(path),
        [
            next(csv.reader([line[:LONGEST_HEADER]], delimiter=mark, skipinitialspace=True), [])
            for line, mark in zip(top, dialects, strict=True)
        ],
    )
    _check_size(path, text.count("\n") - header.line, MOST_ROWS, "rows")
    _check_size(path, len(header.columns), MOST_COLUMNS, "columns")
    body = text.split("\n", header.line - 1)[-1]
    if "\0" in body:
        line = header.line + body.count("\n", 0, body.index("\0"))
        raise UserError(f"{path}, line {line}: this is not text, so the file is damaged.")
    grid = _grid(path, body, dialects[header.line - 1], header)
    return _sheet(str(path), header, grid.iloc[1:], notes)


def _dialect(line: str) -> str:
    """A line's delimiter. Each line is sniffed alone, as a title has none or another."""
    try:
        return csv.Sniffer().sniff(line.replace('"', "").replace("'", ""), DELIMITERS).delimiter
    except csv.Error:
        return ","


def _grid(path: Path, body: str, delimiter: str, header: _Header) -> pd.DataFrame:
    """The header and all below it, by line number, with a spare column for stray delimiters."""
    try:
        grid = pd.read_csv(
            io.BytesIO(body.encode()),
            sep=delimiter,
            names=range(len(header.columns) + 1),
            dtype="str",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        found = re.search(r"(line|row) (\d+)", str(error))
        unclosed = found is not None and found[1] == "row"  # pandas counts these from 0.
        line = header.line + (int(found[2]) - (not unclosed) if found else 0)
        cause = "a quotation mark is never closed." if unclosed else _TOO_WIDE
        raise UserError(f"{path}, line {line}: {cause}") from error
    heights = pd.Series(1, grid.index)
    if body.rstrip("\n").count("\n") >= len(grid):  # Some quoted cell spans lines.
        heights += sum(grid[column].str.count("\n").fillna(0).astype(int) for column in grid)
    return grid.set_axis(pd.Index(header.line + heights.cumsum() - heights))


_TOO_WIDE = "there are more cells than headers. Put quotation marks around a name with a comma."


def _workbook_sheets(path: Path, notes: list[str]) -> list[Sheet]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            _check_size(path, sum(part.file_size for part in archive.filelist), MOST_BYTES, "bytes")
    grids = pd.read_excel(path, None, header=None, dtype=str, na_filter=False, engine="calamine")
    sheets, skipped = [], []
    for title, grid in grids.items():
        origin = f"{path} [{title}]" if len(grids) > 1 else str(path)
        try:
            header = _find_header(origin, grid.head(HEADER_LINES).to_numpy().tolist())
        except UnrecognisedError as error:
            skipped.append(error)
            continue
        _check_size(path, len(header.columns), MOST_COLUMNS, "columns")
        rows = grid.set_axis(grid.index + 1).iloc[header.line :]
        sheets.append(_sheet(origin, header, rows, notes))
    if not sheets:
        raise skipped[0]
    notes += [f"Skipped: {error}" for error in skipped]
    return sheets


def _parquet_sheet(path: Path, notes: list[str]) -> Sheet:
    with pq.ParquetFile(path) as file:
        header = _find_header(str(path), [file.schema_arrow.names])
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        _check_size(path, sum(group.total_byte_size for group in groups), MOST_BYTES, "bytes")
        _check_size(path, file.metadata.num_rows, MOST_ROWS, "rows")
        _check_size(path, len(header.columns), MOST_COLUMNS, "columns")
        grid = file.read().to_pandas(ignore_metadata=True)
    grid = grid.set_axis(grid.index + 1)
    if header.layout is Layout.RELEASE:
        return Sheet(str(path), header.layout, grid)
    return _sheet(str(path), header, grid.astype("str"), notes)


def _find_header(origin: str, top: Sequence[Sequence[str]]) -> _Header:
    rows = [[cell.strip() for cell in row] for row in top]
    found = [_Header(line, *known) for line, row in enumerate(rows, 1) if (known := recognise(row))]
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
    raise UnrecognisedError(
        f"{origin} has no header that Hoopcast knows; it begins {_listed(first)}. "
        "Results need date, home, away, home_score and away_score."
        if first
        else f"{origin} is empty."
    )


def _sheet(origin: str, header: _Header, grid: pd.DataFrame, notes: list[str]) -> Sheet:
    """Name the columns, and drop blank rows, repeated headers, remarks and totals."""
    grid = pd.DataFrame({at: cells.str.strip() for at, (_, cells) in enumerate(grid.items())})
    filled = grid.notna() & (grid != "")
    grid, width = grid.where(filled), len(header.columns)
    counts = filled.to_numpy().sum(axis=1)
    skipped = [*grid.index[counts == 0], *_repeated_headers(grid, header)]
    if header.layout is not Layout.TEAMS:
        totals = grid[0].str.fullmatch("(?:grand )?totals?:?|averages?", case=False, na=False)
        remarks = sorted({*_remarks(grid[counts == 1]), *grid.index[totals]})
        if remarks:
            notes.append(f"{origin}: skipped as remarks the lines {_listed(map(str, remarks))}.")
        skipped += remarks
    grid = grid.drop(index=skipped)
    cells = grid.iloc[:, :width].set_axis(header.columns, axis=1)
    sheet = Sheet(origin, header.layout, cells.loc[:, cells.columns != ""])
    sheet.refuse(grid.iloc[:, width:].notna().any(axis=1), _TOO_WIDE)
    if twice := sheet.cells.columns[sheet.cells.columns.duplicated()].tolist():
        raise UserError(f"{origin}, line {header.line}: two columns are {twice[0]}. Remove one.")
    return sheet


def _repeated_headers(grid: pd.DataFrame, header: _Header) -> Iterator[int]:
    """Rows that are the header again, as where two files were joined."""
    columns = [at for at, name in enumerate(header.columns) if name]
    wordy = grid
    for at in columns:
        wordy = wordy[wordy[at].str.contains("[A-Za-z]", na=False)]
    for line, row in zip(wordy.index, wordy.fillna("").to_numpy().tolist(), strict=True):
        if recognise(row[: len(header.columns)]) == (header.layout, header.columns):
            yield line


def _remarks(lone_cells: pd.DataFrame) -> Iterator[int]:
    """Rows whose one cell is words, such as "November" or "Source: the league office"."""
    for line, cells in zip(lone_cells.index, lone_cells.fillna("").to_numpy(), strict=True):
        text = "".join(cells)
        if not text[0].isdigit() and max(map(text.count, DELIMITERS)) < 3:
            yield line


def _listed(cells: Iterable[str]) -> str:
    shown = ", ".join(cell for cell in cells if cell)
    return repr(shown if len(shown) <= 120 else shown[:120] + "…")


def _check_size(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise UserError(f"{path} is over the limit of {limit:,} {unit}. Split or trim it.")
