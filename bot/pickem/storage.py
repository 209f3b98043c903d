"""What pick'em keeps in discord.sqlite: each server's settings, offered games and picks."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Any

import msgspec

from hoopcast.bot.storage.database import BotDatabase
from hoopcast.bot.storage.members import KEPT, Member, enroll, forget_old_rows
from hoopcast.bot.storage.subscription import Subscription
from hoopcast.model.pickem.offers import Offer

ALL_OFFERS = "SELECT league, game_id, day, favorite_id, underdog_id, chance, begun_by FROM offers"
OFFERS = f"{ALL_OFFERS} WHERE server_id = ?"


class PickemStorage:
    """Reads and writes pick'em's tables. Picks are only ever read for one server."""

    def __init__(self, database: BotDatabase) -> None:
        self._database, self._connections = database, database.connections

    def settings(self, server_id: int | None = None) -> list[Subscription]:
        """Where and when one server, or each, has its pick'em posted. Empty if it is off."""
        rows = self._connections.read(
            "SELECT zone, json FROM pickems JOIN servers ON servers.id = server_id"
            + " WHERE server_id = :server" * bool(server_id),
            {"server": server_id},
        )
        return [
            msgspec.structs.replace(msgspec.json.decode(json, type=Subscription), zone=zone)
            for zone, json in rows
        ]

    async def turn_on(self, settings: Subscription) -> None:
        assert settings.server_id
        await self._database.add_server(settings.server_id)
        row = settings.server_id, msgspec.json.encode(settings).decode()
        await self._connections.write("REPLACE INTO pickems VALUES (?, ?)", row)

    async def pause(self, server_id: int | None, reason: str) -> None:
        statement = "UPDATE pickems SET json = json_set(json, '$.paused', ?) WHERE server_id = ?"
        await self._connections.write(statement, (reason, server_id))

    async def turn_off(self, server_id: int) -> None:
        await self._connections.write("DELETE FROM pickems WHERE server_id = ?", (server_id,))

    def offer(self, server_id: int, league: str, game_id: str) -> Offer | None:
        query = f"{OFFERS} AND league = ? AND game_id = ?"
        return next(
            iter(_offers(self._connections.read(query, (server_id, league, game_id)))), None
        )

    def offers_of(self, server_id: int, league: str, day: date) -> list[Offer]:
        """The games that a server was offered for a day, in the order of their posts."""
        query = f"{OFFERS} AND league = ? AND day = ? ORDER BY position"
        return _offers(self._connections.read(query, (server_id, league, str(day))))

    def not_seen_begun(self, league: str, first: date) -> list[Offer]:
        """The games offered anywhere from a day on that are not known to have begun early."""
        query = f"{ALL_OFFERS} WHERE day >= ? AND league = ? AND begun_by IS NULL GROUP BY game_id"
        return _offers(self._connections.read(query, (str(first), league)))

    def has_picks(self, server_id: int, league: str, day: date) -> bool:
        query = (
            "SELECT 1 FROM offers JOIN picks ON offer_id = offers.id "
            "WHERE (offers.server_id, league, day) = (?, ?, ?) LIMIT 1"
        )
        return bool(self._connections.read(query, (server_id, league, str(day))))

    async def add_offers(self, server_id: int, offers: Sequence[Offer]) -> None:
        """Store a day's games in order. One that was offered before keeps its points and picks."""

        def add(sql: sqlite3.Connection) -> None:
            for position, offer in enumerate(offers):
                game = server_id, offer.league, offer.game_id
                teams = offer.favorite_id, offer.underdog_id
                sql.execute(  # With another team in it, it is another game to a member.
                    "DELETE FROM offers WHERE (server_id, league, game_id) = (?, ?, ?) "
                    "AND (min(favorite_id, underdog_id), max(favorite_id, underdog_id)) != (?, ?)",
                    (*game, *sorted(teams)),
                )
                sql.execute(
                    "INSERT INTO offers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL) "
                    "ON CONFLICT DO UPDATE "
                    "SET day = excluded.day, position = excluded.position, begun_by = NULL",
                    (*game, str(offer.day), position, *teams, offer.chance),
                )

        await self._connections.write_together(add)

    async def note_begun(self, league: str, game_id: str, moment: datetime) -> None:
        """Record, for every server, that a game had begun by some moment."""
        await self._connections.write(
            "UPDATE offers SET begun_by = ? WHERE league = ? AND game_id = ?",
            (moment.timestamp(), league, game_id),
        )

    async def add_pick(self, member: Member, offer: Offer, team_id: int, now: datetime) -> None:
        """Store a pick. Earlier ones stay, in case the game turns out to have begun before it."""

        def add(sql: sqlite3.Connection) -> None:
            enroll(sql, member)
            sql.execute(
                "INSERT INTO picks SELECT NULL, id, server_id, ?, ?, ? FROM offers "
                "WHERE (server_id, league, game_id) = (?, ?, ?)",
                (member.user_id, team_id, now.timestamp(), member.server_id, *offer[:2]),
            )

        await self._connections.write_together(add)

    async def forget_old_games(self, today: date) -> None:
        await forget_old_rows(self._connections, "offers", "day", str(today - KEPT))


def read_offers(sql: sqlite3.Connection, server_id: int) -> list[Offer]:
    return _offers(sql.execute(OFFERS, (server_id,)))


def _offers(rows: Iterable[Any]) -> list[Offer]:
    return [
        Offer(
            *(league, game_id, date.fromisoformat(day), favorite, underdog, chance),
            None if begun_by is None else datetime.fromtimestamp(begun_by, UTC),
        )
        for league, game_id, day, favorite, underdog, chance, begun_by in rows
    ]
