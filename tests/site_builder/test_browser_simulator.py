"""The browser's simulator, held to the Python one."""

import json
from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from hoopcast.model.data.history import History
from hoopcast.model.leagues import parse_league
from hoopcast.model.pipeline import Request, make_forecast
from hoopcast.model.simulation.engine import Simulator
from hoopcast.model.simulation.standings import TiebreakData
from hoopcast.model.simulation.tiebreakers import STEP_NAMES, Tiebreaker
from tests.example_league import EXAMPLE
from tests.site_builder.samples import club
from tests.site_builder.simulators import Pair, load_simulator

POINTS_APART = {"places": 2, "titles": 2, "bids": 4, "seeds": 4}
SEASONS = 14_000  # Python's worth. Two points are then four standard errors of the difference.
LADDER = 'table.tournament = { entrants = [4, 2], reseed = true, series = ["H", "HAH"], host = 4 }'


@cache
def short_nba(played=150, scheduled=60, model="elo"):
    """The example's rules for made-up games. The schedule is short, so some games are assumed."""
    rules = (EXAMPLE / "nba.toml").read_text().replace("games = 82", "games = 16")
    rng = np.random.default_rng(0)
    pairs = np.concatenate([rng.permutation(30) + 1 for _ in range(14)]).reshape(-1, 2)
    games = pd.DataFrame(pairs, columns=["home_id", "away_id"]).assign(season=2026, neutral=False)
    games["date"] = pd.Timestamp("2025-11-01") + pd.to_timedelta(games.index // 15, "D")
    games["status"] = ["final"] * played + ["scheduled"] * scheduled
    games["home_score"] = pd.Series(2 * rng.integers(45, 60, played))
    games["away_score"] = pd.Series(2 * rng.integers(45, 60, played) - 1)
    teams = pd.DataFrame({"season": 2026, "team_id": range(1, 31)})
    tables = {"games": games, "teams": teams.assign(name=teams.team_id.map("Team {}".format))}
    history = History.of(parse_league("nba", rules.encode()), tables)
    return make_forecast(history, Request(model=model, sims=200))


def in_playoffs():
    """Best-of-five semifinals. The fourth seed leads one, and both have games scheduled."""
    rules = 'table.tournament = { entrants = [4], series = ["HHAAH"], confirmed = [2030] }'
    league = parse_league("four", f'name = "Four"\n[[seasons]]\ngames = 6\n{rules}'.encode())
    played = [
        (*pair, 80 - pair[0], 80 - pair[1], "regular") for pair in permutations(range(1, 5), 2)
    ]
    played.append((1, 4, 70, 75, "playoff"))
    to_come = [(*pair, None, None, "playoff") for pair in [(2, 3), (1, 4), (2, 3), (4, 1)]]
    columns = ["home_id", "away_id", "home_score", "away_score", "game_type"]
    games = pd.DataFrame(played + to_come, columns=columns).assign(season=2030, neutral=False)
    games["date"] = pd.Timestamp("2030-01-01") + pd.to_timedelta(games.index, "D")
    games["status"] = ["final"] * len(played) + ["scheduled"] * len(to_come)
    teams = pd.DataFrame({"season": 2030, "team_id": range(1, 5), "name": [*"ABCD"]})
    forecast = make_forecast(
        History.of(league, {"games": games, "teams": teams}), Request(sims=200)
    )
    assert [len(real.scheduled) for real in forecast.simulator.tournaments.series] == [2, 2]
    return forecast


@pytest.fixture(scope="module")
def pair_for(browser, forecasts):
    page = browser.new_page()
    load_simulator(page)
    others = {
        "nba": short_nba,
        "playoffs": in_playoffs,
        "elo": lambda: club(model="elo", rules=LADDER),
        "yusag": lambda: club(model="yusag", rules=LADDER),
    }

    def make(league, key):
        forecast = forecasts.get(league) or others[league]()
        return Pair(page, forecast, [table.key for table in forecast.tables].index(key))

    return make


@pytest.mark.parametrize(
    ("league", "key", "tosses", "streak"),
    [
        ("wnba", "", 4, False),
        ("wnba", "", 20, None),
        ("ncaam", "big_east", 8, None),
        ("nba", "west", 10, True),
        ("club", "", 16, None),
        ("playoffs", "", 3, None),
        ("elo", "", 4, True),
        ("yusag", "", 4, False),
    ],
)
def test_random_picks_get_pythons_odds(pair_for, league, key, tosses, streak):
    """`streak` has a middling team win or lose all of its next six games as well."""
    pair = pair_for(league, key)
    picks = pair.coin_tosses(tosses, np.random.default_rng(tosses))
    if streak is not None:
        by_rank = sorted(pair.members, key=lambda team: pair.forecast.teams[team].rank)
        picks |= dict([*pair.streak(by_rank[len(by_rank) // 2], streak).items()][:6])
    gaps, worth = pair.gaps(picks, SEASONS, most_sims=400_000)
    assert worth >= SEASONS
    assert {"places", "titles"} <= set(gaps)
    assert all(gap < POINTS_APART[kind] for kind, gap in gaps.items()), gaps


def test_the_same_results_give_the_same_standings_by_every_tiebreaker(pair_for):
    told = set()
    for league, key in [("wnba", ""), ("ncaam", "ivy"), ("ncaam", "big_ten"), ("nba", "east")]:
        pair, rng, sims = pair_for(league, key), np.random.default_rng(1), 400
        tables = Simulator(pair.forecast.simulator).tables
        margins = rng.normal(0, 12, (len(pair.schedule.home), sims)).astype(np.float32)
        rating = rng.normal(0, 5, (tables.team_count, sims)).astype(np.float32)
        results = TiebreakData(tables, margins, (margins > 0).astype(np.uint16), rating)
        ranked = Tiebreaker(results, rng).ranked()[tables.starts[pair.table] :]
        found = pair.page.evaluate(
            """text => {
                const [margins, ratings] = JSON.parse(text);
                const {data} = document.querySelector("#season");
                const {model, standings, table} = new Season(data, []);
                return JSON.stringify(margins.map((_, sim) => {
                    model.margins.set(margins[sim]);
                    model.observed.set(ratings[sim]);
                    standings.count();
                    return [standings.ranked(table), standings.splits.map(split => split.step)];
                }));
            }""",
            json.dumps(
                [margins[pair.season.rows].T.tolist(), rating[pair.season.teams].T.tolist()]
            ),
        )
        for sim, (order, steps) in enumerate(json.loads(found)):
            told.update(steps)
            if "draw" not in steps:
                assert list(pair.season.teams[order]) == list(ranked[: len(order), sim]), steps
    # The NBA's list has the record outside the conference only for its finals.
    assert told >= set(STEP_NAMES) - {"draw", "other_conference_record"}


def test_the_browser_has_every_tiebreaker(pair_for):
    assert set(pair_for("club", "").page.evaluate("Object.keys(TIEBREAKERS)")) == set(STEP_NAMES)
