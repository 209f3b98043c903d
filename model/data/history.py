"""Everything known about a league, and its division into seasons."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from hoopcast.model.data.absences import absences, reports_as_of
from hoopcast.model.data.directory import directory, renamed
from hoopcast.model.data.game_ids import new_game_ids
from hoopcast.model.data.memo import Memo
from hoopcast.model.data.player_box_scores import PlayerBoxScores
from hoopcast.model.data.schemas import (
    BOX_TOTALS,
    CALLED_OFF,
    GAME_KEY,
    OUTSIDER,
    POSTSEASON_TYPES,
    SCHEMAS,
    UNCOUNTED_TYPES,
    Schema,
)
from hoopcast.model.data.season import RESULT_COLUMNS, Season
from hoopcast.model.leagues import League

GAMES_TO_KNOW_MEMBERS = 3  # For the average team that has been seen.
# A total order, so that the order of a file's rows changes no forecast.
GAME_ORDER = ["date", "tip_time", "home_id", "away_id", "home_score", "away_score"]
_GAME_ID = Schema("games", {"game_id": "str"})
Key = TypeVar("Key")


@dataclass(frozen=True)
class Archive:
    """Old seasons whose games are not read until one of those seasons is asked for."""

    seasons: list[int]
    read: Callable[[], "History"]  # Gives a history that has them.


@dataclass(frozen=True, eq=False)
class History:
    """A league's tables, shaped as in `model.data.schemas`, with games in date order.

    `games` and `called_off` lack the seasons of an `archive`, which only `season` reaches.
    """

    league: League
    games: pd.DataFrame
    teams: pd.DataFrame
    read_players: Callable[[], pd.DataFrame]  # Gives `players`, which few forecasts need.
    box_scores: PlayerBoxScores  # Read through `player_games` and `player_totals`.
    rosters: pd.DataFrame
    recruits: pd.DataFrame
    tournament_seeds: pd.DataFrame
    adjustments: pd.DataFrame
    injury_reports: pd.DataFrame  # Read through `absences`, as is the next.
    ruled_out: pd.DataFrame
    called_off: pd.DataFrame  # Cancelled and postponed regular-season games, not among `games`.
    archive: Archive | None = None
    _built: dict[int, Season] = field(default_factory=dict, init=False, repr=False)
    # It speaks for these very tables, so a history that is made from this one starts without it.
    memo: Memo = field(default_factory=Memo, init=False, repr=False)

    @classmethod
    def of(cls, league: League, tables: Mapping[str, pd.DataFrame]) -> "History":
        """Build a history from tables by name, leaving out games that count for nothing."""
        frames = {name: table.conform(tables.get(name)) for name, table in SCHEMAS.items()}
        games = frames["games"].fillna({"neutral": False, "game_type": "regular"})
        games["game_id"] = _GAME_ID.conform(tables.get("games")).game_id.array
        counts = ~games.game_type.isin(UNCOUNTED_TYPES)
        off = games.status.isin(CALLED_OFF) & (games.game_type == "regular")
        frames["called_off"] = games.loc[off, ["season", *GAME_KEY, "status"]]
        games = games[counts & ~games.status.isin(CALLED_OFF)]
        games = games.sort_values(GAME_ORDER, ignore_index=True)
        frames["games"] = games.assign(
            neutral=games.neutral.astype(bool), game_id=filled_ids(games)
        )
        box_scores = PlayerBoxScores.of(frames.pop("player_games"), frames.pop("player_totals"))
        league, players = league.with_calendar_of(games), frames.pop("players")
        return cls(
            league, read_players=lambda: players, box_scores=box_scores, archive=None, **frames
        )

    def with_memo(self, memo: Memo) -> "History":
        """The same history, whose models take from `memo` the work that it has kept."""
        same = replace(self)
        object.__setattr__(same, "memo", memo)
        return same

    @property
    def players(self) -> pd.DataFrame:
        return self.read_players()

    def player_games(self, year: int) -> pd.DataFrame:
        """One season's `PLAYER_GAMES` in date order: the members' players in each played game."""
        return self.box_scores.games(year)

    def player_totals(self, year: int) -> pd.DataFrame:
        """One season's `PLAYER_TOTALS`."""
        summing = partial(self.box_scores.totals, year)
        return self.memo.recall(pd.DataFrame, summing, "player totals", through=year)

    @cached_property
    def absences(self) -> pd.DataFrame:
        """The `ABSENCES` that were reported or entered. Of two that overlap, the later row holds.

        A report covers a game only if it was seen before the tip-off.
        """
        return absences(self.injury_reports, self.ruled_out, self.games)

    def as_of(self, day: date, season: int | None = None) -> "History":
        """What was known at the end of `day`, which by default is in the season of its date.

        Later regular-season games of that season become its schedule. Later postseason games
        and later seasons are unknown, and so is a bracket not yet announced. So are later box
        scores and injury reports, and an absence that had neither begun nor been entered.
        """
        cutoff = pd.Timestamp(day)
        season = season or self.league.season_of(day)
        listed = (self.games.date <= cutoff) | (self.games.game_type == "regular")
        games = self.games[listed & (self.games.season <= season)]
        later = games.date > cutoff
        games.loc[later, [*RESULT_COLUMNS, *BOX_TOTALS]] = np.nan
        games.loc[later, "status"] = "scheduled"
        off = self.called_off  # A game that was cancelled later was still to be played.
        seeds = self.tournament_seeds
        known = season if cutoff >= self.selection_day(season) else season - 1
        to_come = (self.games.date > cutoff) & (self.games.season == season)
        out = self.ruled_out
        then = replace(
            self,
            games=games.reset_index(drop=True),
            called_off=off.assign(status=off.status.where(off.date <= cutoff, "postponed")),
            teams=self.teams[self.teams.season <= season],
            tournament_seeds=seeds[seeds.season <= known],
            box_scores=self.box_scores.through(cutoff, season if to_come.any() else season + 1),
            injury_reports=reports_as_of(self.injury_reports, day),
            ruled_out=out[(out.first_day <= cutoff) | (out.entered_on <= cutoff)],
        )
        for year, built in self._built.items():
            if year < season and built.games.date.max() <= cutoff:
                then._built[year] = built
        return then

    def ended(self, season: int) -> "History":
        """The history without the games that one season never played."""
        unplayed = (self.games.season == season) & self.games.home_score.isna()
        return replace(self, games=self.games[~unplayed].reset_index(drop=True))

    def through(self, season: int) -> "History":
        """The history without the games of later seasons."""
        return replace(self, games=self.games[self.games.season <= season])

    def selection_day(self, season: int) -> pd.Timestamp:
        """The day the bracket comes out: that of the last game before the national postseason."""
        games = self.games[self.games.season == season]
        national = games.game_type.isin(set(POSTSEASON_TYPES) - {"conf_tournament"})
        opening = games.date[games.game_type == "ncaa_tournament"].min()
        last: pd.Timestamp = pd.Timestamp(games.date[~national & ~(games.date >= opening)].max())
        return last

    @cached_property
    def seasons(self) -> list[int]:
        """The seasons that have a game between two of the league's teams, oldest first."""
        between_members = (self.games.home_id != OUTSIDER) & (self.games.away_id != OUTSIDER)
        archived = self.archive.seasons if self.archive else []
        return archived + sorted(self.games.season[between_members].unique().tolist())

    @cached_property
    def rated_games(self) -> dict[int, int]:
        """How many rated games each of `seasons` has."""

        def count(year: int) -> int:
            return len(self.season(year).results)

        return {
            year: self.memo.recall(int, partial(count, year), "rated games", through=year)
            for year in self.seasons
        }

    def season(self, year: int) -> Season:
        """One season's members and games. A season with no games yet keeps the last members."""
        if self.archive and year < self.games.season.min():
            return self.archive.read().season(year)
        if year not in self._built:
            games = self.games[self.games.season == year]
            members = self._members(year, games)
            called_off = self.called_off[self.called_off.season == year]
            self._built[year] = Season.of(
                self.league, year, members, games, self.adjustments, called_off
            )
        return self._built[year]

    def _members(self, year: int, games: pd.DataFrame) -> pd.DataFrame:
        """The teams that are in the league in one season.

        They are the season's list of teams, if there is one. Otherwise they are whoever has an id
        in its games, each in the conference where it was last listed, or else its present one. Last
        season's teams stay until there are enough games to tell who has left.
        """
        listed = self.teams[self.teams.season == year]
        if len(listed):
            return listed
        ids = np.column_stack([games.home_id, games.away_id]).ravel()
        names = np.column_stack([games.home_name, games.away_name]).ravel()
        members = np.unique(ids[ids != OUTSIDER]).tolist()
        named = dict(zip(ids[pd.notna(names)].tolist(), names[pd.notna(names)], strict=True))
        earlier = [season for season in self.seasons if season < year]
        if earlier and 2 * len(games) <= GAMES_TO_KNOW_MEMBERS * len(members):
            last = self.season(earlier[-1])
            named = _known(dict(zip(last.team_ids.tolist(), last.teams.name, strict=True))) | named
            members = sorted({*members, *last.team_ids.tolist()})
        return self._described(members, named, year)

    def _described(self, members: list[int], named: dict[int, str], year: int) -> pd.DataFrame:
        """Rows of the `teams` table for members that no list describes.

        A team's last listing overrides its name in the games, which overrides the directory.
        """
        shipped = directory(self.league.key)
        details: dict[Any, dict[Any, Any]] = {
            team: _known(vars(shipped[team])) if team in shipped else {} for team in members
        }
        for team in details.keys() & named.keys():
            details[team]["name"] = named[team]
        if (self.teams.season < year).any():
            lists = self.teams[self.teams.season < year].sort_values("season")
            for team, last_listed in lists.groupby("team_id").last().to_dict("index").items():
                details.get(team, {}).update(_known(last_listed))
        for team_id, new in renamed(self.league.key, year).items():
            if details.get(team_id, {}).get("nickname") == shipped[team_id].nickname:
                fields = ("name", "nickname", "abbreviation")
                details[team_id] |= {key: getattr(new, key) for key in fields}
        rows = [found | {"team_id": team, "season": year} for team, found in details.items()]
        return SCHEMAS["teams"].conform(pd.DataFrame(rows))


def filled_ids(games: pd.DataFrame) -> "pd.Series[str]":
    """Return the `game_id` column, with a new id for each row that has none of its own."""
    ids = games.game_id.astype("str")
    lacking = ids.isna() | ids.duplicated()
    if lacking.any():
        new = games[lacking]
        listed = zip(new.date.dt.date, new.home_id.tolist(), new.away_id.tolist(), strict=True)
        ids[lacking] = pd.array(new_game_ids(listed, taken=ids[~lacking].tolist()), dtype="str")
    return ids


def _known(values: Mapping[Key, Any]) -> dict[Key, Any]:
    return {key: value for key, value in values.items() if not pd.isna(value)}
