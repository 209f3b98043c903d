"""What the operator can choose about the site."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class SiteOptions:
    title: str = "Hoopcast"
    url: str | None = None  # The site's public address, which link previews need for their image.
    accent: str | None = None  # As "#rrggbb".
    featured: str | None = None  # A team or a conference, shown first on the home page.
    overrides: Path | None = None  # A folder of templates that replace ours.
