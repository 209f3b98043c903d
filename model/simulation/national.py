"""The national stage of simulated seasons: résumés, the committee, and the tournament."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.simulation.block import Block
from hoopcast.model.simulation.dynamics import logistic_noise
from hoopcast.model.simulation.inputs import SimulatorInputs
from hoopcast.model.simulation.knockout import NOT_IN_FIELD, Knockout, in_every_season
from hoopcast.model.simulation.selection import (
    choose_field,
    committee_score,
    seed_field,
    seed_lines,
)
from hoopcast.model.simulation.win_sums import WinSums

SAMPLE = 256  # Seasons. They fix a cut line to a tenth of the committee's noise, or better.
# How much of each part of a simulated résumé counts toward each of `Resumes.measures`. The parts
# are regular-season wins, tournament results, quality wins, and the credit for unscheduled wins.
MEASURES = np.array([[1, 1, 0, 1], [1, 1, 0, 1], [0, 0, 1, 1], [0, 1, 0, 1]], np.float32)


@dataclass(frozen=True)
class NationalSeasons:
    """The national tournament in a block of seasons. Arrays are teams by seasons."""

    automatic: Bools
    seed: Ints  # 0 outside the field.
    exits: Ints
    scores: Floats  # The committee's for selection and for seeding, summed over the seasons.
    sample: Floats | None  # Both with its noise, in a few seasons. None once the field is set.


@dataclass(frozen=True)
class SimulatedResumes:
    """What simulated games add to each team's résumé, in each season."""

    parts: Floats  # The columns of `MEASURES`, by team and season.
    bubble_chance: Floats  # Against the team in each cell, on a neutral floor.

    def add_results(self, winners: Ints, losers: Ints) -> None:
        """Count a round of the conference tournaments that is not on the schedule."""
        _, tournament, _, credit = self.parts.reshape(len(self.parts), -1)
        winners, losers = winners.ravel(), losers.ravel()
        np.add.at(credit, winners, 1 - self.bubble_chance.take(losers))
        np.subtract.at(tournament, losers, self.bubble_chance.take(winners))


class NationalStage:
    """Simulates the committee's choices and the national tournament."""

    def __init__(self, inputs: SimulatorInputs) -> None:
        assert inputs.national
        assert inputs.selection
        schedule, teams = inputs.schedule, len(inputs.wins)
        self.selection = inputs.selection
        (self._bracket,) = inputs.national.brackets
        self._knockout = Knockout(inputs.national, schedule, teams)
        self._rating = inputs.dynamics.rating.astype(np.float32)[:, None]
        self._opponent_credit = csr_array(self.selection.opponent_credit)
        self._committee_noise = logistic_noise(1)
        self._wins_so_far = inputs.wins.astype(np.float32)[:, None]
        self._tournament_wins = WinSums(schedule, teams, ~schedule.regular, ~schedule.regular)
        credit = 1 - self.selection.bubble_chance
        self._quality_wins = WinSums(
            schedule,
            teams,
            credit[1 - schedule.hosted, schedule.away],
            credit[1 + schedule.hosted, schedule.home],
        )

    def resumes(self, regular_wins: Floats, home_won: Ints, rating: Floats) -> SimulatedResumes:
        """What the simulated schedule adds to each résumé.

        Results are worth more when opponents turn out better than they are rated today.
        """
        tougher = self._opponent_credit @ (rating - self._rating)
        parts = np.empty((4, *rating.shape), np.float32)
        parts[0] = regular_wins - self._wins_so_far + tougher
        parts[1] = self._tournament_wins.of(home_won)
        # A bubble team wins about half of the games whose worth depends most on the opponent.
        parts[2] = self._quality_wins.of(home_won) + tougher / 2
        parts[3] = 0
        neutral = self.selection.bubble_chance[1].astype(np.float32)
        return SimulatedResumes(parts, neutral.repeat(rating.shape[1]))

    def _score(self, weights: list[float], added: SimulatedResumes, rating: Floats) -> Floats:
        """The committee's score. It is linear, so each part of a résumé is weighed apart."""
        by_part = committee_score(weights, MEASURES, 0)
        score = committee_score([*by_part.tolist(), weights[-1]], added.parts, rating)
        score += committee_score(weights, self.selection.resume, 0).astype(np.float32)[:, None]
        return score

    def play(
        self,
        block: Block,
        automatic: Bools,
        added: SimulatedResumes,
        rating: Floats,
        home_won: Bools,
    ) -> NationalSeasons:
        selection, bracket = self.selection, self._bracket
        chosen = self._score(selection.committee.selection, added, rating)
        seeded = self._score(selection.committee.seeding, added, rating)
        sample = None
        if selection.lines:
            lines = in_every_season(selection.lines, block.sims)
        else:
            whim = block.deck.deal(self._committee_noise, rating.shape)
            sample = np.array([s[:, :SAMPLE] + whim[:, :SAMPLE] for s in (chosen, seeded)])
            field = choose_field(selection, bracket.size, automatic, chosen + whim)
            lines = seed_field(selection, field, int(automatic[:, 0].sum()), seeded + whim)
        seed = np.zeros(rating.shape, np.uint8)
        seed[lines, np.arange(block.sims)] = seed_lines(selection, len(lines))[:, None]
        entrants = in_every_season(bracket.seeds, block.sims) if bracket.seeds else lines
        exits = self._knockout.play(block, entrants, home_won)
        scores = np.array([chosen.sum(axis=1), seeded.sum(axis=1)])
        return NationalSeasons(automatic & (exits != NOT_IN_FIELD), seed, exits, scores, sample)
