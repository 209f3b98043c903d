"""Reads sheets of games, which have a row for each game or for each team in it."""

import pandas as pd

from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.dates import read_game_days, read_tip_times
from hoopcast.ingest.importers.headers import Layout
from hoopcast.ingest.importers.identities import TeamIdentifier
from hoopcast.ingest.importers.placeholders import without_placeholders
from hoopcast.ingest.importers.result_cells import with_scores
from hoopcast.ingest.importers.seasons import read_seasons
from hoopcast.ingest.importers.sheet import Column, Parser, Sheet
from hoopcast.ingest.importers.sites import with_sites
from hoopcast.ingest.importers.stages import read_game_types, with_stages
from hoopcast.model.data.schemas import BOX_TOTALS, GAMES, OUTSIDER, PLAYED
from hoopcast.model.data.sites import swap_sides
from hoopcast.model.leagues import League
from hoopcast.store.matching import MEETING, PAIR, PAIR_SCORES, match_columns
from hoopcast.store.sides import SCORES, SIDES

DETAILS: dict[str, Parser] = {
    "overtimes": cells.overtimes,
    "conference_game": cells.flag,
    "tournament": str,
    "round": str,
    "espn_game_id": cells.identifier,
    "possessions": cells.positive,
    **dict.fromkeys(BOX_TOTALS, cells.score),
}
READ = {
    *GAMES.columns,
    *("other_date", "year", "month", "day", "weekday"),
    *("forfeit", "location", "is_home", "d1", "playoff", "stage"),
}
# A sheet with no home and away is read as if its first team were at home, and then turned.
TWO_SIDES = {
    Layout.GAMES: SIDES,
    Layout.TEAM_GAMES: ("team", "opponent"),
    Layout.NUMBERED_SIDES: ("first", "second"),
    Layout.WINNERS: ("winner", "loser"),
}


def read_games(sheet: Sheet, league: League, teams: TeamIdentifier, founding: bool) -> pd.DataFrame:
    """The games of a sheet in any layout. `season_given` marks those whose season it states."""
    sheet = with_sites(_as_if_at_home(sheet))
    sheet = with_scores(sheet, teams.members, READ)
    sheet = without_placeholders(with_stages(sheet), teams)
    if unread := [name for name in sheet.cells.columns if name not in READ and sheet.has(name)]:
        teams.notes.append(f"{sheet.origin}: columns not read: {', '.join(unread)}.")
    rows = _rows(sheet, league, teams, founding)
    sites = sheet.read("location", cells.location, required=sheet.layout is not Layout.GAMES)
    if sheet.layout is Layout.GAMES:
        games = swap_sides(rows, (sites == "away").to_numpy(dtype=bool))
    else:
        games = _each_game_once(sheet, rows, sites)
    _check_repeats(sheet, games, teams)
    return games


def _as_if_at_home(sheet: Sheet) -> Sheet:
    names = {
        f"{theirs}_{field}": f"{ours}_{field}"
        for theirs, ours in zip(TWO_SIDES[sheet.layout], SIDES, strict=True)
        for field in ("name", "id", "score")
    }
    if sheet.layout is Layout.TEAM_GAMES:
        names |= {"name": "home_name"}
    # Beside `team` and `opponent`, a column `home` says where the game was, not who played.
    taken = [ours for theirs, ours in names.items() if theirs != ours and ours in sheet.cells]
    if "home_name" in taken and "is_home" not in sheet.cells:
        sheet = sheet.renamed({"home_name": "is_home"})
        if "team_score" not in sheet.cells:
            sheet = sheet.renamed({"home_score": "team_score"})
    return sheet.without(*taken).renamed(names)


def _each_game_once(sheet: Sheet, rows: pd.DataFrame, sites: Column) -> pd.DataFrame:
    """Turn rows from one team's point of view into games, which may be listed from both sides."""
    listed_by = rows.home_id
    neutral = (sites == "neutral") | rows.neutral.fillna(False).astype(bool)
    turned = (sites == "away").where(~neutral, rows.home_id > rows.away_id)
    games = swap_sides(rows.assign(neutral=neutral), turned.to_numpy(dtype=bool))

    accounts = match_columns(games).set_axis(games.index).fillna(dict.fromkeys(PAIR_SCORES, -1))
    accounts = accounts.assign(by=listed_by, host=games.home_id.where(~neutral, OUTSIDER))
    account = [*MEETING, *PAIR_SCORES, "host"]
    sides, agreeing = (accounts.groupby(by).by.transform("nunique") for by in (MEETING, account))
    sheet.refuse(
        (agreeing < sides) & (accounts.low_id != OUTSIDER),
        lambda line: f"line {_twin(accounts, line)} has this game with another score or site.",
    )
    # A fixture that one team lists twice is a doubleheader.
    accounts["turn"] = accounts.groupby([*account, "by"]).cumcount().mask(accounts.played, 0)
    return games[~accounts.duplicated([*account, "turn"]) | (accounts.low_id == OUTSIDER)]


def _rows(sheet: Sheet, league: League, teams: TeamIdentifier, founding: bool) -> pd.DataFrame:
    days = read_game_days(sheet, teams.options.day_first)
    games = pd.DataFrame(
        {"date": days, "season": read_seasons(sheet, days, league)}
        | {"tip_time": read_tip_times(sheet, days), "neutral": sheet.read("neutral", cells.flag)}
        | {"game_type": read_game_types(sheet, days, league)}
        | {column: sheet.read(column, parse) for column, parse in DETAILS.items()}
    ).join(_outcomes(sheet))
    # Benz's D1 counts the Division I teams in the game.
    members = sheet.read("d1", str)
    outside = (members == "1") & bool((members == "2").any())
    columns = [(f"{side}_id", f"{side}_name") for side in SIDES]
    home, away = teams.sides(sheet, columns, games.season, founding, outside=outside)
    sheet.refuse(
        (home.ids == away.ids) & (home.ids != OUTSIDER),
        lambda line: f"{home.names[line]} cannot play itself.",
    )
    games = games.assign(
        home_id=home.ids, away_id=away.ids, home_name=home.names, away_name=away.names
    )
    return GAMES.conform(games).assign(season_given=sheet.read("season", str).notna())


def _outcomes(sheet: Sheet) -> pd.DataFrame:
    scores = pd.DataFrame({column: sheet.read(column, cells.score) for column in SCORES})
    scores = scores.astype("float64")
    sheet.refuse(
        scores.isna().sum(axis=1) == 1,
        "only one side has a score. Give both, or neither for a game not yet played.",
    )
    # Exports of a schedule give 0-0 for a game not yet played.
    scored = scores.sum(axis=1) > 0
    status = sheet.read("status", cells.status).astype("str")
    status = status.mask(sheet.read("forfeit", cells.flag).isin([True]), "forfeit")
    sheet.refuse(status.isin(PLAYED) & ~scored, lambda line: f"a {status[line]} needs a score.")
    sheet.refuse((status == "scheduled") & scored, "a scheduled game cannot have a score.")
    status = status.fillna(scored.map({True: "final", False: "scheduled"}))
    played = status.isin(PLAYED)
    sheet.refuse(
        played & (scores.home_score == scores.away_score),
        "the scores are level, and a game cannot end in a tie.",
    )
    if sheet.layout is Layout.WINNERS:
        sheet.refuse(scores.home_score < scores.away_score, "the winner has the lower score.")
    return scores.where(played).assign(status=status)


def _check_repeats(sheet: Sheet, games: pd.DataFrame, teams: TeamIdentifier) -> None:
    """Refuse two results for the same teams and day, unless they are a club's doubleheader."""
    rows = match_columns(games).set_axis(games.index)
    sheet.refuse(
        rows.espn.notna() & rows.duplicated("espn") & ~rows.duplicated(["espn", *PAIR]),
        "an earlier game between other teams has this espn_game_id.",
    )
    rows = rows[rows.played & (rows.low_id != OUTSIDER)].drop_duplicates([*MEETING, *PAIR_SCORES])
    again = rows.duplicated([*MEETING, "tip", "espn"])
    if teams.members.listed:
        sheet.refuse(
            again,
            lambda line: (
                f"line {_twin(rows, line)} has this game with another score. Remove one or, if "
                "the teams met twice that day, give each game a tip_time."
            ),
        )
    elif again.any():
        teams.notes.append(
            f"{sheet.origin}, line {again.idxmax()}: these teams met twice that day. "
            f"Such games, {again.sum()} in all, are taken as doubleheaders."
        )


def _twin(rows: pd.DataFrame, line: int) -> int:
    """Find another line with the same teams on the same day."""
    same = (rows[MEETING] == rows.loc[[line], MEETING].to_numpy()).all(axis=1)
    return int(rows.index[same].drop([line])[0])
