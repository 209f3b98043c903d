"""The forecasts that the bot answers from, each with the indexes that features build on it."""

import asyncio
import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game

Index = TypeVar("Index")
IndexBuilder = Callable[[Forecast], Index]


def games_by_id(forecast: Forecast) -> dict[str, Game]:
    """The index of a forecast's real games. A made-up or `as_of` season has none."""
    return {g.game_id: g for g in forecast.games} if forecast.follows_the_clock else {}


class _Indexed(NamedTuple):
    """One league's forecast and its indexes."""

    forecast: Forecast
    indexes: dict[IndexBuilder[object], object]


class LatestForecasts:
    """Each league's newest forecast, with one index from each of `builders`.

    Reading and indexing a college forecast takes some 70 ms, so a thread does it. Commands and
    posts wait for `update`. Autocomplete uses what is already here.
    """

    def __init__(
        self, read: Callable[[], Iterable[Forecast]], builders: Sequence[IndexBuilder[object]]
    ) -> None:
        self._read, self._builders, self._updating = read, builders, asyncio.Lock()
        self._leagues: dict[str, _Indexed] = {}
        self._updates_begun = 0

    @property
    def forecasts(self) -> list[Forecast]:
        return [league.forecast for league in self._leagues.values()]

    def index(self, builder: IndexBuilder[Index], forecast: Forecast) -> Index:
        """The index that `builder` made for a forecast's league."""
        return cast(Index, self._leagues[forecast.league].indexes[builder])

    def indexes(self, builder: IndexBuilder[Index]) -> list[Index]:
        """The index that `builder` made for each league."""
        return [self.index(builder, forecast) for forecast in self.forecasts]

    async def update(self) -> None:
        """Read and index any forecast that has been replaced. Callers who wait share one look."""
        begun_before = self._updates_begun
        async with self._updating:
            if self._updates_begun > begun_before:
                return
            self._updates_begun += 1
            present: list[str] = []
            news = self._new_ones(present)
            # One at a time, so that only one league is ever in memory twice. Python would keep the
            # pages of all that were.
            while new := await asyncio.to_thread(next, news, None):
                self._leagues = self._leagues | {new.forecast.league: new}
                gc.collect(generation=1)  # An answer can leave a cycle that holds the old 25 MB.
            self._leagues = {key: self._leagues[key] for key in present}

    def _new_ones(self, present: list[str]) -> Iterator[_Indexed]:
        """Index each forecast that is not here yet, and list every league in `present`."""
        for forecast in self._read():
            present.append(forecast.league)
            if all(forecast is not known for known in self.forecasts):
                yield _Indexed(forecast, {builder: builder(forecast) for builder in self._builders})
