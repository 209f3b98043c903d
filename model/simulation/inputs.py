"""What the simulator needs to play out a season: plain data, saved with the forecast.

Teams are positions in the season's list of teams, and strengths are in points.
"""

import msgspec
import numpy as np
from msgspec.structs import replace

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.leagues.rules import Pairings, Step
from hoopcast.model.simulation.dynamics import Dynamics

NOBODY = -1
TEAM_BITS = 12  # A team fits in these, below whatever it is sorted by. So there are at most 4,096.
SEMIFINALS = 2  # In rounds left.
SITES = {"H": 1, "N": 0, "A": -1}  # A series' letters, as the better seed's home court.


class Schedule(msgspec.Struct, frozen=True):
    """The games still to be played between members, in steps within which no team plays twice."""

    home: Ints
    away: Ints
    hosted: Bools
    edge: Floats  # The home side's forecast margin, less the gap in ratings.
    playoff: Bools
    regular: Bools  # Counts in the regular-season record.
    in_table: Bools  # Counts in the standings.
    days_ahead: Ints
    game: Ints  # Its row among the season's games, or NOBODY for an assumed game.
    step_starts: list[int]

    @classmethod
    def empty(cls) -> "Schedule":
        teams, flags = np.zeros(0, int), np.zeros(0, bool)
        return cls(teams, teams, flags, np.zeros(0), flags, flags, flags, teams, teams, [])


class TableResults(msgspec.Struct, frozen=True):
    """The tables of standings: their members, their tiebreakers and the results so far."""

    table: Ints  # For each team; NOBODY for an independent.
    tiebreakers: list[tuple[Step, ...]]  # For each table.
    home: Ints
    away: Ints
    margin: Floats
    # For each table, the steps for three or more teams. Empty where they are never different.
    multi_team_tiebreakers: list[tuple[Step, ...]] = []
    division: Ints | None = None  # For each team, a number; NOBODY outside every division.
    postseason_places: list[int] = []  # For each table: the places that play on.
    across_tables: bool = False  # Teams from different tables are ever compared.


class Bracket(msgspec.Struct, frozen=True):
    """The shape of a knockout. Seeds count from 0, and a winner takes the better seed's line."""

    size: int
    rounds: Pairings
    series: list[str]  # Each round's pattern of sites.
    reseed: bool = False
    hosting_seeds: int = 2**15
    host: int = NOBODY
    assumed: bool = False
    seeds: list[int] | None = None  # The teams, once the real seeding is known.
    semifinals_unknown: bool = False  # The last four may meet in any of the three pairings.


class Series(msgspec.Struct, frozen=True):
    """A real meeting of two teams in a bracket, played or scheduled, of one game or several."""

    teams: tuple[int, int]
    wins: tuple[int, int]
    scheduled: list[int] = []  # Rows of `Schedule`.
    wins_needed: int = 0  # 0 where the series' round or its length is not known.


class Stage(msgspec.Struct, frozen=True):
    """A part of the postseason: brackets that are played side by side."""

    brackets: list[Bracket]
    series: list[Series]
    days_ahead: int
    boost: Floats  # Each team's adjustment at that time.


class FinalsStage(msgspec.Struct, frozen=True):
    """The bracket of the tables' champions, and how those with equal records are seeded."""

    stage: Stage
    tiebreakers: tuple[Step, ...]


class Committee(msgspec.Struct, frozen=True):
    """A selection committee, as weights on the four résumé measures and on rating.

    They are in units of the committee's noise.
    """

    selection: list[float]
    seeding: list[float]
    fitted_through: int


class Selection(msgspec.Struct, frozen=True):
    """How the national field is chosen."""

    committee: Committee
    eligible: Bools
    to_runner_up: Bools  # For each table: an ineligible champion's bid goes to the runner-up.
    automatic_openers: list[int]  # The bracket's seeds that opening-round winners fill.
    at_large_openers: list[int]
    resume: Floats  # `Resumes.measures`, if every scheduled game were lost.
    # Change in a team's résumé (row) for each point that an opponent's rating (column) rises.
    opponent_credit: Floats
    bubble_chance: Floats  # That a bubble team beats each team: at home, on neutral floor, away.
    lines: list[int] | None = None  # The team on each line of the bracket, once it is chosen.
    without_bid: list[int] = []  # The members of conferences that have no automatic bid.

    @property
    def openers(self) -> list[int]:
        return [*self.automatic_openers, *self.at_large_openers]


class SimulatorInputs(msgspec.Struct, frozen=True):
    """Everything needed to play out the rest of a season, so that a what-if needs no database."""

    dynamics: Dynamics
    schedule: Schedule
    rated_games: Ints  # Each team's, so far.
    wins: Ints  # Regular-season wins so far.
    outsider_games: Ints  # Still to be played.
    outsider_win_rate: float
    standings: TableResults
    barred: Bools  # From their table's tournament.
    tournaments: Stage  # A bracket for each table.
    national: Stage | None
    selection: Selection | None
    # The real order of a table whose seeding has been seen, by table.
    final_orders: dict[int, list[int]] = {}
    play_in: Stage | None = None  # A bracket for each table, of size 0 where there is none.
    finals: FinalsStage | None = None

    def with_weaker(self, team: int, points: float) -> "SimulatorInputs":
        """The same season, with one team so many points worse in every game still to come."""
        rating = self.dynamics.rating.copy()
        rating[team] -= points
        return replace(self, dynamics=replace(self.dynamics, rating=rating))
