"""Describes the players for a forecast: ratings, minutes, and the absences that move a number."""

from collections import defaultdict
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from msgspec.structs import replace

from hoopcast.model.arrays import Floats
from hoopcast.model.data.history import History
from hoopcast.model.data.schemas import plain_values
from hoopcast.model.data.season import Season
from hoopcast.model.forecast.parts import Absence, Game, Team
from hoopcast.model.forecast.players import Player
from hoopcast.model.ratings.interface import SeasonRatings
from hoopcast.model.ratings.lineups import Lineups
from hoopcast.model.ratings.lineups.availability import NO_ENTRY, Chances
from hoopcast.model.ratings.lineups.box_lines import GAME_MINUTES
from hoopcast.model.ratings.lineups.careers import ROTATION_MINUTES
from hoopcast.model.ratings.lineups.squads import ON_COURT

RANKED_MINUTES = 10  # A ranked player has this many for each of the team's box scores.
NOTABLE_POINTS = 0.2  # A game names an absence that moves its spread by this much.
# Points per 40 minutes, by judgement: the spread of what box scores never show of a player.
UNSEEN_VALUE = 1.2


def with_players(
    history: History, season: Season, ratings: SeasonRatings, teams: list[Team], games: list[Game]
) -> tuple[list[Team], list[Game], list[Player]]:
    """The teams with their full strength, the games with their absences, and the players."""
    if ratings.lineups is None:
        return teams, games, []
    absences = _Absences(history, season, ratings.lineups)
    games = [absences.named_in(game) for game in games]
    players = _players(history, season, ratings, ratings.lineups, absences)
    lost: dict[int, float] = defaultdict(float)
    for player in players:
        lost[player.team_id] += max(player.absence.points, 0) if player.absence else 0
    teams = [
        replace(team, full_strength=team.rating + lost[team.team_id])
        if team.team_id in lost
        else team
        for team in teams
    ]
    return teams, games, players


class _Absences:
    """Puts points and words to the latest squads' chances of playing."""

    def __init__(self, history: History, season: Season, lineups: Lineups) -> None:
        self._outlook, self._squads = lineups.outlooks[-1], lineups.outlooks[-1].squads
        self.next_game = self._outlook.next_chances()
        self.worth = self._squads.worth(self.next_game.plays)
        self.team_ids = season.team_ids[self._squads.stints.team]
        self._entries = history.absences.fillna({"injury": "", "note": ""})
        self._by_day: dict[date, tuple[Floats, dict[int, list[Absence]]]] = {}
        self.named = np.zeros(len(self.team_ids), bool)  # The stints named for some game to come.

    def of(self, stint: int, chances: Chances) -> Absence:
        chance = float(chances.plays[stint])
        absence = Absence(
            player_id=int(self._squads.stints.player_id[stint]),
            team_id=int(self.team_ids[stint]),
            points=float(self.worth[stint]) * (1 - chance),
            chance=chance,
            games_missed=int(self._squads.missed[stint]),
        )
        if chances.entry[stint] == NO_ENTRY:
            return absence
        entry = self._entries.iloc[chances.entry[stint]]
        until = entry.last_day
        if entry.source == "report":
            until = entry.expected_return - pd.Timedelta(days=1)
        words = {name: entry[name] for name in ("source", "status", "injury", "note")}
        return replace(absence, **words, until=None if pd.isna(until) else until.date())

    def stints(self, chances: Chances, least_points: float = 0) -> list[int]:
        """Who may not play: those with an entry, and any others whose absence is worth a word."""
        squads, points = self._squads, np.abs(self.worth * (1 - chances.plays))
        matters = (squads.usual_minutes >= ROTATION_MINUTES) | (points >= NOTABLE_POINTS)
        inferred = squads.on_team & (chances.plays < 1) & matters
        absent = (inferred | (chances.entry != NO_ENTRY)) & (points >= least_points)
        stints: list[int] = np.flatnonzero(absent & squads.known[squads.stints.team]).tolist()
        return stints

    def named_in(self, game: Game) -> Game:
        """A game still to come, with the absences that are in its prediction."""
        if game.played or game.prediction is None:
            return game
        by_team = self._on(game.day)[1]
        named = [*by_team[game.home_id], *by_team[game.away_id]]
        return replace(game, absences=sorted(named, key=lambda absence: -absence.points))

    def availability(self, season: Season) -> Floats:
        """Each player's average chance of playing in their team's games to come."""
        team, ahead = self._squads.stints.team, season.games[~season.games.played]
        games, chances = np.zeros(len(team)), np.zeros(len(team))
        for day, today in ahead.groupby(ahead.date.dt.date)[["home", "away"]]:
            plays = season.tally(today.to_numpy().ravel())[team]
            games, chances = games + plays, chances + plays * self._on(day)[0]
        return np.where(games > 0, chances / np.maximum(games, 1), self.next_game.plays)

    def _on(self, day: Any) -> tuple[Floats, dict[int, list[Absence]]]:
        if day not in self._by_day:
            chances, by_team = self._outlook.chances_on(np.datetime64(day)), defaultdict(list)
            for stint in self.stints(chances, NOTABLE_POINTS):
                by_team[int(self.team_ids[stint])].append(self.of(stint, chances))
                self.named[stint] = True
            self._by_day[day] = chances.plays, by_team
        return self._by_day[day]


def _players(
    history: History, season: Season, ratings: SeasonRatings, lineups: Lineups, absences: _Absences
) -> list[Player]:
    squads, chances = lineups.outlooks[-1].squads, absences.next_game
    stints, value = squads.stints, squads.value[:, 0].astype(float)
    minutes = stints.minutes(squads.usual_minutes, chances.plays)
    # What the box scores leave unexplained of a team's rating is shared among those on the floor.
    unexplained = (ratings.rating - squads.lineups(chances.plays)[:, 0]) / ON_COURT
    team_doubt = 0 if ratings.uncertainty is None else ratings.uncertainty[-1][stints.team]
    known = minutes * (1 - lineups.inexperience)  # Shrinking took this share from the spread.
    spread = minutes @ value**2 / max(known.sum(), GAME_MINUTES)
    variance = spread * lineups.inexperience + UNSEEN_VALUE**2 + (team_doubt / ON_COURT) ** 2
    table = pd.DataFrame(
        {
            "player_id": stints.player_id,
            "team_id": absences.team_ids,
            "rating": value + unexplained[stints.team],
            "uncertainty": np.sqrt(variance),
            "minutes": minutes,
            "usual_minutes": squads.usual_minutes.astype(float),
            "worth": absences.worth,
            "at_stake": absences.worth * absences.availability(season),
        }
    )
    listed = squads.on_team | (chances.entry != NO_ENTRY) | absences.named
    table = table[listed & squads.known[stints.team]]
    table = table.sort_values("minutes").drop_duplicates("player_id", keep="last")
    lines = history.player_games(season.year)
    table = table.join(_averages(lines).reindex(table.player_id, fill_value=0), on="player_id")
    table["name"] = table.player_id.map(_names(history, season.year, lines)).fillna("Unknown")
    box_scores = table.team_id.map(lines.groupby("team_id").date.nunique())
    ranked = table.games * table.minutes_per_game >= RANKED_MINUTES * box_scores
    table["rank"] = table.rating[ranked].rank(method="first", ascending=False).astype("Int64")
    table = table.sort_values(["rank", "rating", "player_id"], ascending=[True, False, True])
    absent = {stint: absences.of(stint, chances) for stint in absences.stints(chances)}
    table["absence"] = pd.Series(list(map(absent.get, table.index)), table.index, object)
    columns = (plain_values(table[name]) for name in Player.__struct_fields__)
    return [Player(*fields) for fields in zip(*columns, strict=True)]


def _averages(lines: pd.DataFrame) -> pd.DataFrame:
    """Each player's games and starts, and figures per game, by id."""
    played = lines.loc[
        lines.played, ["player_id", "starter", "minutes", "points", "oreb", "dreb", "assists"]
    ]
    by_player = played.assign(rebounds=played.oreb + played.dreb).groupby("player_id")
    averages = by_player[["minutes", "points", "rebounds", "assists"]].mean().fillna(0)
    return averages.add_suffix("_per_game").assign(
        games=by_player.size(), starts=by_player.starter.sum()
    )


def _names(history: History, year: int, lines: pd.DataFrame) -> "pd.Series[str]":
    """The latest spelling of each player's name, by id."""
    sources = (history.player_totals(year - 1), history.rosters, history.absences, lines)
    named = pd.concat(source[["player_id", "player"]] for source in sources).dropna()
    return named.drop_duplicates("player_id", keep="last").set_index("player_id").player
