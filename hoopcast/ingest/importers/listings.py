"""Reads sheets that list a season's teams, players, recruits or tournament seeds."""

import re
from collections.abc import Collection

import pandas as pd

from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.identities import TeamIdentifier
from hoopcast.ingest.importers.sheet import Column, Sheet
from hoopcast.model.data.directory import conferences, directory, renamed
from hoopcast.model.data.schemas import OUTSIDER, PLAYER_FIGURES, PLAYERS, RECRUITS, SEEDS, TEAMS
from hoopcast.model.errors import UserError
from hoopcast.model.names.spelling import key_of
from hoopcast.store.merge_seeds import LETTERS

TEAM_COLUMNS = [("team_id", "name")]
ANY_SEASON = 0  # Until the games say which seasons a list without them is for.
SEED = cells.WholeNumber(1, 64)


def read_teams(sheet: Sheet, teams: TeamIdentifier) -> pd.DataFrame:
    """Read a list of the league's teams. In a league of the user's own, it can add new ones."""
    seasons = sheet.read("season", cells.season, required=sheet.has("season"))
    seasons = seasons.astype("float64").fillna(ANY_SEASON).astype("int64")
    founding = not teams.members.listed
    (side,) = teams.sides(sheet, TEAM_COLUMNS, seasons, founding, as_members=True)
    written = sheet.text("conference")
    keys = sheet.read("conference", lambda text: _conference_key(text, not founding))
    known = keys.isin(conferences()) & (not founding)
    rows = pd.DataFrame(
        {
            "season": seasons,
            "team_id": side.ids,
            "name": side.names,
            "conference": keys,
            "conference_name": sheet.text("conference_name").fillna(
                written.mask(known | keys.isna())
            ),
            "nickname": sheet.text("nickname"),
            "abbreviation": sheet.text("abbreviation"),
            "color": sheet.read("color", cells.color),
            "kaggle_id": sheet.read("kaggle_id", cells.identifier),
        }
    )[side.ids != OUTSIDER]
    _refuse_repeats(sheet, rows, ["season", "team_id"], "team")
    teams.members.add_rows(rows)
    return TEAMS.conform(rows)


def spread_over_seasons(teams: pd.DataFrame, seasons: Collection[int]) -> pd.DataFrame:
    """Repeat the rows that name no season for each of `seasons`."""
    undated = teams.season == ANY_SEASON
    if undated.any() and not seasons:
        raise UserError("A list of teams needs a season column, or games to be imported with it.")
    copies = [teams[undated].assign(season=season) for season in sorted(seasons)]
    return pd.concat([*copies, teams[~undated]])


def under_later_names(teams: pd.DataFrame, league_key: str) -> pd.DataFrame:
    """Give a renamed team its season's name, as blanks would be filled with the former one's."""
    teams = teams.reset_index(drop=True)
    for season in teams.season.unique():
        for team_id, team in renamed(league_key, season).items():
            rows = (teams.season == season) & (teams.team_id == team_id)
            rows &= teams.name.isin([team.name, directory(league_key)[team_id].name])
            names = {"nickname": team.nickname, "abbreviation": team.abbreviation}
            teams[rows] = teams[rows].assign(name=team.name).fillna(names)
    return teams


def read_players(sheet: Sheet, teams: TeamIdentifier) -> pd.DataFrame:
    """Read players' season totals, without those of teams outside the league."""
    rows = _by_team(sheet, teams).assign(
        player_id=sheet.read("player_id", cells.identifier, required=True),
        player=sheet.text("player"),
        **{column: sheet.read(column, str) for column in ("class", "height")},
        **{name: sheet.read(name, cells.number) for name in ("recruit_score", *PLAYER_FIGURES)},
    )
    rows = rows[rows.team_id != OUTSIDER]
    _refuse_repeats(sheet, rows, ["season", "team_id", "player_id"], "player")
    return PLAYERS.conform(rows)


def read_recruits(sheet: Sheet, teams: TeamIdentifier) -> pd.DataFrame:
    """Read a class of recruits, some of whom have no team."""
    signed = sheet.read("team_id", str).notna() | sheet.text("name").notna()
    team_ids = _by_team(sheet.only(signed), teams).team_id
    rows = pd.DataFrame(
        {
            "season": sheet.read("season", cells.season, required=True),
            "rank": sheet.read("rank", cells.rank),
            "player": sheet.text("player"),
            "position": sheet.read("position", str),
            "rating": sheet.read("rating", cells.number),
        }
    )
    return RECRUITS.conform(rows.assign(team_id=team_ids[team_ids != OUTSIDER]))


def read_seeds(sheet: Sheet, teams: TeamIdentifier) -> pd.DataFrame:
    """Read the national tournament's seeds and regions."""
    rows = _by_team(sheet, teams).assign(
        region=sheet.read("region", cells.region, required=True),
        seed=sheet.read("seed", SEED, required=True),
    )
    sheet.refuse(rows.team_id == OUTSIDER, "a seed must be a member of the league.")
    _refuse_repeats(sheet, rows, ["season", "team_id"], "team")
    for _, bracket in rows.groupby("season"):
        _check_regions(sheet, bracket.region)
    return SEEDS.conform(rows)


def _check_regions(sheet: Sheet, regions: Column) -> None:
    """Refuse a season's fifth region, which is a misspelling, and letters mixed with names."""
    commonest = regions.value_counts().index[: len(LETTERS)]
    sheet.refuse(
        ~regions.isin(commonest),
        f"a bracket has four regions, and this is none of {', '.join(sorted(commonest))}.",
    )
    if regions.isin(set(LETTERS) - {"W"}).any():  # Among initials, W is the West.
        sheet.refuse(~regions.isin(LETTERS), "give every region by name, or all as W, X, Y and Z.")


def _by_team(sheet: Sheet, teams: TeamIdentifier) -> pd.DataFrame:
    seasons: Column = sheet.read("season", cells.season, required=True).astype("int64")
    (side,) = teams.sides(sheet, TEAM_COLUMNS, seasons)
    return pd.DataFrame({"season": seasons, "team_id": side.ids})


def _refuse_repeats(sheet: Sheet, rows: pd.DataFrame, key: list[str], what: str) -> None:
    """Refuse two rows with the same key and different details. An exact repeat is harmless."""
    repeats = rows[rows.duplicated(key, keep=False)].drop_duplicates()
    sheet.refuse(repeats.duplicated(key), f"an earlier line has this {what}, with other details.")


def _conference_key(text: str, division_one: bool) -> str:
    """Return a conference's key, as `ivy` for "Ivy League".

    An unknown one's is made of its name.
    """
    for known in conferences().values() if division_one else ():
        if text == known.key or key_of(text) in (key_of(known.name), key_of(known.short_name)):
            return known.key
    return re.sub(r"\W+", "_", text.casefold()).strip("_") or text
