"""The one formatter of numbers and dates, for the site, the bot and the terminal."""

from datetime import date, datetime

from hoopcast.model.data.eastern import EASTERN

MINUS = "−"
# Looked up, since `strftime` takes many times as long as the rest of writing a date.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def percent(probability: float, proved: bool = False) -> str:
    """A chance in whole percent. Only what is `proved` is ever 0% or 100%."""
    if proved:
        return "100%" if probability > 0.5 else "0%"
    if probability < 0.01:
        return "<1%"
    return ">99%" if probability > 0.99 else f"{probability:.0%}"


def percent_pair(probability: float) -> tuple[str, str]:
    """One side's chance in a game and the other's, which add up to 100%."""
    if not 0.01 <= probability <= 0.99:
        return percent(probability), percent(1 - probability)
    rounded = round(100 * probability)
    return f"{rounded}%", f"{100 - rounded}%"


def signed(value: float | None, digits: int = 1) -> str:
    """A number with its sign, as +3.2, −0.4 or 0.0. Empty for an unknown value."""
    text = decimal(value, digits)
    return f"+{text}" if value and value > 0 and text.strip("0.") else text


def decimal(value: float | None, digits: int = 1) -> str:
    """A number as 3.2, −0.4 or 0.0. Empty for an unknown value."""
    return "" if value is None else f"{value:z.{digits}f}".replace("-", MINUS)


def rating(value: float | None, model: str) -> str:
    """A rating as text: whole Elo points for Elo, and signed points for every other model."""
    return decimal(value, 0) if model == "elo" else signed(value)


def rating_unit(model: str) -> str:
    return "Elo points" if model == "elo" else "points against an average team on a neutral floor"


def rating_change(value: float | None, model: str) -> str:
    return signed(value, 0 if model == "elo" else 1)


def swing(change: float) -> str:
    """A change in a chance, in percentage points."""
    return signed(100 * change, 0)


def spread(home: str, away: str, home_margin: float) -> str:
    """The favorite and its margin, as "Yale by 4". A game that rounds to no margin is even."""
    points = round(abs(home_margin))
    return f"{home if home_margin > 0 else away} by {points}" if points else "Even"


def score(home_margin: float, total: float) -> tuple[int, int]:
    """The projected home and away points, apart by the margin that `spread` gives.

    No game ends level, so in an even one the side with the edge wins by a point.
    """
    lead = max(round(abs(home_margin)), 1)
    loser = round((total - lead) / 2)
    return (loser + lead, loser) if home_margin >= 0 else (loser, loser + lead)


def record(wins: float, losses: float) -> str:
    """Wins and losses, as 12–3. A projection is rounded so that it keeps its number of games."""
    return f"{round(wins)}–{round(wins + losses) - round(wins)}"


def overtime(periods: int) -> str:
    """A game's overtimes, as OT or 2OT. Empty for one that ended in regulation."""
    return f"{periods if periods > 1 else ''}OT" if periods else ""


def ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def day(when: date) -> str:
    return f"{WEEKDAYS[when.weekday()]}, {short_day(when)}"


def short_day(when: date) -> str:
    return f"{MONTHS[when.month - 1][:3]} {when.day}"


def long_day(when: date) -> str:
    return f"{MONTHS[when.month - 1]} {when.day}, {when.year}"


def tip_time(moment: datetime) -> str:
    """A time of day in US Eastern time, as "7:00 PM ET"."""
    local = moment.astimezone(EASTERN)
    return f"{local.hour % 12 or 12}:{local:%M %p} ET"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, as "1 game" or "1,200 games". `plural` is for an irregular one."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def listing(names: list[str], word: str = "and") -> str:
    """Names joined for a sentence, as "Yale, Penn and Brown"."""
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
