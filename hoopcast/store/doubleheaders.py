"""Tells a doubleheader from a game that is listed twice, in a league that plays them."""

from statistics import median_low

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools
from hoopcast.store.matching import MEETING, PAIR_SCORES, match_columns, repeats


def second_games(batch: pd.DataFrame, stored: pd.DataFrame) -> Bools:
    """Mark the rows that look like `repeats` of another on their day, but are games of their own.

    A row with no result is one, unless the sheet keeps each fixture beside its result. A row with
    the same score as another is one only if it has its own tip time, or the day is known to have
    room for it.
    """
    rows = match_columns(batch).assign(repeat=repeats(batch))
    meeting = [rows[column] for column in MEETING]
    doubtful = rows.repeat & rows.espn.isna()
    own_time = rows.tip.notna() & ~rows.duplicated([*MEETING, "tip"])
    timed = own_time & rows.tip.notna().groupby(meeting).transform("all")
    open_games = np.ceil((~rows.played).groupby(meeting).transform("sum") / _copies(rows))
    results = (rows.played & (~rows.repeat | timed)).groupby(meeting).transform("sum")
    listed = np.maximum(results, open_games) if _keeps_fixtures(rows) else results + open_games

    known = match_columns(stored).query("not off").groupby(MEETING).size().rename("known")
    games = np.fmax(listed, rows.join(known, on=MEETING).known)
    room = games - (~rows.repeat).groupby(meeting).transform("sum")
    # Where there is no room for all, a repeated score is the likeliest slip.
    queue = rows[doubtful].assign(slip=rows.played & ~timed).sort_values(["slip", "row"])
    place = queue.groupby(MEETING).cumcount().reindex(rows.index)
    chosen: Bools = (place < room).to_numpy()
    return chosen


def _copies(rows: pd.DataFrame) -> int:
    """Count how often the sheet lists most of its results, as when it was pasted in twice."""
    return median_low(rows[rows.played].groupby([*MEETING, *PAIR_SCORES]).size().tolist() or [1])


def _keeps_fixtures(rows: pd.DataFrame) -> bool:
    """Whether most results have a row without a score beside them, as under a pasted schedule.

    The latest day is no evidence, as its doubleheaders may be half over.
    """
    earlier = rows[rows.day < rows.day[rows.played].max()]
    days = earlier.groupby(MEETING).played.agg(["any", "all"])
    return bool(2 * (days["any"] & ~days["all"]).sum() > days["any"].sum())
