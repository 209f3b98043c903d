"""The `Store`, through which everything is saved and read. It imports pandas only on demand."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from hoopcast.store.database import KEYED, SHOWN, ResultsDatabase, Value
from hoopcast.store.records import (
    Changes,
    Correction,
    FetchStatus,
    FranchiseLink,
    SetAside,
    Source,
)

if TYPE_CHECKING:
    import pandas as pd

    from hoopcast.model.data.history import History
    from hoopcast.model.leagues import League
    from hoopcast.store.league_tables import LeagueTables
    from hoopcast.store.snapshot import LeagueSnapshot


class Store:
    """Every league's results, corrections and published forecasts. Use it in a `with`."""

    def __init__(self, path: Path) -> None:
        self._database = ResultsDatabase(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.sql.close()

    def transaction(self) -> AbstractContextManager[None]:
        """Make several changes, such as a save for each file, succeed or fail as one."""
        return self._database.transaction()

    @contextmanager
    def _tables(
        self, league_key: str, mode: Literal["IMMEDIATE", "DEFERRED"] = "DEFERRED"
    ) -> Iterator[LeagueTables]:
        self._finish_migration(league_key)
        with self._database.transaction(mode):
            yield self._open_tables(league_key)

    def _open_tables(self, league_key: str) -> LeagueTables:
        from hoopcast.store.league_tables import LeagueTables

        corrections = list(self.corrections(league_key).values())
        return LeagueTables(self._database, league_key, self.links(league_key), corrections)

    def _finish_migration(self, league_key: str) -> None:
        """Give ids to games of format 1, before anything reads them or changes their order."""
        lacks_ids = partial(self._database.document, league_key, "games_lack_ids", bool, False)
        if lacks_ids():
            from hoopcast.store.game_ids import add_missing_ids

            with self.transaction():
                if lacks_ids():  # Another process may have been first.
                    add_missing_ids(self._open_tables(league_key))
                    self._database.put_document(league_key, "games_lack_ids", False)

    def save(
        self,
        league_key: str,
        tables: Mapping[str, pd.DataFrame],
        source: Source,
        whole_days: Collection[date] = (),
    ) -> Changes:
        """Merge frames of `model.data.schemas`, or `box_totals`, by name, in one transaction.

        `whole_days` are the days of which a scoreboard's batch holds every game.
        """
        with self._tables(league_key, "IMMEDIATE") as stored:
            return stored.save(tables, source, whole_days)

    def revision(self, league_key: str) -> int:
        """A number that rises exactly when the league's tables, corrections or links change."""
        return self._database.document(league_key, "revision", int, 0)

    def has_games(self, league_key: str) -> bool:
        query = "SELECT 1 FROM seasons WHERE league = ? AND name = 'games'"
        with self._database.transaction("DEFERRED"):
            return bool(self._database.sql.execute(query, (league_key,)).fetchall())

    def table(
        self, league_key: str, name: str, seasons: Collection[int] | None = None
    ) -> pd.DataFrame:
        """A table under franchise ids, without corrections. `seasons` gives a first and a last."""
        from hoopcast.store.seasons import GIVEN

        with self._tables(league_key) as stored:
            return GIVEN[name].conform(stored.linked(name, seasons))

    def games(self, league_key: str, seasons: Collection[int] | None = None) -> pd.DataFrame:
        """The games as corrected, called-off ones included, with `game_key` and `game_id`."""
        with self._tables(league_key) as stored:
            return stored.corrected_games(seasons)

    def games_with_player_boxes(self, league_key: str, seasons: Collection[int]) -> set[int]:
        """The ESPN ids of the games whose player box scores are stored."""
        from hoopcast.store.seasons import distinct_values, season_files

        with self._database.transaction("DEFERRED"):
            files = season_files(self._database, league_key, "player_games", seasons)
        return distinct_values(files.values(), "espn_game_id")

    def history(self, league: League) -> History:
        """Everything the model reads, with corrections and franchise links applied.

        It holds nothing impossible, and a `postponed` game only if no other row is its make-up.
        """
        return self.history_on(league, date.max)[0]

    def history_on(self, league: League, today: date) -> tuple[History, list[SetAside]]:
        """The `history` with no result that is still to come `today`, and what was set aside."""
        return self.snapshot(league.key).history(league, today)

    def snapshot(self, league_key: str) -> LeagueSnapshot:
        """All that the league's history is read from, as it stands."""
        from hoopcast.store.snapshot import LeagueSnapshot

        self._finish_migration(league_key)
        with self._database.transaction("DEFERRED"):
            corrections = list(self.corrections(league_key).values())
            return LeagueSnapshot(self._database, league_key, self.links(league_key), corrections)

    def pass_ids_to_make_ups(self, league: League) -> None:
        """Give new make-up games their postponed games' ids. Call it before ids are shown."""
        counts = [self._database.document(league.key, name, int, 0) for name in (KEYED, SHOWN)]
        if counts[0] > counts[1]:
            from hoopcast.store.game_ids import pass_ids_to_make_ups

            with self._tables(league.key, "IMMEDIATE") as stored:
                pass_ids_to_make_ups(stored, league)

    def publish(self, league_key: str, forecasts: pd.DataFrame, now: datetime) -> None:
        """Keep the forecast of each stored game that has not tipped off, in place of the last."""
        from hoopcast.store import track_record

        if len(forecasts):
            with self._tables(league_key, "IMMEDIATE") as stored:
                games = stored.corrected_games(set(forecasts.season))
                track_record.publish(self._database, league_key, forecasts, games, now)

    def published(self, league_key: str) -> pd.DataFrame:
        """The games that have a kept forecast, as they now stand. A void one is `cancelled`.

        Adds `model`, `home_win_prob`, `home_margin`, `total` and `published_at` to their columns.
        """
        from hoopcast.store import track_record

        with self._tables(league_key) as stored:
            games = stored.corrected_games(track_record.seasons(self._database, league_key))
            return track_record.published(self._database, league_key, games, stored.links)

    def corrections(self, league_key: str) -> dict[int, Correction]:
        """The league's corrections by number, oldest first."""
        return self._database.document(league_key, "corrections", dict[int, Correction], {})

    def correct(self, league_key: str, correction: Correction) -> int:
        """Lay a correction over a game, and return its number."""
        with self.transaction():
            number = self._database.advance(league_key, "corrections_made") + 1
            made = self.corrections(league_key) | {number: correction}
            self._revise(league_key, "corrections", made)
        return number

    def undo_correction(self, league_key: str, number: int) -> None:
        with self.transaction():
            made = self.corrections(league_key)
            del made[number]
            self._revise(league_key, "corrections", made)

    def remove_ruled_out(self, league_key: str, position: int) -> None:
        """Remove the row at this position in the `ruled_out` table."""
        with self._tables(league_key, "IMMEDIATE") as stored:
            stored.remove_row("ruled_out", position)

    def remove_adjustment(self, league_key: str, position: int) -> None:
        """Remove the row at this position in the `adjustments` table."""
        with self._tables(league_key, "IMMEDIATE") as stored:
            stored.remove_row("adjustments", position)

    def links(self, league_key: str) -> list[FranchiseLink]:
        """The operator's franchise links. A later one beats an earlier, and all the shipped."""
        return self._database.document(league_key, "links", list[FranchiseLink], [])

    def set_links(self, league_key: str, links: list[FranchiseLink]) -> None:
        with self.transaction():
            if links != self.links(league_key):
                self._revise(league_key, "links", links)

    def _revise(self, league_key: str, name: str, value: object) -> None:
        self._finish_migration(league_key)
        self._database.put_document(league_key, name, value)
        self._database.advance(league_key, "revision")

    def fetch_status(self, league_key: str) -> FetchStatus:
        return self._database.document(league_key, "fetch_status", FetchStatus, FetchStatus())

    def fetch_ledger(self, league_key: str, empty: Value) -> Value:
        """What the feeds noted at their last fetch, as the type of `empty`."""
        return self._database.document(league_key, "fetch_ledger", type(empty), empty)

    def record_fetch(self, league_key: str, status: FetchStatus, ledger: object) -> None:
        with self.transaction():
            self._database.put_document(league_key, "fetch_status", status)
            self._database.put_document(league_key, "fetch_ledger", ledger)
