"""The small values that go into the store and come out of it."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import IntEnum
from typing import Literal

import msgspec

OPEN_ENDED = 9999  # A season later than any.
HIGHEST_SCORE = 300  # Above any real score, and below most slips of the finger.


class Source(IntEnum):
    """Where rows came from. Where two sources disagree, the higher one stands."""

    FILE = 1  # A user's.
    RELEASE = 2  # SportsDataverse's daily copy of ESPN.
    SCOREBOARD = 3  # ESPN itself.


@dataclass(frozen=True)
class Counts:
    """How many of a table's rows a save added, updated, left alone or removed from a full list."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0


@dataclass
class Changes:
    """What a save did, by table name. False if it changed nothing."""

    tables: dict[str, Counts] = field(default_factory=dict)
    # The day of each game whose stored final stood against a different score.
    disputed: list[date] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(each.added or each.updated or each.removed for each in self.tables.values())


@dataclass(frozen=True)
class SetAside:
    """Stored data that the model does not read, because they cannot be true."""

    kind: Literal["games", "box_totals", "future"]
    season: int  # The latest that it touches.
    text: str  # What and why, fit to show.
    until: date | None = None  # When a result from the future first comes due.

    @property
    def reaches_beyond_season(self) -> bool:
        """Whether it may rest on today's date, or on another season's games."""
        return self.kind != "box_totals"


class FetchStatus(msgspec.Struct, frozen=True):
    """How fresh a league's feeds are. Both times are None before the first fetch."""

    last_success: datetime | None = None
    last_attempt: datetime | None = None
    problem: str | None = None  # In plain words, fit to show.


class FranchiseLink(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A franchise link: in these seasons, a feed's team is the franchise with another id."""

    team: int | str  # The feed's id, or a part of the team's name.
    franchise: int
    since: int = 0
    through: int = OPEN_ENDED


class Correction(msgspec.Struct, frozen=True):
    """An operator's correction to one game. Its own two ids say which side it calls home."""

    kind: Literal["final", "forfeit", "neutral", "hosted", "void"]
    game_key: int
    home_id: int
    away_id: int
    description: str
    home_score: int | None = None
    away_score: int | None = None
