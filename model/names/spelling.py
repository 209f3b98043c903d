"""The words of a name, and the ways in which people shorten them."""

import re
import unicodedata

Words = tuple[str, ...]

FILLERS = frozenset({"the", "of", "at", "and", "lady"})
# "College" is not among these: Cornell College and Colorado College are other schools.
UNIVERSITY = frozenset({"university", "univ", "u"})
SYNONYMS = {"mt": "mount", "ft": "fort", "cal": "california", "calif": "california"}

_UNWRITTEN = re.compile("['`\u2018\u2019\u02bb\u02bc\u0300-\u036f]")  # Apostrophes and accents.
_LETTER_PAIR = re.compile(r"\ba(?:\s*&\s*|\s+and\s+|[\s-])([mt])\b")  # A&M and A&T.
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> Words:
    """A name's words without case, accents, punctuation or fillers, and with "St" spelt out."""
    plain = _UNWRITTEN.sub("", unicodedata.normalize("NFKD", text).casefold())
    words: list[str] = []
    for word in _WORD.findall(_LETTER_PAIR.sub(r"a\1", plain)):
        if word == "st":
            words.append("saint" if words in ([], ["mount"], ["university"]) else "state")
        elif word not in FILLERS:
            words.append(SYNONYMS.get(word, word))
    return tuple(words)


def key_of(text: str) -> str:
    """What two spellings of one name share: "La Salle" and "LASALLE" have the same key."""
    return "".join(words_of(text))


def without_university(words: Words) -> Words:
    return tuple(word for word in words if word not in UNIVERSITY)


def shortens(short: Words, full: Words) -> bool:
    """Whether each word of `short` stands, in order, for one or more of `full`, leaving none."""
    if not short or not full:
        return short == full
    word, rest = short[0], short[1:]
    if _abbreviates(word, full[0]) and shortens(rest, full[1:]):
        return True
    # Initials, with or without a U for the university: NC, UNC, CSU, UW.
    return any(
        initials and initials == _initials(full[:count]) and shortens(rest, full[count:])
        for initials in {word, word.removeprefix("u"), word.removesuffix("u")}
        for count in range(1, min(len(initials), len(full)) + 1)
    )


def _abbreviates(short: str, word: str) -> bool:
    """A word is cut off (Mich) or, to four letters at most, contracted (Ky, Intl)."""
    if word.startswith(short):
        return True
    letters = iter(word)
    return len(short) <= 4 and short[0] == word[0] and all(letter in letters for letter in short)


def _initials(words: Words) -> str:
    return "".join(word if word in ("am", "at") else word[0] for word in words)
