"""What must hold after every refresh of a replayed season."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pytest

from hoopcast.home import Home
from hoopcast.model.answers.asking import ask_and_wait
from hoopcast.model.data.eastern import league_day
from hoopcast.model.errors import UserError
from hoopcast.model.questions.answer import Question
from hoopcast.model.questions.registry import QUESTIONS
from hoopcast.store import Store
from hoopcast.terminal import json_of
from tests import replayed_season
from tests.replay.refreshes import refresh
from tests.totals import assert_adds_up

SITE = Path("public")


def download(forecast, name):
    return pd.read_csv(SITE / forecast.league / f"data/{name}.csv")


def check_totals(forecast):
    field = 8 if forecast.league == "wnba" else {2026: 68, 2027: 76}[forecast.season]
    assert_adds_up(forecast, field)


def check_results(forecast, board):
    """The finals are the scoreboard's, each once, and no game to come is listed twice."""
    assert forecast.feed_problem is None, forecast.feed_problem
    rows = board[(board.season == forecast.season) & (board.type_abbreviation != "ALLSTAR")]
    finals = rows[rows.status_type_name == "STATUS_FINAL"]
    theirs = {row.game_id: {row.home_score, row.away_score} for row in finals.itertuples()}
    ours = [game for game in forecast.games if game.status == "final"]
    wrong = [g for g in ours if theirs.pop(g.espn_game_id, None) != {g.home_score, g.away_score}]
    assert not wrong, f"{len(wrong)} finals are not the feed's, such as {wrong[0]}"
    assert not theirs, f"{len(theirs)} finals are missing, such as {min(theirs)}"
    coming = [(g.day, *sorted((g.home_name, g.away_name))) for g in forecast.upcoming]
    assert len(set(coming)) == len(coming)


def check_seeds(home, key, board, shared):
    """There are no seeds until the first round is listed, and from then on the real ones."""
    with Store(home.database) as store:
        seeds = store.table(key, "tournament_seeds", [2026])
    first_round = (board.tournament_id == 22) & board.notes_headline.str.contains("1st Round")
    semifinal = board.notes_headline.str.contains("Final Four") & (board.tournament_id == 22)
    real = replayed_season.real_seeds(shared, key)
    if first_round.sum() < 32:
        assert seeds.empty
    elif key == "ncaam" and not (semifinal & (board.home_id > 0) & (board.away_id > 0)).any():
        # Nothing says yet which of the men's regions meet.
        ours, theirs = (set(replayed_season.regions(each).values()) for each in (seeds, real))
        assert ours == theirs
    else:
        assert replayed_season.bracket(seeds) == replayed_season.bracket(real)


def check_brackets(forecast):
    """Each bracket is a knockout, whose decided games are exactly those that were played."""
    title_games = "ncaa_tournament" if forecast.has_committee else "playoff"
    views = [(forecast.title_bracket, title_games, forecast.positions)]
    if forecast.has_committee:
        views += [(table.bracket, "conf_tournament", table.team_ids) for table in forecast.tables]
    for view, game_type, members in views:
        out = set()
        for game in view.games:
            assert game.winner in game.team_ids, game
            assert not out & set(game.team_ids), game
            out |= set(game.team_ids) - {game.winner}
        played = [
            (game.home_id, game.away_id)[:: 1 if game.home_won else -1]
            for game in forecast.games
            if game.played and game.game_type == game_type and game.home_id in members
        ]
        drawn = [
            game.team_ids[:: 1 if side == 0 else -1]
            for game in view.games
            for side in (0, 1)
            for _ in range(game.wins[side])
        ]
        assert sorted(drawn) == sorted(played), (game_type, set(drawn) ^ set(played))


def check_site_agrees(forecast, now):
    """The site's downloads have the numbers with which questions are answered."""

    def answer(name, text):
        question = Question(name, text)
        return json.loads(json_of(question, ask_and_wait(question, [forecast], None, now)))

    games = download(forecast, "games").set_index("game_id")
    coming = [g for g in forecast.upcoming if g.prediction and g.listed_start > now]
    # Of a series, `/odds` answers with the game that is on, and not with the next.
    begun = {(g.home_id, g.away_id) for g in forecast.upcoming if g.listed_start <= now}
    coming = [game for game in coming if (game.home_id, game.away_id) not in begun]
    for game in [game for game in coming if game.day == coming[0].day][:3]:
        names = (forecast.team(team).name for team in (game.away_id, game.home_id))
        said = answer("odds", (" vs " if game.neutral else " at ").join(names))
        shown = games.home_win_prob[game.game_id]
        shown = shown if said["home_id"] == game.home_id else 1 - shown
        assert said["home_win_prob"] == pytest.approx(shown, abs=1e-4), game
    season = download(forecast, "season").set_index("team_id")
    assert set(season.through) == {str(forecast.through)}
    team = team_of_the_day(forecast, now)
    odds = answer("team", team.name)["odds"]
    assert odds == pytest.approx(season.loc[team.team_id, list(odds)].to_dict(), abs=1e-4)


def check_questions(forecast, now, live):
    """Every question has an answer or a reason, whatever state the season is in."""
    team = team_of_the_day(forecast, now).name
    texts = {"ask": f"will {team} make it?", "whatif": f"{team} wins out"}
    for name in QUESTIONS:
        for text in {texts.get(name, team), ""}:
            with suppress(UserError):
                assert ask_and_wait(Question(name, text), [forecast], None, now, live=live).title


def check_live_file(forecast, under_way):
    """The site's live file has the scoreboard's score of every game that is on."""
    keys = {g.espn_game_id: f"{forecast.league}/{g.game_id}" for g in forecast.games}
    path = SITE / "live.json"
    games = json.loads(path.read_text())["games"] if path.exists() else []
    shown = {game["key"]: sorted(game["score"]) for game in games if "over" not in game}
    assert shown == {
        keys[key]: sorted([cells["away_score"], cells["home_score"]])
        for key, cells in under_way.items()
        if key in keys
    }


async def check_fresh_build(home, forecast, now):
    """What was built up refresh by refresh is what the stored results give from nothing."""
    with TemporaryDirectory() as scratch:
        copy, site = Home(Path(scratch, "home")), Path(scratch, "site")
        _copy(home, copy, "*.toml", "*.sqlite*")
        await refresh(copy, site, now, offline=True)
        assert not _differing(site, f"{forecast.league}/data/*.csv")
        # Pages also show the odds of earlier days, which only the saved forecast has.
        copy, site = Home(Path(scratch, "again")), Path(scratch, "pages")
        _copy(home, copy, "*.toml", "*.sqlite*", "forecasts/*.live")
        await refresh(copy, site, now, offline=True)
        assert not _differing(site, "[!.]*/**/*.*")


def _copy(home, to, *patterns):
    (to.path / "forecasts").mkdir(parents=True)
    for path in (path for pattern in patterns for path in home.path.glob(pattern)):
        # Opening a database that this process has open would drop its locks.
        if not path.name.startswith("discord"):
            shutil.copy(path, to.path / path.relative_to(home.path))


def _differing(fresh, pattern):
    ours, theirs = (
        {str(path.relative_to(site)): path.read_bytes() for path in site.glob(pattern)}
        for site in (SITE, fresh)
    )
    assert theirs
    return sorted({name for name, _ in ours.items() ^ theirs.items()})[:10]


def team_of_the_day(forecast, now):
    return forecast.ranked[league_day(now).toordinal() * 7 % len(forecast.teams)]
