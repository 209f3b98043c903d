"""Finds the words that name a league: "Yale women", "wbb", "Lady Vols", or a user's own title."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hoopcast.model.errors import UserError
from hoopcast.model.names.spelling import Words, key_of
from hoopcast.model.plain_words import vocabulary
from hoopcast.model.plain_words.terms import NAME, Term, terms_of
from hoopcast.model.questions.conferences import conference_resolver
from hoopcast.model.questions.naming import Scope

LEAGUE = "named_league"  # The kind of a term that names one league. Its words are the league's key.
KEYS = {"women": "ncaaw", "men": "ncaam", "wnba": "wnba"}  # By cue.
TITLES = {"ncaaw": "women’s college basketball", "ncaam": "men’s college basketball"}
SPARE_WORDS = frozenset({"basketball", "college", "hoops", "team"})  # As in "women's team".


def read_terms(text: str, scope: Scope) -> list[Term]:
    """A text's terms, with those that name a league marked as `LEAGUE`."""
    resolvers = [r for f in scope.forecasts for r in (f.resolver, conference_resolver(f))]
    own = [forecast for forecast in scope.forecasts if forecast.league not in KEYS.values()]
    titles = {
        key_of(name): forecast.league
        for forecast in own
        for name in (forecast.league, forecast.league_name, forecast.league_short_name)
    }

    def is_name(words: Words) -> bool:
        return "".join(words) in titles or any(each.is_name(words) for each in resolvers)

    terms = _with_titles(text, terms_of(text, is_name), titles)
    # A club may be called the Lady Hawks, in a league that is not women's college basketball.
    clubs = " ".join(team.name.lower() for forecast in own for team in forecast.teams).split()
    return [
        term._replace(kind=LEAGUE, words=KEYS[term.kind])
        if term.kind in KEYS and term.words not in clubs
        else term
        for term in terms
    ]


def narrow(scope: Scope, text: str, terms: Sequence[Term]) -> tuple[Scope, bool]:
    """The scope that a text's league words leave, and whether they named just one league."""
    named = {term.words for term in terms if term.kind == LEAGUE}
    if re.search(rf"\b(?:{vocabulary.WOMENS_NICKNAMES})\b", text.lower()):
        named |= {"ncaaw"} & {forecast.league for forecast in scope.forecasts}
    if {"ncaaw", "wnba"} <= named:
        named.remove("ncaaw")
    if not named:
        college = [forecast for forecast in scope.forecasts if forecast.is_college]
        only_college = any(term.kind == "college" for term in terms) or re.search(
            r"(?i)\bncaa|\bbubble|\b(?:last|first) (?:four|4)|\bsnub|"
            r"\bmarch madness|\bfinal (?:four|4)|\bsweet (?:16|six)|\belite (?:8|ei)",
            text,
        )
        if only_college and college and scope.league is None:
            return replace(scope, forecasts=college), False
        return scope, False
    # The Fever are women too, but "Indiana women" are the Hoosiers.
    has_college = any(forecast.is_college for forecast in scope.forecasts)
    allowed = named | ({"wnba"} if "ncaaw" in named else set())
    fitting = [forecast for forecast in scope.forecasts if forecast.league in allowed]
    keys = [forecast.league for forecast in fitting]
    if not fitting or (has_college and not named.intersection(keys)):
        missing = min(named)
        raise UserError(f"There is no forecast for {TITLES.get(missing, 'the WNBA')}.")
    if scope.league not in (None, *keys):
        raise UserError(
            f"The question is about {fitting[-1].league_name}, but the league chosen is "
            f"{scope.forecast().league_name}. Leave one of them out."
        )
    one = len(named) == 1
    default = min(named) if one or scope.default_league not in named else scope.default_league
    return replace(scope, forecasts=fitting, default_league=default, followed=()), one


def with_lady_moved(text: str, scope: Scope) -> str:
    """The text with a name in one piece: "LSU Lady Tigers" becomes "LSU Tigers women"."""
    terms = read_terms(text, scope) if "lady" in text.lower() else []
    for before, lady, after in zip(terms, terms[1:], terms[2:], strict=False):
        within = (before.kind, lady.kind, after.kind) == (NAME, LEAGUE, NAME)
        if within and text[lady.start : lady.end].lower() == "lady":
            return f"{text[: lady.start]}{text[after.start :]} women"
    return text


def without_leagues(text: str, terms: Sequence[Term]) -> str:
    """A text less its league words, and any brackets around them."""
    after_league = False
    cuts = []
    for term in terms:
        after_league = term.kind == LEAGUE or (
            after_league and set(term.words.split()) <= SPARE_WORDS
        )
        if after_league or term.words == "college basketball":
            cuts.append(term)
    for term in reversed(cuts):
        text = text[: term.start] + text[term.end :]
    return re.sub(r"[ \t]+", " ", re.sub(r"\(\s*\)", "", text)).strip()


def split_league(scope: Scope, text: str) -> tuple[Scope, str, bool]:
    """For a bare name: the scope that its league words leave, the rest, and whether it had any."""
    terms = read_terms(text, scope)
    narrowed, named = narrow(scope, text, terms)
    return narrowed, without_leagues(text, terms), named


def _with_titles(text: str, terms: list[Term], titles: dict[str, str]) -> list[Term]:
    """Join the words that name a user's own league into one term."""
    for first in range(len(terms) if titles else 0):
        last = first
        while last < len(terms) and terms[last].kind == NAME:
            start, end = terms[first].start, terms[last].end
            if key := titles.get(key_of(text[start:end])):
                later = _with_titles(text, terms[last + 1 :], titles)
                longer = later and titles.get(key_of(text[start : later[0].end])) == key
                if not (longer and later[0].kind == NAME):
                    return [*terms[:first], Term(LEAGUE, key, start, end), *later]
            last += 1
    return terms
