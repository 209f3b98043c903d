"""ESPN's injury list, from the loopback feed to `History.absences`."""

import json
from datetime import UTC, date, datetime, timedelta

import pandas as pd
import pytest

from hoopcast.ingest.feeds import fetch
from hoopcast.ingest.feeds.tables.injury_list import availability
from hoopcast.model.leagues import built_in
from hoopcast.store import Store
from tests.feed_server import round_robin, schedule_row

WNBA = built_in("wnba")
# Teams 20 and 6 meet every other night at 23:00 UTC, from July 8.
MORNING = datetime(2026, 7, 8, 14, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def listing(**texts):
    """A synthetic list of team 20's players, named p1, p2 and so on."""
    entries = [
        {
            "status": "Out",
            "shortComment": text,
            "athlete": {"displayName": name, "links": [{"href": f"/player/_/id/{name[1:]}/x"}]},
        }
        for name, text in texts.items()
    ]
    return {"injuries": [{"id": "20", "injuries": entries}]}


@pytest.fixture
def tick(feeds, home):
    """Serve a list, fetch at a time, and return the history."""
    schedule = round_robin((20, 6), date(2026, 7, 8), 5, 0)
    feeds.release("wnba", "schedule", 2025, [schedule_row(1, "2025-06-01T23:00Z", 20, 6, (9, 8))])
    feeds.release("wnba", "schedule", 2026, schedule)
    feeds.show("wnba", schedule)

    def run(now, answer):
        feeds.injuries = answer
        fetch(home, WNBA, now)
        with Store(home.database) as store:
            run.problem, run.revision = store.fetch_status("wnba").problem, store.revision("wnba")
            return store.history(WNBA)

    return run


def spans(history):
    rows = history.absences
    days = rows.first_day.dt.day, rows.last_day.dt.day
    return sorted(zip(rows.player, rows.status, *days, strict=True))


def test_the_real_list_is_read_by_its_text_and_calls_only_the_injured_injured(tick, shared):
    answer = json.loads(
        (shared / "players/injuries/espn_wnba_injuries_20260708_trimmed.json").read_text()
    )
    rows = tick(MORNING, answer).absences.fillna({"injury": ""}).set_index("player")
    shown = ["player_id", "team_id", "status", "injury", "source"]
    assert rows.loc["Aaliyah Nye", shown].tolist() == [
        4597509,
        20,
        "questionable",
        "knee",
        "report",
    ]
    assert rows.loc["Jaylyn Sherrod", ["status", "injury"]].tolist() == ["out", ""]
    assert rows.expected_return["Aaliyah Nye"] == pd.Timestamp(2026, 7, 9)


@pytest.mark.parametrize(
    ("status", "text", "expected"),
    [
        ("Out", "Carter (illness) has been upgraded to probable ahead of Sunday.", "probable"),
        ("Out", "She was upgraded from doubtful to questionable.", "questionable"),
        ("Day-To-Day", "She has been ruled out after being listed as questionable.", "out"),
        ("Out", "She is not expected to play Friday.", "out"),
        ("Day-To-Day", "She has not been ruled out for Friday.", "day_to_day"),
        ("Day-To-Day", "She fouled out of Sunday's game.", "day_to_day"),
        ("Out", "Bankole is not listed on the injury report ahead of Sunday's game.", None),
        ("Out", "Plum is out, so Burrell will play more.", "out"),
        ("Out", "Plum (leg) had surgery, so Burrell will play more.", "out"),
        ("Suspension", "", "out"),
        ("Questionable", "Sprain", "questionable"),
    ],
)
def test_a_ruling_in_the_text_beats_the_status(status, text, expected):
    assert availability(status, text) == expected


def test_a_report_covers_only_games_that_tipped_off_while_it_stood(tick):
    tick(MORNING, listing(p1="out", p2="out"))
    after_the_game = MORNING + 12 * HOUR
    tick(after_the_game, listing(p2="out", p3="Hurt tonight."))
    history = tick(MORNING + 2 * DAY, listing(p3="She is probable."))
    assert spans(history) == [
        ("p1", "out", 8, 8), ("p2", "out", 8, 9), ("p3", "out", 9, 9), ("p3", "probable", 10, 12)
    ]  # fmt: skip
    assert spans(history.as_of(date(2026, 7, 8))) == [
        ("p1", "out", 8, 8), ("p2", "out", 8, 10), ("p3", "out", 9, 10)
    ]  # fmt: skip
    assert spans(history.as_of(date(2026, 7, 7))) == []


def test_an_unchanged_list_changes_nothing_until_the_next_day(tick, feeds):
    tick(MORNING, listing(p1="out"))
    revision = tick.revision
    for minutes in range(10, 130, 10):
        tick(MORNING + timedelta(minutes=minutes), listing(p1="out"))
    assert (tick.revision, len(feeds.asked("/injuries"))) == (revision, 3)
    assert spans(tick(MORNING + DAY, listing(p1="out"))) == [("p1", "out", 8, 11)]


@pytest.mark.parametrize(
    "answer", [{"code": 500}, listing() | {"timestamp": "2026-07-01T00:00:00Z"}], ids=str
)
def test_a_failed_or_stale_list_ends_no_absence_but_lets_it_lapse(tick, answer):
    tick(MORNING, listing(p1="out"))
    tick(MORNING + HOUR, answer)
    assert tick.problem is None
    assert spans(tick(MORNING + 3 * DAY, answer)) == [("p1", "out", 8, 10)]
    assert "for the injury list" in tick.problem
    history = tick(MORNING + 4 * DAY, listing(p1="out"))
    assert spans(history) == [("p1", "out", 8, 10), ("p1", "out", 12, 14)]


def test_a_long_list_does_not_empty_at_once(tick):
    tick(MORNING, listing(p1="out", p2="out", p3="out", p4="\x1b[2Jout"))
    absences = tick(MORNING + HOUR, listing()).absences
    assert absences.note.tolist() == ["out", "out", "out", "[2Jout"]
