"""An entry in a pool, which is a whole filled bracket."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hoopcast.model.errors import UserError
from hoopcast.model.pools.bracket import Fixture, PoolBracket
from hoopcast.model.simulation.inputs import SEMIFINALS


class Entry(NamedTuple):
    """A filled bracket. Its lines hold for one `PoolBracket` only, so store its link's code."""

    picks: frozenset[tuple[int, int]]  # Rounds left, and the main-draw line picked to win.

    @property
    def champion(self) -> int | None:
        """The line picked to win the final. None only if that team has left the bracket."""
        return next((line for left, line in self.picks if left == 1), None)


def walk(
    bracket: PoolBracket, choose: Callable[[Fixture, int, int], int | None]
) -> Iterator[tuple[Fixture, int, int, int | None]]:
    """Each game of the main draw with its two lines and its winner, up to the first not chosen."""
    board, left = list(range(len(bracket.teams))), 0
    for fixture in bracket.picked:
        if fixture.rounds_left != left:
            left = fixture.rounds_left
            for lines in bracket.reseeded.get(left, ()):
                for line, team in zip(lines, sorted(board[line] for line in lines), strict=True):
                    board[line] = team
        one, other = board[fixture.lines[0]], board[fixture.lines[1]]
        winner = choose(fixture, one, other)
        yield fixture, one, other, winner
        if winner is None:
            return
        board[fixture.lines[0]] = winner


def entry_from_runs(bracket: PoolBracket, runs: dict[int, int]) -> Entry:
    """The entry in which each of these lines last wins with so many rounds left.

    Raises `UserError` if that leaves a game with no winner, or with two.
    """
    never, picks = bracket.rounds + 1, []
    any_finalists = _may_predate_the_pairing(bracket)

    def choose(fixture: Fixture, one: int, other: int) -> int | None:
        left = fixture.rounds_left
        if any_finalists and left <= SEMIFINALS:
            return None
        through = [line for line in (one, other) if runs.get(line, never) <= left]
        if len(through) == 1:
            picks.append((left, through[0]))
            return through[0]
        sides = f"{bracket.name_on(one)} and {bracket.name_on(other)}"
        if through:
            raise UserError(
                f"That bracket has both {sides} winning a game in which they meet "
                f"({bracket.round_name(left)}). The draw may have changed: fill it in again."
            )
        raise UserError(
            f"That bracket is incomplete: it has no winner between {sides} "
            f"({bracket.round_name(left)}). Finish it, and copy the whole link."
        )

    list(walk(bracket, choose))
    if any_finalists:  # Any two of the last four may be picked for the final.
        picks += [(left, line) for left in (SEMIFINALS, 1) for line in runs if runs[line] <= left]
        if [left for left, _ in picks if left <= SEMIFINALS] != [SEMIFINALS, SEMIFINALS, 1]:
            raise UserError("That bracket is incomplete: it needs two finalists and a champion.")
    return Entry(frozenset(picks))


def _may_predate_the_pairing(bracket: PoolBracket) -> bool:
    """Whether an entry may have been filled in before it was known which regions meet.

    That can come out as late as the regional finals, when no entry can be filled in again.
    """
    has_begun = any(left <= bracket.rounds for left in bracket.lost_in.values())
    is_national = bracket.forecast.has_committee and bracket.table is None
    return bracket.view.semifinals_unknown or (has_begun and is_national)
