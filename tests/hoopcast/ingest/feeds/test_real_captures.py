"""Real release files and ESPN answers, checked against the seasons compiled from other sources."""

import gzip
import json
from datetime import UTC, date, datetime

import pandas as pd
import pytest

from hoopcast.ingest.feeds import fetch
from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.ingest.feeds.client import Client, FeedError
from hoopcast.ingest.feeds.espn import read_board
from hoopcast.ingest.feeds.espn_summary import BoxRows, read_box
from hoopcast.ingest.feeds.tables.schedule import schedule_tables
from hoopcast.ingest.feeds.tables.sportsdataverse import recognize, to_tables
from hoopcast.ingest.feeds.tables.team_box import box_totals
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import built_in
from hoopcast.store import Source, Store
from tests.replayed_season import bracket

MEN, WOMEN = built_in("ncaam"), built_in("ncaaw")


def capture(shared, name):
    (path,) = shared.glob(f"feeds/espn*/{name}*")
    return json.loads(gzip.decompress(data) if (data := path.read_bytes())[0] == 0x1F else data)


def points(games):
    """Each team's score, by ESPN's game id."""
    games = games.dropna(subset=["home_id", "away_id"])
    return {
        game.espn_game_id: {game.home_id: game.home_score, game.away_id: game.away_score}
        for game in games.itertuples()
    }


@pytest.fixture(scope="module")
def releases(shared):
    return shared / "feeds" / "sportsdataverse"


@pytest.fixture(scope="module")
def final(releases):
    return pd.read_parquet(releases / "wbb_schedule_2026.parquet")


@pytest.fixture(scope="module")
def december(releases):
    return pd.read_csv(releases / "wbb_schedule_2026_as_of_20251216.csv.gz", dtype=str)


@pytest.fixture(scope="module")
def truth(shared):
    names = ("games", "teams", "tournament_seeds")
    return {
        name: pd.read_csv(shared / "ncaaw" / f"{name}.csv.gz").query("season == 2026")
        for name in names
    }


@pytest.fixture
def client(feeds, home):
    with Client(home.settings.feeds.espn, home.settings.feeds) as opened:
        yield opened


@pytest.mark.parametrize("source", [Source.RELEASE, Source.FILE])
def test_the_december_file_and_then_the_final_one_leave_the_real_season(
    home, december, final, truth, source
):
    with Store(home.database) as store:
        for schedule in (december, final, december):
            store.save("ncaaw", to_tables(schedule, "ncaaw"), source)
        season = store.history(WOMEN).season(2026)
    rated = season.games[season.games.rated]
    assert len(rated) == 5624
    assert points(rated) == points(truth["games"])
    assert season.games.played.all()
    both = rated.merge(truth["games"], on="espn_game_id")
    assert (both.game_type_x == both.game_type_y).all()
    assert both.tournament_x.equals(both.tournament_y)
    members = truth["teams"].set_index("team_id").conference
    assert season.teams.set_index("team_id").conference.to_dict() == members.to_dict()


def test_a_fetch_of_the_real_files_gives_possessions_players_and_seeds(
    feeds, home, releases, truth
):
    for kind in ("schedule", "team_box", "player_box"):
        feeds.release("ncaaw", kind, 2026, (releases / f"wbb_{kind}_2026.parquet").read_bytes())
    fetch(home, WOMEN, datetime(2026, 9, 1, tzinfo=UTC))
    with Store(home.database) as store:
        history = store.history(WOMEN)
        # The boards are empty here, but a day of last season is not worth a warning.
        assert store.fetch_status("ncaaw").problem is None
    both = history.games.merge(truth["games"], on="espn_game_id")
    assert (both.possessions_x - both.possessions_y).abs().describe()[
        ["count", "max"]
    ].tolist() == (pytest.approx([5624, 0.1]))
    ucla = history.player_totals(2026).query("team_id == 26").points.sum()
    games = history.games
    assert ucla == games.home_score[games.home_id == 26].sum() + (
        games.away_score[games.away_id == 26].sum()
    )
    assert bracket(history.tournament_seeds) == bracket(truth["tournament_seeds"])


def test_the_bracket_is_read_from_the_scoreboard_on_the_night_it_is_announced(
    feeds, home, final, truth
):
    national = final.tournament_id == 22
    before = final[(final.season_type == 2)]
    opening = final[national & final.notes_headline.str.contains("First Four|1st Round")].assign(
        status_type_name="STATUS_SCHEDULED", home_score=0, away_score=0
    )
    play_in = opening[opening.notes_headline.str.contains("First Four")]
    undecided = opening.away_id.isin([*play_in.home_id, *play_in.away_id])
    opening.loc[undecided & ~opening.index.isin(play_in.index), "away_id"] = -2
    feeds.release("ncaaw", "schedule", 2026, before)
    last_days = before[before.game_date >= date(2026, 3, 12)]
    feeds.show("ncaaw", pd.concat([last_days, opening]).to_dict("records"))
    fetch(home, WOMEN, datetime(2026, 3, 16, 2, tzinfo=UTC))
    with Store(home.database) as store:
        history = store.history(WOMEN)
    assert bracket(history.tournament_seeds) == bracket(truth["tournament_seeds"])
    assert (history.games.game_type == "ncaa_tournament").sum() == 32


def test_part_of_a_season_lists_no_members_and_no_seeds(final):
    tables = to_tables(
        final[final.game_date.between(date(2026, 2, 20), date(2026, 3, 20))], "ncaaw"
    )
    assert list(tables) == ["games"]


def test_a_users_file_without_espn_ids_is_the_same_games(home, final, truth):
    sheet = truth["games"].drop(columns="espn_game_id").fillna({"home_id": 0, "away_id": 0})
    with Store(home.database) as store:
        store.save("ncaaw", to_tables(final, "ncaaw"), Source.RELEASE)
        assert store.save("ncaaw", {"games": sheet}, Source.FILE).tables["games"].added == 0


def test_forfeits_and_a_suspended_game_are_not_finals(releases):
    games = to_tables(pd.read_csv(releases / "wbb_schedule_2025.csv.gz", dtype=str), "ncaaw")[
        "games"
    ]
    assert games.status.value_counts().to_dict() == {
        "final": 5631, "postponed": 8, "cancelled": 6, "forfeit": 3,
    }  # fmt: skip


def test_the_other_leagues_file_is_refused(final):
    with pytest.raises(UserError, match="is for ncaaw, not ncaam"):
        to_tables(final, "ncaam")


def test_every_documented_table_is_recognized(releases):
    columns = pd.read_csv(releases / "columns.csv")
    for (_, table), listed in columns.groupby(["league", "table"]):
        assert recognize(listed.column) == table.removesuffix("score")


def test_the_mens_scoreboards_agree_with_the_real_results(feeds, home, shared):
    for day in range(2, 6):
        feeds.boards["ncaam", date(2026, 3, day)] = capture(shared, f"mbb_scoreboard_2026030{day}")
    feeds.summaries[401808274] = capture(shared, "mbb_summary_final")
    fetch(home, MEN, datetime(2026, 3, 5, 0, 30, tzinfo=UTC))
    with Store(home.database) as store:
        games = store.history(MEN).games
    assert games.status.value_counts().to_dict() == {"final": 72, "scheduled": 79, "live": 1}
    real = pd.read_csv(shared / "ncaam" / "games.csv.gz", parse_dates=["date"])
    real = real[real.espn_game_id.isin(games.espn_game_id[games.status == "final"])]
    assert points(games[games.status == "final"]) == points(real)
    both = games.merge(real, on="espn_game_id")
    for column in ("date", "overtimes", "game_type"):
        assert (both[f"{column}_x"] == both[f"{column}_y"]).all()


def test_a_summary_gives_box_totals_only_once_the_game_is_over(feeds, client, shared):
    feeds.summaries = {1: capture(shared, "mbb_summary_final")}
    feeds.summaries[2] = capture(shared, "wbb_summary_in_progress")
    rows = read_box(client, COVERAGE["ncaam"], 1, 2026)
    (box,) = box_totals(pd.DataFrame(rows.teams)).itertuples()
    assert (box.away_id, box.away_fga, box.away_oreb, box.away_to, box.away_fta) == (
        344, 60, 6, 13, 19,
    )  # fmt: skip
    assert read_box(client, COVERAGE["ncaaw"], 2, 2026) == BoxRows()


def test_a_summary_gives_what_the_release_files_give(feeds, client, shared):
    feeds.summaries = {401806391: capture(shared, "wbb_summary_final")}
    rows = read_box(client, COVERAGE["ncaaw"], 401806391, 2026)
    for kind, ours in (("team_box", rows.teams), ("player_box", rows.players)):
        file = pd.read_parquet(shared / f"feeds/sportsdataverse/wbb_{kind}_2026.parquet")
        file = file[file.game_id == 401806391]
        one, other = (
            next(
                iter(
                    to_tables(frame.assign(game_date="2026-01-01", team_score=0), "ncaaw").values()
                )
            )
            for frame in (file, pd.DataFrame(ours))
        )
        assert len(one)
        assert sorted(one.to_csv(index=False).split("\n")) == sorted(
            other.to_csv(index=False).split("\n")
        )


def test_a_board_of_featured_games_or_of_another_day_is_a_failure(feeds, client, shared):
    day = date(2025, 12, 1)
    feeds.boards["ncaaw", day] = capture(shared, "wbb_scoreboard_20251201")
    feeds.boards["ncaam", day] = capture(shared, "mbb_scoreboard_20260302")
    with pytest.raises(FeedError, match="only featured games"):
        read_board(client, COVERAGE["ncaaw"], day)
    with pytest.raises(FeedError, match="another day"):
        read_board(client, COVERAGE["ncaam"], day)


def test_wnba_preseason_and_all_star_games_count_for_nothing(feeds, client, shared, home):
    rows = []
    for day in map(date.fromisoformat, ("20240503", "20250706", "20250719", "20260824")):
        feeds.boards["wnba", day] = capture(shared, f"wnba_scoreboard_{day:%Y%m%d}")
        rows += read_board(client, COVERAGE["wnba"], day).rows
    with Store(home.database) as store:
        store.save("wnba", schedule_tables(pd.DataFrame(rows), COVERAGE["wnba"]), Source.SCOREBOARD)
        games = store.history(built_in("wnba")).games
    assert set(games.date.astype(str)) == {"2025-07-06", "2026-08-24"}
