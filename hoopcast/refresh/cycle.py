"""Runs one refresh: fetch, rate, simulate, and build the site."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from importlib import import_module
from pathlib import Path

from filelock import FileLock, Timeout

from hoopcast.home import Home
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.ingest import feeds
from hoopcast.model.data.directory import directory
from hoopcast.model.data.eastern import league_day
from hoopcast.model.errors import OperationalError, UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.file import UnreadableForecastError
from hoopcast.model.leagues import League
from hoopcast.progress import progress_bar
from hoopcast.refresh.built_sites import SiteFolder
from hoopcast.refresh.fingerprint import FORECAST_PACKAGES, fingerprint, installed, is_current
from hoopcast.refresh.processes import in_worker, processes_for, spread
from hoopcast.refresh.status import write_status
from hoopcast.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Experiment:
    """The options that make a run differ from a plain refresh. It is false if none is set."""

    as_of: date | None = None
    model: str | None = None
    sims: int | None = None
    seed: int | None = None

    def __bool__(self) -> bool:
        return self != PLAIN


PLAIN = Experiment()


class Refresh:
    """One refresh of a data folder, which updates its leagues' forecasts and then the site."""

    def __init__(
        self,
        home: Home,
        *,
        offline: bool = False,
        out: Path | None = None,
        experiment: Experiment = PLAIN,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._home, self._clock, self._offline = home, clock, offline or home.is_demo
        self._experiment, self._forecasts = experiment, SavedForecasts(home)
        self.site = SiteFolder(home, out)

    def run(self, league_keys: Sequence[str]) -> None:
        """Refresh some leagues, and show them on the site beside the others.

        A league that fails keeps its last forecast and does not hold up the rest.
        """
        self._home.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._home.path / "refresh.lock")
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another refresh of this data folder to finish.")
            held = lock.acquire()
        with held:
            self._keep_experiment_apart(league_keys)
            if not (self._offline or self._experiment):
                self._publish_first_forecasts(league_keys)
            self._run(league_keys, fetching=not self._offline)

    def _publish_first_forecasts(self, league_keys: Sequence[str]) -> None:
        """Forecast each new league in season from this season alone, as history is slow to come."""
        for key in league_keys:
            with _noting_failure(key, {}):  # The whole refresh follows, and reports what lasts.
                if feeds.fetch_this_season(self._home, self._home.league(key), self._clock()):
                    self._run([key], fetching=False)

    def _run(self, league_keys: Sequence[str], fetching: bool) -> None:
        failures: dict[str, Exception] = {}
        fresh: list[str] = []
        stale: list[str] = []
        with _noting_failure("results", failures), Store(self._home.database) as store:
            for key in league_keys:
                with _noting_failure(key, failures):
                    if fetching:
                        feeds.fetch(self._home, self._home.league(key), self._clock())
                with _noting_failure(key, failures):
                    league = self._home.league(key)
                    if self._has_games(store, key):
                        (fresh if self._is_up_to_date(store, league) else stale).append(key)
        if stale:
            fresh += self._forecast_all(stale, failures)
        made = {key: saved for key in league_keys if key in fresh and (saved := self._saved(key))}
        if not made and not failures:
            failures["results"] = UserError(
                f"There are no games for {', '.join(league_keys)}. Add some with `hoopcast import`."
            )
        shown = list(({each.league: each for each in self._forecasts.all()} | made).values())
        if made:
            with _noting_failure("site", failures):
                self.site.build(shown, league_day(self._clock()), not self._experiment, spread)
        if not self._experiment:
            with _noting_failure("status", failures):
                write_status(self._home, shown, {part: str(e) for part, e in failures.items()})
        if failures:
            mistaken = all(isinstance(error, UserError) for error in failures.values())
            raise (UserError if mistaken else OperationalError)(_explained(failures))

    def _keep_experiment_apart(self, league_keys: Sequence[str]) -> None:
        live = list(filter(self._forecasts.is_live, league_keys))
        if self._experiment and live and self.site.is_live:
            raise UserError(
                f"{live[0]} has a live forecast, and {self.site.path} is a live site. A run with "
                "--as-of, --model, --sims or --seed needs a folder of its own: add --out DIR."
            )

    def _has_games(self, store: Store, league_key: str) -> bool:
        if store.has_games(league_key):
            return True
        if not self._offline and (problem := self._feed_problem(store, league_key)):
            raise OperationalError(f"Nothing could be fetched. {problem}")
        log.info("%s has no games yet.", league_key)
        return False

    def _is_up_to_date(self, store: Store, league: League) -> bool:
        store.pass_ids_to_make_ups(league)
        previous, today = self._saved(league.key), today_in(self._home, self._clock())
        if previous and is_current(previous.sources, "-".join(self._sources(store, league)), today):
            log.info("%s is up to date. %s", league.key, previous.data_note)
            return True
        return False

    def _feed_problem(self, store: Store, league_key: str) -> str | None:
        return None if self._experiment.as_of else store.fetch_status(league_key).problem

    def _sources(self, store: Store, league: League) -> tuple[str, str]:
        """Fingerprints of a forecast's results and code, and of the rest that it is made from."""
        results = fingerprint(store.revision(league.key), league, installed(FORECAST_PACKAGES))
        return results, fingerprint(self._feed_problem(store, league.key), self._experiment)

    def _saved(self, league_key: str) -> Forecast | None:
        """The league's last forecast of this run's kind, live or experiment, if readable."""
        if self._experiment or self._forecasts.is_live(league_key):
            with suppress(UnreadableForecastError):
                return self._forecasts.load(league_key, bool(self._experiment))
        return None

    def _forecast_all(self, league_keys: list[str], failures: dict[str, Exception]) -> list[str]:
        """Forecast leagues side by side, and return those that succeeded."""
        import_module("hoopcast.refresh.publishing")  # Once, for the workers to share.
        league_keys = sorted(league_keys, key=lambda key: -len(directory(key)))  # Longest first.
        made: list[str] = []
        # A league that is forecast in this process has a bar of its own.
        alone = processes_for(league_keys) == 1
        bar = nullcontext(lambda step, share: None) if alone else progress_bar("Forecasts")
        with _noting_failure("forecast", failures), bar as report:
            report(", ".join(league_keys), 0)
            for key, failed in spread(self._try_forecast, league_keys):
                failures |= failed
                made += [] if failed else [key]
                report(", ".join(league_keys), len(made) / len(league_keys))
                # The site needs these, and a core is free while the last league is forecast.
                import_module("hoopcast.refresh.site_options")
                self._saved(key)
        return made

    def _try_forecast(self, league_key: str) -> tuple[str, dict[str, Exception]]:
        failures: dict[str, Exception] = {}
        with _noting_failure(league_key, failures), Store(self._home.database) as store:
            self._forecast(store, self._home.league(league_key))
        return league_key, failures

    def _forecast(self, store: Store, league: League) -> None:
        """Make the league's forecast, and save it."""
        from hoopcast.model.pipeline import Request
        from hoopcast.refresh.publishing import forecast_league, keep_track_record

        experiment, previous = self._experiment, self._saved(league.key)
        results, others = self._sources(store, league)
        problem = self._feed_problem(store, league.key)
        # An experiment's odds history is all reconstructed, so new results outdate it.
        if experiment and previous and not previous.sources.startswith(results):
            previous = None
        if previous and feeds.awaits_history(previous.feed_problem):
            previous = None  # Or its odds would stay in the odds history.
        request = Request(
            as_of=experiment.as_of,
            model=experiment.model,
            sims=experiment.sims,
            seed=experiment.seed or 0,
            today=today_in(self._home, self._clock()),
            now=None if experiment or self._home.is_demo else self._clock(),
            simulated=self._home.is_demo,
            feed_problem=problem,
            sources=f"{results}-{others}",
            published=None if experiment else store.published(league.key),
            previous=previous,
            reconstruct_weeks=not feeds.awaits_history(problem),
            threads=1 if in_worker() else None,
        )
        forecast = forecast_league(store, league, request, self._home.path / "cache" / league.key)
        if not experiment and not forecast.simulated:
            keep_track_record(store, forecast, self._clock())
        self._forecasts.save(forecast, bool(experiment))
        log.info("%s has a new forecast. %s", league.key, forecast.data_note)


def today_in(home: Home, now: datetime) -> date:
    """Return the last day that can have results. The demo's made-up calendar has no such limit."""
    return date.max if home.is_demo else league_day(now)


@contextmanager
def _noting_failure(part: str, failures: dict[str, Exception]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        failures[part] = error
        if not isinstance(error, UserError | OperationalError | OSError | sqlite3.OperationalError):
            log.exception("This is a bug in Hoopcast, met in %s:", part)


def _explained(failures: dict[str, Exception]) -> str:
    causes = dict.fromkeys(
        str(error) if isinstance(error, UserError) else f"{part} was not updated: {error}"
        for part, error in failures.items()
    )
    if any(isinstance(error, OSError | sqlite3.OperationalError) for error in failures.values()):
        causes["Nothing is lost. Check the disk's free space and permissions, then refresh."] = None
    return "\n".join(causes)
