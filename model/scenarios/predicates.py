"""The phrases that a what-if can say of a team or a player, and what each one means."""

import re
from collections.abc import Callable
from typing import Any, Literal

from hoopcast.model.plain_words import days
from hoopcast.model.plain_words.vocabulary import NUMBER_WORDS

Kind = Literal["games", "record", "sweep", "split", "even", "finish", "out"]


_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen")
_NUMBERS = ("zero", *NUMBER_WORDS, *_TEENS)
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(_NUMBERS)})"
NO_LIMIT = 999  # On the wins in "at least three".
_ANY_CASE = re.IGNORECASE | re.ASCII  # Without ASCII, a long s would match in "six".
_ITS = r"(?:(?:its|it's|their|our|the|his|her) )?"
_WIN = r"(?:wins?|won|winning|takes? care of business|takes?|steals?|gets? (?:the|a) (?:w|dub|win))"
_LOSE = r"(?:los(?:es?|t|ing)|looses?|drop(?:s|ped)?|chok(?:es?|ed)|slips? up|falls?|fell"
_LOSE += r"|stumbles?|(?:takes? (?:the|an?) )?l)"
_EITHER = rf"(?:{_WIN}|(?P<loses>{_LOSE}))"
GO = r"(?:go|goes|going|went)"
_END = r"(?:finish(?:es|ed|ing)?|ends?(?: up)?|places?|comes? in)"
IS = r"(?:is|are|was|were|gets?|got|being)"
# Not the word in Ole Miss, Southern Miss or Miss State.
_MISS = r"(?<!ole )(?<!southern )miss(?:es|ed|ing)?(?! st\b| state| valley)(?: out on)?"
_BEAT = (
    r"(?:beat(?:s|ing)?|defeat(?:s|ed|ing)?|upset(?:s|ting)?|tops?|over|>|downs|edges?|stuns?"
    r"|(?:shock|smoke|destroy|handle|cook|whoop|rout|dominate|outlast|stomp)s?|crush(?:es)?"
    r"|knock(?:s|ed)? (?:off|out)|eliminates?|takes? (?:down|out|care of)"
    rf"|gets? (?:past|by)|blows? out|{_WIN} (?:against|over|vs\.?|versus))"
)
_FALL = (
    rf"(?:{_LOSE} (?:to|against|vs\.?)|<"
    rf"|{IS} (?:upset|beat|beaten|eliminated|knocked out) by)"
)
_MAKE = (
    r"(?:ma(?:kes?|de|king)(?: it(?: to| into)?)?|reach(?:es|ed|ing)?|gets?(?: to| into)?|earns?"
    rf"|lands?|clinch(?:es)?|advances? to|qualif(?:y|ies) for|{GO} to|{_END}|(?:is|are)(?: in)?)"
)
_GAMES = r"(?: (?:games?|ones?))?"
_REST = r"(?:out|every (?:remaining )?game|everything"
_REST += rf"|(?:all|the rest)(?: of)?(?: {_ITS}(?:way|season|them))?"
_REST += rf"(?: {_ITS}(?:remaining )?games)?(?: left)?|{_ITS}remaining games)"
_ABSENT = (
    r"(?:(?:is |are |was |were |gets? |got |goes )?(?:ruled )?(?:out|hurt|injured|suspended|down)"
    r"|sits?(?: out)?|(?:can't|cannot|doesn't|does not|won't) play"
    r"|miss(?:es)?(?= the (?:rest|season|year)))"
    r"(?:(?: for)? (?:the )?(?:rest of the )?(?:season|year)| for good)?"
)
# A bare "Sun" is the team, unless it follows "on".
_TIME = rf"(?!(?<!\bon )sun$)(?:{'|'.join(line.strip() for line in days.PATTERN.splitlines())})"


def number(word: str) -> int:
    """The value of a word that fits `NUMBER`."""
    return int(word) if word.isdecimal() else _NUMBERS.index(word.lower())


def _record(found: re.Match[str]) -> dict[str, Any]:
    wins, losses, bound = number(found["wins"]), number(found["losses"]), found["bound"] or ""
    least, most = wins * ("worse" not in bound.lower()), wins
    if "better" in bound.lower() or found["least"]:
        most = wins + losses
    return {"games": wins + losses, "tally": (least, most), "in_table": bool(found["table"])}


def _some_of(found: re.Match[str]) -> dict[str, Any]:
    some, among = number(found["some"]), found["among"] and number(found["among"])
    at_least = found["least"] or found["more"] or not (among or found["exactly"])
    return {
        "games": among,
        "tally": (some, NO_LIMIT if at_least else some),
        "from_end": bool(found["last"]),
        "whole_season": among is None and not found["further"],
    }


def _half(found: re.Match[str]) -> dict[str, Any]:
    games = number(found[2])
    tally = games // 2, games - games // 2
    return {"games": games, "tally": tally, "from_end": bool(found["last"])}


def _next(found: re.Match[str]) -> dict[str, Any]:
    return {"games": number(found["games"] or "1"), "from_end": bool(found["last"])}


def _score(found: re.Match[str]) -> dict[str, Any]:
    return {"margin": abs(int(found[1]) - int(found[2]))}


def _of_a_kind(found: re.Match[str]) -> dict[str, Any]:
    if found["table"]:
        return {"games": None, "in_table": True}
    return {"games": None, "venue": "home" if found["home"] else "away"}


Details = Callable[[re.Match[str]], dict[str, Any]] | dict[str, Any]
# In order of preference. Groups named `loses`, `opponent` and `stage` fill in the clause.
_PREDICATES: list[tuple[Kind, str, Details]] = [
    ("out", _ABSENT, {}),
    ("games", rf"{_EITHER} {_REST}|runs? the table|sweeps? {_REST}", {"games": None}),
    (
        "games",
        rf"(?:{GO}|{_END}|stays?|remains?) (?:undefeated|unbeaten|perfect|(?P<loses>winless))"
        r"(?: the rest of the (?:way|season)|(?P<table> in the .+))?",
        lambda found: {"games": None, "in_table": bool(found["table"])},
    ),
    (
        "games",
        rf"(?:{_EITHER}|sweeps?) (?:all |the rest )?(?:of )?{_ITS}(?:remaining )?"
        r"(?:(?P<home>home)|(?P<table>conference|league)|road|away) games",
        _of_a_kind,
    ),
    ("games", rf"(?:{_EITHER}|sweeps?) both{_GAMES}", {"games": 2}),
    ("games", rf"{_EITHER}(?: again)?", {}),
    ("games", rf"{_EITHER} (?P<another>another|any more|a single){_GAMES}", {}),
    (
        "games",
        rf"(?:{_EITHER}|sweeps?) (?:all )?{_ITS}(?:next|(?P<last>last|final(?= \w)))"
        rf"(?: (?P<games>{NUMBER}))?{_GAMES}",
        _next,
    ),
    (
        "games",
        rf"{_EITHER} (?:all |(?=.* (?:straight|in a row)))(?P<games>{NUMBER}){_GAMES}"
        r"(?: straight| in a row)?(?P<last>)",
        _next,
    ),
    (
        "record",
        rf"(?:{GO}|{_END})(?: the (?:season|year))?(?: at)? (?P<least>at least )?"
        rf"(?P<wins>{NUMBER}) ?- ?(?P<losses>{NUMBER})(?P<bound> or better| or worse)?"
        rf"(?: the rest of the (?:way|season)| down the stretch| from here| overall"
        rf"| (?:in|over) {_ITS}(?:next|remaining)(?: {NUMBER})?{_GAMES}|(?P<table> in .+))?",
        _record,
    ),
    (
        "record",
        rf"{_EITHER} (?:(?P<least>at least )|(?P<exactly>exactly |only |just ))?(?P<some>{NUMBER})"
        rf"(?P<more>\+| or more)?(?P<further> more)?{_GAMES}(?: (?:out )?of {_ITS}"
        rf"(?:next |remaining |(?P<last>last |final ))?(?P<among>{NUMBER}){_GAMES})?",
        _some_of,
    ),
    (
        "sweep",
        rf"(?:sweeps?|swept|sweeping|(?P<loses>{IS} swept)(?: by)?)(?: (?P<opponent>.+))?",
        {"games": None},
    ),
    ("record", rf"splits? {_ITS}(?:next|(?P<last>last|final)) ({NUMBER}){_GAMES}", _half),
    (
        "sweep",
        rf"{_EITHER} both{_GAMES} (?:from|to|against|vs\.?) (?P<opponent>.+)",
        {"games": None},
    ),
    ("even", rf"(?:{GO}|plays?) \.?500(?: {_REST}| from here)?|splits? {_REST}", {"games": None}),
    ("split", r"splits?(?: (?:with |against )?(?P<opponent>.+))?", {"games": None}),
    ("games", rf"(?:{_BEAT}|(?P<loses>{_FALL})) (?:both )?(?P<opponent>.+)", {}),
    ("games", rf"{_EITHER} {_ITS}(?:next )?game (?:to|against|with|vs\.?) (?P<opponent>.+)", {}),
    ("games", rf"{_EITHER} (?:at|@) (?P<opponent>.+)", {"venue": "away"}),
    (
        "finish",
        rf"(?:{_LOSE}|exits?|goes out|{IS} (?:upset|eliminated|bounced|knocked out))"
        r" (?:in )?(?P<stage>.+)",
        {"verb": "exit"},
    ),
    ("finish", rf"(?:{_WIN}|cuts? down) (?P<stage>.+)", {"verb": "win"}),
    ("finish", rf"{GO} all the way", {"verb": "win", "stage": "it all"}),
    ("finish", r"advances?|moves? on|survives?", {"verb": "win", "stage": "round"}),
    ("finish", r"(?P<stage>(?:shares?|ties? for) .+)", {"verb": "win"}),
    ("finish", rf"(?:{_MAKE}|(?P<loses>{_MISS})) (?P<stage>.+)", {}),
]
PATTERNS = [(kind, re.compile(pattern, _ANY_CASE), more) for kind, pattern, more in _PREDICATES]
# Words that may follow any predicate, with what they add to it.
MODIFIERS: list[tuple[re.Pattern[str], Details]] = [
    (re.compile(rf" (?:{pattern})$", _ANY_CASE), more)
    for pattern, more in (
        (
            rf"by (?:at least )?({NUMBER})(?:\+| or more)?(?: points?| pts)?(?: or more)?",
            lambda found: {"margin": number(found[1])},
        ),
        (r"([4-9]\d|1\d\d)-([4-9]\d|1\d\d)", _score),
        ("by double (?:digits|figures)", {"margin": 10}),
        ("the weekend", {"when": "this weekend"}),
        (rf"(?:on )?({_TIME})", lambda found: {"when": found[1]}),
        ("twice|both times", {"games": 2}),
        (rf"({NUMBER}) times", lambda found: {"games": number(found[1])}),
        ("at home", {"venue": "home"}),
        ("on the road|away", {"venue": "away"}),
        ("in (?:the )?(?:conference|league)(?: play| games)?", {"in_table": True}),
        (rf"in ({NUMBER})(?: games)?", lambda found: {"series_games": number(found[1])}),
        (rf"(?:in )?game ({NUMBER})", lambda found: {"game_number": number(found[1])}),
        ("again|too|as well|in (?:ot|overtime)", {}),
    )
]
