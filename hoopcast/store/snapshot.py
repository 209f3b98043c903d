"""A league as it was stored at one moment, from which its `History` is unpacked."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial
from typing import NamedTuple

import pandas as pd

from hoopcast.model.data.directory import directory
from hoopcast.model.data.history import Archive, History
from hoopcast.model.data.memo import Memo
from hoopcast.model.data.schemas import OUTSIDER, SCHEMAS, UNCOUNTED_TYPES
from hoopcast.model.leagues import League
from hoopcast.store.database import ResultsDatabase
from hoopcast.store.impossible import latecomers, limits_of, without_impossible
from hoopcast.store.linked_tables import LinkedTables
from hoopcast.store.make_ups import without_made_up
from hoopcast.store.player_games import with_games
from hoopcast.store.records import Correction, FranchiseLink, SetAside
from hoopcast.store.seasons import NO_SEASON, STORED, decoded, season_files

ABSENCES = ("injury_reports", "ruled_out")
SMALL_TABLES = SCHEMAS.keys() - {"games", "player_games", "players"}  # Unpacked at once.
RECENT_SEASONS = 2


class _Outline(NamedTuple):
    """What a forecast must know of seasons that it does not unpack."""

    seasons: list[int]
    first_month: int | None
    set_aside: list[SetAside]


class LeagueSnapshot(LinkedTables):
    """One league's packed files. They outlive the transaction, and still agree with one another."""

    def __init__(
        self,
        database: ResultsDatabase,
        league_key: str,
        own_links: Sequence[FranchiseLink],
        corrections: Sequence[Correction],
    ) -> None:
        self._files = {name: season_files(database, league_key, name) for name in STORED}
        self._latecomers = latecomers(database, league_key)
        super().__init__(league_key, own_links, corrections)

    def stored(self, name: str, seasons: Collection[int] | None = None) -> pd.DataFrame:
        files = self._files[name]
        chosen = [year for year in files if not seasons or min(seasons) <= year <= max(seasons)]
        return decoded(name, [files[year] for year in chosen])

    @property
    def overlays(self) -> object:
        """What bears on every season, beside its own files."""
        return self.links, self._corrections, self._latecomers

    def digests(self) -> dict[int, dict[str, bytes]]:
        """A hash of each season's file in every table but the absences, oldest first."""
        found: dict[int, dict[str, bytes]] = defaultdict(dict)
        for name in sorted(self._files.keys() - ABSENCES):
            for year, file in self._files[name].items():
                found[year][name] = hashlib.sha256(file).digest()
        return dict(sorted(found.items()))

    def history(
        self, league: League, today: date, seasons: Collection[int] | None = None
    ) -> tuple[History, list[SetAside]]:
        """The history with nothing that cannot have happened by `today`, and what was set aside.

        `seasons` limits its games.
        """
        games = self.corrected_games(seasons)
        games, set_aside = without_impossible(games, limits_of(self.key), self._latecomers, today)
        tables = {name: self.linked(name) for name in SMALL_TABLES}
        history = History.of(league, tables | {"games": without_made_up(games, league)})
        readers = {
            year: partial(self._player_games, games, year) for year in self._files["player_games"]
        }
        box_scores = replace(history.box_scores, readers=readers)
        return replace(history, box_scores=box_scores, read_players=cache(self._players)), set_aside

    def recent_history(
        self, league: League, today: date, memo: Memo
    ) -> tuple[History, list[SetAside]]:
        """What `history` gives, but with the old seasons in an archive where that is safe.

        Once `memo` has kept their outline, they are unpacked only if the model asks for one.
        """
        years = list(self._files["games"])
        if len(years) <= RECENT_SEASONS:
            return self.history(league, today)
        first = years[-RECENT_SEASONS]
        # The two parts share a season, so that no overfull schedule hides in the gap between them.
        old = cache(partial(self.history, league, today, (NO_SEASON, first)))

        def outline() -> _Outline:
            history, set_aside = old()
            return _Outline(history.seasons, history.league.first_month, set_aside)

        known = memo.recall(_Outline, outline, "outline", through=first)
        recent, set_aside = self.history(league, today, years[-RECENT_SEASONS:])
        # Without a result, the season to forecast may be an old one.
        has_result = recent.games.home_score[recent.games.season.isin(recent.seasons)].notna().any()
        settled = not any(each.reaches_beyond_season for each in known.set_aside)
        if not (settled and has_result and known.first_month == recent.league.first_month):
            return self.history(league, today)
        archive = Archive([year for year in known.seasons if year < first], lambda: old()[0])
        readers = {
            year: partial(_archived_player_games, archive.read, year) if year < first else reader
            for year, reader in recent.box_scores.readers.items()
        }
        box_scores = replace(recent.box_scores, readers=readers)
        set_aside = [each for each in known.set_aside if each.season < first] + set_aside
        return replace(recent, archive=archive, box_scores=box_scores), set_aside

    def _players(self) -> pd.DataFrame:
        return SCHEMAS["players"].conform(self.linked("players"))

    def _player_games(self, games: pd.DataFrame, year: int) -> pd.DataFrame:
        """A season's player box scores, joined to `games`."""
        games = games[games.season == year]
        counted = games[~games.game_type.isin(UNCOUNTED_TYPES)]
        members = {*counted.home_id.unique(), *counted.away_id.unique(), *directory(self.key)}
        return with_games(self.linked("player_games", [year]), games, members - {OUTSIDER})


def _archived_player_games(read: Callable[[], History], year: int) -> pd.DataFrame:
    return read().box_scores.readers[year]()
