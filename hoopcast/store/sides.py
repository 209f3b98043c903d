"""A game's two sides, and whether two rows for one game have them the other way round."""

import pandas as pd

from hoopcast.model.arrays import Bools

SIDES = ("home", "away")
SCORES = ["home_score", "away_score"]


def reversed_sides(one: pd.DataFrame, other: pd.DataFrame) -> Bools:
    """Row by row, whether one's home side is the other's away side. One team is enough to tell."""
    home, away = (one[side].to_numpy() for side in ("home_id", "away_id"))
    crossed = (home == other.away_id.to_numpy()) | (away == other.home_id.to_numpy())
    turned: Bools = crossed & (home != other.home_id.to_numpy())
    return turned
