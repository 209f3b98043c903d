"""The settings of a site."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from jinja2 import BytecodeCache

from hoopcast.model.live.course import Course


@dataclass(frozen=True)
class SiteOptions:
    """Everything that a site is built from, apart from its forecasts."""

    title: str = "Hoopcast"
    url: str | None = None  # The site's public address, which link previews need for their image.
    accent: str | None = None  # As "#rrggbb".
    featured: str | None = None  # A team or a conference, shown first on the home page.
    overrides: Path | None = None  # A folder of templates that replace ours.
    today: date = date.min  # In US Eastern time. By default, the day of each league's last result.
    # The charts of finished games that were followed live, by league and game id.
    courses: Mapping[str, Mapping[str, Course]] = field(default_factory=dict)
    compiled: BytecodeCache | None = None  # Keeps compiled templates for the next build.
