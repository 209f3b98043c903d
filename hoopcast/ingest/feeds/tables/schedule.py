"""Turning a schedule in the release files' columns into games, teams and seeds.

ESPN's scoreboard is flattened to the same columns, so every trap of either feed is met here.
"""

import numpy as np
import pandas as pd

from hoopcast.ingest.feeds.catalog import CONFERENCES, Coverage
from hoopcast.ingest.feeds.espn import FORFEIT_POINTS
from hoopcast.ingest.feeds.tables.bracket import announced_seeds
from hoopcast.ingest.feeds.tables.game_types import game_types
from hoopcast.ingest.feeds.tables.release_table import ReleaseTable
from hoopcast.ingest.feeds.tables.stored_schedule import StoredSchedule
from hoopcast.model.data.directory import conferences
from hoopcast.model.data.eastern import EASTERN
from hoopcast.model.data.schemas import CALLED_OFF, GAMES, OUTSIDER, PLAYED, TEAMS
from hoopcast.model.errors import UserError
from hoopcast.store.records import HIGHEST_SCORE
from hoopcast.store.sides import SIDES

STATUSES = {
    "STATUS_SCHEDULED": "scheduled",
    "STATUS_FINAL": "final",
    "STATUS_FORFEIT": "forfeit",
    "STATUS_CANCELED": "cancelled",
}
# Any other status goes by its state. One that is over without a result, such as a suspended
# game, is as good as postponed.
STATES = {"pre": "scheduled", "in": "live"}
WNBA_SINGLE_SITE_SEASON = 2020
FULL_SCHEDULE_GAMES = 15  # The median team has more in any whole season, and fewer in a month.
FEW_SITE_CHANGES = 4  # So many games, such as a small event's, may truly leave a neutral floor.
GUEST_GAMES = 8  # A guest from outside the league never plays this many of its games.


def schedule_tables(
    frame: pd.DataFrame,
    coverage: Coverage,
    known: StoredSchedule | None = None,
    some_days: bool = False,
) -> dict[str, pd.DataFrame]:
    """Games, and `teams` and `tournament_seeds` for the seasons in which they are complete.

    What is `known` stands in for blank cells. A frame of only `some_days` may add to its lists.
    """
    known = known or StoredSchedule()
    members = known.teams if some_days else TEAMS.conform()
    cells = ReleaseTable(frame)
    games = _games(cells, coverage, known)
    sides = pd.concat((_side(cells, games, side) for side in SIDES), ignore_index=True)
    sides = sides[sides.team_id > 0]  # ESPN's ids for a team to be decided are negative.
    counted = sides[~sides.game_type.isin(["allstar", "exhibition"])]
    teams, complete = _teams(counted, coverage, members)
    teams = teams.assign(conference_name=_conference_names(cells, teams, known.teams))
    inside = _team_seasons(members).union(_team_seasons(teams))
    decided = (games.home_id > 0) & (games.away_id > 0) & (games.home_id != games.away_id)
    for side in SIDES:
        ids = games[f"{side}_id"]
        games[f"{side}_id"] = ids.where(
            pd.MultiIndex.from_arrays([games.season, ids]).isin(inside), OUTSIDER
        )
    ours = (games.home_id != OUTSIDER) | (games.away_id != OUTSIDER)
    national = sides[sides.game_type == "ncaa_tournament"]
    tables = {
        "teams": TEAMS.conform(teams[teams.season.isin(complete)]),
        "tournament_seeds": announced_seeds(national, set(known.seeds.season)),
    }
    return {"games": GAMES.conform(games[decided & ours]).reset_index(drop=True)} | {
        name: table for name, table in tables.items() if len(table)
    }


def _games(cells: ReleaseTable, coverage: Coverage, known: StoredSchedule) -> pd.DataFrame:
    start = pd.to_datetime(cells.text("date"), utc=True, format="ISO8601", errors="coerce")
    if start.isna().any():
        raise UserError(f"Row {start.isna().argmax() + 1} has no date like 2026-03-04T01:00Z.")
    eastern = start.dt.tz_convert(EASTERN).dt.tz_localize(None)
    day = eastern.dt.normalize()
    games = pd.DataFrame(
        {
            "season": cells.required("season"),
            "date": day,
            # A tip that is not yet set is given as midnight.
            "tip_time": start.where(cells.flag("time_valid").fillna(eastern != day)),
            "espn_game_id": cells.required("game_id"),
        }
    )
    for side in SIDES:
        games[f"{side}_id"] = cells.number(f"{side}_id").fillna(-1).astype("int64")
    described = _described_teams(cells, games, coverage, known.teams)
    for side, rows in zip(SIDES, (described[: len(games)], described[len(games) :]), strict=True):
        games = games.join(rows.droplevel(0).add_prefix(f"{side}_"))
    stored = known.games_by_id(games.espn_game_id)
    games["neutral"] = _neutral_flag(cells, stored.neutral)
    if not coverage.college:
        games["neutral"] = games.neutral.mask(games.season == WNBA_SINGLE_SITE_SEASON, True)
    outcomes = _outcomes(cells, games.season, coverage, stored.status)
    return games.join(outcomes).join(game_types(cells, games, coverage, stored.game_type))


def _neutral_flag(cells: ReleaseTable, stored: "pd.Series[bool]") -> "pd.Series[bool]":
    """The feed's `neutral_site`, but unknown if it has dropped it.

    A dropped flag reads false throughout, though several of the games were known to be neutral.
    """
    flag = cells.flag("neutral_site")
    dropped = not flag.any() and stored.sum() > FEW_SITE_CHANGES
    return flag.mask(flag.notna() & dropped)


def _described_teams(
    cells: ReleaseTable, games: pd.DataFrame, coverage: Coverage, stored: pd.DataFrame
) -> pd.DataFrame:
    """The `name` and `conference` of each row's home side, and then of each away side.

    A blank is filled from the team's other games, or else from the stored list of teams.
    """
    name = "location" if coverage.college else "display_name"
    sides = pd.concat(
        {
            side: games[["season"]].assign(
                team_id=games[f"{side}_id"],
                name=cells.text(f"{side}_{name}"),
                full_name=cells.text(f"{side}_display_name"),
                conference=_conference_keys(cells.number(f"{side}_conference_id")),
            )
            for side in SIDES
        }
    )
    key, details = ["season", "team_id"], ["name", "conference"]
    by_team = sides.groupby(key)
    listed = sides[key].join(stored.set_index(key)[details], on=key)
    # A school that has left Division I loses its conference id, and plays few games in it.
    played = by_team.team_id.transform("size")
    whole = played.groupby(sides.season).transform("median") >= FULL_SCHEDULE_GAMES
    listed["conference"] = listed.conference.mask(whole & (played < GUEST_GAMES))
    described = sides[details].fillna(by_team[details].transform("last")).fillna(listed[details])
    return described.fillna({"name": sides.full_name}).assign(
        conference=described.conference.where(coverage.college & (sides.team_id > 0))
    )


def _outcomes(
    cells: ReleaseTable,
    season: "pd.Series[int]",
    coverage: Coverage,
    stored_status: "pd.Series[str]",
) -> pd.DataFrame:
    """Each game's status, scores and overtimes. ESPN's `completed` is no sign of one to rate."""
    by_state = cells.text("status_type_state").map(STATES).fillna("postponed")
    status = cells.text("status_type_name").map(STATUSES).astype("str").fillna(by_state)
    home, away = (cells.number(f"{side}_score") for side in SIDES)
    status = status.mask((status == "final") & (home + away).between(1, FORFEIT_POINTS), "forfeit")
    # A forfeit may show a played-out score, in which the team that was given the win is behind.
    home_won, away_won = (cells.flag(f"{side}_winner").fillna(False) for side in SIDES)
    awarded = (status == "forfeit") & ((home_won & ~(home > away)) | (away_won & ~(away > home)))
    home = home.mask(awarded, FORFEIT_POINTS * home_won.astype(float))
    away = away.mask(awarded, FORFEIT_POINTS * away_won.astype(float))
    possible = ((home - away).abs() > 0) & ((status == "forfeit") | ((home > 0) & (away > 0)))
    possible &= home.between(0, HIGHEST_SCORE) & away.between(0, HIGHEST_SCORE)
    # A row that does not say how its game ended leaves it awaited, or off if it was.
    silent = cells.text("status_type_name").isna() & (status == "postponed")
    silent |= (status == "final") & (home + away).isna()
    status = status.mask(status.isin(PLAYED) & ~possible, "postponed")
    as_before = stored_status.where(stored_status.isin(CALLED_OFF), "scheduled")
    status = status.mask(silent, as_before)
    played = status.isin(PLAYED)
    regulation = pd.Series(np.where(season >= coverage.quarters_since, 4, 2))
    extra = cells.number("status_period") - regulation
    agreed = cells.number("format_regulation_periods").fillna(regulation) == regulation
    return pd.DataFrame(
        {
            "status": status,
            "home_score": home.where(played),
            "away_score": away.where(played),
            "overtimes": extra.where((status == "final") & (extra >= 0) & agreed),
        }
    )


def _conference_keys(ids: "pd.Series[float]") -> "pd.Series[str]":
    keys = {espn: CONFERENCES.get(espn, f"espn_{espn}") for espn in ids.dropna().astype(int)}
    return ids.map(keys).astype("str")


def _side(cells: ReleaseTable, games: pd.DataFrame, side: str) -> pd.DataFrame:
    """A row for the team on one side of each game."""
    color = cells.text(f"{side}_color").str.lower()
    return games[["season", "date", "game_type", "espn_game_id"]].assign(
        team_id=games[f"{side}_id"],
        name=games[f"{side}_name"],
        nickname=cells.text(f"{side}_name"),
        abbreviation=cells.text(f"{side}_abbreviation"),
        color=color.where(color.str.fullmatch("[0-9a-f]{6}")),
        conference=games[f"{side}_conference"],
        rank=cells.number(f"{side}_current_rank"),
        headline=cells.text("notes_headline"),
    )


def _teams(
    sides: pd.DataFrame, coverage: Coverage, members: pd.DataFrame
) -> tuple[pd.DataFrame, set[int]]:
    """The league's teams among `sides`, and the seasons whose list they complete."""
    by_team = sides.sort_values("date", kind="stable").groupby(["season", "team_id"])
    teams = by_team.last().assign(games=by_team.size()).reset_index()
    if coverage.college:
        # A school outside Division I has no conference id.
        teams = teams[teams.conference.notna()]
    whole = teams.groupby("season").games.transform("median") >= FULL_SCHEDULE_GAMES
    # Few games mark a guest only in a whole season, or beside a list of the colleges that belong.
    judged = whole | (coverage.college & teams.season.isin(members.season))
    vouched = teams.conference.isin(CONFERENCES.values()) | _team_seasons(teams).isin(
        _team_seasons(members)
    )
    teams = teams[vouched | (teams.games >= GUEST_GAMES) | ~judged]
    sizes = teams.season[whole].value_counts()
    complete = set(members.season) | set(sizes.index[sizes >= coverage.fewest_teams])
    return teams, complete


def _team_seasons(teams: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(teams[["season", "team_id"]])


def _conference_names(
    cells: ReleaseTable, teams: pd.DataFrame, members: pd.DataFrame
) -> "pd.Series[str]":
    """The feed's name for each team's conference. Only games within a conference carry one."""
    shipped = {key: conference.name for key, conference in conferences().items()}
    stored = members.groupby("conference").conference_name.last().dropna()
    given = cells.text("groups_name").groupby(_conference_keys(cells.number("groups_id"))).last()
    names = teams.conference.map(shipped | stored.to_dict() | given.dropna().to_dict())
    return names.astype("str").fillna(teams.conference.str.replace("espn_", "Conference "))
