"""Everything known about a league, and its division into seasons."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from model.directory import directory
from model.leagues import League
from model.season import Season
from model.tables import OUTSIDER, POSTSEASON_TYPES, TABLES

RESULT_COLUMNS = ["home_score", "away_score", "overtimes", "possessions"]
GAMES_TO_KNOW_MEMBERS = 3  # For the average team that has been seen.


@dataclass(frozen=True, eq=False)
class History:
    """A league's tables, shaped as in `model.tables`, with games in date order."""

    league: League
    games: pd.DataFrame
    teams: pd.DataFrame
    players: pd.DataFrame
    player_totals: pd.DataFrame
    rosters: pd.DataFrame
    recruits: pd.DataFrame
    tournament_seeds: pd.DataFrame
    adjustments: pd.DataFrame
    _built: dict[int, Season] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, league: League, tables: Mapping[str, pd.DataFrame]) -> "History":
        """Gather tables by name. Games that count for nothing are left out."""
        frames = {name: table.conform(tables.get(name)) for name, table in TABLES.items()}
        games = frames["games"].fillna({"neutral": False, "game_type": "regular"})
        counts = ~games.game_type.isin(["allstar", "exhibition"])
        games = games[counts & ~games.status.isin(["postponed", "cancelled"])]
        # A total order, so that the order of a file's rows changes no forecast.
        order = ["date", "tip_time", "home_id", "away_id", "home_score", "away_score"]
        frames["games"] = games.astype({"neutral": bool}).sort_values(order, ignore_index=True)
        return cls(league, **frames)

    def as_of(self, day: date, season: int | None = None) -> "History":
        """What was known at the end of `day`, which by default is in the season of its date.

        Later regular-season games of that season become its schedule. Later postseason games
        and later seasons are unknown, and so is a bracket not yet announced.
        """
        cutoff = pd.Timestamp(day)
        season = season or self.league.season_of(day)
        games = self.games[self.games.season <= season]
        games = games[(games.date <= cutoff) | (games.game_type == "regular")].copy()
        later = games.date > cutoff
        games.loc[later, RESULT_COLUMNS] = np.nan
        games.loc[later, "status"] = "scheduled"
        seeds = self.tournament_seeds
        known = season if cutoff >= self.selection_day(season) else season - 1
        then = replace(
            self,
            games=games.reset_index(drop=True),
            teams=self.teams[self.teams.season <= season],
            tournament_seeds=seeds[seeds.season <= known],
        )
        for year, built in self._built.items():
            if year < season and built.games.date.max() <= cutoff:
                then._built[year] = built
        return then

    def through(self, season: int) -> "History":
        """The history without the games of later seasons."""
        return replace(self, games=self.games[self.games.season <= season])

    def selection_day(self, season: int) -> pd.Timestamp:
        """The bracket comes out on the day of the last game before the national postseason."""
        games = self.games[self.games.season == season]
        national = games.game_type.isin(set(POSTSEASON_TYPES) - {"conf_tournament"})
        opening = games.date[games.game_type == "ncaa_tournament"].min()
        last: pd.Timestamp = pd.Timestamp(games.date[~national & ~(games.date >= opening)].max())
        return last

    @cached_property
    def seasons(self) -> list[int]:
        """The seasons that have a game between two of the league's teams, oldest first."""
        between_members = (self.games.home_id != OUTSIDER) & (self.games.away_id != OUTSIDER)
        return sorted(self.games.season[between_members].unique().tolist())

    def season(self, year: int) -> Season:
        """One season's members and games. A season with no games yet keeps the last members."""
        if year not in self._built:
            games = self.games[self.games.season == year]
            self._built[year] = Season.of(
                self.league, year, self._members(year, games), games, self.adjustments
            )
        return self._built[year]

    def _members(self, year: int, games: pd.DataFrame) -> pd.DataFrame:
        """The season's list of teams if there is one; otherwise whoever has an id in its games,
        in the conference where it was last listed, or else the one that it is in today.
        Last season's teams stay until there are enough games to tell who has left.
        """
        listed = self.teams[self.teams.season == year]
        if len(listed):
            return listed
        earlier = [season for season in self.seasons if season < year]
        sides = pd.DataFrame(
            {
                "team_id": np.column_stack([games.home_id, games.away_id]).ravel(),
                "name": np.column_stack([games.home_name, games.away_name]).ravel(),
            }
        )
        named = sides[sides.team_id != OUTSIDER].groupby("team_id").last()
        if earlier and 2 * len(games) <= GAMES_TO_KNOW_MEMBERS * len(named):
            last = self.season(earlier[-1]).teams.set_index("team_id")
            named = named.combine_first(last[["name"]])
        last_listed = self.teams[self.teams.season < year].sort_values("season")
        details = last_listed.groupby("team_id").last().reindex(named.index)
        details["name"] = details.name.fillna(named.name)
        shipped = pd.DataFrame(map(vars, directory(self.league.key).values()))
        if len(shipped):
            details = details.fillna(shipped.set_index("team_id").dropna(axis=1, how="all"))
        return TABLES["teams"].conform(details.assign(season=year).reset_index())
