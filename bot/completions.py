"""What to offer while someone types. Every offer is a text that its command understands."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest

from bot.markup import LONGEST_CHOICE, MOST_CHOICES
from model.forecast import Forecast
from model.forecast.parts import Game
from model.names import Exactness
from model.questions.conferences import suggest_conferences
from model.questions.games import best_first
from model.questions.naming import Scope, full_name

TEAMS_TRIED = 4  # For a name that is not finished.
GAMES_A_TEAM = 5
MOST_WORDS = 6  # In a team's name.
NEAR_GAMES = 60  # With nothing typed, the best of this many next games are offered.
JOINING_WORDS = frozenset({"at", "@", "vs", "vs.", "v", "v.", "versus", "-"})

_LAST_RESULT = re.compile(r"(.*[,;]\s*)?(.*?)(?:\s+(?:beats?|over)\b\s*(.*))?", re.I | re.S)


def teams(scope: Scope, text: str) -> list[str]:
    def offers(forecast: Forecast) -> Iterable[str]:
        likely = map(forecast.team, forecast.resolver.suggest(text, MOST_CHOICES))
        return map(full_name, likely if text.strip() else forecast.ranked)

    return _from_each_league(scope, offers)


def team_lists(scope: Scope, text: str) -> list[str]:
    """Completes the last of several names."""
    earlier, comma, last = text.rpartition(",")
    return [f"{earlier}, {name}" if comma else name for name in teams(scope, last)]


def conferences(scope: Scope, text: str) -> list[str]:
    if text.strip():
        return suggest_conferences(scope, text, MOST_CHOICES)
    return _from_each_league(scope, lambda f: [table.short_name for table in f.tables if table.key])


def matchups(scope: Scope, text: str) -> list[str]:
    """The next games of the team being typed, then that team against the second being typed."""
    words = text.replace(",", " ").split()

    def offers(forecast: Forecast) -> Iterator[str]:
        def name(team_id: int) -> str:
            return full_name(forecast.team(team_id))

        def scheduled(typed: str) -> Iterator[str]:
            for _, game in _next_games(forecast, typed):
                yield f"{name(game.away_id)} {'vs' if game.neutral else 'at'} {name(game.home_id)}"

        def pairs() -> Iterator[str]:
            for cut in range(min(len(words) - 1, MOST_WORDS), 0, -1):
                first = forecast.resolver.match(" ".join(words[:cut]))
                if first.exactness >= Exactness.SHORTENED:
                    joined = words[cut].lower() in JOINING_WORDS
                    word = "at" if words[cut].lower() in ("at", "@") else "vs"
                    second = " ".join(words[cut + joined :])
                    for other in forecast.resolver.suggest(second, 2 * TEAMS_TRIED):
                        ones = (one for one in first.team_ids if one != other)
                        yield from (f"{name(one)} {word} {name(other)}" for one in ones)
                    return

        if forecast.resolver.match(text).team_ids:
            return chain(scheduled(text), pairs())
        return chain(pairs(), scheduled(text))

    return _from_each_league(scope, offers)


def results(scope: Scope, text: str) -> list[str]:
    """Completes the last of several results from the games still to come."""
    parts = _LAST_RESULT.fullmatch(text)
    earlier, winner, loser = parts.groups("") if parts else ("", "", "")

    def offers(forecast: Forecast) -> Iterator[str]:
        losers = forecast.resolver.suggest(loser, MOST_CHOICES)
        for team, game in _next_games(forecast, winner, most=MOST_CHOICES):
            other = game.home_id + game.away_id - team
            if game.draw is not None and (other in losers or not loser):
                yield f"{earlier}{forecast.team(team).name} beats {forecast.team(other).name}"

    return _from_each_league(scope, offers)


def _next_games(forecast: Forecast, typed: str, most: int = GAMES_A_TEAM) -> list[tuple[int, Game]]:
    """Games to come, each with the team that `typed` may mean."""
    rated = (game for game in forecast.upcoming if game.prediction)
    if not typed.strip():
        return [(game.home_id, game) for game in best_first(islice(rated, NEAR_GAMES))]
    found: dict[int, list[Game]] = {
        team: [] for team in forecast.resolver.suggest(typed, TEAMS_TRIED)
    }
    for game in rated:
        if game.home_id in found:
            found[game.home_id].append(game)
        if game.away_id in found:
            found[game.away_id].append(game)
    return [(team, game) for team, games in found.items() for game in games[:most]]


def _from_each_league(scope: Scope, offers: Callable[[Forecast], Iterable[str]]) -> list[str]:
    """The leagues take turns, starting with the one that a question would go to."""
    first = scope.forecast()
    leagues = sorted(scope.searched, key=lambda forecast: forecast is not first)
    turns = zip_longest(*(islice(offers(forecast), MOST_CHOICES) for forecast in leagues))
    texts = (text for turn in turns for text in turn if text and len(text) <= LONGEST_CHOICE)
    return list(dict.fromkeys(texts))[:MOST_CHOICES]
