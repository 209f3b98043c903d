"""The base of the pollers, which request what is due and back off after failures."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import ClassVar, Generic, TypeVar

import pandas as pd

from hoopcast.home.settings import FeedSettings
from hoopcast.ingest.feeds.catalog import COVERAGE, Coverage
from hoopcast.ingest.feeds.client import Client, FeedError, OutageError
from hoopcast.ingest.feeds.ledger import AT_ONCE, NEVER, LastSuccess, Ledger
from hoopcast.model.data.eastern import league_day
from hoopcast.model.leagues import League
from hoopcast.progress import with_progress
from hoopcast.store import Store

Item = TypeVar("Item")

FAILURES_IN_A_ROW = 3  # After which the whole feed is taken to be down.
QUIET_REQUESTS = 4  # So few are over before a progress bar would help.


@dataclass(frozen=True)
class FetchContext:
    """What the pollers share during one fetch of one league."""

    store: Store
    league: League
    settings: FeedSettings
    ledger: Ledger
    now: datetime
    this_season_only: bool  # For a first forecast, which should not wait for the history.
    _games: dict[int, pd.DataFrame] = field(default_factory=dict)  # By revision.

    @property
    def coverage(self) -> Coverage:
        return COVERAGE[self.league.key]

    @property
    def today(self) -> date:
        return league_day(self.now)

    @property
    def season(self) -> int:
        return self.league.season_of(self.today)

    @property
    def in_season(self) -> bool:
        return self.today.month in self.coverage.months

    def recent_games(self) -> pd.DataFrame:
        """This season's games and the last's, as corrected."""
        revision = self.store.revision(self.league.key)
        if revision not in self._games:
            self._games.clear()
            self._games[revision] = self.store.games(
                self.league.key, [self.season - 1, self.season]
            )
        return self._games[revision]

    def note_progress(self) -> None:
        """Store the ledger. Call it after saving, so that it never claims what was not saved."""
        self.ledger.written_at = self.now
        self.store.record_fetch(
            self.league.key, self.store.fetch_status(self.league.key), self.ledger
        )


class Poller(ABC, Generic[Item]):
    """Fetches one kind of item, such as files or days. The ledger knows an item by its `str`."""

    feed: ClassVar[str]  # As people know it.
    noun: ClassVar[str]  # The items, in the plural.
    budget: ClassVar[int]  # Requests in one fetch. The rest wait for the next.

    def __init__(self, context: FetchContext, client: Client) -> None:
        self.context, self.ledger, self.client = context, context.ledger, client
        self.answered = False

    @abstractmethod
    def wanted(self) -> dict[Item, datetime]:
        """When each item is next due if all goes well, most urgent first."""

    @abstractmethod
    def ask(self, item: Item) -> LastSuccess:
        """Fetch one item, or raise `FeedError`."""

    @abstractmethod
    def save(self) -> None:
        """Store what has been fetched and not yet stored."""

    def key(self, item: Item) -> str:
        return f"{self.noun}: {item}"

    def last_success(self, item: Item) -> LastSuccess | None:
        return self.ledger.successes.get(self.key(item))

    def due_after(self, item: Item, interval: timedelta) -> datetime:
        last = self.last_success(item)
        return last.at + interval if last else AT_ONCE

    @property
    def down(self) -> bool:
        return self.noun in self.ledger.failures

    def timetable(self) -> dict[Item, datetime]:
        """When each item is due, after any back-off. Failed ones go last, to hold up nothing."""
        failures = self.ledger.failures
        resume = failures[self.noun].retry_at if self.down else AT_ONCE
        times = self.wanted()
        for item in list(times):
            if streak := failures.get(self.key(item)):
                del times[item]
                times[item] = streak.retry_at
        return {item: max(time, resume) for item, time in times.items()}

    def run(self) -> datetime:
        """Fetch and store all that is due, and return when more will be."""
        asked: set[Item] = set()
        # An answer can show that more is due, as a scoreboard's calendar does.
        while due := [
            item
            for item, time in self.timetable().items()
            if time <= self.context.now and item not in asked
        ][: self.budget - len(asked)]:
            asked.update(due)
            self._ask_all(due)
        self.save()
        times = self.timetable()
        self._forget_all_but(times)
        self.context.note_progress()
        return min(times.values(), default=NEVER)

    def _ask_all(self, items: list[Item]) -> None:
        label = f"{self.context.league.short_name}: {len(items)} {self.noun} from {self.feed}"
        in_a_row = 0
        for item in with_progress(items, label) if len(items) > QUIET_REQUESTS else items:
            try:
                self.ledger.successes[self.key(item)] = self.ask(item)
            except FeedError as error:
                in_a_row += 1
                now = self.context.now
                self.ledger.fail(self.key(item), f"{self.feed} {error} for {item}.", now)
                if isinstance(error, OutageError) or in_a_row == FAILURES_IN_A_ROW:
                    self.ledger.fail(self.noun, f"{self.feed} {error}.", now)
                    return
            else:
                self.answered, in_a_row = True, 0
                self.ledger.failures.pop(self.key(item), None)
                self.ledger.failures.pop(self.noun, None)

    def _forget_all_but(self, times: dict[Item, datetime]) -> None:
        keep, prefix = set(map(self.key, times)), f"{self.noun}: "
        for notes in (self.ledger.successes, self.ledger.failures):
            for key in [key for key in notes if key.startswith(prefix) and key not in keep]:
                del notes[key]

    def problem(self, since: Item | None = None) -> str | None:
        """The feed's failure in words, else its latest item's, unless that is before `since`."""
        failures = self.ledger.failures
        if self.down:
            return failures[self.noun].problem
        first = self.key(since) if since else ""
        keys = [key for key in failures if key.startswith(self.noun) and key >= first]
        return failures[max(keys)].problem if keys else None
