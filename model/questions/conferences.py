"""Finds a conference's table by the conference's name or a member's."""

from collections.abc import Iterable
from functools import lru_cache

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import StandingsTable
from hoopcast.model.names import Exactness, Resolver, slang
from hoopcast.model.names.index import OtherName
from hoopcast.model.names.spelling import key_of
from hoopcast.model.questions.naming import (
    MAX_SUGGESTIONS,
    AmbiguousError,
    Choice,
    LeagueMatch,
    Scope,
    UnknownNameError,
    find_team,
)


def conference_resolver(forecast: Forecast) -> Resolver:
    """A resolver of conference names, whose ids are positions in `Forecast.tables`."""
    return _resolver(tuple((table.key, table.name, table.short_name) for table in forecast.tables))


@lru_cache(maxsize=32)
def _resolver(names: tuple[tuple[str, str, str], ...]) -> Resolver:
    conferences = (
        OtherName(position, name, (short, key, key.replace("_ten", "10")))
        for position, (key, name, short) in enumerate(names)
        if key
    )
    return Resolver(conferences, slang.CONFERENCES)


def find_conference(scope: Scope, text: str) -> LeagueMatch[StandingsTable | None]:
    """Find the conference that a text names, or None for a whole league.

    No text, or a league's name, means a whole league. So does a league's only table.
    """
    if not text.strip():
        chosen, others = scope.pick(list(scope.forecasts))
        return LeagueMatch(chosen, None, others)
    for forecast in scope.searched:
        names = (forecast.league, forecast.league_name, forecast.league_short_name)
        if key_of(text) in map(key_of, names):
            return LeagueMatch(forecast, None, [])

    def exactness(forecast: Forecast) -> Exactness:
        fit = conference_resolver(forecast).match(text).exactness
        # "Ohio" is a team sooner than a part of "Ohio Valley", and the Sky are not the Big Sky.
        rivals = [forecast] if fit >= Exactness.SHORTENED else scope.searched
        return (
            fit if all(fit >= f.resolver.match(text).exactness for f in rivals) else Exactness.NONE
        )

    if not (fitting := scope.fitting(exactness)):
        return _by_member(scope, text)
    forecast, others = scope.pick(fitting)
    tables = [forecast.tables[at] for at in conference_resolver(forecast).match(text).team_ids]
    if len(tables) > 1:
        raise AmbiguousError([Choice(forecast.league, table.name) for table in tables])
    return LeagueMatch(forecast, tables[0], others)


def suggest_conferences(forecasts: Iterable[Forecast], text: str, limit: int) -> list[str]:
    names = [
        forecast.tables[position].short_name
        for forecast in forecasts
        for position in conference_resolver(forecast).suggest(text, limit)
    ]
    return list(dict.fromkeys(names))[:limit]


def _by_member(scope: Scope, text: str) -> LeagueMatch[StandingsTable | None]:
    try:
        member = find_team(scope, text)
    except UnknownNameError as error:
        likely = suggest_conferences(scope.searched, text, MAX_SUGGESTIONS)
        raise UnknownNameError(error.typed, likely, "conference", scope) from error
    table = member.forecast.table_of(member.found)
    if table is None:
        raise UserError(f"{member.found.name} is in no conference.")
    return LeagueMatch(
        member.forecast, table if table.key else None, member.others, member.team_ids
    )
