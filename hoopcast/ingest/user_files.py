"""Opens the files that users save, as text or as a workbook, and refuses one that is too large.

pandas is imported only for a workbook, since a pool's text file needs none of its half second.
"""

import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

import charset_normalizer

from hoopcast.model.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


class UnrecognizedError(UserError):
    """Raised for a file of no known kind. An import of a folder skips such files."""


def check_size(path: Path | str, size: int, limit: int, unit: str) -> None:
    """Refuse a table that is over one of the limits."""
    if size > limit:
        raise UserError(f"{path} is over the limit of {limit:,} {unit}. Split or trim it.")


def text_of(path: Path, data: bytes) -> str:
    """A file's bytes as text, with every line ending in a line feed."""
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if decoded is None:
        raise UnrecognizedError(f"{path} is not text. Save it as CSV in UTF-8, or as .xlsx.")
    return str(decoded).replace("\r\n", "\n").replace("\r", "\n")


def worksheets(path: Path, most_bytes: int) -> dict[str, "pd.DataFrame"]:
    """A workbook's cells as text, by worksheet. The limit is on its size when unpacked."""
    import pandas as pd

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            check_size(path, sum(part.file_size for part in archive.filelist), most_bytes, "bytes")
    return pd.read_excel(path, None, header=None, dtype=str, na_filter=False, engine="calamine")
