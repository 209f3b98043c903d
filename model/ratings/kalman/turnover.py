"""Turnover: the share of last season's minutes that a roster has lost.

A league's turnover says how far last season can be trusted. A published roster with too little of
it is a copy of last season's.
"""

from collections.abc import Mapping

import pandas as pd

from hoopcast.model.data.history import History

KEY = ["team_id", "player_id"]
USUAL_TURNOVER = 0.45  # The men's, before 2023. A prior's constants are those at this turnover.
FEWEST_TEAMS = 100  # With fewer, a season's turnover is mostly chance.

# Of the true college rosters of 2023-25, about one in a hundred fails one of these two tests.
LEAST_TEAM_TURNOVER = 0.05
FEWEST_ARRIVALS = 2
# A true season has lost a third of its minutes or more. ESPN's men's rosters of October 2026, of
# which only some were up to date, had lost 18%. In such a file a team needs more to be believed.
LEAST_LEAGUE_TURNOVER = 0.25
LEAST_TEAM_TURNOVER_IN_STALE_FILE = 0.4


def team_turnover(roster: pd.DataFrame, last: pd.DataFrame) -> "pd.Series[float]":
    """By id, for each team on `roster` whose players have a `min_pct` in `last`."""
    last = last[last.team_id.isin(roster.team_id) & (last.min_pct > 0)]
    lost = last.min_pct.mask(_among(last, roster), 0)
    return lost.groupby(last.team_id).sum() / last.min_pct.groupby(last.team_id).sum()


def without_stale(roster: pd.DataFrame, last: pd.DataFrame) -> pd.DataFrame:
    """`roster`, less each team whose list is mostly the players of `last`."""
    turnover = team_turnover(roster, last)
    arrivals = (~_among(roster, last)).groupby(roster.team_id).sum()[turnover.index]
    stale_file = turnover.mean() < LEAST_LEAGUE_TURNOVER
    least = LEAST_TEAM_TURNOVER_IN_STALE_FILE if stale_file else LEAST_TEAM_TURNOVER
    stale = turnover.index[(turnover < least) | (arrivals < FEWEST_ARRIVALS)]
    return roster[~roster.team_id.isin(stale)]


def league_turnover(history: History, year: int) -> float | None:
    """The average team's turnover into `year`, from who played. None if too few are on record."""
    members = history.season(year).team_ids
    totals = [history.player_totals(season) for season in (year, year - 1)]
    for now, last in (
        (table.rename(columns={"minutes": "min_pct"}) for table in totals),
        (history.players[history.players.season == season] for season in (year, year - 1)),
    ):
        turnover = team_turnover(now[now.team_id.isin(members)], last)
        if len(turnover) >= FEWEST_TEAMS:
            return float(turnover.mean())
    return None


def expected_turnover(history: History, year: int, shipped: Mapping[int, float]) -> float:
    """The league's latest turnover before `year`, as shipped or as the history shows it.

    A league that only borrows another's constants does not borrow its turnover.
    """
    earlier = [season for season in shipped if season < year]
    if not earlier or history.league.key != history.league.plays_like:
        return USUAL_TURNOVER
    if latest := shipped.get(year - 1):
        return latest

    def measured() -> float:
        return league_turnover(history, year - 1) or 0.0

    return history.memo.recall(float, measured, "turnover", year - 1) or shipped[max(earlier)]


def _among(players: pd.DataFrame, others: pd.DataFrame) -> "pd.Series[bool]":
    """Whether each of `players` is in `others`, on the same team."""
    found = players[KEY].merge(others[KEY].drop_duplicates(), how="left", indicator=True)
    return (found["_merge"] == "both").set_axis(players.index)
