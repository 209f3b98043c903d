"""What a what-if supposes, in the simulator's terms, and which seasons bear it out.

Teams are positions in the season's list of teams, and games are rows of the schedule.
"""

from typing import Literal

import msgspec
import numpy as np

from hoopcast.model.arrays import Bits
from hoopcast.model.simulation.draws import Draws, pack
from hoopcast.model.simulation.inputs import Series, SimulatorInputs, Stage

StageName = Literal["tournaments", "national", "finals"]


class Stretch(msgspec.Struct, frozen=True):
    """A team wins from `least` to `most` of some games, no matter which."""

    games: list[int]
    at_home: list[bool]
    least: int
    most: int


class Finish(msgspec.Struct, frozen=True):
    """A team reaches a goal, a key that `Draws.reached` takes, or falls short of it."""

    team: int
    goal: str
    reached: bool = True


class Meeting(msgspec.Struct, frozen=True):
    """Two teams meet in a stage of the postseason, and one knocks the other out."""

    stage: StageName
    winner: int
    loser: int
    sweep: bool = False
    games: int = 0  # How many the series takes; 0 for any number.


class Conditions(msgspec.Struct, frozen=True):
    """Everything that one what-if supposes."""

    picks: dict[int, bool] = {}  # Whether the home side wins, by game.
    margins: dict[int, int] = {}  # The fewest points by which some of those are won.
    stretches: list[Stretch] = []
    finishes: list[Finish] = []
    meetings: list[Meeting] = []
    weaker: dict[int, float] = {}  # Points that a team loses from every game to come.

    @property
    def countable(self) -> bool:
        """Whether kept seasons can answer. They hold no margins, and no bracket's pairings."""
        return not (self.margins or self.meetings or self.weaker)

    def matching(self, draws: Draws) -> Bits:
        """The seasons in which the picks, stretches and finishes came true."""
        matching = pack(np.ones(draws.sims, bool))
        for game, home_wins in self.picks.items():
            matching &= draws.home_won[game] if home_wins else ~draws.home_won[game]
        for stretch in self.stretches:
            home_won = np.unpackbits(draws.home_won[stretch.games], axis=1, count=draws.sims)
            wins = (home_won == np.array(stretch.at_home)[:, None]).sum(axis=0)
            matching &= pack((stretch.least <= wins) & (wins <= stretch.most))
        for finish in self.finishes:
            reached = draws.reached(finish.goal, finish.team)
            matching &= reached if finish.reached else ~reached
        return matching


def stages_of(inputs: SimulatorInputs) -> dict[StageName, Stage]:
    """The knockout stages that a league has, in the order played."""
    stages: dict[StageName, Stage] = {"tournaments": inputs.tournaments}
    if inputs.national:
        stages["national"] = inputs.national
    if inputs.finals:
        stages["finals"] = inputs.finals.stage
    return stages


def knockout_games(inputs: SimulatorInputs, name: StageName) -> list[int]:
    """A stage's scheduled games whose loser is out, because its bracket has no longer series."""
    real = stages_of(inputs)[name].series
    return [game for each in real if _is_one_game(inputs, name, each) for game in each.scheduled]


def series_won(
    inputs: SimulatorInputs, name: StageName, picks: dict[int, bool]
) -> list[tuple[int, int]]:
    """The winner and loser of each of a stage's series, of any length, that some picks end."""
    ended = []
    for series in stages_of(inputs)[name].series:
        picked = picks.keys() & series.scheduled
        if not picked:
            continue
        needed = 1 if _is_one_game(inputs, name, series) else series.wins_needed
        winners = [(inputs.schedule.home if picks[g] else inputs.schedule.away)[g] for g in picked]
        for side, team in enumerate(series.teams):
            if team in winners and 0 < needed <= series.wins[side] + winners.count(team):
                ended.append((team, series.teams[1 - side]))
    return ended


def _is_one_game(inputs: SimulatorInputs, name: StageName, series: Series) -> bool:
    table = inputs.standings.table[series.teams[0]] if name == "tournaments" else 0
    return all(len(pattern) == 1 for pattern in stages_of(inputs)[name].brackets[table].series)
