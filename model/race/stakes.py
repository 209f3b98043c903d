"""What a game means for its two teams, and which of the week's results a team should want.

Replies, pages and posts all read these. They come from the kept draws, with no simulation.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cache

import msgspec
import numpy as np

from hoopcast.model.arrays import Floats
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game, Team
from hoopcast.model.simulation.draws import ROUND_KEYS
from hoopcast.model.simulation.swing_estimates import SwingEstimates
from hoopcast.model.wording import formatting
from hoopcast.model.wording.goals import phrase_of, title_of

LITTLE = 0.02  # A swing is called little only when it is shown to be under this.
LEAST_CHEER = 0.01  # The smallest swing in a rooting guide.
OWN_ERRORS, OTHERS_ERRORS = 2, 3  # Standard errors that show a swing; others' games are many.
GOALS_SHOWN, GAMES_SHOWN = 3, 8
# Goals that move together, of which one is enough to show, and how much a point of each matters.
KINDS_OF_GOAL = (
    {"title_share": 1, "title_alone": 0.9, "first_place": 1, "division_title": 0.7, "place": 0.5}
    | {"conference_tournament": 1, "play_in": 0.9, "direct_place": 1},
    {"conference_champion": 1.2, "auto_bid": 1.1, "conference_final": 0.5},
    {"postseason": 2, "at_large": 0.8},
    {"seed": 0.8},
    dict(zip(ROUND_KEYS, (4, 2, 2, 1, 1, 0.7, 0.4), strict=True)),
)
_WEIGHTS = {
    goal: (kind, weight) for kind, each in enumerate(KINDS_OF_GOAL) for goal, weight in each.items()
}


class Stake(msgspec.Struct, frozen=True):
    """A team's chance of one goal, now and after either result of its game."""

    goal: str  # A key of `Forecast.outcomes`, or a place or seed such as "seed_4".
    title: str
    now: float
    if_win: float
    if_loss: float
    ends: bool  # A loss is certain to end it.
    secures: bool  # A win is certain to reach it.

    @property
    def in_words(self) -> str:
        """As "75% now, 78% with a win, 53% with a loss"."""
        now, win = formatting.percent(self.now), formatting.percent(self.if_win, self.secures)
        loss = formatting.percent(self.if_loss, proved=self.ends)
        return f"{now} now, {win} with a win, {loss} with a loss"


class TeamStakes(msgspec.Struct, frozen=True):
    """What a game means for one of its teams: the goals that it moves, or why there are none."""

    team: Team
    stakes: list[Stake]  # The most important first.
    reason: str  # Empty if there are stakes. It has no full stop.


class Cheer(msgspec.Struct, frozen=True):
    """A result to root for, and the chance of a goal with it and without."""

    game: Game
    home_wins: bool
    if_so: float
    if_not: float
    ends: bool  # The other result is certain to end the goal.
    secures: bool  # This one is certain to reach it.

    @property
    def team_ids(self) -> tuple[int, int]:
        """The winner and the loser."""
        home, away = self.game.home_id, self.game.away_id
        return (home, away) if self.home_wins else (away, home)


class GoalGuide(msgspec.Struct, frozen=True):
    """The week's results that most help one goal, the largest swing first."""

    goal: str
    title: str
    phrase: str  # Follows "chance of".
    now: float
    cheers: list[Cheer]


class RootingGuide(msgspec.Struct, frozen=True):
    """A team's goals that the coming week moves, or why there are none."""

    goals: list[GoalGuide]  # The most important first.
    reason: str  # Empty if there are goals. It has no full stop.


def game_stakes(forecast: Forecast, game: Game) -> list[TeamStakes]:
    """What a game means for its home team and its visitor. Empty if it was not simulated."""
    if game.draw is None or forecast.over:
        return []
    teams = map(forecast.team, (game.home_id, game.away_id))
    return [team_stakes(forecast, team, [game])[game.game_id] for team in teams]


def team_stakes(forecast: Forecast, team: Team, games: Iterable[Game]) -> dict[str, TeamStakes]:
    """What each of a team's own simulated games means for it, by `game_id`.

    Many games take hardly longer than one.
    """
    games = [game for game in games if game.draw is not None]
    swings, size = _swings(forecast, team, games)
    is_clear = (size >= LITTLE) & (size > OWN_ERRORS * swings.error)
    shown = size * (is_clear | swings.ends | swings.secures)
    bounds = (size + OWN_ERRORS * swings.error).max(axis=1, initial=0).tolist()
    titles = [title_of(forecast, team, goal) for goal in swings.goals]
    goals, now, found = swings.goals, swings.now.tolist(), {}
    for row, (game, sizes) in enumerate(zip(games, shown.tolist(), strict=True)):
        win, loss = swings.if_home_wins, swings.if_away_wins
        if game.home_id != team.team_id:
            win, loss = loss, win
        stakes = [
            Stake(
                goals[at],
                titles[at],
                now[at],
                win.item(row, at),
                loss.item(row, at),
                swings.ends.item(row, at),
                swings.secures.item(row, at),
            )
            for at in goals_to_show(team.goal, goals, now, sizes)
        ]
        reason = "" if goals else settled(team)
        if goals and not stakes:
            at_most = f"No chance moves by more than {math.ceil(100 * bounds[row])} points"
            reason = "Little change either way" if bounds[row] < LITTLE else at_most
        found[game.game_id] = TeamStakes(team, stakes, reason)
    return found


def rooting_guide(forecast: Forecast, team: Team) -> RootingGuide:
    """The coming week's results that would help a team, for each goal that they move."""
    return rooting_guides(forecast, [team])[team.team_id]


def rooting_guides(forecast: Forecast, teams: Iterable[Team]) -> dict[int, RootingGuide]:
    """The `rooting_guide` of each of some teams, by its id."""

    @cache
    def week_of(*members: int) -> tuple[list[Game], list[Game]]:
        """The games of a table's members, and the others."""
        ids, near, far = set(members), list[Game](), list[Game]()
        for game in forecast.coming_week:
            (near if game.home_id in ids or game.away_id in ids else far).append(game)
        return near, far

    guides = {}
    for team in teams:
        table = forecast.table_of(team)
        week = week_of(*(table.team_ids if table else [team.team_id]))
        guides[team.team_id] = _guide(forecast, team, *week)
    return guides


def _guide(forecast: Forecast, team: Team, near: list[Game], far: list[Game]) -> RootingGuide:
    if forecast.over:
        return RootingGuide([], "No games are left")
    contends = any(0.01 < team.odds.get(key, 0) < 0.99 for key in ("at_large", "champion"))
    games, nearby = near + far if contends or forecast.phase == "postseason" else near, len(near)
    swings, size = _swings(forecast, team, games)
    if not swings.goals:
        return RootingGuide([], settled(team))
    errors = np.where(swings.own, OWN_ERRORS, OTHERS_ERRORS)
    bound = (size + OWN_ERRORS * swings.error)[:nearby].max(initial=0)
    size *= ((size >= LEAST_CHEER) & (size > errors * swings.error)) | swings.ends | swings.secures
    largest = size.max(axis=0, initial=0).tolist()
    guides = [
        GoalGuide(
            swings.goals[at],
            title_of(forecast, team, swings.goals[at]),
            phrase_of(forecast, team, swings.goals[at]),
            float(swings.now[at]),
            _cheers(games, swings, size[:, at], at),
        )
        for at in goals_to_show(team.goal, swings.goals, swings.now.tolist(), largest)
    ]
    if guides:
        return RootingGuide(guides, "")
    if not forecast.coming_week:
        return RootingGuide([], "The next games are not on the schedule yet")
    whose = "its conference’s games" if forecast.has_conferences else "the games"
    if not nearby:
        idle = f"Neither {team.name} nor any of its rivals plays in the coming week"
        return RootingGuide([], idle)
    points = formatting.counted(max(math.ceil(100 * bound), 1), "point")
    calm = f"None of {whose} in the coming week moves a chance for {team.name} by over {points}"
    return RootingGuide([], calm)


def goals_to_show(
    first: str | None, goals: Sequence[str], now: list[float], sizes: list[float]
) -> list[int]:
    """Which of some goals to show, given how far each moves, with 0 for not at all.

    The `first` goal leads, if it moves. Then comes the largest move of each other kind.
    """
    moved = [
        (goals[at] != first, -size * _kind_and_weight(goals[at])[1], at)
        for at, size in enumerate(sizes)
        if size
    ]
    by_kind: dict[int, int] = {}
    for _, _, at in sorted(moved):
        kind = _kind_and_weight(goals[at])[0]
        # A place can be an outcome by another name, as the top 8 is a playoff place.
        if kind not in by_kind and now[at] not in [now[other] for other in by_kind.values()]:
            by_kind[kind] = at
    return list(by_kind.values())[:GOALS_SHOWN]


def settled(team: Team) -> str:
    """Why nothing matters to a team whose simulated seasons all end alike."""
    if team.proved >= team.odds.keys():
        return f"Everything is settled for {team.name}"
    return f"Every simulated season ends the same way for {team.name}"


@cache
def _kind_and_weight(goal: str) -> tuple[int, float]:
    return _WEIGHTS.get(goal) or _WEIGHTS[goal.partition("_")[0]]


def _swings(forecast: Forecast, team: Team, games: list[Game]) -> tuple[SwingEstimates, Floats]:
    """A team's swings in some simulated games, and the size of each."""
    rows = [game.draw for game in games if game.draw is not None]
    swings = forecast.swings.of(forecast.positions[team.team_id], rows)
    return swings, np.abs(swings.if_home_wins - swings.if_away_wins)


def _cheers(games: list[Game], swings: SwingEstimates, size: Floats, at: int) -> list[Cheer]:
    cheers, largest = [], (-size).argsort(kind="stable")[: min(np.count_nonzero(size), GAMES_SHOWN)]
    for row in largest.tolist():
        home, away = swings.if_home_wins.item(row, at), swings.if_away_wins.item(row, at)
        if_so, if_not = (home, away) if home > away else (away, home)
        ends, secures = swings.ends.item(row, at), swings.secures.item(row, at)
        cheers.append(Cheer(games[row], home > away, if_so, if_not, ends, secures))
    return cheers
