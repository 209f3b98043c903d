"""The parts of a `Forecast`. Teams are named by id, chances run from 0 to 1, and margins and
game forecasts are the home side's.
"""

from collections.abc import Iterable
from datetime import date, datetime

import msgspec

from hoopcast.model.arrays import Bools, Floats
from hoopcast.model.data.eastern import assumed_tip

Record = tuple[int, int]  # Wins and losses.
UPSET_CHANCE = 0.35


class Part(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The base class of everything in a saved forecast.

    Fields are saved by name, so that a later release can add one with a default.
    """


class Prediction(Part, frozen=True, array_like=True, gc=False):
    """One game's forecast: the home side's chance and margin, and both sides' total points."""

    home_win_prob: float
    home_margin: float
    total: float | None


class Adjustment(Part, frozen=True):
    """Points that the operator adds to a team's margin for some days, as for an injury."""

    first_day: date
    last_day: date
    points: float
    note: str


class Resume(Part, frozen=True):
    """A team's results as a selection committee weighs them."""

    rank: int  # By wins above bubble.
    wins_above_bubble: float
    strength_of_record: float
    quadrants: list[Record]


class Factor(Part, frozen=True, array_like=True, gc=False):
    """One of the four factors: a team's rate and its opponents'. Rank 1 is best for the team."""

    own: float
    own_rank: int
    opponents: float
    opponents_rank: int


class Absence(Part, frozen=True, gc=False):
    """A player who may not play, and what that takes from the team's rating."""

    player_id: int
    team_id: int
    points: float  # Negative where those who get the minutes are rated higher.
    chance: float  # That the player plays.
    games_missed: int  # In a row, up to the team's latest box score.
    # `report` for an injury report, `operator`, or `inferred` from the missed games alone.
    source: str = "inferred"
    status: str = ""  # One of `schemas.AVAILABILITY`, unless it is inferred.
    injury: str = ""  # Only a report gives one, and nobody else may be called injured.
    note: str = ""
    until: date | None = None  # The last day out, if the operator or a report gave one.


class Team(Part, frozen=True):
    """One team's names, rating, record and season odds."""

    team_id: int
    name: str
    nickname: str
    abbreviation: str
    aliases: tuple[str, ...]
    color: str | None  # Six hex digits.
    table: str | None  # The key of its table of standings.

    rank: int
    rating: float
    offense: float | None
    defense: float | None
    tempo: float | None
    uncertainty: float | None  # One standard deviation.
    prior_share: float | None
    preseason: float
    preseason_uncertainty: float | None
    prior_parts: dict[str, float]
    week_change: float
    next_season: float | None  # Its preseason rating, once this season is over.
    by_model: dict[str, tuple[int, float]]  # Its rank and rating under every model.
    adjustments: list[Adjustment]  # Those of this season.

    record: Record  # In the regular season.
    overall_record: Record  # The postseason included.
    table_record: Record
    place: int | None  # In its table today.
    tiebreaker: str | None  # What set that place, if it is level on record.
    schedule_strength: float | None  # The average rating of the opponents it has played.
    resume: Resume | None

    projected_wins: float  # In the regular season.
    projected_losses: float
    projected_table_record: tuple[float, float]
    win_chances: list[float]  # From no wins.
    place_chances: list[float]  # From first.
    seed_chances: list[float]  # In the national tournament, from a 1 seed.
    odds: dict[str, float]  # By key of `Forecast.outcomes`.
    proved: frozenset[str]  # Outcomes that it has clinched or been eliminated from.
    goal: str | None  # The outcome that matters most to it now.
    ineligible: bool = False  # It cannot have a bid to the national tournament.
    barred: bool = False  # It cannot play in its conference's tournament either.
    # Its rating with every absent player back who would raise it. None without box scores.
    full_strength: float | None = None
    # Points scored and allowed per 100 possessions against an average team, and the two ranks.
    offensive_efficiency: float | None = None
    defensive_efficiency: float | None = None
    efficiency_ranks: tuple[int, int] | None = None
    four_factors: dict[str, Factor] = {}  # By key of `wording.factors.FACTORS`.

    @property
    def goes_by_nickname(self) -> bool:
        """As a franchise does, and a school does not."""
        return bool(self.nickname) and self.name.endswith(self.nickname)


class Game(Part, frozen=True, gc=False):  # Thousands are read at once, and form no cycles.
    """One game of the season, with its prediction and, once it is played, its score."""

    day: date  # In US Eastern time.
    home_id: int  # 0 for a team from outside the league.
    away_id: int
    home_name: str
    away_name: str
    neutral: bool
    status: str
    game_type: str
    prediction: Prediction | None  # Never from the game itself; None if it is not rated.
    tip_time: datetime | None = None
    espn_game_id: int | None = None
    home_score: int | None = None
    away_score: int | None = None
    overtimes: int = 0
    in_table: bool = False
    adjustment: float = 0  # The operator's points for the home side, already in the prediction.
    by_model: dict[str, Prediction] = {}  # For a game still to be played.
    quality: int | None = None  # 0 to 100: how good the two teams are, less for a mismatch.
    # In the coming week: the sum over all teams of the swing in their chance of the postseason
    # (of the title, once the field is set), and likewise for their conference's prize.
    importance: float | None = None
    conference_importance: float | None = None
    draw: int | None = None  # Its row in `Draws.home_won`.
    reconstructed: bool = False  # Its prediction was worked out after tip-off, not published.
    # Unique in its league, and the same after a new date, host or score. See `new_game_ids`.
    game_id: str = ""
    absences: list[Absence] = []  # Of both sides, costliest first. Already in the prediction.

    @property
    def played(self) -> bool:
        return self.home_score is not None

    @property
    def listed_start(self) -> datetime:
        """Its tip time or, if it has none, the earliest time at which games begin."""
        return self.tip_time or assumed_tip(self.day)

    @property
    def postseason(self) -> bool:
        return self.game_type not in ("regular", "cup_final")

    @property
    def home_won(self) -> bool:
        return (self.home_score or 0) > (self.away_score or 0)

    @property
    def winner_id(self) -> int | None:
        """None until it is played, and 0 for a team from outside the league."""
        return (self.home_id if self.home_won else self.away_id) if self.played else None

    def opponent_of(self, team_id: int) -> int:
        return self.away_id if team_id == self.home_id else self.home_id

    @property
    def winners_chance(self) -> float:
        """What the forecast gave the side that won; 1 if there is no forecast or no result."""
        if not (self.played and self.prediction):
            return 1
        home_chance = self.prediction.home_win_prob
        return home_chance if self.home_won else 1 - home_chance

    @property
    def is_upset(self) -> bool:
        return self.winners_chance < UPSET_CHANCE


def best_first(games: Iterable[Game]) -> list[Game]:
    """Games in order of quality. Those that are not rated come last."""
    return sorted(games, key=lambda game: -(game.quality or 0))


class Scorer(Part, frozen=True, array_like=True, gc=False):
    """One of a side's top scorers in a game."""

    team_id: int
    player: str
    points: int
    rebounds: int | None
    assists: int | None


class BracketGame(Part, frozen=True):
    """One game or series in a bracket, real or projected."""

    rounds_left: int  # 1 is the final.
    team_ids: tuple[int, int]  # The better seed first.
    seeds: tuple[int, int]
    wins: tuple[int, int]
    winner: int  # The real one if `decided`, or else the likelier to go through.
    certain: bool  # These two really meet.
    decided: bool
    region: str | None = None  # Its name or, if that is not on record, a letter.
    # For each game that may be needed: H if the better seed hosts, A if the other does, N if
    # neither. Empty if that is not on record.
    sites: str = ""


class BracketView(Part, frozen=True):
    """A bracket, real as far as it has been played and projected from there."""

    games: list[BracketGame]  # Round by round, each from the top of the bracket down.
    seeded: bool  # Its seeds are the real ones.
    assumed: bool  # Its format is unconfirmed.
    # Which regions meet in the semifinals is not known, so the odds cover every pairing.
    semifinals_unknown: bool = False

    @property
    def projected(self) -> bool:
        """Whether the whole bracket is a projection, with no real seed or game yet.

        Once it has real games, any seeds that are not on record are estimates.
        """
        return not (self.seeded or any(game.certain for game in self.games))

    @property
    def paired_games(self) -> list[BracketGame]:
        """The bracket's games, less the last two rounds while their pairing is not known."""
        return [g for g in self.games if g.rounds_left > 2 or not self.semifinals_unknown]


class StandingsTable(Part, frozen=True):
    """The standings of a conference or of a whole league, with the tournament that they seed."""

    key: str
    name: str
    short_name: str
    team_ids: list[int]  # In today's order.
    tiebreakers: list[str]
    qualifiers: int  # For its tournament.
    bracket: BracketView
    assumed_games: int  # Simulated in place of games that the schedule lacks.
    counts_all_games: bool = False  # For a conference: it is ranked by overall record.
    multi_team_tiebreakers: list[str] = []  # For three or more teams, if they differ.
    tiebreakers_assumed: bool = False  # They stand in for its own, which are not known.
    divisions: dict[str, list[int]] = {}  # Team ids by division's name, each leader first.
    play_in: list[BracketGame] = []  # Its seeds are places, and its rounds are counted apart.
    play_in_places: tuple[int, int] | None = None  # The first and last that play to get in.
    # For each outcome that the final order decides, how many top places earn it. It leaves out
    # whatever an incomplete schedule or a guessed format would leave unproved.
    cut_lines: dict[str, int] = {}

    @property
    def conference_games_only(self) -> bool:
        """Whether its records are conference records, which differ from overall ones."""
        return bool(self.key) and not self.counts_all_games


class Bubble(Part, frozen=True):
    """The teams around the cut for the national tournament, and those with automatic bids."""

    automatic: list[int]
    last_in: list[int]  # The last at-large teams in, safest first.
    first_out: list[int]


class Snapshot(Part, frozen=True):
    """The season odds as they stood on an earlier day. Columns follow `team_ids`."""

    through: date
    reconstructed: bool
    team_ids: list[int]
    rows: dict[str, Floats]  # The outcomes, rating, wins, losses and their projections.
    proved: dict[str, Bools] = {}  # By outcome: who had clinched it or been eliminated from it.
    sims: int | None = None  # How many simulated seasons gave the odds, if that is on record.


class EloHistory(Part, frozen=True):
    """Elo after every day with games, since the first season on record."""

    days: list[date]
    ratings: Floats  # Days by `Forecast.teams`; NaN while a team was not in the league.


class Scorecard(Part, frozen=True):
    """How accurate a set of game forecasts was."""

    games: int
    favorites_won: float = msgspec.field(name="favourites_won")  # Its name in saved forecasts.
    rmse: float
    mae: float
    log_loss: float
    brier: float
    # The favorite's average chance, how often it won, and the games, in bands of chance.
    calibration: list[tuple[float, float, int]]
