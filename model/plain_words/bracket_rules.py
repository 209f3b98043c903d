"""The rules of routing for a bracket: filling it, a team's place in it, its upsets and parts."""

import re

from hoopcast.model.plain_words import vocabulary
from hoopcast.model.plain_words.goal_words import seed_named
from hoopcast.model.plain_words.parsed_text import ParsedText
from hoopcast.model.questions.answer import Question

LAST_FAVORED_SEED = 8  # Of the sixteen in a region.


def fill(words: ParsedText) -> Question | None:
    """A bracket filled in by seed, for the most points, or for a pool."""
    if not words.has("fill") or not (words.says("bracket|pool") or words.command == "bracket"):
        return None
    view = "chalk" if words.says("chalk") else "pool" if words.says("pool") else "likeliest"
    size = re.search(r"(?i)\b(\d{1,5})[ -](?:person|people|man|entr)|pool of (\d{1,5})", words.text)
    return Question("bracket", view=view, pool_size=int(size[1] or size[2]) if size else None)


def place_in_bracket(words: ParsedText) -> Question | None:
    """One team: "who comes out of Florida's region", "who did Texas get"."""
    if not words.teams:
        return None
    if words.says(r"(?:who|teams)\S* .*(?:wins?|out of|in) .*region"):
        return Question("bracket", words.team, view="region")
    draws = words.says(r"^who\S* .*\b(?:get|draw|drew|see)(?! in\W*$| into| to)")
    plays = words.says("^who") and words.has("play") and words.has("if", "playoffs", "tournament")
    if (draws or plays) and not words.has("day", "next_game", "seed"):
        return Question("bracket", words.team)
    return None


def the_field(words: ParsedText) -> Question | None:
    """No team: the toughest region, the underdogs, or one seed's upsets."""
    if words.teams:
        return None
    if words.has("ended_today"):
        return Question("bracket", words.group)
    compares = words.says("regions?") and words.says(r"\w+est|death|stacked|worst")
    if compares and not words.has("region"):
        return Question("bracket", view="regions")
    if words.says("underdogs?") and words.has("rankings", "odds"):
        return Question("games", words.group, day=words.day, view="upsets")
    seed = seed_named(words)
    low = (seed or 0) > LAST_FAVORED_SEED or words.says("double.digit seeds?")
    to_win = words.has("win", "wins", "beat", "beats", "upset", "upsets", "odds")
    if low and (to_win or words.says(r"pick\w*|take")) and not words.has("make"):
        return Question("bracket", view="upsets", top=seed)
    return None


def bracket(words: ParsedText) -> Question | None:
    """A bracket, or one region or round of it, or a team's path."""
    stage = words.kind("opening", *vocabulary.ROUNDS)
    lists_round = stage and not words.has("make", "odds", "win", "wins")
    if words.teams and not words.has("play", "next_game", "against", "opening"):
        lists_round = False
    in_region = words.has("region") and not words.teams
    if not (words.has("bracket") or lists_round or in_region or words.command == "bracket"):
        return None
    if words.has("bubble") and not words.teams:
        return None
    if words.teams and words.command != "bracket" and words.has("make", "seed"):
        return None
    stage = {"last_64": "first", "last_32": "second"}.get(stage, stage)
    view = "upsets" if words.has("upsets", "upset") else ""
    return Question("bracket", words.group, region=words.words("region"), round=stage, view=view)


def bubble(words: ParsedText) -> Question | None:
    """No team: the last teams in the field and the first out."""
    if not words.has("bubble") or words.teams:
        return None
    kind = "playoffs" if words.command == "playoffs" else "bracket"
    return Question(kind, words.group, view="bubble")
