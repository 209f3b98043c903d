"""Time in words: a day such as "tomorrow" or "Feb 7", or a span such as "this weekend"."""

import re
from calendar import FRIDAY, SUNDAY, monthrange
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from hoopcast.model.errors import UserError
from hoopcast.model.wording import formatting

DAYS_FROM_TODAY = {
    **dict.fromkeys(("yesterday", "yday", "last night"), -1),
    **dict.fromkeys(("today", "tonight", "tonite", "2nite", "tn", "this"), 0),
    **dict.fromkeys(("tomorrow", "tmrw", "tmr", "tmw"), 1),
    "day after tomorrow": 2,
}
# In days from today: where the search for "last Friday" starts. "Past" may be today.
WEEK_STARTS = {"last": -7, "past": -6, "this": 0, "next": 1}
WEEKS_FROM_NOW = {"last": -1, "past": -1, "this": 0, "next": 1}
LONGEST_SPAN = timedelta(366)

_PART_OF_DAY = r"(?:nights?|evening|afternoon|morning)"
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|weds?|thur?s?|fri|sat|sun)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WHICH = r"(?:this coming|this past|this|next|last|past)"
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
# Every way of writing a time that is picked out of a sentence.
PATTERN = rf"""(?:today|tonight|tonite|2nite|tomorrow|tmrw|tmr|tmw|yesterday)s?(?: {_PART_OF_DAY})?
    yday|tn
    last nights?|this {_PART_OF_DAY}|{_WHICH} (?:week|month)s?|(?:{_WHICH} )?(?:weekends?|wke?nd)
    (?:{_WHICH} )?{_WEEKDAY}(?: {_PART_OF_DAY})?|in {_MONTH}|on the {_NTH}
    january|february|april|june|july|august|september|october|november|december
    (?:of|for) the (?:week|day|night)|day after tomorrow
    (?:{_WEEKDAY} (?:, )?)?(?:{_MONTH} {_NTH}|{_NTH} (?:of )?{_MONTH})(?: (?:, )?\d{{4}})?
    \d{{1,2}}/\d{{1,2}}(?:/\d{{2,4}})?|\d{{4}}-\d\d?-\d\d?"""


class Days(NamedTuple):
    """A span of days, both ends included. As text it is what `read_days` reads back."""

    first: date
    last: date

    def __str__(self) -> str:
        return f"{self.first}..{self.last}" if self.several else str(self.first)

    @property
    def several(self) -> bool:
        return self.last > self.first

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    @property
    def title(self) -> str:
        """As in "Sat, Feb 7" or "Feb 6 to Feb 8"."""
        if self.several:
            return f"{formatting.short_day(self.first)} to {formatting.short_day(self.last)}"
        return formatting.day(self.first)

    @property
    def phrase(self) -> str:
        """The title with its preposition."""
        return f"{'from' if self.several else 'on'} {self.title}"


def read_days(text: str, today: date, past: bool = False) -> Days:
    """Read a day or a span in words. With `past`, "Saturday" and "this week" look back."""
    typed = (
        " ".join(text.lower().split()).replace("this coming", "this").replace("this past", "past")
    )
    typed = re.sub(r"wke?nd", "weekend", typed)
    typed = re.sub(r"^(?:of|for) the (?:day|night)$", "today", typed)
    typed = re.sub(r"^(?:of|for) the ", "this ", typed)
    typed = re.sub(r"(?<=day|ght|row|end|eek|nth)s\b", "", typed)
    if typed != "last night":
        typed = re.sub(rf" {_PART_OF_DAY}$", "", typed)
    if re.fullmatch(rf"(?:this )?(?:{_WEEKDAY}|week|weekend)", typed):
        looks_back = past and not (typed.endswith("weekend") and today.weekday() >= FRIDAY)
        typed = f"{'past' if looks_back else 'this'} {typed.removeprefix('this ')}"
    which, _, unit = typed.partition(" ")
    if which in WEEKS_FROM_NOW and unit in ("week", "weekend", "month"):
        return _span(which, unit, today)
    if re.fullmatch(_MONTH, month := typed.removeprefix("in ")):
        return _month(read_day(f"{month} 15", today))
    first, _, last = typed.partition("..")
    days = Days(read_day(first, today), read_day(last or first, today))
    if not timedelta(0) <= days.last - days.first <= LONGEST_SPAN:
        raise _not_a_day(text)
    return days


def read_day(text: str, today: date) -> date:
    """Read one day in words.

    A weekday is the next one unless it is "last", and a date with no year or month is the nearest.
    """
    typed = " ".join(text.lower().split()) or "today"
    if typed in DAYS_FROM_TODAY:
        return today + timedelta(DAYS_FROM_TODAY[typed])
    from dateutil import parser
    from dateutil.relativedelta import relativedelta

    which, _, weekday = typed.partition(" ")
    if which in WEEK_STARTS and re.fullmatch(_WEEKDAY, weekday):
        start = today + timedelta(WEEK_STARTS[which])
        number = parser.parserinfo().weekday(weekday[:3]) or 0
        return start + timedelta((number - start.weekday()) % 7)
    days, midnight = [], datetime.combine(today, time())
    for months in (0, 1, -1, 12, -12):
        with suppress(ValueError, OverflowError):  # Only some have a 31st, or a February 29.
            near = midnight + relativedelta(months=months)
            days.append(parser.parse(typed.removeprefix("on the "), default=near).date())
    if not days:
        raise _not_a_day(text)
    return min(days, key=lambda day: abs(day - today))


def _span(which: str, unit: str, today: date) -> Days:
    """A weekend runs from Friday, and "this week" is the seven days from today."""
    step = WEEKS_FROM_NOW[which]
    if unit == "month":
        return _month(today.replace(day=15) + timedelta(30 * step))
    if unit == "week" and which in ("this", "past"):
        first = today + timedelta(WEEK_STARTS[which])
        return Days(first, first + timedelta(6))
    monday = today + timedelta(7 * step - today.weekday())
    return Days(monday + timedelta(FRIDAY * (unit == "weekend")), monday + timedelta(SUNDAY))


def _month(day: date) -> Days:
    return Days(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))


def _not_a_day(text: str) -> UserError:
    return UserError(f"“{text[:40]}” is not a day. Try tomorrow, Saturday, Feb 7 or 2027-02-07.")
