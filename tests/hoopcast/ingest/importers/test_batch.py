import csv
import io
from contextlib import suppress
from datetime import date
from itertools import count

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hoopcast.ingest.importers.files import read_sheets
from hoopcast.ingest.importers.games import read_games
from hoopcast.ingest.importers.identities import TeamIdentifier
from hoopcast.ingest.importers.membership import Membership
from hoopcast.ingest.importers.options import ImportOptions
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import built_in

SPELLINGS = {
    43: ["Yale", "YALE Bulldogs"],
    23: ["San José State", "san jose st."],
    2599: ["St. John's", "Saint John’s"],
    245: ["Texas A&M", "TAMU"],
    193: ["Miami (OH)", "Miami, Ohio"],
}
CLEAN = (
    "date,home,away,home_score,away_score,neutral,season,tip_time\n"
    "2026-01-03,Yale,Harvard,70,65,0,2026,19:00\n2026-01-17,Penn,Brown,,,1,2026,\n"
)
NAMES = count()

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
results = st.lists(
    st.tuples(
        st.dates(date(2025, 11, 1), date(2026, 3, 1)),
        st.permutations(list(SPELLINGS)),
        st.lists(st.integers(1, 150), min_size=2, max_size=2, unique=True),
    ),
    min_size=1,
    max_size=5,
    unique_by=lambda game: game[0],
)


def games_in(folder, content, options):
    path = folder / f"{next(NAMES)}.csv"
    path.write_bytes(content)
    (sheet,) = read_sheets(path, [])
    return read_games(
        sheet, built_in("ncaam"), TeamIdentifier(Membership("ncaam"), options, []), False
    )


@seeded
@given(
    results,
    st.permutations(range(5)),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%b %d, %Y"]),
    st.integers(0, 1),
)
def test_any_way_of_saving_gives_the_same_games(
    tmp_path, games, order, delimiter, encoding, day_format, spelling
):
    rows = [["Date", "Home Team", "Visitor", "Home Score", "Visitor Score"]] + [
        [day.strftime(day_format), *(SPELLINGS[team][spelling] for team in teams[:2]), *scores]
        for day, teams, scores in games
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([row[at] for at in order] for row in rows)
    options = ImportOptions(day_first=day_format.startswith("%d"))
    found = games_in(tmp_path, text.getvalue().encode(encoding), options)
    assert found[
        ["date", "home_id", "away_id", "home_score", "away_score"]
    ].to_numpy().tolist() == [
        [pd.Timestamp(day), *teams[:2], *scores] for day, teams, scores in games
    ]


@settings(seeded, max_examples=40)
@given(
    st.integers(0, len(CLEAN)), st.integers(0, 12), st.text('0123456789,;"\n-/: aZé', max_size=6)
)
def test_a_damaged_sheet_gives_sound_games_or_a_message(tmp_path, start, length, junk):
    damaged = CLEAN[:start] + junk + CLEAN[start + length :]
    with suppress(UserError):
        games = games_in(tmp_path, damaged.encode(), ImportOptions())
        assert {*games.home_id, *games.away_id} <= {43, 108, 219, 225}
        assert ((games.status == "final") == games.home_score.notna()).all()


def test_a_real_history_loads_whole_and_twice_changes_nothing(load, shared):
    load.league = "wnba"
    assert load(shared / "wnba").counts["games"]["added"] == 7037
    assert load.table().status.value_counts().to_dict() == {"final": 7036, "forfeit": 1}
    revision = load.store.revision("wnba")
    assert load(shared / "wnba").counts["games"]["unchanged"] == 7037
    assert load.store.revision("wnba") == revision


def test_release_files_load_as_parquet_and_as_csv(load, shared):
    releases = shared / "feeds" / "sportsdataverse"
    schedule = releases / "wbb_schedule_2026_as_of_20251216.csv.gz"
    load.league = "ncaaw"
    report = load(schedule, releases / "wbb_team_box_2026.parquet")
    assert report.counts["box_totals"]["added"] == 6029
    assert load.table().query("status == 'final'").possessions.notna().mean() > 0.99


@pytest.mark.parametrize(("flag", "noted"), [("no", True), ("yes", False), ("", False)])
def test_a_college_season_with_no_neutral_game_is_noted(load, monkeypatch, flag, noted):
    monkeypatch.setattr("hoopcast.ingest.importers.batch.GAMES_WITH_SOME_NEUTRAL", 2)
    report = load(
        "date,home,away,home_score,away_score,neutral_site\n"
        f"2026-01-10,Yale,Brown,70,60,no\n2026-01-17,Yale,Penn,70,60,{flag}\n"
    )
    assert any("games of 2026 is marked neutral" in note for note in report.notes) == noted
