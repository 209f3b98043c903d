"""Games that a user's sheet now has on another day. With no ids, only the teams tell."""

import numpy as np
import pandas as pd

from hoopcast.store.matching import CALLED_OFF, PENDING, SCORE, TEAMS, identities, one_to_one
from hoopcast.store.merge_rows import FULL_SHARE
from hoopcast.store.records import Source
from model.arrays import Bools, Ints
from model.tables import OUTSIDER

MEETING = ["season", *TEAMS]


def moved_games(sheet: pd.DataFrame, stored: pd.DataFrame, position: Ints) -> Bools:
    """Mark the imported games that the sheet replaces. `position` is from `match_games`.

    A make-up's result replaces an overdue fixture. Any other new meeting may be a further game,
    unless the sheet is the whole season anew.
    """
    on = ~stored.status.isin(CALLED_OFF).to_numpy()
    rows = np.arange(len(stored))
    listed = on & np.isin(rows, position)
    unlisted = on & ~listed & (stored.source == Source.FILE).to_numpy()
    arrived = ~np.isin(position, rows[listed]) & ~sheet.status.isin(CALLED_OFF).to_numpy()
    old, new = _meetings(stored, unlisted), _meetings(sheet, arrived)
    pairs = new.merge(old, on=MEETING, suffixes=("", "_old")).sort_values(["day", "day_old"])
    pairs = pairs[pairs.espn.isna() | pairs.espn_old.isna()]

    same_host = pairs.host == pairs.host_old
    make_up = pairs.played & ~pairs.played_old & same_host & (pairs.day > pairs.day_old)
    same_score = np.logical_and.reduce([pairs[side] == pairs[f"{side}_old"] for side in SCORE])
    # A sheet of results alone says nothing about the fixtures to come.
    scheduling = pairs.season.isin(sheet.season[sheet.status.isin(PENDING)])
    rescheduled = ~pairs.played_old & same_host & scheduling
    likely = one_to_one(pairs[make_up | same_score | rescheduled])

    held = pd.Series(listed | np.isin(rows, likely.row_old), stored.index)
    share = held[on].groupby(stored.season).mean()
    anew = likely.season.isin(share.index[share >= FULL_SHARE])
    anew &= likely.season.isin(stored.season[listed])
    return np.isin(rows, likely.row_old[anew | make_up[likely.index]])


def _meetings(games: pd.DataFrame, chosen: Bools) -> pd.DataFrame:
    """All outsiders share an id, so two games against them are not known to be one meeting."""
    games = games[chosen]
    rows = identities(games).assign(
        row=np.flatnonzero(chosen), season=games.season.to_numpy(), host=games.home_id.to_numpy()
    )
    return rows[rows.low_id != OUTSIDER]
