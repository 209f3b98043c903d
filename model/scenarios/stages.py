"""Reads the words for a round, a title, a place or a seed, as the goals that they stand for."""

import re

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Team
from hoopcast.model.names import Exactness
from hoopcast.model.questions.conferences import conference_resolver
from hoopcast.model.scenarios.clauses import EXAMPLES, Clause
from hoopcast.model.scenarios.predicates import NUMBER, number
from hoopcast.model.simulation.draws import ROUND_KEYS, rank_goal
from hoopcast.model.wording import formatting

Goals = dict[str, bool]  # Whether each is reached.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_SPARE = re.compile(r"\b(?:the|a|an|its|their|our|of|in|for|s)\b|[^\w ]")
_TOURNAMENT = r"(?:tournament|tourney|tourn|playoffs?|postseason)"
_FINAL = r"(?:finals?|(?:title|championship) (?:game|series))"
_TITLE = r"(?:title|championship|champions?|champs?|crown)"
_NATIONAL = rf"(?:(?:ncaas?|national|march madness|big dance|dance) ?)?{_TOURNAMENT}?"
_ROUNDS = {
    rf"(?:national |ncaa )?(?:{_FINAL}|championship)": "final",
    r"final (?:four|4)|semis?|semi ?finals?": "semifinals",
    r"elite (?:eight|8)|quarter ?finals?": "last_8",
    r"sweet (?:sixteen|16)|second weekend": "last_16",
}
_OTHERS = {
    r"at ?large(?: bid)?": "at_large",
    r"auto(?:matic)? ?bid": "auto_bid",
    r"(?:national )?champ(?:ion)?s?": "champion",
    r"play ?in": "play_in",
    rf"division(?: {_TITLE})?": "division_title",
}
_RANK = re.compile(
    rf"(?P<bound>at least |top )?(?:no |number )?(?P<rank>{NUMBER}|{'|'.join(ORDINALS)}|top|last)"
    r"(?:st|nd|rd|th)?(?: overall)?(?P<seed> seed)?(?: place)?(?P<better> or better| or higher)?"
    r"(?: (?P<where>.+))?"
)
_IN_CONFERENCE = re.compile(
    rf"(?P<name>.*?) ?(?P<regular>regular season ?)?(?P<tournament>(?:{_TOURNAMENT}|madness) ?)?"
    rf"(?:(?P<final>{_FINAL})|{_TITLE})?"
)


def goals_named(forecast: Forecast, team: Team, clause: Clause) -> Goals | None:
    """What a clause says that a team reaches and misses. None if its words name nothing."""
    text, verb = _plain(clause.stage), clause.verb
    if round_ := _round(forecast, text):
        if verb == "exit":
            return out_in(forecast, round_)
        return {round_ if verb == "make" else _next_round(forecast, round_): True}
    if verb == "exit":
        return _knocked_out(forecast, team, text)
    if verb == "win" and re.fullmatch(r"(?:next |playoff )?(?:series|round)", text):
        return {next(iter(rounds_ahead(forecast, team)), "champion"): True}
    if verb == "win" and _is_own_region(forecast, team, text):
        return {"semifinals": True}
    if verb == "win" and re.fullmatch(rf"it(?: all)?|nets|natty|{_NATIONAL} ?{_TITLE}?", text):
        return {"champion": True}
    if re.fullmatch(rf"it|field|{_NATIONAL} ?(?:bid|berth|spot|place)?", text):
        return {"postseason": True}
    for pattern, goal in _OTHERS.items():
        if re.fullmatch(pattern, text):
            return {goal: True}
    return _rank(forecast, team, text) or _conference_goal(forecast, team, text, verb == "win")


def _knocked_out(forecast: Forecast, team: Team, text: str) -> Goals | None:
    """Read an exit that names no round of the title's bracket."""
    if re.fullmatch("early|(?:first|opening) weekend", text):
        return {"last_16" if forecast.has_committee else "semifinals": False}
    found = _in_conference(forecast, team, text) if forecast.has_committee else None
    if found and found["final"]:
        return out_in(forecast, "conference_final")
    if found and found["tournament"]:
        return {"conference_tournament": True, "conference_champion": False}
    return None


def _conference_goal(forecast: Forecast, team: Team, text: str, wins: bool) -> Goals | None:
    alone = re.search(r"\boutright\b", text)
    found = _in_conference(
        forecast, team, " ".join(re.sub(r"\b(?:outright|shares?|ties?)\b", "", text).split())
    )
    if not found:
        return None
    if not forecast.has_committee:
        whole = not (forecast.has_conferences or found["regular"])
        if forecast.has_conferences and not found["regular"] and "final" in forecast.outcomes:
            return {"final" if wins else "semifinals": True}
        return {"champion" if whole else "first_place": True} if wins else None
    if found["tournament"] or found["final"]:
        made = "conference_final" if found["final"] else "conference_tournament"
        return {"conference_champion" if wins else made: True}
    if alone or found["regular"] or forecast.simulator.schedule.in_table.any():
        return {"title_alone" if alone else "title_share": True}
    return {"conference_champion": True}  # The regular season is over.


def _in_conference(forecast: Forecast, team: Team, text: str) -> re.Match[str] | None:
    """Read words such as "ivy tournament final", if they name the team's own table or none."""
    found = _IN_CONFERENCE.fullmatch(text)
    if not found or found["name"] in ("", "conference", "league", "conf"):
        return found
    match = conference_resolver(forecast).match(found["name"])
    named = [forecast.tables[at] for at in match.team_ids]
    if any(table.key == team.table for table in named):
        return found
    if match.exactness >= Exactness.SHORTENED:
        raise UserError(f"{team.name} is not in the {named[0].short_name}.")
    return None


def _rank(forecast: Forecast, team: Team, text: str) -> Goals | None:
    """Read a place or a seed, such as "top 4", "second" or "1 seed"."""
    found, table = _RANK.fullmatch(text), forecast.table_of(team)
    if not found:
        return None
    where = found["where"] or ""
    in_table = bool(where) and not re.fullmatch(_NATIONAL, where)
    if in_table and where != "standings" and not _in_conference(forecast, team, where):
        return None
    kind = "seed" if found["seed"] and forecast.has_committee and not in_table else "place"
    most = len(team.seed_chances if kind == "seed" else table.team_ids if table else [])
    word = found["rank"]
    named = {"top": 1, "last": most} | {each: at for at, each in enumerate(ORDINALS, 1)}
    rank = named[word] if word in named else number(word)
    if not 0 < rank <= most:
        raise UserError(f"There is no such {kind} for {team.name}.")
    goals = {rank_goal(kind, rank): True}
    if rank > 1 and not (found["bound"] or found["better"]):
        goals[rank_goal(kind, rank - 1)] = False
    return goals


def _round(forecast: Forecast, text: str) -> str | None:
    """The outcome that is playing in a round of the title's bracket."""
    rounds = _rounds(forecast)
    named = {_plain(forecast.outcomes[key]): key for key in rounds[:-1]}
    from_first = [key for key in rounds[:-1] if key != "postseason" or "last_64" not in rounds]
    for at, (word, key) in enumerate(zip(ORDINALS, from_first, strict=False), 1):
        names = f"{word} round", f"{formatting.ordinal(at)} round", f"round {at}"
        named |= dict.fromkeys(names, key)
    named.pop(_plain(forecast.outcomes["postseason"]), None)
    text = re.sub(rf"(?<=round) (?:game|series)$| {_NATIONAL}$", "", text)
    slang = (key for pattern, key in _ROUNDS.items() if re.fullmatch(pattern, text))
    found = named.get(text) or next(slang, None)
    return found if found in rounds else None


def _rounds(forecast: Forecast) -> list[str]:
    """The outcomes from making the field to winning the title."""
    return [key for key in forecast.outcomes if key == "postseason" or key in ROUND_KEYS]


def rounds_ahead(forecast: Forecast, team: Team) -> list[str]:
    """The rounds that a team may yet reach, and the title, nearest first."""
    return [key for key in _rounds(forecast)[1:] if key not in team.proved]


def _is_own_region(forecast: Forecast, team: Team, text: str) -> bool:
    name = re.sub(r" ?\bregion(?:al)?$", "", text)
    games = forecast.national.games if forecast.national and forecast.national.seeded else []
    own = {game.region for game in games if game.region and team.team_id in game.team_ids}
    if own and name not in map(str.lower, own):
        if name in (game.region.lower() for game in games if game.region):
            raise UserError(f"{team.name} is in another region: {own.pop()}.")
        if name in ("east", "west", "south", "midwest"):
            raise UserError(f"The regions’ names are not known. Try “{team.name} wins its region”.")
    return forecast.has_committee and (not name or name in map(str.lower, own))


def _next_round(forecast: Forecast, round_: str) -> str:
    rounds = [*_rounds(forecast), "conference_final", "conference_champion"]
    return rounds[rounds.index(round_) + 1]


def out_in(forecast: Forecast, round_: str) -> Goals:
    """Reaching a round, and not the next."""
    return {round_: True, _next_round(forecast, round_): False}


def is_rank(goal: str) -> bool:
    return goal.startswith(("place_", "seed_"))


def _plain(text: str) -> str:
    return " ".join(_SPARE.sub(" ", text.lower()).split()) or ("it" if text.strip() else "")


def not_understood(forecast: Forecast, clause: Clause) -> UserError:
    return UserError(
        f"“{clause.stage[:60]}” is not a round, title or seed in this league "
        f"({forecast.league_name}). Try {EXAMPLES}."
    )


def stage_named(forecast: Forecast, team: Team, clause: Clause) -> tuple[str | None, str | None]:
    """The prize of the tournament that a meeting is in, and its round, where the words say."""
    text = _plain(clause.stage)
    if re.fullmatch(rf"|(?:playoff )?series|{_TOURNAMENT}", text):
        return None, None
    if round_ := _round(forecast, re.sub(rf"^(?:national )?{_TITLE}$", "final", text)):
        return "champion", round_
    if re.fullmatch(_NATIONAL, text):
        return "champion", None
    if found := _in_conference(forecast, team, text):
        return "conference_champion", "conference_final" if found["final"] else None
    raise not_understood(forecast, clause)
