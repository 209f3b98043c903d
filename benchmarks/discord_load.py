"""The bot under load: the unmodified `hoopcast run` against a Discord on loopback.

    python -m benchmarks.discord_load [rest] [what-ifs] [commands] [picks] [posts]

It plays the demo's made-up seasons in a temporary folder. Times run from the moment that the
loopback gateway sends an interaction to the moment that the answer reaches its REST API.
"""

import asyncio
import itertools
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import click
import numpy as np
import pytest
from msgspec.structs import replace

from hoopcast.bot.options import BotOptions
from hoopcast.bot.pickem.picking import GAMES_A_POST
from hoopcast.bot.pickem.storage import PickemStorage
from hoopcast.bot.service import Bot
from hoopcast.bot.storage.database import BotDatabase
from hoopcast.bot.storage.migrations import MIGRATIONS
from hoopcast.bot.storage.subscription import Subscription, Topic
from hoopcast.home import Home
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.model.demo.season import demo_season
from hoopcast.model.pickem.offers import Offer
from hoopcast.refresh.cycle import Refresh
from hoopcast.service.discord_service import open_database
from hoopcast.service.timer import POST_CHECK_SECONDS
from hoopcast.store import Source, Store
from hoopcast.store.database import ResultsDatabase
from hoopcast.store.sqlite_database import SqliteDatabase
from tests.bot.loopback_discord import DEFERRED, SERVER_ID, TOKEN, LoopbackDiscord, until
from tests.bot.server import eastern, with_tip_times

COMMANDS, COMMANDS_A_SECOND = 200, 20
KEYSTROKES, KEYSTROKES_A_SECOND = 2000, 50  # Long enough to span several whole refreshes.
WHAT_IFS = 2
RELOADS = 150  # A day of refreshes, if each brought news.
SUBSCRIPTIONS = 1000
PICKERS, PICK_SECONDS = 500, 10
POST_LATENCY = 0.2  # Seconds that the loopback Discord takes over each post.


def mixed_commands(forecasts, rng):
    names = "odds team odds rankings games odds playoffs whatif root bracket"
    for name in itertools.cycle(names.split()):
        forecast = rng.choice(forecasts)
        games = rng.sample([game for game in forecast.upcoming if game.draw is not None], 3)
        table = rng.choice(forecast.tables).short_name
        upsets = ", ".join(f"{game.away_name} beats {game.home_name}" for game in games)
        options = {
            "odds": {"matchup": f"{games[0].away_name} at {games[0].home_name}"},
            "team": {"team": games[0].home_name},
            "root": {"team": games[0].home_name},
            "whatif": {"results": upsets if rng.random() < 0.25 else upsets.split(", ")[0]},
        }.get(name, {"conference": table})
        yield name, options | {"league": forecast.league}


def keystrokes(forecasts, rng):
    """Autocomplete requests that type matchups, results and names, one name in ten with a typo."""
    while True:
        game = rng.choice(rng.choice(forecasts).upcoming)
        away, home = (
            name[:2] + name[3:] if rng.random() < 0.1 else name
            for name in (game.away_name, game.home_name)
        )
        for name, option, text in [
            ("odds", "matchup", f"{away} {home}"),
            ("whatif", "results", f"{away} beats {home}"),
            ("team", "team", home),
        ]:
            yield from ((name, {option: text[:n], "focused": True}) for n in range(len(text) + 1))


async def send_evenly(fake, requests, count, per_second):
    """Send requests at a steady rate, and return each one's start and its list of answers."""
    begun, sent = time.monotonic(), []
    for number, (name, options) in enumerate(itertools.islice(requests, count)):
        await asyncio.sleep(begun + number / per_second - time.monotonic())
        sent.append((time.monotonic(), await fake.command(name, user_id=number + 1, **options)))
    await until(lambda: all(answers for _, answers in sent))
    return sent


def report(what, seconds):
    median, p99, worst = 1000 * np.percentile(seconds, [50, 99, 100])
    click.echo(f"{what}: median {median:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms")


def children_of(pid):
    """The ids of a process's children (Linux only)."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for listed in lists for child in listed.read_text().split()]


def report_memory(what, pid):
    """Print the resident memory of a process and its children, counting shared pages in each."""
    children = children_of(pid)
    rollups = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in (pid, *children))
    sizes = [int(re.search(r"^Rss: +(\d+)", text, re.M)[1]) / 1024 for text in rollups]
    click.echo(f"{what}: {sum(sizes):.0f} MB resident, of which {sum(sizes[1:]):.0f} in children")


def cpu_seconds(pid):
    """The CPU time that a process has used, without its children's."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


async def until_idle(pid):
    """Wait for a tick, and until every child has ended."""
    await asyncio.sleep(POST_CHECK_SECONDS + 1)
    await until(lambda: not children_of(pid))


@asynccontextmanager
async def service(home, settings):
    """Run `hoopcast run` for the length of the block, once it has refreshed and connected."""
    (home.path / "hoopcast.toml").write_text(settings)
    async with LoopbackDiscord().serving() as fake:
        variables = {"HOOPCAST_HOME": str(home.path), "DISCORD_TOKEN": TOKEN}
        command = ("run", "--offline", "--port", "0", "--out", home.path / "site")
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "hoopcast", *command),
            env=fake.environment(home.path / "patch") | variables,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            await until(lambda: fake.gateway_ops)
            await until(lambda: not children_of(process.pid), 300)  # The first refresh.
            await asyncio.sleep(3)  # discord.py waits two seconds for more servers.
            yield fake, process.pid
        finally:
            process.terminate()
            await process.wait()


async def measure_typing(fake, forecasts, when):
    typing = keystrokes(forecasts, random.Random(0))
    typed = await send_evenly(fake, typing, KEYSTROKES, KEYSTROKES_A_SECOND)
    report(f"Autocomplete, {when}", [answers[0].at - at for at, answers in typed])


async def measure_at_rest(home):
    async with service(home, "") as (fake, pid):
        await fake.answer("odds", matchup="Yale Harvard")
        await measure_typing(fake, SavedForecasts(home).all(), "no refresh")
        report_memory("Just after one picture", pid)
        for number in range(1, RELOADS + 1):
            for key in home.league_keys:
                SavedForecasts(home).path(key).touch()
            await fake.answer("odds", number, matchup=f"Yale {('Nowhere', 'Harvard')[number % 2]}")
        await until_idle(pid)
        report_memory(f"Idle, after reading every forecast {RELOADS} times", pid)


async def measure_what_ifs(home):
    """Time what-ifs that need a new simulation, each with no process there to run or draw it."""
    games = [game for game in SavedForecasts(home).load("ncaam").upcoming if game.draw is not None]
    games.sort(key=lambda game: -game.prediction.home_win_prob)
    async with service(home, "") as (fake, pid):
        seconds = []
        for number in range(WHAT_IFS):
            if number:
                await until_idle(pid)
            upsets = (f"{g.away_name} beats {g.home_name}" for g in games[2 * number :][:2])
            asked = iter([("whatif", {"results": ", ".join(upsets), "league": "ncaam"})])
            ((at, answers),) = await send_evenly(fake, asked, 1, 1)
            await until(lambda answers=answers: len(answers) > 1)
            assert answers[1].files
            assert "a new simulation" in str(answers[1].body)
            seconds.append(answers[1].at - at)
        report(f"{WHAT_IFS} fresh what-ifs, each from new processes, with its picture", seconds)


async def keep_changing(home):
    """Mark the results as changed every second, so that each refresh is a full one."""
    database = ResultsDatabase(home.database)
    with closing(database.sql):
        while True:
            for key in home.league_keys:
                database.advance(key, "revision")
            await asyncio.sleep(1)


async def measure_during_refreshes(home):
    """Time autocomplete and commands while the service refreshes back to back."""
    async with service(home, "refresh_minutes = 0.005") as (fake, pid):
        forecasts, changing = SavedForecasts(home).all(), asyncio.create_task(keep_changing(home))
        await asyncio.sleep(1)
        await measure_typing(fake, forecasts, "during refreshes")
        commands = mixed_commands(forecasts, random.Random(0))
        asked = await send_evenly(fake, commands, COMMANDS, COMMANDS_A_SECOND)
        report(f"{COMMANDS} commands acknowledged", [answers[0].at - at for at, answers in asked])
        deferred = [(at, answers) for at, answers in asked if answers[0].body["type"] == DEFERRED]
        await until(lambda: all(len(answers) > 1 for _, answers in deferred), 120)
        pictures = sum(bool(answers[1].files) for _, answers in deferred)
        what = f"{len(deferred)} answered in full, {pictures} with a picture"
        report(what, [answers[1].at - at for at, answers in deferred])
        changing.cancel()
        await asyncio.sleep(5)  # For the last refreshes to end.
        await until_idle(pid)
        report_memory("Idle, after the load", pid)


async def measure_picks(home):
    """Time members' picks, each in five games, while the service refreshes back to back."""
    forecast = SavedForecasts(home).load("ncaam")
    games = forecast.upcoming[-GAMES_A_POST:]
    assert games[0].listed_start > datetime.now(UTC), "The made-up season's last games have begun."
    with closing(BotDatabase(open_database(home))) as database:
        await database.add_server(SERVER_ID)
        await PickemStorage(database).add_offers(SERVER_ID, [Offer.of("ncaam", g) for g in games])
    presses = list(itertools.product(games, range(1, PICKERS + 1)))
    async with service(home, "refresh_minutes = 0.005") as (fake, pid):
        changing = asyncio.create_task(keep_changing(home))
        await asyncio.sleep(2)
        begun, sent, used = time.monotonic(), [], cpu_seconds(pid)
        for number, (game, member) in enumerate(presses):
            await asyncio.sleep(begun + PICK_SECONDS * number / len(presses) - time.monotonic())
            button = f"pick:ncaam:{game.home_id}:{game.game_id}"
            sent.append((time.monotonic(), await fake.click(button, member)))
        await until(lambda: all(answers for _, answers in sent))
        used = cpu_seconds(pid) - used
        changing.cancel()
    click.echo(f"The service's CPU time for each pick: {1000 * used / len(sent):.1f} ms")
    confirmed = sum("You have" in answers[0].body["data"]["content"] for _, answers in sent)
    what = f"{confirmed} of {len(sent)} picks in {PICK_SECONDS} s confirmed, during refreshes"
    report(what, [answers[0].at - at for at, answers in sent])


async def measure_posts(home):
    """Time 1,000 posts. The bot runs in this process, so that its clock can be set."""
    forecast = replace(with_tip_times(SavedForecasts(home).load("ncaam")), simulated=False)
    day = Counter(game.day for game in forecast.upcoming).most_common(1)[0][0]
    games = [game for game in forecast.upcoming if game.day == day]
    now = [eastern(day, 9) - timedelta(minutes=1)]
    options = BotOptions(lambda: [forecast], lambda: now[0], lambda _: None, lambda *_: None)
    async with LoopbackDiscord().serving() as fake:
        fake.patch(pytest.MonkeyPatch())
        bot = Bot(options, SqliteDatabase(home.path / "discord.sqlite", MIGRATIONS))
        fake.servers = [SERVER_ID + n for n in range(SUBSCRIPTIONS)]
        for server, game in zip(fake.servers, itertools.cycle(games), strict=False):
            topics = [
                Topic("games", "ncaam"),
                Topic("games", "ncaam", forecast.team(game.home_id).table),
                Topic("follow", "ncaam", team_ids=(game.home_id,)),
            ]
            await bot.database.save(
                Subscription(topics[server % 3], server, server_id=server, since=now[0])
            )
        running = asyncio.create_task(bot.run(TOKEN))
        await until(lambda: fake.gateway_ops)
        await asyncio.sleep(4)
        fake.latency, now[0] = POST_LATENCY, eastern(day, 9)
        for name in ("First tick", "Second tick"):
            begun, before = time.monotonic(), len(fake.posts)
            await bot.tick()
            click.echo(
                f"{name}: {len(fake.posts) - before} posts in {time.monotonic() - begun:.1f} s"
            )
        running.cancel()
        await asyncio.wait([running])
    times = np.array([post.at for post in fake.posts])
    channels = {post.path for post in fake.posts}
    pictures = [picture for post in fake.posts for picture in post.files]
    busiest = (np.searchsorted(times, times + 1) - np.arange(len(times))).max()
    refused = sum(request.status == 429 for request in fake.requests)
    click.echo(
        f"{SUBSCRIPTIONS} subscriptions: {len(channels)} channels reached, {len(pictures)} "
        f"pictures ({len(set(pictures))} different), at most {busiest} requests a second, "
        f"{refused} refused with a 429"
    )


MEASURES = {
    "rest": measure_at_rest,
    "what-ifs": measure_what_ifs,
    "commands": measure_during_refreshes,
    "picks": measure_picks,
    "posts": measure_posts,
}


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice(MEASURES))
def main(chosen):
    with tempfile.TemporaryDirectory() as name:
        home = Home(Path(name) / "home")
        with Store(home.database) as store:
            for league in home.leagues:
                store.save(league.key, demo_season(league), Source.FILE)
        Refresh(home, offline=True, out=home.path / "site").run(home.league_keys)
        for measure in chosen or MEASURES:
            asyncio.run(MEASURES[measure](home))


if __name__ == "__main__":
    main()
