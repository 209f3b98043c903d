"""Each team's names, ratings, record and odds."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from model.arrays import Bools, Floats, Ints
from model.directory import directory
from model.forecast import WEEK
from model.forecast.parts import Adjustment, Resume, Team
from model.questions.swings import goal_of, rooting_guides
from model.ratings.interface import SeasonRatings
from model.resume import Resumes
from model.season import Season
from model.simulation.run import Simulation
from model.simulation.setup import Setup, tally
from model.simulation.tables_so_far import counts_in_table
from model.tables import POSTSEASON_TYPES

Fields = dict[str, list[Any]]  # Some of `Team`'s fields, each with a value for every team.


@dataclass(frozen=True)
class Rated:
    """What the models say of a season."""

    by_model: dict[str, SeasonRatings]
    model: str
    timeline_days: list[date]
    next_season: dict[int, float]  # By team id.

    @property
    def chosen(self) -> SeasonRatings:
        return self.by_model[self.model]


def describe_teams(*groups: Fields) -> list[Team]:
    fields = {name: values for group in groups for name, values in group.items()}
    return [
        Team(**dict(zip(fields, row, strict=True))) for row in zip(*fields.values(), strict=True)
    ]


def identities(league_key: str, season: Season) -> Fields:
    """What the season's own tables say of a team, or else the shipped directory."""
    shipped = directory(league_key)
    teams = season.teams.astype(object).where(season.teams.notna(), None).to_dict("records")
    known = [vars(shipped[team["team_id"]]) if team["team_id"] in shipped else {} for team in teams]

    def first_known(column: str) -> list[Any]:
        return [team[column] or usual.get(column) for team, usual in zip(teams, known, strict=True)]

    ids = season.team_ids.tolist()
    return {
        "team_id": ids,
        "name": [name or f"Team {id_}" for name, id_ in zip(first_known("name"), ids, strict=True)],
        "nickname": [nickname or "" for nickname in first_known("nickname")],
        "abbreviation": [short or "" for short in first_known("abbreviation")],
        "color": first_known("color"),
        "aliases": [(usual["name"], *usual["aliases"]) if usual else () for usual in known],
    }


def strengths(season: Season, rated: Rated, through: date) -> Fields:
    chosen, count = rated.chosen, len(season.teams)
    week_ago = max(bisect_right(rated.timeline_days, through - WEEK) - 1, 0)
    ranks = {name: _ranks(other.rating) for name, other in rated.by_model.items()}
    results = season.results
    teams, opponents = np.append(results.home, results.away), np.append(results.away, results.home)
    faced = pd.Series(chosen.rating[opponents]).groupby(teams).mean().reindex(range(count))

    def values(array: Floats | None) -> list[float | None]:
        listed = [math.nan] * count if array is None else array.tolist()
        return [None if math.isnan(value) else value for value in listed]

    return {
        "rank": ranks[rated.model],
        "rating": values(chosen.rating),
        "offense": values(chosen.offense),
        "defense": values(chosen.defense),
        "tempo": values(chosen.tempo),
        "uncertainty": values(None if chosen.uncertainty is None else chosen.uncertainty[-1]),
        "prior_share": values(chosen.prior_share),
        "preseason": values(chosen.timeline[0]),
        "preseason_uncertainty": values(chosen.preseason_uncertainty),
        "prior_parts": [
            {name: float(part[team]) for name, part in chosen.prior_parts.items()}
            for team in range(count)
        ],
        "week_change": values(chosen.rating - chosen.timeline[week_ago]),
        "next_season": [rated.next_season.get(team) for team in season.team_ids.tolist()],
        "by_model": [
            {name: (ranks[name][team], float(r.rating[team])) for name, r in rated.by_model.items()}
            for team in range(count)
        ],
        "schedule_strength": values(faced.to_numpy()),
        "adjustments": _adjustments(season, rated.timeline_days[0]),
    }


def _adjustments(season: Season, since: date) -> list[list[Adjustment]]:
    by_team: dict[int, list[Adjustment]] = {team: [] for team in season.team_ids.tolist()}
    for row in season.adjustments.fillna({"note": ""}).to_dict("records"):
        first, last = row["first_day"].date(), row["last_day"].date()
        if row["team_id"] in by_team and last >= since:
            by_team[row["team_id"]].append(
                Adjustment(first_day=first, last_day=last, points=row["points"], note=row["note"])
            )
    return list(by_team.values())


def results_so_far(season: Season, setup: Setup) -> Fields:
    games, count = season.games[season.games.played], len(season.teams)
    between_members = (games.home >= 0) & (games.away >= 0)
    standing = {
        team: (table.key, place, table.decided_by.get(team))
        for table in setup.tables
        for place, team in enumerate(table.order, 1)
    }
    table, place, tiebreaker = zip(
        *(standing.get(t, (None,) * 3) for t in range(count)), strict=True
    )
    table_records = _records(season, games[counts_in_table(season, games) & between_members])
    return {
        "record": _records(season, games[games.game_type == "regular"]),
        "overall_record": _records(
            season, games[games.game_type.isin(["regular", *POSTSEASON_TYPES])]
        ),
        "table_record": table_records,
        "table": list(table),
        "place": list(place),
        # Teams that have yet to play are level, but nothing has been decided.
        "tiebreaker": [
            step if sum(r) else None for step, r in zip(tiebreaker, table_records, strict=True)
        ],
        "resume": _resumes(season, setup),
    }


def _records(season: Season, games: pd.DataFrame) -> list[tuple[int, int]]:
    home_won = games.home_score > games.away_score
    wins = tally(season, games.home.where(home_won, games.away))
    losses = tally(season, games.away.where(home_won, games.home))
    return list(zip(wins.tolist(), losses.tolist(), strict=True))


def _resumes(season: Season, setup: Setup) -> list[Resume | None]:
    if season.rules.national is None or not len(season.results):
        return [None] * len(season.teams)
    resumes = Resumes(
        season.games[season.games.rated], setup.inputs.dynamics, season.rules.national
    )
    above_bubble, strength, _ = resumes.measures()
    quadrants = resumes.quadrant_records().tolist()
    return [
        Resume(
            rank=rank,
            wins_above_bubble=float(above_bubble[team]),
            strength_of_record=float(strength[team]),
            quadrants=list(map(tuple, quadrants[team])),
        )
        for team, rank in enumerate(_ranks(above_bubble))
    ]


def prospects(
    season: Season,
    setup: Setup,
    simulation: Simulation,
    proved: dict[str, Bools],
    week: dict[int, int],
    so_far: Fields,
) -> Fields:
    inputs, draws = setup.inputs, simulation.draws
    schedule, count = inputs.schedule, len(season.teams)
    wins = simulation.wins @ np.arange(simulation.wins.shape[1])
    left = tally(season, schedule.home[schedule.regular], schedule.away[schedule.regular])
    games = np.sum(so_far["record"], axis=1) + inputs.outsider_games + left
    home, away = schedule.home[schedule.in_table], schedule.away[schedule.in_table]
    home_wins = draws.home_win_shares()[schedule.in_table]
    table_record = np.array(so_far["table_record"], float)
    for side, share in ((home, home_wins), (away, 1 - home_wins)):
        np.add.at(table_record, side, np.column_stack([share, 1 - share]))
    odds = [dict(zip(draws.outcome_keys, team, strict=True)) for team in draws.odds().T.tolist()]
    goals = [goal_of(team) for team in odds]
    sizes = {team: len(table.order) for table in setup.tables for team in table.order}
    return {
        "projected_wins": wins.tolist(),
        "projected_losses": (games - wins).tolist(),
        "projected_table_record": list(map(tuple, table_record.tolist())),
        "win_chances": [simulation.wins[t, : games[t] + 1].tolist() for t in range(count)],
        "place_chances": [simulation.places[t, : sizes.get(t, 0)].tolist() for t in range(count)],
        "seed_chances": [[]] * count if simulation.seeds is None else simulation.seeds.tolist(),
        "odds": odds,
        "proved": [frozenset(k for k in draws.outcome_keys if proved[k][t]) for t in range(count)],
        "goal": goals,
        "rooting": rooting_guides(draws, week, goals),
    }


def _ranks(values: Floats) -> list[int]:
    ranks: Ints = (-values).argsort(kind="stable").argsort() + 1
    return [int(rank) for rank in ranks]
