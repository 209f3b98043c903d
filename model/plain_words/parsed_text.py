"""What a text says, before any rule decides what it asks: its cues, names, day and numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hoopcast.model.names import Exactness
from hoopcast.model.plain_words import vocabulary
from hoopcast.model.plain_words.mentions import Mention
from hoopcast.model.plain_words.terms import NAME, ORDINARY, Term

ASK = "ask"  # The command that leaves the choice of question to the words.
SHORTEST_SLIP = 6  # Letters. In a sentence, a shorter word near a name is likelier another word.
# Cues that stand between two teams.
VERSUS = frozenset({"against", "at", "hosts", "beat", "beats", "upset"})


@dataclass(frozen=True)
class ParsedText:
    """A text's cues and names, and the command that it was typed after."""

    command: str
    text: str
    cues: Sequence[Term]
    teams: Sequence[Mention]
    conferences: Sequence[Mention]
    players: Sequence[Mention]
    ignored: Sequence[Mention]  # Words that are neither vocabulary nor taken for a name.

    def has(self, *kinds: str) -> bool:
        return any(term.kind in kinds for term in self.cues)

    def first(self, *kinds: str) -> Term | None:
        return next((term for term in self.cues if term.kind in kinds), None)

    def kind(self, *kinds: str) -> str:
        """Which of these cues comes first in the text, or an empty string."""
        return term.kind if (term := self.first(*kinds)) else ""

    def words(self, *kinds: str) -> str:
        """The words of the first of these cues, or an empty string."""
        return term.words if (term := self.first(*kinds)) else ""

    def says(self, pattern: str) -> bool:
        return bool(re.search(rf"(?i)\b(?:{pattern})\b", self.text))

    def without(self, start: int, end: int) -> "ParsedText":
        """The rest of the text, with a stretch of it blanked."""
        kept = {
            name: [each for each in getattr(self, name) if not start <= each.start < end]
            for name in ("cues", "teams", "conferences", "players", "ignored")
        }
        text = self.text[:start].ljust(end) + self.text[end:]
        return ParsedText(self.command, text, **kept)

    @property
    def team(self) -> str:
        return self.teams[0].text if self.teams else ""

    @property
    def group(self) -> str:
        """The conference that was named, or else a team that stands for its own."""
        return self.conferences[0].text if self.conferences else self.team

    @property
    def day(self) -> str:
        return self.words("day")

    @property
    def looks_back(self) -> bool:
        """Whether it is about games already played. "Score" alone is, but not "will the score"."""
        ahead = self.has("line", "odds", "next_game") or self.says("will|gonna|going to")
        told = self.has("last_game") or self.says("did|didn.?t|how.?d")
        return told or (self.has("past", "score", "results") and not ahead)

    @property
    def top(self) -> int | None:
        """How many of the best teams count, as in "top 25" or "ranked games"."""
        return number_in(self.words("top"))

    @property
    def matchup(self) -> str:
        """The first two teams, or the one, in the words that `find_matchup` reads."""
        if len(self.teams) < 2:
            return self.team
        one, other = self.teams[:2]
        between = {t.kind for t in self.cues if one.end <= t.start < other.start}
        if self.has("neutral"):
            return f"{one.text} vs {other.text}"
        if len(self.teams) > 2 and self.teams[2].text.lower() == one.text.lower():
            return f"{other.text} at {one.text}"  # "Yale vs Brown at Yale".
        if "hosts" in between or (self.says("at home") and "at" not in between):
            return f"{other.text} at {one.text}"
        away = "at" in between or self.has("on_the_road") or len(self.teams) > 2
        return f"{one.text} {'at' if away else 'vs'} {other.text}"


def parse(
    command: str, text: str, terms: Sequence[Term], mentions: Sequence[Mention]
) -> ParsedText:
    """Sort a text's names into teams, conferences, players and words to pass over.

    A word that fits no team, or fits one loosely, is a team only where a name is expected. It then
    fails as an unknown name, rather than letting the question be answered without it.
    """
    cues = [
        term
        for term in terms
        if term.kind not in (NAME, ORDINARY)
        and not any(each.start <= term.start < each.end for each in mentions)
    ]
    sure = [each for each in mentions if each.fit >= Exactness.SHORTENED or each.is_player]
    only_names = len(cues) <= 1 and all(t.kind not in (ORDINARY, "asks", "past") for t in terms)

    def expected(mention: Mention) -> bool:
        before = [term.kind for term in terms if term.end <= mention.start][-1:]
        after = [term.kind for term in terms if term.start >= mention.end][:1]
        capital = mention.text[0].isupper() and not text.isupper()
        if only_names or VERSUS.intersection(before + after) or (capital and mention.start):
            return True
        if mention.fit > Exactness.TYPO or (mention.fit and len(mention.text) >= SHORTEST_SLIP):
            return not sure or bool({NAME, "play", "or"}.intersection(before + after))
        if re.search(r"\w{3}(?:ing|ly|est)$", mention.text):  # An everyday word that no list has.
            return False
        subject = not mention.start or {"asks", "past"}.intersection(before)
        named_anyway = any(each.start and each.text[0].isupper() for each in mentions)
        return not (sure or named_anyway) and (command != ASK or bool(subject))

    names = [each for each in mentions if each in sure or expected(each)]
    # "Ivy" is the conference, and "American" the school unless it follows "the".
    conferences = [
        each
        for each in names
        if each.as_conference > each.as_team
        or (each.as_conference >= Exactness.SHORTENED and _after_the(text, each))
    ]
    players = [each for each in names if each.is_player]
    teams = [each for each in names if each not in conferences + players]
    ignored = [each for each in mentions if each not in names]
    return ParsedText(command, text, cues, teams, conferences, players, ignored)


def _after_the(text: str, mention: Mention) -> bool:
    return text[: mention.start].lower().split()[-1:] == ["the"]


def number_in(words: str) -> int | None:
    """The number in a phrase, in digits or spelt out. Zero counts as none."""
    spelled = (n for n, word in enumerate(vocabulary.NUMBER_WORDS, 1) if word in words.split())
    return (int(digits[0]) if (digits := re.search(r"\d+", words)) else next(spelled, None)) or None
