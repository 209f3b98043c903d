"""The ledger: a stored record of what was asked of the feeds, when, and with what outcome."""

from datetime import UTC, date, datetime, timedelta

import msgspec

from hoopcast.home.settings import FeedSettings
from hoopcast.store import Store

AT_ONCE, NEVER = datetime(2000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)  # Due times.
# Raise it when more is kept of the same files, so that an upgraded install downloads them again.
FILES_VERSION = 2
FIRST_REST, LONGEST_REST = timedelta(minutes=4), timedelta(hours=2)
HISTORY_TO_COME = "Earlier seasons are still downloading, so these odds will change."


def rest_after(
    failures: int, first: timedelta = FIRST_REST, longest: timedelta = LONGEST_REST
) -> timedelta:
    """How long to leave a feed alone: twice as long after each failure in a row, up to a limit."""
    factor: int = 2 ** min(failures - 1, 10)
    return min(first * factor, longest)


class LastSuccess(msgspec.Struct, frozen=True):
    """The last successful request for one file, day or game."""

    at: datetime
    found: bool = True
    # The headers that ask for the file only if it has changed.
    conditions: dict[str, str] = {}
    games: int = 0  # Of the regular season, in a schedule file.


class FailureStreak(msgspec.Struct, frozen=True):
    """A run of failed requests, to a whole feed or for one item, and when to try again."""

    at: datetime
    problem: str
    count: int

    @property
    def retry_at(self) -> datetime:
        return self.at + rest_after(self.count)


class Ledger(msgspec.Struct):
    """One league's request history, from which each fetch works out what is due."""

    sources: str = ""
    written_at: datetime = AT_ONCE
    next_due: datetime = AT_ONCE
    successes: dict[str, LastSuccess] = {}
    failures: dict[str, FailureStreak] = {}
    calendars: dict[int, list[date]] = {}  # Each season's game days, as ESPN lists them.
    disputed: set[date] = set()  # Days on which a release file and ESPN differ over a game.

    def fail(self, key: str, problem: str, now: datetime) -> None:
        before = self.failures[key].count if key in self.failures else 0
        self.failures[key] = FailureStreak(now, problem, before + 1)


def read_ledger(store: Store, league_key: str, settings: FeedSettings, now: datetime) -> Ledger:
    """The stored ledger, or a blank one if it is of other sources or the clock was far ahead."""
    given = (settings.espn, settings.sportsdataverse, settings.contact_url, settings.seasons)
    sources = " ".join(map(str, (*given, FILES_VERSION)))
    ledger = store.fetch_ledger(league_key, Ledger())
    valid = ledger.sources == sources and ledger.written_at <= now + timedelta(days=1)
    return ledger if valid else Ledger(sources)
