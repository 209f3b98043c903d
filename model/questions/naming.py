"""Finds the teams that a question names, and chooses the league to answer for."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game, Team
from hoopcast.model.live.record import LiveRecord, LiveRecords
from hoopcast.model.names import Exactness, MatchupReading
from hoopcast.model.names.slang import SECOND_MEANINGS
from hoopcast.model.names.spelling import key_of, words_of
from hoopcast.model.wording import formatting

Found = TypeVar("Found")
MAX_SUGGESTIONS = 4
MAX_LISTED_CHOICES = 8
PHASE_ORDER = {"preseason": 1, "final": 2, "cancelled": 2}  # A league in season, 0, comes first.


@dataclass(frozen=True)
class Choice:
    """One thing that an unclear question may have meant. `text` asks it clearly."""

    league: str | None
    text: str
    names: tuple[str, ...] = ()  # The full name of each team, if `text` is a matchup.


class HomeTeam(NamedTuple):
    """The team that "we" means in a Discord server."""

    league: str
    team_id: int


class AmbiguousError(UserError):
    """A question with several meanings, which `choices` lists for a menu."""

    def __init__(
        self, choices: list[Choice], wording: str = "That could mean {}. Say which."
    ) -> None:
        shown = [choice.text for choice in choices[:MAX_LISTED_CHOICES]]
        more = ["others"] if len(choices) > len(shown) else []
        super().__init__(wording.format(formatting.listing(shown + more, "or")))
        self.choices = choices


class UnknownNameError(UserError):
    """A name that fits no team or conference. `typed` is the user's own text."""

    def __init__(self, typed: str, suggestions: list[str], sought: str, scope: "Scope") -> None:
        hint = f" Did you mean {formatting.listing(suggestions, 'or')}?" if suggestions else ""
        where = ""
        if scope.awaited and scope.league is None:
            where = f" in {formatting.listing([f.league for f in scope.forecasts], 'or')}"
            hint += f" There is no forecast yet for {formatting.listing(scope.awaited, 'or')}."
        lacking = [f.league_name for f in scope.searched if not f.players]
        if sought == "player" and lacking:
            hint += f" No players are on record for {formatting.listing(lacking)}."
        if sought == "team" and lacking and re.fullmatch(r"[\w'’.-]+ [\w'’-]+", typed):
            hint += f" If that is a player: none are on record for {formatting.listing(lacking)}."
        super().__init__(f"No {sought}{where} is called “{typed}”.{hint}")
        self.typed, self.suggestions = typed, suggestions


@dataclass(frozen=True)
class LeagueMatch(Generic[Found]):
    """What a question's names mean in the chosen league, and the other leagues that they fit."""

    forecast: Forecast
    found: Found
    others: list[Forecast]
    team_ids: Sequence[int] = ()  # The teams that were named.


@dataclass(frozen=True)
class Scope:
    """The forecasts that a question may be about. A named `league` beats the `default_league`."""

    forecasts: Sequence[Forecast]
    league: str | None = None
    default_league: str | None = None
    followed: Sequence[str] = ()  # The leagues that should have a forecast.
    home: HomeTeam | None = None
    live: LiveRecords = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.forecasts:
            raise UserError("There is no forecast yet. The first one takes a minute or so.")
        if not self.searched:
            keys = formatting.listing([forecast.league for forecast in self.forecasts], "or")
            raise UserError(f"There is no forecast for “{self.league}”. Choose {keys}.")

    @property
    def searched(self) -> list[Forecast]:
        """The named league's forecast, or all of them if no league was named."""
        return [forecast for forecast in self.forecasts if self.league in (None, forecast.league)]

    @property
    def awaited(self) -> list[str]:
        """The followed leagues that have no forecast yet, as during the first fetch."""
        present = {forecast.league for forecast in self.forecasts}
        return [key for key in self.followed if key not in present]

    def live_record(self, forecast: Forecast) -> LiveRecord:
        """The live record beside a forecast. It is empty if that is of an earlier day."""
        found = None if forecast.as_of else self.live.get(forecast.league)
        return found or LiveRecord(forecast.league)

    def forecast(self) -> Forecast:
        """The league for a question that names no team."""
        return self.choose(self.searched)

    def choose(
        self, fitting: Iterable[Forecast], meeting: Callable[[Forecast], Game | None] | None = None
    ) -> Forecast:
        """Choose the configured league, else where the teams meet soonest, else one in season.

        A school's men and women count as meeting at the same time if both have such a game. So the
        schedule never sends one question about Yale to the men and the next to the women.
        """
        leagues = [(forecast, meeting(forecast) if meeting else None) for forecast in fitting]
        college = min((_start(game) for f, game in leagues if f.is_college), default=None)

        def preference(league: tuple[Forecast, Game | None]) -> tuple[object, ...]:
            forecast, game = league
            return (
                forecast.league != self.default_league,
                college if game and forecast.is_college else _start(game),
                PHASE_ORDER.get(forecast.phase, 0),
            )

        return min(leagues, key=preference)[0]

    def fitting(self, exactness: Callable[[Forecast], Exactness]) -> list[Forecast]:
        """The leagues that names fit. A loose fit counts only if no league has a better one."""
        fits = [(forecast, exactness(forecast)) for forecast in self.forecasts]
        best = max(fit for forecast, fit in fits if self.league in (None, forecast.league))
        least = min(best, Exactness.SHORTENED)
        return [forecast for forecast, fit in fits if best > Exactness.NONE and fit >= least]

    def pick(
        self, fitting: list[Forecast], meeting: Callable[[Forecast], Game | None] | None = None
    ) -> tuple[Forecast, list[Forecast]]:
        """Split the leagues that fit into the one to answer for and the others."""
        chosen = self.choose((f for f in fitting if self.league in (None, f.league)), meeting)
        return chosen, [forecast for forecast in fitting if forecast is not chosen]

    def unknown(self, text: str) -> UnknownNameError:
        """The error for a name that fits no team, with suggestions from every league."""
        lists = [
            [forecast.team(team).name for team in forecast.resolver.suggest(text, MAX_SUGGESTIONS)]
            for forecast in self.searched
        ]
        in_turn = dict.fromkeys(name for names in zip_longest(*lists) for name in names if name)
        # Every league suggests something, but a slip seldom changes the first letter.
        likely = sorted(in_turn, key=lambda name: key_of(name)[:1] != key_of(text)[:1])
        return UnknownNameError(text.strip()[:80], likely[:MAX_SUGGESTIONS], "team", self)


def name_fit(forecast: Forecast, text: str) -> Exactness:
    """How well a name fits in a league. A franchise's name of other years is only a loose fit."""
    match = forecast.resolver.match(text)
    present = set(match.team_ids) & set(forecast.present_names.match(text).team_ids)
    return match.exactness if present else min(match.exactness, Exactness.PARTIAL)


def find_team(scope: Scope, text: str) -> LeagueMatch[Team]:
    """Find the one team that a text names, or raise `UserError`.

    A name that fits several teams means the home team, if that is one of them.
    """
    fitting = scope.fitting(lambda forecast: name_fit(forecast, text))
    if not fitting:
        raise scope.unknown(text)
    forecast, others = scope.pick(fitting)
    teams = [forecast.team(team) for team in forecast.resolver.match(text).team_ids]
    if scope.home and (scope.home.league == forecast.league or forecast.is_college):
        teams = [team for team in teams if team.team_id == scope.home.team_id] or teams
    if len(teams) > 1:
        raise AmbiguousError([Choice(forecast.league, full_name(team)) for team in teams])
    return LeagueMatch(forecast, teams[0], others, [teams[0].team_id])


def find_matchup(
    scope: Scope, text: str, game: Callable[[Forecast, MatchupReading], Game | None] | None = None
) -> LeagueMatch[MatchupReading]:
    """Find the two teams that a text names, or raise `UserError`.

    `game` finds their game that was asked about. By default it is their next meeting.
    """
    readings = {forecast.league: _readings(forecast, text) for forecast in scope.forecasts}

    def exactness(forecast: Forecast) -> Exactness:
        fit = max((r.exactness for r in readings[forecast.league]), default=Exactness.NONE)
        loose = fit > Exactness.PARTIAL and not forecast.present_names.matchups(text)
        return Exactness.PARTIAL if loose else fit

    if not (fitting := scope.fitting(exactness)):
        raise _not_a_matchup(scope, text)
    meeting = game or next_meeting
    forecast, others = scope.pick(fitting, lambda f: meeting(f, readings[f.league][0]))
    if len(readings[forecast.league]) > 1:
        raise AmbiguousError([_choice(forecast, each) for each in readings[forecast.league]])
    reading = readings[forecast.league][0]
    return LeagueMatch(forecast, reading, others, [reading.first, reading.second])


def league_word(forecast: Forecast) -> str:
    """A word that means this league wherever it stands in a question."""
    return {"ncaaw": "women", "ncaam": "men"}.get(forecast.league, forecast.league_short_name)


def full_name(team: Team) -> str:
    """A name that means this team alone: "Miami Hurricanes"."""
    return team.name if team.name.endswith(team.nickname) else f"{team.name} {team.nickname}"


def matchup_text(forecast: Forecast, reading: MatchupReading) -> str:
    first, second = (full_name(forecast.team(team)) for team in (reading.first, reading.second))
    return f"{first} {'at' if reading.venue else 'vs'} {second}"


def _choice(forecast: Forecast, reading: MatchupReading) -> Choice:
    names = tuple(full_name(forecast.team(team)) for team in (reading.first, reading.second))
    return Choice(forecast.league, matchup_text(forecast, reading), names)


def _start(game: Game | None) -> tuple[date, datetime]:
    """When a game starts, for sorting. An unknown time comes last, and so does no game."""
    never = datetime.max.replace(tzinfo=UTC)
    return (game.day, game.tip_time or never) if game else (date.max, never)


def next_meeting(
    forecast: Forecast, reading: MatchupReading, among: Sequence[Game] | None = None
) -> Game | None:
    """The two teams' next game, at the venue if the reading fixes one."""
    for game in meetings(forecast.upcoming if among is None else among, reading):
        if not reading.venue or (game.home_id == reading.second and not game.neutral):
            return game
    return None


def meetings(games: Iterable[Game], reading: MatchupReading) -> list[Game]:
    pair = (reading.first, reading.second)
    return [game for game in games if game.home_id in pair and game.away_id in pair]


def _readings(forecast: Forecast, text: str) -> list[MatchupReading]:
    """The matchups that a text may mean, narrowed by who meets: only one Miami plays Duke."""
    readings = forecast.resolver.matchups(text)
    second_meanings = [
        reading
        for word in set(words_of(text)) & SECOND_MEANINGS.keys()
        for name in SECOND_MEANINGS[word]
        for reading in forecast.resolver.matchups(re.sub(rf"(?i)\b{word}\b", name, text))
        if readings and reading.exactness >= readings[0].exactness
    ]
    if len(readings) > 1 or second_meanings:
        pairs = {frozenset((game.home_id, game.away_id)) for game in forecast.games}
        meet, meet_otherwise = (
            [r for r in listed if frozenset((r.first, r.second)) in pairs]
            for listed in (readings, second_meanings)
        )
        rivals = [
            r for r in readings if forecast.team(r.first).table == forecast.team(r.second).table
        ]
        return meet or meet_otherwise or rivals or readings
    return readings


def _not_a_matchup(scope: Scope, text: str) -> UserError:
    # The league that understands the most of the text says which part is wrong.
    unknown = min(
        (forecast.resolver.unknown_parts(text) for forecast in scope.searched),
        key=lambda parts: sum(len(part.text) for part in parts),
    )
    if not unknown:
        return UserError("Name two different teams, as in “Yale Harvard” or “Harvard at Yale”.")
    typed = unknown[0].text
    if any(f.resolver.match(typed).exactness >= Exactness.SHORTENED for f in scope.searched):
        return UserError("Those two teams are not in the same league.")
    return scope.unknown(typed)
