"""What a row of headers means: each column's own name, and the kind of file."""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import product

from hoopcast.feeds import sportsdataverse
from model.tables import TABLES


class Layout(Enum):
    """A kind of file, as the columns that give it away. "a|b" is either; the first fit wins."""

    RELEASE = ""  # SportsDataverse's, which the feeds recognise.
    KAGGLE_RESULTS = "Season DayNum WTeamID WScore LTeamID LScore WLoc"
    KAGGLE_CONFERENCE_GAMES = "Season ConfAbbrev DayNum WTeamID LTeamID"
    KAGGLE_SEASONS = "Season DayZero"
    KAGGLE_TEAMS = "TeamID TeamName"
    KAGGLE_CONFERENCES = "Season TeamID ConfAbbrev"
    KAGGLE_SEEDS = "Season Seed TeamID"
    GAMES = "date|day home_name|home_id away_name|away_id"
    TEAM_GAMES = "date|day name|team_id opponent_name|opponent_id location"
    PLAYERS = "season name|team_id player_id"
    RECRUITS = "season rank player"
    TOURNAMENT_SEEDS = "season name|team_id region seed"
    TEAMS = "name|team_id"

    @property
    def kaggle(self) -> bool:
        return self.name.startswith("KAGGLE")

    def lacks(self, columns: Sequence[str]) -> list[str]:
        """The first name of each needed column that is not among `columns`."""
        choices = (needed.split("|") for needed in self.value.split())
        return [names[0] for names in choices if set(names).isdisjoint(columns)]


_SIDES = {
    "home": ("home", "host", "hosts", "h"),
    "away": ("away", "visitor", "visitors", "visiting", "vis", "road", "guest", "guests", "a", "v"),
    "opponent": ("opponent", "opp", "opponents"),
}
_SCORE = ("score", "pts", "points", "final", "finalscore")
_FIELDS = {"name": ("", "name", "school", "neutral"), "id": ("id",), "score": _SCORE}
_OTHER_SPELLINGS = {
    "date": ("gamedate", "matchdate", "dateplayed", "gameday", "datetime"),
    "name": ("team", "teamname", "school", "teams"),
    "team_score": ("teamscore", "teampoints", "teampts", "tm", "pointsfor", "pf"),
    "opponent_score": ("pointsagainst", "pa"),
    "score": _SCORE,
    "location": ("location", "site", "loc", "homeaway", "ha", "han", "venue"),
    "neutral": ("neutralsite", "neutralcourt", "neutralfloor", "isneutral"),
    "overtimes": ("ot", "ots", "overtime", "numot"),
    "conference": ("conf",),
    "tip_time": ("tipoff", "tip"),
    **{name: (name,) for name in ("year", "month", "day", "forfeit", "d1")},
}
_SPELLINGS = {
    **{column.replace("_", ""): column for table in TABLES.values() for column in table.columns},
    **{
        text: f"{side}_{field}"
        for side, field in product(_SIDES, _FIELDS)
        for who, team, what in product(_SIDES[side], ("", "team"), _FIELDS[field])
        for text in (who + team + what, team + what + who)
        if len(text) > 1 and text not in ("teama", "teamh", "teamv")  # Team A may be either side.
    },
    **{text: column for column, texts in _OTHER_SPELLINGS.items() for text in texts},
}
_SCORE_AFTER = {f"{side}_name": f"{side}_score" for side in _SIDES} | {"name": "team_score"}
_NOT_IN_A_TEAM_LIST = {"date", "day", "player", "seed", "opponent_name", "score", "team_score"}


def column_names(headers: Sequence[str]) -> list[str]:
    """Our name for each header that has one; any other stays as it is."""
    names: list[str] = []
    for header in headers:
        spellings = (
            re.sub(r"[\W_]", "", text.casefold()) for text in (header, header.split("(")[0])
        )
        name = next((_SPELLINGS[text] for text in spellings if text in _SPELLINGS), header)
        # In "Visitor, PTS, Home, PTS" a score belongs to the team before it.
        names.append(_SCORE_AFTER.get(names[-1], name) if name == "score" and names else name)
    if "date" in names and "day" in names:
        names[names.index("day")] = "weekday"
    return names


def recognise(headers: Sequence[str]) -> tuple[Layout, list[str]] | None:
    """The kind of file that has these headers, and the names of its columns."""
    if sportsdataverse.recognise(headers):
        return Layout.RELEASE, list(headers)
    names = column_names(headers)
    for layout in Layout:
        columns = list(headers) if layout.kaggle else names
        fits = layout is not Layout.RELEASE and not layout.lacks(columns)
        if fits and (layout is not Layout.TEAMS or _lists_teams(names)):
            return layout, columns
    return None


def _lists_teams(names: list[str]) -> bool:
    """A column of teams is in nearly every file, so a list of members must look like one."""
    plain = set(names) <= {*TABLES["teams"].columns, ""}
    return (plain or "conference" in names) and _NOT_IN_A_TEAM_LIST.isdisjoint(names)


def missing_from_results(headers: Sequence[str]) -> list[str]:
    """For headers that come close to a results sheet's, the columns that they lack."""
    names = column_names(headers)
    for layout in (Layout.GAMES, Layout.TEAM_GAMES):
        if len(layout.lacks(names)) == 1:
            return layout.lacks(names)
    return Layout.GAMES.lacks(names) if {"home_score", "away_score"} <= set(names) else []
