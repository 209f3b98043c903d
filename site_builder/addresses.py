"""The path of each page, from the top of the site. The bot's links use these too."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import TypeVar

from hoopcast.model.data.game_ids import first_day
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game

Key = TypeVar("Key")
LIVE_FILE = "live.json"  # At the top of the site.
LONGEST_SLUG = 60  # Characters.


class Addresses:
    """The paths of one league's pages, such as "/ncaam/teams/yale.html"."""

    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self.folder = f"/{forecast.league}"
        self.odds = f"{self.folder}/index.html"
        self.rankings = f"{self.folder}/rankings.html"
        self.players = f"{self.folder}/players.html"
        self.games = f"{self.folder}/games/index.html"
        self.game_details_folder = f"{self.folder}/games/details"
        self.standings = f"{self.folder}/standings.html"
        self.bracket = f"{self.folder}/bracket.html"
        self.matchup = f"{self.folder}/matchup.html"
        self.record = f"{self.folder}/record.html"
        self.downloads = f"{self.folder}/data/index.html"
        self.image = f"{self.folder}/preview.png"

    def team(self, team_id: int) -> str:
        return f"{self.folder}/teams/{self._team_slugs[team_id]}.html"

    def table(self, key: str) -> str:
        """A conference's page, or the standings of a league with one table."""
        if not self._forecast.has_conferences:
            return self.standings
        return f"{self.folder}/conferences/{self._table_slugs[key]}.html"

    def day(self, day: date) -> str:
        return f"{self.folder}/games/{day.isoformat()}.html"

    def game(self, game: Game) -> str:
        """A game's lasting address: its card on the page of the day first set for it."""
        page = self.day(first_listed(game))
        return f"{page}#{game.game_id}" if game.game_id else page

    def game_details(self, table: str | None) -> str:
        """The file with the details of a table's games, or of those of the teams in no table."""
        name = "no_table" if table is None else self._table_slugs[table]
        return f"{self.game_details_folder}/{name}.js"

    def game_charts(self, day: date) -> str:
        """The file with the win probability charts of a day's finished games."""
        return f"{self.folder}/games/charts/{day}.js"

    def earlier_odds(self, day: date) -> str:
        return f"{self.folder}/odds/{day}.html"

    def pairing(self, first_id: int, second_id: int) -> str:
        """The matchup tool, showing two teams' next meeting or else a neutral floor."""
        return f"{self.matchup}#first={first_id}&second={second_id}"

    def what_if(self, team_id: int) -> str | None:
        """The what-if tool, showing one team's games. None if it has no table or none to pick."""
        table = self._forecast.team(team_id).table
        if table is None or team_id not in self._teams_with_picks:
            return None
        return f"{self.table(table)}#what-if&team={team_id}"

    @cached_property
    def _teams_with_picks(self) -> set[int]:
        """Those with a game to come. Once a national field is set, no game can change a table."""
        forecast, inputs = self._forecast, self._forecast.simulator
        if forecast.over or (inputs.selection and inputs.selection.lines):
            return set()
        playing = {*inputs.schedule.home.tolist(), *inputs.schedule.away.tolist()}
        return {forecast.teams[position].team_id for position in playing}

    @cached_property
    def _team_slugs(self) -> dict[int, str]:
        return _slugs({team.team_id: team.name for team in self._forecast.teams})

    @cached_property
    def _table_slugs(self) -> dict[str, str]:
        return _slugs({table.key: table.short_name for table in self._forecast.tables})


def league_of(path: str) -> str:
    """The key of the league that a file belongs to, from its path in the site's folder."""
    return path.partition("/")[0]


def first_listed(game: Game) -> date:
    """The day of a game's address, which stays the same if the game is moved."""
    return first_day(game.game_id) or game.day


def _slugs(names: Mapping[Key, str]) -> dict[Key, str]:
    """A file name for each name. Those that would be the same are numbered."""
    taken: dict[str, Key] = {}
    for key, name in names.items():
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = "-".join(re.findall("[a-z0-9]+", re.sub("['&.]", "", plain)))[:LONGEST_SLUG]
        slug, number = stem, 0
        while not slug or slug in taken:
            number += 1
            slug = f"{stem}_{number}".lstrip("_")
        taken[slug] = key
    return {key: slug for slug, key in taken.items()}
