"""The rules of one season of a league."""

import msgspec


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a season is played."""

    games: int  # On a team's regular-season schedule.
