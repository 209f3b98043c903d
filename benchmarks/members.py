"""Pick'em and a bracket pool in a very large server, in CPU seconds.

    hoopcast refresh --offline --league ncaam --as-of 2026-03-16 --out /tmp/site
    python -m benchmarks.members [--members 5000] [--entries 10000]

Every member picks the five best games of every day of the men's season in HOOPCAST_HOME. The pool
is of that season's national tournament.
"""

import asyncio
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import groupby
from pathlib import Path

import click
from msgspec.structs import replace

from hoopcast.bot.latest import LatestForecasts, games_by_id
from hoopcast.bot.pickem import content
from hoopcast.bot.pickem.picking import GAMES_A_POST
from hoopcast.bot.pickem.season import read_season
from hoopcast.bot.pickem.storage import PickemStorage
from hoopcast.bot.storage.database import BotDatabase
from hoopcast.home import Home
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.model.forecast.parts import best_first
from hoopcast.model.pickem.offers import Offer
from hoopcast.model.pools import Entry, Pool, pool_bracket, stored_entry
from hoopcast.model.pools.entries import walk
from hoopcast.model.pools.links import code_of
from hoopcast.service.discord_service import open_database

SERVER_ID, FIRST_USER_ID = 1, 10**18
PICKS = """
    INSERT INTO picks SELECT NULL, id, offers.server_id, user_id,
        iif(abs(random() % 1000) < 1000 * chance, favorite_id, underdog_id), 0
    FROM offers CROSS JOIN members
"""


@contextmanager
def timed(what):
    """Print the CPU time of a block, and the process's peak memory."""
    begun = time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{what}: {time.process_time() - begun:.2f} s; peak so far {peak:.0f} MB")


async def fill_season(database, forecast, members):
    await database.add_server(SERVER_ID)
    played = (game for game in forecast.games if game.played and game.prediction)
    for _, games in groupby(played, lambda game: game.day):
        offers = [Offer.of(forecast.league, game) for game in best_first(games)[:GAMES_A_POST]]
        await PickemStorage(database).add_offers(SERVER_ID, offers)
    rows = [(SERVER_ID, FIRST_USER_ID + n, f"member-{n}") for n in range(members)]
    write = database.connections.write_together
    await write(lambda sql: sql.executemany("INSERT INTO members VALUES (?, ?, ?)", rows))
    return await write(lambda sql: sql.execute(PICKS).rowcount)


async def measure_pickem(forecast, members, folder):
    latest = LatestForecasts(lambda: [forecast], [games_by_id])
    await latest.update()
    with closing(BotDatabase(open_database(Home(folder)))) as database:
        print(f"{members:,} members, {await fill_season(database, forecast, members):,} picks")
        for when in ("after a start", "again"):
            with timed(f"/leaderboard, {when}"):
                season = await read_season(database, latest, SERVER_ID)
                content.leaderboard(season, None, FIRST_USER_ID)
        last = season.games[-1]
        with timed("/picks"):
            season = await read_season(database, latest, SERVER_ID)
            content.members_picks(season, FIRST_USER_ID, True, last.lock + timedelta(hours=3))
        with timed("A night's results"):
            season = await read_season(database, latest, SERVER_ID)
            content.nights_results(forecast, last.game.day, season.games[-GAMES_A_POST:], season)


def measure_pool(forecast, entries, folder):
    bracket, rng = pool_bracket(forecast, None), random.Random(0)

    def by_seed(_, *lines):
        return rng.choices(lines, [1 / bracket.seeds[line] for line in lines])[0]

    def code():
        picks = ((fixture.rounds_left, line) for fixture, *_, line in walk(bracket, by_seed))
        return code_of(bracket, Entry(frozenset(picks)))

    codes = [code() for _ in range(entries)]
    with timed(f"Reading {entries:,} entries"):
        read = [stored_entry(bracket, each) for each in codes]
    with timed("Their standings"):
        pool = Pool(bracket, read)
        assert len(pool.standings) == entries
    with timed("A member's rooting guide"):
        pool.rooting(0)
    sheet = folder / "pool.csv"
    sheet.write_text("name,bracket\n" + "".join(f"member-{n},{c}\n" for n, c in enumerate(codes)))
    subprocess.check_output([sys.executable, "-m", "hoopcast", "pool", sheet])
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"hoopcast pool, from start to end: {used.ru_utime + used.ru_stime:.2f} s")


@click.command()
@click.option("--members", default=5000)
@click.option("--entries", default=10_000)
def main(members, entries):
    forecast = replace(SavedForecasts(Home.from_environment()).load("ncaam"), as_of=False)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure_pickem(forecast, members, Path(folder)))
        measure_pool(forecast, entries, Path(folder))


if __name__ == "__main__":
    main()
