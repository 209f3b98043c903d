"""The rules of one season of a league. `docs/leagues.md` explains each key."""

from typing import Annotated, Literal

import msgspec

Step = Literal[
    "head_to_head",
    "head_to_head_points",
    "against_winning_teams",
    "down_the_standings",
    "down_the_seeds",
    "points",
    "rating",
]
Count = Annotated[int, msgspec.Meta(ge=0, le=200)]
# A letter a game, from the better seed's side: it hosts, it is away, or the floor is neutral.
Series = Annotated[str, msgspec.Meta(pattern="^[HAN]([HAN]{2})*$")]
Pairings = list[list[tuple[int, int]]]


class Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a league file, in which a mistyped key is an error."""


class Tournament(Strict, frozen=True):
    """A knockout bracket. With neither `entrants` nor `pairings`, every team takes part."""

    entrants: list[Count] = []  # Teams that enter in each round, the worst seeds first.
    pairings: Pairings = []  # For uneven brackets: each round's seeds if favourites always win.
    reseed: bool = False
    series: Annotated[tuple[Series, ...], msgspec.Meta(min_length=1)] = (
        "N",
    )  # The last one repeats.
    hosting_seeds: int | None = None  # Only this many top seeds may host.
    host: int | None = None  # A team that is at home in all of its games.
    confirmed: list[int] = []  # Seasons for which this format is known. Others are assumed.

    def __post_init__(self) -> None:
        survivors = 0
        for entering in self.entrants if self.entrants != [1] else []:
            if (survivors + entering) % 2:
                raise ValueError(f"entrants {self.entrants} leave a round with an odd team")
            survivors = (survivors + entering) // 2


class Table(Strict, frozen=True):
    """One table of standings, and the tournament that it seeds."""

    tiebreakers: tuple[Step, ...] = ("head_to_head", "head_to_head_points", "points")
    tournament: Tournament = Tournament(entrants=[1])
    # A conference's schedule that stops before this day (MM-DD) is taken to be incomplete, and is
    # filled up to `games` for each team.
    ends_after: str | None = None
    games: Count | None = None
    # Who takes the automatic bid when the champion is ineligible.
    bid_passes_to: Literal["runner_up", "standings"] = "runner_up"


class National(Strict, frozen=True):
    """A tournament of conference champions and a committee's at-large choices."""

    tournament: Tournament = Tournament(entrants=[64])
    # The seed line of each opening-round game, which adds a team to the field.
    automatic_openers: list[int] = []
    at_large_openers: list[int] = []
    bubble_rank: int = 45  # Whose expected wins are the benchmark for wins above bubble.
    # The worst rank of opponent in quadrants 1 to 3: at home, on a neutral floor, and away.
    quadrants: list[tuple[int, int, int]] = []


class Rules(Strict, frozen=True):
    """How a season is played. With a `national` tournament each conference has its own table."""

    games: Annotated[int, msgspec.Meta(ge=1, le=200)]  # On a team's regular-season schedule.
    table: Table = Table()
    conferences: dict[str, Table] = {}  # What a conference does differently from `table`.
    national: National | None = None
    round_names: tuple[str, ...] = ("Final", "Semifinals", "Quarterfinals")  # The last round first.
    ineligible: list[int] = []  # For a national bid.
    barred: list[int] = []  # From their conference's tournament as well.
    outsider_win_rate: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5
