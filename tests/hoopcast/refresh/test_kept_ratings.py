"""Ratings from the archive, the checkpoints and the kept priors, against those of a whole read."""

import shutil
from datetime import date

import numpy as np
import pandas as pd
import pytest

from hoopcast.model.leagues import built_in
from hoopcast.model.ratings import build_model
from hoopcast.model.ratings.kalman import checkpoints
from hoopcast.refresh.cache import Cache
from hoopcast.store import Source, Store, snapshot
from tests.synthetic_league import GAME_DAYS, TEAM_IDS, YEARS, synthetic_tables

MEN, YEAR, TODAY = built_in("ncaam"), YEARS[-1], date(2026, 1, 1)


def ratings(history):
    rated = build_model("kalman", history).rate(YEAR)
    return np.hstack([*rated.timeline, rated.pregame.total, rated.prior_share]).tolist()


def quick(store, folder):
    stored = store.snapshot("ncaam")
    with Cache(folder / "cache", "common", stored.digests()) as memo:
        history, set_aside = stored.recent_history(MEN, TODAY, memo)
        return ratings(history.with_memo(memo)), {each.kind for each in set_aside}


def whole(store):
    history, set_aside = store.history_on(MEN, TODAY)
    return ratings(history), {each.kind for each in set_aside}


@pytest.fixture(scope="module")
def yesterday(tmp_path_factory):
    folder, tables = tmp_path_factory.mktemp("kept"), synthetic_tables()
    tables["games"] = tables["games"].query("season >= @YEAR - 2")  # A few have faulty boxes.
    with Store(folder / "results") as store:
        store.save("ncaam", tables, Source.FILE)
        return folder, quick(store, folder)[0]


@pytest.fixture
def store(yesterday, tmp_path):
    shutil.copytree(yesterday[0], tmp_path, dirs_exist_ok=True)
    with Store(tmp_path / "results") as store:
        yield store


def changed_game(season, row, **changes):
    return {
        "games": synthetic_tables()["games"]
        .query("season == @season")
        .iloc[[row]]
        .assign(**changes)
    }


def test_a_late_result_unpacks_two_seasons_and_filters_a_few_days(store, tmp_path, monkeypatch):
    store.save("ncaam", changed_game(YEAR, -1, home_score=140), Source.SCOREBOARD)
    expected, unpacked, days = whole(store), {}, []
    decoded, walk = snapshot.decoded, checkpoints.walk

    def decoding(name, files):
        unpacked[name] = unpacked.get(name, 0) + len(files)
        return decoded(name, files)

    monkeypatch.setattr(snapshot, "decoded", decoding)
    monkeypatch.setattr(checkpoints, "walk", lambda *a: days.append(len(set(a[3]))) or walk(*a))
    assert quick(store, tmp_path) == expected
    assert (unpacked["games"], "players" in unpacked) == (2, False)
    assert days == [GAME_DAYS - 21] * 3


def transferred():
    players = synthetic_tables()["players"].query("season == @YEAR")
    first, second = TEAM_IDS[:2]
    return {"players": players.replace({"team_id": {first: second, second: first}})}


def first_box_scores():
    tables = synthetic_tables()
    opening = tables["games"].query("season == @YEAR").date.min()
    rows = tables["rosters"].query("season == @YEAR").assign(date=opening, minutes=200 / 11)
    return {"player_games": rows.assign(espn_game_id=rows.team_id, starter=False, played=True)}


def recruited():
    player = synthetic_tables()["players"].query("season == @YEAR and `class` == 'Fr'").iloc[[0]]
    return {"recruits": player[["season", "team_id", "player"]].assign(rank=1)}


def overfull_old_schedule():
    (game,) = changed_game(YEAR - 2, 0, home_score=140).values()
    return {
        "games": pd.concat(
            game.assign(away_id=team) for team in TEAM_IDS if team != game.home_id.item()
        )
    }


def realigned():
    teams = pd.DataFrame({"season": YEAR, "team_id": TEAM_IDS, "name": TEAM_IDS.astype(str)})
    return {"teams": teams.assign(conference=np.where(TEAM_IDS % 3, "ivy", "acc"))}


@pytest.mark.parametrize(
    "change",
    [
        transferred,
        recruited,
        realigned,
        first_box_scores,
        lambda: changed_game(YEAR, 0, home_score=140),
        overfull_old_schedule,
    ],
)
def test_a_change_to_what_was_kept_shows(store, tmp_path, yesterday, change):
    store.save("ncaam", change(), Source.SCOREBOARD)
    after = quick(store, tmp_path)
    assert after[0] != yesterday[1]
    assert after == whole(store)
