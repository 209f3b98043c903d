import csv
import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from msgspec.structs import replace

from hoopcast.model.answers.asking import ask
from hoopcast.model.errors import UserError
from hoopcast.model.plain_words.days import read_day
from hoopcast.model.questions.answer import Question
from hoopcast.model.questions.registry import QUESTIONS
from hoopcast.model.wording import formatting
from hoopcast.terminal import csv_of, json_of, text_of
from tests.bot.club import DAYS_PLAYED, club_forecast
from tests.bot.server import eastern, with_tip_times

NOW = datetime(2027, 3, 14, 15, tzinfo=UTC)
TEXTS = {"odds": "Beavers Pike", "team": "Pike", "root": "Herons", "whatif": "Beavers beat Herons"}
TEXTS["ask"] = "will Pike win the title?"


def answer(forecast, kind, text="", now=NOW, **more):
    return ask(Question(kind, text, **more), [forecast], None, now)


def said(*question, **more):
    return text_of(answer(*question, **more))


@pytest.mark.parametrize(
    ("phase", "model"),
    [*((phase, "kalman") for phase in DAYS_PLAYED), ("regular", "elo"), ("regular", "yusag")],
)
def test_every_question_has_an_answer_in_every_phase_and_model(phase, model):
    forecast = club_forecast(phase, model)
    assert forecast.phase == phase
    for kind in QUESTIONS.keys() - ({"whatif"} if phase == "final" else set()):
        found = answer(forecast, kind, TEXTS.get(kind, ""))
        text = text_of(found)
        assert forecast.data_note in text
        assert not re.search(r"\b(None|nan)\b", text)
        assert json.loads(json_of(Question(kind), found))["league"] == "river"
        header, *rows = csv.reader(csv_of(found).splitlines())
        assert len(set(header)) == len(header) > 3
        assert all(row[-3:-1] == ["river", str(forecast.through)] for row in rows)


def test_elo_has_no_sides_or_score_and_yusag_explains_its_sides():
    elo, yusag = club_forecast("regular", "elo"), club_forecast("regular", "yusag")
    assert "projected score" not in said(elo, "odds", "Beavers Pike")
    assert "Offense" not in said(elo, "team", "Pike")
    assert "projected score" in said(yusag, "odds", "Beavers Pike")
    assert "Offense" in said(yusag, "team", "Pike")
    assert "not tempo-free" in said(yusag, "team", "Pike")


def test_bare_names_mean_the_next_meeting_and_at_fixes_the_venue():
    forecast = club_forecast()
    game = next(g for g in forecast.upcoming if {g.home_id, g.away_id} == {3, 4})
    for text in ("Beavers Pike", "pike vs beavers", "Beavers at Pike"):
        figures = answer(forecast, "odds", text).figures
        assert (figures["home_id"], figures["neutral"], figures["date"]) == (4, False, game.day)
        assert figures["home_win_prob"] == game.prediction.home_win_prob
    elsewhere = answer(forecast, "odds", "Pike @ Beavers").figures
    assert (elsewhere["home_id"], elsewhere["neutral"], elsewhere["date"]) == (3, False, None)
    assert elsewhere["home_win_prob"] > 1 - game.prediction.home_win_prob
    assert answer(club_forecast("final"), "odds", "Pike Beavers").figures["neutral"]


def test_during_an_outage_the_next_game_is_not_one_that_must_have_ended():
    forecast = club_forecast()
    first = next(game for game in forecast.upcoming if {game.home_id, game.away_id} == {3, 4})
    rematch = replace(first, day=first.day + timedelta(2), game_id="rematch")
    others = [game for game in forecast.games if game.day <= first.day]
    forecast = replace(forecast, games=[*others, rematch])
    for text in ("Beavers at Pike", "Pike"):
        assert answer(forecast, "odds", text, eastern(first.day, 9)).figures["date"] == first.day
        later = answer(forecast, "odds", text, eastern(first.day + timedelta(1), 9))
        assert later.figures["date"] == rematch.day


def test_the_stakes_are_each_sides_own():
    text = said(club_forecast(), "odds", "Beavers Pike")
    stakes = re.findall(r"(\d+)% now, >?(\d+)% with a win, <?(\d+)% with a loss", text)
    assert len(stakes) == 4
    assert all(int(loss) < int(now) < int(win) for now, win, loss in stakes)


def test_a_game_under_way_says_so_unless_the_season_is_made_up():
    forecast = with_tip_times(club_forecast())
    tip = eastern(date(2027, 3, 15), 19)
    assert "7:00 PM ET" in said(forecast, "odds", "Beavers Pike", tip - timedelta(minutes=1))
    assert re.search("Under way.*odds are pregame", said(forecast, "odds", "Beavers Pike", tip))
    assert "No result yet" in said(forecast, "odds", "Beavers Pike", tip + timedelta(hours=5))
    made_up = said(replace(forecast, simulated=True), "odds", "Beavers Pike", tip)
    assert "Under way" not in made_up
    assert "Simulated" in made_up


def test_certainty_is_shown_only_when_proved():
    forecast = club_forecast("postseason")
    assert re.search(r"Otters +\d+% +✓", said(forecast, "playoffs"))
    assert "Newts" not in said(forecast, "playoffs")
    unproved = replace(forecast, teams=[replace(t, proved=frozenset()) for t in forecast.teams])
    for kind in QUESTIONS.keys() - {"whatif"}:  # A supposed result proves what follows from it.
        text = said(unproved, kind, TEXTS.get(kind, ""))
        # The game to come is a knockout, so a loss does prove the end.
        assert not re.search(r"(?<![\d.])(100|0)%(?! if not| with a loss)|✓", text), text


def test_an_adjustment_is_named_where_it_counts():
    forecast = club_forecast(adjusted=True)
    for kind, text in [
        ("odds", "Beavers Pike"),
        ("team", "Beavers"),
        ("games", ""),
        ("playoffs", ""),
    ]:
        assert "Beavers is adjusted by −4.0 points" in said(forecast, kind, text)
    assert "adjusted" not in said(forecast, "games", day="March 23")


def test_an_unconfirmed_format_is_called_assumed():
    assert "assumed" in said(club_forecast(), "bracket")
    assert "assumed" in said(club_forecast(), "playoffs")


def test_the_bracket_tells_results_from_picks():
    text = said(club_forecast("postseason"), "bracket")
    assert re.search(r"\(1\) Otters +beat \(4\) Pike", text)
    assert re.search(r"\(2\) Herons \d+% +over \(3\) Beavers", text)
    assert "Champion: Otters" in said(club_forecast("final"), "bracket")


def test_a_rooting_guide_picks_the_teams_own_wins():
    games = answer(club_forecast(), "root", "Herons").figures["games"]
    assert any(game["winner_id"] == 2 for game in games)
    assert all(game["loser_id"] != 2 and game["if_so"] > game["if_not"] for game in games)


def test_a_team_with_nothing_at_stake_is_still_named():
    for kind, text in [("root", "Newts"), ("whatif", "Newts miss the playoffs")]:
        assert "Everything is settled for Newts" in said(club_forecast("postseason"), kind, text)


def test_the_national_race_pictures_what_its_leaders_are_still_playing_for(demo_forecasts):
    bars = answer(demo_forecasts["ncaaw"], "playoffs").picture.bars
    assert len({bar.label for bar in bars[:10]}) > 5


def test_an_empty_day_gives_the_next_with_games_unless_it_was_asked_for():
    assert answer(club_forecast(), "games").figures["date"] == date(2027, 3, 15)
    assert answer(club_forecast(), "games", day="today").figures["games"] == []
    off_season = answer(club_forecast("final"), "games", now=NOW + timedelta(100))
    assert off_season.figures["date"] == date(2027, 3, 29)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Tomorrow", "2027-01-03"),
        ("saturday", "2027-01-02"),
        ("fri", "2027-01-08"),
        ("last night", "2027-01-01"),
        ("Last Saturday", "2026-12-26"),
        ("next sat", "2027-01-09"),
        ("this Monday", "2027-01-04"),
        ("Dec 30", "2026-12-30"),
        ("2/7", "2027-02-07"),
        ("2025-03-01", "2025-03-01"),
    ],
)
def test_days_as_people_write_them(text, day):
    assert read_day(text, date(2027, 1, 2)) == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("text", "today", "day"),
    [
        ("Feb 29", "2028-02-20", "2028-02-29"),
        ("on the 3rd", "2027-01-28", "2027-02-03"),
        ("on the 31st", "2027-02-02", "2027-01-31"),
    ],
)
def test_a_date_is_the_nearest_that_exists(text, today, day):
    assert read_day(text, date.fromisoformat(today)) == date.fromisoformat(day)


@pytest.mark.parametrize("text", ["someday", "Feb 30", "9" * 30])
def test_a_wrong_day_is_a_mistake(text):
    with pytest.raises(UserError, match="not a day"):
        read_day(text, date(2027, 1, 2))


def test_pages_cover_the_league_once(demo_forecasts):
    forecast = demo_forecasts["ncaam"]
    pages = [answer(forecast, "rankings", page=number).page for number in range(1, 20)]
    assert [team for page in pages for team in page.items] == forecast.ranked
    assert answer(forecast, "rankings", page=999).page.number == pages[0].count


@pytest.mark.parametrize("as_of", ["2026-02-01", None])
def test_a_real_season_is_answered_with_the_forecasts_numbers(real_forecast, as_of):
    forecast = real_forecast("ncaam", as_of)
    yale = next(team for team in forecast.teams if team.name == "Yale")
    assert formatting.rating(yale.rating, forecast.model) in said(forecast, "rankings", "Ivy")
    bid = formatting.percent(yale.odds["postseason"]) if as_of else "–"
    assert re.search(f"Yale .* {bid}$", said(forecast, "playoffs", "Ivy"), re.MULTILINE)
    assert "Final Four" in said(forecast, "bracket")
    assert "Semifinals" in said(forecast, "bracket", "Ivy")


def test_another_venue_has_the_numbers_of_asking_for_it():
    forecast = club_forecast("preseason")
    here = answer(forecast, "odds", "Beavers at Pike").picture.odds
    there = answer(forecast, "odds", "Pike at Beavers").picture.odds
    for one, other in [(here, there), (there, here)]:
        assert one.other_venues[-1][1].home_margin == -other.prediction.home_margin
        assert one.other_venues[-1][1].home_win_prob == 1 - other.prediction.home_win_prob


def test_a_reconstructed_forecast_is_not_called_pregame():
    forecast = club_forecast()
    published = replace(forecast, games=[replace(g, reconstructed=False) for g in forecast.games])
    texts = [said(each, "games", day="March 13") for each in (forecast, published)]
    assert [("% pregame" in text, "reconstructed" in text) for text in texts] == [
        (False, True),
        (True, False),
    ]


def test_an_off_season_matchup_names_the_ratings_that_it_uses():
    assert "with the final 2027 ratings" in said(club_forecast("final"), "odds", "Pike Beavers")


@pytest.mark.parametrize(("kind", "text"), [("team", "Houston"), ("odds", "Houston Tulsa")])
def test_a_school_comes_before_a_franchises_other_cities(demo_forecasts, kind, text):
    forecasts = [demo_forecasts["wnba"], replace(demo_forecasts["ncaam"], phase="final")]
    assert ask(Question(kind, text), forecasts, None, NOW).forecast.league == "ncaam"
    assert ask(Question(kind, text, "wnba"), forecasts, None, NOW).forecast.league == "wnba"
