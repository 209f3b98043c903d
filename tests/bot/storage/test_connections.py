import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from hoopcast.bot.storage.connections import Connections
from hoopcast.store.sqlite_database import SqliteDatabase

INSERT = "INSERT INTO numbers VALUES (?)"


@pytest.fixture
def connections(tmp_path):
    file = SqliteDatabase(tmp_path / "test.sqlite", ("CREATE TABLE numbers (n UNIQUE);",))
    with closing(Connections(file)) as opened:
        yield opened


async def queued(connections, writes, cancelled=None):
    """Let writes pile up behind a slow one. Return their outcomes, and the commits after it."""
    begun, free, statements = threading.Event(), threading.Event(), []

    def hold(sql):
        sql.set_trace_callback(statements.append)
        begun.set()
        free.wait()

    slow = asyncio.create_task(connections.write_together(hold))
    await asyncio.to_thread(begun.wait)
    tasks = [asyncio.create_task(write) for write in writes]
    await asyncio.sleep(0)
    if cancelled is not None:
        tasks[cancelled].cancel()
        await asyncio.wait([tasks[cancelled]])
    free.set()
    await slow
    return await asyncio.gather(*tasks, return_exceptions=True), statements.count("COMMIT") - 1


def stored(connections):
    return [number for (number,) in connections.read("SELECT n FROM numbers ORDER BY rowid", ())]


async def test_waiting_writes_share_a_commit_and_keep_their_order_and_results(connections):
    writes = [connections.write(INSERT, (number,)) for number in (7, 5, 9, 6)]
    (first, second, _, last), commits = await queued(connections, writes, cancelled=2)
    assert (commits, stored(connections)) == (1, [7, 5, 6])
    assert [cursor.lastrowid for cursor in (first, second, last)] == [1, 2, 3]


async def test_a_write_that_fails_is_undone_whole_and_fails_no_other(connections):
    half_good = connections.write_together(lambda sql: sql.executemany(INSERT, [(2,), (1,)]))
    writes = [connections.write(INSERT, (1,)), half_good, connections.write(INSERT, (3,))]
    outcomes, _ = await queued(connections, writes)
    assert list(map(type, outcomes)) == [sqlite3.Cursor, sqlite3.IntegrityError, sqlite3.Cursor]
    assert stored(connections) == [1, 3]
