"""An SQLite file of any schema: its migrations, its transactions, and clear errors."""

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

from hoopcast.model.errors import OperationalError, UserError

WRITER_WAIT_SECONDS = 300  # Longer than the largest import holds the database.
SYSTEM_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)
# Primary result codes, which are the low byte of the extended ones.
SQLITE_FAULTS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
)


@contextmanager
def explain_corruption(path: Path) -> Iterator[None]:
    """Turn SQLite's error for a damaged file, which any statement may meet, into a clear one."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:  # A subclass is a full disk, or a bug.
            raise
        raise OperationalError(
            f"{path} is damaged ({error}). Restore a backup, or move it away to start afresh."
        ) from error


@contextmanager
def explain_disk_errors(path: Path) -> Iterator[None]:
    """Turn an error from a full or read-only disk into one that names the file and the remedy."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        of_disk = (
            error.errno in SYSTEM_FAULTS
            if isinstance(error, OSError)
            else error.sqlite_errorcode & 0xFF in SQLITE_FAULTS
        )
        if not of_disk:
            raise
        raise OperationalError(
            f"Cannot write {path} ({error}). Nothing is lost or half saved. Check the disk's "
            "free space and permissions, then try again."
        ) from error


class SqliteDatabase:
    """An open SQLite file, migrated to the latest schema."""

    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self.path, self._migrations = path, migrations
        with explain_disk_errors(path), explain_corruption(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            self.sql = sqlite3.connect(path, timeout=WRITER_WAIT_SECONDS, isolation_level=None)
            try:
                if self._version() < len(self._migrations):
                    self._migrate()
            except BaseException:
                self.sql.close()
                raise

    def reopened(self) -> Self:
        """Another connection to the same file, for use in the calling thread."""
        return type(self)(self.path, self._migrations)

    def _version(self) -> int:
        version: int = self.sql.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise UserError(
                f"{self.path} was written by a newer release of Hoopcast (format {version}; this "
                f"one reads up to {len(self._migrations)}). Upgrade Hoopcast. Nothing was changed."
            )
        return version

    def _migrate(self) -> None:
        from filelock import FileLock

        # SQLite does not wait for other processes when it changes the journal mode.
        with FileLock(f"{self.path}.lock"):
            self.sql.execute("PRAGMA journal_mode = WAL")
            for version in range(self._version(), len(self._migrations)):
                self.sql.executescript(
                    f"BEGIN IMMEDIATE; {self._migrations[version]}"
                    f"PRAGMA user_version = {version + 1}; COMMIT;"
                )

    @contextmanager
    def transaction(self, mode: Literal["IMMEDIATE", "DEFERRED"] = "IMMEDIATE") -> Iterator[None]:
        """Run a block all or nothing. An inner one joins the outer; DEFERRED is for reading."""
        if self.sql.in_transaction:
            yield
            return
        with explain_disk_errors(self.path), explain_corruption(self.path), self.sql:
            self.sql.execute(f"BEGIN {mode}")
            yield
