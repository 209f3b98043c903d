"""The tables that describe a league, as column names and pandas types.

Their names are those of the documented file format. Importers and feeds produce these tables,
the store keeps them, and `History` reads them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

import pandas as pd
from pandas.api.types import pandas_dtype

OUTSIDER = 0  # The id of a side from outside the league, such as a Division II school.
GAME_KEY = ["date", "home_id", "away_id"]

POSTSEASON_TYPES = ("playoff", "conf_tournament", "ncaa_tournament", "other_postseason")
UNCOUNTED_TYPES = ("allstar", "exhibition")
# A Cup final is rated but outside the standings.
GAME_TYPES = ("regular", *POSTSEASON_TYPES, "cup_final", *UNCOUNTED_TYPES)
PENDING = ("scheduled", "live")
PLAYED = ("final", "forfeit")  # Only these have scores. A forfeit is in the record, but not rated.
CALLED_OFF = ("postponed", "cancelled")
STATUSES = (*PENDING, *PLAYED, *CALLED_OFF)

POSSESSION_TOTALS = ("fga", "oreb", "to", "fta")  # A team's totals that give its possessions.
FACTOR_TOTALS = ("fgm", "tpm", "ftm", "dreb")  # Those that the four factors need besides.
BOX_TOTALS = tuple(
    f"{side}_{total}" for side in ("home", "away") for total in POSSESSION_TOTALS + FACTOR_TOTALS
)


@dataclass(frozen=True)
class Schema:
    """One table's name and its columns' types. An empty cell is unknown."""

    name: str
    columns: Mapping[str, str]

    def conform(self, frame: pd.DataFrame | None = None) -> pd.DataFrame:
        """Return exactly this table's columns, in order and typed; missing ones come blank."""
        if frame is None:
            return self._empty.copy(deep=False)
        table = frame.reindex(columns=list(self.columns))
        # Only those that need it, as `astype` on all of them splits the table and slows its use.
        kinds = zip(self.columns.items(), table.dtypes, strict=True)
        if wrong := {name: kind for (name, kind), has in kinds if has != kind}:
            table[list(wrong)] = table[list(wrong)].astype(wrong)
        return table

    @cached_property
    def _empty(self) -> pd.DataFrame:
        kinds: dict[str, Any] = {name: pandas_dtype(kind) for name, kind in self.columns.items()}
        return pd.DataFrame({name: pd.array([], kind) for name, kind in kinds.items()})


def plain_values(column: "pd.Series[Any]") -> list[Any]:
    """A column as Python's own values, with None for an unknown one."""
    return (
        column.astype(object).where(column.notna(), None).tolist()
        if column.hasnans
        else column.tolist()
    )


GAMES = Schema(
    "games",
    {
        "season": "int64",  # The year in which the season ends.
        "date": "datetime64[s]",  # The US Eastern day.
        "home_id": "int64",
        "away_id": "int64",
        "home_name": "str",
        "away_name": "str",
        "neutral": "boolean",
        "home_score": "float64",
        "away_score": "float64",
        "overtimes": "float64",
        "status": "str",
        "game_type": "str",
        "conference_game": "boolean",
        "tournament": "str",
        "round": "str",
        "tip_time": "datetime64[s, UTC]",
        "espn_game_id": "Int64",
        "possessions": "float64",  # Per side, overtime included.
        **dict.fromkeys(BOX_TOTALS, "float64"),
    },
)
TEAMS = Schema(
    "teams",
    {
        "season": "int64",
        "team_id": "int64",
        "name": "str",
        "conference": "str",  # A short key, such as `ivy`.
        "conference_name": "str",
        "nickname": "str",
        "abbreviation": "str",
        "color": "str",  # Six hex digits.
        "kaggle_id": "Int64",
    },
)
# Bart Torvik's season tables. A season's figures are its outcome, so only later seasons use them.
PLAYER_FIGURES = (
    *("games", "min_pct", "minutes_per_game", "points_per_game", "usage", "ortg"),
    *("porpag", "dporpag", "bpm", "obpm", "dbpm"),
)
PLAYERS = Schema(
    "players",
    {
        "season": "int64",
        "team_id": "int64",
        "player_id": "int64",
        "player": "str",
        "class": "str",
        "height": "str",
        "recruit_score": "float64",
        **dict.fromkeys(PLAYER_FIGURES, "float64"),
    },
)
# ESPN's player box scores, under ESPN's player ids, which are not Torvik's.
GAME_FIGURES = (
    *("minutes", "points", "fgm", "fga", "tpm", "tpa", "ftm", "fta"),
    *("oreb", "dreb", "assists", "steals", "blocks", "turnovers", "fouls", "plus_minus"),
)
# A row for everyone listed in a game. An absent player often has none.
PLAYER_GAMES = Schema(
    "player_games",
    {
        "season": "int64",
        "date": "datetime64[s]",  # The game's, as in `games`.
        "espn_game_id": "Int64",  # The box score's own, which its game may lack.
        "team_id": "int64",
        "player_id": "int64",
        "player": "str",
        "starter": "bool",
        "played": "bool",  # If not, the figures are blank. Under half a minute is 0 minutes.
        **dict.fromkeys(GAME_FIGURES, "float64"),
    },
)
BOX_FIGURES = ("games", "starts", *GAME_FIGURES)
PLAYER_TOTALS = Schema(
    "player_totals",
    {
        "season": "int64",
        "team_id": "int64",
        "player_id": "int64",
        "player": "str",
        **dict.fromkeys(BOX_FIGURES, "float64"),
    },
)
ROSTERS = Schema(
    "rosters",
    {
        "season": "int64",
        "team_id": "int64",
        "player_id": "int64",  # ESPN's.
        "player": "str",
        "class": "str",  # Fr, So, Jr or Sr.
        "height": "str",  # Feet and inches, as 6-2.
    },
)
RECRUITS = Schema(
    "recruits",
    {
        "season": "int64",
        "rank": "float64",  # National, within the class.
        "player": "str",
        "position": "str",
        "rating": "float64",
        "team_id": "Int64",
    },
)
SEEDS = Schema(
    "tournament_seeds",
    {
        "season": "int64",
        "team_id": "int64",
        "region": "str",  # W meets X in a national semifinal, and Y meets Z.
        "seed": "int64",
        "region_name": "str",  # Of a region that goes by a letter, where it is known.
    },
)
ADJUSTMENTS = Schema(
    "adjustments",
    {
        "team_id": "int64",
        "first_day": "datetime64[s]",
        "last_day": "datetime64[s]",
        "points": "float64",  # Added to the team's margin in its games on those days.
        "note": "str",
    },
)
# From the least likely to play to the likeliest.
AVAILABILITY = ("out", "doubtful", "questionable", "day_to_day", "probable")
# A row for each stretch in which ESPN's injury list said one thing of a player.
INJURY_REPORTS = Schema(
    "injury_reports",
    {
        "season": "int64",
        "team_id": "int64",
        "player_id": "int64",
        "player": "str",
        "status": "str",  # One of `AVAILABILITY`.
        "injury": "str",  # As "knee". Blank for another cause, such as a coach's decision.
        "note": "str",
        "expected_return": "datetime64[s]",
        "seen_at": "datetime64[s, UTC]",  # When Hoopcast first saw it.
        "confirmed_on": "datetime64[s]",  # The last day on which the list showed it.
        "ended_at": "datetime64[s, UTC]",  # When the list first said otherwise.
    },
)
# The operator's entries, made with `hoopcast out`.
RULED_OUT = Schema(
    "ruled_out",
    {
        "team_id": "int64",
        "player_id": "int64",
        "player": "str",
        "first_day": "datetime64[s]",
        "last_day": "datetime64[s]",
        "note": "str",
        "entered_on": "datetime64[s]",
    },
)
# What `History.absences` makes of those two.
ABSENCES = Schema(
    "absences",
    {
        "team_id": "int64",
        "player_id": "int64",
        "player": "str",
        "first_day": "datetime64[s]",
        "last_day": "datetime64[s]",  # Of a report: the last that it speaks for, not a return.
        "status": "str",  # One of `AVAILABILITY`.
        "source": "str",  # `report` or `operator`.
        "injury": "str",  # Only a report gives one, and nobody else may be called injured.
        "note": "str",
        "expected_return": "datetime64[s]",  # A report's own guess.
    },
)

SCHEMAS: Mapping[str, Schema] = MappingProxyType(
    {
        table.name: table
        for table in (
            *(GAMES, TEAMS, PLAYERS, PLAYER_GAMES, PLAYER_TOTALS, ROSTERS, RECRUITS, SEEDS),
            *(ADJUSTMENTS, INJURY_REPORTS, RULED_OUT),
        )
    }
)
