"""Forecasts in, a folder of static files out."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from model.forecast import Forecast
from site_builder.downloads import downloads
from site_builder.options import SiteOptions
from site_builder.writer import publish


def build_site(forecasts: Sequence[Forecast], folder: Path, options: SiteOptions) -> list[str]:
    """Build the whole site, and return the paths that changed."""
    files = {
        f"{forecast.league}/data/{name}": content
        for forecast in forecasts
        for download in downloads(forecast)
        for name, content in download.files(forecast)
    }
    notes = "".join(f"<p>{escape(f'{each.league_name}: {each.data_note}')}" for each in forecasts)
    links = "".join(f'<li><a href="{path}">{path}</a>' for path in files)
    head = f'<!doctype html><meta charset="utf-8"><title>{escape(options.title)}</title>'
    return publish(files | {"index.html": f"{head}{notes}<ul>{links}</ul>".encode()}, folder)
