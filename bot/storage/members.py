"""The members who play a server's games. Every row about a person hangs on one of these."""

import sqlite3
from datetime import timedelta
from typing import NamedTuple

from hoopcast.bot.storage.connections import Connections

KEPT = timedelta(days=400)  # Picks and pools are shown until the next season is listed.
MEMBERS_TABLES = ("picks", "entries", "drafts")  # Those whose rows hang on a member's.


class Member(NamedTuple):
    """A Discord user in one server, under the name that they have there."""

    server_id: int
    user_id: int
    name: str


def enroll(sql: sqlite3.Connection, member: Member) -> None:
    """Store a member, or their new name. Call it in the write that stores their pick or entry."""
    sql.execute(
        "INSERT INTO members VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name",
        member,
    )


def drop_idle_members(sql: sqlite3.Connection, server_id: int | None = None) -> None:
    """Delete the members, of one server or of all, of whom only an id and a name are left."""
    own = "user_id = members.user_id AND server_id = members.server_id"
    tests = [f"NOT EXISTS (SELECT 1 FROM {table} WHERE {own})" for table in MEMBERS_TABLES]
    tests += ["server_id = :server"] * (server_id is not None)
    sql.execute(f"DELETE FROM members WHERE {' AND '.join(tests)}", {"server": server_id})


async def forget_old_rows(connections: Connections, table: str, column: str, first: object) -> None:
    """Delete a table's rows from before `first`, and the members who are left with nothing.

    Every tick calls it and few find any, so it reads before it takes the file's write lock.
    """
    old = f"FROM {table} WHERE {column} < ?"

    def forget(sql: sqlite3.Connection) -> None:
        sql.execute(f"DELETE {old}", (first,))
        drop_idle_members(sql)

    if connections.read(f"SELECT 1 {old} LIMIT 1", (first,)):
        await connections.write_together(forget)


def names_in(sql: sqlite3.Connection, server_id: int) -> dict[int, str]:
    """The name of each of a server's members, by user id."""
    return dict(sql.execute("SELECT user_id, name FROM members WHERE server_id = ?", (server_id,)))


async def forget_user(connections: Connections, user_id: int) -> int:
    """Delete all that is stored of a user, and return in how many servers they played."""
    deleted = await connections.write("DELETE FROM members WHERE user_id = ?", (user_id,))
    await connections.erase_log()
    return deleted.rowcount
