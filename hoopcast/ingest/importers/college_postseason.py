"""Finds the college postseason games that a file does not mark.

It goes by their dates, and by who played on after a loss.
"""

from datetime import date, timedelta

import numpy as np
import pandas as pd

from hoopcast.ingest.importers.sheet import Column
from hoopcast.model.data.schemas import OUTSIDER, PLAYED

COLLEGE_LEAGUES = ("ncaam", "ncaaw")
# Around Selection Sunday, in the men's and women's seasons of 2004-2026.
CONFERENCE_TOURNAMENTS = pd.Timedelta(days=17)  # Before it, at the earliest.
NEUTRAL_MEANS_TOURNAMENT = pd.Timedelta(days=6)  # Before it.
REGULAR_SEASON_ENDS = pd.Timedelta(days=7)  # Before it, in the last conferences.
CONFERENCE_PLAY = pd.Timedelta(days=40)  # Before it, teams meet almost only their conference.
NATIONAL_TOURNAMENTS = pd.Timedelta(days=24)  # After it, at the latest.
FEWEST_GAMES = 10  # Of a team whose whole season is there, not just its games with a sheet's team.
SMALLEST_BRACKET = 3  # Games.
NCAA_GAMES = 63  # Without the opening round.


def selection_sunday(season: int) -> pd.Timestamp:
    """The Sunday from 11 to 17 March, on which the last conference tournaments end."""
    earliest = date(season, 3, 11)
    return pd.Timestamp(earliest + timedelta(days=6 - earliest.weekday()))


def college_types(types: Column, days: Column, stated: Column) -> Column:
    """Correct a college sheet's game types by the calendar.

    "Playoff" has no meaning in college, and a label that is not `stated` as a game type may be the
    league ("NCAA") or an event in November ("NIT").
    """
    playoff = types == "playoff"
    national = ~stated & types.isin(["ncaa_tournament", "other_postseason"])
    if not (playoff | national).any():
        return types
    years = days.dt.year
    to_go = years.map({year: selection_sunday(year) for year in years.unique()}) - days
    before = to_go.between(pd.Timedelta(0), CONFERENCE_TOURNAMENTS)
    after = (-to_go).between(pd.Timedelta(days=1), NATIONAL_TOURNAMENTS)
    return types.mask(playoff | (national & ~after)).mask(playoff & before, "conf_tournament")


def march_types(games: pd.DataFrame, season: int, seeded: set[int]) -> Column:
    """The types of a season's postseason games that are not yet known as such."""
    sunday = selection_sunday(season)
    games = games[(games.home_id != OUTSIDER) & (games.away_id != OUTSIDER)]
    conference = _conference_tournaments(games[games.date <= sunday], sunday)
    national = games[games.date.between(sunday, sunday + NATIONAL_TOURNAMENTS, "right")]
    in_ncaa = _in_ncaa_tournament(national, seeded)
    # Until the field is known, an NCAA game may have been filed with the lesser tournaments.
    filed = (national.game_type == "other_postseason") & national.tournament.isna()
    filed &= in_ncaa & national.espn_game_id.isna()
    open_ = national.game_type.isna() | filed
    return pd.concat(
        [
            pd.Series("conf_tournament", conference[games.game_type[conference].isna()]),
            in_ncaa[open_].map({True: "ncaa_tournament", False: "other_postseason"}),
        ]
    )


def _in_ncaa_tournament(games: pd.DataFrame, seeded: set[int]) -> Column:
    """Mark NCAA games: those between seeds or, without seeds, the large bracket that ends last."""
    if seeded or games.empty:
        return games.home_id.isin(seeded) & games.away_id.isin(seeded)
    brackets = _brackets(games)
    large = brackets.map(brackets.value_counts()) >= NCAA_GAMES
    return large & brackets.isin(brackets[games.date == games.date.max()])


def _conference_tournaments(games: pd.DataFrame, sunday: pd.Timestamp) -> pd.Index:
    """Find conference tournament games: those after the last day on which a loser played on."""
    counts = pd.concat([games.home_id, games.away_id]).value_counts()
    late = games[games.date >= sunday - CONFERENCE_PLAY]
    if late.empty:
        return late.index
    sides = pd.concat(
        late.assign(team=late[f"{own}_id"], rival=late[f"{other}_id"])
        for own, other in (("home", "away"), ("away", "home"))
    )
    loser = late.home_id.where(late.home_score < late.away_score, late.away_id)
    played_on = late.status.isin(PLAYED) & (loser.map(sides.groupby("team").date.max()) > late.date)
    # By team: the last such day of its own, and then of any team that it met.
    eve = sunday - CONFERENCE_TOURNAMENTS - pd.Timedelta(days=1)
    marks = sides.date.where(played_on[sides.index].to_numpy() & (sides.date > eve), eve)
    own = marks.groupby(sides.team.to_numpy()).max()
    ended = sides.rival.map(own).groupby(sides.team.to_numpy()).max()
    after = late.date > np.maximum(late.home_id.map(ended), late.away_id.map(ended))
    whole = np.minimum(late.home_id.map(counts), late.away_id.map(counts)) >= FEWEST_GAMES
    neutral = late.neutral.fillna(False).astype(bool)
    knockouts = late[after & whole & (late.status.isin(PLAYED) | neutral)]
    # The last days of a sheet that stops early look like a first round, as nobody plays on.
    brackets = _brackets(knockouts)
    linked = brackets.map(brackets.value_counts()) >= SMALLEST_BRACKET
    linked &= late.date[late.status.isin(PLAYED)].max() >= sunday - REGULAR_SEASON_ENDS
    sure = linked | brackets.isin(brackets[neutral[knockouts.index]])
    last_week = neutral & (late.date >= sunday - NEUTRAL_MEANS_TOURNAMENT)
    return late.index[late.index.isin(knockouts.index[sure]) | last_week]


def _brackets(games: pd.DataFrame) -> Column:
    """A number for each game, shared by the games that a chain of teams links."""
    # Imported here, as it would slow every import of files that have their types.
    from scipy.sparse import coo_array, csgraph

    if games.empty:
        return pd.Series(index=games.index, dtype="int64")
    codes, teams = pd.factorize(pd.concat([games.home_id, games.away_id]))
    home, away = codes.reshape(2, -1)
    meetings = coo_array((np.ones(len(games)), (home, away)), shape=(len(teams), len(teams)))
    return pd.Series(csgraph.connected_components(meetings, directed=False)[1][home], games.index)
