"""Backs up everything in the data folder that cannot be fetched or worked out again."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from hoopcast.home import Home
from hoopcast.model.errors import UserError
from hoopcast.store.sqlite_database import explain_corruption, explain_disk_errors

# Forecasts carry the season odds of earlier days.
FILES = ("hoopcast.toml", "SIMULATED", "leagues/*.toml", "templates/**/*", "forecasts/*.live")
CANNOT_SHARE = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_CANTOPEN)


def back_up(home: Home, archive: Path) -> list[str]:
    """Write a zip file, safely even while the service runs, and return the names in it."""
    databases = sorted(home.path.glob("*.sqlite"))
    if not databases:
        raise UserError(f"{home.path} holds nothing to back up yet.")
    if archive.exists():
        raise UserError(f"{archive} already exists. Choose another name.")
    with explain_disk_errors(archive):
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=archive.parent) as drafts:
            copies = [_copy(database, Path(drafts, database.name)) for database in databases]
            others = [path for pattern in FILES for path in sorted(home.path.glob(pattern))]
            contents = {copy.name: copy for copy in copies}
            contents |= {str(path.relative_to(home.path)): path for path in others}
            _zip(contents, Path(drafts, "backup.zip")).replace(archive)
    return list(contents)


def _copy(database: Path, copy: Path) -> Path:
    def vacuum(locking_mode: str) -> None:
        copy.unlink(missing_ok=True)
        with explain_corruption(database), closing(sqlite3.connect(database)) as source:
            source.execute(f"PRAGMA locking_mode = {locking_mode}")
            source.execute("PRAGMA user_version")  # Unlike VACUUM, it says why it cannot read.
            source.execute("VACUUM INTO ?", [str(copy)])

    try:
        vacuum("NORMAL")
    except sqlite3.OperationalError as error:
        # Sharing a database takes a file beside it, for which its own disk may be too full.
        if error.sqlite_errorcode not in CANNOT_SHARE:
            raise
        vacuum("EXCLUSIVE")
    # VACUUM drops the journal mode, without which a reader would block every writer.
    with closing(sqlite3.connect(copy)) as copied:
        copied.execute("PRAGMA journal_mode = WAL")
    return copy


def _zip(contents: dict[str, Path], draft: Path) -> Path:
    draft.touch(mode=0o600)  # The settings can hold webhook addresses.
    with zipfile.ZipFile(
        draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as opened:
        for name, path in contents.items():
            opened.write(path, name)
    return draft
