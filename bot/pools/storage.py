"""What bracket pools keep in discord.sqlite: each server's pools, entries and drafts."""

import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from hoopcast.bot.storage.database import BotDatabase
from hoopcast.bot.storage.members import KEPT, Member, drop_idle_members, enroll, forget_old_rows
from hoopcast.bot.storage.subscription import Subscription, Topic
from hoopcast.model.errors import UserError
from hoopcast.model.pools import PoolBracket, Scoring, stored_entry
from hoopcast.model.pools.drafts import Draft

CLOSED = "That pool has been closed."
OWN = "WHERE pool_id = ? AND user_id = ?"
LATEST_CODE = f"SELECT code FROM entries {OWN} ORDER BY id DESC LIMIT 1"
DRAFT = f"SELECT json FROM drafts {OWN}"


class ServerPool(NamedTuple):
    """One server's pool on one tournament."""

    id: int
    server_id: int
    key: str  # A `PoolBracket.key`.
    name: str  # Tells it from the server's other pools.
    scoring: Scoring
    channel_id: int
    paused: str | None  # Why its posts have stopped.
    locked_at: datetime | None  # None until its entries are known to have locked.

    @property
    def league(self) -> str:
        return self.key.partition(".")[0]

    @property
    def subscription(self) -> Subscription:
        """Where its posts go."""
        topic = Topic("games", self.league)
        return Subscription(
            topic, self.channel_id, paused=self.paused, server_id=self.server_id, id=self.id
        )


class Entrant(NamedTuple):
    """A member of a pool, with the bracket of theirs that counts."""

    user_id: int
    name: str
    code: str  # From `code_of`.


class PoolStorage:
    """Reads and writes the pools' tables. Entries are only ever read for one pool."""

    def __init__(self, database: BotDatabase) -> None:
        self._database, self._connections = database, database.connections

    def pools(self, server_id: int | None = None) -> list[ServerPool]:
        """The pools of one server or of all, the newest first."""
        rows = self._connections.read(
            "SELECT id, server_id, bracket, name, scoring, channel_id, paused, locked_at "
            f"FROM pools {'' if server_id is None else 'WHERE server_id = :server'} ORDER BY -id",
            {"server": server_id},
        )
        return [
            ServerPool._make([*row, None if at is None else datetime.fromtimestamp(at, UTC)])
            for *row, at in rows
        ]

    async def open(self, pool: ServerPool, now: datetime) -> None:
        """Add a pool, or give the server's pool on that bracket this channel and scoring."""
        await self._database.add_server(pool.server_id)
        await self._connections.write(
            "INSERT INTO pools VALUES (NULL, ?, ?, ?, ?, ?, NULL, NULL, ?) ON CONFLICT DO UPDATE "
            "SET scoring = excluded.scoring, channel_id = excluded.channel_id, paused = NULL",
            (pool.server_id, pool.key, pool.name, pool.scoring, pool.channel_id, now.timestamp()),
        )

    async def pause(self, pool_id: int | None, reason: str) -> None:
        await self._connections.write("UPDATE pools SET paused = ? WHERE id = ?", (reason, pool_id))

    async def lock(self, pool: ServerPool, moment: datetime) -> None:
        """Record that entries had locked by some moment. Drafts are then of no use."""

        def lock(sql: sqlite3.Connection) -> None:
            sql.execute(
                "UPDATE pools SET locked_at = min(ifnull(locked_at, :at), :at) WHERE id = :id",
                {"at": moment.timestamp(), "id": pool.id},
            )
            if sql.execute("DELETE FROM drafts WHERE pool_id = ?", (pool.id,)).rowcount:
                drop_idle_members(sql, pool.server_id)

        await self._connections.write_together(lock)

    async def close(self, pool: ServerPool) -> None:
        def close(sql: sqlite3.Connection) -> None:
            sql.execute("DELETE FROM pools WHERE id = ?", (pool.id,))
            drop_idle_members(sql, pool.server_id)

        await self._connections.write_together(close)

    async def forget_old_pools(self, now: datetime) -> None:
        await forget_old_rows(self._connections, "pools", "opened_at", (now - KEPT).timestamp())

    async def entrants(self, pool: ServerPool) -> list[Entrant]:
        """Each member's last entry before the lock, in the order in which those were made."""
        query = (
            "SELECT user_id, members.name, code, max(entries.id) FROM pools "
            "JOIN entries ON pool_id = pools.id "
            "JOIN members USING (user_id, server_id) "
            "WHERE pools.id = ? AND (locked_at IS NULL OR entered_at < locked_at) "
            "GROUP BY user_id ORDER BY 4"
        )
        return await self._connections.read_at_length(
            lambda sql: [Entrant(*row[:3]) for row in sql.execute(query, (pool.id,))]
        )

    def latest_code(self, pool: ServerPool, user_id: int) -> str | None:
        rows = self._connections.read(LATEST_CODE, (pool.id, user_id))
        return rows[0][0] if rows else None

    async def enter(self, pool: ServerPool, member: Member, code: str, now: datetime) -> None:
        """Store an entry. Earlier ones stay, in case the games turn out to have begun before it."""

        def enter(sql: sqlite3.Connection) -> None:
            _join(sql, pool, member)
            row = pool.id, member.server_id, member.user_id, code, now.timestamp()
            sql.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?)", row)
            sql.execute(f"DELETE FROM drafts {OWN}", (pool.id, member.user_id))

        await self._connections.write_together(enter)

    async def withdraw(self, pool: ServerPool, user_id: int) -> None:
        def withdraw(sql: sqlite3.Connection) -> None:
            for table in ("entries", "drafts"):
                sql.execute(f"DELETE FROM {table} {OWN}", (pool.id, user_id))
            drop_idle_members(sql, pool.server_id)

        await self._connections.write_together(withdraw)

    def draft(self, pool: ServerPool, bracket: PoolBracket, user_id: int) -> Draft:
        """What a member is filling in. Until they change something, it is their entry."""
        return _draft(lambda query: self._connections.read(query, (pool.id, user_id)), bracket)

    async def change_draft(
        self,
        pool: ServerPool,
        bracket: PoolBracket,
        member: Member,
        change: Callable[[Draft], Draft],
    ) -> tuple[Draft, Draft]:
        """The draft before and after a change. One write holds both, so quick presses all count."""

        def rewrite(sql: sqlite3.Connection) -> tuple[Draft, Draft]:
            _join(sql, pool, member)
            own = pool.id, member.user_id
            before = _draft(lambda query: sql.execute(query, own).fetchall(), bracket)
            after = change(before)
            row = *own, member.server_id, msgspec.json.encode(after.by_team).decode()
            sql.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?)", row)
            return before, after

        return await self._connections.write_together(rewrite)


def _join(sql: sqlite3.Connection, pool: ServerPool, member: Member) -> None:
    if not sql.execute("SELECT 1 FROM pools WHERE id = ?", (pool.id,)).fetchall():
        raise UserError(CLOSED)
    enroll(sql, member)


def _draft(read: Callable[[str], list[tuple[str]]], bracket: PoolBracket) -> Draft:
    for (json,) in read(DRAFT):
        return Draft.from_teams(bracket, msgspec.json.decode(json, type=list[tuple[int, int]]))
    for (code,) in read(LATEST_CODE):
        return Draft(bracket, stored_entry(bracket, code).picks)
    return Draft(bracket)
