import json
from contextlib import suppress
from pathlib import Path

import pytest

from hoopcast.model.errors import UserError
from hoopcast.site_builder.writer import MANIFEST, Writer, written_files

OLD = {"index.html": b"old/a.html", "old/a.html": b"index.html", "same.css": b"index.html"}
NEW = {"index.html": b"new/b.html", "new/b.html": b"index.html", "same.css": b"index.html"}


def publish(files, folder):
    with Writer(folder) as writer:
        changed = [path for path, content in files.items() if writer.draft(path, content)]
        writer.publish(changed, files.__contains__)
    return changed


@pytest.fixture
def folder(tmp_path):
    publish(OLD, tmp_path / "site")
    return tmp_path / "site"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_only_changes_are_written_and_stale_files_go(folder):
    before = (folder / "same.css").stat()
    assert sorted(publish(NEW, folder)) == ["index.html", "new/b.html"]
    assert (folder / "same.css").stat().st_ino == before.st_ino
    assert contents(folder) == NEW
    assert written_files(folder) == set(NEW)
    assert not (folder / "old").exists()
    assert publish(NEW, folder) == []


def test_a_damaged_page_is_written_again(folder):
    (folder / "index.html").write_bytes(b"old/a.htm!")
    assert publish(OLD, folder) == ["index.html"]


def test_other_peoples_files_stay(folder):
    theirs = {"CNAME": b"example.org", "old/notes.txt": b"mine"}
    for path, content in theirs.items():
        (folder / path).write_bytes(content)
    publish(NEW, folder)
    assert contents(folder) == NEW | theirs


def test_a_file_that_merely_equals_ours_is_never_deleted(tmp_path):
    (tmp_path / "same.css").write_bytes(OLD["same.css"])
    publish(OLD, tmp_path)
    publish({}, tmp_path)
    assert contents(tmp_path) == {"same.css": OLD["same.css"]}


@pytest.mark.parametrize("path", ["new/b.html", "new"])
def test_it_refuses_to_overwrite_and_changes_nothing(folder, path):
    (folder / path).parent.mkdir(exist_ok=True)
    (folder / path).write_bytes(b"mine")
    with pytest.raises(UserError, match=f"{path}, which Hoopcast did not write"):
        publish(NEW, folder)
    assert contents(folder) == OLD | {path: b"mine"}


def test_a_manifest_cannot_delete_outside_the_site(folder):
    outside = folder.parent / "precious"
    outside.write_text("mine")
    (folder / MANIFEST).write_text(json.dumps([*OLD, "../precious", str(outside)]))
    publish(NEW, folder)
    assert outside.exists()


def test_a_damaged_manifest_is_named(folder):
    (folder / MANIFEST).write_text("[")
    with pytest.raises(UserError, match="is damaged"):
        publish(NEW, folder)


def failing_after(calls, method, error):
    left = iter(range(calls))

    def call(*arguments, **named):
        if next(left, None) is None:
            raise error
        return method(*arguments, **named)

    return call


def test_a_full_disk_leaves_the_old_site(folder, monkeypatch):
    monkeypatch.setattr(Path, "write_bytes", failing_after(1, Path.write_bytes, OSError("full")))
    with pytest.raises(OSError, match="full"):
        publish(NEW, folder)
    assert contents(folder) == OLD


@pytest.mark.parametrize("moves", range(4))
@pytest.mark.parametrize("following", [OLD, NEW])
def test_links_work_wherever_a_build_stops(folder, monkeypatch, moves, following):
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "replace", failing_after(moves, Path.replace, KeyboardInterrupt))
        publish(NEW, folder)
        pytest.fail("The build was not stopped.")
    left = contents(folder)
    assert all(link.decode() in left for link in left.values())
    publish(following, folder)
    assert contents(folder) == following
