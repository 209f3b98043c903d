"""One league's names, and the rules that find a team by them, strictest first."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Protocol

from hoopcast.model.names.slang import Slang
from hoopcast.model.names.spelling import (
    Words,
    key_of,
    near_misses,
    shortens,
    without_university,
    words_of,
)

LONGEST_TEXT = 200  # Characters. Nothing longer is a name or a matchup.
MOST_WORDS = 12  # In one name.
SHORTEST_STEM = 3  # Letters that may stand for a whole word, as "Vil" for Villanova.

# "#3 Duke", "Duke (3)".
_RANK = re.compile(r"^\s*(?:#|no\.? ?)\d{1,2}\s|\(\d{1,2}\)", re.IGNORECASE)


class NamedTeam(Protocol):
    """Anything with a team's names, such as a directory entry or a forecast's team."""

    @property
    def team_id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def nickname(self) -> str | None: ...
    @property
    def abbreviation(self) -> str | None: ...
    @property
    def aliases(self) -> Sequence[str]: ...


class OtherName(NamedTuple):
    """A player or a conference in the shape of a `NamedTeam`, to be found by the same rules."""

    team_id: int  # Its own id.
    name: str
    aliases: tuple[str, ...]
    nickname: None = None
    abbreviation: None = None


class Exactness(IntEnum):
    """How closely text fits a team. Higher is closer, in any league."""

    NONE = 0
    TYPO = 1  # Villanvoa
    PARTIAL = 2  # Loyola, Tide
    SHORTENED = 3  # E Michigan
    NICKNAME = 4  # Wildcats, or an abbreviation such as UNC.
    NAME = 5  # The name, the city of a professional team, or an alias.


@dataclass(frozen=True)
class Match:
    """The teams that fit best: none, one, or several if the text is ambiguous."""

    team_ids: tuple[int, ...] = ()
    exactness: Exactness = Exactness.NONE


class NameIndex:
    """A lookup from text to one league's teams, by name, nickname or abbreviation."""

    def __init__(self, teams: Iterable[NamedTeam], slang: Slang | None = None) -> None:
        self._slang = slang or {}
        self.names: list[tuple[Words, int]] = []
        self.nicknames: list[tuple[Words, int]] = []
        self.abbreviations: list[tuple[Words, int]] = []
        for team in teams:
            self.names += [(words, team.team_id) for words in _spellings(team) if words]
            if nickname := words_of(team.nickname or ""):
                self.nicknames.append((nickname, team.team_id))
            if abbreviation := words_of(team.abbreviation or ""):
                self.abbreviations.append((abbreviation, team.team_id))
        self._plain_names = [(without_university(words), team) for words, team in self.names]
        self._by_name = _by_key(self.names)
        self._by_plain_name = _by_key(self._plain_names)
        self._by_nickname = _by_key(self.nicknames)
        self._by_abbreviation = _by_key(self.abbreviations)

    def match(self, text: str) -> Match:
        if len(text) > LONGEST_TEXT:
            return Match()
        match = self._best(text)
        if match.exactness < Exactness.NAME and (unranked := _RANK.sub("", text)) != text:
            match = max(match, self._best(unranked), key=lambda fit: fit.exactness)
        if match.exactness <= Exactness.TYPO and "(" in _RANK.sub("", text):
            # Brackets must agree with the name, as in "Central Florida (UCF)". Otherwise they
            # mark a namesake, as in "Monmouth (IL)", and are no slip.
            name, gloss = (self._best(part) for part in text.split("(", 1))
            both = tuple(team for team in name.team_ids if team in gloss.team_ids)
            return Match(both, name.exactness) if both else Match()
        return match

    def is_name(self, words: Words) -> bool:
        """Whether the words are a whole name or nickname, as opposed to an abbreviation or a slip.

        It is far quicker than `match`.
        """
        key = "".join(words)
        known = (self._by_name, self._by_plain_name, self._by_nickname, self._slang)
        return any(key in keys for keys in known)

    def _best(self, text: str) -> Match:
        words = words_of(text)
        fits = self._fits(words) if len(words) <= MOST_WORDS else ()
        return next((fit for fit in fits if fit.team_ids), Match())

    def _fits(self, words: Words, with_nickname: bool = True) -> Iterator[Match]:
        """Yield the match of each rule, strictest first, so that a caller can stop early."""

        def found(team_ids: Iterable[int], exactness: Exactness) -> Match:
            return Match(tuple(dict.fromkeys(team_ids)), exactness)

        key, plain = "".join(words), without_university(words)
        yield found(self._by_name.get(key, ()), Exactness.NAME)
        yield found(self._by_slang(key), Exactness.NICKNAME)
        yield found(self._by_abbreviation.get(key, ()), Exactness.NICKNAME)
        if not plain:
            return
        yield found(self._by_plain_name.get("".join(plain), ()), Exactness.NAME)
        yield found(self._by_nickname.get(key, ()), Exactness.NICKNAME)
        if with_nickname:
            yield from self._place_and_nickname(words)
        yield found(self._shortened(plain, contracted=False), Exactness.SHORTENED)
        yield found(self._shortened(plain, contracted=True), Exactness.SHORTENED)
        yield found(self._containing(plain), Exactness.PARTIAL)
        yield found(self._mistyped(plain), Exactness.TYPO)
        yield found(self._starting(plain), Exactness.TYPO)

    def _by_slang(self, key: str) -> Iterator[int]:
        """The teams that a fan's word stands for, and any whose real nickname it is."""
        for meant in map(key_of, self._slang.get(key, ())):
            yield from self._by_name.get(meant) or self._by_nickname.get(meant, [])
            yield from self._by_nickname.get(key, ())

    def _place_and_nickname(self, words: Words) -> Iterator[Match]:
        """Match a nickname after a place that fits it: "NY Liberty", "Loyola Ramblers"."""
        for cut in range(1, len(words)):
            nickname = "".join(words[cut:])
            if owners := [*self._by_nickname.get(nickname, ()), *self._by_slang(nickname)]:
                for place in self._fits(words[:cut], with_nickname=False):
                    # Two clues that agree are as good as a name, unless one is misspelt.
                    sure = place.exactness > Exactness.TYPO
                    both = tuple(team for team in place.team_ids if team in owners)
                    yield Match(both, Exactness.NAME if sure else Exactness.TYPO)

    def _shortened(self, words: Words, contracted: bool) -> list[int]:
        """The teams whose names `words` abbreviate, keeping the most words whole."""
        if len(words) == 1:
            return []  # "Mary" is a college of its own, not Maryland.
        initials = {words[0][0], words[0].removeprefix("u")[:1]}
        kept = [
            (len(set(words) & set(name)), team)
            for name, team in self._plain_names
            if name and name[0][0] in initials and shortens(words, name, contracted)
        ]
        most = max((count for count, _ in kept), default=0)
        return [team for count, team in kept if count == most]

    def _containing(self, words: Words) -> list[int]:
        """Names that begin with `words` or, failing that, names and nicknames that hold them."""
        phrase = f" {' '.join(words)} "
        holding = [(label, team) for label, team in self.labels if phrase in label]
        names = {f" {' '.join(name)} " for name, _ in self.names} if holding else set()
        leading = [team for label, team in holding if label.startswith(phrase) and label in names]
        return leading or [team for _, team in holding]

    def _starting(self, words: Words) -> list[int]:
        stem = " " + " ".join(words)
        if len(stem) <= SHORTEST_STEM:
            return []
        return [team for label, team in self.labels if label.startswith(stem)]

    def _mistyped(self, words: Words) -> list[int]:
        targets = self._typo_targets
        return [team for key in near_misses(words, list(targets)) for team in targets[key]]

    @cached_property
    def labels(self) -> list[tuple[str, int]]:
        """Every name, then every nickname, as text with a space on each side of every word."""
        return [(f" {' '.join(words)} ", team) for words, team in self.names + self.nicknames]

    @cached_property
    def _typo_targets(self) -> dict[str, list[int]]:
        nickname_of = {team: words for words, team in self.nicknames}
        in_full = [(words + nickname_of.get(team, ()), team) for words, team in self._plain_names]
        return _by_key(self._plain_names + self.nicknames + in_full)


def _spellings(team: NamedTeam) -> set[Words]:
    """A team's name and aliases, the aliases also without a qualifier, and its city."""
    texts = {team.name, *team.aliases}
    # Miami (OH) is as much "Miami" as the Hurricanes are.
    texts |= {text.partition("(")[0] for text in team.aliases}
    if team.nickname and key_of(team.name).endswith(key_of(team.nickname)):
        texts.add(team.name.removesuffix(team.nickname))
    return {words_of(text) for text in texts}


def _by_key(entries: list[tuple[Words, int]]) -> dict[str, list[int]]:
    teams = defaultdict(list)
    for words, team in entries:
        if words:
            teams["".join(words)].append(team)
    return dict(teams)
