"""Line charts of a team's rating, odds and Elo over time."""

from datetime import date
from functools import lru_cache

import numpy as np

from hoopcast.model.arrays import Floats
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Team
from hoopcast.model.questions import phrases
from hoopcast.model.wording import formatting
from hoopcast.site_builder.charts.canvas import Chart
from hoopcast.site_builder.charts.plot import (
    BOTTOM,
    TOP,
    Dot,
    Label,
    Plot,
    Scale,
    Shape,
    Tick,
    path,
)
from hoopcast.site_builder.colors import INK, team_color

HEIGHT = 230
# Lines of odds differ in stroke as well as color, for those who cannot tell the colors apart.
LINES = (("#1f6fd0", "line"), ("#d9590c", "line dashed"), ("#0f8a6a", "line dotted"))
OPEN = 0.47  # An outcome is in doubt while its chance is this near to even.
OFF_SEASON_DAYS = 90  # A longer gap between games separates two seasons.


def rating_chart(forecast: Forecast, team: Team) -> Chart:
    """A team's rating through the season, with its uncertainty if the model has one."""
    title = f"{team.name}: No. {team.rank}, rated {formatting.rating(team.rating, forecast.model)}"
    return rating_plot(forecast, team).chart(forecast, title, rating_caption(forecast))


def rating_caption(forecast: Forecast) -> str:
    band = "" if forecast.timeline_uncertainty is None else " The band is one standard deviation."
    return f"In {formatting.rating_unit(forecast.model)}.{band}"


def rating_plot(forecast: Forecast, team: Team) -> Plot:
    column, color, elo = forecast.positions[team.team_id], team_color(team), forecast.model == "elo"
    rating, doubts = forecast.timeline[:, column], forecast.timeline_uncertainty
    doubt = 0 if doubts is None else doubts[:, column]
    x, x_ticks = _calendar(*forecast.timeline_days)
    edge = np.concatenate([rating + doubt, (rating - doubt)[::-1]])
    y = Scale.around(edge, HEIGHT - BOTTOM, TOP, 100 if elo else 6)
    first, last = (formatting.rating(at, forecast.model) for at in (team.preseason, team.rating))
    plot = Plot(
        HEIGHT,
        f"{team.name}’s rating began the season at {first} and is now {last}.",
        x_ticks,
        y.ticks(lambda value: (formatting.decimal if elo else formatting.signed)(value, 0)),
    )
    if doubts is not None:
        plot.shapes.append(Shape(path(np.concatenate([x, x[::-1]]), y(edge)), color, "band"))
    plot.shapes.append(Shape(path(x, y(rating)), color, "line"))
    _end(plot, y(team.rating), color, last)
    return plot


def past_odds(forecast: Forecast) -> dict[str, Floats]:
    """Each outcome's chances, teams by forecasts. NaN where a forecast lacks one."""
    shape = len(forecast.teams) + 1, len(forecast.odds_history)  # The last row takes former teams.
    past = {key: np.full(shape, np.nan) for key in forecast.outcomes}
    for column, snapshot in enumerate(forecast.odds_history):
        rows = [forecast.positions.get(team_id, -1) for team_id in snapshot.team_ids]
        for key in past.keys() & snapshot.rows.keys():
            past[key][rows, column] = snapshot.rows[key]
    return {key: chances[:-1] for key, chances in past.items()}


def odds_plot(forecast: Forecast, team: Team, past: dict[str, Floats]) -> Plot | None:
    """A plot of a team's chance of its goal, and of other outcomes once in doubt, over time.

    None after only one forecast, or in a cancelled season.
    """
    if forecast.cancelled:
        return None
    wanted = [team.goal or "postseason", "postseason", "champion", "semifinals", "title_share"]
    lines = {key: past[key][forecast.positions[team.team_id]] for key in wanted if key in past}
    were_open = [key for key, line in lines.items() if (abs(line - 0.5) < OPEN).any()]
    keys = were_open[: len(LINES)] or wanted[:1]
    known = np.flatnonzero(~np.isnan(sum(lines[key] for key in keys)))
    if len(known) < 2:
        return None
    x, x_ticks = _calendar(*[forecast.odds_history[number].through for number in known.tolist()])
    y = Scale(0, 1, HEIGHT - BOTTOM, TOP)
    ticks = [Tick(y(part / 4), f"{25 * part}%", part == 0) for part in range(5)]
    now = {key: phrases.chance(team, key) for key in keys}
    said = ", ".join(f"{forecast.outcomes[key]} {now[key]}" for key in keys)
    plot = Plot(HEIGHT, f"{team.name}’s season odds over time. Now: {said}.", x_ticks, ticks)
    for key, (color, kind) in zip(keys, LINES, strict=False):
        line = Shape(path(x, y(lines[key][known])), color, kind)
        plot.shapes.insert(0, line)  # The first is drawn on top.
        plot.legend.append((f"{forecast.outcomes[key]}: {now[key]}", line))
    return plot


def elo_plot(forecast: Forecast, team: Team) -> Plot | None:
    """A team's Elo over the years, with the off-seasons closed up. None without past seasons."""
    history = forecast.elo_history
    if history is None or not history.days:
        return None
    elo = history.ratings[:, forecast.positions[team.team_id]]
    days, elo = _as_array(*history.days)[~np.isnan(elo)], elo[~np.isnan(elo)]
    starts = np.flatnonzero(np.diff(days).astype(int) > OFF_SEASON_DAYS) + 1
    if not len(starts):
        return None
    x, y = np.linspace(0, 100, len(elo)), Scale.around(elo, HEIGHT - BOTTOM, TOP, 100)
    labeled = [0, *starts][:: len(starts) // 6 + 1]
    x_ticks = [Tick(round(x[start], 1), str(days[start])[:4]) for start in labeled]
    peak = int(elo.argmax())
    best = f"{formatting.rating(elo[peak], 'elo')} in {str(days[peak])[:4]}"
    alt = f"{team.name}’s Elo since {x_ticks[0].label}. Its peak was {best}."
    plot = Plot(HEIGHT, alt, x_ticks, y.ticks(lambda value: formatting.rating(value, "elo")))
    moved = np.append(True, np.diff(elo) != 0) | (x == 100)
    plot.shapes.append(Shape(path(x[moved], y(elo[moved])), team_color(team), "line"))
    across, down = round(x[peak], 1), round(float(y(elo[peak])), 1)
    plot.dots.append(Dot(across, down, INK))
    plot.labels.append(Label(min(across, 99), down - 8, f"Peak: {best}", -6 if across > 50 else 6))
    _end(plot, y(elo[-1]), team_color(team), formatting.rating(elo[-1], "elo"))
    return plot


def _end(plot: Plot, y: float, color: str, text: str) -> None:
    """Mark the right end of a line with a dot and a label."""
    plot.dots.append(Dot(100, round(float(y), 1), color))
    plot.labels.append(Label(100, round(float(y), 1), text))


@lru_cache(maxsize=1)  # Every team has the same thousands of days, which are slow to convert.
def _as_array(*days: date) -> np.ndarray:
    return np.array(days, "datetime64[D]")


@lru_cache(maxsize=8)  # Every team of a league has the same days.
def _calendar(*days: date) -> tuple[np.ndarray, list[Tick]]:
    """A time axis: each day's position, and ticks at the starts of months.

    A short span has ticks at its first and last day instead.
    """
    numbers = np.array([day.toordinal() for day in days])
    x = Scale(min(numbers[0], numbers[-1] - 1), numbers[-1], 0, 100)
    span = map(date.fromordinal, range(numbers[0] + 1, numbers[-1] + 1))
    firsts = [day for day in span if day.day == 1]
    named = (
        {first: f"{first:%b}" for first in firsts[:: len(firsts) // 8 + 1]}
        if len(firsts) > 1
        else {day: formatting.short_day(day) for day in (days[0], days[-1])}
    )
    return x(numbers), [Tick(round(x(day.toordinal()), 1), name) for day, name in named.items()]
