"""Connects the Discord bot to the data folder, the settings and the site's addresses.

discord.py is imported only if there is a token or a webhook.
"""

import asyncio
import logging
import os
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from hoopcast.bot.options import BotOptions
from hoopcast.home import Home
from hoopcast.home.live_records import SavedLiveRecords
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.home.settings import WebhookSettings
from hoopcast.ingest.feeds.catalog import COVERAGE
from hoopcast.model.errors import OperationalError, UserError
from hoopcast.model.forecast.parts import StandingsTable, Team
from hoopcast.model.questions.answer import Answer, MatchupPicture
from hoopcast.model.questions.registry import QUESTIONS
from hoopcast.store import FetchStatus, Store
from hoopcast.store.sqlite_database import SqliteDatabase

if TYPE_CHECKING:
    from hoopcast.bot.posts.webhooks import WebhookPost
    from hoopcast.bot.service import Bot

DATABASE = "discord.sqlite"
REOPEN_SECONDS = 300


class DiscordService:
    """The bot and the webhook posts, set up from a data folder and the environment.

    With `once`, it serves a single tick from cron: webhooks only, and no refresh to wait for.
    """

    def __init__(
        self,
        home: Home,
        forecasts: SavedForecasts,
        clock: Callable[[], datetime],
        once: bool = False,
        live: SavedLiveRecords | None = None,
    ) -> None:
        self.options = BotOptions(
            forecasts.each,
            clock,
            partial(_fetches, home),
            partial(_link, home.settings.site.url),
            home.settings.default_league,
            home.league_keys,
            live or SavedLiveRecords(home),
        )
        self.webhooks = webhook_posts(home)
        self._token = None if once else discord_token()
        self.enabled = bool(self._token or self.webhooks)
        self._bot: Bot | None = None
        self._home, self._once = home, once
        if self.enabled:
            self._open()

    def _open(self) -> None:
        """Open the bot's database and make the bot.

        In the service a failure is only logged, so that it does not take the site down.
        """
        from hoopcast.bot.service import Bot

        try:
            database = open_database(self._home)
        except (OperationalError, UserError) as error:
            if self._once:
                raise
            logging.getLogger(__name__).error("The bot and its posts are on hold. %s", error)
        else:
            started = None if self._once else self.options.clock()
            self._bot = Bot(self.options, database, self.webhooks, started)

    async def run(self) -> None:
        """Run the bot until cancelled. Call it only if `enabled`.

        Raises `UserError` for a wrong token.
        """
        while not self._bot:
            await asyncio.sleep(REOPEN_SECONDS)
            self._open()
        await self._bot.run(self._token)

    async def tick(self) -> Counter[str]:
        """Send what is due, and return how many posts were "sent" and how many "failed"."""
        return await self._bot.tick() if self._bot else Counter()

    def close(self) -> None:
        """Close the bot's database and child processes. `run` does so itself when it ends."""
        if self._bot:
            self._bot.close()


def open_database(home: Home) -> SqliteDatabase:
    """Open discord.sqlite, and migrate it if it is from an earlier release."""
    from hoopcast.bot.storage.migrations import MIGRATIONS

    return SqliteDatabase(home.path / DATABASE, MIGRATIONS)


def discord_token() -> str | None:
    return os.environ.get("DISCORD_TOKEN", "").strip() or None


def webhook_posts(home: Home) -> list["WebhookPost"]:
    """The webhook posts that the settings ask for.

    If they list none and DISCORD_WEBHOOK_URL is set, that address gets the day's games.
    """
    usual = os.environ.get("DISCORD_WEBHOOK_URL", "").strip()
    posts = []
    for number, given in enumerate(home.settings.webhooks or [WebhookSettings()] * bool(usual), 1):
        from hoopcast.bot.posts.webhooks import WebhookPost

        try:
            if not (url := given.url or usual):
                raise UserError("It needs a `url`, or DISCORD_WEBHOOK_URL in the environment.")
            posts.append(WebhookPost(**asdict(replace(given, url=url))))
        except UserError as error:
            raise UserError(f"Webhook {number}: {error}") from None
    return posts


def _fetches(home: Home, league_key: str) -> FetchStatus | None:
    if league_key not in COVERAGE:
        return None
    with Store(home.database) as store:
        return store.fetch_status(league_key)


def _link(site_url: str | None, kind: str, answer: Answer) -> str | None:
    if site_url is None:
        return None
    from hoopcast.site_builder.addresses import Addresses

    pages = Addresses(answer.forecast)
    match answer.subject, answer.picture:
        case _ if answer.link:
            path = f"/{answer.link}"
        case _, MatchupPicture(odds) if odds.game:
            path = pages.game(odds.game)
        case _, MatchupPicture(odds):
            path = pages.pairing(odds.home.team_id, odds.away.team_id)
        case Team(team_id=team_id), _:
            path = pages.team(team_id)
        case StandingsTable(key=key), _:
            path = pages.table(key)
        case date() as day, _:
            path = pages.day(day)
        case _:
            path = getattr(pages, QUESTIONS[kind].site_page)
    return site_url.rstrip("/") + path
