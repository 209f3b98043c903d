"""Decides whether a batch is a whole list, so that stored rows that it lacks may be dropped."""

import pandas as pd

from hoopcast.model.data.schemas import CALLED_OFF

# A batch that holds this share of a stored list is a new edition of that list.
# A preseason schedule holds about nine tenths of the games that the season ends with.
FULL_SHARE = 0.75
# ESPN's games need more, as its schedules are often published in part. The few that a whole one
# may lack are those called off, and the later rounds of November's events.
WHOLE_SHARE = 0.98


def regular_games(games: pd.DataFrame) -> "pd.Series[bool]":
    """Mark the regular-season games that have not been called off."""
    return (games.game_type == "regular") & ~games.status.isin(CALLED_OFF)


def short_seasons(batch: pd.DataFrame, stored: pd.DataFrame) -> pd.Index:
    """Return the seasons of which a batch has too few games to cancel any that ESPN has listed."""
    listed = (regular_games(stored) & stored.espn_game_id.notna()).groupby(stored.season).sum()
    batch = batch.fillna({"game_type": "regular"})  # A sheet need not give types.
    given = regular_games(batch).groupby(batch.season).sum().reindex(listed.index, fill_value=0)
    return listed.index[given < WHOLE_SHARE * listed]


def teams_left_out(
    teams: pd.DataFrame, games: pd.DataFrame, stored_teams: pd.DataFrame, stored: pd.DataFrame
) -> pd.DataFrame:
    """Return the stored teams that a schedule's `teams` lack because its `games` lack theirs."""
    listed = stored[stored.espn_game_id.notna() & ~stored.status.isin(CALLED_OFF)]
    lacking = listed[~listed.espn_game_id.isin(games.espn_game_id)]
    playing = stored_teams.team_id.isin([*lacking.home_id, *lacking.away_id])
    return stored_teams[playing & ~stored_teams.team_id.isin(teams.team_id)]
