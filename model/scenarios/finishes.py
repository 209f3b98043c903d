"""Suppositions about how a season ends: a title, a round, a seed, or a meeting in a bracket."""

from hoopcast.model.errors import UserError
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Team
from hoopcast.model.scenarios.clauses import Clause
from hoopcast.model.scenarios.stages import (
    Goals,
    goals_named,
    is_rank,
    not_understood,
    out_in,
    rounds_ahead,
    stage_named,
)
from hoopcast.model.scenarios.supposition import Supposition, does
from hoopcast.model.simulation.conditions import (
    Conditions,
    Finish,
    Meeting,
    StageName,
    knockout_games,
)
from hoopcast.model.wording.goals import phrase_of

VERBS = {"making": "make", "winning": "win", "getting": "get"} | {
    f"{verb}ing": verb for verb in ("reach", "earn", "finish")
}


def suppose_finish(forecast: Forecast, team: Team, clause: Clause) -> Supposition:
    """Suppose that a team reaches a goal, misses it, or goes out in a round."""
    goals = goals_named(forecast, team, clause)
    if not goals or any(goal not in forecast.outcomes and not is_rank(goal) for goal in goals):
        raise not_understood(forecast, clause)
    if not clause.wins:
        if len(goals) > 1:
            raise UserError("Say what does happen, as in “Duke gets a 2 seed”.")
        goals = {goal: not reached for goal, reached in goals.items()}
    return _supposed(forecast, team, goals)


def suppose_run(forecast: Forecast, team: Team, clause: Clause) -> Supposition | None:
    """Read wins or a loss as rounds, if the team's next games are in a knockout bracket."""
    if "champion" in team.proved:
        return None
    wins_out = clause.wins and clause.games is None
    if not forecast.has_committee:  # Its rounds are series, so a win is not a round.
        return _supposed(forecast, team, {"champion": True}) if wins_out else None
    if "conference_champion" not in team.proved:
        if clause.games == 1 and (rivals := certain_opponents(forecast, team)):
            winner, loser = (team, forecast.team(rivals[0]))[:: 1 if clause.wins else -1]
            return suppose_meeting(forecast, winner, loser, clause)
        return _supposed(forecast, team, {"conference_champion": True}) if wins_out else None
    ahead = rounds_ahead(forecast, team)
    length = len(ahead) if clause.games is None and clause.wins else clause.games or 1
    if "postseason" not in team.proved or length > (len(ahead) if clause.wins else 1):
        return None
    return _supposed(forecast, team, {ahead[length - 1]: clause.wins})


def _supposed(forecast: Forecast, team: Team, goals: Goals) -> Supposition:
    finishes, picks = _finishes(forecast, team, goals), {}
    # Falling short of the very next round is losing the next game, which a new run can force.
    if (
        forecast.simulator.national
        and goals.get(next(iter(rounds_ahead(forecast, team)), "")) is False
    ):
        schedule, at = forecast.simulator.schedule, forecast.positions[team.team_id]
        for game in knockout_games(forecast.simulator, "national"):
            if at in (schedule.home[game], schedule.away[game]):
                picks[game] = bool(schedule.away[game] == at)
    words = f"{team.name} {_in_words(forecast, team, goals)}"
    detail = "" if finishes else "already so"
    return Supposition(words, detail, (team.team_id,), Conditions(picks, finishes=finishes))


def _in_words(forecast: Forecast, team: Team, goals: Goals) -> str:
    """As "reaches the Final Four", "does not make the playoffs" or "loses in the Sweet 16"."""
    (goal, reached), *fell_short = goals.items()
    gerund, _, rest = phrase_of(forecast, team, goal).partition(" ")
    verb = VERBS[gerund]
    if fell_short and is_rank(goal):
        rest = rest.replace(" or better", "")
    elif fell_short:
        first = goal == "postseason"
        verb, rest = "lose", f"in {'the first round of ' * first}{rest}"
    return f"{does(team, verb)} {rest}" if reached else f"{does(team, 'do')} not {verb} {rest}"


def suppose_meeting(forecast: Forecast, winner: Team, loser: Team, clause: Clause) -> Supposition:
    """Suppose that two teams meet in a bracket, the next that could hold both, and one wins."""
    rivals = winner.table is not None and winner.table == loser.table
    stage, round_ = stage_named(forecast, winner, clause)
    table = forecast.table_of(winner)
    names: dict[StageName, tuple[str, str]] = {"tournaments": ("champion", "the playoffs")}
    if forecast.has_committee:
        own = f"the {table.short_name if table else ''} tournament"
        names["tournaments"] = "conference_champion", own
        names["national"] = "champion", f"the {forecast.national_name} tournament"
    elif forecast.simulator.finals:
        names["finals"] = "champion", "the playoffs"
    possible = [
        name
        for name, (prize, _) in names.items()
        if (rivals or name != "tournaments")
        and stage in (None, prize)
        and not any(prize in team.proved for team in (winner, loser))
    ]
    if not possible:
        raise UserError(
            f"{winner.name} and {loser.name} have no such game still to come, and cannot meet "
            f"{'there' if stage else 'in a bracket'} ({forecast.league_name})."
        )
    sweep, at = clause.kind == "sweep", forecast.positions
    meeting = Meeting(
        possible[0], at[winner.team_id], at[loser.team_id], sweep, clause.series_games
    )
    finishes, where = [], names[possible[0]][1]
    if round_:
        finishes = _finishes(forecast, loser, out_in(forecast, round_))
        where = f"the {forecast.outcomes[round_]}"
        where = f"{names['tournaments'][1]}’s final" if round_ == "conference_final" else where
    length = f" in {clause.series_games} games" * bool(clause.series_games)
    return Supposition(
        f"{winner.name} {does(winner, 'sweep') if sweep else 'over'} {loser.name}{length}",
        f"{'they meet' if loser.team_id in certain_opponents(forecast, winner) else 'if they meet'}"
        f" in {where}",
        (winner.team_id, loser.team_id),
        Conditions(finishes=finishes, meetings=[meeting]),
    )


def certain_opponents(forecast: Forecast, team: Team) -> list[int]:
    """The id of the team that a bracket has this one play next, if that is certain."""
    table = forecast.table_of(team)
    games = [*(table.bracket.games if table else []), *forecast.title_bracket.games]
    ahead = (g.team_ids for g in games if g.certain and not g.decided)
    return [sum(pair) - team.team_id for pair in ahead if team.team_id in pair]


def _finishes(forecast: Forecast, team: Team, goals: Goals) -> list[Finish]:
    """The conditions for some goals, less those that hold already."""
    finishes = []
    for goal, reached in goals.items():
        if is_rank(goal) and goal.partition("_")[0] not in forecast.draws.ranks:
            raise UserError("This forecast keeps no places or seeds. The next refresh adds them.")
        if goal in team.proved and team.odds[goal] != reached:
            chance = "no chance of" if reached else "already made sure of"
            raise UserError(f"{team.name} has {chance} {phrase_of(forecast, team, goal)}.")
        if goal not in team.proved:
            finishes.append(Finish(forecast.positions[team.team_id], goal, reached))
    return finishes
