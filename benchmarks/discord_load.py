"""The bot under load: the unmodified `hoopcast run` against a Discord on loopback.

    python -m benchmarks.discord_load

It plays the demo's made-up seasons in a temporary folder. Times run from the moment that the
loopback gateway sends an interaction to the moment that the answer reaches its REST API.
"""

import asyncio
import itertools
import random
import re
import sys
import tempfile
import time
from collections import Counter
from datetime import timedelta
from pathlib import Path

import click
import discord
import numpy as np
import yarl
from msgspec.structs import replace

from bot.options import Options
from bot.posts.subscription import Subscription, Topic
from bot.records import MIGRATIONS
from bot.service import Bot
from hoopcast.forecasts import Forecasts
from hoopcast.home import Home
from hoopcast.store import Source, Store
from hoopcast.store.database import Database
from model.made_up import made_up_season
from tests.bot.loopback_discord import SERVER_ID, TOKEN, LoopbackDiscord, until
from tests.bot.server import eastern, with_tip_times

COMMANDS, KEYSTROKES, SECONDS = 200, 500, 10
SUBSCRIPTIONS = 1000
POST_LATENCY = 0.2  # Seconds that the loopback Discord takes over each post.


def mixed_commands(forecasts, rng):
    for name in itertools.cycle(
        [
            "odds",
            "team",
            "odds",
            "rankings",
            "games",
            "odds",
            "playoffs",
            "whatif",
            "root",
            "bracket",
        ]
    ):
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
    """Matchups, results and names, letter by letter. One name in ten has a typo."""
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


async def send_evenly(fake, requests, count):
    """Returns each request's start and the list that its answers arrive in."""
    begun, sent = time.monotonic(), []
    for number, (name, options) in enumerate(itertools.islice(requests, count)):
        await asyncio.sleep(begun + SECONDS * number / count - time.monotonic())
        sent.append((time.monotonic(), await fake.command(name, user_id=number + 1, **options)))
    await until(lambda: all(answers for _, answers in sent))
    return sent


def report(what, seconds):
    median, p99, worst = 1000 * np.percentile(seconds, [50, 99, 100])
    click.echo(f"{what}: median {median:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms")


def children_of(pid):
    """Linux only."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for listed in lists for child in listed.read_text().split()]


def report_memory(what, pid):
    """Pages that the processes share are counted in each."""
    children = children_of(pid)
    rollups = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in (pid, *children))
    sizes = [int(re.search(r"^Rss: +(\d+)", text, re.M)[1]) / 1024 for text in rollups]
    click.echo(f"{what}: {sum(sizes):.0f} MB resident, of which {sum(sizes[1:]):.0f} in children")


async def hoopcast(environment, *arguments):
    command = (sys.executable, "-P", "-m", "hoopcast", *map(str, arguments))
    return await asyncio.create_subprocess_exec(
        *command,
        env=environment,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
    )


async def keep_refreshing(environment, out):
    """Full refreshes of every league and the site, back to back. A new seed forces each one."""
    for number in itertools.count(1):
        child = await hoopcast(environment, "refresh", "--offline", "--seed", number, "--out", out)
        try:
            await child.wait()
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()


async def measure_commands(home, folder):
    async with LoopbackDiscord().serving() as fake:
        environment = fake.environment(folder / "patch") | {"HOOPCAST_HOME": str(home.path)}
        site = folder / "site"
        await (await hoopcast(environment, "refresh", "--offline", "--out", site)).wait()
        forecasts, rng = Forecasts(home).all(), random.Random(0)
        arguments = ("run", "--offline", "--port", 0, "--out", site)
        service = await hoopcast(environment | {"DISCORD_TOKEN": TOKEN}, *arguments)
        try:
            await until(lambda: fake.gateway_ops)
            await until(lambda: not children_of(service.pid), 300)  # Its first refresh.
            await asyncio.sleep(3)  # discord.py waits two seconds for more servers.
            answers = await fake.command("odds", matchup="Yale Harvard")
            await until(lambda: len(answers) == 2)
            typed = await send_evenly(fake, keystrokes(forecasts, rng), KEYSTROKES)
            report_memory("Idle, after one picture", service.pid)
            report("Autocomplete, no refresh", [answers[0].at - at for at, answers in typed])

            refreshing = asyncio.create_task(keep_refreshing(environment, folder / "apart"))
            await asyncio.sleep(1)
            typed = await send_evenly(fake, keystrokes(forecasts, rng), KEYSTROKES)
            report("Autocomplete, during a refresh", [answers[0].at - at for at, answers in typed])

            asking = asyncio.create_task(
                send_evenly(fake, mixed_commands(forecasts, rng), COMMANDS)
            )
            await asyncio.sleep(SECONDS / 2)
            for forecast in forecasts:  # As at the end of a plain refresh: the bot reads them anew.
                Forecasts(home).path(forecast.league).touch()
            asked = await asking
            report(
                f"{COMMANDS} commands acknowledged", [answers[0].at - at for at, answers in asked]
            )
            deferred = [(at, answers) for at, answers in asked if answers[0].body["type"] == 5]
            await until(lambda: all(len(answers) > 1 for _, answers in deferred), 120)
            pictures = sum(bool(answers[1].files) for _, answers in deferred)
            what = f"{len(deferred)} answered in full, {pictures} with a picture"
            report(what, [answers[1].at - at for at, answers in deferred])
            refreshing.cancel()
            await asyncio.wait([refreshing])
            await asyncio.sleep(11)  # For the what-ifs' child to end.
            report_memory("Idle, after the load", service.pid)
        finally:
            service.terminate()
            await service.wait()


async def measure_posts(home):
    """In this process, since only here can the clock be set to a made-up season's day."""
    forecast = replace(with_tip_times(Forecasts(home).load("ncaam")), simulated=False)
    day = Counter(game.day for game in forecast.upcoming).most_common(1)[0][0]
    games = [game for game in forecast.upcoming if game.day == day]
    now = [eastern(day, 9) - timedelta(minutes=1)]
    options = Options(lambda: [forecast], lambda: now[0], lambda _: None, lambda *_: None)
    async with LoopbackDiscord().serving() as fake:
        discord.http.Route.BASE = fake.api
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(fake.gateway)
        bot = Bot(options, Database(home.path / "discord.sqlite", MIGRATIONS).sql)
        fake.servers = [SERVER_ID + n for n in range(SUBSCRIPTIONS)]
        for server, game in zip(fake.servers, itertools.cycle(games), strict=False):
            topics = [
                Topic("games", "ncaam"),
                Topic("games", "ncaam", forecast.team(game.home_id).table),
                Topic("follow", "ncaam", team_ids=(game.home_id,)),
            ]
            bot.records.save(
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


def main():
    with tempfile.TemporaryDirectory() as name:
        home = Home(Path(name) / "home")
        with Store(home.database) as store:
            for league in home.leagues:
                store.save(league.key, made_up_season(league), Source.FILE)
        asyncio.run(measure_commands(home, Path(name)))
        asyncio.run(measure_posts(home))


if __name__ == "__main__":
    main()
