"""Joins the games of several files in one import, as if the files had come one by one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hoopcast.model.data.schemas import PENDING, PLAYED
from hoopcast.store.make_ups import played_late
from hoopcast.store.matching import (
    MEETING,
    PAIR_SCORES,
    match_columns,
    match_games,
    one_to_one,
    repeats,
)
from hoopcast.store.moved_games import meetings


def join_files(files: Sequence[pd.DataFrame], notes: list[str]) -> pd.DataFrame:
    """Join the files' games. Where two differ on a result's score or day, the later file stands."""
    if len(files) == 1:
        return files[0]
    games, overruled = files[0].assign(source=0).reset_index(drop=True), 0
    for number, later in enumerate(files[1:], 1):
        old = games[games.status.isin(PLAYED) & games.season.isin(later.season)]
        new = later[later.status.isin(PLAYED)]
        found = match_games(new, old)
        old, new = old.iloc[found[found >= 0]], new[found >= 0]
        account = [*MEETING, *PAIR_SCORES]
        differs = (
            (match_columns(old)[account] != match_columns(new)[account]).any(axis=1).to_numpy()
        )
        kept = games.drop(old.index[differs])
        games = pd.concat([kept, later.assign(source=number)], ignore_index=True)
        overruled += int(differs.sum())
    if overruled:
        notes.append(f"Games on which the files differ: {overruled:,}. The later file stands.")
    return _listed_once(games.drop(index=_made_up(games))).drop(columns="source")


def _listed_once(games: pd.DataFrame) -> pd.DataFrame:
    """Drop the rows that only repeat another file's. `source` is a row's file.

    Two teams have as many games on a day as the file that lists most of them, or as they have
    results. The store would take a row more for a doubleheader.
    """
    rows = match_columns(games).set_axis(games.index).assign(source=games.source)
    rows = rows.assign(repeat=repeats(games))
    rows = rows.assign(listed=rows.groupby([*MEETING, "source"]).row.transform("size"))
    meeting = rows.sort_values(
        ["repeat", "played", "source"], ascending=[True, True, False]
    ).groupby(MEETING)
    return games[~rows.repeat | (meeting.cumcount() < meeting.listed.transform("max")).sort_index()]


def _made_up(games: pd.DataFrame) -> pd.Index:
    """Find the scheduled games whose make-up is in another file. `source` is a row's file."""
    games = games[games.season.isin(games.season[games.status.isin(PENDING)])]
    pending, played = (games[games.status.isin(kind)] for kind in (PENDING, PLAYED))
    fixtures, results = pending[~repeats(pending)], played[~repeats(played)]
    position = match_games(results, fixtures)
    awaited = ~np.isin(np.arange(len(fixtures)), position)
    pairs = meetings(results, position < 0, fixtures, awaited)
    make_up = played_late(pairs) & (pairs.source != pairs.source_old)
    gone = match_columns(fixtures.iloc[one_to_one(pairs[make_up]).row_old])
    return pending.index[match_columns(pending).merge(gone[MEETING]).row]
