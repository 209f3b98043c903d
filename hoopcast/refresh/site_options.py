"""Fills in the site builder's options from the settings."""

from collections.abc import Sequence
from datetime import date

from hoopcast.home import Home
from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.model.demo.games import demo_courses
from hoopcast.model.forecast import Forecast
from hoopcast.refresh.compiled_templates import CompiledTemplates
from hoopcast.site_builder.build import Site
from hoopcast.site_builder.options import SiteOptions
from hoopcast.store.finished_games import FinishedGames


def site_of(home: Home, forecasts: Sequence[Forecast], today: date) -> Site:
    site = home.settings.site
    kept = FinishedGames(home)
    courses = {
        each.league: demo_courses(each)
        if each.simulated and each.league in COVERAGE
        else kept.courses(each.league)
        for each in forecasts
    }
    options = SiteOptions(
        site.title,
        site.url,
        site.accent,
        site.featured,
        home.path / "templates",
        today,
        courses,
        CompiledTemplates(home.path / "cache" / "templates"),
    )
    return Site(forecasts, options)
