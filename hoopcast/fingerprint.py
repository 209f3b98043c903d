"""Tells whether anything that a forecast or a site is made from has changed."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec


def fingerprint(*parts: object) -> str:
    """Changes with `parts`, and when Hoopcast itself is upgraded."""
    return hashlib.sha256(msgspec.json.encode([parts, _installed()])).hexdigest()[:16]


def times_changed(folder: Path) -> list[int]:
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return sorted(path.stat().st_mtime_ns for path in paths if path.is_file())


@cache
def _installed() -> list[list[int]]:
    # An install from git keeps its version number, so only the files themselves tell.
    return [
        times_changed(Path(str(files(name)))) for name in ("model", "site_builder", "templates")
    ]
