"""Simulates the stages that places lead to: a play-in, each table's tournament, and the finals."""

import numpy as np

from hoopcast.model.arrays import Bools, Ints
from hoopcast.model.simulation.block import Block
from hoopcast.model.simulation.bracket_shapes import qualifying_places
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.knockout import NOT_IN_FIELD, Knockout, in_every_season
from hoopcast.model.simulation.standings import TableIndex
from hoopcast.model.simulation.tiebreakers import Tiebreaker


class Playoffs:
    """Takes each table from its final order to its tournament, and the champions to the finals."""

    def __init__(self, inputs: SimulatorInputs, tables: TableIndex) -> None:
        self._inputs, self._tables = inputs, tables
        schedule, teams = inputs.schedule, tables.team_count
        self.tournaments = Knockout(inputs.tournaments, schedule, teams)
        self._play_in = Knockout(inputs.play_in, schedule, teams) if inputs.play_in else None
        self._finals = Knockout(inputs.finals.stage, schedule, teams) if inputs.finals else None

    def qualify(self, block: Block, ranked: Ints, home_won: Bools) -> tuple[Ints, dict[str, Bools]]:
        """Each tournament's teams by seed, and the outcomes that come with a play-in."""
        brackets = self._inputs.tournaments.brackets
        orders = [self._barred_last(ranked, table) for table in range(len(brackets))]
        by_place: dict[str, Bools] = {}
        if self._play_in and self._inputs.play_in:
            play_ins = self._inputs.play_in.brackets
            for order, play_in, bracket in zip(orders, play_ins, brackets, strict=True):
                # Where the real games fit no play-in, the bracket may hold any teams.
                real = [] if play_in.size else bracket.seeds
                teams = in_every_season(real, block.sims) if real else order
                for key, places in qualifying_places(play_in, bracket).items():
                    reached = by_place.setdefault(key, np.zeros(block.ratings.shape, bool))
                    reached[teams[:places], np.arange(block.sims)] = True
            entrants = [order[: each.size] for order, each in zip(orders, play_ins, strict=True)]
            after = self._play_in.reorder(block, np.concatenate(entrants), home_won)
            tops = np.split(after, self._play_in.starts[1:])
            orders = [
                np.concatenate([top, order[len(top) :]])
                for order, top in zip(orders, tops, strict=True)
            ]
        fields = [
            (in_every_season(bracket.seeds, block.sims) if bracket.seeds else order)[: bracket.size]
            for order, bracket in zip(orders, brackets, strict=True)
        ]
        return np.concatenate([ranked[:0], *fields]), by_place

    def _barred_last(self, ranked: Ints, table: int) -> Ints:
        teams = ranked[self._tables.starts[table] :][: self._tables.sizes[table]]
        barred = self._inputs.barred
        if not barred[teams[:, 0]].any():
            return teams
        by_season, is_barred = teams.T, barred[teams.T]
        parts = (
            by_season[chosen].reshape(len(by_season), -1) for chosen in (~is_barred, is_barred)
        )
        return np.hstack(list(parts)).T

    def with_finals(
        self, block: Block, exits: Ints, tiebreaker: Tiebreaker, home_won: Bools
    ) -> Ints:
        """Exits from the tables' tournaments, counted instead from the end of any finals."""
        if not (self._finals and self._inputs.finals):
            return exits
        (bracket,) = self._inputs.finals.stage.brackets
        if bracket.seeds:
            entrants = in_every_season(bracket.seeds, block.sims)
        else:
            champions = np.nonzero(exits.T == 0)[1].reshape(block.sims, -1).T
            entrants = tiebreaker.seeded(champions, self._inputs.finals.tiebreakers)
        earlier = np.where(exits == NOT_IN_FIELD, exits, exits + len(bracket.rounds))
        return np.minimum(earlier, self._finals.play(block, entrants, home_won))
