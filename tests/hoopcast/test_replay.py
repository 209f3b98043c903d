"""Seasons in fast-forward: untidy feeds on loopback, refreshes, live polls, the site and the bot.

The suite replays a few days. `make replay` replays each league's year, into the next, and
docs/testing.md has its options.
"""

import os
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

import pandas as pd
import pytest

from hoopcast.ingest.feeds import fetch
from tests import replayed_season
from tests.replay import checks
from tests.replay.feeds import mens_year, wnba_year, womens_year
from tests.replay.season import SeasonReplay

IN_FULL = bool(os.environ.get("HOOPCAST_FULL_REPLAY"))
STRIDE = int(os.environ.get("STRIDE") or 0)
NIGHTS = int(os.environ.get("NIGHTS") or 0)
SINCE = date.fromisoformat(os.environ.get("SINCE") or "2000-01-01")
SELECTION_SUNDAY = date(2026, 3, 15)
# The command line, as the service's child runs it, but with a set clock and loopback alone.
AT_A_SET_TIME = """
import datetime, functools, os, pytest_socket
from hoopcast import cli
from hoopcast.refresh import cycle as refresh

pytest_socket.socket_allow_hosts(["127.0.0.1"])
now = datetime.datetime.fromisoformat(os.environ["REPLAYED_TIME"])
refresh.Refresh = functools.partial(refresh.Refresh, clock=lambda: now)
cli.main()
"""


def days(first, last, step=1):
    return set(pd.date_range(first, last, freq=f"{step}D").date)


def wnba_days(stride):
    return (
        days("2026-05-05", "2026-11-03", stride)
        | days("2026-07-13", "2026-07-22", min(stride, 3))  # The outage, and a day on each side.
        | days("2026-09-23", "2026-10-03", min(stride, 2))
        | days("2026-10-31", "2026-11-01")
        | days("2026-11-10", "2027-05-04", 7 * stride)
        | days("2027-05-05", "2027-05-12", stride)
        | {date(2027, 5, 12)}
    )


def college_days(stride):
    return (
        days("2025-09-15", "2025-10-27", 14 * stride)
        | days("2025-10-31", "2026-04-08", stride)
        | days("2026-01-21", "2026-01-29", min(stride, 4))  # The women's outage.
        | days("2026-02-18", "2026-02-26", min(stride, 4))  # The men's.
        | days("2026-02-28", "2026-04-07", min(stride // 3, 3) or 1)
        # The bracket is being listed, the bracket is open, and the champion is known.
        | {SELECTION_SUNDAY, date(2026, 3, 17), date(2026, 4, 7)}
        | days("2026-04-15", "2026-10-28", 14 * stride)
        | days("2026-10-30", "2026-11-06", stride)
        | {date(2026, 9, 15), date(2026, 11, 6)}
    )


class Plan(NamedTuple):
    """How a league's year is replayed."""

    year_of: Callable
    days_of: Callable
    champion: str
    stride: int  # Unless STRIDE is set.
    nights: int  # Unless NIGHTS is set.
    most_megabytes: list[int]  # The data folder's, and the site's.
    released: int = 0  # How many of the first days the first release runs.


PLANS = {
    "wnba": Plan(wnba_year, wnba_days, "Golden State Valkyries", 1, 1, [12, 4], released=3),
    "ncaaw": Plan(womens_year, college_days, "UCLA", 5, 8, [45, 45]),
    "ncaam": Plan(mens_year, college_days, "Michigan", 6, 5, [45, 45]),
}
SHORT_DAYS = ["2026-05-07", "2026-09-27", "2026-10-31", "2026-11-01", "2027-05-09"]


@pytest.mark.parametrize("league", PLANS if IN_FULL else ["wnba"])
async def test_a_season_runs_unattended(league, monkeypatch, caplog, home, feeds, shared):
    plan = PLANS[league]
    stride, nights = STRIDE or plan.stride, NIGHTS or plan.nights
    year, released = plan.year_of(shared, IN_FULL), plan.released * IN_FULL
    replayed = plan.days_of(stride) if IN_FULL else map(date.fromisoformat, SHORT_DAYS)
    replayed = sorted(day for day in replayed if day >= SINCE)
    replay = SeasonReplay(year, plan.champion, home, feeds, shared, IN_FULL)
    async with replay.connected(monkeypatch):
        for day in replayed[:released]:
            await replay.released_day(day, is_last=day == replayed[released - 1])
        async with replay.running():
            # It takes over in the middle of the release's last day.
            for number, day in enumerate(replayed[max(released - 1, 0) :]):
                with_night = number % nights == 0 or day == SELECTION_SUNDAY
                await replay.day(day, with_night if IN_FULL else day.month == 9)
    report = replay.report()

    assert not replay.faults
    assert not [record.getMessage() for record in caplog.records if record.exc_info]
    assert replay.phases[-1] == (2027, "regular")
    assert {(2026, "postseason"), (2026, "final")} <= set(replay.phases)
    assert replay.final.champion.name == plan.champion
    assert {"clinches and eliminations", "pools", "pool standings", "picks"} <= set(replay.tested)
    assert replay.scored == sorted(replay.scored)  # The track record outlives its season.
    rated = replay.final.reconstructed[replay.final.model].games
    assert 0 < replay.scored[-1] <= rated
    assert (report[["data", "site"]].max() < plan.most_megabytes).all()
    if IN_FULL and stride == 1 and replayed[0] > SINCE:
        assert replay.scored[-1] > 0.99 * rated  # Less any that were listed during the outage.
        assert report.memory[-30:].median() < 1.25 * report.memory[30:60].median()


@pytest.mark.parametrize("files_stall", [True, False] if IN_FULL else [True])
def test_the_bracket_stays_whole_through_march(home, feeds, shared, files_stall):
    """A fetch every six hours. The suite stops when the opening round has left ESPN's window."""
    season = replayed_season.women(shared, 2026)
    last = "2026-04-10" if IN_FULL else "2026-03-23T12:00"
    announced = pd.date_range("2026-03-16", periods=2, freq="36h", tz="UTC")
    played = pd.date_range(
        "2026-03-18" if IN_FULL else "2026-03-21T18:00", last, freq="6h", tz="UTC"
    )
    for tick, now in enumerate(announced.union(played).to_pydatetime()):
        seen = replayed_season.seen_at(season, now)
        if tick == 0 or (now.hour == 12 and not files_stall):
            feeds.release("ncaaw", "schedule", 2026, seen[seen.date < f"{now:%Y-%m-%d}"])
        feeds.show("ncaaw", seen[seen.date > "2026-03-10"].to_dict("records"))
        fetch(home, home.league("ncaaw"), now)
        checks.check_seeds(home, "ncaaw", seen, shared)
    assert (seen.tournament_id == 22).sum() > 50
