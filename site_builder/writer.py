"""Puts a finished site in its folder, without disturbing readers or other people's files."""

import hashlib
import json
import posixpath
import shutil
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self

from hoopcast.model.errors import UserError

MANIFEST = ".hoopcast-files.json"  # The paths that builds have written, and so may replace.
DRAFTS = ".hoopcast-drafts"
MOVERS = 8  # Threads. Replacing a file waits for the disk, and a night replaces two thousand.


class Writer:
    """Changes a site's folder in two steps: `draft` every file, then `publish`. Use it in a `with`.

    Readers see nothing until the second, so an error or a full disk in the first changes nothing.
    Several processes may draft at once.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __enter__(self) -> Self:
        self._ours = written_files(self.folder)
        _refuse_to_overwrite(self.folder, [MANIFEST], {MANIFEST})
        (self.folder / DRAFTS).mkdir(parents=True, exist_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder / DRAFTS, ignore_errors=True)

    def draft(self, path: str, content: bytes) -> bool:
        """Get a file ready, unless the folder has it already. Returns whether it is a change."""
        if changed := not _holds(self.folder / path, content):
            self._draft_of(path).write_bytes(content)
        return changed

    def publish(self, changed: Collection[str], is_wanted: Callable[[str], bool]) -> None:
        """Move the changed files into place, and delete those of the site that are not wanted.

        New files go in first and stale ones go last, so links work even if the build is killed.
        """
        folder, ours = self.folder, self._ours
        new = {path for path in changed if not (folder / path).is_file()}
        _refuse_to_overwrite(folder, [p for p in changed if p in new or p not in ours], ours)
        stale = {path for path in ours if not is_wanted(path)}
        if not (changed or stale):
            return
        _write_manifest(folder, ours.union(changed))
        for parent in _by_folder(new):
            (folder / parent).mkdir(parents=True, exist_ok=True)
        turns = defaultdict(list)
        for path in changed:
            turns[path not in new, path.endswith(".html")].append(path)
        with ThreadPoolExecutor(MOVERS) as movers:
            for _, paths in sorted(turns.items()):
                list(movers.map(self._move, (paths[n::MOVERS] for n in range(MOVERS))))
        _remove(folder, stale)
        _write_manifest(folder, ours.union(changed) - stale)

    def _move(self, paths: list[str]) -> None:
        for path in paths:
            self._draft_of(path).replace(self.folder / path)

    def _draft_of(self, path: str) -> Path:
        return self.folder.joinpath(DRAFTS, hashlib.sha256(path.encode()).hexdigest())


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content


def written_files(folder: Path) -> set[str]:
    """The paths of the site's own files in a folder."""
    manifest = folder / MANIFEST
    try:
        return set(json.loads(manifest.read_bytes())) if manifest.exists() else set()
    except (ValueError, TypeError) as error:
        raise UserError(f"{manifest} is damaged. Build the site in an empty folder.") from error


def _write_manifest(folder: Path, paths: Iterable[str]) -> None:
    draft = folder / DRAFTS / MANIFEST
    draft.write_text(json.dumps(sorted(paths), indent=0))
    draft.replace(folder / MANIFEST)


def _refuse_to_overwrite(folder: Path, paths: list[str], ours: set[str]) -> None:
    targets = [folder / path for path in paths if path not in ours or (folder / path).is_dir()]
    parents = {folder / above for near in _by_folder(paths) for above in (near, *near.parents)}
    taken = [target for target in targets if target.exists() or target.is_symlink()]
    taken += sorted(parent for parent in parents if parent.exists() and not parent.is_dir())
    if taken:
        raise UserError(
            f"The site needs {taken[0]}, which Hoopcast did not write. "
            "Move it, or choose another folder with --out."
        )


def _remove(folder: Path, paths: set[str]) -> None:
    """Delete files, and the folders that this leaves empty."""
    for parent, names in _by_folder(paths).items():
        # The manifest lies in a public folder, and is not trusted to point only into it.
        if (folder / parent).resolve().is_relative_to(folder.resolve()):
            for file in (folder / parent / name for name in names):
                if not file.is_dir():
                    file.unlink(missing_ok=True)
            with suppress(OSError):
                for emptied in [parent, *parent.parents][:-1]:
                    (folder / emptied).rmdir()


def _by_folder(paths: Iterable[str]) -> dict[Path, list[str]]:
    names = defaultdict(list)
    for parent, name in map(posixpath.split, paths):
        names[parent].append(name)
    return {Path(parent): found for parent, found in names.items()}
