"""A Discord server with the bot in it, a clock that tests set, and feeds that they can break."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, time

import discord
from msgspec.structs import replace

from hoopcast.bot.options import BotOptions
from hoopcast.bot.service import Bot
from hoopcast.bot.storage.migrations import MIGRATIONS
from hoopcast.model.data.eastern import EASTERN
from hoopcast.model.questions.phrases import ONE_DAY
from hoopcast.store import FetchStatus
from hoopcast.store.sqlite_database import SqliteDatabase


def eastern(day, hour, minute=0):
    return datetime.combine(day, time(hour, minute), EASTERN).astimezone(UTC)


def with_games(forecast, change):
    return replace(forecast, games=[change(game) for game in forecast.games])


def with_tip_times(forecast):
    return with_games(forecast, lambda game: replace(game, tip_time=eastern(game.day, 19)))


def text_of(message):
    """Everything that a reader sees in a message."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def controls_of(message):
    """A reply's rows of controls are plain data in simcord, and a channel's are objects."""
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [control for row in rows for control in row["components"]]


class FileOnServer(SqliteDatabase):
    """The bot's database, on a disk that a test can fill."""

    def __init__(self, server, path):
        super().__init__(path, MIGRATIONS)
        self._server = server

    def reopened(self):
        return FileOnServer(self._server, self.path)

    def transaction(self, mode):
        # SQLite then fails every write, as it does with no room for its log.
        self.sql.execute(f"PRAGMA query_only = {self._server.disk_is_full}")
        return super().transaction(mode)


class Server:
    def __init__(self, forecasts, path):
        self.forecasts, self._path = forecasts, path
        self.now = eastern(forecasts["ncaam"].through + ONE_DAY, 8)
        self.fetches = {}  # By league. The others were fetched just now.
        self.expects_bugs = self.disk_is_full = False
        self.live = None
        self.bot = self.client = None

    def start(self, started=None):
        options = BotOptions(
            lambda: list(self.forecasts.values()),
            lambda: self.now,
            lambda league: self.fetches.get(league, FetchStatus(self.now, self.now)),
            lambda kind, answer: f"https://example.com/{answer.forecast.league}/{kind}",
            live=self.live,
        )
        self.bot = Bot(options, FileOnServer(self, self._path), started=started)
        self.client = self.bot.new_client()
        return self.client

    def stop(self):
        self.client.replies.close()
        self.bot.close()

    async def furnish(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("hoops")
        managers = self.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_guild=True)
        )
        self.admin = self.guild.add_member(env.create_user("admin"), roles=[managers])
        self.fan = self.guild.add_member(env.create_user("fan"))
        await env.settle()

    async def restart(self, started=None):
        self.stop()
        await self.env.restart_bot(self.start(started))

    async def ask(self, command, /, **options):
        return (await self.fan.slash(self.channel, command, **options)).response

    async def manage(self, command, /, **options):
        return (await self.admin.slash(self.channel, command, **options)).response

    async def offers(self, command, option, text):
        choices = await self.admin.autocomplete(self.channel, command, option, text)
        return [choice["value"] for choice in choices]

    def posts(self, channel=None):
        history = (channel or self.channel).history()
        return [message for message in history if not message.interaction_metadata]

    async def tick(self, now=None):
        """The posts that one tick adds to the main channel."""
        self.now, before = now or self.now, len(self.posts())
        await self.bot.tick()
        await self.env.settle()
        return self.posts()[before:]

    def rows(self, tables=("servers", "subscriptions", "posts")):
        """How many rows each of the bot's tables holds."""
        with closing(sqlite3.connect(self._path)) as sql:
            return {
                name: sql.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables
            }
