"""Finds stored games that a sheet lists on another day. It has no ids, so the teams must tell."""

from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools, Ints
from hoopcast.model.data.schemas import CALLED_OFF, OUTSIDER, PENDING, PLAYED, POSTSEASON_TYPES
from hoopcast.store.make_ups import played_late
from hoopcast.store.matching import PAIR, PAIR_SCORES, match_columns, one_to_one
from hoopcast.store.records import Source
from hoopcast.store.whole_lists import FULL_SHARE

FormerDays = Mapping[int, Sequence[date]]  # By `game_key`, the days that a game has left.


def moved_games(
    batch: pd.DataFrame,
    stored: pd.DataFrame,
    corrected: pd.DataFrame,
    position: Ints,
    former_days: FormerDays,
) -> pd.DataFrame:
    """Pair rows that `match_games` gave no `position` with stored games that the batch lacks.

    A pair is the positions `row` and `row_old`, and `back` if the game has left the row's day.
    A new meeting may be a further game, so most pairs need a batch that is the whole season anew.
    """
    on = (~stored.status.isin(CALLED_OFF) | corrected.status.isin(PLAYED)).to_numpy()
    rows = np.arange(len(stored))
    listed = on & np.isin(rows, position)
    by_id = (position >= 0) & batch.espn_game_id.notna().to_numpy()
    arrived = ~(np.isin(position, rows[listed]) | by_id | batch.status.isin(CALLED_OFF).to_numpy())
    # Between two feeds' rows the ids decide.
    is_sheet = bool((batch.source == Source.FILE).any())
    postponed = (corrected.status == "postponed").to_numpy()
    unlisted = (on & ~listed) | (postponed & ~np.isin(rows, position))
    unlisted &= (stored.source == Source.FILE).to_numpy() | is_sheet
    if not (arrived.any() and unlisted.any()):
        return pd.DataFrame({"row": rows[:0], "row_old": rows[:0], "back": on[:0]})
    pairs = meetings(batch, arrived, stored, unlisted)
    old = stored.iloc[pairs.row_old].set_axis(pairs.index)
    now = match_columns(corrected.iloc[pairs.row_old]).set_axis(pairs.index)

    from_sheet, imported = pairs.source == Source.FILE, old.source == Source.FILE
    same_score = (pairs.low_score == pairs.low_score_old) & (
        pairs.high_score == pairs.high_score_old
    )
    same_score |= (pairs[list(PAIR_SCORES)] == now[list(PAIR_SCORES)]).all(axis=1)
    forfeit = (batch.status == "forfeit").to_numpy()[pairs.row]
    same_score &= pairs.same_host | ~forfeit  # Every forfeit has the same score.
    waiting = postponed[pairs.row_old]
    # A fixture that the operator voided stays behind, or its make-up would be void too.
    movable = imported & pairs.same_host & ~pairs.played_old & (~now.off | waiting)
    make_up = movable & played_late(pairs)
    # A sheet of results alone says nothing about the fixtures to come.
    rescheduled = movable & pairs.season.isin(batch.season[batch.status.isin(PENDING)])
    played_since = (
        from_sheet & pairs.same_host & ~pairs.played & now.played & (pairs.day < pairs.day_old)
    )
    days = zip(old.game_key, batch.date.iloc[pairs.row].dt.date, strict=True)
    back = from_sheet & np.array([day in former_days.get(key, ()) for key, day in days], bool)
    back &= same_score | ~(pairs.played & now.played)
    # Two sheets' results may truly share a score. A feed or a correction tells of the same game.
    told_twice = same_score & ~(from_sheet & imported & pairs.played_old)
    sure = back | told_twice | (make_up & ~now.played & ~waiting) | played_since

    surest_first = [back, same_score, make_up | rescheduled, played_since]
    pairs = pairs.assign(back=back, sure=sure)
    likely = one_to_one(pd.concat(pairs[kind] for kind in surest_first))
    held = pd.Series(listed | np.isin(rows, likely.row_old), stored.index)
    share = held[on].groupby(stored.season).mean()
    anew = likely.season.isin(share.index[share >= FULL_SHARE])
    anew &= likely.season.isin(stored.season[listed])
    return likely.loc[anew | likely.sure, ["row", "row_old", "back"]]


def meetings(new: pd.DataFrame, of_new: Bools, old: pd.DataFrame, of_old: Bools) -> pd.DataFrame:
    """Each pair of the chosen rows that has the same teams, type and season, earliest first.

    All outsiders share an id, so two games against them are not known to be one meeting.
    """

    def described(games: pd.DataFrame, chosen: Bools) -> pd.DataFrame:
        games = games[chosen]
        more = games[["season", "home_id", "source", "game_type"]].reset_index(drop=True)
        rows = match_columns(games).join(more).assign(row=np.flatnonzero(chosen))
        return rows[rows.low_id != OUTSIDER]

    pairs = described(new, of_new).merge(
        described(old, of_old), on=["season", *PAIR], suffixes=("", "_old")
    )
    pairs = pairs.assign(same_host=pairs.home_id == pairs.home_id_old)
    # A row of no type is a regular game, unless it tells of a postseason fixture.
    kind, kind_old = pairs.game_type, pairs.game_type_old.fillna("regular")
    alike = (kind.fillna("regular") == kind_old) | (kind.isna() & kind_old.isin(POSTSEASON_TYPES))
    without_id = pairs.espn.isna() | pairs.espn_old.isna()
    return pairs[alike & without_id].sort_values(["day", "day_old"])
