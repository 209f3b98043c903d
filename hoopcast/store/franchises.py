"""Maps a team's former ids to its franchise's id on reading, so that a link can be taken back."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
import pandas as pd

from hoopcast.model.data.schemas import OUTSIDER
from hoopcast.store.records import FranchiseLink


@cache
def shipped_links() -> dict[str, list[FranchiseLink]]:
    """The franchise links that come with Hoopcast, by league."""
    text = files("hoopcast.store").joinpath("franchises.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[FranchiseLink]])


def links_by_id(links: Sequence[FranchiseLink], games: pd.DataFrame) -> list[FranchiseLink]:
    """Turn each link by name into links for the ids that play under that name."""
    found = []
    for link in links:
        ids = {link.team}
        if isinstance(link.team, str):
            within = games[games.season.between(link.since, link.through)]
            teams = pd.concat([within.home_id, within.away_id], ignore_index=True)
            names = pd.concat([within.home_name, within.away_name], ignore_index=True)
            ids = set(teams[names.str.contains(link.team, case=False, regex=False)]) - {OUTSIDER}
        found += [msgspec.structs.replace(link, team=team) for team in ids]
    return found


def relink(rows: pd.DataFrame, links: Sequence[FranchiseLink]) -> pd.DataFrame:
    """Give rows their franchise's id. The first link that fits decides, and links do not chain."""
    if not links or rows.empty:
        return rows
    season, linked = rows.season.to_numpy(), {}
    for column in rows.columns.intersection(["team_id", "home_id", "away_id"]):
        ids = rows[column].to_numpy(float, na_value=np.nan)
        fits = [
            (ids == link.team) & (link.since <= season) & (season <= link.through) for link in links
        ]
        chosen = np.select(fits, [link.franchise for link in links], ids)
        linked[column] = pd.Series(chosen, rows.index).astype(rows[column].dtype)
    return rows.assign(**linked)
