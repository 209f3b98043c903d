"""A question, and its answer as plain text that Discord and the terminal each lay out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Generic, NamedTuple, TypeVar

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game, Scorecard, StandingsTable, Team
from hoopcast.model.live.record import LiveGame
from hoopcast.model.questions.matchup import Odds

LONGEST_SCENARIO = 1000  # Characters of a what-if's text: twenty results fit.

Item = TypeVar("Item")
Row = tuple[str | datetime, ...]  # A label, then cells. A moment shows in the reader's own zone.


@dataclass(frozen=True)
class Question:
    """A question as someone asked it, or as `plain_words.routing` hands it to its module.

    Routing leaves only names in `text`, and puts what the other words asked for in the fields
    after `page`.
    """

    kind: str  # A name in `registry.QUESTIONS`.
    text: str = ""  # As typed: a matchup, a team, a conference or some results.
    league: str | None = None
    day: str = ""
    page: int = 1
    # A key of `Forecast.outcomes`, or "seed", "magic_number" or "cover". The answer leads with it.
    goal: str = ""
    region: str = ""  # Of a bracket, as typed: "east".
    round: str = ""  # "opening", "first", "second", a key such as "last_16", or "game 3".
    line: float | None = None  # The first team's point spread: -5.5 if it must win by 6.
    view: str = ""  # Another list or order than the usual one, such as "bubble" or "defense".
    top: int | None = None  # Only this many of the best teams count. Beside a seed: which one.
    about: str = ""  # The team that a what-if asks after, if it supposes nothing of that team.
    pool_size: int | None = None  # This and the next are for a bracket that is filled in.
    seed_bonus: bool = False
    more: bool = False  # The reader pressed More, so Discord shows the folded sections too.

    def filled(self, fill: str | None, pool_size: int | None, seed_bonus: bool) -> "Question":
        """The same question with its options for filling a bracket. Any of them asks for that."""
        implied = "pool" if pool_size else "likeliest" if seed_bonus else self.view
        return replace(self, view=fill or implied, pool_size=pool_size, seed_bonus=seed_bonus)


@dataclass(frozen=True)
class Section:
    """A headed list of rows within an answer."""

    heading: str
    rows: Sequence[Row]
    columns: Sequence[str] = ()  # What the cells after the label are, where they do not say.
    # In Discord, columns make an aligned block, and those that do not fit a phone are folded.
    narrow_columns: Sequence[str] = ()  # Their headings there, in words of about five letters.
    folded: bool = False  # In Discord, it waits behind the More button.


class Related(NamedTuple):
    """A question that follows from an answer, which Discord offers as a button."""

    label: str
    question: Question


class DataTable(NamedTuple):
    """An answer as numbers, for `--csv`: the rows of every page. A missing cell is blank."""

    columns: Sequence[str]
    rows: Sequence[Mapping[str, object]]

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, object]]) -> "DataTable":
        """A table that is never empty, so its first row can name the columns."""
        return cls(list(rows[0]), rows)


@dataclass(frozen=True)
class MatchupPicture:
    """A chart of two teams' chances in one game."""

    odds: Odds


class Bar(NamedTuple):
    """One team's bar in a bar chart."""

    team: Team
    value: float  # Bars start from zero, and may run either way.
    label: str  # The value as it should read, such as "63%".
    prefix: str = ""  # A rank or a place.
    text: str | None = None  # In place of the team's name.


@dataclass(frozen=True)
class BarsPicture:
    """A bar chart of teams."""

    title: str
    subtitle: str
    bars: Sequence[Bar]
    span: tuple[float, float] | None = None  # The values at the two ends.


@dataclass(frozen=True)
class GamesPicture:
    """A chart of some games, each with its odds or result."""

    title: str
    games: Sequence[Game]


@dataclass(frozen=True)
class BracketPicture:
    """A drawing of a conference's bracket or, with no conference, the league's."""

    conference: StandingsTable | None
    region: str | None = None  # Of a bracket with regions. None draws the rounds after them.


@dataclass(frozen=True)
class RatingPicture:
    """A chart of a team's rating through the season."""

    team: Team


@dataclass(frozen=True)
class CalibrationPicture:
    """A chart of how often favorites won, against the chances that they were given."""

    title: str
    scorecard: Scorecard


@dataclass(frozen=True)
class WinProbabilityPicture:
    """A chart of each side's chance through a rated game, as far as it has been played."""

    game: LiveGame
    staleness: str = ""  # How old its figures are, if they are stale.


Picture = (
    MatchupPicture
    | BarsPicture
    | GamesPicture
    | BracketPicture
    | RatingPicture
    | CalibrationPicture
    | WinProbabilityPicture
)


@dataclass(frozen=True)
class ListPage(Generic[Item]):
    """One page of a long list. A number past the end gives the last."""

    items: Sequence[Item]
    number: int
    count: int

    @classmethod
    def of(cls, items: Sequence[Item], number: int, size: int) -> "ListPage[Item]":
        count = max(-(-len(items) // size), 1)
        number = min(max(number, 1), count)
        return cls(items[(number - 1) * size : number * size], number, count)


@dataclass(frozen=True)
class Answer:
    """The reply to a question, as text and numbers for the bot or the terminal to lay out.

    No text here is markup. Empty rows, cells and notes are left out when it is shown.
    """

    forecast: Forecast
    title: str
    lead: Sequence[Row] = ()
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()
    picture: Picture | None = None
    subject: Team | StandingsTable | date | None = None  # Whose page on the site says more.
    others: Sequence[Forecast] = ()  # Leagues that the question fits as well.
    page: ListPage[Any] | None = None
    figures: dict[str, Any] = field(default_factory=dict)  # For JSON: unrounded, chances to 1.
    data: DataTable | None = None
    team_ids: Sequence[int] = ()  # The teams that the question named.
    related: Sequence[Related] = ()
    link: str = ""  # Of a filled bracket, from the site's folder. It is shown whole, to be copied.

    @property
    def shown_sections(self) -> list[Section]:
        return [section for section in self.sections if section.rows]

    @property
    def shown_notes(self) -> list[str]:
        names = [other.league_name for other in self.others]
        also = f"Other leagues: {', '.join(names)}." if names else ""
        return list(dict.fromkeys(filter(None, [*self.notes, also])))

    @property
    def footer(self) -> str:
        page = self.page
        paged = f"Page {page.number} of {page.count}" if page and page.count > 1 else ""
        model = f"{self.forecast.model_titles[self.forecast.model]} model"
        return " · ".join(filter(None, [paged, model, self.forecast.data_note]))
