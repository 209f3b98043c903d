"""Builds the site: a folder of static files, from each league's forecast."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from hoopcast.model.forecast import Forecast
from hoopcast.site_builder.addresses import LIVE_FILE, league_of
from hoopcast.site_builder.assets import assets
from hoopcast.site_builder.charts.preview import preview_chart
from hoopcast.site_builder.live_file import NO_GAMES
from hoopcast.site_builder.options import SiteOptions
from hoopcast.site_builder.pages import (
    bracket,
    data,
    game_charts,
    game_details,
    games,
    home,
    matchup,
    odds,
    players,
    rankings,
    record,
    standings,
    team,
)
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import File, Page, Settled, version_of
from hoopcast.site_builder.rendering import Renderer, site_loader
from hoopcast.site_builder.writer import Writer

# Those that need every team's rooting guide. They are half of a league's work.
GUIDED_SECTIONS = (team, game_details)
SECTIONS = (
    *GUIDED_SECTIONS,
    *(odds, rankings, players, games, game_charts, standings, bracket, matchup, record, data),
)
PHASE_ORDER = ("postseason", "regular", "preseason", "final", "cancelled")


class Batch(NamedTuple):
    """Files that a process can render on its own: half of a league's, or those of no league."""

    league: str | None = None
    guided: bool = False  # Whether they are the `GUIDED_SECTIONS`.


class Rendered(NamedTuple):
    """What came of a batch."""

    changed: dict[str, bool]  # For each path that was made: whether it differs from the folder's.
    settled: dict[str, str]  # A fingerprint of each `Settled` path, whether made now or before.


class Site:
    """A site about to be built: render its batches in any order, and then `publish_site`."""

    def __init__(self, forecasts: Sequence[Forecast], options: SiteOptions) -> None:
        self._options = options
        self._views = {
            each.league: LeagueView(each, options.today, options.courses.get(each.league))
            for each in forecasts
        }
        views, loader = list(self._views.values()), site_loader(options.overrides)
        self._assets = assets(views, loader, options)
        self._renderer = Renderer(views, loader, options, self._assets)

    def shown_of_others(self) -> object:
        """All that one league's pages show of the other leagues, for a fingerprint."""
        forecasts = [view.forecast for view in self._views.values()]
        shows_more = any(b"leagues" in text for text in self._renderer.own_templates)
        return (
            [(each.league, each.league_short_name) for each in forecasts],
            [asset.version for asset in self._assets],
            [each.sources for each in forecasts if shows_more],
        )

    def batches(self, kept: Collection[str] = ()) -> list[Batch]:
        """All but those of the `kept` leagues, the longest first."""
        leagues = [key for key in self._views if key not in kept]
        leagues.sort(key=lambda key: -len(self._views[key].teams))
        return [*(Batch(key, guided) for key in leagues for guided in (True, False)), Batch()]

    def render(self, batch: Batch, writer: Writer, settled_before: Mapping[str, str]) -> Rendered:
        """Draft a batch's files, but for the `Settled` ones whose fingerprints are as before."""
        changed, settled = {}, {}
        identity = batch.league and _fingerprint(self._views[batch.league].identity)
        for output in self._outputs(batch):
            path = output.path.lstrip("/")
            if isinstance(output, Settled):
                settled[path] = _fingerprint((identity, output.inputs))
                # The operator's templates may show anything on any page.
                if settled[path] == settled_before.get(path) and not self._renderer.own_templates:
                    continue
                output = output.make()
            changed[path] = writer.draft(path, self._content(output))
        return Rendered(changed, settled)

    def _outputs(self, batch: Batch) -> Iterator[Page | File | Settled]:
        if batch.league:
            view = self._views[batch.league]
            for section in SECTIONS:
                if (section in GUIDED_SECTIONS) == batch.guided:
                    yield from section.pages(view)
            # Pages name this picture by its public address, and it is slow to draw.
            if not batch.guided and (self._options.url or self._renderer.own_templates):
                yield File(view.at.image, preview_chart(view.forecast).png())
        else:
            views = self._views.values()
            in_season_first = sorted(views, key=lambda one: PHASE_ORDER.index(one.forecast.phase))
            yield from self._assets
            yield from home.pages(in_season_first, self._options)

    def _content(self, output: Page | File) -> bytes:
        return output.content if isinstance(output, File) else self._renderer.render(output)


def _fingerprint(inputs: object) -> str:
    return version_of(msgspec.json.encode(inputs))


def publish_site(
    batches: Sequence[Rendered], writer: Writer, kept: Collection[str] = ()
) -> list[str]:
    """Put batches in their folder, beside the `kept` leagues. Returns the paths that changed."""
    made = {path: differs for batch in batches for path, differs in batch.changed.items()}
    changed = [path for path, differs in made.items() if differs]
    paths = {*made, *(path for batch in batches for path in batch.settled)}
    writer.publish(changed, lambda path: path in paths or league_of(path) in kept)
    # Where no service writes this file, pages then learn that nothing is on, and meet no error.
    with suppress(FileExistsError), (writer.folder / LIVE_FILE).open("xb") as created:
        created.write(NO_GAMES)
    return changed


def build_site(forecasts: Sequence[Forecast], folder: Path, options: SiteOptions) -> list[str]:
    """Build a whole site afresh in this process, and return the paths that changed."""
    site = Site(forecasts, options)
    with Writer(folder) as writer:
        return publish_site([site.render(batch, writer, {}) for batch in site.batches()], writer)
