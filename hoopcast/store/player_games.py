"""Player box scores in the store: merging new ones in, and joining them to their games."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from hoopcast.model.data.schemas import PLAYED, PLAYER_GAMES, UNCOUNTED_TYPES
from hoopcast.store.matching import one_to_one
from hoopcast.store.merge_rows import differing
from hoopcast.store.records import Counts, Source
from hoopcast.store.sides import SIDES

BOX = ["espn_game_id", "team_id"]  # One team's half of a box score, which is replaced as a whole.
LISTING = [*BOX, "player_id"]
# What a box score and its game must share, surest first, and how many days apart they may be.
# A late game may be filed under the next day.
JOINS = (
    (["team_id", "espn_game_id"], (0,)),
    (["team_id", "date", "team_score"], (0, -1, 1)),
    (["team_id", "date"], (0,)),
)


def merge_player_games(stored: pd.DataFrame, batch: pd.DataFrame) -> tuple[pd.DataFrame, Counts]:
    """The stored rows, with each team's box score replaced by the batch's unless that is worse.

    One whose points add up to the team's score beats one whose points do not. Between equals the
    newer stands, as ESPN corrects box scores, but a user's file does not overrule a feed.
    """
    offered = len(batch)
    batch = _under_own_teams(batch.drop_duplicates(LISTING, keep="last"), stored)
    old, new = _merits(stored), _merits(batch)
    worse = new.index[new < old.reindex(new.index)]
    batch = batch[~_index(batch, BOX).isin(worse)]
    replaced = _index(stored, BOX).isin(new.index.difference(worse))

    was, now = (
        rows.set_index(LISTING).drop(columns="source") for rows in (stored[replaced], batch)
    )
    both = now.index.intersection(was.index)
    added, updated = len(now) - len(both), int(differing(now.loc[both], was.loc[both]).sum())
    counts = Counts(added, updated, offered - added - updated, len(was) - len(both))
    rows = pd.concat([stored[~replaced], batch])
    return rows.sort_values(["date", *LISTING], ignore_index=True), counts


def _index(rows: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(rows[columns])


def _surplus(rows: pd.DataFrame) -> "pd.Series[float]":
    """For each team's box score, its players' points less the team's score."""
    boxes = rows.groupby(BOX)
    return boxes.points.sum() - boxes.team_score.first()


def _merits(rows: pd.DataFrame) -> "pd.Series[int]":
    return 2 * (_surplus(rows) == 0) + (rows.groupby(BOX).source.first() != Source.FILE)


def _under_own_teams(batch: pd.DataFrame, stored: pd.DataFrame) -> pd.DataFrame:
    """Of a player's listings under both teams of one game, keep that of their own team.

    It is the one that lists them in more other games or, failing that, has fewer points to spare.
    """
    in_game, on_team = ["espn_game_id", "player_id"], ["season", "team_id", "player_id"]
    twice = batch.duplicated(in_game, keep=False)
    if not twice.any():
        return batch
    others = pd.concat([batch[~twice], stored[~stored.espn_game_id.isin(batch.espn_game_id)]])
    doubtful = batch[twice].join(others.groupby(on_team).size().rename("other_games"), on=on_team)
    doubtful = doubtful.join(_surplus(batch).rename("surplus"), on=BOX)
    ranked = doubtful.sort_values(["other_games", "surplus"], ascending=[False, True])
    return batch.drop(ranked.index[ranked.duplicated(in_game)])


def with_games(rows: pd.DataFrame, games: pd.DataFrame, members: Collection[int]) -> pd.DataFrame:
    """One season's stored rows as a `SeasonReader` gives them, under their games' days.

    `games` are corrected, and of every type and status. A box score that none of them claims
    still counts in season totals, if a member played in it and it is no copy of another.
    """
    box_of_row = rows.groupby(BOX, sort=False).ngroup().to_numpy()
    boxes = rows[[*BOX, "date", "team_score"]].iloc[np.unique(box_of_row, return_index=True)[1]]
    boxes = boxes.reset_index(drop=True)
    counted = games.status.isin(PLAYED) & ~games.game_type.isin(UNCOUNTED_TYPES)
    sides = pd.concat(
        (
            games[["espn_game_id", "date"]].assign(
                team_id=games[f"{side}_id"], team_score=games[f"{side}_score"], counted=counted
            )
            for side in SIDES
        ),
        ignore_index=True,
    )
    own = sides.reindex(_positions(boxes, sides)).set_axis(boxes.index)
    # An outsider has no id in the schedule, so its box score goes the way of its opponent's.
    game = own[["date"]].assign(counted=own.counted.astype(float))
    game = game.groupby(boxes.espn_game_id).transform("first")
    claimed = game.date.notna()
    with_member = boxes.team_id.isin(members).groupby(boxes.espn_game_id).transform("any")
    claimed_first = boxes.iloc[np.argsort(~claimed.to_numpy(), kind="stable")]
    copy = claimed_first.duplicated(["team_id", "date", "team_score"]).sort_index()
    kept = (game.counted == 1) | (~claimed & with_member & ~copy)
    joined = rows[list(PLAYER_GAMES.columns)].assign(
        date=game.date.fillna(boxes.date).to_numpy()[box_of_row],
        league_game=own.date.notna().to_numpy()[box_of_row],
    )
    joined["league_game"] &= ~_playing_elsewhere(joined)
    if not kept.all():
        joined = joined[kept.to_numpy()[box_of_row]]
    in_order = joined.date.is_monotonic_increasing  # As stored, unless a game has moved.
    return joined if in_order else joined.sort_values("date", kind="stable")


def _playing_elsewhere(rows: pd.DataFrame) -> "pd.Series[bool]":
    """Mark those on one team's bench who played for another that day: ESPN mixes up rosters."""
    twice = rows[rows.duplicated(["date", "player_id"], keep=False)]
    played_for = twice.team_id.where(twice.played).groupby([twice.date, twice.player_id])
    elsewhere = ~twice.played & ((played_for.transform("first") - twice.team_id).abs() > 0)
    return elsewhere.reindex(rows.index, fill_value=False)


def _positions(boxes: pd.DataFrame, sides: pd.DataFrame) -> "pd.Series[int]":
    """For each team's box score, the label of that team's side of the game, or -1. One to one."""
    found = pd.Series(-1, boxes.index)
    left = boxes.assign(row=boxes.index)
    right = sides.assign(row_old=sides.index).sort_values("counted", ascending=False, kind="stable")
    for keys, shifts in JOINS:
        # A game with another id, which a box score of its own has not claimed, is this game too.
        left, right = left[left.row.isin(found.index[found < 0])], right[~right.row_old.isin(found)]
        left = left[left.team_id.isin(right.team_id)]  # Most of the rest are outsiders'.
        if left.empty:
            break
        shifted = pd.concat(left.assign(date=left.date + pd.Timedelta(days=by)) for by in shifts)
        pairs = one_to_one(shifted.dropna(subset=keys).merge(right, on=keys))
        found.loc[pairs.row.to_numpy()] = pairs.row_old.to_numpy()
    return found
