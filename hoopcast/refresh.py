"""One cycle: fetch, rate, simulate, and build the site."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from importlib.resources import files
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from hoopcast import feeds
from hoopcast.forecasts import Forecasts, write_atomically
from hoopcast.home import Home
from hoopcast.store import Store
from model.errors import OperationalError, UserError
from model.forecast import Forecast
from model.forecast.file import UnreadableForecastError
from model.leagues import League

log = logging.getLogger(__name__)
Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Experiment:
    """What makes a run differ from a plain refresh."""

    as_of: date | None = None
    model: str | None = None
    sims: int | None = None
    seed: int | None = None

    def __bool__(self) -> bool:
        return self != Experiment()


class BuiltSite(msgspec.Struct):
    sources: str  # A fingerprint of what it was built from.
    live: bool  # A plain refresh has built it.


class Refresh:
    def __init__(
        self,
        home: Home,
        clock: Clock,
        *,
        offline: bool = False,
        out: Path | None = None,
        experiment: Experiment | None = None,
    ) -> None:
        self._home, self._clock, self._offline = home, clock, offline or home.is_demo
        self._experiment = experiment or Experiment()
        self._forecasts = Forecasts(home)
        self._sites_file = home.path / "forecasts" / "sites.json"
        self.folder = (out or home.site_folder).resolve()

    def run(self, leagues: Sequence[League]) -> list[Forecast]:
        """Refresh some leagues, and return the forecasts that the site now shows."""
        self._home.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._home.path / "refresh.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another refresh of this data folder to finish.")
            lock.acquire()
        try:
            return self._run(leagues)
        finally:
            lock.release()

    def _run(self, leagues: Sequence[League]) -> list[Forecast]:
        self._keep_experiment_apart(leagues)
        made: dict[str, Forecast] = {}
        failures: dict[str, Exception] = {}
        for league in leagues:
            try:
                made[league.key] = self._refresh_league(league)
            except UserError as error:
                failures[league.key] = error
            except Exception as error:
                # A full disk needs no traceback, and a bug does.
                bug = not isinstance(error, OSError | OperationalError)
                log.error("%s: the refresh failed: %s", league.key, error, exc_info=bug)
                failures[league.key] = error
        mistakes = [str(error) for error in failures.values() if isinstance(error, UserError)]
        if not made and len(mistakes) == len(failures):
            raise UserError(" ".join(dict.fromkeys(mistakes)))
        for mistake in mistakes:
            log.warning("%s", mistake)
        shown = list(({each.league: each for each in self._forecasts.all()} | made).values())
        if shown:
            self._build_site(shown)
        if len(mistakes) < len(failures):
            raise OperationalError(
                "A league failed to refresh. Its last good forecast is still up."
            )
        return shown

    def is_live_site(self) -> bool:
        """Whether the folder is this data folder's own site, or a plain refresh has built there."""
        site = self._built_sites().get(str(self.folder), BuiltSite("", live=False))
        return site.live or self.folder == self._home.site_folder.resolve()

    def _keep_experiment_apart(self, leagues: Sequence[League]) -> None:
        live = [league.key for league in leagues if self._forecasts.is_live(league.key)]
        if self._experiment and live and self.is_live_site():
            raise UserError(
                f"{live[0]} has a live forecast, and {self.folder} is a live site. A run with "
                "--as-of, --model, --sims or --seed needs a folder of its own: add --out DIR."
            )

    def _refresh_league(self, league: League) -> Forecast:
        experiment, previous = self._experiment, None
        if not self._offline:
            feeds.fetch(self._home, league, self._clock())
        if experiment or self._forecasts.is_live(league.key):
            with suppress(UnreadableForecastError):
                previous = self._forecasts.load(league.key, bool(experiment))
        with Store(self._home.database) as store:
            problem = None if experiment.as_of else store.fetch_status(league.key).problem
            results = _fingerprint(store.revision(league.key), league)
            sources = f"{results}-{_fingerprint(problem, experiment)}"
            if previous and previous.sources == sources:
                log.info("%s is up to date. %s", league.key, previous.data_note)
                return previous
            from hoopcast.forecasting import forecast_league, keep_track_record
            from model.forecasting import Request

            # An experiment's odds history is all reconstructed, so new results outdate it.
            if experiment and previous and not previous.sources.startswith(results):
                previous = None
            request = Request(
                as_of=experiment.as_of,
                model=experiment.model,
                sims=experiment.sims,
                seed=experiment.seed or 0,
                simulated=self._home.is_demo,
                feed_problem=problem,
                sources=sources,
                published=None if experiment else store.published(league.key),
                previous=previous,
                reconstruct_weeks=True,
            )
            forecast = forecast_league(store, league, request)
            if not experiment and not forecast.simulated:
                keep_track_record(store, forecast, self._clock())
        self._forecasts.save(forecast, bool(experiment))
        log.info("%s is forecast. %s", league.key, forecast.data_note)
        return forecast

    def _built_sites(self) -> dict[str, BuiltSite]:
        if not self._sites_file.exists():
            return {}
        return msgspec.json.decode(self._sites_file.read_bytes(), type=dict[str, BuiltSite])

    def _build_site(self, forecasts: list[Forecast]) -> None:
        sites, overrides = self._built_sites(), self._home.path / "templates"
        sources = _fingerprint(
            [forecast.sources for forecast in forecasts],
            self._home.settings.site,
            _last_changed(overrides),
        )
        built = sites.get(str(self.folder), BuiltSite("", live=False))
        if built.sources == sources and (self.folder / "index.html").exists():
            return
        from hoopcast.site import build

        build(self._home, forecasts, self.folder)
        sites[str(self.folder)] = BuiltSite(sources, built.live or not self._experiment)
        write_atomically(self._sites_file, msgspec.json.encode(sites))
        log.info("The site is in %s", self.folder)


def _fingerprint(*parts: object) -> str:
    """Changes with `parts`, and with Hoopcast's own code and data."""
    code = [
        _last_changed(Path(str(files(name)))) for name in ("model", "site_builder", "templates")
    ]
    return hashlib.sha256(msgspec.json.encode([parts, code])).hexdigest()[:16]


def _last_changed(folder: Path) -> list[int]:
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return sorted(path.stat().st_mtime_ns for path in paths if path.is_file())
