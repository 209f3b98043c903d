"""Merges a batch of games into the stored ones: which source wins, and what is cancelled."""

from collections.abc import Collection, Sequence
from datetime import date

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools
from hoopcast.model.data.eastern import ONE_DAY
from hoopcast.model.data.schemas import CALLED_OFF, GAMES, OUTSIDER, PENDING, PLAYED
from hoopcast.model.data.sites import swap_sides
from hoopcast.store.corrections import apply_corrections
from hoopcast.store.doubleheaders import second_games
from hoopcast.store.franchises import relink
from hoopcast.store.matching import match_games, repeats
from hoopcast.store.merge_rows import differing
from hoopcast.store.moved_games import FormerDays, moved_games
from hoopcast.store.records import Correction, Counts, FranchiseLink, Source
from hoopcast.store.sides import SCORES, reversed_sides
from hoopcast.store.whole_lists import FULL_SHARE, short_seasons

# Release files lose whole days. A day without this many fixtures is such a gap, not news.
GAP_FIXTURES = 3


class GameMerge:
    """The merge of one batch of games into the stored games of its seasons.

    `games` is the outcome, in which added rows have no `game_key` yet. A game that moves keeps its
    key, and `days_left` gives the day that it had. `doubleheaders` says that teams may meet twice
    in a day with no tip times to show it.
    """

    def __init__(
        self,
        stored: pd.DataFrame,
        batch: pd.DataFrame,
        source: Source,
        links: Sequence[FranchiseLink],
        whole_days: Collection[date],
        corrections: Sequence[Correction],
        former_days: FormerDays,
        doubleheaders: bool,
    ) -> None:
        self.stored, self.source = stored, source
        batch = _with_status(batch)
        offered, known = relink(batch, links), relink(stored, links)
        distinct = ~repeats(offered)
        if doubleheaders and not distinct.all():
            distinct |= second_games(offered, known)
        self.batch = batch[distinct].reset_index(drop=True)
        linked = relink(self.batch, links), known
        position = match_games(*linked)
        corrected = apply_corrections(linked[1], corrections)
        moves = moved_games(*linked, corrected, position, former_days)
        position[moves.row] = moves.row_old
        # `old` and `new` are the matched rows, side by side and turned the same way.
        self.old = stored.iloc[position[position >= 0]]
        new = self.batch[position >= 0].set_axis(self.old.index)
        self.turned = reversed_sides(relink(new, links), relink(self.old, links))
        self.new = swap_sides(new, self.turned)
        self.stale, self.newest = self._compare_progress()

        wins = self._new_wins(redated=stored.index[moves.row_old[~moves.back]])
        merged = self._combine(wins)
        added = self._worth_adding(self.batch[position < 0])
        off = self._vanished(whole_days)
        if source == Source.FILE:
            off &= _teams_named(*linked)
        gone = stored[off].assign(status="cancelled", source=source)
        untouched = stored.drop(merged.index.union(gone.index))
        self.games = pd.concat([pd.concat([untouched, merged, gone]).sort_index(), added])
        left = self.old[merged.date != self.old.date]
        self.days_left = dict(zip(left.game_key.tolist(), left.date.dt.date, strict=True))

        shown = list(GAMES.columns)
        updated = int(differing(relink(merged, links)[shown], relink(self.old, links)[shown]).sum())
        self.counts = Counts(len(added), updated, len(batch) - len(added) - updated, len(gone))
        overruled = ~wins & self.new.status.isin(PLAYED)
        outcome = [*SCORES, "status"]
        disputed = overruled & differing(self.new[outcome], self.old[outcome])
        self.disputed: list[date] = self.old.date[disputed].dt.date.tolist()

    def _compare_progress(self) -> tuple[pd.Index, pd.Index]:
        """Two lists of seasons: where the batch is behind its own source, and ahead of all.

        Files carry no date of their own, so age shows in the results that one has and the other
        still awaits.
        """
        old, new = self.old, self.new
        ahead = (new.status.isin(PLAYED) & old.status.isin(PENDING)).astype(int)
        behind = new.status.isin(PENDING) & old.status.isin(PLAYED)
        over_own = (ahead - (behind & (old.source == self.source))).groupby(old.season).sum()
        over_all = (ahead - behind).groupby(old.season).sum()
        return (
            over_own.index[(over_own < 0) & (self.source != Source.SCOREBOARD)],
            over_all.index[(over_all > 0) & (self.source == Source.RELEASE)],
        )

    def _may_reschedule(self, games: pd.DataFrame) -> "pd.Series[bool]":
        """Mark the games that the batch may move.

        A release that is ahead outranks the scoreboard.
        """
        outranks = (games.source <= self.source) | games.season.isin(self.newest)
        return outranks & ~games.season.isin(self.stale)

    def _new_wins(self, redated: pd.Index) -> "pd.Series[bool]":
        old, new = self.old, self.new
        was_played, is_played = old.status.isin(PLAYED), new.status.isin(PLAYED)
        stale = old.season.isin(self.stale)
        # A user's own sheet may correct a score although its fixtures are behind.
        corrects = (old.source <= self.source) & ~(stale & new.espn_game_id.notna())
        new_date = old.status.isin(CALLED_OFF) & (new.date > old.date) & ~stale
        # A day that the game never had is news, even in a sheet whose results are behind.
        new_date |= old.index.isin(redated) & (old.source <= self.source)
        reschedules = ~was_played & (self._may_reschedule(old) | new_date)
        return (is_played & (~was_played | corrects)) | (~is_played & reschedules)

    def _combine(self, wins: "pd.Series[bool]") -> pd.DataFrame:
        """The winning row of each pair, with its blanks filled from the other."""
        new = self.new.assign(game_key=self.old.game_key, game_id=self.old.game_id)
        new = new[self.old.columns]
        first = pd.concat([new[wins], self.old[~wins]]).reindex(self.old.index)
        second = pd.concat([self.old[wins], new[~wins]]).reindex(self.old.index)
        # A fixture that moved leaves its tip time behind.
        gap = (first.date - second.date).abs()
        moved = (gap > ONE_DAY) | ((gap == ONE_DAY) & ~first.status.isin(PLAYED))
        merged = first.fillna(second.assign(tip_time=second.tip_time.mask(moved)))
        # On a neutral floor "home" is only a label, and the stored one stays.
        other_host: Bools = self.turned & (wins & ~merged.neutral.fillna(False)).to_numpy(bool)
        return swap_sides(merged, other_host)

    def _worth_adding(self, unmatched: pd.DataFrame) -> pd.DataFrame:
        """Return the new rows, without an old schedule's unplayed games whose day has passed."""
        played = self.stored[self.stored.status.isin(PLAYED) & self.stored.season.isin(self.stale)]
        passed = unmatched.date <= _last_day(played, unmatched)
        return unmatched[~(passed & unmatched.status.isin(PENDING))]

    def _vanished(self, whole_days: Collection[date]) -> "pd.Series[bool]":
        """Mark the stored games to come that the batch would hold if they were still on."""
        stored = self.stored
        listed = pd.Series(stored.index.isin(self.old.index), stored.index)
        missing = stored.status.isin(PENDING) & ~listed
        if self.source == Source.SCOREBOARD:
            # The Division I board is not known to list the lesser national tournaments.
            covered = stored.date.isin(pd.to_datetime(list(whole_days)))
            return missing & covered & (stored.game_type != "other_postseason")
        held = listed[~stored.status.isin(CALLED_OFF)].groupby(stored.season)
        share = held.mean()
        if self.source == Source.RELEASE:
            # Its new games count too, as the stored ones may be a short sheet that is mostly wrong.
            size = self.batch.groupby("season").size().reindex(share.index)
            share = size / (size + held.size() - held.sum())
        missing &= stored.season.isin(share.index[share >= FULL_SHARE])
        short = stored.season.isin(short_seasons(self.batch, stored))
        missing &= ~(short & stored.espn_game_id.notna())
        gap = ~stored.date.isin(self.batch.date)
        missing &= ~(gap & (missing.groupby(stored.date).transform("sum") >= GAP_FIXTURES))
        if self.source == Source.FILE:
            # A file of results says nothing about fixtures after its last day.
            missing &= stored.date < _last_day(self.batch, stored)
        return missing & self._may_reschedule(stored)


def _teams_named(sheet: pd.DataFrame, stored: pd.DataFrame) -> "pd.Series[bool]":
    """Whether the sheet has a team of each stored game. Another sheet may keep the rest."""
    teams = {*sheet.home_id.unique(), *sheet.away_id.unique()} - {OUTSIDER}
    return stored.home_id.isin(teams) | stored.away_id.isin(teams)


def _last_day(games: pd.DataFrame, beside: pd.DataFrame) -> "pd.Series[pd.Timestamp]":
    """For each row of `beside`, the last day of `games` in its season."""
    return games.groupby("season").date.max().reindex(beside.season).set_axis(beside.index)


def _with_status(games: pd.DataFrame) -> pd.DataFrame:
    """Make statuses and scores agree: only a played game has scores, and scores imply a final."""
    scored = games.home_score.notna() & games.away_score.notna()
    status = games.status.mask(games.status.isna(), "final")
    status = status.mask(status.isin(PLAYED) & ~scored, "scheduled")
    games = games.assign(status=status)
    games.loc[~status.isin(PLAYED), SCORES] = np.nan
    return games
