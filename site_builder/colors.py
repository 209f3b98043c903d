"""Makes any team's or operator's color readable."""

import re
from functools import cache

import numpy as np

from model.forecast.parts import Team

INK = "#17191e"
GRAY = "#7d838f"
ACCENT = "#e8590c"
SRGB_WEIGHTS = (0.2126, 0.7152, 0.0722)  # Of linear red, green and blue, from WCAG 2.
LIGHTEST_MARK = 0.3  # The luminance that has a contrast of 3 with white.


@cache
def within(color: str, darkest: float, lightest: float) -> str:
    """`color`, mixed with as little white or black as brings its luminance into a range."""
    channels = np.array(list(bytes.fromhex(color[1:]))) / 255
    too_dark = _luminance(channels) < darkest
    mixes = np.linspace(channels, float(too_dark), 101)
    luminance = _luminance(mixes)
    fits = luminance >= darkest if too_dark else luminance <= lightest
    return "#" + bytes(round(255 * channel) for channel in mixes[fits.argmax()]).hex()


def _luminance(channels: np.ndarray) -> np.ndarray:
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return np.asarray(linear @ SRGB_WEIGHTS)


def team_color(team: Team | None) -> str:
    """A color that shows on white. The style sheet lightens it on a dark page."""
    if team and team.color and re.fullmatch("[0-9a-fA-F]{6}", team.color):
        return within(f"#{team.color}", 0, LIGHTEST_MARK)
    return GRAY


def accent_shades(accent: str) -> dict[str, str]:
    """Text in the accent, and the fullest shade of a table cell, each with a contrast of 4.5."""
    return {
        "accent-on-light": within(accent, 0, 0.15),
        "accent-on-dark": within(accent, 0.3, 1),
        "heat-on-light": within(accent, 0.42, 0.55),
        "heat-on-dark": within(accent, 0.08, 0.11),
    }
