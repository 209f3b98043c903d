from datetime import UTC, date, datetime, timedelta
from itertools import product
from math import prod

import pytest
from msgspec.structs import replace

from hoopcast.model.answers.asking import ask
from hoopcast.model.answers.games.spreads import cover_chances
from hoopcast.model.live.record import LiveGame, LiveRecord, Moment
from hoopcast.model.plain_words.days import read_days
from hoopcast.model.questions import phrases
from hoopcast.model.questions.answer import Question
from hoopcast.terminal import csv_of, json_of, text_of
from tests.bot.club import DAYS_PLAYED, club_forecast

NOW = datetime(2027, 3, 14, 15, tzinfo=UTC)


def answer(forecast, text):
    return ask(Question("ask", text), [forecast], None, NOW)


@pytest.fixture
def men(demo_forecasts):
    return demo_forecasts["ncaam"]


@pytest.mark.parametrize(
    ("text", "past", "days"),
    [
        ("this weekend", False, "2026-02-06..2026-02-08"),
        ("this weekend", True, "2026-01-30..2026-02-01"),
        ("this week", False, "2026-02-02..2026-02-08"),
        ("saturday", False, "2026-02-07"),
        ("saturday", True, "2026-01-31"),
        ("in february", False, "2026-02-01..2026-02-28"),
    ],
)
def test_time_words(text, past, days):
    assert str(read_days(text, date(2026, 2, 2), past)) == days


@pytest.mark.parametrize("phase", DAYS_PLAYED)
def test_every_view_has_an_answer_in_every_phase(phase):
    for text in (
        *("Pike schedule", "Pike last game", "Pike tonight", "Pike title odds", "Pike seed"),
        *("who wins it all", "seeds", "bubble", "top 3", "best defense", "any upsets"),
        *("Pike -3.5 Herons", "games this weekend", "how far will Pike go"),
        *("longest win streak", "biggest upsets this season", "Pike Herons neutral"),
    ):
        found = answer(club_forecast(phase), text)
        assert "None" not in text_of(found), text
        assert json_of(Question("ask"), found)
        assert csv_of(found)


def test_a_game_just_played_gets_its_result(men):
    game = next(g for g in reversed(men.games) if g.played and g.prediction)
    only = replace(men, games=[game])
    names = f"{game.home_name} vs {game.away_name}"
    found = answer(only, names)
    assert found.lead[0] == (phrases.final_score(game),)
    assert "No such game" not in text_of(found)
    assert found.figures["neutral"]
    assert found.figures["last_game"]["home_score"] == game.home_score
    long_ago = replace(only, through=game.day + timedelta(30))
    assert "No such game" in text_of(answer(long_ago, names))
    assert answer(long_ago, f"{names} last game").figures["home_score"] == game.home_score


def test_a_day_without_a_game_is_not_passed_off_as_one_with(men):
    first = next(game for game in phrases.games_of(men, 43) if not game.played)
    later = replace(men, games=[replace(first, day=men.through + timedelta(5))])
    assert answer(later, "Yale tonight").lead[0][0].startswith("No Yale game on")


def test_the_score_during_a_game_is_that_games(men):
    game = next(game for game in phrases.games_of(men, 43) if not game.played)
    games = [replace(game, status="live") if each is game else each for each in men.games]
    names = ("game_id", "day", "home_id", "away_id", "home_name", "away_name", "neutral", "quality")
    on = LiveGame(
        **{name: getattr(game, name) for name in names},
        periods=2,
        pregame=0.5,
        moments=[Moment(NOW, "playing", 1, 600, 20, 4, 0.9)],
        seen_at=NOW,
    )
    live = {"ncaam": LiveRecord("ncaam", [on])}
    question = Question("ask", "what's the Yale score")
    found = ask(question, [replace(men, games=games)], None, NOW, live=live)
    assert found.figures["live"]["home_score"] == 20
    assert "20" in found.lead[0][0]


def test_goals_schedules_and_orders_are_the_forecasts_own(men):
    yale = men.team(43)
    assert answer(men, "Yale to win the Ivy").lead[0] == (
        f"Share of Ivy title: {phrases.chance(yale, 'title_share')}",
    )
    listed = answer(men, "Yale schedule").sections
    assert sum(len(section.rows) for section in listed) == len(phrases.games_of(men, 43))
    top = answer(men, "top 25").figures["teams"]
    assert [row["rank"] for row in top] == list(range(1, 26))
    best, worst = (answer(men, f"{end} defense").figures["teams"] for end in ("best", "worst"))
    assert best[0]["team_id"] == worst[-1]["team_id"]
    assert best[0]["defense"] > 0 > worst[0]["defense"]
    bubble = [row["team_id"] for row in answer(men, "bubble").figures["teams"]]
    assert {men.bubble.last_in[-1], men.bubble.first_out[0]} <= set(bubble)


def test_a_spread_is_covered_by_one_side_or_lands():
    # A margin of 6 at 69.15% is half of a standard deviation of 12.
    assert cover_chances(0.6915, 6, -5.5) == (pytest.approx(0.5166, abs=1e-3), 0)
    assert cover_chances(0.6915, 6, -0.5)[0] == pytest.approx(0.6915)
    for chance, margin, line in [(0.7, 6, -7), (0.7, 6, 0), (0.5, 0, 3), (1.0, 60, -1)]:
        covers, push = cover_chances(chance, margin, line)
        assert covers + push + cover_chances(1 - chance, -margin, -line)[0] == pytest.approx(1)


def test_a_series_agrees_with_every_way_that_it_can_go(demo_forecasts):
    wnba = demo_forecasts["wnba"]
    one, other = map(wnba.team, wnba.tables[0].team_ids[0:6:5])
    home = wnba.predict(one.team_id, other.team_id, False).home_win_prob
    away = 1 - wnba.predict(other.team_id, one.team_id, False).home_win_prob
    games = [home, home, away, away, home]
    expected = sum(
        prod(p if won else 1 - p for p, won in zip(games, way, strict=True))
        for way in product([0, 1], repeat=5)
        if sum(way) >= 3
    )
    found = answer(wnba, f"{other.name} {one.name} series")
    assert found.figures["first_id"] == one.team_id
    assert found.figures["by_length"][5] == pytest.approx(expected)
