"""Line and scatter plots that stretch to any width, while their text keeps one size.

Horizontal positions are percentages of the width, and vertical ones are pixels.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from hoopcast.model.forecast import Forecast
from hoopcast.site_builder.charts.canvas import MARGIN, WIDTH, Chart, draw, framed, text_width

TEXT_SIZE = 12
TOP, BOTTOM, LEFT = 18, 24, 38  # Pixels around the data, for labels.
# Paths are in tenths of a pixel at the width of a PNG, whose strokes would otherwise be stretched.
PATH_WIDTH = 3000


@dataclass(frozen=True)
class Scale:
    """A linear map from values (`low` to `high`) to positions on an axis (`start` to `end`)."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around(cls, values: ArrayLike, start: float, end: float, least: float) -> "Scale":
        """A scale with a little room beyond the values, spanning `least` or more."""
        numbers = np.ravel(values)  # These two skip a NaN.
        low, high = float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))
        half = max(0.55 * (high - low), least / 2)
        return cls((low + high) / 2 - half, (low + high) / 2 + half, start, end)

    def __call__(self, value: Any) -> Any:
        return self.start + (value - self.low) * ((self.end - self.start) / (self.high - self.low))

    def ticks(self, label: Callable[[float], str], most: int = 7) -> list["Tick"]:
        """Ticks at round values: multiples of 1, 2 or 5 times a power of ten."""
        rough = (self.high - self.low) / most
        power = 10 ** math.floor(math.log10(rough))
        step = next(times * power for times in (1, 2, 5, 10) if times * power >= rough)
        steps = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [Tick(round(self(n * step), 1), label(n * step), n == 0) for n in steps]


class Tick(NamedTuple):
    """A labeled position on an axis."""

    at: float
    label: str
    strong: bool = False


class Shape(NamedTuple):
    """A line or a filled band, as an SVG path."""

    path: str
    color: str
    kind: str  # "band", "guide" or "line", which on a page may be "dashed" or "dotted" too.


class Dot(NamedTuple):
    """A point in a plot."""

    x: float
    y: float
    color: str
    radius: float = 3.5
    title: str = ""
    team_id: int | None = None


class Label(NamedTuple):
    """A text placed in a plot."""

    x: float
    y: float
    text: str
    shift: float = 8  # Pixels to the right. A negative shift ends the text there.
    strong: bool = True
    team_id: int | None = None


@dataclass
class Plot:
    """A plot's axes and contents, for a page (`markup`) or a picture of its own (`chart`)."""

    height: int
    alt: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    shapes: list[Shape] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    x_grid: bool = False
    legend: list[tuple[str, Shape]] = field(default_factory=list)  # A page shows it under the plot.

    left = LEFT

    @property
    def right(self) -> int:
        """Pixels to leave for the labels at the ends of lines."""
        ends = [text_width(label.text, TEXT_SIZE) for label in self.labels if label.x > 99.9]
        return round(max(ends, default=8)) + 10

    @property
    def markup(self) -> Markup:
        y_axis = _axis("y_axis", tuple(self.y_ticks))
        x_axis = _axis("x_axis", tuple(self.x_ticks), floor=self.height - BOTTOM, grid=self.x_grid)
        return draw("plot", plot=self, axes=(y_axis, x_axis), path_width=PATH_WIDTH)

    def chart(self, forecast: Forecast, title: str, subtitle: str, *notes: str) -> Chart:
        inner = WIDTH - 2 * MARGIN - LEFT - self.right
        body = Markup('<svg x="{}" width="{}" height="{}" overflow="visible">{}</svg>').format(
            LEFT, inner, self.height, self.markup
        )
        return framed(forecast, title, subtitle, body, self.height, self.alt, notes=notes)


@lru_cache(maxsize=16)  # A league's teams share their time axes, and that of their odds.
def _axis(template: str, ticks: tuple[Tick, ...], **values: object) -> Markup:
    return draw(template, ticks=ticks, **values)


def path(x: ArrayLike, y: ArrayLike) -> str:
    """An SVG path through points, in relative steps to keep it short."""
    points = np.rint([np.multiply(x, PATH_WIDTH / 100), np.multiply(y, 10)]).astype(int).T
    points[1:] -= points[:-1].copy()
    numbers = msgspec.json.encode(points.ravel().tolist()).decode()  # Far faster than `str`.
    return "m" + numbers[1:-1].replace(",-", "-").replace(",", " ")
