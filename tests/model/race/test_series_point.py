"""A game that can end a series is certain for the side that leads it, and for no other."""

from datetime import UTC, datetime
from functools import cache

import pandas as pd
import pytest

from hoopcast.model.answers.asking import ask_and_wait
from hoopcast.model.data.history import History
from hoopcast.model.leagues import parse_league
from hoopcast.model.pipeline import Request, make_forecast
from hoopcast.model.questions.answer import Question
from hoopcast.model.race.stakes import game_stakes
from tests.bot.club import NAMES, RULES, club_games

NOW = datetime(2027, 3, 20, tzinfo=UTC)


@cache
def semifinal(*herons_won):
    """The Herons and the Beavers play best of three, and every game is listed."""
    games = club_games("postseason").query("game_type == 'regular'")
    results = [*herons_won, None, None, None][:3]
    series = pd.DataFrame(
        {"season": 2027, "date": games.date.max() + pd.Timedelta(days=2 * number)}
        | {"home_id": 2, "away_id": 3, "game_type": "playoff", "status": "scheduled"}
        | ({} if won is None else {"home_score": 69 + 2 * won, "away_score": 70, "status": "final"})
        for number, won in enumerate(results, 1)
    )
    teams = pd.DataFrame({"season": 2027, "team_id": range(1, 7), "name": NAMES})
    league = parse_league("river", RULES.replace('["H"]', '["HHH"]').encode())
    tables = {"games": pd.concat([games, series], ignore_index=True), "teams": teams}
    return make_forecast(History.of(league, tables), Request(sims=500))


@pytest.mark.parametrize(
    ("results", "herons", "beavers"),
    [
        ((), (False, False), (False, False)),
        ((True,), (True, False), (False, True)),
        ((False,), (False, True), (True, False)),
        ((True, False), (True, True), (True, True)),
    ],
)
def test_a_win_secures_the_final_at_series_point_and_a_loss_ends_it_against(
    results, herons, beavers
):
    forecast = semifinal(*results)
    game = forecast.upcoming[0]
    for team, (secures, ends) in (2, herons), (3, beavers):
        swings = forecast.swings.of(forecast.positions[team], [game.draw])
        final, title = map(swings.goals.index, ("final", "champion"))
        win, loss = (swings.if_home_wins[0], swings.if_away_wins[0])[:: 1 if team == 2 else -1]
        assert (swings.secures[0, final], swings.secures[0, title]) == (secures, False)
        assert (swings.ends[0, final], swings.ends[0, title]) == (ends, ends)
        assert (win[final] == 1, loss[final] == 0) == (secures, ends)


def test_the_side_that_trails_is_told_that_a_loss_ends_its_season():
    forecast = semifinal(True)
    _, beavers = game_stakes(forecast, forecast.upcoming[0])
    assert beavers.stakes[0].in_words.endswith(" 0% with a loss")


@pytest.mark.parametrize(
    ("results", "text", "is_certain"),
    [
        ((True,), "Herons win their next game", True),
        ((), "Herons win their next 2 games", True),
        ((), "Herons win their next game", False),
    ],
)
def test_a_what_if_that_ends_a_series_is_certain(results, text, is_certain):
    answer = ask_and_wait(Question("whatif", text), [semifinal(*results)], None, NOW)
    shown = str([answer.lead, answer.sections])
    assert ("100%" in shown, ">99%" in shown) == (is_certain, False), shown
