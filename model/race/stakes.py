"""What a game means for its two teams, and which of the week's results a team should want.

Replies, pages and posts all read these. They come from the kept draws, with no simulation.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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
NATIONAL_KINDS = (2, 3, 4)  # Only these depend on the games of other tables.
_WEIGHTS = {
    goal: (kind, weight) for kind, each in enumerate(KINDS_OF_GOAL) for goal, weight in each.items()
}


@dataclass(frozen=True)
class Stake:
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


@dataclass(frozen=True)
class TeamStakes:
    """What a game means for one of its teams: the goals that it moves, or why there are none."""

    team: Team
    stakes: list[Stake]  # The most important first.
    reason: str  # Empty if there are stakes. It has no full stop.


@dataclass(frozen=True)
class Cheer:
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


@dataclass(frozen=True)
class GoalGuide:
    """The week's results that most help one goal, the largest swing first."""

    goal: str
    title: str
    phrase: str  # Follows "chance of".
    now: float
    cheers: list[Cheer]


@dataclass(frozen=True)
class RootingGuide:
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
    titles = [title_of(forecast, team, goal) for goal in swings.goals]
    now, found = swings.now.tolist(), {}
    for row, game in enumerate(games):
        after = swings.if_home_wins[row].tolist(), swings.if_away_wins[row].tolist()
        win, loss = after[:: 1 if game.home_id == team.team_id else -1]
        ends, secures = swings.ends[row].tolist(), swings.secures[row].tolist()
        stakes = [
            Stake(swings.goals[at], titles[at], now[at], win[at], loss[at], ends[at], secures[at])
            for at in goals_to_show(team.goal, swings.goals, now, shown[row].tolist())
        ]
        reason = "" if swings.goals else settled(team)
        if swings.goals and not stakes:
            bound = (size[row] + OWN_ERRORS * swings.error[row]).max()
            at_most = f"No chance moves by more than {math.ceil(100 * bound)} points"
            reason = "Little change either way" if bound < LITTLE else at_most
        found[game.game_id] = TeamStakes(team, stakes, reason)
    return found


def rooting_guide(forecast: Forecast, team: Team) -> RootingGuide:
    """The coming week's results that would help a team, for each goal that they move."""
    if forecast.over:
        return RootingGuide([], "No games are left")
    table = forecast.table_of(team)
    members = set(table.team_ids if table else [team.team_id])
    week = forecast.coming_week
    contends = any(0.01 < team.odds.get(key, 0) < 0.99 for key in ("at_large", "champion"))
    games = [g for g in week if g.home_id in members or g.away_id in members]
    nearby = len(games)
    if contends or forecast.phase == "postseason":
        games += [g for g in week if members.isdisjoint((g.home_id, g.away_id))]
    swings, size = _swings(forecast, team, games)
    if not swings.goals:
        return RootingGuide([], settled(team))
    own = np.array([team.team_id in (game.home_id, game.away_id) for game in games], bool)
    errors = np.where(own, OWN_ERRORS, OTHERS_ERRORS)[:, None]
    bound = (size + OWN_ERRORS * swings.error)[:nearby].max(initial=0)
    size *= ((size >= LEAST_CHEER) & (size > errors * swings.error)) | swings.ends | swings.secures
    size[nearby:] *= [_kind_and_weight(goal)[0] in NATIONAL_KINDS for goal in swings.goals]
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
    if not week:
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

    def preference(at: int) -> tuple[bool, float]:
        return goals[at] != first, -sizes[at] * _kind_and_weight(goals[at])[1]

    by_kind: dict[int, int] = {}
    for at in sorted((at for at, size in enumerate(sizes) if size), key=preference):
        # A place can be an outcome by another name, as the top 8 is a playoff place.
        if all(now[at] != now[other] for other in by_kind.values()):
            by_kind.setdefault(_kind_and_weight(goals[at])[0], at)
    return list(by_kind.values())[:GOALS_SHOWN]


def settled(team: Team) -> str:
    """Why nothing matters to a team whose simulated seasons all end alike."""
    if team.proved >= team.odds.keys():
        return f"Everything is settled for {team.name}"
    return f"Every simulated season ends the same way for {team.name}"


def _kind_and_weight(goal: str) -> tuple[int, float]:
    return _WEIGHTS.get(goal) or _WEIGHTS[goal.partition("_")[0]]


def _swings(forecast: Forecast, team: Team, games: list[Game]) -> tuple[SwingEstimates, Floats]:
    """A team's swings in some simulated games, and the size of each."""
    rows = [game.draw for game in games if game.draw is not None]
    swings = forecast.swings.of(forecast.positions[team.team_id], rows)
    return swings, np.abs(swings.if_home_wins - swings.if_away_wins)


def _cheers(games: list[Game], swings: SwingEstimates, size: Floats, at: int) -> list[Cheer]:
    cheers = []
    for row in np.argsort(-size, kind="stable")[:GAMES_SHOWN].tolist():
        if size[row]:
            home, away = float(swings.if_home_wins[row, at]), float(swings.if_away_wins[row, at])
            proved = swings.ends.item(row, at), swings.secures.item(row, at)
            cheers.append(Cheer(games[row], home > away, max(home, away), min(home, away), *proved))
    return cheers
