"""The real bot in simcord's in-memory Discord. Only this file and `server.py` know simcord."""

import pytest
import simcord
from msgspec.structs import replace

from bot.pictures import Painter
from tests.bot.server import Server, with_tip_times

TINY_PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture(scope="session")
def live_forecasts(made_up_forecasts):
    """The made-up seasons as if they were real. College stands at the end of January 17."""
    return {
        key: replace(with_tip_times(forecast), simulated=False)
        for key, forecast in made_up_forecasts.items()
    }


@pytest.fixture
def quick_pictures(monkeypatch):
    """Charts are still composed, but no child process turns them into pixels."""

    async def png(self, chart):
        return TINY_PNG

    monkeypatch.setattr(Painter, "_png", png)
    monkeypatch.setattr("bot.posts.delivery.POSTS_A_SECOND", 10_000)


@pytest.fixture
async def drawing_server(live_forecasts, tmp_path, caplog):
    server = Server(dict(live_forecasts), tmp_path / "discord.sqlite")
    try:
        async with simcord.run(server.start(), shard_count=1, settle_timeout=60) as env:
            await server.furnish(env)
            yield server
            env.errors  # noqa: B018 - simcord counts users' mistakes too; bugs are in the log.
    finally:
        server.stop()
    bugs = [record for record in caplog.get_records("call") if record.exc_info]
    assert server.expects_bugs or not bugs


@pytest.fixture
def server(quick_pictures, drawing_server):
    return drawing_server
