"""Finds the teams and players that a what-if names, and makes a supposition of each clause."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from itertools import chain

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Team
from hoopcast.model.names.spelling import words_of
from hoopcast.model.questions import phrases
from hoopcast.model.questions.naming import (
    AmbiguousError,
    Choice,
    LeagueMatch,
    Scope,
    find_matchup,
    find_team,
    full_name,
)
from hoopcast.model.questions.player_names import find_player
from hoopcast.model.race.seeds import seed_in
from hoopcast.model.scenarios.absences import suppose_out
from hoopcast.model.scenarios.clauses import Clause, split_clauses
from hoopcast.model.scenarios.finishes import (
    certain_opponents,
    suppose_finish,
    suppose_meeting,
    suppose_run,
)
from hoopcast.model.scenarios.predicates import NUMBER, number
from hoopcast.model.scenarios.results import OwnGame, fixtures, suppose_games
from hoopcast.model.scenarios.supposition import Supposition

_ALL_SEEDS = re.compile(
    rf"(?ai)\ball (?:of )?(?:the )?(?:(?:four|4) )?(?:#|no\.? )?({NUMBER}).seeds"
)


def read_scenario(scope: Scope, text: str, now: datetime) -> LeagueMatch[list[Supposition]]:
    """Read a what-if, or raise `UserError`. Its first clause chooses the league."""

    def is_name(name: str) -> bool:
        return any(forecast.resolver.is_name(words_of(name)) for forecast in scope.searched)

    def seeded(found: re.Match[str]) -> str:
        forecast, seed = scope.forecast(), number(found[1])
        lines = ((team, seed_in(forecast.title_bracket, team)) for team in forecast.teams)
        names = [full_name(t) for t, line in lines if line and line.real and line.seed == seed]
        if not names:
            raise UserError(f"No team has a No. {seed} seed yet. Name the teams.")
        return " and ".join(names)

    clauses = split_clauses(_ALL_SEEDS.sub(seeded, text), is_name)
    first = _named(scope, clauses[0], clauses)
    forecast = first.forecast
    if forecast.over:
        raise UserError(f"No games are still to come. {phrases.season_over(forecast)}")
    scope = replace(scope, forecasts=[forecast], followed=())
    matches = [_named(scope, clause, clauses) for clause in clauses]
    found: list[list[Supposition]] = [[] for _ in clauses]
    picked: dict[frozenset[int], set[int]] = defaultdict(set)  # Games, by the teams named.
    # "Wins out" is read last, since it leaves out the team's games that other clauses settle.
    for at in sorted(range(len(clauses)), key=lambda at: clauses[at].is_the_rest):
        clause, match = clauses[at], matches[at]
        if isinstance(match.found, Supposition):
            found[at] = [match.found]
            continue
        taken = picked[frozenset(match.team_ids)]
        if clause.is_the_rest:
            taken.update(*(games for teams, games in picked.items() if match.team_ids[0] in teams))
        found[at] = _suppose(forecast, clause, match.found, taken, now)
        taken.update(game for each in found[at] for game in each.conditions.picks)
    # A player named twice is out only once.
    once = list({(each.words, each.detail): each for each in chain(*found)}.values())
    named = (team for match in matches for team in match.team_ids)
    return LeagueMatch(forecast, once, first.others, list(dict.fromkeys(named)))


def _named(
    scope: Scope, clause: Clause, clauses: list[Clause]
) -> LeagueMatch[list[Team] | Supposition]:
    """A clause's team and any opponent or, for a player, the whole supposition."""
    typed = (clause.subject, clause.opponent)
    try:
        if clause.kind == "out":
            player = find_player(scope, clause.subject)
            absence = suppose_out(player.forecast, player.found)
            return LeagueMatch(player.forecast, absence, player.others, player.team_ids)
        match = find_matchup(scope, ", ".join(typed)) if typed[1] else find_team(scope, typed[0])
    except AmbiguousError as error:
        choices = [
            Choice(each.league, _reworded(clauses, clause, each.names or (each.text,)))
            for each in error.choices
        ]
        raise AmbiguousError(choices) from error
    teams = [match.forecast.team(team) for team in match.team_ids]
    return LeagueMatch(match.forecast, teams, match.others, match.team_ids)


def _reworded(clauses: list[Clause], unclear: Clause, names: tuple[str, ...]) -> str:
    """The whole what-if as typed, but for full names in one clause."""
    text = unclear.text
    subject, opponent = (*names, "")[:2]
    if unclear.opponent:
        before, _, after = text.rpartition(unclear.opponent)
        text = before + opponent + after
    text = subject + text.removeprefix(unclear.subject)
    return ", ".join(text if clause is unclear else clause.text for clause in clauses)


def _suppose(
    forecast: Forecast, clause: Clause, teams: list[Team], taken: set[int], now: datetime
) -> list[Supposition]:
    team, opponent = teams[0], teams[1] if len(teams) > 1 else None
    if clause.kind == "finish":
        return [suppose_finish(forecast, team, clause)]
    in_series = clause.series_games or (clause.kind == "sweep" and not clause.when)
    if in_series and not (opponent or forecast.has_committee):
        opponent = next(map(forecast.team, certain_opponents(forecast, team)), None)
    games = fixtures(forecast, team, opponent, clause, phrases.today(forecast, now))
    if opponent and _means_a_bracket(clause, games):
        winner, loser = (team, opponent)[:: 1 if clause.wins else -1]
        return [suppose_meeting(forecast, winner, loser, clause)]
    rounds = clause
    if clause.kind == "record" and clause.wins and clause.games is None:  # "Wins two games".
        rounds = replace(clause, kind="games", games=clause.tally[0])
    if _means_a_run(forecast, rounds, games) and (run := suppose_run(forecast, team, rounds)):
        return [run]
    if clause.series_games or (clause.kind in ("sweep", "split") and not (opponent or clause.when)):
        raise UserError("Name the opponent, as in “Yale sweeps Harvard”.")
    # A team or a pair that is named again means its following game.
    again = clause.kind == "games" and (clause.games in (1, None) or opponent)
    left = [each for each in games if not (again and each.row in taken)]
    if not left:
        who = f"{team.name} and {opponent.name} have" if opponent else f"{team.name} has"
        which = "other " if games else "such " * clause.is_narrowed
        raise UserError(f"{who} no {which}game still to come ({forecast.league_name}).")
    made = suppose_games(forecast, team, clause, left)
    if clause.is_the_rest and len(left) < len(games):
        return [replace(each, words=re.sub(r" out\b", " the rest", each.words)) for each in made]
    return made


def _means_a_run(forecast: Forecast, clause: Clause, games: list[OwnGame]) -> bool:
    """Whether a team's regular season is over, and a clause asks for more games than are listed."""
    if clause.kind != "games" or clause.opponent or clause.is_narrowed:
        return False
    regular = forecast.simulator.schedule.regular[[each.row for each in games]].any()
    return not regular and (clause.games is None or clause.games > len(games))


def _means_a_bracket(clause: Clause, games: list[OwnGame]) -> bool:
    """Whether a clause about two teams is about a series or a game that is only possible."""
    if clause.stage or clause.series_games:
        return True
    if games:
        return clause.kind == "sweep" and all(each.game and each.game.postseason for each in games)
    whole = clause.kind == "sweep" or (clause.kind == "games" and clause.games == 1)
    return whole and not clause.is_narrowed
