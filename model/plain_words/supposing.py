"""Splits a what-if in plain words into what is supposed and what is then asked."""

import re
from dataclasses import replace

from hoopcast.model.plain_words.goal_words import goal_of, seed_named
from hoopcast.model.plain_words.parsed_text import ASK, ParsedText
from hoopcast.model.questions.answer import Question

RESULTS = ("beats", "beat", "wins", "win", "run_of_results", "absent", "make", "upset", "upsets")
_ALL_SEEDS = r"all (?:\S+ ){,3}#?(?:\d+|one|two).seeds"
_ASKS = r"(?:what(?:['’]?s)?|how|who|where|will|would|can|could|do|does|are|is)\b"
# A clause that asks for the odds after a scenario, as in "…, what are their chances?".
_THEN = re.compile(rf"(?i)[,;?]?\s+(?:then\s+)?{_ASKS}(?! (?:out|injured|hurt)).*")
_WITH_A_QUESTION = re.compile(
    rf"(?i)[,?]\s+(?:then\s+)?{_ASKS}|(?<!what)(?<!and)(?<!,) if |\w (?:what|how) (?!if|happens)"
)


def as_asked(question: Question, text: str) -> tuple[Question, str]:
    """A `/whatif` that also asks something, as an `/ask`. Its own grammar reads only results."""
    if question.kind != "whatif" or not _WITH_A_QUESTION.search(text):
        return question, text
    return replace(question, kind=ASK), text if "if" in text.lower().split() else f"if {text}"


def scenario(words: ParsedText) -> Question | None:
    """Supposed results: "what if Yale beats Brown", "Yale wins out", "can Miami go undefeated"."""
    if not _supposes(words):
        return None
    start, end = _span(words)
    text, rest = words.text[start:end], words.without(start, end)
    if words.has("absent") and not words.has(*set(RESULTS) - {"absent", "make", "win"}, "if"):
        text = f"{words.players[0].text} is out"
    elif start and words.teams and not words.has("if") and words.teams[0].end <= start:
        text = f"{words.team} {text}"  # "UConn's odds of going unbeaten".
    elif words.teams:
        text = re.sub(r"(?i)^\s*they\b", lambda _: words.team, text)
    goal = goal_of(rest) or "postseason" * (
        rest.has("magic_number") or rest.says("they (?:still )?in")
    )
    goal = goal or "champion" * rest.says(r"who wins(?=\W*$)")
    if any(rest.says(rf"{_ASKS} {re.escape(each.text)}") for each in rest.ignored):
        goal = ""  # Of a team that is unknown, so no other's chance may stand in.
    top = seed_named(rest) if goal == "seed" else None
    about = rest.team if rest.team.lower() not in text.lower() else ""
    view = "favorite" if goal and not about and rest.says("who") else ""
    return Question("whatif", text.strip(" ?!.,"), goal=goal, view=view, top=top, about=about)


def with_supposition_understood(words: ParsedText) -> ParsedText:
    """The same text, with no word of its supposition listed as passed over."""
    return replace(words, ignored=words.without(*_span(words)).ignored)


def _supposes(words: ParsedText) -> bool:
    if words.says(_ALL_SEEDS) and words.has(*RESULTS):
        return True
    named = words.teams or words.players
    if not named or (words.has("root") and not words.has("beats", "wins")):
        return False
    if words.has("ended_today") or words.says("^who .*(?:play|face|get|meet) .*if they"):
        return False  # These ask for a bracket, and suppose no result.
    meets = words.has("play", "against") and not words.has(*RESULTS) and not words.players
    meets = meets and not words.says(r"game \d")
    absent = words.has("absent") and words.players and not words.says(r"^(?:is|are|was)\b.*")
    if (words.has("if") and not meets) or words.has("run_of_results") or absent:
        return True
    # "Yale beats Brown" states a result, and "who wins" or "Yale wins or not" does not.
    opening = words.kind("beats", "wins", "asks", "odds") in ("beats", "wins")
    stated = opening and not words.without(_span(words)[1], len(words.text)).has(
        "odds", "line", "past", "or"
    )
    return stated and words.command == ASK


def _span(words: ParsedText) -> tuple[int, int]:
    """Where the supposition starts and ends."""
    start = 0
    if lead_in := words.first("if"):
        start = lead_in.end
    elif seeds := re.search(rf"(?i)\b{_ALL_SEEDS}", words.text):
        start = seeds.start()
    elif (absent := words.first("absent")) and words.players:
        return min(absent.start, words.players[0].start), max(absent.end, words.players[0].end)
    elif (run := words.first("run_of_results")) and words.teams:
        start = words.teams[0].start
        if len(words.teams) == 1 and words.teams[0].end <= run.start:
            start = run.start
    verb = next((t.start for t in words.cues if t.kind in RESULTS and t.start >= start), start)
    if then := _THEN.search(words.text, verb):
        return start, then.start()
    comma = words.text.rfind(",", verb)  # "Houston wins out, 1 seed?"
    tail = words.without(0, max(comma, 0))
    asks = comma > 0 and not tail.has(*RESULTS) and (goal_of(tail) or tail.has("odds"))
    return start, comma if asks and not tail.says("gets?|finish\\w*") else len(words.text)
