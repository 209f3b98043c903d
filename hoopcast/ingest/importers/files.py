"""Opens files and folders of any supported type, and refuses those that are too large."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError

from hoopcast.ingest.importers.grids import (
    DELIMITERS,
    TOO_WIDE,
    Header,
    find_header,
    to_sheet,
    typed_to_sheet,
)
from hoopcast.ingest.importers.sheet import Sheet
from hoopcast.ingest.user_files import WORKBOOKS, UnrecognizedError, check_size, text_of, worksheets
from hoopcast.model.errors import UserError

# The men's history since 2004 is 12 MB and 130,000 rows.
MOST_BYTES = 250_000_000  # After decompression.
MOST_ROWS = 2_000_000
MOST_COLUMNS = 200
HEADER_LINES = 50  # The header must be among this many first lines.
LONGEST_HEADER = 5_000  # Characters.

SUFFIXES = (".csv", ".tsv", ".txt", ".gz", ".parquet", *WORKBOOKS)
DAMAGE = (EOFError, zlib.error, zipfile.BadZipFile, CalamineError, pa.ArrowException)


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
        check_size(path, path.stat().st_size, MOST_BYTES, "bytes")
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
    check_size(path, len(data), MOST_BYTES, "bytes")
    text = text_of(path, data)
    top = text[: HEADER_LINES * LONGEST_HEADER].split("\n")[:HEADER_LINES]
    delimiters = [_delimiter(line[:LONGEST_HEADER]) for line in top]
    header = find_header(
        str(path),
        [
            next(csv.reader([line[:LONGEST_HEADER]], delimiter=mark, skipinitialspace=True), [])
            for line, mark in zip(top, delimiters, strict=True)
        ],
    )
    check_size(path, text.count("\n") - header.line, MOST_ROWS, "rows")
    check_size(path, len(header.columns), MOST_COLUMNS, "columns")
    body = text.split("\n", header.line - 1)[-1]
    if "\0" in body:
        line = header.line + body.count("\n", 0, body.index("\0"))
        raise UserError(f"{path}, line {line}: this is not text, so the file is damaged.")
    grid = _grid(path, body, delimiters[header.line - 1], header)
    return to_sheet(str(path), header, grid.iloc[1:], notes)


def _delimiter(line: str) -> str:
    """A line's delimiter. Each line is sniffed alone, as a title has none or another."""
    try:
        return csv.Sniffer().sniff(line.replace('"', "").replace("'", ""), DELIMITERS).delimiter
    except csv.Error:
        return ","


def _grid(path: Path, body: str, delimiter: str, header: Header) -> pd.DataFrame:
    """Read the header and the rows below it, by line number, with a column for stray delimiters."""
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
        cause = "a quotation mark is never closed." if unclosed else TOO_WIDE
        raise UserError(f"{path}, line {line}: {cause}") from error
    heights = pd.Series(1, grid.index)
    if body.rstrip("\n").count("\n") >= len(grid):  # Some quoted cell spans lines.
        heights += sum(grid[column].str.count("\n").fillna(0).astype(int) for column in grid)
    return grid.set_axis(pd.Index(header.line + heights.cumsum() - heights))


def _workbook_sheets(path: Path, notes: list[str]) -> list[Sheet]:
    grids, sheets, skipped = worksheets(path, MOST_BYTES), [], []
    for title, grid in grids.items():
        origin = f"{path} [{title}]" if len(grids) > 1 else str(path)
        try:
            header = find_header(origin, grid.head(HEADER_LINES).to_numpy().tolist())
        except UnrecognizedError as error:
            skipped.append(error)
            continue
        check_size(path, len(header.columns), MOST_COLUMNS, "columns")
        rows = grid.set_axis(grid.index + 1).iloc[header.line :]
        sheet = to_sheet(origin, header, rows, notes)
        sheets.append(replace(sheet, headings={0: str(title), **sheet.headings}))
    if not sheets:
        raise skipped[0]
    notes += [f"Skipped: {error}" for error in skipped]
    return sheets


def _parquet_sheet(path: Path, notes: list[str]) -> Sheet:
    with pq.ParquetFile(path) as file:
        header = find_header(str(path), [file.schema_arrow.names])
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_size(path, sum(group.total_byte_size for group in groups), MOST_BYTES, "bytes")
        check_size(path, file.metadata.num_rows, MOST_ROWS, "rows")
        check_size(path, len(header.columns), MOST_COLUMNS, "columns")
        grid = file.read().to_pandas(ignore_metadata=True)
    return typed_to_sheet(str(path), header, grid.set_axis(grid.index + 1), notes)
