"""The sources of a roster prior: rosters and past player figures, from the feed or from Torvik.

The two give players unrelated ids, so a season's prior uses one or the other. Of the season
itself it reads only the published rosters that are not stale, and each team's first box score.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hoopcast.model.data.history import History
from hoopcast.model.ratings.kalman.box_scores import player_figures
from hoopcast.model.ratings.kalman.turnover import without_stale

IDENTITY = ["team_id", "player_id", "player"]
FEWEST_PLAYERS = 8  # A shorter list is a missing roster.
RANKS_PER_RECRUIT_POINT = 5  # Torvik's recruit score falls from 100 by 0.2 a place.


@dataclass(frozen=True)
class Players:
    """One season's rosters, and the figures of the two seasons before it."""

    roster: pd.DataFrame  # As published: `IDENTITY`, `class` and `recruit_rank`.
    first_games: pd.DataFrame  # The same from each team's first box score, with `date`, `minutes`.
    last: pd.DataFrame
    before: pd.DataFrame
    ranked: bool  # Something ranks this season's recruits.


def player_sources(history: History, year: int) -> Iterator[Players]:
    """Each source that has last season's figures: the feed's, then Torvik's."""
    last, before = (history.player_totals(year - lag) for lag in (1, 2))
    first_games = first_box_scores(history.player_games(year))
    if len(last):
        figures = player_figures(last), player_figures(before)
        yield _players(history.recruits, year, _of(history.rosters, year), first_games, *figures)
    roster, last, before = (_of(history.players, year - lag) for lag in range(3))
    if len(roster) and len(last):
        yield _players(history.recruits, year, roster, first_games[:0], last, before)


def first_box_scores(player_games: pd.DataFrame) -> pd.DataFrame:
    """Everyone listed, whether they played or not, in each team's first full box score."""
    team, team_ids = pd.factorize(player_games.team_id)
    day, days = pd.factorize(player_games.date, sort=True)
    listed = np.bincount(team * len(days) + day, minlength=len(team_ids) * len(days))
    full = listed.reshape(len(team_ids), len(days)) >= FEWEST_PLAYERS
    first_full = full & (full.cumsum(axis=1) == 1)
    return player_games[[*IDENTITY, "date", "minutes"]].iloc[np.flatnonzero(first_full[team, day])]


def _players(
    recruits: pd.DataFrame,
    year: int,
    published: pd.DataFrame,
    first_games: pd.DataFrame,
    last: pd.DataFrame,
    before: pd.DataFrame,
) -> Players:
    recruits = recruits[recruits.team_id.notna() & (recruits["rank"] >= 1)]

    def ranked(roster: pd.DataFrame, *kept: str) -> pd.DataFrame:
        roster = roster.reindex(columns=[*IDENTITY, "class", "recruit_score", *kept])
        roster = roster.sort_values(["team_id", "player_id"], ignore_index=True)
        rank = 1 + RANKS_PER_RECRUIT_POINT * (100 - roster.pop("recruit_score"))
        if len(roster) and len(recruits):
            listed = _listed_ranks(recruits, year, [roster, last, before])
            rank = roster.player_id.map(listed).fillna(rank)
        return roster.assign(recruit_rank=rank)

    roster = ranked(without_stale(published, last))
    new_ranks = roster.recruit_rank[~roster.player_id.isin(last.player_id)]
    has_ranks = bool((recruits.season == year).any() or new_ranks.notna().any())
    return Players(roster, ranked(first_games, "date", "minutes"), last, before, has_ranks)


def _of(table: pd.DataFrame, year: int) -> pd.DataFrame:
    return table[table.season == year]


def _listed_ranks(
    recruits: pd.DataFrame, year: int, seasons: list[pd.DataFrame]
) -> "pd.Series[float]":
    """National ranks by player id, for those on a recruit list under their name and first team."""
    named = pd.concat(
        players[IDENTITY].assign(season=year - lag) for lag, players in enumerate(seasons)
    )
    found = spelt_plainly(named).merge(spelt_plainly(recruits), on=["season", "team_id", "player"])
    return found.groupby("player_id")["rank"].min()


def spelt_plainly(people: pd.DataFrame) -> pd.DataFrame:
    """With each `player` in bare lower-case letters, so that two sources' names can be matched."""
    letters = people.player.str.normalize("NFKD").str.lower().str.replace("[^a-z]", "", regex=True)
    return people.assign(player=letters).dropna(subset="player")
