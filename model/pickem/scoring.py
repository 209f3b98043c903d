"""Pick'em scores. They are worked out afresh from picks and results, and never stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hoopcast.model.arrays import Ints
from hoopcast.model.pickem.offers import OfferedGame

HOOPCAST = 0  # The model's id among the members', which is no Discord user's.
NO_PICK, FAVORITE, UNDERDOG = 0, 1, 2  # The side that a member has in a game.

GameKey = tuple[str, str]  # A league and a game's id.


def key_of(offered: OfferedGame) -> GameKey:
    return offered.offer.league, offered.offer.game_id


@dataclass(frozen=True)
class Choices:
    """The side that each member has in each game. A large server's season has millions."""

    columns: Mapping[int, int]  # Each member's place in the arrays, by id, in that order.
    sides: Mapping[GameKey, Ints]

    def team_of(self, member_id: int, offered: OfferedGame) -> int | None:
        """The id of the team that a member has in a game, if any."""
        column, offer = self.columns.get(member_id), offered.offer
        side = NO_PICK if column is None else int(self.sides[key_of(offered)][column])
        return {FAVORITE: offer.favorite_id, UNDERDOG: offer.underdog_id}.get(side)

    def right_and_picked(self, offered: OfferedGame) -> tuple[int, int]:
        """How many members had a finished game's winner, and how many had either team."""
        sides = self.sides[key_of(offered)]
        return int((sides == _winning_side(offered)).sum()), int((sides != NO_PICK).sum())


class Tally(NamedTuple):
    """One player's score over some games."""

    member_id: int
    points: int
    right: int
    wrong: int
    streak: int  # Right picks in a row, up to the latest.
    best_streak: int
    model_points: int  # Hoopcast's, on the same games.

    @property
    def against_model(self) -> int:
        return self.points - self.model_points


def tallies(games: Sequence[OfferedGame], choices: Choices) -> list[Tally]:
    """Everyone's score over `games`, which are in order of time. The most points come first.

    Hoopcast takes the favorite in each game that a member picked.
    """
    players = [*choices.columns, HOOPCAST]
    totals = np.zeros((len(Tally._fields) - 1, len(players)), int)
    points, right, wrong, streak, best_streak, model_points = totals
    for offered in games:
        winner, sides = offered.game.winner_id, choices.sides[key_of(offered)]
        if winner is None or not sides.any():
            continue
        earned, sides = offered.offer.points(winner), np.append(sides, FAVORITE)
        picked, won = sides != NO_PICK, sides == _winning_side(offered)
        lost = picked & ~won
        points += earned * won
        right += won
        wrong += lost
        streak[:] = (streak + won) * ~lost
        np.maximum(best_streak, streak, out=best_streak)
        model_points += earned * (winner == offered.offer.favorite_id) * picked
    everyone = map(Tally, players, *totals.tolist())
    return sorted(
        (tally for tally in everyone if tally.right or tally.wrong),
        key=lambda t: (-t.points, t.wrong, t.member_id == HOOPCAST, t.member_id),
    )


def places(ranked: Sequence[Tally]) -> Mapping[int, int]:
    """Each player's place, by id. Those level on points share the better one."""
    first: dict[int, int] = {}
    return {t.member_id: first.setdefault(t.points, at) for at, t in enumerate(ranked, 1)}


def _winning_side(offered: OfferedGame) -> int:
    return FAVORITE if offered.game.winner_id == offered.offer.favorite_id else UNDERDOG
