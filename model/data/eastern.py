"""League days, which are US Eastern days wherever Hoopcast runs."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

EASTERN = ZoneInfo("America/New_York")
ONE_DAY = timedelta(days=1)


def league_day(moment: datetime) -> date:
    """The US Eastern date of a moment."""
    return moment.astimezone(EASTERN).date()


def assumed_tip(day: date) -> datetime:
    """When a game with no tip time is taken to begin, in UTC: noon Eastern, the earliest usual."""
    return datetime.combine(day, time(12), EASTERN).astimezone(UTC)


def day_start(day: date) -> datetime:
    """Midnight US Eastern at the start of a day."""
    return datetime.combine(day, time(), EASTERN)
