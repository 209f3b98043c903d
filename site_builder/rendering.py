"""Turns a page into HTML, preferring the operator's templates to the shipped ones."""

import re
import traceback
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    FileSystemLoader,
    PrefixLoader,
    TemplateNotFound,
    UndefinedError,
)
from markupsafe import Markup

from hoopcast.model.errors import UserError
from hoopcast.model.forecast.parts import UPSET_CHANCE
from hoopcast.model.questions import phrases
from hoopcast.model.wording import absences
from hoopcast.site_builder import theme, wording
from hoopcast.site_builder.colors import team_color
from hoopcast.site_builder.compiler import escaped
from hoopcast.site_builder.options import SiteOptions
from hoopcast.site_builder.pages import cells
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import File, Page

# A link that starts with one slash, and what follows it. Two slashes lead to another site.
FROM_THE_TOP = re.compile(r"""((?:href|src)=["'])/(?!/)(?=(.))""")
# The one way in which the shipped templates write such a link. Its fixed start is quick to find.
OURS_FROM_THE_TOP = re.compile(rb'="/(?:(?<=href="/)|(?<=src="/))')
RECORD = re.compile(r"\d+–\d+")


def site_loader(overrides: Path | None) -> BaseLoader:
    """A template loader that looks in the operator's folder first.

    An override can extend the template that it replaces, as "default/" and its name.
    """
    ours = FileSystemLoader(theme.TEMPLATES)
    theirs = FileSystemLoader([overrides] if overrides else [])
    return ChoiceLoader([theirs, ours, PrefixLoader({"default": ours})])


def _records_unbroken(text: str) -> Markup:
    """Wrap each record in a span, or a browser would end a line in the middle of "16–4"."""
    return Markup(RECORD.sub(lambda record: f"<span>{record[0]}</span>", escaped(text)))


def _home(link: re.Match[str]) -> str:
    """The file for a link to "/" itself, which a site opened from disk needs spelled out."""
    return "index.html" if link[2] in "\"'#" else ""


class Renderer:
    """Renders pages, with the filters and global values that every template gets."""

    def __init__(
        self,
        views: Sequence[LeagueView],
        loader: BaseLoader,
        options: SiteOptions,
        assets: Sequence[File],
    ) -> None:
        self._overrides = (
            options.overrides if options.overrides and options.overrides.exists() else None
        )
        self._environment = theme.environment(loader, options.compiled)
        self._environment.filters |= {
            "color": team_color,
            "records_unbroken": _records_unbroken,
        }
        self._environment.globals |= {
            "site": options,
            "site_url": (options.url or "").rstrip("/"),
            "leagues": views,
            # A browser fetches an asset again only when its content has changed.
            "assets": {Path(file.path).name: f"{file.path}?v={file.version}" for file in assets},
            "upset_chance": UPSET_CHANCE,
            "cells": cells,
            "wording": wording,
            "phrases": phrases,
            "absences": absences,
        }

    @cached_property
    def own_templates(self) -> list[bytes]:
        """The text of each of the operator's templates, style sheets and scripts apart."""
        paths = self._overrides.rglob("*") if self._overrides else []
        files = (path for path in paths if path.is_file() and path.suffix not in (".css", ".js"))
        return [path.read_bytes() for path in files]

    def render(self, page: Page) -> bytes:
        """A page's HTML.

        Templates link from the top of the site. The page gets relative links, which also work under
        a sub-path and from disk.
        """
        forecast = page.league.forecast if page.league else None
        try:
            template = self._environment.get_template(f"pages/{page.template}.html")
            html = template.render(page.values, page=page, league=page.league, forecast=forecast)
        except Exception as error:
            no_macro = isinstance(
                error, AttributeError | UndefinedError
            ) and "TemplateModule" in str(error)
            if no_macro and (parts := self._replaced_parts()):
                raise UserError(
                    f"A page needs a macro that may be missing from {parts} ({error}). "
                    "Compare it with Hoopcast's own."
                ) from error
            if place := self._place_in_override(error):
                missing = "there is no template " * isinstance(error, TemplateNotFound)
                raise UserError(f"{place}: {missing}{error}") from error
            raise
        top = page.top or "../" * (page.path.count("/") - 1)
        if self._overrides:
            return FROM_THE_TOP.sub(lambda link: link[1] + top + _home(link), html).encode()
        return f'="{top}'.encode().join(OURS_FROM_THE_TOP.split(html.encode()))

    def _replaced_parts(self) -> str:
        """List the operator's files of macros, which our own pages import in place of ours."""
        paths = sorted(self._overrides.glob("parts/*.html")) if self._overrides else []
        return " or ".join(map(str, paths))

    def _place_in_override(self, error: Exception) -> str | None:
        """The file and line of the operator's template in which an error arose, if any."""
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if self._overrides and Path(frame.filename).is_relative_to(self._overrides):
                return f"{frame.filename}, line {frame.lineno}"
        return None
