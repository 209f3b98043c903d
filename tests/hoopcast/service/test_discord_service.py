"""The service, and the unmodified `hoopcast run`, against a Discord on loopback."""

import asyncio
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import discord
import pytest
import yarl

from hoopcast.bot.pickem.storage import PickemStorage
from hoopcast.bot.storage.database import BotDatabase
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.model.answers.asking import ask
from hoopcast.model.answers.games import odds
from hoopcast.model.data.eastern import league_day
from hoopcast.model.errors import UserError
from hoopcast.model.names import Exactness, MatchupReading
from hoopcast.model.pickem.offers import Offer
from hoopcast.model.questions.answer import Question
from hoopcast.service.discord_service import DiscordService, _link, open_database
from tests.bot import loopback_discord
from tests.bot.club import NAMES, RULES, club_forecast, club_games
from tests.bot.loopback_discord import (
    SERVER_ID,
    TOKEN,
    WEBHOOK,
    WEBHOOK_SECRET,
    LoopbackDiscord,
    until,
)
from tests.bot.server import eastern

GAME_DAY = date(2027, 3, 15)


def now_utc():
    return datetime.now(UTC)


@pytest.fixture
async def loopback(monkeypatch):
    async with LoopbackDiscord().serving() as fake:
        fake.patch(monkeypatch)
        yield fake


@pytest.fixture
def configure(home):
    """Follow the small league alone, with some more settings."""

    def write(settings=""):
        (home.path / "hoopcast.toml").write_text(f'leagues = ["river"]\n{settings}')

    (home.path / "leagues").mkdir(parents=True)
    (home.path / "leagues" / "river.toml").write_text(RULES)
    write()
    return write


@pytest.fixture
def tick(home, configure, monkeypatch):
    """One tick of a new service, as after a restart."""
    SavedForecasts(home).save(club_forecast(), experiment=False)
    monkeypatch.setenv("DISCORD_WEBHOOK_URL", WEBHOOK)

    async def no_picture(self, answer):
        return None

    async def once(now):
        with closing(DiscordService(home, SavedForecasts(home), lambda: now)) as service:
            return await service.tick()

    monkeypatch.setattr("hoopcast.bot.messages.pictures.PictureRenderer.draw", no_picture)
    return once


@pytest.fixture
def results(hoopcast, configure, tmp_path):
    """A season in the store, with games today."""
    games = club_games(opening_day=league_day(datetime.now(UTC)) - timedelta(10))
    for side in ("home", "away"):
        games[f"{side}_name"] = [NAMES[team - 1] for team in games[f"{side}_id"]]
    games[["date", "home_name", "away_name", "home_score", "away_score"]].to_csv(
        "games.csv", index=False
    )
    assert hoopcast("import", "--league", "river", "games.csv").exit_code == 0


@asynccontextmanager
async def running(loopback, tmp_path, *arguments, **variables):
    """Gives the process and the file that holds its output."""
    log = tmp_path / "log.txt"
    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "hoopcast", *arguments),
            env=loopback.environment(tmp_path / "patch") | variables,
            stdout=output,
            stderr=output,
        )
    try:
        yield process, log
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


RUN = ("run", "--offline", "--port", "0")


async def test_run_logs_in_answers_waits_out_a_429_resumes_and_stops(loopback, results, tmp_path):
    loopback.faults["/users/@me"].append(503)
    loopback.faults["/applications"].append(429)
    async with running(loopback, tmp_path, *RUN, DISCORD_TOKEN=TOKEN) as (process, log):
        await until(lambda: "Connected to Discord" in log.read_text())
        await until((tmp_path / "public" / "index.html").exists)
        assert "Trying again" in log.read_text()
        assert [each.status for each in loopback.requests if each.method == "PUT"] == [429, 200]
        identify = loopback.gateway_ops[0]["d"]
        assert (identify["intents"], identify["shard"]) == (
            discord.Intents(guilds=True, messages=True).value,
            [0, 1],
        )

        await loopback.drop_connection()
        await until(lambda: loopback.gateway_ops[-1]["op"] == loopback_discord.RESUME)
        loopback.faults["/webhooks"].append(429)
        answers = await loopback.command("odds", in_server=False, matchup="Pike Beavers")
        await until(lambda: len(answers) == 3)
        assert [each.status for each in answers] == [200, 429, 200]
        assert answers[-1].body["embeds"][0]["title"] == "Beavers at Pike"
        assert answers[-1].files[0].startswith(b"\x89PNG")

        process.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(process.wait(), 20) == 0
    assert loopback.close_codes[-1] == 1000
    assert "Traceback" not in log.read_text()
    assert TOKEN not in log.read_text()


@pytest.mark.parametrize("token", ["wrong.to.ken", "two\nlines"])
async def test_a_wrong_token_stops_with_a_clear_message(loopback, home, monkeypatch, token):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    with pytest.raises(UserError, match="does not accept DISCORD_TOKEN"):
        await DiscordService(home, SavedForecasts(home), now_utc).run()


async def test_a_token_that_is_reset_stops_the_bot(loopback, home, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    service = asyncio.create_task(DiscordService(home, SavedForecasts(home), now_utc).run())
    await until(lambda: loopback.gateway_ops)
    await loopback.drop_connection(4004)
    with pytest.raises(UserError, match="Reset Token"):
        await asyncio.wait_for(service, 20)


async def test_a_bot_in_no_server_logs_its_invite_link(loopback, home, monkeypatch, caplog):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    caplog.set_level("INFO", "bot")
    loopback.servers = []
    service = asyncio.create_task(DiscordService(home, SavedForecasts(home), now_utc).run())
    await until(lambda: f"client_id={loopback_discord.BOT_ID}" in caplog.text)
    service.cancel()
    await asyncio.wait([service])


async def test_doctor_tries_the_token_and_prints_the_invite_link(
    loopback, configure, hoopcast, monkeypatch
):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    text = (await asyncio.to_thread(hoopcast, "doctor")).output
    assert f"oauth2/authorize?client_id={loopback_discord.BOT_ID}" in text
    assert "Discord accepts" in text
    assert TOKEN not in text
    assert all(line.startswith(("ok", "note", "Next")) for line in text.splitlines() if line)
    monkeypatch.setenv("DISCORD_TOKEN", f"{TOKEN}x")
    assert (await asyncio.to_thread(hoopcast, "doctor")).exit_code == 1


def test_with_no_token_or_webhook_nothing_of_discord_is_imported(home):
    code = (
        "import sys; from hoopcast.service.discord_service import *\n"
        "home = Home.from_environment()\n"
        "service = DiscordService(home, SavedForecasts(home), None)\n"
        "sys.exit(service.enabled or 'discord' in sys.modules)"
    )
    subprocess.run([sys.executable, "-P", "-c", code], check=True)
    assert not home.path.exists()


async def test_a_webhook_gets_each_configured_post_once(loopback, configure, tick):
    configure(
        '[site]\nurl = "https://example.com/hoops/"\n'
        '[[webhooks]]\ntime = "8 am"\nzone = "America/Chicago"\nrole = 5\n'
        '[[webhooks]]\nkind = "follow"\nteams = ["Pike"]\ntime = "10:00"\n'
        f'url = "{WEBHOOK}?thread_id=7"'
    )
    loopback.faults["/webhooks"].append(429)
    sent = [(await tick(eastern(GAME_DAY, hour)))["sent"] for hour in (8, 9, 9, 10, 11)]
    assert sent == [0, 1, 0, 1, 0]
    games, preview = (post.body for post in loopback.posts)
    assert (games["content"], games["allowed_mentions"]) == ("<@&5>", {"parse": [], "roles": [5]})
    assert games["embeds"][0]["url"] == "https://example.com/hoops/river/games/2027-03-15.html"
    assert preview["embeds"][0]["title"] == "Preview: Beavers at Pike"


async def test_a_deleted_webhook_is_never_called_again(loopback, tick, caplog):
    loopback.faults["/webhooks"].append(404)
    for day in (GAME_DAY, GAME_DAY + timedelta(2)):
        assert (await tick(eastern(day, 9)))["failed"] == 1
    assert len(loopback.requests) == 1
    assert "deleted in Discord" in caplog.text
    assert WEBHOOK_SECRET not in caplog.text


async def test_a_webhook_post_waits_for_discord_to_come_back(loopback, tick, monkeypatch, caplog):
    async with LoopbackDiscord().serving() as stopped:
        monkeypatch.setattr(discord.http.Route, "BASE", stopped.api)
    assert (await tick(eastern(GAME_DAY, 9)))["failed"] == 1
    monkeypatch.setattr(discord.http.Route, "BASE", loopback.api)
    assert (await tick(eastern(GAME_DAY, 9, 5)))["sent"] == 1
    assert WEBHOOK_SECRET not in caplog.text


@pytest.mark.parametrize(("status", "posts"), [(500, 1), (502, 1), (503, 1), (504, 0)])
async def test_a_webhook_post_outlasts_server_errors_unless_it_may_have_arrived(
    loopback, tick, monkeypatch, status, posts
):
    no_pauses = SimpleNamespace(Lock=asyncio.Lock, sleep=lambda _: asyncio.sleep(0))
    monkeypatch.setattr("discord.webhook.async_.asyncio", no_pauses)
    loopback.faults["/webhooks"] += [status] * 5  # Every one of discord.py's own tries.
    assert (await tick(eastern(GAME_DAY, 9)))["failed"] == 1
    assert (await tick(eastern(GAME_DAY, 9, 1)))["sent"] == len(loopback.posts) == posts


async def test_a_webhook_post_that_was_cut_off_is_not_repeated(loopback, tick):
    sending = asyncio.create_task(tick(eastern(GAME_DAY, 9)))
    loopback.latency = 0.5
    await until(lambda: loopback.posts)
    sending.cancel()
    await asyncio.wait([sending])
    assert (await tick(eastern(GAME_DAY, 9, 1)))["sent"] == 0
    assert len(loopback.posts) == 1


async def test_stopping_lets_a_post_on_its_way_finish(loopback, home, tick):
    service = DiscordService(home, SavedForecasts(home), lambda: eastern(GAME_DAY, 9))
    loopback.latency = 0.2
    run, sending = asyncio.create_task(service.run()), asyncio.create_task(service.tick())
    await until(lambda: loopback.posts)
    run.cancel()
    await asyncio.wait([run])
    assert (await sending)["sent"] == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (f'url = "https://example.com/{WEBHOOK_SECRET}"', "not a webhook's address"),
        (f'url = "{WEBHOOK}"\nzone = "Mars"', "not a time zone"),
        (f'url = "{WEBHOOK}"\nweekday = "someday"', "not a day of the week"),
        (f'url = "{WEBHOOK}"\nteams = ["Walruses"]', "No team is called"),
        ('kind = "games"', "DISCORD_WEBHOOK_URL"),
    ],
)
def test_a_wrong_webhook_is_explained_without_its_address(
    hoopcast, home, configure, settings, message
):
    SavedForecasts(home).save(club_forecast(), experiment=False)
    configure(f"[[webhooks]]\n{settings}")
    outcome = hoopcast("post", "--preview")
    assert (outcome.exit_code, message in outcome.stderr) == (2, True)
    assert WEBHOOK_SECRET not in outcome.output


async def test_post_from_cron(loopback, home, results, configure, hoopcast, monkeypatch):
    monkeypatch.setenv("DISCORD_WEBHOOK_URL", WEBHOOK)
    configure(
        '[[webhooks]]\nkind = "weekly"\ntime = "0:00"\nzone = "UTC"\n'
        f'weekday = "{datetime.now(UTC):%A}"'
    )
    assert hoopcast("refresh", "--offline").exit_code == 0
    assert "Make playoffs" in hoopcast("post", "--preview").stdout
    assert loopback.posts == []
    for sent in (1, 0):
        assert (await asyncio.to_thread(hoopcast, "post")).stderr == f"Posts sent: {sent}.\n"
    (post,) = loopback.posts
    assert post.files[0].startswith(b"\x89PNG")


def test_every_link_leads_to_a_page_of_the_site(home, results, configure, hoopcast, tmp_path):
    configure('[site]\nurl = "https://example.com"')
    hoopcast("refresh", "--offline")
    options = DiscordService(home, SavedForecasts(home), None).options
    texts = {"odds": "Pike Beavers", "team": "Pike", "root": "Pike", "whatif": "Otters beat Newts"}
    for kind in (*texts, "rankings", "games", "playoffs", "bracket", "record"):
        answer = ask(
            Question(kind, texts.get(kind, "")), [*options.forecasts()], None, datetime.now(UTC)
        )
        assert (tmp_path / "public" / yarl.URL(options.link(kind, answer)).path[1:]).is_file(), kind


def test_a_matchup_links_to_its_game_if_one_is_scheduled(demo_forecasts):
    forecast = demo_forecasts["ncaam"]
    game = next(game for game in forecast.upcoming if game.in_table)

    def link(first, second):
        found = odds.odds(forecast, MatchupReading(first, second, None, Exactness.NAME))
        return _link(
            "https://example.com/", "odds", odds.describe(forecast, found, datetime.now(UTC))
        )

    day_page = f"https://example.com/ncaam/games/{game.day}.html"
    assert link(game.home_id, game.away_id) == f"{day_page}#{game.game_id}"
    assert link(225, 150) == "https://example.com/ncaam/matchup.html#first=225&second=150"


async def test_every_confirmed_pick_survives_a_kill(loopback, results, home, hoopcast, tmp_path):
    assert hoopcast("refresh", "--offline", "--sims", "200").exit_code == 0
    game = SavedForecasts(home).load("river").games[-1]
    with closing(BotDatabase(open_database(home))) as database:
        await database.add_server(SERVER_ID)
        await PickemStorage(database).add_offers(SERVER_ID, [Offer.of("river", game)])
    async with running(loopback, tmp_path, *RUN, DISCORD_TOKEN=TOKEN) as (process, log):
        await until(lambda: "Connected to Discord" in log.read_text())
        button = f"pick:river:{game.home_id}:{game.game_id}"
        answers = {member: await loopback.click(button, member) for member in range(7001, 7301)}
        await until(lambda: sum(map(bool, answers.values())) >= 50)
        process.kill()
    confirmed = {member for member, replies in answers.items() if replies}
    assert all("You have" in answers[member][0].body["data"]["content"] for member in confirmed)
    with closing(open_database(home).sql) as sql:
        assert confirmed <= {member for (member,) in sql.execute("SELECT user_id FROM picks")}
    assert "user7" not in log.read_text()
