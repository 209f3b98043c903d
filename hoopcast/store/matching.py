"""Matches the rows of a batch to the stored games that they describe."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools, Ints
from hoopcast.model.data.schemas import CALLED_OFF, OUTSIDER, PLAYED

GAME_LENGTH = pd.Timedelta(hours=2)

PAIR = ("low_id", "high_id")  # The two teams, in an order that ignores which is at home.
MEETING = ["day", *PAIR]
PAIR_SCORES = ("low_score", "high_score")  # Of the team with the lower id, and of the other.


def match_columns(games: pd.DataFrame) -> pd.DataFrame:
    """Return the columns that identify each game, whichever side is home. `row` is its position."""
    games = games.reset_index(drop=True)
    home_low = games.home_id < games.away_id
    return pd.DataFrame(
        {
            "row": games.index,
            "espn": games.espn_game_id.astype("float64"),
            "day": games.date.to_numpy().astype("datetime64[D]").astype("int64"),
            "tip": games.tip_time,
            "home_low": home_low,
            "low_id": games.home_id.where(home_low, games.away_id),
            "high_id": games.away_id.where(home_low, games.home_id),
            "low_score": games.home_score.where(home_low, games.away_score),
            "high_score": games.away_score.where(home_low, games.home_score),
            "points": games.home_score + games.away_score,
            "played": games.status.isin(PLAYED),
            "off": games.status.isin(CALLED_OFF),
        }
    )


# Each test reads candidate pairs: the new row's identity beside the stored row's, marked `_old`.


def _ids_allow(pairs: pd.DataFrame) -> "pd.Series[bool]":
    """Allow a pair unless both have ESPN ids, which are then two events, as a make-up is."""
    return pairs.espn.isna() | pairs.espn_old.isna()


def _not_doubleheader(pairs: pd.DataFrame) -> "pd.Series[bool]":
    apart = (pairs.tip - pairs.tip_old).abs() >= GAME_LENGTH
    return _ids_allow(pairs) & ~(pairs.played & pairs.played_old & apart)


def _both_unplayed(pairs: pd.DataFrame) -> "pd.Series[bool]":
    return _ids_allow(pairs) & ~pairs.played & ~pairs.played_old & (pairs.off == pairs.off_old)


def _still_awaited(pairs: pd.DataFrame) -> "pd.Series[bool]":
    """Allow a stored game that has no result, which a score fills before it corrects any."""
    return _ids_allow(pairs) & ~pairs.played_old & ~pairs.off_old


def _opponent_unidentified(pairs: pd.DataFrame) -> "pd.Series[bool]":
    """Allow a pair in which one row has an opponent's id and the other has it as an outsider."""

    def within(one: str, other: str) -> "pd.Series[bool]":
        team, score = pairs[f"high_id{one}"], pairs[f"high_score{one}"]
        as_low = (team == pairs[f"low_id{other}"]) & (score == pairs[f"low_score{other}"])
        as_high = (team == pairs[f"high_id{other}"]) & (score == pairs[f"high_score{other}"])
        return (pairs[f"low_id{one}"] == OUTSIDER) & (as_low | as_high)

    return _ids_allow(pairs) & (within("", "_old") | within("_old", ""))


def _fixture_of_result(pairs: pd.DataFrame) -> "pd.Series[bool]":
    """Allow a scheduled game a day away from a result, unless it may be the next night's.

    A feed lists both nights of a back-to-back, so its fixture is never the next night's.
    """
    stored_fixture = pairs.played & ~pairs.played_old & ~pairs.off_old
    new_fixture = pairs.played_old & ~pairs.played & ~pairs.off
    return _ids_allow(pairs) & (
        (stored_fixture & (pairs.espn_old.notna() | (pairs.shifted_by < 0)))
        | (new_fixture & pairs.espn.notna())
    )


@dataclass(frozen=True)
class MatchRule:
    """One way for two rows to match: columns that are equal, a further test and days of leeway."""

    equal: tuple[str, ...]
    test: Callable[[pd.DataFrame], "pd.Series[bool]"] | None = None
    day_shifts: tuple[int, ...] = (0,)


# Surest first. A late game in Hawai'i falls on the next Eastern day, hence the shifts.
RULES = (
    MatchRule(("espn",)),
    MatchRule((*PAIR, "day", "tip"), _ids_allow),
    MatchRule((*PAIR, *PAIR_SCORES, "day")),
    MatchRule((*PAIR, *PAIR_SCORES, "day"), _ids_allow, (-1, 1)),
    MatchRule((*PAIR, "day"), _both_unplayed),
    MatchRule((*PAIR, "day"), _still_awaited),
    MatchRule((*PAIR, "day", "played"), _not_doubleheader),
    MatchRule((*PAIR, "day"), _not_doubleheader),
    MatchRule(("points", "day"), _opponent_unidentified, (0, -1, 1)),
    MatchRule((*PAIR, "day"), _fixture_of_result, (-1, 1)),
)


def match_games(new: pd.DataFrame, stored: pd.DataFrame) -> Ints:
    """For each new row, the position of the same game in `stored`, or -1. One to one."""
    found = np.full(len(new), -1)
    left, right = match_columns(new), match_columns(stored)
    for rule in RULES:
        if left.empty or right.empty:
            break
        chosen = one_to_one(_candidates(left, right, rule))
        found[chosen.row] = chosen.row_old
        left, right = left[found[left.row] < 0], right[~right.row.isin(found)]
    return found


def one_to_one(pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs that remain if each `row` and each `row_old` is used once, earlier pairs first."""
    rounds = [pairs.iloc[:0]]
    while len(pairs):
        rounds.append(chosen := pairs.drop_duplicates("row").drop_duplicates("row_old"))
        pairs = pairs[~pairs.row.isin(chosen.row) & ~pairs.row_old.isin(chosen.row_old)]
    return pd.concat(rounds)


def _candidates(left: pd.DataFrame, right: pd.DataFrame, rule: MatchRule) -> pd.DataFrame:
    keys = list(rule.equal)
    left, right = left.dropna(subset=keys), right.dropna(subset=keys).add_suffix("_old")
    shifted = pd.concat(left.assign(day=left.day + by, shifted_by=by) for by in rule.day_shifts)
    pairs = shifted.merge(right, left_on=keys, right_on=[f"{key}_old" for key in keys])
    if rule.test:
        pairs = pairs[rule.test(pairs)]
    pairs = pairs.assign(other_host=pairs.home_low != pairs.home_low_old)
    pairs = pairs.assign(turn=pairs.row_old)
    if rule.test is _both_unplayed and len(pairs):
        # A doubleheader's first result is its first game, so the unplayed row is the later one.
        results = left[left.played].set_index(MEETING).index
        pairs["turn"] = pairs.turn.mask(pairs.set_index(MEETING).index.isin(results), -pairs.turn)
    return pairs.sort_values(["off_old", "off", "other_host", "row", "turn"])


def repeats(games: pd.DataFrame) -> Bools:
    """Mark the rows of one batch that repeat a fuller row of it.

    Different scores on a day are a doubleheader, and the same score on two days a back-to-back.
    """
    rows = match_columns(games).assign(cells=games.notna().sum(axis=1).to_numpy())
    rows = rows.sort_values(["played", "cells", "espn", "row"], ascending=False)
    same_id = rows.duplicated("espn") & rows.espn.notna()
    same_result = rows.duplicated([*MEETING, *PAIR_SCORES]) & rows.played
    same_slot = rows.duplicated([*MEETING, "tip"]) | (rows.duplicated(MEETING) & rows.tip.isna())
    same_fixture = same_slot & ~rows.played & rows.espn.isna()
    return (same_id | same_result | same_fixture).sort_index().to_numpy()
