"""Which of a season's goals a text asks about, such as a title, a round or a seed."""

import re

from hoopcast.model.plain_words import vocabulary
from hoopcast.model.plain_words.parsed_text import ParsedText, number_in

SEEDS_OF_A_PAIR = 17  # In the round of 64, 1 plays 16 and 8 plays 9.
_PAIR_OF_SEEDS = re.compile(
    r"(?i)\b(\d\d?)(?: seeds?)?(?: (?:over|vs?\.?|beats?|upsets?|loses? to) (?:an? )?|-)(\d\d?)\b"
)
GOAL_CUES = {
    "how_far": "rounds",
    "outright": "title_alone",
    "first_place": "first_place",
    "champion": "champion",
}
ABOUT_GAMES = ("games", "play", "schedule", "results", "score", "next_game", "last_game", "day")


def goal_of(words: ParsedText) -> str:
    """The key in `goals.GOALS`, or the outcome, that a text asks about. Empty if there is none."""
    wins = words.has("win", "wins", "title", "champion") or words.says("winning|won")
    in_conference = bool(words.conferences) or words.has("conference")
    if words.conferences and not words.teams:  # "The ACC wins the title" is no ACC title.
        after = words.text[words.conferences[0].end :]
        in_conference = not re.match(r"(?i) (?:team )?(?:to )?wins? the (?:title|champ)", after)
    return _named_goal(words, wins, in_conference) or _implied_goal(words, wins, in_conference)


def _named_goal(words: ParsedText, wins: bool, in_conference: bool) -> str:
    if named := words.kind("seed", "auto_bid", "at_large"):
        return named
    if stage := words.kind(*vocabulary.ROUNDS):
        if in_conference and stage == "final":
            return "conference_champion" if wins else "conference_final"
        later = [*vocabulary.ROUNDS, "champion"]
        return later[later.index(stage) + 1] if wins and not words.has("make") else stage
    return next((key for cue, key in GOAL_CUES.items() if words.has(cue)), "")


def _implied_goal(words: ParsedText, wins: bool, in_conference: bool) -> str:
    if in_conference and words.has("tournament", "playoffs") and not words.has("national"):
        makes = words.has("make") or not (wins or words.teams or words.has("odds"))
        return "conference_tournament" if makes else "conference_champion"
    if words.has("national", "tournament", "playoffs", "bubble"):
        return "champion" if wins and not words.has("make") else "postseason"
    if (
        (wins or (words.has("odds") and not words.has("make")))
        and in_conference
        and not words.has(*ABOUT_GAMES)
    ):
        return "conference_title"
    if words.has("title") or (
        wins and words.says("wnba|ncaa|everything|(?:this|the) (?:year|season)")
    ):
        return "champion"
    is_in = words.teams and words.says(r"^(?:is|are) .* in(?=\W*$)")
    return "postseason" if (words.has("make") or is_in) and not words.has(*ABOUT_GAMES) else ""


def outcome_of(words: ParsedText) -> str:
    """The goal, for an answer that knows only the keys of `Forecast.outcomes`."""
    wanted = goal_of(words)
    return {"conference_title": "title_share", "rounds": ""}.get(wanted, wanted)


def seed_named(words: ParsedText) -> int | None:
    """The seed in "a 2 seed" or "the top seed", or the worse of the two in "12 over 5"."""
    found = re.search(r"(?i)\b(\d{1,2}|one|two|three|four|top)[ -]?seed", words.text)
    for pair in _PAIR_OF_SEEDS.findall(words.text):
        if sum(seeds := [int(seed) for seed in pair]) == SEEDS_OF_A_PAIR:
            return max(seeds)
    return (number_in(found[1].lower()) or 1) if found else None
