"""Finds the bracket whose picks add up to the most, given a value for every possible pick."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.pools.bracket import Fixture, PoolBracket
from hoopcast.model.pools.scoring import column, picks_by, right_so_far

MOST_GAMES_VARIED = 15  # In a reseeded bracket. Earlier ones go to the better seed.


def best_brackets(bracket: PoolBracket, values: Floats) -> Bools:
    """The best bracket's picks for each row of values. It keeps the results so far."""
    if bracket.reseeded:  # Its parts cannot be solved one at a time.
        every = _every_bracket(bracket)
        best: Bools = every[(values @ every.T).argmax(axis=1)]
        return best
    return _best_of_tree(bracket, np.where(np.any(right_so_far(bracket), axis=0), values, -np.inf))


def _best_of_tree(bracket: PoolBracket, values: Floats) -> Bools:
    # Going up, a team's total is the most that its part can earn with that team coming through.
    total, rounds = np.zeros((len(values), len(bracket.teams))), []
    for left, lines, halves in _rounds(bracket):
        totals = total[:, halves]  # By row of values, game, half and team.
        best = np.take_along_axis(halves[None], totals.argmax(axis=3, keepdims=True), axis=3)
        rounds.append((left, lines, halves, best[..., 0]))
        others_best = totals.max(axis=3, keepdims=True)[:, :, ::-1]
        total[:, halves] = totals + (others_best + values[:, column(bracket, left, 0) + halves])
    # Coming down, each winner came through its own half, and met the best of the other.
    picks, on_line = np.zeros(values.shape, bool), np.zeros(total.shape, int)
    field = np.concatenate(bracket.halves[-1])
    on_line[:, bracket.picked[-1].lines[0]] = field[total[:, field].argmax(axis=1)]
    for left, lines, halves, best in reversed(rounds):
        winners = on_line[:, lines[:, 0]]
        np.put_along_axis(picks, column(bracket, left, 0) + winners, True, axis=1)
        is_winners_half = (winners[..., None, None] == halves).any(axis=3)
        on_line[:, lines] = np.where(is_winners_half, winners[..., None], best)
    return picks


def _rounds(bracket: PoolBracket) -> Iterator[tuple[int, Ints, Ints]]:
    """Each picked round: the rounds left, and its games' `Fixture.lines` and `halves`.

    A half with fewer teams than the largest repeats its first, so that they fit one array.
    """
    games = zip(bracket.picked, bracket.halves[-len(bracket.picked) :], strict=True)
    for left, of_round in groupby(games, key=lambda game: game[0].rounds_left):
        fixtures, pairs = zip(*of_round, strict=True)
        most = max(len(half) for pair in pairs for half in pair)
        halves = [[half + half[:1] * (most - len(half)) for half in pair] for pair in pairs]
        yield left, np.array([fixture.lines for fixture in fixtures]), np.array(halves)


def _every_bracket(bracket: PoolBracket) -> Bools:
    numbers = np.arange(2 ** min(len(bracket.fixtures), MOST_GAMES_VARIED))
    digits = iter(range(len(bracket.fixtures))[::-1])

    def decide(fixture: Fixture, first: Ints, second: Ints) -> Bools:
        won: Bools = (numbers >> next(digits)) % 2 == 0
        return won

    return picks_by(bracket, bracket.play(bracket.with_results(decide), len(numbers))[0])
