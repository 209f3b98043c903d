"""Saves batches into one league's tables."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import date

import numpy as np
import pandas as pd

from hoopcast.model.data.history import filled_ids
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import BUILT_IN
from hoopcast.store.box_totals import with_box_totals
from hoopcast.store.corrections import apply_corrections
from hoopcast.store.database import KEYED, ResultsDatabase
from hoopcast.store.franchises import relink
from hoopcast.store.impossible import (
    LATECOMERS,
    faulty_boxes,
    latecomers,
    limits_of,
    overfull_schedules,
)
from hoopcast.store.linked_tables import LinkedTables
from hoopcast.store.merge_games import GameMerge
from hoopcast.store.merge_rows import merge_rows
from hoopcast.store.player_games import merge_player_games
from hoopcast.store.records import Changes, Correction, FranchiseLink, Source
from hoopcast.store.seasons import (
    GIVEN,
    NO_SEASON,
    read_seasons,
    write_seasons,
)
from hoopcast.store.whole_lists import teams_left_out

log = logging.getLogger(__name__)

# Box scores that cover this share of the games in a season's stored totals take their place. The
# rest are All-Star games, and players who were listed under both teams.
SUPERSEDING_SHARE = 0.98


class LeagueTables(LinkedTables):
    """One league's stored tables, to read or change within one transaction."""

    def __init__(
        self,
        database: ResultsDatabase,
        league_key: str,
        own_links: Sequence[FranchiseLink],
        corrections: Sequence[Correction],
    ) -> None:
        self.database = database
        self._is_own = league_key not in BUILT_IN
        self._limits = limits_of(league_key)
        super().__init__(league_key, own_links, corrections)

    def stored(self, name: str, seasons: Collection[int] | None = None) -> pd.DataFrame:
        return read_seasons(self.database, self.key, name, seasons)

    def save(
        self, tables: Mapping[str, pd.DataFrame], source: Source, whole_days: Collection[date]
    ) -> Changes:
        changes = Changes()
        if source == Source.RELEASE and {"games", "teams"} <= tables.keys():
            tables = {**tables, "teams": self._with_teams_left_out(tables)}
        for name, frame in tables.items():
            batch = GIVEN[name].conform(frame).reset_index(drop=True).assign(source=int(source))
            if "season" not in batch:
                batch = batch.assign(season=NO_SEASON)
            if name == "games":
                self._save_games(batch, source, whole_days, changes)
            elif name == "player_games":
                self._save_player_games(batch, changes)
            else:
                stored = self.stored(name, set(batch.season) or [NO_SEASON])
                rows, changes.tables[name] = merge_rows(name, stored, batch[stored.columns], source)
                write_seasons(self.database, self.key, name, stored, rows)
        self.database.advance(self.key, "revision", int(bool(changes)))
        return changes

    def _with_teams_left_out(self, schedule: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
        """Return a schedule's teams, and those that it lacks only because it lacks their games."""
        teams, games = schedule["teams"], schedule["games"]
        seasons = set(teams.season) or {NO_SEASON}
        known = (self.linked(name, seasons) for name in ("teams", "games"))
        return pd.concat([teams, teams_left_out(teams, games, *known)])

    def _save_games(
        self, batch: pd.DataFrame, source: Source, whole_days: Collection[date], changes: Changes
    ) -> None:
        years = {*batch.season.unique(), *(day.year for day in whole_days)} or {NO_SEASON}
        # A season either side, as two sources may file one game under different seasons.
        stored = self.stored("games", [min(years) - 1, max(years) + 1])
        former = self.database.document(self.key, "former_days", dict[int, list[date]], {})
        links = self._links_by_id(batch)
        merge = GameMerge(
            stored, batch, source, links, whole_days, self._corrections, former, self._is_own
        )
        if merge.days_left:
            for key, day in merge.days_left.items():
                former[key] = sorted({*former.get(key, ()), day})
            self.database.put_document(self.key, "former_days", former)
        first_key = self.database.advance(self.key, KEYED, merge.counts.added)
        keys = np.append(stored.game_key, first_key + np.arange(merge.counts.added))
        games = merge.games.assign(game_key=keys).reset_index(drop=True)
        if merge.counts.added:
            linked = relink(games, links)
            self._check_room(linked, first_key, source)
            # A doubleheader's games are numbered by tip time, or else in the order of their rows.
            games["game_id"] = filled_ids(linked.sort_values("tip_time", kind="stable"))
        if source == Source.FILE:
            for note in faulty_boxes(with_box_totals(merge.batch, merge.batch[:0]))[1]:
                log.warning("%s", note.text)
        write_seasons(self.database, self.key, "games", stored, games)
        changes.tables["games"], changes.disputed = merge.counts, merge.disputed

    def _save_player_games(self, batch: pd.DataFrame, changes: Changes) -> None:
        seasons = set(batch.season) or {NO_SEASON}
        stored, totals = (self.stored(name, seasons) for name in ("player_games", "player_totals"))
        rows, changes.tables["player_games"] = merge_player_games(stored, batch[stored.columns])
        write_seasons(self.database, self.key, "player_games", stored, rows)
        share = rows.groupby("season").played.sum() / totals.groupby("season").games.sum()
        superseded = totals.season.isin(share.index[share >= SUPERSEDING_SHARE])
        write_seasons(self.database, self.key, "player_totals", totals, totals[~superseded])

    def _check_room(self, games: pd.DataFrame, first_new_key: int, source: Source) -> None:
        """Refuse a file whose new games overfill a team's schedule, and mark a feed's."""
        for rows, cause in overfull_schedules(
            apply_corrections(games, self._corrections), self._limits
        ):
            if new := rows.game_key[rows.game_key >= first_new_key].tolist():
                if source == Source.FILE:
                    raise UserError(
                        f"{cause} This import brings {len(new)} of them: check their dates and "
                        "teams. Nothing was imported."
                    )
                marked = sorted({*latecomers(self.database, self.key), *new})
                self.database.put_document(self.key, LATECOMERS, marked)

    def remove_row(self, name: str, position: int) -> None:
        stored = self.stored(name)
        write_seasons(self.database, self.key, name, stored, stored.drop(position))
        self.database.advance(self.key, "revision")
