"""Registering the commands, against a Discord on loopback that refuses or fails."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from hoopcast.bot.options import BotOptions
from hoopcast.bot.service import Bot
from hoopcast.bot.storage.migrations import MIGRATIONS
from hoopcast.store.sqlite_database import SqliteDatabase
from tests.bot.club import club_forecast
from tests.bot.loopback_discord import TOKEN, LoopbackDiscord, until

USER_INSTALL = 1


@asynccontextmanager
async def connected(monkeypatch, tmp_path, caplog, *statuses):
    caplog.set_level("INFO", "hoopcast.bot")
    options = BotOptions(
        lambda: [club_forecast()], lambda: datetime.now(UTC), lambda _: None, lambda *_: None
    )
    async with LoopbackDiscord().serving() as discord:
        discord.patch(monkeypatch)
        discord.faults["/applications"].extend(statuses)
        bot = Bot(options, SqliteDatabase(tmp_path / "discord.sqlite", MIGRATIONS))
        running = asyncio.create_task(bot.run(TOKEN))
        try:
            await until(lambda: "Connected to Discord" in caplog.text, seconds=20)
            assert "Not connected" not in caplog.text
            yield discord
        finally:
            running.cancel()
            await asyncio.wait([running])


def syncs(discord):
    return [request for request in discord.requests if request.path.endswith("/commands")]


def installs(request):
    return {kind for command in request.body for kind in command["integration_types"]}


async def test_without_user_install_the_commands_go_to_servers(monkeypatch, tmp_path, caplog):
    async with connected(monkeypatch, tmp_path, caplog, 400) as discord:
        refused, taken = syncs(discord)
    assert (installs(refused), installs(taken), taken.status) == ({0, USER_INSTALL}, {0}, 200)
    assert len(taken.body) == len(refused.body)
    assert {place for command in taken.body for place in command["contexts"]} == {0, 1}
    assert "tick User Install" in caplog.text


async def test_the_bot_answers_although_every_sync_is_refused(monkeypatch, tmp_path, caplog):
    async with connected(monkeypatch, tmp_path, caplog, 400, 403) as discord:
        assert (await discord.answer("help")).status == 200
    assert [request.status for request in syncs(discord)] == [400, 403]
    assert "Discord refused the commands" in caplog.text


async def test_after_an_outage_the_commands_are_registered_in_full(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr("hoopcast.bot.gateway.client.REGISTRATION_WAIT_SECONDS", 0)
    monkeypatch.setattr("hoopcast.bot.gateway.registration.RETRY_SECONDS", 0.5)
    async with connected(monkeypatch, tmp_path, caplog, 503) as discord:
        await until(lambda: syncs(discord)[-1].status == 200, seconds=20)
    assert USER_INSTALL in installs(syncs(discord)[-1])
