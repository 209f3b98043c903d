"""Reads one league's tables with its franchise links and corrections applied."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

import pandas as pd

from hoopcast.store.box_totals import with_box_totals
from hoopcast.store.corrections import apply_corrections
from hoopcast.store.franchises import links_by_id, relink, shipped_links
from hoopcast.store.merge_rows import KEYS
from hoopcast.store.records import Correction, FranchiseLink


class LinkedTables(ABC):
    """One league's tables, under franchise ids. `seasons` always gives a first and a last."""

    def __init__(
        self, league_key: str, own_links: Sequence[FranchiseLink], corrections: Sequence[Correction]
    ) -> None:
        self.key, self._corrections = league_key, corrections
        self._named_links = [*reversed(own_links), *shipped_links().get(league_key, [])]
        self.links = self._links_by_id()

    @abstractmethod
    def stored(self, name: str, seasons: Collection[int] | None = None) -> pd.DataFrame:
        """A table as it was saved."""

    def linked(self, name: str, seasons: Collection[int] | None = None) -> pd.DataFrame:
        """A table under franchise ids, and the games with their box totals."""
        rows = self.stored(name, seasons)
        if name in ("adjustments", "ruled_out"):
            # They lie under no season, which would fit every link that has no first one.
            rows = rows.assign(season=rows.last_day.dt.year)
        rows = relink(rows, self.links)
        if name == "games":
            return with_box_totals(rows, self.linked("box_totals", seasons))
        if self.links and name not in ("recruits", "adjustments", "player_games"):
            # A file and a feed may list one franchise under two ids.
            ranked = rows.sort_values("source", kind="stable")
            return ranked.drop_duplicates(KEYS[name].row, keep="last").sort_index(ignore_index=True)
        return rows

    def corrected_games(self, seasons: Collection[int] | None = None) -> pd.DataFrame:
        return apply_corrections(self.linked("games", seasons), self._corrections)

    def _links_by_id(self, *batches: pd.DataFrame) -> list[FranchiseLink]:
        named = [link for link in self._named_links if isinstance(link.team, str)]
        if not named:
            return self._named_links
        seasons = [season for link in named for season in (link.since, link.through)]
        return links_by_id(self._named_links, pd.concat([self.stored("games", seasons), *batches]))
