"""Player box scores, from a release table through the store to `History`."""

import sqlite3
from datetime import date

import pandas as pd
import pytest

from hoopcast.ingest.feeds.tables.sportsdataverse import to_tables
from hoopcast.model.leagues import built_in
from hoopcast.store import Correction, FranchiseLink, Source, snapshot
from tests.synthetic_games import game, games, player_box

YALE, HARVARD, BROWN, GUEST = 43, 108, 225, 999_001
FIRST = player_box(1, 9, {YALE: {11: 40, 12: 30, 13: None}, HARVARD: {21: 60}})
SECOND = player_box(2, 16, {YALE: {11: 50}, BROWN: {31: 55}})


@pytest.fixture
def store(store):
    played = game(9, YALE, HARVARD, (70, 60), espn_game_id=1), game(16, BROWN, YALE, (55, 50))
    store.save("ncaam", games(*played), Source.RELEASE)
    return store


def save(store, *boxes, source=Source.RELEASE):
    return store.save("ncaam", to_tables(pd.concat(boxes), "ncaam"), source)


def history(store):
    return store.history(built_in("ncaam"))


def listed(known):
    rows = known.player_games(2027)
    return sorted(zip(rows.date.dt.day, rows.team_id, rows.player_id, strict=True))


def points(known):
    return known.player_totals(2027).set_index("player_id").points.to_dict()


def test_rows_join_their_games_with_or_without_an_id(store):
    a_day_late = SECOND.assign(game_date="2027-01-17")
    save(store, FIRST, a_day_late)
    assert {day for day, _, _ in listed(history(store))} == {9, 16}
    assert points(history(store)) == {11: 90, 12: 30, 21: 60, 31: 55}
    assert history(store).player_games(2027).query("not played").player_id.tolist() == [13]
    assert not save(store, FIRST, a_day_late)


def test_a_name_is_kept_as_one_printable_line(store):
    save(store, FIRST.assign(athlete_display_name="Jo\xa0Ann\n\x1bLee "))
    assert set(history(store).player_games(2027).player) == {"Jo Ann Lee"}


def test_a_game_under_two_ids_counts_once(store):
    save(store, FIRST.assign(game_id=7), FIRST)
    assert set(history(store).player_games(2027).espn_game_id) == {1}
    assert points(history(store))[11] == 40


def test_a_void_game_takes_its_box_score_along_until_it_is_restored(store):
    save(store, FIRST, SECOND)
    key = int(store.games("ncaam").game_key[0])
    number = store.correct("ncaam", Correction("void", key, YALE, HARVARD, "void"))
    assert listed(history(store)) == [(16, YALE, 11), (16, BROWN, 31)]
    assert points(history(store)) == {11: 50, 31: 55}
    store.undo_correction("ncaam", number)
    assert points(history(store))[11] == 90


def test_rows_follow_a_game_that_moves_and_a_franchise_link(store):
    save(store, FIRST)
    store.save("ncaam", games(game(10, YALE, HARVARD, (70, 60), espn_game_id=1)), Source.SCOREBOARD)
    store.set_links("ncaam", [FranchiseLink(HARVARD, 152)])
    assert (10, 152, 21) in listed(history(store))


def test_all_stars_count_for_nothing_and_outsiders_only_in_totals(store):
    store.save("ncaam", games(game(20, YALE, 0, (90, 30), espn_game_id=4)), Source.RELEASE)
    stars = player_box(3, 18, {990_001: {11: 25}, 990_002: {21: 20}})
    save(store, stars, player_box(4, 20, {YALE: {11: 90}, GUEST: {41: 30}}))
    assert listed(history(store)) == [(20, YALE, 11)]
    assert points(history(store)) == {11: 90, 41: 30}


@pytest.mark.parametrize("other_games", [[], [SECOND]], ids=["by the score", "by other games"])
def test_someone_listed_under_both_teams_counts_for_their_own(store, other_games):
    stray = FIRST[FIRST.athlete_id == 11].assign(team_id=HARVARD, team_score=60)
    save(store, stray, FIRST, *other_games)
    assert {team for _, team, player in listed(history(store)) if player == 11} == {YALE}


def test_nobody_sits_on_one_bench_while_playing_for_another_team(store):
    store.save("ncaam", games(game(9, BROWN, 0, (80, 30), espn_game_id=5)), Source.RELEASE)
    save(store, FIRST, player_box(5, 9, {BROWN: {31: 80, 11: None}}))
    assert (9, BROWN, 11) not in listed(history(store))
    assert (9, YALE, 13) in listed(history(store))


def test_a_corrected_box_score_replaces_the_old_but_a_partial_one_or_a_file_does_not(store):
    save(store, FIRST, source=Source.SCOREBOARD)
    save(store, player_box(1, 9, {YALE: {11: 42, 14: 28}}))
    corrected = {11: 42, 14: 28, 21: 60}
    assert points(history(store)) == corrected
    save(store, player_box(1, 9, {YALE: {11: 20}}).assign(team_score=70))
    save(store, FIRST, source=Source.FILE)
    assert points(history(store)) == corrected


def test_as_of_hides_later_box_scores_even_after_they_were_read(store):
    save(store, FIRST, SECOND)
    store.save("ncaam", games(game(16, BROWN, YALE, (55, 50), home_ftm=9)), Source.RELEASE)
    whole = history(store)
    assert points(whole)[11] == 90
    then = whole.as_of(date(2027, 1, 15))
    assert {day for day, _, _ in listed(then)} == {9}
    assert points(then)[11] == 40
    assert then.games.home_ftm.isna().all()
    assert points(whole)[11] == 90


def test_a_season_is_unpacked_only_when_asked_for_and_only_once(store, monkeypatch):
    save(store, FIRST, FIRST.assign(season=2026, game_id=9, game_date="2026-01-09"))
    read, join = [], snapshot.with_games
    monkeypatch.setattr(
        snapshot, "with_games", lambda rows, *more: read.append(rows) or join(rows, *more)
    )
    known = history(store)
    assert not read
    known.player_totals(2027), known.as_of(date(2027, 1, 9)).player_games(2027)
    assert [set(rows.season) for rows in read] == [{2027}]


def test_totals_of_the_first_release_serve_until_box_scores_cover_them(store, home):
    old = pd.DataFrame(
        {"season": 2027, "team_id": YALE, "player_id": [11, 12], "player": ["A", "B"]}
        | {"games": [3.0, 3.0], "points": [120.0, 90.0], "source": 2}
    )
    with sqlite3.connect(home.database) as database:
        row = ("ncaam", "player_totals", 2027, old.to_parquet())
        database.execute("INSERT INTO seasons VALUES (?, ?, ?, ?)", row)
    database.close()
    save(store, FIRST)
    assert points(history(store)) == {11: 120, 12: 90}
    assert points(history(store).as_of(date(2027, 1, 9)))[11] == 40
    save(store, SECOND, player_box(3, 18, {YALE: {11: 30}}))
    assert store.table("ncaam", "player_totals").empty
    assert points(history(store))[11] == 120


def test_the_real_wnba_files_join_their_games(shared, hoopcast, store):
    years = (2011, 2014)  # A game under two ids, and a season of games with none.
    files = [shared / f"players/wnba/wnba_player_box_{year}.csv.gz" for year in years]
    assert hoopcast("import", "--league", "wnba", shared / "wnba", *files).exit_code == 0
    known = store.history(built_in("wnba"))
    for year in years:
        rows, season = known.player_games(year), known.season(year).games
        assert rows.groupby(["date", "team_id"]).ngroups == 2 * len(season)
        assert not rows.duplicated(["date", "player_id"]).any()
        assert rows.played.equals(rows.minutes.notna())
        assert known.player_totals(year).points.sum() == rows.points.sum()


def test_the_mens_sample_imports_under_its_short_headers(shared, hoopcast, store):
    sample = shared / "players/ncaam_player_box_sample.csv.gz"
    assert hoopcast("import", "--league", "ncaam", sample).exit_code == 0
    figures = ["minutes", "points", "tpm", "tpa", "assists", "steals", "blocks", "turnovers"]
    theirs = pd.read_csv(sample).dropna(subset="team_id")
    assert store.table("ncaam", "player_games")[figures].sum().tolist() == (
        theirs[["min", "pts", "3pm", "3pa", "ast", "stl", "blk", "to"]].sum().tolist()
    )
