"""Finds the teams, conferences and players among the words of a text that are not vocabulary."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.names import Exactness
from hoopcast.model.plain_words.terms import NAME, POSSESSIVE, Term
from hoopcast.model.questions.conferences import conference_resolver

MOST_NAME_WORDS = 16  # In one question. It bounds the work, as loose matching is slow.
LONGEST_NAME = 7  # Words.
# What each reading of some words costs. Two whole names beat one shortened name, as in "Iowa
# Michigan", and one misspelt name beats a whole name and a misspelt one, as in "Yale Bulldgs".
COSTS = {
    Exactness.NAME: 10,
    Exactness.NICKNAME: 11,
    Exactness.SHORTENED: 25,
    Exactness.PARTIAL: 30,
    Exactness.TYPO: 35,
}
UNKNOWN_WORD_COST = 60
_MARK = "['’.]?"  # Fans leave these out of a player's name, or put them in.
# Words of the vocabulary that also start a shortened or misspelt name, as in "West Va".
NAME_STARTS = frozenset(
    [
        "east",
        "west",
        "south",
        "w",
        "so",
        "no",
        "miss",
        "long",
        "high",
        "little",
        "old",
        "new",
        "big",
    ]
)


class Mention(NamedTuple):
    """Some words of a text, and how well they fit a team and a conference in any league."""

    text: str
    start: int
    end: int
    as_team: Exactness
    as_conference: Exactness
    is_player: bool = False

    @property
    def fit(self) -> Exactness:
        return max(self.as_team, self.as_conference)


def mentions_in(text: str, terms: Sequence[Term], forecasts: Sequence[Forecast]) -> list[Mention]:
    """Every name in a text, in order. Neighboring words that fit nothing make one mention."""
    if sum(term.kind == NAME for term in terms) > MOST_NAME_WORDS:
        raise UserError("That has too many names or unknown words. Ask about one or two teams.")
    terms = _with_hidden_names(text, terms, forecasts)
    runs = (list(run) for kind, run in groupby(terms, lambda term: term.kind) if kind == NAME)
    found = [each for run in runs for each in _cheapest(text, run, forecasts)]
    return list(_join_unknown(text, _with_players(text, found, forecasts)))


def _with_hidden_names(
    text: str, given: Sequence[Term], forecasts: Sequence[Forecast]
) -> list[Term]:
    """Mark as names the words of the vocabulary that are used as one, or as the start of one."""
    terms = list(given)
    for at, (word, name) in enumerate(pairwise(terms)):
        if word.words in NAME_STARTS and name.kind == NAME:
            fit = _mention(text, word.start, name.end, forecasts).fit
            if fit >= Exactness.SHORTENED or (fit and len(word.words) > len("no")):
                terms[at] = word._replace(kind=NAME)
    for at, word in enumerate(terms):  # "DAY at VCU".
        beside = {each.kind for each in terms[max(at - 1, 0) : at + 2]}
        if (
            text[word.start : word.end].isupper()
            and not text.isupper()
            and beside & {"at", "against"}
        ):
            fit = _mention(text, word.start, word.end, forecasts).as_team
            terms[at] = word._replace(kind=NAME) if fit >= Exactness.NICKNAME else word
    return terms


def _with_players(
    text: str, mentions: list[Mention], forecasts: Sequence[Forecast]
) -> list[Mention]:
    """Read players' names where no team fits well, so that Aliyah Boston is not Boston."""
    for doubtful in [each for each in mentions if each.fit < Exactness.SHORTENED]:
        if doubtful not in mentions:
            continue
        word = _folded(doubtful.text)
        part = re.compile("|".join(map(re.escape, word.split())))
        names = [n for f in forecasts for p in f.players if part.search(n := _folded(p.name))]
        likely = (name for name in names if name in _folded(text))
        spelled = (re.search(_MARK.join(map(re.escape, n)), text, re.IGNORECASE) for n in likely)
        near = (found.span() for found in spelled if found)
        spans = [
            (start, end) for start, end in near if start < doubtful.end and end > doubtful.start
        ]
        if not (spans or doubtful.fit) and any(word in name.split() for name in names):
            spans = [(doubtful.start, doubtful.end)]
        if spans:
            start, end = max(spans, key=lambda span: span[1] - span[0])
            player = Mention(text[start:end], start, end, Exactness.NONE, Exactness.NONE, True)
            apart = [each for each in mentions if each.end <= start or each.start >= end]
            mentions = sorted([*apart, player], key=lambda each: each.start)
    return mentions


def _folded(text: str) -> str:
    return text.lower().replace("'", "").replace("’", "").replace(".", "")


def _cheapest(text: str, run: Sequence[Term], forecasts: Sequence[Forecast]) -> list[Mention]:
    """The cheapest way to cut a run of words into names."""

    @cache
    def rest(first: int) -> tuple[int, list[Mention]]:
        ways = []
        for last in range(min(first + LONGEST_NAME, len(run)), first, -1):
            found = _mention(text, run[first].start, run[last - 1].end, forecasts)
            if found.fit == Exactness.NAME and last == len(run):
                return COSTS[found.fit], [found]
            cost, later = rest(last) if last < len(run) else (0, [])
            cost += COSTS.get(found.fit, UNKNOWN_WORD_COST * (last - first))
            ways.append((cost, [found, *later]))
        return min(ways, key=lambda way: way[0])

    return rest(0)[1]


def _mention(text: str, start: int, end: int, forecasts: Sequence[Forecast]) -> Mention:
    """The better reading of some words, with or without a final 's: St. John's, but Duke."""
    if text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")":
        end += 1
    typed = text[start:end]

    def read(name: str) -> Mention:
        return Mention(
            name,
            start,
            start + len(name),
            max(forecast.resolver.match(name).exactness for forecast in forecasts),
            max(conference_resolver(forecast).match(name).exactness for forecast in forecasts),
        )

    names = dict.fromkeys((POSSESSIVE.sub("", typed).rstrip(), typed))
    best = max(map(read, names), key=lambda mention: mention.fit)
    if best.fit < Exactness.SHORTENED and typed.endswith("s"):  # "Uconns", but not the Dukes.
        bare = read(typed[:-1])
        return bare._replace(end=end) if bare.fit == Exactness.NAME else best
    return best


def _join_unknown(text: str, mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Join neighbors that fit no team. A player's name is joined only to another's."""
    held: Mention | None = None
    for mention in mentions:
        if held and not (held.fit or mention.fit or text[held.end : mention.start].strip()):
            player = held.is_player and mention.is_player
            whole = text[held.start : mention.end]
            if player or not (held.is_player or mention.is_player):
                held = held._replace(text=whole, end=mention.end, is_player=player)
                continue
        if held:
            yield held
        held = mention
    if held:
        yield held
