"""Which chances a what-if moves: every goal of its own teams, and the chief one of each other."""

from collections.abc import Sequence
from typing import NamedTuple

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Team
from hoopcast.model.race.stakes import goals_to_show
from hoopcast.model.scenarios.odds import RankGoal, WhatIf
from hoopcast.model.simulation.conditions import Conditions, StageName, series_won, stages_of
from hoopcast.model.simulation.draws import ROUND_KEYS, count
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.swing_estimates import CONFERENCE_RUN, open_goals

TITLE_RUN = ("postseason", *reversed(ROUND_KEYS))
OWN_LEEWAY = 2  # Only a few of the named teams' chances are looked at, so two errors will do.


class Change(NamedTuple):
    """How a what-if moves one team's chance of one goal."""

    team: Team
    goal: str
    before: float
    after: float
    certain: bool = False  # The conditions themselves settle it.


def rank_goals(forecast: Forecast, teams: Sequence[Team]) -> list[RankGoal]:
    """The place and the seed that are most in doubt for each of some teams."""
    positions = [forecast.positions[team.team_id] for team in teams]
    goals = ((at, goal) for at in positions for goal in open_goals(forecast.draws, at))
    return [(at, goal) for at, goal in goals if goal not in forecast.outcomes]


def own_changes(
    forecast: Forecast, team: Team, conditions: Conditions, given: WhatIf
) -> list[Change]:
    """Every goal of a named team that moves, and its own goal even if that does not."""
    draws, position = forecast.draws, forecast.positions[team.team_id]
    chances = {key: _chances(forecast, team, key, given) for key in forecast.outcomes}
    for _, goal in rank_goals(forecast, [team]):
        if (pair := _chances(forecast, team, goal, given)) not in chances.values():
            chances[goal] = pair
    # The round of 64 is the bid again, but for an opening game, and so is the automatic bid.
    for echo, original in ("last_64", "postseason"), ("auto_bid", "conference_champion"):
        if echo in chances and echo != team.goal and original not in team.proved:
            del chances[echo]
    settled = _settled(forecast, conditions, position)
    return [
        Change(team, goal, before, after, (goal, after) in settled)
        for goal, (before, after) in chances.items()
        if goal == team.goal or given.moves(before, after, draws.sims, OWN_LEEWAY)
    ]


def change_in(
    forecast: Forecast, team: Team, goal: str, conditions: Conditions, given: WhatIf
) -> Change:
    """One goal of a team, whether or not it moves."""
    before, after = _chances(forecast, team, goal, given)
    settled = _settled(forecast, conditions, forecast.positions[team.team_id])
    return Change(team, goal, before, after, (goal, after) in settled or goal in team.proved)


def others_changes(forecast: Forecast, named: Sequence[Team], given: WhatIf) -> list[Change]:
    """For each other team that moves beyond the noise, its chief move. The largest come first."""
    found, skipped, sims = [], {team.team_id for team in named}, forecast.draws.sims
    for position, team in enumerate(forecast.teams):
        goals = [key for key in forecast.outcomes if team.team_id not in skipped]
        before = [team.odds[key] for key in goals]
        after = [given.odds[key][position] for key in goals]
        sizes = [
            abs(then - now) if abs(then - now) > 0.01 and given.moves(now, then, sims) else 0
            for now, then in zip(before, after, strict=True)
        ]
        for at in goals_to_show(None, goals, before, sizes)[:1]:
            found.append(Change(team, goals[at], before[at], after[at]))
    return sorted(found, key=lambda change: -abs(change.after - change.before))


def _chances(forecast: Forecast, team: Team, goal: str, given: WhatIf) -> tuple[float, float]:
    """The chance of an outcome, a place or a seed, before and after."""
    draws, at = forecast.draws, forecast.positions[team.team_id]
    if goal in forecast.outcomes:
        return team.odds[goal], given.odds[goal][at]
    return float(count(draws.reached(goal, at)) / draws.sims), given.rank_odds[at, goal]


def _settled(forecast: Forecast, conditions: Conditions, team: int) -> set[tuple[str, int]]:
    """The goals, each with 0 or 1, for which such a chance is no accident of sampling."""
    inputs, settled = forecast.simulator, set[tuple[str, int]]()
    for finish in (each for each in conditions.finishes if each.team == team):
        run = next((run for run in (TITLE_RUN, CONFERENCE_RUN) if finish.goal in run), None)
        run = run or (finish.goal,)
        at = run.index(finish.goal)
        settled |= {(g, finish.reached) for g in (run[: at + 1] if finish.reached else run[at:])}
    for name in stages_of(inputs):
        run = CONFERENCE_RUN if name == "tournaments" and inputs.national else TITLE_RUN
        results = [(m.winner, m.loser) for m in conditions.meetings if m.stage == name]
        if not _is_drawn(inputs, name, team):  # The two could meet in any round.
            settled |= {(run[-1], 0) for _, loser in results if team == loser}
            results = []
        for winner, loser in results + series_won(inputs, name, conditions.picks):
            settled |= {(goal, 1) for goal in run if team in (winner, loser)}
            settled |= {(goal, 0) for goal in run if team == loser}
    return settled


def _is_drawn(inputs: SimulatorInputs, name: StageName, team: int) -> bool:
    """Whether a team's bracket in a stage fixes the round in which it would meet any other."""
    table = inputs.standings.table[team] if name == "tournaments" else 0
    bracket = stages_of(inputs)[name].brackets[table]
    announced = name == "national" and inputs.selection and inputs.selection.lines
    return bool(bracket.seeds or announced) and not bracket.reseed
