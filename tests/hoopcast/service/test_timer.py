"""`hoopcast run` as a process, and the server within it."""

import asyncio
import logging
import platform
import re
import subprocess
import sys
import time
import weakref
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from filelock import FileLock
from msgspec.structs import replace

from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.model.errors import OperationalError
from hoopcast.refresh.status import read_status
from hoopcast.service.server import serving
from hoopcast.service.timer import Service
from tests.bot.loopback_discord import until
from tests.example_league import PROGRAM, add_league, add_result
from tests.site_builder.test_writer import publish

RUN = [*PROGRAM, "run", "--offline", "--port", "0"]


@contextmanager
def running(log):
    with (
        log.open("w") as errors,
        subprocess.Popen(RUN, stdout=subprocess.PIPE, stderr=errors) as service,
    ):
        try:
            yield service, service.stdout.readline().decode()
        finally:
            service.kill()


def wait_for(address, text):
    for _ in range(600):
        if text in httpx.get(address, trust_env=False).text:
            return
        time.sleep(0.1)
    pytest.fail(f"{address} never said {text!r}")


def test_the_service_refreshes_on_its_timer_serves_and_stops(home, hoopcast, tmp_path):
    add_league(home, hoopcast)
    (home.path / "hoopcast.toml").write_text("refresh_minutes = 0.02")
    # A user's own files with our names must not shadow ours, in the child process either.
    for name in ("model", "bot", "site_builder", "templates", "hoopcast"):
        Path(f"{name}.py").write_text("raise SystemExit('shadowed')")
    with running(tmp_path / "log") as (service, announcement):
        assert str(tmp_path / "public") in announcement
        page = re.search(r"http://127\.0\.0\.1:\d+/", announcement)[0] + "club/"
        wait_for(page, "January 23")
        add_result(hoopcast)
        wait_for(page, "Data through January 30")
        second = subprocess.run(RUN, capture_output=True, text=True, timeout=60)
        assert (second.returncode, "already running" in second.stderr) == (1, True)
        service.terminate()
        assert service.wait(timeout=20) == 0
    said = (tmp_path / "log").read_text()
    assert "runs without the bot" in said
    assert "Traceback" not in said


HOLES_IN_THE_HEAP = """
from hoopcast.service.timer import release_free_memory
pages = lambda: int(open("/proc/self/statm").read().split()[1])
blocks = [b"x" * 50_000 for _ in range(1000)][::100]
before = pages()
release_free_memory()
print(pages() / before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Other allocators are left alone.")
def test_memory_that_is_free_between_live_blocks_goes_back_to_the_system():
    assert float(subprocess.check_output([sys.executable, "-c", HOLES_IN_THE_HEAP])) < 0.8


def test_swings_that_were_worked_out_are_freed(home, demo_forecasts):
    saved = SavedForecasts(home)
    saved.save(replace(demo_forecasts["wnba"]), experiment=False)
    estimator = weakref.ref(saved.load("wnba").swings)
    assert estimator() is not None
    saved.drop_swings()
    assert estimator() is None


async def test_a_refresh_that_hangs_is_stopped(home, hoopcast, caplog, tmp_path):
    add_league(home, hoopcast)
    service = Service(home, tmp_path / "public", "127.0.0.1", 0, offline=True, announce=print)
    logging.getLogger().addHandler(caplog.handler)  # The command line has replaced the handlers.
    with FileLock(home.path / "refresh.lock"):
        await service.refresh(limit_seconds=1)
    assert "hung and was stopped" in caplog.text
    assert "hung" in read_status(home).errors["service"]
    await service.refresh()
    assert read_status(home).ok
    assert (tmp_path / "public/index.html").exists()


async def test_posts_wait_for_a_damaged_database_without_stopping_the_service(
    home, monkeypatch, caplog
):
    monkeypatch.setenv("DISCORD_WEBHOOK_URL", "https://discord.com/api/webhooks/1/token")
    monkeypatch.setattr("hoopcast.service.discord_service.REOPEN_SECONDS", 0.01)
    logging.getLogger().addHandler(caplog.handler)
    home.path.mkdir()
    database = home.path / "discord.sqlite"
    database.write_text("?" * 5000)
    discord = Service(home, Path("public"), "127.0.0.1", 0, offline=True, announce=print).discord
    running = asyncio.create_task(discord.run())
    assert not await discord.tick()
    assert "discord.sqlite is damaged" in caplog.text
    database.unlink()
    await until(database.exists)
    running.cancel()
    await asyncio.wait([running])
    assert running.cancelled()


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    publish({"index.html": b"home", "wnba/index.html": b"league"}, folder)
    (folder / "notes.txt").write_text("the operator's own")
    (tmp_path / "secret.txt").write_text("outside the site")
    return folder


async def test_the_server_serves_the_site_and_nothing_else(site):
    async with (
        serving(site, "127.0.0.1", 0) as address,
        httpx.AsyncClient(trust_env=False) as client,
    ):
        assert (await client.get(address)).text == "home"
        assert (await client.get(f"{address}wnba", follow_redirects=True)).text == "league"
        for path in ("notes.txt", ".hoopcast-files.json", "%2e%2e/secret.txt", "wnba/missing.html"):
            assert (await client.get(address + path)).status_code == 404
        publish({"index.html": b"home", "404.html": b"lost"}, site)
        missing = await client.get(f"{address}wnba/missing.html")
        assert (missing.status_code, missing.text) == (404, "lost")


async def test_before_the_first_build_the_server_says_to_wait(tmp_path):
    async with (
        serving(tmp_path, "127.0.0.1", 0) as address,
        httpx.AsyncClient(trust_env=False) as client,
    ):
        assert (await client.get(address)).status_code == 503


async def test_a_port_in_use_is_explained(site):
    async with serving(site, "127.0.0.1", 0) as address:
        with pytest.raises(OperationalError, match="--port"):
            async with serving(site, "127.0.0.1", httpx.URL(address).port):
                pass
