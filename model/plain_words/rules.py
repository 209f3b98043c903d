"""The rules that choose a question for a text. The first in `RULES` that gives one wins.

To route a new question, give its words a cue in `vocabulary` and add a rule to `RULES`.
"""

import re
from collections.abc import Callable

from hoopcast.model.plain_words import bracket_rules, vocabulary
from hoopcast.model.plain_words.goal_words import ABOUT_GAMES, goal_of, outcome_of, seed_named
from hoopcast.model.plain_words.parsed_text import ASK, ParsedText
from hoopcast.model.plain_words.supposing import scenario
from hoopcast.model.questions.answer import Question

RANKED = 25  # The teams that a poll ranks.
NATIONAL_TOP = 10  # With no conference named, a top ten or more is the country's.


def player(words: ParsedText) -> Question | None:
    """A player, the leaders in a statistic, or who is injured."""
    if words.players:
        return Question("player", " vs ".join(each.text for each in words.players[:2]))
    leaders = words.has("players") or words.says("(?:leads?|leaders?|leading|averag\\w+)")
    stat = next((key for key, said in vocabulary.STATISTICS.items() if words.says(said)), "")
    if leaders and stat and not words.has("line", "score"):
        return Question("player", words.group, view=stat)
    if words.says("without|w/o") and words.ignored:  # It then fails as an unknown player.
        return Question("player", words.ignored[-1].text)
    if words.has("injuries", "absent") and words.teams:
        return Question("team", words.team, view="injuries")
    if words.has("players", "injuries"):
        return Question("player", words.group)
    return None


def track_record(words: ParsedText) -> Question | None:
    """How good the forecasts have been: "how accurate are you"."""
    return Question("record") if words.has("accuracy") and not words.teams else None


def live(words: ParsedText) -> Question | None:
    """Games that are on now: "who's winning", "scores right now"."""
    watching = words.has("games", "score", "results") and words.says("now|rn|atm|currently")
    leading = words.says("who(?:.?s| is)? (?:winning|ahead|up)") and not words.has("odds")
    if not (words.has("live") or watching or leading):
        return None
    if goal_of(words) or words.has("series") or words.day not in ("", "today", "tonight"):
        return None
    return Question("live", words.group)


def rooting(words: ParsedText) -> Question | None:
    """Which results help a team: "who should Yale root for"."""
    if (
        words.teams
        and words.says("do(?:es)? .* (?:need|have) to win the")
        and not words.says("what")
    ):
        return Question("team", words.team, goal="postseason", view="goal")  # "…the tournament?"
    if words.has("root") or (words.command == "root" and not words.conferences):
        return Question("root", words.team, goal=outcome_of(words))
    return None


def magic_number(words: ParsedText) -> Question | None:
    """Clinching and elimination: "are the Sky eliminated"."""
    if words.teams and words.says("^(?:how did|who|when did) .*eliminated"):
        return Question("team", words.team, view="results")
    if words.teams and words.says(
        "^(?:is|are|has|have) .*(?:eliminated|mathematically (?:out|alive))"
    ):
        return Question("team", words.team, goal=goal_of(words) or "postseason", view="goal")
    if words.has("magic_number"):
        return Question("playoffs", words.team or words.group, goal="magic_number")
    return None


def series(words: ParsedText) -> Question | None:
    """A playoff series: "Aces in five"."""
    length = words.teams and words.says(r"in (?:[2-7]|four|five|six|seven)(?=\W*$)")
    if not (words.has("series") or length) or words.says("season series"):
        return None
    return Question("odds", words.matchup, view="series") if words.teams else Question("bracket")


def matchup(words: ParsedText) -> Question | None:
    """Two teams: their game, unless the text compares their chances of a goal."""
    if len(words.teams) < 2:
        return None
    meet = words.has("play", "beat", "against", "at", "hosts")
    compares = words.has("or", "make", "how_far")
    if compares and (goal := goal_of(words)) and not meet:
        return Question("team", words.matchup, goal=goal, view="goal")
    if words.says("winner of") and words.says("plays?|faces?|gets?"):
        return Question("bracket", words.team)
    if words.has("standings") and not meet:
        return Question("playoffs", words.team)
    return _game(words)


def top_finish(words: ParsedText) -> Question | None:
    """A team's chance to "finish top 4", which is the chance of that what-if."""
    if not (words.teams and words.top and words.says(r"finish\w*")):
        return None
    national = words.has("seed", "poll", "ranked", "rankings") or words.says(r"nation\w*|country")
    if not national and (words.conferences or words.top < NATIONAL_TOP):
        return Question("whatif", f"{words.team} finishes top {words.top}")
    return None


def measure(words: ParsedText) -> Question | None:
    """Teams in another order than by rating: "best defense", "who is still unbeaten"."""
    view = "" if seed_named(words) else words.kind(*vocabulary.MEASURES)
    if len(words.conferences) > 1 or words.says("^(?:which|what) conferences? (?!is \\w+ in)"):
        return None if words.teams else Question("rankings", view="conferences")
    if not view and words.has("rankings") and words.says("lately|recently"):
        view = "rising"
    easy = words.says("(?:eas|soft|weak|light)(?:y|i?er|i?est)")
    hard = words.says("(?:tough|hard|strong)(?:er|est)?|difficult|brutal")
    if view == "schedule_strength" or ((easy or hard) and words.says("sched(?:ule)?s?|slate")):
        left = words.says("remaining|left|rest|ahead|upcoming|stretch")
        view = "worst_" * easy + ("schedule_left" if left else "schedule_strength")
    if not view or (
        words.teams and view in ("rising", "falling", "worst", "mid_majors", "unbeaten")
    ):
        return None
    if view == "worst" and (of := words.kind("offense", "defense")):
        view = of
    if view in ("offense", "defense") and words.has("worst"):
        view = f"worst_{view}"
    return Question("rankings", words.group, view=view, top=words.top)


def goal(words: ParsedText) -> Question | None:
    """A chance of something in the season, for one team or for everyone."""
    if not (wanted := goal_of(words)):
        return None
    top = seed_named(words) if wanted == "seed" else None
    if words.teams:
        if words.command == "playoffs" and wanted == "postseason":
            return Question("playoffs", words.team)
        if words.has("next_game", "play") and not words.has("make", "odds", "seed"):
            return None
        return Question("team", words.team, goal=wanted, view="goal", top=top)
    if top:
        return Question("playoffs", words.group, goal="seed", view="seed_line", top=top)
    if words.has("games", "play", "schedule", "day", "results") and not words.has("odds", "make"):
        return None
    asks_who = words.has("win", "wins", "odds", "make", "title", "champion", "seed", "asks")
    if words.conferences and words.has("tournament") and not asks_who:
        return Question("playoffs" if words.command == "playoffs" else "bracket", words.group)
    if words.has("standings") or wanted == "rounds" or words.kind("playoffs") or not asks_who:
        return Question("playoffs", words.group, goal=outcome_of(words))
    return Question("playoffs", words.group, goal=wanted, view="goal")


def one_team(words: ParsedText) -> Question | None:
    """One team: its schedule, one of its games, its place, or its summary."""
    if not words.teams:
        return None
    single = words.has("last_game", "score", "next_game", "play", "line", "points")
    beaten = words.says("who (?:has|have|did).*(?:beat(?:en)?|los[et] to)|beaten|knocked")
    venue = words.has("next_game") and words.has("at_home", "on_the_road")
    many = words.has("schedule", "results", "games") or beaten or venue
    if words.has("team") and not words.has("day", "schedule"):
        return Question("team", words.team)
    spans = re.search(r"week|month|^in ", words.day) and not words.has("line", "points")
    if many or spans or (words.command == "games" and not words.has("last_game", "next_game")):
        kind = "games" if words.command == "games" else "team"
        view = "results" if words.looks_back or beaten else "schedule"
        return Question(kind, words.team, day=words.day, view=view)
    if words.has("standings") or words.command == "playoffs":
        return Question("playoffs", words.team)
    if words.command == "rankings" or words.has("poll"):
        return Question("rankings", words.team, view="poll" if words.has("poll") else "rating")
    plays = words.has("day", "win", "wins", "beat", "against", "upset") or words.says(
        "won|lost|(?:did|how.?d) .* do"
    )
    if single or plays or words.command == "odds":
        return _game(words)
    return Question("team", words.team)


def _game(words: ParsedText) -> Question:
    view = "last" if words.looks_back else "neutral" if words.has("neutral") else ""
    line = None
    if points := words.first("points"):
        size = float(re.sub(r"[^\d.]", "", points.words))
        line = size if re.match(r"\+|plus|getting|within", points.words) else -size
        # A spread belongs to the name before it, but "beat Brown by 10" to the winner.
        before = [each for each in words.teams if each.end <= points.start] or words.teams
        whose = words.teams[0] if points.words.startswith(("by", "within")) else before[-1]
        if points.words.startswith("by") and words.says("los(?:e|es|ing)"):
            line = -line
        line = line if words.matchup.startswith(whose.text) else -line
    number = re.search(r"(?i)\bgame ([1-7])\b", words.text)
    return Question(
        "odds",
        words.matchup,
        day=words.day,
        goal="cover" * words.words("points").startswith("cover"),
        round=f"game {number[1]}" if number else "",
        line=line,
        view=view,
    )


def games(words: ParsedText) -> Question | None:
    """No team: a day's games, results or upsets."""
    about_games = words.has(*ABOUT_GAMES, "upsets", "upset", "live", "line")
    about_games = about_games or (words.looks_back and words.says("won|lost"))
    surely = words.has("games", "play", "results", "score", "schedule", "upset", "upsets")
    if words.has("rankings", "top", "standings", "poll"):  # Not "this week's top 25".
        about_games = surely or (words.has("day") and words.looks_back)
    if words.ignored and not (surely or words.day):  # Not "when is the next eclipse".
        about_games = False
    if not (about_games or words.command == "games"):
        return None
    view = "upsets" if words.has("upsets", "upset") else "past" if words.looks_back else ""
    if view == "upsets" and words.looks_back:
        view = "past_upsets"
    if view.endswith("upsets") and words.says("season|year|so far"):
        view = "season_upsets"
    top = words.top or (RANKED if words.has("ranked") else None)
    return Question("games", words.group, day=words.day, view=view, top=top)


def rankings(words: ParsedText) -> Question | None:
    """No team: the rankings, a poll or the standings."""
    if words.has("standings") and not words.has("rankings", "top") and words.command != "rankings":
        return Question("playoffs", words.group)
    if words.has("rankings", "top", "ranked", "poll") or words.command == "rankings":
        view = "poll" if words.has("poll") else "rating" if words.top else ""
        return Question("rankings", words.group, view=view, top=words.top)
    return None


def race(words: ParsedText) -> Question | None:
    """A conference or a league, and nothing more particular."""
    whole = words.has("named_league", "college") and not (words.ignored or words.players)
    if words.conferences or words.command == "playoffs" or whole:
        return Question("playoffs", words.group)
    return None


def best_of_all(words: ParsedText) -> Question | None:
    """No name at all: "who's #1", "who's everybody picking to win"."""
    if words.ignored or words.command != ASK or words.has("help"):
        return None
    if words.says(r"(?<=#)1"):
        return Question("rankings")
    if words.has("win", "wins", "odds") and words.says("who|whos|favou?rites?"):
        return Question("playoffs", goal="champion", view="goal")
    return None


RULES: tuple[Callable[[ParsedText], Question | None], ...] = (
    scenario,
    player,
    track_record,
    live,
    rooting,
    magic_number,
    series,
    matchup,
    bracket_rules.fill,
    bracket_rules.place_in_bracket,
    bracket_rules.the_field,
    bracket_rules.bracket,
    bracket_rules.bubble,
    top_finish,
    measure,
    goal,
    one_team,
    games,
    rankings,
    race,
    best_of_all,
)
