"""Franchise links. Rows keep the ids they came with, so that a link can be taken back."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec
import pandas as pd

from hoopcast.store.records import Link
from model.tables import OUTSIDER


@cache
def shipped_links() -> dict[str, list[Link]]:
    text = files("hoopcast.store").joinpath("franchises.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Link]])


def links_by_id(links: Sequence[Link], games: pd.DataFrame) -> list[Link]:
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


def relink(rows: pd.DataFrame, links: Sequence[Link]) -> pd.DataFrame:
    """Give rows their franchise's id. The first link that fits decides, and links do not chain."""
    linked = rows.copy(deep=False)
    for column in rows.columns.intersection(["team_id", "home_id", "away_id"]):
        for link in reversed(links):
            fits = rows[column].isin([link.team]) & rows.season.between(link.since, link.through)
            linked[column] = linked[column].mask(fits, link.franchise)
    return linked
