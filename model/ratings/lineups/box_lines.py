"""A season's player box scores as arrays: each line's minutes and production, day by day."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools, Days, Floats, Ints
from hoopcast.model.data.season import Season

GAME_MINUTES = 40
TEAM_MINUTES = 200
FEWEST_MINUTES = 150  # A team's box score with fewer is a fragment, and is passed over.
COUNTS = (
    *("points", "fga", "tpa", "tpm", "fta", "ftm", "oreb", "dreb"),
    *("assists", "steals", "blocks", "turnovers", "fouls"),
)
# What a line says of a player. A count is against as many minutes of that game's average player.
# `on_off` is plus-minus beyond the player's share of the `margin`. `starts` and `role`, which is
# minutes in tens, show what the coach thinks.
PRODUCTION = (*COUNTS, "on_off", "margin", "starts", "role")
USUAL_STARTS, USUAL_ROLE = 0.7, 25  # Of the player on court in an average minute.


@dataclass(frozen=True)
class BoxLines:
    """Everyone listed in a season's usable box scores, in order of day."""

    day: Days
    team: Ints  # Positions in `Season.teams`.
    player_id: Ints
    played: Bools
    minutes: Floats  # Scaled so that a team's add up to 200, with or without overtime.
    production: Floats  # A column for each of `PRODUCTION`.
    # For `Season.results`, home less away in each of `COUNTS`. Zero without both box scores.
    gaps: dict[str, Floats]

    @classmethod
    def of(cls, season: Season, player_games: pd.DataFrame) -> "BoxLines":
        games, size = season.games, len(season.teams)
        day = player_games.date.to_numpy().astype("datetime64[D]")
        team = pd.Index(season.team_ids).get_indexer(pd.Index(player_games.team_id))
        side = _sides(games, day, team, size)

        def by_side(figure: str) -> Floats:
            """A figure's total for each side of each game: a row a game, with home first."""
            totals = np.bincount(side + 1, player_games[figure].fillna(0), 2 * len(games) + 1)
            return totals[1:].reshape(-1, 2).astype(float)

        team_minutes = by_side("minutes")
        whole = team_minutes >= FEWEST_MINUTES
        usable = np.flatnonzero(np.append(whole, False)[side])
        game, is_away = np.divmod(side[usable], 2)

        def column(name: str) -> Any:
            return player_games[name].to_numpy()[usable]

        # A column at a time, as a copy of them all is a college season's largest allocation.
        production, gaps = np.empty((len(PRODUCTION), len(usable))), {}
        played_minutes = np.nan_to_num(column("minutes"))
        game_minutes = np.maximum((team_minutes * whole).sum(axis=1), 1)
        for row, count in enumerate(COUNTS):
            home, away = (by_side(count) * whole).T
            average = (home + away) / game_minutes
            production[row] = np.nan_to_num(column(count)) - average[game] * played_minutes
            gaps[count] = ((home - away) * whole.all(axis=1))[games.rated.to_numpy()]
        minutes = played_minutes * TEAM_MINUTES / team_minutes[game, is_away]
        share = minutes / GAME_MINUTES
        home_margin = np.nan_to_num((games.home_score - games.away_score).to_numpy())
        margin = home_margin[game] * (1 - 2 * is_away) * share
        production[len(COUNTS) :] = (
            np.nan_to_num(column("plus_minus") - margin),
            margin * GAME_MINUTES / TEAM_MINUTES,
            (column("starter") - USUAL_STARTS) * share,
            (minutes - USUAL_ROLE) / 10 * share,
        )
        players = column("player_id"), column("played")
        return cls(day[usable], team[usable], *players, minutes, production.T, gaps)

    def on(self, day: np.datetime64) -> slice:
        """The span of one day's lines."""
        return slice(self.day.searchsorted(day), self.day.searchsorted(day, "right"))


def _sides(games: pd.DataFrame, day: Days, team: Ints, size: int) -> Ints:
    """Each line's side of a played game: twice the game's row, plus 1 if away. Else -1."""
    teams = games[["home", "away"]].to_numpy().ravel()
    days = games.date.to_numpy().astype("datetime64[D]").astype(int).repeat(2)
    sides = pd.Series(np.arange(len(teams)), days * size + teams)
    sides = sides[(teams >= 0) & games.played.to_numpy().repeat(2)]
    found = sides[~sides.index.duplicated()].reindex(day.astype(int) * size + team, fill_value=-1)
    return np.where(team >= 0, found.to_numpy(), -1)
