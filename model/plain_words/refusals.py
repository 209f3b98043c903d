"""Recognizes questions that no forecast can answer, so that they are told so plainly."""

import re

from hoopcast.model.errors import UserError
from hoopcast.model.plain_words import vocabulary
from hoopcast.model.plain_words.parsed_text import ParsedText
from hoopcast.model.plain_words.terms import as_regex
from hoopcast.model.questions.conferences import find_conference
from hoopcast.model.questions.naming import AmbiguousError, Choice, Scope, find_team, full_name
from hoopcast.model.questions.player_names import check_has_players
from hoopcast.model.wording import formatting

EXAMPLES = (
    "Try “Yale Harvard”, “who plays tonight”, “will Duke make the Final Four”, “top 25” or "
    "“what if Yale wins out”."
)


def check_answerable(scope: Scope, words: ParsedText) -> None:
    """Raise `UserError` for another sport, another season, or what a forecast does not hold."""
    _check_subject(words, all(forecast.over for forecast in scope.searched))
    seasons = {forecast.season_label: forecast for forecast in scope.searched}
    year = words.words("year")
    held = any(year[:4] == label[:4] or year == str(f.season) for label, f in seasons.items())
    over = any(forecast.over for forecast in scope.searched)
    if (year and not held) or (words.has("other_season") and not over):
        raise _other_season(list(seasons))
    supposes = words.has("if", "beats", "wins", "run_of_results")
    if len({each.text.lower() for each in words.teams}) > 2 and not supposes:
        raise UserError("Ask about one team or two at a time.")
    _check_not_nba(scope, words)
    if words.has("players", "injuries", "absent") and not (words.players or supposes):
        by_team = words.teams and not words.conferences
        check_has_players(
            find_team(scope, words.team) if by_team else find_conference(scope, words.group)
        )


def check_season(words: ParsedText, season: int, label: str, over: bool) -> None:
    """Raise `UserError` if the text is about another season than that of the league it went to."""
    year = words.words("year")
    other_year = year and year != str(season) and not (len(year) > 4 and year[:4] == label[:4])
    last = over and not words.words("other_season").startswith("next")
    if other_year or (words.has("other_season") and not last):
        raise _other_season([label])


def _check_subject(words: ParsedText, over: bool) -> None:
    for term in words.cues:
        for what, pattern in vocabulary.BEYOND_THE_DATA.items() if term.kind == "beyond" else ():
            of_players = "box-score" in what and (
                words.players or words.has("players") or words.says("leads?|leaders?|leading")
            )
            if re.fullmatch(as_regex(pattern), term.words) and not of_players:
                raise UserError(f"Hoopcast has nothing on {what}. {EXAMPLES}")
    for command, pattern in vocabulary.OTHER_COMMANDS.items():
        if re.fullmatch(pattern, words.words("other_command")):
            raise UserError(f"In Discord, /{command} does that.")
    if words.says("^should .* (?:fire|hire|extend)") and not words.has("odds", "win", "beat"):
        raise UserError(f"Hoopcast has nothing on coaches’ jobs. {EXAMPLES}")
    if words.says("^how much .*(?:make|paid|earn)"):
        raise UserError(f"Hoopcast has nothing on pay. {EXAMPLES}")
    events = ("national", "tournament", "playoffs", *vocabulary.ROUNDS)
    if words.says("^where(?:.?s| is| are| will)") and words.has(*events) and not words.teams:
        raise UserError(f"Hoopcast has nothing on where a tournament is held. {EXAMPLES}")
    dated = words.has(*events[:3], "final", "champion") or (
        over and words.says("start|begin|back|open|tip")
    )
    if (
        words.says("^when(?:.?s)?")
        and dated
        and not (words.teams or words.says("next .*games?|games"))
    ):
        raise UserError("Hoopcast knows the dates of listed games only. Try “games next week”.")


def _other_season(labels: list[str]) -> UserError:
    return UserError(
        f"Hoopcast answers for the latest season only: {formatting.listing(labels, 'or')}."
    )


def _check_not_nba(scope: Scope, words: ParsedText) -> None:
    """Ask before taking "Lakers" for Mercyhurst, unless a league of franchises has that name."""
    for mention in words.teams:
        if mention.text.lower() not in vocabulary.NBA_NICKNAMES:
            continue
        owners = [
            (forecast, forecast.team(team))
            for forecast in scope.searched
            for team in forecast.resolver.match(mention.text).team_ids
        ]
        if owners and all(forecast.is_college for forecast, _ in owners):
            before, after = words.text[: mention.start], words.text[mention.end :]
            texts = dict.fromkeys(before + full_name(team) + after for _, team in owners)
            choices = [Choice(scope.league, text) for text in texts]
            raise AmbiguousError(choices, "Hoopcast has nothing on the NBA. Did you mean {}?")
