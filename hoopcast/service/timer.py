"""The long-running service: a timer that refreshes, live scores, the site's server, and Discord."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from filelock import FileLock, Timeout

from hoopcast.home import Home
from hoopcast.home.live_records import SavedLiveRecords
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.model.errors import OperationalError
from hoopcast.refresh.status import read_status, write_errors
from hoopcast.service.demo_scores import DemoPoller
from hoopcast.service.discord_service import DiscordService
from hoopcast.service.live_scores import LivePoller
from hoopcast.service.server import serving

log = logging.getLogger(__name__)

PROGRAM = (sys.executable, "-P", "-m", "hoopcast")
POST_CHECK_SECONDS = 30
FINAL_CHECK_SECONDS = 1
RELEASE_SECONDS = 10
# A first fetch of every league takes a few minutes, and a usual refresh some seconds.
REFRESH_LIMIT_SECONDS = 30 * 60
REFRESH_NICENESS = 15  # It uses every core, and the bot's answers and pictures come first.
# While a thread indexes a forecast, the event loop waits this long after each read or write.
SWITCH_SECONDS = 0.0005


@dataclass(frozen=True)
class Service:
    """What `hoopcast run` runs: the site's server, timed refreshes, live scores and Discord."""

    home: Home
    folder: Path
    host: str
    port: int
    offline: bool
    announce: Callable[[str], None]
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    _refreshing: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)
    _final: threading.Event = field(default_factory=threading.Event, init=False)

    @cached_property
    def forecasts(self) -> SavedForecasts:
        return SavedForecasts(self.home)

    @cached_property
    def live(self) -> SavedLiveRecords:
        return SavedLiveRecords(self.home)

    @cached_property
    def discord(self) -> DiscordService:
        return DiscordService(self.home, self.forecasts, self.clock, live=self.live)

    async def run(self) -> None:
        """Serve the site, refresh it and run the bot, until cancelled."""
        self.home.path.mkdir(parents=True, exist_ok=True)
        try:
            only_service = FileLock(self.home.path / "service.lock").acquire(timeout=0)
        except Timeout:
            raise OperationalError(f"Hoopcast is already running on {self.home.path}.") from None
        discord = self.discord
        tune_interpreter()
        with only_service:
            async with serving(self.folder, self.host, self.port) as address:
                self.announce(f"The site is in {self.folder}, and at {address}")
                if not discord.enabled:
                    log.info("DISCORD_TOKEN is not set, so Hoopcast runs without the bot.")
                timer = self._timer()
                try:
                    with self._following_games():
                        await (discord.run() if discord.enabled else asyncio.Event().wait())
                finally:
                    timer.shutdown()  # This cancels a refresh that is under way.

    def _following_games(self) -> AbstractContextManager[None]:
        """Poll the scoreboards while the block runs, if there is a feed to ask."""
        if self.home.is_demo:
            return DemoPoller(self.folder, self.forecasts, self.live, self.clock).running()
        if self.offline or not self.home.settings.live.enabled:
            return nullcontext()
        scores = LivePoller(
            self.home, self.folder, self.forecasts, self.live, self.clock, self._final.set
        )
        return scores.running()

    async def _tick_after_final(self) -> None:
        """Refresh if a game has ended. Finals that come meanwhile share the next refresh."""
        if self._final.is_set():
            self._final.clear()
            await self.tick()

    def _free_memory(self) -> None:
        self.forecasts.drop_swings()
        release_free_memory()

    def _timer(self) -> AsyncIOScheduler:
        # By default a job that is a second late is dropped, and one still running logs a warning.
        timer = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
        now, minutes = datetime.now(UTC), self.home.settings.refresh_minutes
        timer.add_job(self.tick, "interval", minutes=minutes, next_run_time=now)
        timer.add_job(self._tick_after_final, "interval", seconds=FINAL_CHECK_SECONDS)
        timer.add_job(self._free_memory, "interval", seconds=RELEASE_SECONDS)
        if self.discord.enabled:
            timer.add_job(self.discord.tick, "interval", seconds=POST_CHECK_SECONDS)
        timer.start()
        return timer

    async def tick(self) -> None:
        """Refresh, and then send the posts that are due."""
        async with self._refreshing:
            await self.refresh()
        await self.discord.tick()  # Recaps go out at once, and no command waits for the new files.

    async def refresh(self, limit_seconds: float = REFRESH_LIMIT_SECONDS) -> None:
        """Refresh in a child process, so that the bot never waits and its memory is given back."""
        child = await asyncio.create_subprocess_exec(
            *(*PROGRAM, "refresh", "--out", str(self.folder)),
            *(["--offline"] if self.offline else []),
            env=os.environ | {"HOOPCAST_HOME": str(self.home.path)},
        )
        if sys.platform != "win32":
            with suppress(OSError):  # It has ended, or the service runs at a lower priority still.
                os.setpriority(os.PRIO_PROCESS, child.pid, REFRESH_NICENESS)
        try:
            if await asyncio.wait_for(child.wait(), limit_seconds):
                self._report("The refresh failed. The last good site stays up until the next one.")
        except TimeoutError:
            self._report("The refresh hung and was stopped. `hoopcast doctor` checks the feeds.")
        except asyncio.CancelledError:
            log.info("Stopping the refresh.")
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()

    def _report(self, failure: str) -> None:
        """Log a failed refresh, and put it in status.json unless the refresh did so itself."""
        log.error("%s", failure)
        with suppress(OSError):  # As on a full disk.
            if read_status(self.home).ok:
                write_errors(self.home, {"service": failure})


def tune_interpreter() -> None:
    """Keep the event loop responsive while forecasts are read. docs/speed.md has the gains."""
    gc.freeze()  # Or each full collection walks every imported module, while commands wait.
    sys.setswitchinterval(SWITCH_SECONDS)


def release_free_memory() -> None:
    """Give the system back the pages that the C library holds unused.

    On its own, glibc shrinks its heap only from the end. A rush of commands leaves tens of MB free
    below a few blocks that are still in use.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run until Ctrl-C or SIGTERM, either of which cancels the work and lets it clean up."""

    async def main() -> None:
        task, loop = asyncio.ensure_future(work), asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(task.cancel))
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())
