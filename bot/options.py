"""What the bot needs from the program that holds it."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from hoopcast.model.forecast import Forecast
from hoopcast.model.live.record import LiveRecords
from hoopcast.model.questions.answer import Answer


class FetchTimes(Protocol):
    """When a league's feed was last tried, and when it last worked."""

    @property
    def last_attempt(self) -> datetime | None: ...
    @property
    def last_success(self) -> datetime | None: ...


class LiveScores(Protocol):
    """Every league's live record, and word of each poll."""

    def records(self) -> LiveRecords:
        """The latest records. They are in memory, so this is quick."""

    def updates(self) -> AsyncIterator[LiveRecords]:
        """Yield the records at once, and after every poll. A slow reader gets only the latest."""


@dataclass(frozen=True)
class BotOptions:
    """The bot's settings, and the functions through which it reads forecasts and the time."""

    forecasts: Callable[[], Iterable[Forecast]]  # Called in a thread, for every command and tick.
    clock: Callable[[], datetime]
    fetches: Callable[[str], FetchTimes | None]  # By league; None for one that has no feed.
    # The site's page for a question's name and its answer, if the site is public.
    link: Callable[[str, Answer], str | None]
    default_league: str | None = None
    followed: Sequence[str] = ()  # The leagues that should have a forecast.
    live: LiveScores | None = None
