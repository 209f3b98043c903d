"""A tournament as something to fill in: its teams, its games and its results so far.

Teams are numbered by their line in the bracket. The winner of a game moves to the first of the
game's two lines, as in the simulator. A series counts as one game here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hoopcast.model.arrays import Bools, Ints
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import BracketGame, BracketView, Game, StandingsTable, Team
from hoopcast.model.questions import phrases
from hoopcast.model.questions.postseason import round_in
from hoopcast.model.simulation.draws import ROUND_KEYS
from hoopcast.model.simulation.inputs import SEMIFINALS, Bracket, Stage

PAIRINGS = 3  # The ways in which four semifinalists can meet.


class Fixture(NamedTuple):
    """A place in the bracket where two teams will meet, whoever they are."""

    rounds_left: int  # 1 is the final.
    lines: tuple[int, int]
    sites: str  # For each game: H if the better seed hosts, A if the other does, or else N.
    rules: Bracket
    stage: Stage
    region: str | None

    @property
    def kind(self) -> tuple[int, str]:
        """The same for all fixtures in which a given pair of teams would have the same chances."""
        return id(self.rules), self.sites


# Given a fixture and the teams that meet in each of many brackets, whether the first team wins.
# The first is the one whose own line is the better.
Decide = Callable[[Fixture, Ints, Ints], Bools]


@dataclass(frozen=True)
class PoolBracket:
    """One tournament of one forecast, ready to be filled in. `pool_bracket` makes it."""

    forecast: Forecast
    table: StandingsTable | None  # None for the tournament that decides the title.
    view: BracketView
    teams: list[Team]  # By line.
    seeds: list[int]
    fixtures: list[Fixture]  # Round by round, each from the top of the bracket down.
    # By rounds left: groups of lines whose teams are put back in order of seed before that round.
    reseeded: dict[int, list[list[int]]]
    has_opening_round: bool  # Its first round leads into the main draw, and is not picked.

    @property
    def key(self) -> str:
        return bracket_key(self.forecast, self.table)

    @property
    def path(self) -> str:
        return bracket_path(self.forecast, self.table)

    @property
    def title(self) -> str:
        """Such as "2026 NCAA tournament" or "2026 WNBA playoffs"."""
        forecast = self.forecast
        if not forecast.has_committee:
            return f"{forecast.season} {forecast.league_name} playoffs"
        name = self.table.short_name if self.table else forecast.national_name
        return f"{forecast.season} {name} tournament"

    @property
    def rounds(self) -> int:
        """How many rounds are picked."""
        return self.fixtures[0].rounds_left - self.has_opening_round

    @cached_property
    def picked(self) -> list[Fixture]:
        """The fixtures of the main draw, for each of which an entry has a pick."""
        return [fixture for fixture in self.fixtures if fixture.rounds_left <= self.rounds]

    def round_name(self, rounds_left: int) -> str:
        return round_in(self.forecast, self.view, self.table, rounds_left)

    @cached_property
    def outcome_keys(self) -> dict[int, str]:
        """By rounds left, where 0 is the title: the forecast's outcome for reaching that round."""
        keys = ("conference_champion", "conference_final") if self.table else ROUND_KEYS
        in_order = enumerate(keys[: self.fixtures[0].rounds_left])
        return {left: key for left, key in in_order if key in self.forecast.outcomes}

    @cached_property
    def line_of(self) -> dict[int, int]:
        """Each team's line, by id."""
        return {team.team_id: line for line, team in enumerate(self.teams)}

    @cached_property
    def main_line(self) -> list[int]:
        """Each team's line in the main draw, which an opening-round pair shares."""
        lines = list(range(len(self.teams)))
        for first, second in (f.lines for f in self.fixtures if f.rounds_left > self.rounds):
            lines[second] = first
        return lines

    @cached_property
    def first_round(self) -> list[int]:
        """For each line, the rounds that are left when it first plays in the main draw."""
        first = {line: each.rounds_left for each in reversed(self.picked) for line in each.lines}
        return [first[line] for line in self.main_line]

    @cached_property
    def halves(self) -> list[tuple[list[int], list[int]]]:
        """For each fixture, the lines that can come to its two sides, if none is reseeded."""
        parts, found = {line: [line] for line in range(len(self.teams))}, []
        for fixture in self.fixtures:
            found.append((parts[fixture.lines[0]], parts[fixture.lines[1]]))
            if fixture.rounds_left <= self.rounds:
                parts[fixture.lines[0]] = [*found[-1][0], *found[-1][1]]
        return found

    def teams_on(self, line: int) -> list[Team]:
        """The team on a line of the main draw, or both of an opening-round pair."""
        return [team for team, main in zip(self.teams, self.main_line, strict=True) if main == line]

    def still_on(self, line: int) -> list[Team]:
        """The same, less the loser of an opening-round game."""
        teams = self.teams_on(line)
        return [t for t in teams if self.lost_in.get(self.line_of[t.team_id], 0) <= self.rounds]

    def name_on(self, line: int) -> str:
        """A pick in words, such as "Yale", or "Texas/NC State" until that pair has played."""
        return "/".join(map(phrases.short_name, self.still_on(line)))

    @cached_property
    def meetings(self) -> dict[tuple[int, int], BracketGame]:
        """The games that are played or sure to be, by their teams' lines, the lower first."""
        found = {}
        for game in self.view.games:
            one, other = sorted(self.line_of[team] for team in game.team_ids)
            if game.certain:
                found[one, other] = game
        return found

    @cached_property
    def lost_in(self) -> dict[int, int]:
        """The rounds that were left when each beaten team lost, by line."""
        return {
            line: game.rounds_left
            for lines, game in self.meetings.items()
            for line in lines
            if game.decided and self.teams[line].team_id != game.winner
        }

    @property
    def is_set(self) -> bool:
        """Whether it has real seeds or games and no play-in left, so a pool can take entries."""
        play_in = (game for table in self.forecast.tables for game in table.play_in)
        return not self.view.projected and all(game.decided for game in play_in)

    @property
    def has_series(self) -> bool:
        return any(len(fixture.sites) > 1 for fixture in self.fixtures)

    @property
    def games_left(self) -> int:
        return len(self.fixtures) - len(self.lost_in)

    @cached_property
    def listed_games(self) -> list[Game]:
        """Its games that the schedule has, played or not."""
        kind = "conf_tournament" if self.table else "ncaa_tournament"
        kind = kind if self.forecast.has_committee else "playoff"
        games = (game for game in self.forecast.games if game.game_type == kind)
        return [game for game in games if {game.home_id, game.away_id} <= self.line_of.keys()]

    @cached_property
    def main_draw_games(self) -> list[Game]:
        """The same, less those of an opening round."""
        main = {team: self.main_line[line] for team, line in self.line_of.items()}
        return [game for game in self.listed_games if main[game.home_id] != main[game.away_id]]

    @cached_property
    def locks_at(self) -> datetime | None:
        """The main draw's first tip-off, or None while none of its games is listed.

        A game with no tip time counts as noon Eastern.
        """
        return min((game.listed_start for game in self.main_draw_games), default=None)

    def is_locked(self, now: datetime) -> bool:
        """Whether the main draw has begun, by the clock or by its results."""
        games = (game for game in self.meetings.values() if game.rounds_left <= self.rounds)
        if any(game.decided or any(game.wins) for game in games):
            return True
        return self.locks_at is not None and now >= self.locks_at

    def play(self, decide: Decide, count: int, pairing: Ints | None = None) -> tuple[Ints, Ints]:
        """Fill `count` brackets: each fixture's winner and loser (rows), as their own lines.

        `pairing` turns the last three semifinalists by 0, 1 or 2 places, in each bracket.
        """
        board: Ints = np.arange(len(self.teams), dtype=np.int16)[:, None].repeat(count, axis=1)
        winners, losers = np.empty((2, len(self.fixtures), count), np.int16)
        left = 0
        for row, fixture in enumerate(self.fixtures):
            if fixture.rounds_left != left:
                left = fixture.rounds_left
                for lines in self.reseeded.get(left, ()):
                    board[lines] = np.sort(board[lines], axis=0)
                if left == SEMIFINALS and pairing is not None:
                    lines = [line for each in self.fixtures[-3:-1] for line in each.lines][1:]
                    turned = (np.arange(PAIRINGS)[:, None] + pairing) % PAIRINGS
                    board[lines] = np.take_along_axis(board[lines], turned, axis=0)
            one, other = board[list(fixture.lines)]
            first, second = np.minimum(one, other), np.maximum(one, other)
            winners[row] = second + decide(fixture, first, second) * (first - second)
            losers[row] = first + second - winners[row]
            board[fixture.lines[0]] = winners[row]
        return winners, losers

    def with_results(self, decide: Decide) -> Decide:
        """The same rule, except that a game already played keeps its winner."""
        if not self.lost_in:
            return decide
        lost_in = np.array([self.lost_in.get(line, 0) for line in range(len(self.teams))])

        def real_first(fixture: Fixture, first: Ints, second: Ints) -> Bools:
            beaten = lost_in == fixture.rounds_left
            won: Bools = (decide(fixture, first, second) | beaten[second]) & ~beaten[first]
            return won

        return real_first

    def exits_of(self, losers: Ints) -> Ints:
        """For each team (rows) in each bracket, the rounds left when it lost; 0 for a champion."""
        exits = np.zeros((len(self.teams), losers.shape[1]), np.uint8)
        np.put_along_axis(exits, losers, [[each.rounds_left] for each in self.fixtures], axis=0)
        return exits


def bracket_key(forecast: Forecast, conference: StandingsTable | None) -> str:
    """What a link calls a bracket, such as "ncaam.2026" or "ncaam.2026.big-ten"."""
    key = f"{forecast.league}.{forecast.season}"
    return f"{key}.{_slug(conference.key)}" if conference else key


def bracket_path(forecast: Forecast, conference: StandingsTable | None) -> str:
    """A bracket's page, from the top of the site."""
    page = f"brackets/{_slug(conference.key)}" if conference else "bracket"
    return f"/{forecast.league}/{page}.html"


def _slug(key: str) -> str:
    return re.sub(r"[\W_]+", "-", key.lower())
