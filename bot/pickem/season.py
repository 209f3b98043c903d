"""One server's pick'em so far: its games as they stand now, and the picks that count."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from hoopcast.bot.latest import LatestForecasts, games_by_id
from hoopcast.bot.pickem.counting_picks import pick_reader
from hoopcast.bot.pickem.storage import read_offers
from hoopcast.bot.storage.database import BotDatabase
from hoopcast.bot.storage.members import names_in
from hoopcast.model.forecast import Forecast
from hoopcast.model.pickem.offers import OfferedGame, in_order, still_listed
from hoopcast.model.pickem.scoring import HOOPCAST, Choices, Tally, tallies


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


@dataclass(frozen=True)
class PickemSeason:
    """A server's offered games of the present season, in order of time, with everyone's picks."""

    forecast: Forecast  # One of its leagues'.
    games: list[OfferedGame]
    choices: Choices
    names: dict[int, str]

    def name(self, member_id: int) -> str:
        return "Hoopcast (the model)" if member_id == HOOPCAST else self.names[member_id]

    def tallies(self, games: Sequence[OfferedGame] | None = None) -> list[Tally]:
        return tallies(self.games if games is None else games, self.choices)

    def week_of(self, day: date) -> list[OfferedGame]:
        """The games from that day's Monday to its Sunday."""
        return [each for each in self.games if monday_of(each.game.day) == monday_of(day)]


async def read_season(
    database: BotDatabase,
    latest: LatestForecasts,
    server_id: int,
    league: str | None = None,
    beside: Forecast | None = None,
) -> PickemSeason | None:
    """A server's season, or None if it was offered no game that a forecast still has.

    Leagues that share a season, as the men and the women do, count together. The season is
    that of `beside`, or else of the game that was offered last.
    """
    leagues = {
        forecast.league: (forecast, latest.index(games_by_id, forecast))
        for forecast in latest.forecasts
        if league in (None, forecast.league)
    }
    picks = pick_reader(database, server_id)

    def read(sql: sqlite3.Connection) -> PickemSeason | None:
        offers = read_offers(sql, server_id)
        listed = [
            each
            for key, (_, games) in leagues.items()
            for each in still_listed((offer for offer in offers if offer.league == key), games)
        ]
        if not listed:
            return None
        newest = beside or leagues[max(listed, key=lambda each: each.offer.day).offer.league][0]
        together = {key for key, (f, _) in leagues.items() if f.season_label == newest.season_label}
        games = sorted((each for each in listed if each.offer.league in together), key=in_order)
        return PickemSeason(newest, games, picks.choices(sql, games), names_in(sql, server_id))

    return await database.connections.read_at_length(read)
