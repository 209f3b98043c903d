"""Finds the player that a question names, in whichever league."""

from itertools import chain
from typing import Any

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.players import Player
from hoopcast.model.names import NamedPlayer, PlayerResolver
from hoopcast.model.names.players import closest_first
from hoopcast.model.names.spelling import Words, words_of
from hoopcast.model.questions.naming import (
    MAX_SUGGESTIONS,
    AmbiguousError,
    Choice,
    LeagueMatch,
    Scope,
    UnknownNameError,
    league_word,
)
from hoopcast.model.wording import formatting

MOST_CHOICES = 25  # What a Discord menu holds.
NO_PLAYERS = "No players are rated yet. That takes this season’s box scores and the Kalman model."


def find_player(scope: Scope, text: str) -> LeagueMatch[Player]:
    """Find the one player that a text names, or raise `UserError`.

    Of several, those in the default league are meant.
    """
    leagues, typed = [f for f in scope.searched if f.players], set(words_of(text))
    if not leagues:
        raise UserError(NO_PLAYERS)
    # Indexing a college league's names is slow, so first try those that share a word as typed.
    near = [(f, [p for p in f.players if typed.intersection(words_of(p.name))]) for f in leagues]
    # What looks like a slip may be the very name of a player in a league with none on record.
    exact = words_of(text)[-1:] if len(leagues) < len(scope.searched) else ()
    fits = _fits([(f, _resolver(f, players)) for f, players in near if players], text, exact)
    if not fits:
        everyone = [(f, _resolver(f, f.players)) for f in leagues]
        if not (fits := _fits(everyone, text, exact)):
            likely = (resolver.suggest(text, MAX_SUGGESTIONS) for _, resolver in everyone)
            names = [each.name for each in closest_first(text, chain(*likely))][:MAX_SUGGESTIONS]
            raise UnknownNameError(text.strip()[:80], names, "player", scope)
    fits = [(f, p) for f, p in fits if typed <= set(words_of(label(f, p)))] or fits
    fits = [(f, p) for f, p in fits if f.league == scope.default_league] or fits
    if len(fits) > 1:
        fits.sort(key=lambda fit: -fit[1].worth)
        labels = [label(*fit) for fit in fits]
        choices = [
            Choice(f.league, shown if labels.count(shown) == 1 else str(p.player_id))
            for (f, p), shown in zip(fits[:MOST_CHOICES], labels, strict=False)
        ]
        raise AmbiguousError(choices)
    forecast, player = fits[0]
    return LeagueMatch(forecast, player, [], [player.team_id])


def check_has_players(named: LeagueMatch[Any]) -> None:
    """Refuse a question on the players of a league with none, rather than answer for another."""
    if not named.forecast.players:
        others = [f"“{league_word(other)}”" for other in named.others if other.players]
        hint = f" Add {formatting.listing(others, 'or')} to ask about another." if others else ""
        raise UserError(
            f"No players or absences are on record for {named.forecast.league_name}.{hint}"
        )


def label(forecast: Forecast, player: Player) -> str:
    """A player's name with the team's, which `find_player` reads back."""
    return f"{player.name} ({forecast.team(player.team_id).name})"


def _fits(
    leagues: list[tuple[Forecast, PlayerResolver]], text: str, exact: Words
) -> list[tuple[Forecast, Player]]:
    """The players that a text fits, if their labels or ids have the `exact` words."""
    found = [
        (forecast, forecast.players_by_id[named.player_id])
        for forecast, resolver in leagues
        for named in resolver.match(text)
    ]
    return [(f, p) for f, p in found if set(exact) <= {*words_of(label(f, p)), str(p.player_id)}]


def _resolver(forecast: Forecast, players: list[Player]) -> PlayerResolver:
    named = (NamedPlayer(player.player_id, player.name, player.team_id) for player in players)
    return PlayerResolver(named, forecast.teams)
