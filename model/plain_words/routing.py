"""Turns the words typed after any command into the question that they ask."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.names import Exactness
from hoopcast.model.plain_words import leagues, refusals, rules, supposing, vocabulary
from hoopcast.model.plain_words.mentions import mentions_in
from hoopcast.model.plain_words.parsed_text import ASK, VERSUS, ParsedText, parse
from hoopcast.model.plain_words.terms import NAME, ORDINARY, Term
from hoopcast.model.questions.answer import LONGEST_SCENARIO, Question
from hoopcast.model.questions.conferences import conference_resolver
from hoopcast.model.questions.naming import AmbiguousError, Choice, Scope, full_name
from hoopcast.model.wording import formatting

LONGEST_QUESTION = 300  # Characters.
PERSONAL = ("root", "team", "odds")  # With no name, these are about the home team.
# The commands whose text the rules read. Any other gets its text whole, less the league words.
ROUTED = (ASK, *PERSONAL, "games", "rankings", "playoffs", "bracket")
COMMON_QUESTIONS = ("who plays tonight", "top 25", "who wins the title", "bracket")  # For a menu.
# What words may say of a question, unless an option of the command already has.
DETAILS = ("day", "goal", "region", "round", "line", "view", "top", "about", "pool_size")
JOINING = frozenset({NAME, leagues.LEAGUE, "against", "at", "or"})


class Route(NamedTuple):
    """Where some words lead: a question that holds only names, and the leagues left to search."""

    scope: Scope
    question: Question
    league_named: bool = False  # By the words, so no other league is offered.
    words: ParsedText | None = None

    @property
    def for_menu(self) -> Question:
        """The question with the league that its words named, for a menu's choices to keep."""
        league = self.scope.default_league if self.league_named else self.question.league
        return replace(self.question, league=league)


def route(scope: Scope, question: Question) -> Route:
    """Read a question's words, or raise `UserError`. Routing a routed question changes nothing."""
    longest = LONGEST_QUESTION if question.kind in ROUTED else LONGEST_SCENARIO
    if len(question.text) > longest:
        raise UserError(f"That is too long. Keep it to {longest:,} characters.")
    text = question.text.strip() or ("we" if question.kind in PERSONAL else "")
    if not text and question.kind != ASK:
        return Route(scope, question)
    question, text = supposing.as_asked(question, text)
    text = leagues.with_lady_moved(text, scope)
    terms = leagues.read_terms(text, scope)
    scope, league_named = leagues.narrow(scope, text, terms)
    if _needs_home_team(scope, text, terms):
        scope, text = _with_home_team(scope, text, terms, league_named)
        terms = leagues.read_terms(text, scope)
    names = leagues.without_leagues(text, terms)
    if question.kind not in ROUTED or _is_plain(scope, question, names, terms):
        return Route(scope, replace(question, text=names), league_named)
    words = parse(question.kind, text, terms, mentions_in(text, terms, scope.forecasts))
    if colleges := _colleges_alone(scope, words):
        return route(replace(scope, forecasts=colleges), question)
    if question.kind != ASK and _only_unclear_names(scope, words):
        return Route(scope, replace(question, text=names), league_named)
    if words.has("root") and not words.teams and scope.home:
        return route(scope, replace(question, text=f"{text}, us"))
    refusals.check_answerable(scope, words)
    found = _first_rule(scope, _in_named_conference(scope, words))
    if found.kind == "whatif":
        found = replace(found, text=_without_leagues(scope, found.text))
        words = supposing.with_supposition_understood(words)
    asked = replace(
        question,
        kind=found.kind,
        text=found.text,
        **{name: getattr(question, name) or getattr(found, name) for name in DETAILS},
    )
    return Route(scope, asked, league_named, words)


def reading_notes(words: ParsedText) -> list[str]:
    """Say which words played no part, so that nobody takes the answer to cover them."""
    left = [f"“{each.text[:40]}”" for each in words.ignored]
    return [f"Not understood, and left out: {formatting.listing(left)}."] if left else []


def _first_rule(scope: Scope, words: ParsedText) -> Question:
    for rule in rules.RULES:
        if found := rule(words):
            if found.kind == "root" and not found.text:
                raise _no_home_team()
            return found
    if words.ignored and words.ignored[0].text[0].isupper() and not words.has("help"):
        raise scope.unknown(words.ignored[0].text)
    if words.command != ASK:
        raise scope.unknown(words.text)
    start = "Ask in plain words." if words.has("help") else "That question was not understood."
    choices = [Choice(scope.league, text) for text in COMMON_QUESTIONS]
    raise AmbiguousError(choices, f"{start} {refusals.EXAMPLES}")


def _is_plain(scope: Scope, question: Question, names: str, terms: Sequence[Term]) -> bool:
    """Whether a command's text is only the names that the command takes, with nothing to route."""
    if question.kind == ASK or not all(t.kind in JOINING | {ORDINARY} for t in terms):
        return False
    if question.view or not names:
        return bool(names) or question.kind not in PERSONAL
    if vocabulary.NBA_NICKNAMES.intersection(names.lower().split()):
        return False
    least = Exactness.SHORTENED
    if question.kind == "odds":
        readings = (r for f in scope.searched for r in f.resolver.matchups(names))
        return any(reading.exactness >= least for reading in readings)
    if question.kind in PERSONAL:
        return any(f.resolver.match(names).exactness >= least for f in scope.searched)
    return any(conference_resolver(f).match(names).exactness >= least for f in scope.searched)


def _only_unclear_names(scope: Scope, words: ParsedText) -> bool:
    """Whether a text has no cue and no clear name. Any error then quotes it whole."""
    if words.command not in PERSONAL and not (words.teams or words.ignored):
        resolvers = (r for f in scope.searched for r in (f.resolver, conference_resolver(f)))
        if not any(resolver.match(words.text).exactness for resolver in resolvers):
            return False  # Everyday words alone, as in "/bracket projected".
    clear = any(each.fit >= Exactness.SHORTENED for each in words.teams)
    asks = any(term.kind not in JOINING | {"number"} and term.words != ">" for term in words.cues)
    return not (clear or asks or words.players or words.conferences)


def _colleges_alone(scope: Scope, words: ParsedText) -> list[Forecast]:
    """The college leagues, if a school is named beside a word such as "tempo" or "fire"."""
    colleges = [forecast for forecast in scope.forecasts if forecast.is_college]
    others = [forecast for forecast in scope.forecasts if not forecast.is_college]
    names = [each.text for each in (*words.teams, *words.conferences) if each.fit]
    schools = [name for name in names if name not in vocabulary.EVERYDAY_NICKNAMES]
    if not (others and 0 < len(schools) < len(names)) or words.has(*VERSUS):
        return []
    pro = any(f.resolver.match(n).exactness >= Exactness.SHORTENED for f in others for n in schools)
    return [] if pro else colleges


def _needs_home_team(scope: Scope, text: str, terms: Sequence[Term]) -> bool:
    """Whether a text has a "we". A fan who names a team, or "if Duke loses", needs none."""
    if any(t.kind == NAME and re.match(r"(?i) fans?\b", text[t.end :]) for t in terms):
        return False
    kinds = [term.kind for term in terms if term.kind in ("we", "if", "they", NAME)]
    supposed = kinds[kinds.index("if") + 1 :] if "if" in kinds else []
    return "we" in kinds and bool(scope.home or supposed[:1] != [NAME])


def _with_home_team(
    scope: Scope, text: str, terms: Sequence[Term], league_named: bool
) -> tuple[Scope, str]:
    """Put the home team's name for "we", and keep to its league unless another was named."""
    home = scope.home
    holding = [f for f in scope.forecasts if home and home.team_id in f.positions]
    own = [f for f in holding if home and f.league == home.league]
    # A school's men and women have one id, so "our women" are found as well.
    fitting = own or [forecast for forecast in holding if forecast.is_college]
    if not (home and fitting):
        raise _no_home_team()
    name = full_name(fitting[0].team(home.team_id))
    first, *later = (term for term in terms if term.kind == "we")
    for term in reversed(later):
        text = f"{text[: term.start]}they{text[term.end :]}"
    text = text[: first.start] + name + text[first.end :]
    return (scope if league_named else replace(scope, default_league=home.league)), text


def _no_home_team() -> UserError:
    return UserError(
        "Name a team. In Discord, a server can set a home team with /settings, and “we” means it."
    )


def _in_named_conference(scope: Scope, words: ParsedText) -> ParsedText:
    """Hold a team to the conference named with it: "Miami to win the MAC" is Miami (OH)."""
    if len(words.teams) != 1 or not words.conferences or not words.teams[0].fit:
        return words
    team, conference = words.teams[0], words.conferences[0]
    members = {
        full_name(forecast.team(member))
        for forecast in scope.searched
        for at in conference_resolver(forecast).match(conference.text).team_ids
        for member in forecast.resolver.match(team.text).team_ids
        if member in forecast.tables[at].team_ids
    }
    if not members:
        raise UserError(f"“{team.text}” is not in the conference “{conference.text}”.")
    named = team._replace(text=members.pop()) if len(members) == 1 else team
    return replace(words, teams=[named])


def _without_leagues(scope: Scope, text: str) -> str:
    return leagues.without_leagues(text, leagues.read_terms(text, scope))
