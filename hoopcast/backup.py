"""A copy of everything in the data folder that cannot be fetched or worked out again."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from hoopcast.home import Home
from hoopcast.store.database import naming_damage
from model.errors import UserError

# Forecasts carry the season odds of earlier days.
FILES = ("hoopcast.toml", "SIMULATED", "leagues/*.toml", "templates/**/*", "forecasts/*.live")


def back_up(home: Home, archive: Path) -> list[str]:
    """Write a zip file, safely even while the service runs, and return the names in it."""
    databases = sorted(home.path.glob("*.sqlite"))
    if not databases:
        raise UserError(f"{home.path} holds nothing to back up yet.")
    if archive.exists():
        raise UserError(f"{archive} already exists. Choose another name.")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=archive.parent) as drafts:
        draft = Path(drafts, "backup.zip")
        draft.touch(mode=0o600)  # The settings can hold webhook addresses.
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as opened:
            for database in databases:
                copy = Path(drafts, database.name)
                with closing(sqlite3.connect(database)) as source, naming_damage(database):
                    source.execute("VACUUM INTO ?", [str(copy)])
                # VACUUM drops the journal mode, without which a reader would block every writer.
                with closing(sqlite3.connect(copy)) as copied:
                    copied.execute("PRAGMA journal_mode = WAL")
                opened.write(copy, copy.name)
            for path in (path for pattern in FILES for path in sorted(home.path.glob(pattern))):
                opened.write(path, path.relative_to(home.path))
            names = opened.namelist()
        draft.replace(archive)
    return names
