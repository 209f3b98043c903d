"""The women's real 2026 file, cut short or with cells blanked as the feeds are known to."""

from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from hoopcast.ingest.feeds import fetch
from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.ingest.feeds.tables.schedule import schedule_tables
from hoopcast.ingest.feeds.tables.sportsdataverse import to_tables
from hoopcast.ingest.feeds.tables.stored_schedule import StoredSchedule
from hoopcast.model.leagues import built_in
from hoopcast.store import Source, Store
from tests.feed_server import FORBIDDEN
from tests.replayed_season import seen_at, women

WOMEN, YALE = built_in("ncaaw"), 43
OCTOBER = datetime(2025, 10, 20, 14, tzinfo=UTC)


@pytest.fixture(scope="module")
def season(shared):
    return women(shared, 2026)


def stored(home):
    with Store(home.database) as store:
        return store.history(WOMEN).season(2026)


def test_espn_fills_a_short_schedule_and_later_short_files_leave_it(feeds, home, season):
    autumn = seen_at(season, OCTOBER)
    feeds.release("ncaaw", "schedule", 2026, autumn.sample(1629, random_state=1))
    feeds.show("ncaaw", autumn.to_dict("records"))
    fetch(home, WOMEN, OCTOBER)
    whole = stored(home)
    assert (len(whole.games), len(whole.teams)) == (len(to_tables(autumn, "ncaaw")["games"]), 363)
    game_days = len(feeds.days["ncaaw"])
    assert game_days <= len(feeds.asked("/espn/")) <= game_days + 10

    feeds.requests.clear()
    fetch(home, WOMEN, OCTOBER + timedelta(days=1))
    assert len(feeds.asked("/espn/")) <= 5

    # The worst case: a file with most of the games and newer results, while ESPN is down.
    feeds.faults["/espn/"] = FORBIDDEN
    now = OCTOBER + timedelta(days=16)
    most = seen_at(season, now).query("home_id != @YALE and away_id != @YALE")
    feeds.release("ncaaw", "schedule", 2026, most.sample(frac=0.85, random_state=1))
    fetch(home, WOMEN, now)
    later = stored(home)
    assert later.games.played.any()
    assert (len(later.games), len(later.teams)) == (len(whole.games), 363)


def test_a_file_that_lacks_one_teams_games_does_not_drop_the_team(feeds, home, season):
    feeds.faults["/espn/"] = FORBIDDEN
    autumn = seen_at(season, OCTOBER)
    for day, rows in enumerate(
        [autumn, autumn[(autumn.home_id != YALE) & (autumn.away_id != YALE)]]
    ):
        feeds.release("ncaaw", "schedule", 2026, rows)
        fetch(home, WOMEN, OCTOBER + timedelta(day))
    assert YALE in stored(home).team_ids


def blanked(rows, columns, value=None):
    """Mid-January and all of March lose these columns."""
    days = rows.date.between("2026-01-15T09", "2026-01-29T09") | (rows.date > "2026-03")
    return rows.assign(**{name: rows[name].astype(object).mask(days, value) for name in columns})


def sided(*names):
    return [f"{side}_{name}" for side in ("home", "away") for name in names]


@pytest.mark.parametrize("value", [None, False])
def test_a_dropped_conference_flag_is_unknown_even_at_a_first_fetch(home, season, value):
    with Store(home.database) as store:
        rows = blanked(season, ["conference_competition"], value)
        store.save("ncaaw", to_tables(rows, "ncaaw"), Source.RELEASE)
        then = store.history(WOMEN).as_of(datetime(2026, 2, 10, tzinfo=UTC).date()).season(2026)
    assert then.records(then.games.conference_game)[list(then.team_ids).index(YALE)] == (1, 7)


def test_a_neutral_flag_that_is_false_throughout_is_unknown(season):
    known = StoredSchedule(to_tables(season, "ncaaw")["games"])
    dropped = to_tables(season.assign(neutral_site=False), "ncaaw", known)["games"]
    assert dropped.neutral.isna().all()
    one_moved = season[season.neutral_site].head(1).assign(neutral_site=False)
    cells = schedule_tables(one_moved, COVERAGE["ncaaw"], known, some_days=True)["games"].neutral
    assert cells.tolist() == [False]


def test_a_true_meeting_of_rivals_outside_their_conference_stays_one(season):
    rivals = season[season.conference_competition & ~season.knockout].sort_values("date")
    # One on a day of its own, and one among a day of conference games.
    outside = [rivals.game_id.iloc[0], rivals.game_id.iloc[1500]]
    rows = season.assign(
        conference_competition=season.conference_competition & ~season.game_id.isin(outside)
    )
    games = to_tables(rows, "ncaaw")["games"].set_index("espn_game_id")
    assert games.conference_game[outside].tolist() == [False, False]


@pytest.mark.parametrize(
    "columns",
    [
        ["conference_competition", "groups_id", "groups_name", "neutral_site", "time_valid"],
        ["type_abbreviation", "notes_headline", "tournament_id", *sided("current_rank")],
        ["status_type_name", "status_type_state", "status_period"],
        sided("score", "winner", "conference_id", "location", "color"),
    ],
    ids=lambda columns: columns[0],
)
def test_blank_cells_change_nothing_that_was_known(home, season, columns):
    rows = seen_at(season, datetime(2026, 3, 21, tzinfo=UTC))
    unset = rows.status_type_name == "STATUS_SCHEDULED"
    rows.loc[unset & (rows.date < "2026-03-22"), ["date", "time_valid"]] = (
        "2026-03-21T04:00Z",
        False,
    )
    with Store(home.database) as store:
        store.save("ncaaw", to_tables(rows, "ncaaw"), Source.RELEASE)
        known = StoredSchedule.read(store, "ncaaw", [2026])
        for holed in (
            blanked(rows, columns),
            rows.drop(columns=columns).reindex(columns=rows.columns),
        ):
            store.save("ncaaw", to_tables(holed, "ncaaw", known), Source.RELEASE)
            for name, table in vars(StoredSchedule.read(store, "ncaaw", [2026])).items():
                pd.testing.assert_frame_equal(table, vars(known)[name])
