"""The season's games, each with its pregame forecast and what is at stake."""

from datetime import date

import numpy as np
import pandas as pd

from model.arrays import Floats
from model.forecast import WEEK, prediction_of
from model.forecast.parts import Game, Prediction
from model.questions.swings import Swings
from model.ratings.interface import Predictions, SeasonRatings
from model.season import Season, matchups_of
from model.simulation.draws import Draws
from model.simulation.setup import Setup
from model.simulation.tables_so_far import counts_in_table
from model.tables import OUTSIDER

GAME_KEY = ["date", "home_id", "away_id"]


def listed_games(season: Season, setup: Setup) -> pd.DataFrame:
    """The games to show, with `draw`, the row that holds each in the simulations."""
    rows = pd.Series(range(len(setup.inputs.schedule.game)), setup.inputs.schedule.game)
    return season.games.drop(setup.moot_games).assign(draw=rows[rows.index >= 0])


def coming_week(games: pd.DataFrame, through: date) -> dict[int, int]:
    """Rows of the draws, by position, for the seven days from the next day with games."""
    ahead = games.draw.notna() & (games.date >= pd.Timestamp(through))
    soon = (ahead & (games.date < games.date[ahead].min() + WEEK)).to_numpy()
    return dict(zip(np.flatnonzero(soon).tolist(), games.draw[soon].astype(int), strict=True))


def describe_games(
    season: Season,
    games: pd.DataFrame,
    names: list[str],
    ratings: dict[str, SeasonRatings],
    model: str,
    published: pd.DataFrame,
    stakes: dict[int, dict[str, float]],
) -> list[Game]:
    unplayed = games[~games.played & (games.home >= 0) & (games.away >= 0)]
    ahead = {
        name: _by_row(unplayed, rated.predict(matchups_of(unplayed)))
        for name, rated in ratings.items()
    }
    played = season.games[season.games.rated]
    predictions = ahead[model] | _by_row(played, ratings[model].pregame)
    # What was really published before a game stands in place of its reconstruction.
    kept = played[GAME_KEY].reset_index().merge(published[published.model == model], on=GAME_KEY)
    columns = kept[["home_win_prob", "home_margin", "total"]].to_numpy(float).T
    predictions |= _by_row(kept.set_index("index"), Predictions(*columns))

    percentile = _percentiles(ratings[model].rating)
    home, away = percentile[games.home], percentile[games.away]
    games = games.assign(
        day=games.date.dt.date,
        tip_time=pd.Series(games.tip_time.dt.to_pydatetime(), dtype=object).to_numpy(),
        quality=np.where(
            (games.home >= 0) & (games.away >= 0), 2 * home * away / (home + away), np.nan
        ),
        in_table=counts_in_table(season, games) & (games.home >= 0) & (games.away >= 0),
    )
    rows = games.astype(object).where(games.notna(), None).to_dict("index")
    return [
        Game(
            day=row["day"],
            home_id=row["home_id"] if row["home"] >= 0 else OUTSIDER,
            away_id=row["away_id"] if row["away"] >= 0 else OUTSIDER,
            home_name=names[row["home"]] if row["home"] >= 0 else row["home_name"] or "Unknown",
            away_name=names[row["away"]] if row["away"] >= 0 else row["away_name"] or "Unknown",
            neutral=row["neutral"],
            status=row["status"],
            game_type=row["game_type"],
            prediction=predictions.get(index),
            tip_time=row["tip_time"],
            espn_game_id=row["espn_game_id"],
            home_score=_whole(row["home_score"]) if row["played"] else None,
            away_score=_whole(row["away_score"]) if row["played"] else None,
            overtimes=_whole(row["overtimes"]) or 0,
            in_table=row["in_table"],
            adjustment=row["boost"],
            by_model={name: made[index] for name, made in ahead.items() if index in made},
            quality=_whole(row["quality"]),
            importance=stakes.get(position, {}).get("importance"),
            conference_importance=stakes.get(position, {}).get("conference_importance"),
            draw=_whole(row["draw"]),
        )
        for position, (index, row) in enumerate(rows.items())
    ]


def stakes_of(week: dict[int, int], setup: Setup, draws: Draws) -> dict[int, dict[str, float]]:
    """Benz's swing factor for each game of the week: its total pull on every team's chances."""
    national = setup.national
    field_is_set = (
        national.series or national.announced if national else not setup.tables[0].games_left
    )
    outcomes = {"importance": draws.of("champion" if field_is_set else "postseason")}
    if national:
        prize = draws.of("title_share").copy()
        for table in setup.tables:
            if not table.games_left:
                prize[table.order] = draws.of("conference_champion")[table.order]
            elif 1 < table.bracket.size <= len(table.order) / 2:  # Getting in is the race.
                prize[table.order] = draws.of("conference_tournament")[table.order]
        outcomes["conference_importance"] = prize
    totals = {
        name: Swings.of(draws, list(week.values()), bits).size.sum(axis=1).tolist()
        for name, bits in outcomes.items()
    }
    return {
        position: {name: total[number] for name, total in totals.items()}
        for number, position in enumerate(week)
    }


def _by_row(games: pd.DataFrame, predictions: Predictions) -> dict[object, Prediction]:
    made = map(prediction_of, *(column.tolist() for column in vars(predictions).values()))
    return dict(zip(games.index.tolist(), made, strict=True))


def _percentiles(rating: Floats) -> Floats:
    return 100 * (rating.argsort(kind="stable").argsort() + 1) / len(rating)


def _whole(number: float | None) -> int | None:
    return None if number is None else round(number)
