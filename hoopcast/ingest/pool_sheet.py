"""Reads an office pool's sheet: a name and a bracket's link on each row."""

import csv
import io
import re
import zipfile
from collections import Counter
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError

from hoopcast.ingest.user_files import WORKBOOKS, check_size, text_of, worksheets
from hoopcast.model.errors import UserError
from hoopcast.model.pools.links import has_code
from hoopcast.model.pools.report import NamedLink

MOST_BYTES = 20_000_000
MOST_ENTRIES = 10_000
# In order of preference, so that "Name" beats "Bracket name" or "Entry".
NAME_HEADINGS = (
    "name",
    "(your|full|entrant|player) name",
    r".*\bname\b.*",
    "entrant|player|member|who|entry",
)
LINK_HEADING = re.compile(r".*\b(brackets?|links?|urls?)\b.*")

Grid = list[tuple[int, list[str]]]  # Each row that has a cell, with its line.


def read_pool_sheet(path: Path) -> tuple[list[NamedLink], list[str]]:
    """A sheet's entries, and notes on the rows that were left out. Raises `UserError`."""
    rows = max(_grids(path), key=_rows_with_links)
    if _rows_with_links(rows) > MOST_ENTRIES:
        raise UserError(f"{path} is over the limit of {MOST_ENTRIES:,} entries.")
    links = Counter(at for _, cells in rows for at, cell in enumerate(cells) if has_code(cell))
    if not _rows_with_links(rows):
        raise UserError(
            f"{path} has no row with a name and a bracket’s link. It needs the columns name and "
            "bracket, with each link written out in full, including “#bracket=”."
        )
    (link_at, _), width = links.most_common(1)[0], max(len(cells) for _, cells in rows)
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    first = next(at for at, (_, cells) in enumerate(rows) if has_code(cells[link_at]))
    above = [at for at in range(first) if _name_column(rows[at][1], link_at) is not None]
    header = rows[above[-1]][1] if above else []
    name_at = _name_column(header, link_at) if above else _only_other(path, rows[first:], link_at)
    assert name_at is not None
    entries, skipped = [], []
    for line, cells in rows[above[-1] + 1 if above else 0 :]:
        link = cells[link_at] or next(filter(has_code, cells), "")
        if header and _words(link) == _words(header[link_at]):  # Two sheets were joined.
            continue
        if link and not has_code(link) and any(map(has_code, cells)):
            raise UserError(
                f"{path}, line {line}: the link is not in its column. "
                "Put quotation marks around a name with a comma."
            )
        if link and (
            has_code(link) or not re.fullmatch(r"(grand )?totals?", _words(cells[name_at]))
        ):
            entries.append(NamedLink(line, cells[name_at] or f"Line {line}", link))
        else:
            skipped.append(f"{line} ({next(filter(None, cells))[:30]})")
    listed = ", ".join(skipped[:10]) + ", …" * (len(skipped) > 10)
    return entries, [f"Lines left out, with no link: {listed}."] * bool(skipped)


def _grids(path: Path) -> list[Grid]:
    """Each worksheet of a workbook, or a text as each of the usual delimiters would split it."""
    check_size(path, path.stat().st_size, MOST_BYTES, "bytes")
    try:
        if path.suffix.lower() in WORKBOOKS:
            sheets = worksheets(path, MOST_BYTES).values()
            return [_filled([*enumerate(sheet.to_numpy().tolist(), 1)]) for sheet in sheets]
        text = text_of(path, path.read_bytes())
        readers = (
            csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
            for mark in "\t;|,"  # A name may hold a comma, so that comes last.
        )
        return [_filled([(reader.line_num, row) for row in reader]) for reader in readers]
    except (CalamineError, zipfile.BadZipFile, csv.Error) as error:
        raise UserError(f"{path} is damaged or of another type ({error}).") from error


def _filled(rows: Grid) -> Grid:
    stripped = ((line, [cell.strip() for cell in cells]) for line, cells in rows)
    return [(line, cells) for line, cells in stripped if any(cells)]


def _rows_with_links(rows: Grid) -> int:
    """How many rows have a link and another cell, counted to just past the limit."""
    linked = (cells for _, cells in rows if len(cells) > 1 and any(map(has_code, cells)))
    return len(list(islice(linked, MOST_ENTRIES + 1)))


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.lower()))


def _name_column(cells: list[str], link_at: int) -> int | None:
    """Where a row has the heading of the names. None if it is not the header."""
    others = {at: _words(cell) for at, cell in enumerate(cells) if cell and at != link_at}
    if not cells[link_at] or re.search(r"://|\.html|#", cells[link_at]):
        return None
    named = (at for rule in NAME_HEADINGS for at in others if re.fullmatch(rule, others[at]))
    lone = len(others) == 1 and LINK_HEADING.fullmatch(_words(cells[link_at]))
    return next(named, next(iter(others)) if lone else None)


def _only_other(path: Path, rows: Grid, link_at: int) -> int:
    """The names' column in a sheet with no header, if there is no doubt of it."""
    others = {at for _, cells in rows for at, cell in enumerate(cells) if cell} - {link_at}
    if len(others) != 1:
        raise UserError(f"{path} does not say which column has the names. Head it “name”.")
    return others.pop()
