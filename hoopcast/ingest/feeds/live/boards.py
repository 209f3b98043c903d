"""Polling one league's scoreboard while its games are on. It needs no pandas."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.ingest.feeds.client import Client, FeedError, RefusalError
from hoopcast.ingest.feeds.espn import DIVISION_ONE, GAME_NIGHT, NCAA_TOURNAMENT_GROUP, read_board
from hoopcast.ingest.feeds.ledger import AT_ONCE, NEVER, rest_after
from hoopcast.ingest.feeds.live.rows import BoardIndex, Listing
from hoopcast.model.data.eastern import league_day
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game
from hoopcast.model.live.following import concluded, followed, tipped_off
from hoopcast.model.live.record import LiveGame, LiveRecord

# A game is asked after at every poll, unless it has not begun or changed for this long.
PATIENCE = timedelta(minutes=45)
WHEN_QUIET, WITHOUT_TIP_TIME = timedelta(seconds=90), timedelta(minutes=4)
FIRST_REST, LONGEST_REST = timedelta(seconds=20), timedelta(minutes=4)  # After failed polls.


class Poll(NamedTuple):
    """A league's record after a poll, and the games whose final result is news."""

    record: LiveRecord
    finals: list[tuple[LiveGame, Listing | None]]  # With no listing if the store already has it.


class BoardKey(NamedTuple):
    """One scoreboard. ESPN lists a game on the day of its tip, even once it is past midnight."""

    day: date
    national: bool  # The NCAA tournament's own board, as the Division I board may lack its games.


class LiveBoards:
    """Brings one league's live record up to date, with at most one request a poll.

    When games are on two boards, as just after midnight, the boards take turns.
    """

    def __init__(self, league_key: str, client: Client, clock: Callable[[], datetime]) -> None:
        self._coverage, self._client, self._clock = COVERAGE[league_key], client, clock
        self._sought: dict[str, datetime] = {}  # When each game was last asked after, by id.
        self._tips: dict[str, datetime] = {}  # As the board last gave them, for games to come.
        self._failures, self._resume = 0, AT_ONCE

    def poll(self, forecast: Forecast, record: LiveRecord) -> Poll | None:
        """Ask for the scoreboard that is due. None if none is, and nothing else has changed."""
        now = self._clock()
        near = {g.game_id: g for g in forecast.games if -2 <= (g.day - league_day(now)).days <= 0}
        self._sought = {key: at for key, at in self._sought.items() if key in near and at <= now}
        self._tips = {key: at for key, at in self._tips.items() if key in near}
        games = {g.game_id: g for g in record.games if abs(now - g.latest.at) < GAME_NIGHT}
        for key, game in games.items():
            if key in near and near[key].played:
                games[key] = concluded(forecast.league, game, near[key], now)
        unplayed = [game for game in near.values() if not game.played]
        due = [game for game in unplayed if self._is_due(game, games.get(game.game_id), now)]
        asking = bool(due) and now >= self._resume
        awaited = due or any(game.is_under_way for game in games.values())
        problem = record.problem if awaited else None
        listings: dict[str, Listing] = {}
        if asking:
            listings, problem = self._ask(due, unplayed, now)
            games |= self._read(forecast, near, games, listings)
        after = LiveRecord(record.league, list(games.values()), problem)
        known = {game.game_id: game.latest for game in record.games}
        finals = [
            (game, listings.get(game.game_id))
            for game in after.games
            if game.is_final and game.latest != known.get(game.game_id)
        ]
        return Poll(after, finals) if asking or after != record else None

    def _is_due(self, game: Game, live: LiveGame | None, now: datetime) -> bool:
        if live and live.is_final:
            return False
        tip = self._tips.get(game.game_id, game.tip_time)
        since = live.latest.at if live else tip or game.listed_start
        if live is None and game.status == "live" and game.game_id not in self._sought:
            return True  # The refresh saw it begin, whatever its tip time says.
        if not timedelta() <= now - since < GAME_NIGHT:
            return live is not None
        if live is None and tip is None:
            rest = WITHOUT_TIP_TIME
        else:
            rest = timedelta() if now - since < PATIENCE else WHEN_QUIET
        return now - self._sought.get(game.game_id, AT_ONCE) >= rest

    def _ask(
        self, due: list[Game], unplayed: list[Game], now: datetime
    ) -> tuple[dict[str, Listing], str | None]:
        """Fetch the board that has waited longest. Returns its games by id, or what went wrong."""
        _, key = min((self._sought.get(game.game_id, AT_ONCE), _board_of(game)) for game in due)
        group = NCAA_TOURNAMENT_GROUP if key.national else DIVISION_ONE
        listings: dict[str, Listing] = {}
        problem = None
        try:
            index = BoardIndex(read_board(self._client, self._coverage, key.day, group).rows)
        except FeedError as error:
            problem = f"ESPN {error}, so live scores may be behind."
            self._rest(error)
        else:
            self._failures = 0
            listings = {game.game_id: found for game in unplayed if (found := index.find(game))}
        on_board = [game.game_id for game in unplayed if _board_of(game) == key]
        self._sought |= dict.fromkeys([*on_board, *listings], now)
        return listings, problem

    def _rest(self, error: FeedError) -> None:
        """Wait twice as long after each failure, and after a refusal as long as a refresh would."""
        now, self._failures = self._clock(), self._failures + 1
        if isinstance(error, RefusalError):
            self._resume = now + rest_after(self._failures)
        else:
            self._resume = now + rest_after(self._failures, FIRST_REST, LONGEST_REST)

    def _read(
        self,
        forecast: Forecast,
        near: dict[str, Game],
        games: dict[str, LiveGame],
        listings: dict[str, Listing],
    ) -> dict[str, LiveGame]:
        """The listed games that have begun, brought up to date."""
        now, found = self._clock(), {}
        for key, listing in listings.items():
            reading = listing.reading()
            if reading is None:
                if tip := listing.tip_time:
                    self._tips[key] = tip
            elif key in games:
                found[key] = followed(forecast.league, games[key], reading, now)
            elif begun := tipped_off(forecast, near[key], reading, now):
                found[key] = begun
            elif reading.state == "off":
                self._tips[key] = NEVER
        return found


def _board_of(game: Game) -> BoardKey:
    return BoardKey(game.day, game.game_type == "ncaa_tournament")
