"""Finds data that cannot be true: too many games, box totals that do not add up, future results.

Such rows stay in the store, where a correction or a better source can mend them. They are set aside
whenever the model reads it.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools
from hoopcast.model.data.schemas import BOX_TOTALS, OUTSIDER, PENDING, PLAYED
from hoopcast.model.data.season import RESULT_COLUMNS
from hoopcast.model.leagues import BUILT_IN
from hoopcast.store.box_totals import possessions
from hoopcast.store.database import ResultsDatabase
from hoopcast.store.records import SetAside
from hoopcast.store.sides import SIDES


@dataclass(frozen=True)
class ScheduleLimits:
    """The most games that a team can play in a few days, and how early a result can be."""

    games: Mapping[int, int]  # By a number of days in a row, the most for one team.
    days_ahead: int  # By how much a result's date can be ahead of the US Eastern day.


# The real seasons, since 1997, reach 2 games in a day and 7 in ten days.
BUILT_IN_LIMITS = ScheduleLimits({1: 4, 10: 12}, days_ahead=0)
# A club may play two weekend tournaments of eight short games and twice between them, in any zone.
OWN_LIMITS = ScheduleLimits({1: 8, 10: 18}, days_ahead=1)
DAYS_BETWEEN_TEAMS = 10**7  # Puts every team's days on one line, far from the next team's.
LATECOMERS = "latecomers"  # The name of their document.

# The sides take turns with the ball. In 171,000 real games their estimates differ by 35 at most.
WIDEST_POSSESSION_GAP = 36
FEWEST_POSSESSIONS, MOST_POSSESSIONS = 15, 180  # Real: 40 to 128. A club's game may be short.
MOST_POINTS_A_POSSESSION = 2.5  # Real: 1.77.


def limits_of(league_key: str) -> ScheduleLimits:
    return BUILT_IN_LIMITS if league_key in BUILT_IN else OWN_LIMITS


def latecomers(database: ResultsDatabase, league_key: str) -> list[int]:
    """The keys of the games that overfilled a schedule when they arrived."""
    return database.document(league_key, LATECOMERS, list[int], [])


def without_impossible(
    games: pd.DataFrame, limits: ScheduleLimits, latecomers: Collection[int], today: date
) -> tuple[pd.DataFrame, list[SetAside]]:
    """The games that the model may read, and what was set aside.

    Of an overfull schedule, the `latecomers` go first. If that is not enough, nothing tells the
    real games from the rest, and all go.
    """
    games, found = without_future_results(games, today, limits)
    for suspects in (games.game_key.isin(latecomers), pd.Series(True, games.index)):
        if not (crowds := list(overfull_schedules(games, limits))):
            break
        aside = pd.Series(False, games.index)
        for rows, cause in crowds:
            if len(chosen := rows.index[suspects[rows.index]]):
                aside[chosen] = True
                text = f"{cause} Set aside: {len(chosen)} of them."
                found.append(SetAside("games", int(rows.season.max()), text))
        games = games[~aside]
    faulty, notes = faulty_boxes(games)
    if notes:
        games = games.copy()
        games.loc[faulty, [*BOX_TOTALS, "possessions"]] = np.nan
    return games, found + notes


def overfull_schedules(
    games: pd.DataFrame, limits: ScheduleLimits
) -> Iterator[tuple[pd.DataFrame, str]]:
    """For each team that has too many games in too few days, those games, and that in words."""
    # Forfeits are left out, as a withdrawn team's may all be entered on one day.
    on = np.flatnonzero(games.status.isin(["final", *PENDING]))
    row = np.tile(on, len(SIDES))
    team = np.concatenate([games[f"{side}_id"].to_numpy()[on] for side in SIDES])
    row, team = row[team != OUTSIDER], team[team != OUTSIDER]
    day = games.date.to_numpy().astype("datetime64[D]").astype("int64")[row]
    moment = pd.factorize(team)[0] * DAYS_BETWEEN_TEAMS + day
    order = moment.argsort()
    row, team, moment = row[order], team[order], moment[order]
    over = np.zeros(len(row), bool)
    for days, most in limits.games.items():
        first = np.flatnonzero(moment[most:] - moment[:-most] < days)
        over[first[:, None] + np.arange(most + 1)] = True
    for team_id in np.unique(team[over]).tolist():
        rows = games.iloc[row[over & (team == team_id)]]
        start, end = rows.date.min(), rows.date.max()
        when = f"on {end:%Y-%m-%d}" if start == end else f"from {start:%Y-%m-%d} to {end:%Y-%m-%d}"
        name = _name(rows.iloc[0], "home" if rows.home_id.iloc[0] == team_id else "away")
        yield rows, f"{name} cannot have {len(rows)} games {when}."


def faulty_boxes(games: pd.DataFrame) -> tuple[Bools, list[SetAside]]:
    """Which games have impossible box totals or possessions, and a note for each kind of fault."""
    home, away = (possessions(games, side) for side in SIDES)
    pace, top_score = games.possessions, np.maximum(games.home_score, games.away_score)
    faults = {
        f"the two sides' possessions differ by more than {WIDEST_POSSESSION_GAP}": (
            (home - away).abs() > WIDEST_POSSESSION_GAP
        ),
        f"the possessions are not between {FEWEST_POSSESSIONS} and {MOST_POSSESSIONS}": (
            (pace < FEWEST_POSSESSIONS) | (pace > MOST_POSSESSIONS)
        ),
        "the possessions are too few for the score": top_score > MOST_POINTS_A_POSSESSION * pace,
        "a side has too few shots for its points or rebounds": (
            _too_few_shots(games, "home") | _too_few_shots(games, "away")
        ),
    }
    final = (games.status == "final").to_numpy()
    faulty, notes = np.zeros(len(games), bool), []
    for cause, where in faults.items():
        if (new := np.asarray(where) & final & ~faulty).any():
            text = f"Box totals set aside, as {cause}: {_listing(games[new])}. The score counts."
            notes.append(SetAside("box_totals", int(games.season[new].max()), text))
            faulty |= new
    return faulty, notes


def _too_few_shots(games: pd.DataFrame, side: str) -> "pd.Series[bool]":
    score, fga, fta, oreb = (games[f"{side}_{total}"] for total in ("score", "fga", "fta", "oreb"))
    return (score > 3 * fga + fta) | (oreb > fga + fta)


def without_future_results(
    games: pd.DataFrame, today: date, limits: ScheduleLimits
) -> tuple[pd.DataFrame, list[SetAside]]:
    """The games with no result that is still to come `today`, and a note on any.

    Such a game stays as a fixture, unless that would open a season with nothing else in it.
    """
    counts_from = games.date - pd.Timedelta(days=limits.days_ahead)
    early = games.status.isin(PLAYED) & (counts_from > pd.Timestamp(today))
    if not early.any():
        return games, []
    text = f"A result dated in the future does not count: {_listing(games[early])}."
    note = SetAside("future", int(games.season[early].max()), text, counts_from[early].min().date())
    games = games.assign(status=games.status.mask(early, "scheduled"))
    games.loc[early, RESULT_COLUMNS] = np.nan
    return games[games.season.isin(games.season[~early])], [note]


def _listing(games: pd.DataFrame) -> str:
    """The latest game by name, and how many more there are."""
    game = games.sort_values("date").iloc[-1]
    more = f", and {len(games) - 1:,} more" if len(games) > 1 else ""
    return f"{_name(game, 'away')} at {_name(game, 'home')} on {game.date:%Y-%m-%d}{more}"


def _name(game: "pd.Series[str]", side: str) -> str:
    name = game[f"{side}_name"]
    return name if pd.notna(name) else f"Team {game[f'{side}_id']}"
