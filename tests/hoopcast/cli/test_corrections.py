import shlex

import pandas as pd
import pytest

from hoopcast.model.leagues import built_in
from hoopcast.store import Source, Store
from tests.synthetic_games import game, games

YALE, HARVARD, BROWN, MIAMI, MIAMI_OHIO = 43, 108, 225, 2390, 193
FEED = games(
    game(9, YALE, HARVARD, (70, 60), neutral=False, home_fga=55),
    game(10, BROWN, 0, (90, 50), away_name="Cornell College"),
    game(11, YALE, BROWN, (70, 60)),
    game(11, YALE, BROWN, (50, 60)),
    game(12, MIAMI, MIAMI_OHIO),
)


@pytest.fixture
def store(home):
    with Store(home.database) as opened:
        opened.save("ncaam", FEED, Source.RELEASE)
        yield opened


@pytest.fixture
def run(hoopcast, store):
    return lambda line: hoopcast(*shlex.split(line), "--league", "ncaam")


def history(store):
    return store.history(built_in("ncaam"))


def test_a_corrected_score_and_site_survive_a_fetch_until_undone(run, store):
    run("correct score 2027-01-09 harvard 75 Yale 70")
    run("correct site 2027-01-09 Yale Harvard away")
    store.save("ncaam", FEED, Source.SCOREBOARD)
    row = history(store).games.iloc[0]
    assert (row.home_id, row.home_score, row.away_score, row.away_fga) == (HARVARD, 75, 70, 55)
    assert run("correct list").stdout.splitlines() == [
        "  1  2027-01-09 Harvard 75, Yale 70",
        "  2  2027-01-09 Yale at Harvard",
    ]
    revision = store.revision("ncaam")
    run("correct undo 1")
    assert history(store).games.home_score[0] == 60
    assert store.revision("ncaam") > revision


def test_voiding_an_outsiders_game_and_one_of_a_doubleheader(run, store):
    run("correct void 2027-01-10 'Cornell College' Brown")
    run("correct void 2027-01-11 Yale Brown --game 1")
    run("correct site 2027-01-11 Yale Brown neutral")
    played = history(store).games.dropna(subset="home_score")
    assert played[["home_score", "neutral"]].to_numpy().tolist() == [[70, False], [50, True]]


def test_an_adjustment_reaches_the_teams_games_until_removed(run, store):
    run("adjust add Yale -4.5 2027-01-10 2027-01-11 --note '[b]Guard[/b] out'")
    assert history(store).season(2027).games.boost.tolist() == [0, 0, -4.5, -4.5, 0]
    listed = "  1  Yale -4.5 from 2027-01-10 through 2027-01-11: [b]Guard[/b] out\n"
    assert run("adjust list").stdout == listed
    run("adjust remove 1")
    assert history(store).adjustments.empty


def test_an_adjustment_stays_with_todays_portland_fire(hoopcast, store):
    store.save("wnba", games(game(9, 132052, 17)), Source.RELEASE)
    hoopcast(*shlex.split("adjust add --league wnba Fire -4 2027-01-01 2027-01-31 --note Out"))
    assert store.history(built_in("wnba")).season(2027).games.boost.tolist() == [-4]


def test_a_team_is_confirmed_under_its_listed_name(hoopcast, store):
    rows = [game(9, 18, 17, home_name="Houston Comets"), game(11, 18, 17, home_name="Sun")]
    teams = pd.DataFrame([{"season": 2027, "team_id": 18, "name": "Houston Comets"}])
    store.save("wnba", games(*rows) | {"teams": teams}, Source.FILE)
    done = hoopcast(*shlex.split("correct void --league wnba 2027-01-09 Houston Aces"))
    assert "Houston Comets against" in done.stderr


def test_a_franchise_link_can_be_taken_back(run, store):
    run(f"franchise link {HARVARD} 7 --since 2027")
    assert history(store).games.away_id[0] == 7
    assert "team 108 is franchise 7 since 2027" in run("franchise list").stdout
    run("franchise unlink 1")
    assert history(store).games.away_id[0] == HARVARD


def test_a_mistake_is_named_and_changes_nothing(run, store):
    mistakes = {
        "correct score 2027-01-09 Yale 70 Harvard 70": "tie",
        "correct score 2027-01-08 Yale 70 Harvard 60": "They meet on 2027-01-09",
        "correct void 2027-01-09 Yale Zzyzx": "No team is called 'Zzyzx'",
        "correct void 2027-01-11 Yale Brown": "--game 1 (70-60), --game 2 (50-60)",
        "correct score 2027-01-12 Miami 70 Miami 60": "do not tell the two teams apart",
        "correct undo 3": "no correction 3",
        f"adjust add Yale 3 2027-01-10 2027-01-11 --note {'x' * 201}": "at most 200",
        "adjust add Yale nan 2027-01-10 2027-01-11 --note x": "within 50",
        "adjust add Yale 3 2027-01-11 2027-01-10 --note x": "before the first",
        "adjust add 'Cornell College' 3 2027-01-10 2027-01-11 --note x": "not in the league",
        "adjust remove 0": "no adjustment 0",
        f"franchise link {YALE} {BROWN} --since 2027": "play each other",
    }
    revision = store.revision("ncaam")
    for line, words in mistakes.items():
        outcome = run(line)
        assert (outcome.exit_code, words in outcome.stderr) == (2, True), outcome.stderr
    assert store.revision("ncaam") == revision
