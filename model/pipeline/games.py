"""Describes the season's games for a forecast, each with its prediction and its importance."""

from datetime import date, datetime
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bits, Floats
from hoopcast.model.data.eastern import ONE_DAY
from hoopcast.model.data.schemas import OUTSIDER, plain_values
from hoopcast.model.data.season import Matchups, matchups_of
from hoopcast.model.forecast import WEEK, prediction_of
from hoopcast.model.forecast.parts import Game, Prediction, Team
from hoopcast.model.forecast.swings import Swings
from hoopcast.model.pipeline.projection import Projection
from hoopcast.model.ratings.interface import Predictions, SeasonRatings
from hoopcast.model.simulation.draws import count
from hoopcast.model.simulation.state.groups import counts_in_table

PAIRS_AT_ONCE = 16_000  # Keeps a model's working arrays in the cache.


def listed_games(projection: Projection) -> pd.DataFrame:
    """The games to show, with `draw`, the row that holds each in the simulations."""
    scheduled = projection.state.inputs.schedule.game
    rows = pd.Series(range(len(scheduled)), scheduled)
    return projection.season.games.drop(projection.state.dropped_games).assign(
        draw=rows[rows.index >= 0]
    )


def coming_week(games: pd.DataFrame, through: date) -> dict[int, int]:
    """The games of the seven days from the next day with games.

    Each one's position in `games` maps to its row in the draws.
    """
    ahead = games.draw.notna() & (games.date >= pd.Timestamp(through))
    soon = (ahead & (games.date < games.date[ahead].min() + WEEK)).to_numpy()
    return dict(zip(np.flatnonzero(soon).tolist(), games.draw[soon].astype(int), strict=True))


def describe_games(
    projection: Projection,
    games: pd.DataFrame,
    week: dict[int, int],
    teams: list[Team],
    ratings: dict[str, SeasonRatings],
    model: str,
    published: pd.DataFrame | None,
    now: datetime | None = None,
) -> list[Game]:
    """The forecast's `Game` for each of `games`.

    From tip-off, a game keeps the forecast that was published for it, if there was one.
    """
    unplayed, played = games[~games.played & games.between_members], games[games.rated]
    fixtures = matchups_of(unplayed)
    ahead = {name: _by_row(unplayed, rated.predict(fixtures)) for name, rated in ratings.items()}
    begun = games.rated | _tipped_off(unplayed, projection.through, now).reindex(
        games.index, fill_value=False
    )
    kept = {} if published is None else _as_published(games[begun], published, model)
    predictions = ahead[model] | _by_row(played, ratings[model].pregame) | kept
    ahead[model] = {row: predictions[row] for row in ahead[model]}

    percentile = pd.Series(projection.dynamics.rating).rank(pct=True).to_numpy() * 100
    chance = pd.Series({row: made.home_win_prob for row, made in predictions.items()}, dtype=float)
    chance = chance.reindex(games.index)
    # 1 for a toss-up, 0.85 where the favorite wins 85% of the time, and 0.45 at 99%.
    closeness = (4 * chance * (1 - chance)) ** 0.25
    quality = closeness * 2 / (1 / percentile[games.home] + 1 / percentile[games.away])
    names = np.array([team.name for team in teams], object)
    games = games.assign(quality=quality, **_stakes(projection, games, week))
    counts = games[["home_score", "away_score", "quality", "draw"]].round().astype("Int64")
    fields: dict[str, pd.Series[Any]] = {
        "day": games.date.dt.date,
        "home_id": games.home_id.where(games.home >= 0, OUTSIDER),
        "away_id": games.away_id.where(games.away >= 0, OUTSIDER),
        "home_name": games.home_name.where(games.home < 0, names[games.home]).fillna("Unknown"),
        "away_name": games.away_name.where(games.away < 0, names[games.away]).fillna("Unknown"),
        "tip_time": games.tip_time.dt.to_pydatetime().set_axis(games.index),
        "home_score": counts.home_score.where(games.played),
        "away_score": counts.away_score.where(games.played),
        "overtimes": games.overtimes.fillna(0).astype(int),
        "in_table": counts_in_table(projection.season, games),
        "adjustment": games.boost,
        "quality": counts.quality,
        "draw": counts.draw,
        "reconstructed": begun & ~games.index.isin(list(kept)),
    }
    play_in = [row for table in projection.state.tables for row in table.play_in.rows]
    fields["game_type"] = games.game_type.mask(games.index.isin(play_in), "play_in")
    as_they_are = ["game_id", "neutral", "status", "espn_game_id"]
    fields |= {name: games[name] for name in [*as_they_are, "importance", "conference_importance"]}
    values = map(plain_values, fields.values())
    return [
        Game(
            **dict(zip(fields, row, strict=True)),
            prediction=predictions.get(index),
            by_model={name: made[index] for name, made in ahead.items() if index in made},
        )
        for index, *row in zip(games.index.tolist(), *values, strict=True)
    ]


def _tipped_off(games: pd.DataFrame, through: date, now: datetime | None) -> "pd.Series[bool]":
    """Which games without a result have begun. Not every source says that a game is live."""
    begun = (games.status == "live") | (games.date < pd.Timestamp(through))
    return begun | (games.tip_time <= now) if now else begun


def _as_published(
    games: pd.DataFrame, published: pd.DataFrame, model: str
) -> dict[object, Prediction]:
    same_model = published[published.model == model]
    listed = games[["game_id"]].assign(host=games.home_id).reset_index()
    kept = listed.merge(same_model, on="game_id").set_index("index")
    chance, margin, total = kept[["home_win_prob", "home_margin", "total"]].to_numpy(float).T
    turned = (kept.host == kept.away_id).to_numpy()  # By `with_hosts_at_home`.
    chance, margin = np.where(turned, [1 - chance, -margin], [chance, margin])
    return _by_row(kept, Predictions(chance, margin, total))


def _stakes(
    projection: Projection, games: pd.DataFrame, week: dict[int, int]
) -> dict[str, "pd.Series[float]"]:
    """The importance of each game of the week: the sum of its swings in every team's chance.

    This is Benz's swing factor.
    """
    draws, tables, national = (
        projection.simulation.draws,
        projection.state.tables,
        projection.state.national,
    )

    def pull(outcome: Bits) -> "pd.Series[float]":
        in_doubt = outcome[count(outcome) % draws.sims > 0]
        total = Swings.of(draws, list(week.values()), in_doubt).size.sum(axis=1)
        return pd.Series(total, games.index[list(week)])

    if national is None:
        games_left = any(table.games_left for table in tables)
        importance = pull(draws.of("postseason" if games_left else "champion"))
        return {"importance": importance, "conference_importance": importance[:0]}
    prize = draws.of("title_share").copy()
    for table in tables:
        if not table.games_left:
            prize[table.order] = draws.of("conference_champion")[table.order]
        elif 1 < table.bracket.size <= len(table.order) / 2:  # Getting in is the race.
            prize[table.order] = draws.of("conference_tournament")[table.order]
    goal = "champion" if national.selection.lines else "postseason"
    return {"importance": pull(draws.of(goal)), "conference_importance": pull(prize)}


def _by_row(games: pd.DataFrame, predictions: Predictions) -> dict[object, Prediction]:
    made = map(prediction_of, *(column.tolist() for column in vars(predictions).values()))
    return dict(zip(games.index.tolist(), made, strict=True))


def every_matchup(projection: Projection, ratings: SeasonRatings) -> Floats:
    """Tomorrow's prediction for every pair of teams, as one model's part of `Forecast.matchups`."""
    teams, day = len(projection.season.teams), projection.today + ONE_DAY
    boost, table = projection.season.boost_on(day), np.empty((2, 3, teams * teams), np.float32)
    for hosted, start in product((0, 1), range(0, teams * teams, PAIRS_AT_ONCE)):
        home, away = np.divmod(np.arange(start, min(start + PAIRS_AT_ONCE, teams * teams)), teams)
        pairs = Matchups(
            home,
            away,
            hosted=np.full(len(home), float(hosted)),
            playoff=np.zeros(len(home), bool),
            day=np.full(len(home), np.datetime64(day)),
            boost=boost[home] - boost[away],
        )
        table[hosted, :, start : start + len(home)] = list(vars(ratings.predict(pairs)).values())
    return table.reshape(2, 3, teams, teams)
