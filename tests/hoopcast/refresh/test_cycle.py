import json
from datetime import UTC, date, datetime
from pathlib import Path

import pandas as pd
import pytest

from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.refresh.cycle import Experiment, Refresh
from hoopcast.store import Store
from tests.example_league import add_league, add_result, contents
from tests.feed_server import FORBIDDEN, round_robin

BEFORE_TIP = datetime(2026, 1, 30, 9, tzinfo=UTC)


@pytest.fixture
def club(home, hoopcast):
    add_league(home, hoopcast)


def refresh(home, when=BEFORE_TIP, **options):
    Refresh(home, offline=True, clock=lambda: when, **options).run(["club"])
    return SavedForecasts(home).load("club")


def published(home):
    with Store(home.database) as store:
        return store.published("club")


@pytest.mark.parametrize(
    ("league", "day", "matchup"),
    [("ncaaw", "2026-02-01", "Yale Harvard"), ("wnba", "2026-07-01", "Aces Liberty")],
)
def test_import_refresh_and_odds_on_a_real_season(hoopcast, shared, league, day, matchup):
    assert hoopcast("import", "--league", league, shared / league).exit_code == 0
    assert hoopcast("refresh", "--league", league, "--offline", "--as-of", day).exit_code == 0
    odds = json.loads(hoopcast("odds", *matchup.split(), "--json").stdout)
    games = pd.read_csv(f"public/{league}/data/games.csv")
    ahead = games[(games.home_id == odds["home_id"]) & (games.away_id == odds["away_id"])]
    listed = ahead[ahead.date > day].iloc[0]
    assert listed.home_win_prob == pytest.approx(odds["home_win_prob"], abs=1e-4)
    assert listed.home_margin == pytest.approx(odds["home_margin"], abs=0.01)
    assert pd.read_csv(f"public/{league}/data/season.csv").champion.sum() == pytest.approx(1, 1e-3)


def test_every_league_that_is_named_is_refreshed(home, hoopcast):
    for key in ("one", "two", "three"):
        add_league(home, hoopcast, key)
    assert hoopcast("refresh", "--offline", "--league", "one", "--league", "two").exit_code == 0
    assert sorted(forecast.league for forecast in SavedForecasts(home).all()) == ["one", "two"]


def test_nothing_new_rewrites_nothing(home, club):
    refresh(home)
    before = contents("public") | contents(home.path / "forecasts")
    refresh(home)
    assert contents("public") | contents(home.path / "forecasts") == before


def test_a_new_result_a_changed_rule_or_a_lost_page_is_noticed(home, hoopcast, club):
    assert refresh(home).through == date(2026, 1, 23)
    add_result(hoopcast)
    assert refresh(home).through == date(2026, 1, 30)
    rules = home.own_leagues["club"]
    rules.write_text(rules.read_text().replace("entrants = [2, 1]", "entrants = [4]"))
    assert refresh(home).tables[0].qualifiers == 4
    Path("public/club/data/games.csv").unlink()
    refresh(home)
    assert Path("public/club/data/games.csv").exists()


@pytest.mark.parametrize("option", ["--as-of=2026-01-09", "--model=elo", "--sims=100", "--seed=0"])
def test_an_experiment_never_touches_what_is_live(home, hoopcast, club, option):
    refresh(home, out=Path("elsewhere"))
    live = contents("elsewhere"), SavedForecasts(home).path("club").read_bytes(), published(home)
    for out in ([], ["--out", "public"], ["--out", "./elsewhere/"]):
        refused = hoopcast("refresh", "--offline", option, *out)
        assert (refused.exit_code, "--out" in refused.stderr) == (2, True)
    assert hoopcast("refresh", "--offline", option, "--out", "trial").exit_code == 0
    assert Path("trial/index.html").exists()
    assert (contents("elsewhere"), SavedForecasts(home).path("club").read_bytes()) == live[:2]
    assert published(home).equals(live[2])


def test_until_there_is_a_live_forecast_an_experiment_stands_in(home, club):
    assert refresh(home, experiment=Experiment(model="elo")).model == "elo"
    assert published(home).empty
    assert refresh(home).model == "kalman"


def test_the_site_moves_on_from_a_day_whose_results_never_came(home, club):
    first, second = sorted({game.day for game in refresh(home).upcoming})[:2]
    for day in (first, second):
        refresh(home, when=datetime(day.year, day.month, day.day, 15, tzinfo=UTC))
        assert f"Best games of {day:%a, %b} {day.day}" in Path("public/index.html").read_text()


def test_a_finished_game_shows_what_was_published_before_it(home, hoopcast, club):
    (before,) = (g for g in refresh(home).upcoming if g.home_name == "Beacons" and g.day.day == 30)
    # A corrected earlier score changes the reconstruction, but not what was said at the time.
    add_result(hoopcast, "2026-01-09,Anchors,Beacons,101,64\n2026-01-30,Beacons,Anchors,80,60")
    forecast = refresh(home, when=datetime(2026, 1, 31, tzinfo=UTC))
    (after,) = (game for game in forecast.games if game.played and game.day.day == 30)
    assert after.prediction == before.prediction
    assert forecast.published[2026].games == 1
    assert forecast.published[2026].mae == pytest.approx(20 - before.prediction.home_margin)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--league", "nba"], "no league 'nba'"),
        (["--league", "wnba"], "no games for wnba"),
        (["--model", "magic"], "no model 'magic'"),
        (["--as-of", "2001-01-01"], "no club games up to 2001-01-01"),
        (["--as-of", "tomorrow"], "--as-of"),
        (["--sims", "0"], "--sims"),
    ],
)
def test_a_mistaken_request_names_its_cause(hoopcast, club, arguments, cause):
    result = hoopcast("refresh", "--offline", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_a_mistyped_setting_is_named(home, hoopcast, club):
    (home.path / "hoopcast.toml").write_text("[site]\ntitel = 'Ours'\n")
    result = hoopcast("refresh", "--offline")
    assert (result.exit_code, "titel" in result.stderr) == (2, True)


def test_feeds_that_fail_leave_the_forecast_up_and_say_why(home, feeds):
    rows = round_robin(range(501, 509), date(2027, 5, 1), rounds=20, played=6)
    feeds.release("wnba", "schedule", 2027, rows)
    feeds.release("wnba", "schedule", 2026, round_robin(range(501, 509), date(2026, 5, 1), 4, 4))
    feeds.show("wnba", rows)

    def tick(day):
        Refresh(home, clock=lambda: datetime(2027, 5, day, 12, tzinfo=UTC)).run(["wnba"])
        return SavedForecasts(home).load("wnba")

    assert tick(12).feed_problem is None
    feeds.faults["/"] = FORBIDDEN
    stale = tick(14)
    assert stale.through == date(2027, 5, 11)
    assert "403" in stale.feed_problem
    assert "403" in Path("public/wnba/index.html").read_text()
    status = json.loads((home.path / "status.json").read_text())["leagues"]["wnba"]
    assert (status["last_fetch"], status["data_through"]) == ("2027-05-12T12:00:00Z", "2027-05-11")


def test_a_first_run_with_no_feeds_is_a_failure(hoopcast, feeds):
    feeds.faults["/"] = FORBIDDEN
    result = hoopcast("refresh", "--league", "wnba")
    assert (result.exit_code, "403" in result.stderr) == (1, True)
