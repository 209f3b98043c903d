"""Reads Kaggle's March Mania files, in which teams are matched by name and days are numbered."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.dates import read_days
from hoopcast.ingest.importers.headers import KAGGLE_TOTALS, Layout
from hoopcast.ingest.importers.identities import TeamIdentifier
from hoopcast.ingest.importers.sheet import Column, Parser, Sheet
from hoopcast.model.data.schemas import GAMES, OUTSIDER, SEEDS, TEAMS
from hoopcast.model.data.sites import swap_sides
from hoopcast.model.errors import UserError

PREFIXES = {"ncaam": "M", "ncaaw": "W"}  # Of the file names. One folder holds both.
TEAM_IDS = {"M": cells.WholeNumber(1000, 1999), "W": cells.WholeNumber(3000, 3999)}
SELECTION_SUNDAY = 132  # Kaggle's number for it in every season.
DIRECTORY_BEGINS = 2010  # The first season for which it has both college leagues whole.
DAY_NUMBER = cells.WholeNumber(0, 200)
GAME_KEY = ["Season", "DayNum", "WTeamID", "LTeamID"]


def for_other_league(path: Path, league_key: str) -> bool:
    """Whether a file's name is Kaggle's for the other sex, as WTeams.csv is for the men."""
    others = set(PREFIXES.values()) - {PREFIXES.get(league_key)}
    return path.name[0] in others and path.name[1:2].isupper()


def read_kaggle(
    sheets: Sequence[Sheet], league_key: str, teams: TeamIdentifier
) -> list[tuple[str, pd.DataFrame]]:
    """Convert one league's Kaggle files into the model's tables, each with its name."""
    if league_key not in PREFIXES:
        raise UserError(f"{sheets[0].origin} is Kaggle's, whose files are for ncaam and ncaaw.")
    prefix = PREFIXES[league_key]
    given: dict[Layout, list[Sheet]] = defaultdict(list)
    for sheet in sheets:
        given[sheet.layout].append(sheet)

    def needed(layout: Layout, name: str) -> Sheet:
        if not given[layout]:
            raise UserError(
                f"{sheets[0].origin} needs Kaggle's {prefix}{name}.csv. Import the whole folder."
            )
        return given[layout][0]

    listed = needed(Layout.KAGGLE_TEAMS, "Teams")
    folder = _Folder(_teams(listed, _last_seasons(sheets), prefix, teams))
    tables = [("teams", folder.members(sheet)) for sheet in given[Layout.KAGGLE_CONFERENCES]]
    for sheet in given[Layout.KAGGLE_SEEDS]:
        seeds = _with_region_names(folder.seeds(sheet), given[Layout.KAGGLE_SEASONS])
        tables.append(("tournament_seeds", seeds))
    if given[Layout.KAGGLE_RESULTS]:
        day_zero = _days_zero(needed(Layout.KAGGLE_SEASONS, "Seasons"))
        games = pd.concat(
            folder.games(sheet, day_zero, given[Layout.KAGGLE_CONFERENCE_GAMES])
            for sheet in given[Layout.KAGGLE_RESULTS]
        )
        # The detailed files repeat the compact ones, with box totals.
        fullest_first = games.sort_values(["date", "home_fga"])
        tables.append(("games", fullest_first.drop_duplicates(["date", "home_id", "away_id"])))
    return tables


def _last_seasons(sheets: Sequence[Sheet]) -> Column:
    """By Kaggle's id, the last season in which a team plays, is seeded or has a conference."""
    seen = [
        _seasons(sheet).groupby(sheet.read(column, cells.identifier, required=True)).max()
        for sheet in sheets
        for column in ("TeamID", "WTeamID", "LTeamID")
        if column in sheet.cells and "Season" in sheet.cells
    ]
    return pd.concat(seen).groupby(level=0).max() if seen else pd.Series(dtype="int64")


def _teams(sheet: Sheet, last_seasons: Column, prefix: str, teams: TeamIdentifier) -> pd.DataFrame:
    """Map Kaggle's team ids to our ids and names. The women's list also has the men's schools."""
    kaggle_ids = sheet.read("TeamID", cells.identifier, required=True)
    ours = TEAM_IDS[prefix]
    sheet.refuse(
        ~kaggle_ids.between(ours.lowest, ours.highest),
        "this team is in the other college league. Check --league.",
    )
    sheet.refuse(kaggle_ids.duplicated(), "an earlier line has this TeamID.")
    # Schools that left Division I before the directory begins become members by their names.
    last = sheet.read("LastD1Season", cells.season).astype("float64")
    last = last.fillna(kaggle_ids.map(last_seasons).astype("float64"))
    former = (last < last.max()) | (last < DIRECTORY_BEGINS)
    used = kaggle_ids.isin(last_seasons.index)
    sheet, kaggle_ids = sheet.only(used), kaggle_ids[used]
    for name in sheet.text("TeamName")[former[used]].dropna():
        if not teams.members.candidates(name):
            teams.members.add_by_name(name)
    named = replace(sheet, cells=sheet.cells[["TeamName"]])
    seasons = pd.Series(0, sheet.cells.index)
    (side,) = teams.sides(named, [("team_id", "TeamName")], seasons, as_members=True)
    return pd.DataFrame({"team_id": side.ids, "name": side.names}).set_axis(pd.Index(kaggle_ids))


def _with_region_names(seeds: pd.DataFrame, seasons: list[Sheet]) -> pd.DataFrame:
    """Name each region as the Seasons file does. It has "TBD1" or "NA1" for an unknown name."""
    names = {
        (season, letter): name
        for sheet in seasons
        for letter in "WXYZ"
        if f"Region{letter}" in sheet.cells
        for season, name in zip(_seasons(sheet), sheet.text(f"Region{letter}"), strict=True)
        if isinstance(name, str) and not name.startswith(("TBD", "NA"))
    }
    regions = zip(seeds.season, seeds.region, strict=True)
    named = pd.Series([names.get(region) for region in regions], seeds.index)
    return SEEDS.conform(seeds.assign(region_name=named))


def _days_zero(sheet: Sheet) -> Column:
    days = read_days(sheet, day_first=False, column="DayZero")
    return days.groupby(_seasons(sheet)).first()


def _seasons(sheet: Sheet) -> Column:
    return sheet.read("Season", cells.season, required=True).astype("int64")


def _game_keys(sheet: Sheet) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([sheet.read(name, cells.number) for name in GAME_KEY])


@dataclass(frozen=True)
class _Folder:
    """Converts the sheets of one Kaggle folder, given its teams by Kaggle's id."""

    teams: pd.DataFrame

    def members(self, sheet: Sheet) -> pd.DataFrame:
        rows = self._team(sheet, "TeamID").assign(
            season=_seasons(sheet), conference=sheet.text("ConfAbbrev")
        )
        return TEAMS.conform(rows[rows.team_id != OUTSIDER])

    def seeds(self, sheet: Sheet) -> pd.DataFrame:
        code = sheet.text("Seed").str.extract(r"^([W-Z])(\d\d)[ab]?$")
        sheet.refuse(code[0].isna(), "Seed is not a region and a number, as W01 or X16a.")
        rows = self._team(sheet, "TeamID").assign(
            season=_seasons(sheet), region=code[0], seed=code[1].astype(int)
        )
        return SEEDS.conform(rows[rows.team_id != OUTSIDER])

    def games(self, sheet: Sheet, day_zero: Column, tournaments: list[Sheet]) -> pd.DataFrame:
        def column(name: str, parse: Parser) -> Column:
            return sheet.read(name, parse, required=True)

        seasons, day_number = _seasons(sheet), column("DayNum", DAY_NUMBER).astype("int64")
        sheet.refuse(~seasons.isin(day_zero.index), "the seasons file lacks this Season.")
        site = column("WLoc", cells.location)
        games = pd.DataFrame(
            {
                "season": seasons,
                "date": day_zero[seasons].to_numpy() + pd.to_timedelta(day_number, unit="D"),
                "neutral": site == "neutral",
                "overtimes": sheet.read("NumOT", cells.overtimes),
                "status": "final",
                "game_type": None,
                "tournament": sheet.read("SecondaryTourney", str),
            }
        )
        for side, letter in (("home", "W"), ("away", "L")):
            team = self._team(sheet, f"{letter}TeamID")
            games[f"{side}_id"], games[f"{side}_name"] = team.team_id, team.name
            games[f"{side}_score"] = column(f"{letter}Score", cells.score)
            for total, theirs in KAGGLE_TOTALS.items():
                games[f"{side}_{total}"] = sheet.read(letter + theirs, cells.score)
        sheet.refuse(games.home_score <= games.away_score, "WScore is not above LScore.")
        sheet.refuse(games.home_name == games.away_name, "a team cannot play itself.")
        for listing in tournaments:
            games.loc[seasons.isin(_seasons(listing)) & games.game_type.isna(), "game_type"] = (
                "regular"
            )
            games.loc[_game_keys(sheet).isin(_game_keys(listing)), "game_type"] = "conf_tournament"
        games.loc[day_number > SELECTION_SUNDAY, "game_type"] = "ncaa_tournament"
        games.loc[games.tournament.notna(), "game_type"] = "other_postseason"
        # On a neutral floor the lower id is called home, or the label would give the winner away.
        turned = (site == "away") | (games.neutral & (games.home_id > games.away_id))
        return swap_sides(GAMES.conform(games), turned.to_numpy(dtype=bool))

    def _team(self, sheet: Sheet, column: str) -> pd.DataFrame:
        ids = sheet.read(column, cells.identifier, required=True)
        sheet.refuse(~ids.isin(self.teams.index), lambda line: f"the teams file lacks {ids[line]}.")
        return self.teams.loc[ids].set_axis(ids.index).assign(kaggle_id=ids)
