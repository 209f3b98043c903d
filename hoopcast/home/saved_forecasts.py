"""Each league's saved forecast: the live one, and the latest experiment apart from it."""

import logging
import mmap
import os
from collections.abc import Iterator
from pathlib import Path

from hoopcast.home import Home
from hoopcast.home.atomic import write_atomically
from hoopcast.model.forecast import Forecast, file


class SavedForecasts:
    """Loads and saves the data folder's forecasts, and rereads a file only once it is replaced."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._read: dict[Path, tuple[tuple[int, int], Forecast]] = {}

    def path(self, league_key: str, experiment: bool = False) -> Path:
        kind = "experiment" if experiment else "live"
        return self._home.path / "forecasts" / f"{league_key}.{kind}"

    def is_live(self, league_key: str) -> bool:
        """Whether the league has had a plain refresh."""
        return self.path(league_key).exists()

    def load(self, league_key: str, experiment: bool = False) -> Forecast | None:
        """The live forecast. Until there is one, the latest experiment stands in for it."""
        path = self.path(league_key, experiment or not self.is_live(league_key))
        if not path.exists():
            return None
        version = _version(path)
        if path not in self._read or self._read[path][0] != version:
            try:
                self._read[path] = version, file.decode(_read_apart(path))
            except file.UnreadableForecastError as error:
                raise file.UnreadableForecastError(
                    f"Cannot read {path}: {error}. `hoopcast refresh` makes a new one."
                ) from error
        return self._read[path][1]

    def all(self, experiment: bool = False) -> list[Forecast]:
        """The forecasts of the followed leagues. One that cannot be read is logged and left out."""
        return list(self.each(experiment))

    def each(self, experiment: bool = False) -> Iterator[Forecast]:
        """The same, each read only when it is asked for."""
        for key in self._home.league_keys:
            try:
                if forecast := self.load(key, experiment):
                    yield forecast
            except file.UnreadableForecastError as error:
                logging.getLogger(__name__).error("%s", error)

    def drop_swings(self) -> None:
        """Free what the forecasts in memory have worked out for stakes and rooting guides.

        It grows to 20 MB for a college league, and a conference's is soon worked out again.
        """
        for _, forecast in list(self._read.values()):
            vars(forecast).pop("swings", None)

    def save(self, forecast: Forecast, experiment: bool) -> None:
        path = self.path(forecast.league, experiment)
        write_atomically(path, file.encode(forecast))
        self._read[path] = _version(path), forecast


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns


def _read_apart(path: Path) -> memoryview:
    """A file's bytes, in pages that go back to the system with them.

    glibc would keep a freed block of this size, and a service reads one at every refresh.
    """
    with path.open("rb") as opened:
        pages = mmap.mmap(-1, os.fstat(opened.fileno()).st_size or 1, access=mmap.ACCESS_COPY)
        opened.readinto(pages)
    return memoryview(pages)
