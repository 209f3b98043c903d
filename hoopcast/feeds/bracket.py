"""The NCAA bracket, read from its games: the rank field holds the seed, the headline the region."""

import pandas as pd

from model.tables import SEEDS

REGION = r"(?i)(Regional \d|Midwest|East|South|West)\b"
SEED_LINES = range(1, 17)
# The feeds show which regions meet only once the semifinals are set. Until then the first two of
# these are taken to meet, and the last two. Numbered regions go by their top seeds' order.
ASSUMED_ORDERS = (
    ["regional 1", "regional 4", "regional 2", "regional 3"],
    ["east", "south", "midwest", "west"],
)


def announced_seeds(sides: pd.DataFrame) -> pd.DataFrame:
    """Seeds of the seasons whose whole bracket is in `sides`, a row a team in an NCAA game."""
    brackets = [_bracket(season) for _, season in sides.groupby("season")]
    return pd.concat([SEEDS.conform(), *brackets], ignore_index=True)


def _bracket(sides: pd.DataFrame) -> pd.DataFrame:
    sides = sides.sort_values("date").assign(
        region=sides.headline.str.extract(REGION)[0].str.lower(),
        seed=sides["rank"].where(sides["rank"].isin(SEED_LINES)),
    )
    field = sides.groupby("team_id")[["season", "region", "seed"]].first()
    order = next((order for order in ASSUMED_ORDERS if set(order) == set(field.region)), None)
    lines = field.groupby("region").seed.nunique()
    if order is None or field.seed.isna().any() or (lines < len(SEED_LINES)).any():
        return SEEDS.conform()
    met = sides.team_id.map(field.region).groupby(sides.espn_game_id).unique()
    semifinal = next((set(pair) for pair in met[sides.espn_game_id] if len(pair) == 2), None)
    if semifinal:
        top_half = semifinal if order[0] in semifinal else set(order) - semifinal
        order = sorted(order, key=lambda name: name not in top_half)
    letters = dict(zip(order, "WXYZ", strict=True))
    return SEEDS.conform(field.assign(region=field.region.map(letters)).reset_index())
