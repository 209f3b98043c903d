"""Draws brackets of any shape, each game level with the games that feed it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import BracketGame, BracketView, StandingsTable, Team
from hoopcast.model.questions import phrases
from hoopcast.model.questions.phrases import short_name
from hoopcast.model.race.seeds import regions_of
from hoopcast.model.simulation.draws import ROUND_KEYS
from hoopcast.site_builder.addresses import Addresses
from hoopcast.site_builder.charts.canvas import draw, fit, text_width
from hoopcast.site_builder.colors import team_color

COLUMN, GUTTER, ROW, HEADING = 164, 14, 54, 24  # Pixels.
LAST_64 = 6  # In rounds left. An earlier round is too wide to draw.
NAME_SIZE = 12


class BracketLine(NamedTuple):
    """One team's line in a game of a bracket."""

    team: Team
    name: str
    color: str
    seed: int
    figure: str  # Its score, its wins in a series, or its chance of getting past this round.
    advances: bool


class BracketBox(NamedTuple):
    """One game of a bracket, with its position in the drawing."""

    game: BracketGame
    x: float
    y: float  # Of the line between its two teams.
    slots: list[BracketLine]
    fed_from: list[tuple[float, float]]


@dataclass(frozen=True)
class Panel:
    """One drawing: a whole small bracket, or one region of the national one."""

    title: str
    headings: list[str]
    boxes: list[BracketBox]

    @property
    def width(self) -> int:
        return len(self.headings) * COLUMN - GUTTER

    @property
    def height(self) -> int:
        return round(max(box.y for box in self.boxes) + ROW / 2)

    def markup(self, links: Addresses | None = None) -> Markup:
        return draw("bracket", panel=self, links=links, column=COLUMN, box_width=COLUMN - GUTTER)


class BracketDrawing:
    """The layout of a bracket: the tournament that decides the title, or else a table's own."""

    def __init__(self, forecast: Forecast, table: StandingsTable | None = None) -> None:
        self._forecast = forecast
        self._decides_title = table is None or not forecast.has_committee
        self.view: BracketView = table.bracket if table else forecast.title_bracket
        self.abandoned = forecast.was_abandoned(self.view)
        self.games = [] if self.abandoned else self.view.paired_games
        self._has_regions = any(game.region for game in self.games)
        self._tables = [table] if table else forecast.tables
        kind = None
        if forecast.has_committee:
            kind = "conf_tournament" if table else "ncaa_tournament"
        name = (
            f"{table.short_name if table else forecast.national_name} tournament"
            if kind
            else "Playoffs"
        )
        self.title = f"{name}, projected" if self.view.projected and not forecast.over else name
        if not (table or self.view.games):
            self.title = "No playoffs"
        self._game_types = [kind] if kind else ["playoff", "play_in"]

    @cached_property
    def _scores(self) -> dict[tuple[bool, frozenset[int]], dict[int, int | None]]:
        return {
            (g.game_type == "play_in", frozenset((g.home_id, g.away_id))): {
                g.home_id: g.home_score,
                g.away_id: g.away_score,
            }
            for g in self._forecast.games
            if g.game_type in self._game_types and g.played
        }

    @property
    def caption(self) -> str:
        if self.abandoned:
            return "The tournament was cancelled."
        said = [] if self.view.seeded else [phrases.seeds_note(self.view, self._tables)]
        if not all(game.decided for game in self.view.games):
            said.append("Dashed games are projected, with the likelier team advancing.")
            if self._decides_title:
                said.append("Percentages are each team’s chance of getting past that round.")
        if self.view.semifinals_unknown:
            said += phrases.pairing_notes(self._forecast)
        return " ".join([*said, *["The format is assumed."] * self.view.assumed])

    @property
    def openers(self) -> list[list[BracketLine]]:
        """The national tournament's opening round, which its regions leave out."""
        early = [game for game in self.games if game.rounds_left > LAST_64]
        return [self._slots(game) for game in early] if self._has_regions else []

    @property
    def early_games(self) -> list[tuple[str, list[list[BracketLine]]]]:
        """The games that lead into the bracket, under titles: an opening round, or play-ins."""
        found = [("Opening round", self.openers)]
        for table in [] if self.abandoned else self._tables:
            title = f"{table.short_name} play-in" if len(self._tables) > 1 else "Play-in"
            title += ", projected" * (not any(game.certain for game in table.play_in))
            found.append((title, [self._play_in_slots(game) for game in table.play_in]))
        return [(title, games) for title, games in found if games]

    def _play_in_slots(self, game: BracketGame) -> list[BracketLine]:
        """A play-in game's lines, with the score or else the chance of making the playoffs."""
        scores = self._scores.get((True, frozenset(game.team_ids)), {})
        return [
            line._replace(
                figure=str(scores.get(line.team.team_id, ""))
                if game.decided
                else f"{phrases.chance(line.team, 'postseason')} for the playoffs"
            )
            for line in self._slots(game)
        ]

    @property
    def panels(self) -> list[Panel]:
        """The drawings: each region, then the last four once paired; only one without regions."""
        games = self.games
        if not self._has_regions:
            return [self._panel("", games)] if games else []
        regions: dict[str, list[BracketGame]] = {}
        for game in games:
            if game.region and game.rounds_left <= LAST_64:
                regions.setdefault(game.region, []).append(game)
        titles = regions_of(self._forecast, self.view)
        panels = [self._panel(titles[region], own) for region, own in regions.items()]
        if last := [game for game in games if not game.region]:
            panels.append(self._panel(self._round(last[0].rounds_left), last))
        return panels

    def _round(self, rounds_left: int) -> str:
        return phrases.round_name(self._forecast, rounds_left, self._decides_title)

    def _panel(self, title: str, games: list[BracketGame]) -> Panel:
        rounds = sorted({game.rounds_left for game in games}, reverse=True)
        boxes: list[BracketBox] = []

        def place(game: BracketGame) -> BracketBox:
            earlier = [other for other in games if other.rounds_left > game.rounds_left]
            latest = {team: other for other in earlier for team in other.team_ids}
            feeders = {latest[team]: team for team in game.team_ids if team in latest}
            fed = [place(other) for other in sorted(feeders, key=games.index)]
            below = max((box.y for box in boxes), default=HEADING - ROW / 2) + ROW
            y = sum(box.y for box in fed) / len(fed) if fed else below
            slots = self._slots(game)
            if len(fed) == 2 and feeders[fed[0].game] != game.team_ids[0]:
                slots.reverse()  # Each team stays on the side that it came from.
            x = rounds.index(game.rounds_left) * COLUMN
            boxes.append(BracketBox(game, x, y, slots, [(box.x, box.y) for box in fed]))
            return boxes[-1]

        place(games[-1])
        headings = [self._round(left) or f"Round {n}" for n, left in enumerate(rounds, 1)]
        return Panel(title, headings, boxes)

    def _slots(self, game: BracketGame) -> list[BracketLine]:
        slots = []
        for team_id, seed, wins in zip(game.team_ids, game.seeds, game.wins, strict=True):
            team = self._forecast.team(team_id)
            figure = self._figure(game, team, wins)
            room = COLUMN - GUTTER - 32 - text_width(figure, NAME_SIZE - 1)
            name = short_name(team)
            if text_width(name, NAME_SIZE) > room:
                name = name.replace(" State", " St.")
            name = fit(name, room, NAME_SIZE)
            slots.append(
                BracketLine(team, name, team_color(team), seed, figure, team_id == game.winner)
            )
        return slots

    def _figure(self, game: BracketGame, team: Team, wins: int) -> str:
        """The figure beside a team: its score, its series wins or its chance of advancing."""
        if game.decided:
            scores = self._scores.get((False, frozenset(game.team_ids)))
            if not (scores or any(game.wins)):  # A walkover, or a result that is not on record.
                return ""
            return str(scores[team.team_id]) if scores and sum(game.wins) <= 1 else str(wins)
        key = ROUND_KEYS[min(game.rounds_left, len(ROUND_KEYS)) - 1]
        chance = ""
        if self._decides_title and key in team.odds:
            chance = phrases.chance(team, key)
        return f"({wins}) {chance}".strip() if any(game.wins) else chance
