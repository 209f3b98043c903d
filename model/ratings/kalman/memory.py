"""What the model remembers of each team from one season to the next."""

from dataclasses import replace

import numpy as np
import pandas as pd

from model.arrays import Floats
from model.ratings.interface import Carried
from model.ratings.yusag.least_squares import Coefficients, fit_scores
from model.season import Results, Season

MEASURES = ("pace", "total", "margin")
LAGS = ("last", "before", "usual")
# A team's numbers are against an average opponent. `league` is home court for the margin, and
# the average game for the others; it is 0 while no game has shown it.
COLUMNS = [f"{measure}_{lag}" for measure in reversed(MEASURES) for lag in (*LAGS, "league")]

REGULATION_MINUTES = 40
OVERTIME_MINUTES = 5
STEADYING_GAMES = 3  # The weight of a team's past beside a season's games, for short seasons.
USUAL_WEIGHT = 0.25  # Of each season in the running average of those before it.
HOME_COURT_GAMES = 600  # The weight of the remembered home court beside a season's games.


def recalled(carried: Carried | None) -> pd.DataFrame:
    """A row for each remembered team, by id."""
    teams = carried.teams if carried else {}
    return pd.DataFrame(list(teams.values()), pd.Index(teams, dtype=int), COLUMNS, dtype=float)


def game_length(results: Results) -> Floats:
    """In units of a game without overtime."""
    return 1 + np.nan_to_num(results.overtimes) * OVERTIME_MINUTES / REGULATION_MINUTES


def after_season(season: Season, memory: pd.DataFrame) -> pd.DataFrame:
    """The memory of each member once `season` is added. Other teams are kept for one more."""
    results, size = season.results, len(season.teams)
    past = memory.reindex(season.team_ids)
    length = game_length(results)
    timed = results[np.isfinite(results.possessions)]
    scores = _least_squares(results, results.home_score / length, results.away_score / length, size)
    half_pace = timed.possessions / game_length(timed) / 2
    pace = _least_squares(timed, half_pace, half_pace, size)
    outcomes = {
        "margin": (results, scores.rating, scores.home_court),
        "total": (results, scores.offense - scores.defense, _average_game(scores)),
        "pace": (timed, pace.offense - pace.defense, _average_game(pace)),
    }
    columns = {}
    for measure, (games, fitted, league) in outcomes.items():
        played = np.bincount(np.append(games.home, games.away), minlength=size)
        last, usual = (past[f"{measure}_{lag}"].to_numpy() for lag in ("last", "usual"))
        latest = fitted + (np.nan_to_num(last) - fitted) * _share(STEADYING_GAMES, played)
        last, usual = (np.where(np.isnan(past), latest, past) for past in (last, usual))
        remembered = league_number(memory, measure)
        weight = HOME_COURT_GAMES if measure == "margin" else STEADYING_GAMES
        if remembered:
            league += (remembered - league) * weight / (weight + len(games))
        columns |= {
            f"{measure}_last": latest,
            f"{measure}_before": last,
            f"{measure}_usual": usual + USUAL_WEIGHT * (last - usual),
            f"{measure}_league": np.full(size, league),
        }
    return pd.DataFrame(columns, past.index)[COLUMNS]


def league_number(memory: pd.DataFrame, measure: str) -> float:
    return float(memory[f"{measure}_league"].median()) if len(memory) else 0.0


def _share(weight: float, played: Floats) -> Floats:
    return weight / (weight + played)


def _average_game(fit: Coefficients) -> float:
    return 2 * fit.baseline + (fit.home_offense - fit.home_defense)


def _least_squares(games: Results, home: Floats, away: Floats, size: int) -> Coefficients:
    level = float(np.mean(home + away)) / 2 if len(games) else 0.0
    average = Coefficients(np.zeros(size), np.zeros(size), level, 0, 0)
    if not len(games):
        return average
    return fit_scores(
        replace(games, home_score=home, away_score=away), np.ones(len(games)), average
    )
