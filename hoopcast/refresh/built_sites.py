"""Builds the site in a folder when it is out of date, and records which folders are live."""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from hoopcast.home import Home
from hoopcast.home.atomic import write_atomically
from hoopcast.model.errors import OperationalError
from hoopcast.model.forecast import Forecast
from hoopcast.progress import progress_bar
from hoopcast.refresh.fingerprint import SITE_PACKAGES, fingerprint, installed, times_changed
from hoopcast.site_builder.addresses import LIVE_FILE, league_of
from hoopcast.site_builder.writer import Writer
from hoopcast.store.finished_games import FinishedGames

if TYPE_CHECKING:
    from hoopcast.site_builder.build import Site

log = logging.getLogger(__name__)
# Works as `map` does, in any order, and perhaps in forked processes.
Spread = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]


class SiteBuild(msgspec.Struct, frozen=True):
    """The record of a folder's last build: fingerprints of its inputs, and whether it is live."""

    sources: str = ""  # Of everything.
    live: bool = False  # A plain refresh has built it.
    files: str = ""  # Of the folder as the build left it, so that a deleted page is a change too.
    frame: str = ""  # Of what every page depends on. The next two hold only while it is the same.
    leagues: dict[str, str] = {}
    settled: dict[str, str] = {}  # Of the files about past days, by path.


class SiteFolder:
    """A folder to build the site in: `out`, or else the one in the settings."""

    def __init__(self, home: Home, out: Path | None = None) -> None:
        self._home, self._record = home, home.path / "forecasts" / "sites.json"
        self.path = (out or home.site_folder).resolve()

    @property
    def is_live(self) -> bool:
        """Whether a plain refresh has built here, or would by default."""
        built = self._sites().get(str(self.path), SiteBuild())
        return built.live or self.path == self._home.site_folder.resolve()

    def build(
        self, forecasts: Sequence[Forecast], today: date, live: bool, spread: Spread = map
    ) -> None:
        """Bring the site up to these forecasts and that day, redoing only what may have changed.

        Nothing is replaced until every page has rendered.
        """
        sites, home, charts = self._sites(), self._home, FinishedGames(self._home)
        before = sites.get(str(self.path), SiteBuild())
        own_templates = times_changed(home.path / "templates")
        looks = fingerprint(home.settings.site, own_templates, installed(SITE_PACKAGES))
        leagues = {
            each.league: fingerprint(each.sources, charts.revision(each.league), today)
            for each in forecasts
        }
        sources, untouched = fingerprint(looks, leagues), before.files == self._files()
        if not (untouched and before.sources == sources):
            from hoopcast.refresh.site_options import site_of

            site = site_of(home, forecasts, today)
            frame = fingerprint(looks, site.shown_of_others())
            reusable = before if untouched and before.frame == frame else SiteBuild()
            settled = self._update(site, leagues, reusable, spread)
            sites[str(self.path)] = SiteBuild(
                sources, before.live or live, self._files(), frame, leagues, settled
            )
            write_atomically(self._record, msgspec.json.encode(sites))
        log.info("The site is in %s", self.path)

    def _update(
        self, site: "Site", leagues: dict[str, str], before: SiteBuild, spread: Spread
    ) -> dict[str, str]:
        """Render and publish what is not as it was before. Returns `SiteBuild.settled`."""
        from hoopcast.site_builder.build import publish_site

        kept = [key for key in leagues if leagues[key] == before.leagues.get(key)]
        settled = {path: mark for path, mark in before.settled.items() if league_of(path) in kept}
        batches, rendered = site.batches(kept), []
        with Writer(self.path) as writer, progress_bar("Site") as report:
            report("building", 0)
            render = partial(site.render, writer=writer, settled_before=before.settled)
            for batch in spread(render, batches):
                rendered.append(batch)
                settled |= batch.settled
                report("building", len(rendered) / len(batches))
            publish_site(rendered, writer, kept)
        return settled

    def _files(self) -> str:
        return fingerprint(times_changed(self.path, ignored=LIVE_FILE))

    def _sites(self) -> dict[str, SiteBuild]:
        if not self._record.exists():
            return {}
        try:
            return msgspec.json.decode(self._record.read_bytes(), type=dict[str, SiteBuild])
        except msgspec.DecodeError as error:
            raise OperationalError(f"{self._record} is damaged. Delete it, and refresh.") from error
