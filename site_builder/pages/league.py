"""`LeagueView`, through which the pages read a forecast."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from functools import cached_property

from markupsafe import Markup
from msgspec.structs import replace

from hoopcast.model.data.eastern import day_start
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game, StandingsTable, Team
from hoopcast.model.live.course import Course
from hoopcast.model.pools import pool_bracket
from hoopcast.model.pools.chances import BracketChances
from hoopcast.model.questions import phrases
from hoopcast.model.questions.phrases import short_name
from hoopcast.model.race.stakes import RootingGuide, rooting_guides
from hoopcast.model.wording import formatting
from hoopcast.site_builder.addresses import Addresses
from hoopcast.site_builder.colors import team_color
from hoopcast.site_builder.pages.bracket_board import BracketBoard

ADJUSTED_MARK = Markup('<abbr title="Adjusted by the site’s operator">†</abbr>')
INELIGIBLE_MARK = Markup('<abbr title="Ineligible for {}">‡</abbr>')


class LeagueView:
    """One league's forecast, with the links, look-ups and notes that its pages share.

    Templates get it as `league`, and its `at` holds the pages' paths.
    """

    def __init__(
        self,
        forecast: Forecast,
        today: date = date.min,
        courses: Mapping[str, Course] | None = None,
    ) -> None:
        self.forecast, self._courses = forecast, courses or {}
        self._boards: dict[str | None, BracketBoard] = {}
        self.today = phrases.today(forecast, day_start(max(today, forecast.through)))
        self.at = Addresses(forecast)
        self.teams = {team.team_id: team for team in forecast.teams}
        self.tables: dict[str | None, StandingsTable] = {
            table.key: table for table in forecast.tables
        }
        self.has_conferences = forecast.has_conferences
        self.final = forecast.over
        self.started = forecast.phase != "preseason"
        self.tabs = {
            self.at.odds: "Season odds",
            self.at.rankings: "Rankings",
            self.at.games: "Games",
            self.at.standings: "Conferences" if self.has_conferences else "Standings",
            self.at.bracket: "Bracket",
            self.at.matchup: "Matchup",
            self.at.record: "Track record",
            self.at.downloads: "Data",
        }

    @property
    def identity(self) -> object:
        """The names and colors that any page may show, and that no result changes."""
        forecast = self.forecast
        return (
            (forecast.league_name, forecast.national_name, forecast.season_label),
            (forecast.model_titles[forecast.model], forecast.simulated, self.tabs),
            [(key, table.short_name) for key, table in self.tables.items()],
            [
                (team.team_id, team.table, str(self.short_links[team.team_id]))
                for team in forecast.teams
            ],
        )

    @cached_property
    def links(self) -> dict[int, Markup]:
        return {t.team_id: self._link(t, _foldable_name(t)) for t in self.forecast.teams}

    @cached_property
    def short_links(self) -> dict[int, Markup]:
        """For narrow columns, where the city of a WNBA team is left out."""
        return {t.team_id: self._link(t, short_name(t)) for t in self.forecast.teams}

    @cached_property
    def after_names(self) -> dict[int, Markup]:
        """What follows each team's name in a list of the league: any ‡, and its conference."""
        label = Markup("{} <small>{}</small>").format
        return {
            t.team_id: label(self.ineligible_mark(t), self.conference(t))
            for t in self.forecast.teams
        }

    def _link(self, team: Team, name: str) -> Markup:
        return Markup('<a class="team" style="--c:{}" href="{}">{}</a>').format(
            team_color(team), self.at.team(team.team_id), name
        )

    def course(self, game: Game) -> Course | None:
        """A finished game's chart, if it was followed live and no correction contradicts it."""
        course = self._courses.get(game.game_id)
        if not (course and game.status == "final" and course.home_id == game.home_id):
            return None
        return course if (course.score[0] > course.score[1]) == game.home_won else None

    def settled_facts(self, game: Game) -> object:
        """All that pages show of a finished game. Not its quality, which moves with the ratings."""
        return replace(game, quality=None), self.course(game), self.adjustments_to(game)

    def adjustments_to(self, game: Game) -> list[str]:
        return phrases.adjustments_to(self.forecast, game) if game.adjustment else []

    def adjusted_mark(self, team: Team) -> str:
        """A dagger for a team whose games to come are adjusted."""
        return ADJUSTED_MARK if team.adjustments and self.adjustments([team]) else ""

    def adjustments(self, teams: list[Team]) -> list[str]:
        """A note for each adjustment to these teams that bears on the season odds."""
        notes = [] if self.final else phrases.adjustment_notes(teams, self.forecast.through)
        return [f"† {note}" for note in notes]

    def ineligible_mark(self, team: Team) -> str:
        what = phrases.ruled_out_of(self.forecast, team)
        return INELIGIBLE_MARK.format(what) if what else ""

    def ineligible(self, teams: list[Team]) -> list[str]:
        return [f"‡ {note}" for note in phrases.eligibility_notes(self.forecast, teams)]

    def notes(self, teams: list[Team]) -> list[str]:
        """The notes that a reader should see before these teams' season odds."""
        return [] if self.final else self.adjustments(teams) + self.forecast.notes

    def conference(self, team: Team) -> str:
        """The short name of a team's conference. Empty in a league without conferences."""
        table = self.tables.get(team.table) if self.has_conferences else None
        return table.short_name if table else ""

    def members(self, table: StandingsTable) -> list[Team]:
        return [self.teams[team_id] for team_id in table.team_ids]

    def has(self, measure: str) -> bool:
        """Whether any team has a value for one of `Team`'s optional fields."""
        return any(getattr(team, measure) is not None for team in self.forecast.teams)

    @cached_property
    def days(self) -> dict[date, list[Game]]:
        """Each day's games, the days in order."""
        by_day = defaultdict(list)
        for game in sorted(self.forecast.games, key=lambda game: game.day):
            by_day[game.day].append(game)
        return dict(by_day)

    @cached_property
    def day_names(self) -> dict[date, str]:
        return {day: formatting.short_day(day) for day in self.days}

    @cached_property
    def schedules(self) -> dict[int, list[Game]]:
        by_team = defaultdict(list)
        for game in self.forecast.games:
            by_team[game.home_id].append(game)
            by_team[game.away_id].append(game)
        return {team_id: by_team[team_id] for team_id in self.teams}

    @cached_property
    def unplayed(self) -> list[Game]:
        return [game for game in self.forecast.games if not game.played]

    @cached_property
    def postseason_results(self) -> list[Game]:
        return [game for game in self.forecast.games if game.postseason and game.played]

    @cached_property
    def rooting_guides(self) -> dict[int, RootingGuide]:
        return rooting_guides(self.forecast, self.forecast.teams)

    def board(self, table: StandingsTable | None) -> BracketBoard:
        """A conference's tournament or else the title's. Two pages may show it."""
        key = table.key if table else None
        if key not in self._boards:
            self._boards[key] = BracketBoard(BracketChances(pool_bracket(self.forecast, table)))
        return self._boards[key]

    def to_come_in(self, table: StandingsTable) -> list[Game]:
        """The games to come with at least one side from a table."""
        return self._to_come_by_table[table.key]

    @cached_property
    def _to_come_by_table(self) -> dict[str | None, list[Game]]:
        by_table = defaultdict(list)
        for game in self.forecast.upcoming:
            sides = filter(None, map(self.teams.get, (game.home_id, game.away_id)))
            for key in {team.table for team in sides}:
                by_table[key].append(game)
        return by_table

    @cached_property
    def ahead(self) -> list[Game]:
        """The games of today and after. An earlier one that lacks a result is no longer news."""
        return [game for game in self.forecast.upcoming if game.day >= self.today]

    @cached_property
    def next_day(self) -> date | None:
        """The first day from today with a game to play."""
        return min((game.day for game in self.ahead), default=None)

    @cached_property
    def last_day(self) -> date | None:
        """The day of the latest result."""
        return max((game.day for game in self.forecast.games if game.played), default=None)


def _foldable_name(team: Team) -> str:
    """A team's name, with its city marked so that a phone can leave it out."""
    short = short_name(team)
    city = team.name.removesuffix(short)
    return Markup('<span class="city">{}</span>{}').format(city, short) if city else team.name
