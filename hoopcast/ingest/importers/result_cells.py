"""Reads results that are written in one cell, as "W 97-68" or "Yale 97, Navy 68"."""

import re
from collections.abc import Collection

import pandas as pd

from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.headers import Layout
from hoopcast.ingest.importers.membership import Membership
from hoopcast.ingest.importers.sheet import Column, Sheet
from hoopcast.model.errors import UserError
from hoopcast.model.names.spelling import key_of
from hoopcast.store.sides import SCORES

_VERDICT = r"w(?:in|on)?|l(?:oss|ost)?"
_PAIR = r"(?P<one>\d{1,3}) ?[-–—] ?(?P<other>\d{1,3})"
_ENDING = r"(?:[ ,/]*\(?(?:(?P<overtimes>\d* ?ot\d*)|(?P<forfeit>forfeit|ff?t?))\)?)?"
_WON_OR_LOST = re.compile(_VERDICT, re.IGNORECASE)
_WON_AS_A_NUMBER = re.compile(r"[01](?:\.0)?")
_SCORES = re.compile(
    rf"(?:(?P<verdict>{_VERDICT})[ ,:]*)?\(?{_PAIR}\)?"
    rf"(?:[ ,]*\(?(?P<after>{_VERDICT})\)?)?{_ENDING}",
    re.IGNORECASE,
)
_TEAM = r"[^\d\s].*?"
_NAMED_SCORES = tuple(
    re.compile(form + _ENDING, re.IGNORECASE)
    for form in (
        rf"(?P<team>{_TEAM}) (?P<one>\d{{1,3}}) ?[-–—,;] ?(?P<rival>{_TEAM}) (?P<other>\d{{1,3}})",
        rf"(?P<team>{_TEAM}) {_PAIR} (?P<rival>{_TEAM})",
        rf"(?P<team>{_TEAM})(?: won| wins)?,? {_PAIR}",
    )
)
_TIME = re.compile(
    r"(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m?\.?|[012]?\d:[0-5]\d(?::00)?|noon)(?: [a-z]{2,3})?|vs?\.?|@",
    re.IGNORECASE,
)
_CALLED_OFF = re.compile("postponed|ppd\\.?|cancell?ed", re.IGNORECASE)
_NUMBER = re.compile(r"\d{2,3}(?:\.0)?|\d[.,]\d+e\+?0?[12]", re.IGNORECASE)
# Two numbers too large for a time, a date or a record, in any notation.
_TWO_SCORES = re.compile(
    r"(?:.*[^\d:/-])?(?:[3-9]|1\d)\d[^\d.]{1,40}(?:[3-9]|1\d)\d(?:[^\d:/-].*)?"
)
_RESULT_HEADERS = ("result", "other_result", "score")
_HOW_TO_WRITE = (
    "Give each side's in a column of its own: home_score and away_score, or team_score and "
    "opponent_score. In a schedule, add them empty."
)


def with_scores(sheet: Sheet, members: Membership, read: Collection[str]) -> Sheet:
    """The sheet with each side's score in its own column. `read` are the columns in other use."""
    unread = [name for name in sheet.cells.columns if name not in read and sheet.has(name)]
    sheet = _with_called_off(sheet, [*unread, *(name for name in SCORES if name in sheet.cells)])
    verdicts = _verdicts(sheet, unread)
    lone = [name for name in SCORES if name in sheet.cells]
    if len(lone) == len(SCORES):
        unread = [] if any(map(sheet.has, SCORES)) else [n for n in unread if n in _RESULT_HEADERS]
        lone = []
    column = next((name for name in [*unread, *lone] if _has_results(sheet, name)), None)
    if column is not None:
        return _split(sheet, column, verdicts, members)
    for name in unread:
        numbers = sheet.holds(name, _NUMBER).sum() > sheet.cells[name].count() / 2
        if numbers or sheet.holds(name, _TWO_SCORES).any():
            raise UserError(
                f"{sheet.origin}: the column {name!r} seems to hold scores. {_HOW_TO_WRITE}"
            )
    _check_verdicts(sheet, verdicts)
    if "result" in unread and verdicts.isna().all():  # Only times may stand in for results.
        return _split(sheet, "result", verdicts, members)
    return sheet


def _with_called_off(sheet: Sheet, columns: list[str]) -> Sheet:
    """Move "Postponed" or "Canceled" to `status`, from wherever it stands in place of a score."""
    for column in columns:
        if (off := sheet.holds(column, _CALLED_OFF)).any():
            if column not in SCORES:  # Beside a score, it is a remark on the game's first date.
                off &= ~sheet.holds("home_score", re.compile("[1-9].*"))
            words = sheet.cells[column]
            status = sheet.text("status").fillna(words.where(off))
            sheet = sheet.with_cells(**{"status": status, column: words.mask(off)})
    return sheet


def _verdicts(sheet: Sheet, unread: list[str]) -> Column:
    """From a column of W and L, or of winners, whether the first team won."""
    won = pd.Series(None, sheet.cells.index, "boolean")
    if sheet.layout is Layout.WINNERS:
        return won.fillna(True)
    for column in unread if sheet.layout is not Layout.GAMES else ():
        told = sheet.holds(column, _WON_OR_LOST)
        if column in _RESULT_HEADERS:
            told |= sheet.holds(column, _WON_AS_A_NUMBER)
        if told.sum() > sheet.cells[column].count() / 2 or column in _RESULT_HEADERS:
            won = won.fillna(sheet.cells[column].str.match("[wW1]").astype("boolean").where(told))
    if "winner_name" in unread:
        winners = sheet.text("winner_name")
        won = won.mask(winners == sheet.text("home_name"), True)
        won = won.mask(winners == sheet.text("away_name"), False)
    return won


def _check_verdicts(sheet: Sheet, won: Column) -> None:
    if sheet.layout is Layout.WINNERS or won.isna().all():
        return
    own, other = (sheet.read(name, cells.score).astype("float64") for name in SCORES)
    sheet.refuse(won.notna() & own.isna() & other.isna(), "this game has a winner but no score.")
    differs = won != (own > other)
    sheet.refuse(differs & ((own - other).abs() > 0), "the scores give the game to the other team.")


def _has_results(sheet: Sheet, column: str) -> bool:
    """Whether a column holds results. Under another header, "12-10" may be a record."""
    if column in (*_RESULT_HEADERS, *SCORES):
        forms = (_SCORES, *_NAMED_SCORES, _TWO_SCORES)
        return any(sheet.holds(column, form).any() for form in forms)
    found = map(_SCORES.fullmatch, sheet.only(sheet.holds(column, _SCORES)).text(column))
    return any(result and result["verdict"] for result in found)


def _split(sheet: Sheet, column: str, verdicts: Column, members: Membership) -> Sheet:
    """Each result in the column as scores, overtimes and a forfeit. A time is a game to come."""
    texts = sheet.read(column, cells.plain_text).astype("str").mask(sheet.holds(column, _TIME))
    names = sheet.text("home_name"), sheet.text("away_name")
    rows = {}
    for line, text, won, *teams in zip(texts.index, texts, verdicts, *names, strict=True):
        if isinstance(text, str):
            try:
                told = None if pd.isna(won) else bool(won)
                rows[line] = _result(text, told, list(map(str, teams)), sheet.layout, members)
            except ValueError as error:
                raise UserError(
                    f"{sheet.origin}, line {line}: the column {sheet.label(column)!r} seems to "
                    f"hold scores, but {text!r} {error} {_HOW_TO_WRITE}"
                ) from None
    fields = [*SCORES, "overtimes", "forfeit"]
    split = pd.DataFrame(list(rows.values()), list(rows), fields, "str")
    split, sheet = split.reindex(texts.index), sheet.without(column)
    return sheet.with_cells(
        **{name: sheet.text(name).fillna(split[name]) for name in split.columns}
    )


def _result(
    text: str, won: bool | None, teams: list[str], layout: Layout, members: Membership
) -> list[str | None]:
    """Parse a result into both scores, overtimes and a forfeit. `won` is the first team's."""
    if found := _SCORES.fullmatch(text):
        # Between a home and an away team, "W" does not say who.
        if (verdict := found["verdict"] or found["after"]) and layout is not Layout.GAMES:
            won = verdict[0] in "wW"
        if won is None and int(found["one"]) + int(found["other"]):
            raise ValueError("does not say whose score is whose.")
        scores = sorted([found["one"], found["other"]], key=int, reverse=bool(won))
    elif found := next(filter(None, (form.fullmatch(text) for form in _NAMED_SCORES)), None):
        side = _side(found["team"], teams, members)
        scores = [found["one"], found["other"]]
        if rival := found.groupdict().get("rival"):
            if _side(rival, teams, members) == side:
                raise ValueError("names one team twice.")
        elif int(scores[0]) < int(scores[1]):
            raise ValueError("does not say whose score is whose.")
        scores = scores[::-1] if side else scores
    else:
        raise ValueError("is neither a result nor a time.")
    return [*scores, found["overtimes"], "yes" if found["forfeit"] else None]


def _side(name: str, teams: list[str], members: Membership) -> int:
    """Which of a row's two teams a result names."""
    sides = [at for at, team in enumerate(teams) if key_of(team) == key_of(name)] or [
        at
        for at, team in enumerate(teams)
        if set(members.candidates(name)) & set(members.candidates(team))
    ]
    if len(sides) != 1:
        raise ValueError(f"names {name!r}, which is neither {teams[0]!r} nor {teams[1]!r}.")
    return sides[0]
