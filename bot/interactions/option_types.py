"""The kinds of option that commands take, and what each offers as someone types."""

from collections.abc import Callable, Sequence
from typing import Any

import discord
from discord.app_commands import Choice, Range, Transform, Transformer

from hoopcast.bot.interactions import completions
from hoopcast.bot.interactions.completions import Suggestion
from hoopcast.bot.interactions.context import context_of
from hoopcast.bot.interactions.typeahead import Typeahead
from hoopcast.bot.messages.markup import LONGEST_CHOICE, MOST_CHOICES, clipped
from hoopcast.bot.storage.subscription import zone_names
from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.names.spelling import key_of
from hoopcast.model.plain_words.leagues import split_league
from hoopcast.model.questions.answer import LONGEST_SCENARIO
from hoopcast.model.questions.naming import league_word

COMMON_ZONES = [f"America/{city}" for city in ("New_York", "Chicago", "Denver", "Los_Angeles")]


class AutocompletedOption(Transformer):
    """A text option with autocomplete. It takes any text, as people can ignore the suggestions."""

    def __init__(self, offers: Callable[[Sequence[Typeahead], str], list[Suggestion]]) -> None:
        self._offers = offers

    @property
    def max_value(self) -> int:
        return LONGEST_SCENARIO

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return value.strip()

    async def autocomplete(self, interaction: discord.Interaction, value: Any) -> list[Choice[Any]]:
        context, typed = context_of(interaction), value[:LONGEST_CHOICE]
        # In a list, the league words of earlier names are their own.
        start = typed.rfind(",") + 1 if self._offers is completions.team_lists else 0
        try:
            scope = context.scope(
                interaction, league_key(interaction, interaction.namespace.league or "")
            )
            narrowed, last, named = split_league(scope, typed[start:])
        except UserError:
            return []
        first = narrowed.forecast()
        ordered = sorted(narrowed.searched, key=lambda forecast: forecast is not first)
        leagues = [context.latest.index(Typeahead, forecast) for forecast in ordered]
        # A lone name leads to the same league every time. Where two teams lead depends on the
        # schedule, and in a list on the first name.
        lone = not start and self._offers not in (completions.matchups, completions.results)
        alike = [f for f in scope.searched if f.is_college] or scope.searched
        implied = scope.choose(alike) if lone or len(alike) == 1 else None
        offers = self._offers(leagues, typed[:start] + last if named else typed)
        choices = (_choice(offer, implied, len(scope.searched) > 1) for offer in offers)
        return [choice for choice in choices if len(choice.value) <= LONGEST_CHOICE]


class ZoneOption(Transformer):
    """An option that names a time zone."""

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return clipped(value.strip(), LONGEST_CHOICE)

    async def autocomplete(self, interaction: discord.Interaction, value: Any) -> list[Choice[Any]]:
        typed = value.strip().lower().replace(" ", "_")
        fitting = dict.fromkeys(n for n in COMMON_ZONES + zone_names() if typed in n.lower())
        return [Choice(name=name, value=name) for name in fitting][:MOST_CHOICES]


class LeagueOption(Transformer):
    """An option that names a league.

    It is not a fixed list of choices, since the operator can add a league while the bot runs.
    """

    async def transform(self, interaction: discord.Interaction, value: str) -> str | None:
        return league_key(interaction, value)

    async def autocomplete(self, interaction: discord.Interaction, value: Any) -> list[Choice[Any]]:
        return [
            Choice(name=clipped(forecast.league_name, LONGEST_CHOICE), value=forecast.league)
            for forecast in context_of(interaction).latest.forecasts
            if key_of(value) in key_of(f"{forecast.league} {forecast.league_name}")
        ][:MOST_CHOICES]


class ChannelOption(Transformer):
    """An option that names a channel or a thread in which the bot could post.

    Its value is the id, since a channel that the bot cannot view may be missing from its cache.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.public_thread, kinds.private_thread]

    async def transform(
        self, interaction: discord.Interaction, value: discord.abc.Snowflake
    ) -> int:
        return value.id


def league_key(interaction: discord.Interaction, typed: str) -> str | None:
    """The key of the league that was typed. Other text is passed on, for the question to refuse."""
    for forecast in context_of(interaction).latest.forecasts:
        if key_of(typed) in (key_of(forecast.league_name), key_of(forecast.league_short_name)):
            return forecast.league
    return clipped(typed, LONGEST_CHOICE).lower() or None


def _choice(offer: Suggestion, implied: Forecast | None, labelled: bool) -> Choice[str]:
    """A suggestion labelled with its league, whose value leads back to that league.

    A franchise's full name is its own, but a school's is also that of its other team.
    """
    text, word = offer.text, league_word(offer.forecast)
    name = f"{clipped(text, LONGEST_CHOICE - len(word) - 3)} ({word})" if labelled else text
    plain = offer.forecast is implied or offer.forecast.league == "wnba" or not labelled
    return Choice(name=name[:LONGEST_CHOICE], value=text if plain else f"{text} {word}")


Matchup = Transform[str, AutocompletedOption(completions.matchups)]
Results = Transform[str, AutocompletedOption(completions.results)]
PlayerName = Transform[str, AutocompletedOption(completions.players)]
TeamName = Transform[str, AutocompletedOption(completions.teams)]
TeamNames = Transform[str, AutocompletedOption(completions.team_lists)]
Conference = Transform[str, AutocompletedOption(completions.conferences)]
Zone = Transform[str, ZoneOption]
Time = Range[str, 1, 20]
ChannelId = Transform[int | None, ChannelOption]
League = Transform[str | None, LeagueOption]
