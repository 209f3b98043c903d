"""Lays out a bracket as the page first shows it: real so far, then with the favorites winning."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.pools.bracket import Fixture, PoolBracket
from hoopcast.model.pools.chances import BracketChances
from hoopcast.model.questions import phrases
from hoopcast.model.race.seeds import regions_of
from hoopcast.model.wording import formatting
from hoopcast.site_builder.colors import team_color


class BoardSide(NamedTuple):
    """One team's line in a game on the page, or an opening-round pair's."""

    line: int
    name: str
    seed: int
    color: str
    figure: str  # Its score, its wins in a finished series, or its chance in this game.
    wins: str  # In a series that is under way.
    won: bool
    is_guess: bool  # It has yet to get here.


class BoardGame(NamedTuple):
    """One game on the page, and its place in its part's grid."""

    number: int  # Its position in `PoolBracket.fixtures`.
    rounds_left: int
    sides: list[BoardSide]
    state: str  # `decided`, `certain` or `projected`.
    rows: tuple[int, int]  # The first, and the one past the last.
    fed_from: list[float]  # The middles of the games that lead to it, as shares of its rows.


class BoardPart(NamedTuple):
    """A whole small bracket, or one part of a large one."""

    kind: str  # `opening`, `whole`, `region` or `last`.
    title: str
    rounds: dict[int, list[BoardGame]]  # By rounds left.


@dataclass(frozen=True)
class BracketBoard:
    """The games of a bracket's page."""

    chances: BracketChances

    @property
    def bracket(self) -> PoolBracket:
        return self.chances.bracket

    @property
    def next_round(self) -> int:
        """In rounds left: the first of the main draw with a game to play, or else the final."""
        games = (game for game in self._games if game.state != "decided")
        return min(next((game.rounds_left for game in games), 1), self.bracket.rounds)

    @property
    def caption(self) -> str:
        bracket, view = self.bracket, self.bracket.view
        tables = [bracket.table] if bracket.table else bracket.forecast.tables
        said = [] if view.seeded else [phrases.seeds_note(view, tables)]
        if bracket.games_left:
            what = "series" if bracket.has_series else "game"
            said.append(f"Each pair of percentages is for that {what}, if those two meet.")
            said.append("Dashed boxes are projected.")
            said += ["Teams are reseeded between rounds."] * bool(bracket.reseeded)
        if view.semifinals_unknown:
            said += phrases.pairing_notes(bracket.forecast)
        return " ".join([*said, *["The format is assumed."] * view.assumed])

    @cached_property
    def parts(self) -> list[BoardPart]:
        """Any opening round, then the regions and their last rounds or else the whole bracket."""
        bracket, parts = self.bracket, dict[tuple[str, str], BoardPart]()
        has_regions = any(fixture.region for fixture in bracket.picked)
        for fixture, game in zip(bracket.fixtures, self._games, strict=True):
            kind = "region" if fixture.region else "last" if has_regions else "whole"
            kind = "opening" if fixture.rounds_left > bracket.rounds else kind
            key = kind, fixture.region or "" if kind == "region" else ""
            if key not in parts:
                parts[key] = BoardPart(kind, self._title(kind, fixture), {})
            parts[key].rounds.setdefault(fixture.rounds_left, []).append(game)
        return list(parts.values())

    def _title(self, kind: str, first: Fixture) -> str:
        if kind == "region":
            return regions_of(self.bracket.forecast, self.bracket.view)[first.region or ""]
        if kind == "last" and self.bracket.view.semifinals_unknown:
            return "The last rounds, in one possible pairing"
        return "" if kind == "whole" else self.bracket.round_name(first.rounds_left)

    @cached_property
    def _games(self) -> list[BoardGame]:
        bracket = self.bracket
        winners, losers = bracket.play(bracket.with_results(self._is_favored), 1)
        games: list[BoardGame] = []
        rows = self._rows()
        for number, fixture in enumerate(bracket.fixtures):
            winner, loser = int(winners[number, 0]), int(losers[number, 0])
            lines = sorted([winner, loser])
            if not bracket.reseeded and bracket.main_line[lines[1]] in bracket.halves[number][0]:
                lines = lines[:: 1 if fixture.rounds_left > bracket.rounds else -1]
            real = bracket.meetings.get((min(lines), max(lines)))
            state = "projected" if not real else "decided" if real.decided else "certain"
            sides = self._sides(number, lines, winner)
            games.append(BoardGame(number, fixture.rounds_left, sides, state, *rows[number]))
        return games

    def _is_favored(self, fixture: Fixture, first: Ints, second: Ints) -> Bools:
        """By the percentages as shown, so that no team goes through with less than half."""
        return np.array([round(100 * self._chance(fixture, first[0], second[0])) >= 50])

    def _chance(self, fixture: Fixture, line: int, other: int) -> float:
        """That a side wins a game, whichever team of an opening-round pair it turns out to be."""
        chances = self.chances.if_they_meet(fixture)
        if fixture.rounds_left > self.bracket.rounds:
            return float(chances[line, other])
        return float(self._occupants[line] @ chances @ self._occupants[other])

    def _rows(self) -> list[tuple[tuple[int, int], list[float]]]:
        """Each game's rows: its own if no game leads to it, and else all of theirs."""
        bracket, fixtures = self.bracket, self.bracket.fixtures
        found: list[tuple[tuple[int, int], list[float]]] = [((1, 2), [])] * len(fixtures)

        def feeders(number: int) -> list[int]:
            latest = {each.lines[0]: at for at, each in enumerate(fixtures[:number])}
            return [latest[line] for line in fixtures[number].lines if line in latest]

        def place(number: int, top: int) -> int:
            bottom, middles = top, []
            for feeder in feeders(number):
                if fixtures[feeder].rounds_left > bracket.rounds:
                    continue
                if fixtures[feeder].region != fixtures[number].region:
                    place(feeder, 1)
                    continue
                start, bottom = bottom, place(feeder, bottom)
                middles.append((start + bottom) / 2)
            bottom = max(bottom, top + 1)
            shares = [(middle - top) / (bottom - top) for middle in middles]
            found[number] = (top, bottom), [] if bracket.reseeded else shares
            return bottom

        place(len(fixtures) - 1, 1)
        return found

    def _sides(self, number: int, lines: list[int], winner: int) -> list[BoardSide]:
        bracket, fixture = self.bracket, self.bracket.fixtures[number]
        opening = fixture.rounds_left > bracket.rounds
        real = bracket.meetings.get((min(lines), max(lines)))
        ids = [bracket.teams[line].team_id for line in lines]
        wins = [real.wins[real.team_ids.index(team)] for team in ids] if real else [0, 0]
        if real and real.decided:
            scores = self._scores.get(frozenset(ids)) if sum(wins) <= 1 else None
            figures = [str(scores[team]) for team in ids] if scores else list(map(str, wins))
            figures, wins = figures if scores or any(wins) else ["", ""], [0, 0]
        elif real and (key := bracket.outcome_keys.get(fixture.rounds_left - 1)):
            figures = list(formatting.percent_pair(bracket.teams[lines[0]].odds[key]))
        else:
            figures = list(formatting.percent_pair(self._chance(fixture, *lines)))
        return [
            BoardSide(
                line if opening else bracket.main_line[line],
                phrases.short_name(bracket.teams[line])
                if opening
                else bracket.name_on(bracket.main_line[line]).replace("/", " / "),
                bracket.seeds[line],
                team_color(bracket.teams[line]),
                figure,
                formatting.counted(won, "win") if any(wins) else "",
                line == winner and bool(real and real.decided),
                not real and not self._has_reached(line, fixture.rounds_left),
            )
            for line, figure, won in zip(lines, figures, wins, strict=True)
        ]

    def _has_reached(self, line: int, rounds_left: int) -> bool:
        """Whether a team has no game still to win before a round."""
        bracket = self.bracket
        earlier = [each for each in bracket.picked if each.rounds_left > rounds_left]
        if bracket.reseeded:
            return not earlier
        won = [
            game.rounds_left
            for lines, game in bracket.meetings.items()
            if line in lines and game.decided
        ]
        return bracket.first_round[bracket.main_line[line]] <= rounds_left or rounds_left + 1 in won

    @cached_property
    def _occupants(self) -> Floats:
        """For each team (rows), the chance that each team ends up on its line of the main draw."""
        bracket, chances = self.bracket, np.eye(len(self.bracket.teams))
        for fixture in bracket.fixtures[: -len(bracket.picked)]:
            if not bracket.lost_in.keys() & (pair := list(fixture.lines)):
                first_wins = self.chances.if_they_meet(fixture)[fixture.lines]
                chances[np.ix_(pair, pair)] = first_wins, 1 - first_wins
        return chances

    @cached_property
    def _scores(self) -> dict[frozenset[int], dict[int, int | None]]:
        return {
            frozenset((g.home_id, g.away_id)): {g.home_id: g.home_score, g.away_id: g.away_score}
            for g in self.bracket.listed_games
            if g.played
        }
