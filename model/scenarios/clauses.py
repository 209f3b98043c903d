"""Splits a what-if into clauses, each with a subject and what is supposed of it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from hoopcast.model.errors import UserError
from hoopcast.model.questions.answer import LONGEST_SCENARIO
from hoopcast.model.scenarios.predicates import GO, IS, MODIFIERS, PATTERNS, Kind

MOST_CLAUSES = 20
EXAMPLES = "“Yale beats Harvard”, “Yale wins out”, “Yale goes 5–2” or “Yale wins the Ivy”"


@dataclass(frozen=True)
class Clause:
    """One thing supposed of a team or a player. Names are as they were typed."""

    subject: str
    kind: Kind
    predicate: str  # All that follows the subject.
    wins: bool = True  # For a finish, that it is reached.
    opponent: str = ""
    games: int | None = 1  # How many of the games that fit; None for all of them.
    from_end: bool = False  # The last so many, rather than the next.
    # For a record: the fewest and the most wins among `games`, or losses if `wins` is false.
    tally: tuple[int, int] = (0, 0)
    whole_season: bool = False  # As in "wins 20 games": those already played may count.
    in_table: bool = False
    venue: Literal["home", "away", ""] = ""
    when: str = ""
    margin: int = 1
    series_games: int = 0  # As in "in five".
    game_number: int = 0  # Of a series, as in "wins game 3".
    verb: Literal["win", "make", "exit"] = "make"  # What a finish does to `stage`.
    stage: str = ""  # A goal, a tournament or a round, in words.

    @property
    def is_narrowed(self) -> bool:
        """Whether it says which games or by how much, as only a listed game can be told."""
        return bool(self.when or self.venue or self.in_table or self.game_number or self.margin > 1)

    @property
    def is_the_rest(self) -> bool:
        """Whether it is about every game to come, as "wins out" is."""
        return self.kind == "games" and self.games is None

    @property
    def text(self) -> str:
        """The clause as a what-if of its own."""
        return f"{self.subject} {self.predicate}"


_LEAD_IN = re.compile(
    r"^(?:(?:what(?: happens)? ?if|if|suppose|assume|assuming|say|and|but|then|also) )+", re.I
)
_NEGATION = re.compile(r"(?:(?:do|does|did|wo|ca)n'?t|(?:do|does|did) not|never|fails? to) ", re.I)
_JOINT = re.compile(r"(\s*[;\n]\s*|\s*,\s*(?!\d{4})|\s(?:and|but|then|while|plus|&)\s)", re.I)
_BEFORE_VERB = re.compile(r"(?: (?:both|all|each|also|will|were|to|somehow))+$", re.I)
_PRONOUNS = ("they", "it", "then", "also", "")


def split_clauses(text: str, is_name: Callable[[str], bool]) -> list[Clause]:
    """A what-if's clauses. `is_name` keeps a name such as "William and Mary" in one piece."""
    if len(text) > LONGEST_SCENARIO:
        raise UserError(f"That is too long. Keep it to {LONGEST_SCENARIO:,} characters.")
    pieces = list(_pieces(text, is_name))
    if not 0 < len(pieces) <= MOST_CLAUSES:
        raise UserError(f"Give 1 to {MOST_CLAUSES} results, such as {EXAMPLES}.")
    clauses: list[Clause] = []
    subjects: list[str] = []  # Names that wait for a verb, as in "Yale and Penn win".
    for piece in pieces:
        previous = clauses[-1] if clauses and not subjects else None
        if clause := _clause(piece, previous):
            clauses += [replace(clause, subject=name) for name in (*subjects, clause.subject)]
            subjects = []
        elif previous and previous.opponent:  # As in "Yale beats Brown and Dartmouth".
            verb = previous.predicate.rpartition(previous.opponent)[0]
            if not (clause := _clause(verb + piece, previous)):
                raise _not_a_result(piece)
            clauses.append(clause)
        else:
            subjects.append(piece)
    if subjects:
        raise _not_a_result(subjects[0])
    return clauses


def _not_a_result(piece: str) -> UserError:
    return UserError(f"“{piece[:60]}” was not understood. Write each result as {EXAMPLES}.")


def _pieces(text: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    plain = text.translate(str.maketrans("’–—−", "'---")).replace(">", " > ").replace("<", " < ")
    team, without, player = plain.partition(" without ")
    plain = without + player if without and is_name(team) else plain  # "Duke without Guard 3".
    plain = re.sub(rf"(?i)\b(?:{IS}|{GO}) one.and.done", "loses in the first round", plain)
    plain = re.sub(r"(?i)\s*\bwithout ([^,;\n]+)", r", \1 is out", plain)
    plain = re.sub(r"(?i)\b((wins?|loses?) out),? except (?:for )?(at )?", _exception, plain)
    plain = re.sub(r"(?<=\d) and (?=\d+\b)", "-", plain)  # As in "goes 6 and 1".
    piece, *rest = _JOINT.split(re.sub(r"[^\S\n]+", " ", plain))
    pieces = [piece]
    for joint, following in zip(rest[::2], rest[1::2], strict=True):
        if len(pieces) <= MOST_CLAUSES and _joins_a_name(pieces[-1], joint, following, is_name):
            pieces[-1] += joint + following
        else:
            pieces.append(following)
    return filter(None, (_LEAD_IN.sub("", f"{each.strip()} ").strip(" ?!.") for each in pieces))


def _exception(found: re.Match[str]) -> str:
    """Turn "wins out except at" into "wins out, loses at"."""
    verb = "loses" if found[2].lower().startswith("win") else "wins"
    return f"{found[1]}, {verb} {found[3] or 'against '}"


def _joins_a_name(before: str, joint: str, after: str, is_name: Callable[[str], bool]) -> bool:
    if joint.strip().lower() not in ("and", "&"):
        return False
    left, right = before.split(), after.split()
    spans = ([*left[-back:], "and", *right[:on]] for back in (1, 2, 3) for on in (1, 2))
    if after.lower().startswith("the "):  # Names pass over "the", so "Fever and the" would fit.
        return False
    return bool(left and right) and any(is_name(" ".join(words)) for words in spans)


def _clause(piece: str, previous: Clause | None) -> Clause | None:
    """Read a piece at its first verb. With no subject, it has that of the clause before."""
    text, details = _without_modifiers(piece)
    starts = [0] * bool(previous) + [gap.end() for gap in re.finditer(" ", text)]
    for start in starts:
        denial = _NEGATION.match(text, start)
        for kind, pattern, more in PATTERNS:
            denied = denial if kind != "out" else None
            if not (found := pattern.fullmatch(text, denied.end() if denied else start)):
                continue
            subject = _BEFORE_VERB.sub("", text[:start].strip())
            if previous and subject.lower() in _PRONOUNS:
                subject = previous.subject
            named = found.groupdict()
            clause = Clause(
                subject,
                kind,
                piece[start:],
                wins=not named.get("loses"),
                opponent=named.get("opponent") or "",
                stage=named.get("stage") or "",
            )
            clause = replace(clause, **(more(found) if callable(more) else more) | details)
            if denied and named.get("another"):  # "Doesn't win another game" is to lose out.
                clause = replace(clause, wins=not clause.wins, games=None)
            elif denied:
                clause = _denied(clause)
            if clause.when and kind == "games" and " " not in found[0]:
                clause = replace(clause, games=None)  # "Wins this weekend" is every game then.
            return _with_stage(clause)
    return None


def _denied(clause: Clause) -> Clause:
    if clause.kind == "games" and not (clause.wins or clause.opponent or clause.games != 1):
        return replace(clause, wins=True, games=None)  # "Never loses", or "doesn't lose again".
    if clause.kind == "games" and clause.games == 1 and clause.margin == 1:
        return replace(clause, wins=not clause.wins)
    if clause.kind == "finish" and clause.verb != "exit":
        return replace(clause, wins=not clause.wins)
    raise UserError("Say what does happen, as in “Yale loses to Brown” or “Yale goes 5–2”.")


def _with_stage(clause: Clause) -> Clause:
    """Part "Duke in the Final Four" or "Duke at Duke" into the opponent and the rest."""
    if found := re.fullmatch(r"(?i)(.+) (?:at|@) (.+)", clause.opponent):
        if found[2].lower() == clause.subject.lower():
            return replace(clause, opponent=found[1], venue="home")
        if found[2].lower() == found[1].lower():
            return replace(clause, opponent=found[1], venue="away")
    found = re.fullmatch(r"(?i)(.+?) (?:in|for|to win) (.+)", clause.opponent)
    return replace(clause, opponent=found[1], stage=found[2]) if found else clause


def _without_modifiers(text: str) -> tuple[str, dict[str, Any]]:
    details: dict[str, Any] = {}
    for _ in MODIFIERS:  # They come in any order.
        before = text
        for pattern, more in MODIFIERS:
            if found := pattern.search(text):
                details |= more(found) if callable(more) else more
                text = text[: found.start()]
        if text == before:
            break
    return text, details
