"""Measures the site's what-if: its agreement with Python's simulator, and the time for a pick.

    python -m benchmarks.what_if ncaam:2026-02-01:ivy wnba:2025-08-20::elo

Each case is LEAGUE:DAY:CONFERENCE, and optionally a model. It needs those leagues in the data
folder, and `chromium` on the PATH.

A case tries two sets of coin tosses, one team winning out and one losing out. Each figure is the
largest gap in points for any team, and includes both simulators' sampling error.

                                                  Places  Titles  NCAA bids  NCAA seeds
    ncaam:2026-02-01:ivy                             0.7     0.7        0.6         1.0
    ncaam:2026-02-01:acc                             1.0     0.8        1.6         3.0
    ncaaw:2025-12-01:big_east                        1.3     1.4        0.7         2.1
    wnba:2025-08-20:, ::elo; 2025-06-01::yusag       1.1     1.1
    nba:2026-03-15:east                              0.8     1.0
    club:2026-01-25:                                 1.0     0.8

Python's odds are worth about 11,000 seasons for the two streaks of 37 and 38 games under `yusag`.
The table leaves out one Big East team's 23 straight wins, for which they are worth only 2,100, a
margin of error of 2.1 points. The gaps there are 2.1, 1.0, 1.9 and 3.2.
"""

import shutil
import sys
from datetime import date
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright

from hoopcast.home import Home
from hoopcast.model.pipeline import Request, make_forecast
from hoopcast.site_builder.addresses import Addresses
from hoopcast.store import Store
from tests.site_builder.conftest import LOOPBACK_ONLY, QUIET
from tests.site_builder.samples import built
from tests.site_builder.simulators import Pair, load_simulator

SEASONS = 20_000  # What Python's odds are to be worth,
MOST_SIMS = 120_000  # unless the picks are so rare that it takes more seasons than this.
# Milliseconds from a click to the paint of its first odds, and to that of its final ones.
TIME_A_PICK = """async (number) => {
    const tool = document.querySelector("#what-if");
    const until = async (test) => {
        do await new Promise(requestAnimationFrame); while (!test());
        await new Promise((resume) => setTimeout(resume));
        return performance.now() - start;
    };
    const start = performance.now();
    all(".pick button")[2 * number].click();
    const first = await until(() => /Given/.test(tool.querySelector(".pick-status").textContent));
    return [first, await until(() => tool.ariaBusy === "false")];
}"""


@cache
def forecast_of(league, day, model=None):
    home = Home.from_environment()
    with Store(home.database) as store:
        history = store.history(home.league(league))
    return make_forecast(history, Request(as_of=date.fromisoformat(day), model=model))


def report_agreement(pair):
    rng = np.random.default_rng(0)
    playing = [team for team in pair.members if pair.streak(team, True)]
    cases = {
        "random": pair.coin_tosses(4, rng),
        "more random": pair.coin_tosses(12, rng),
        "win out": pair.streak(rng.choice(playing), True),
        "lose out": pair.streak(rng.choice(playing), False),
    }
    for name, picks in cases.items():
        gaps, worth = pair.gaps(picks, SEASONS, MOST_SIMS)
        worst = ", ".join(f"{kind} {gap:.1f}" for kind, gap in gaps.items())
        print(f"  {name}, {len(picks)} picks: {worst} points; Python's worth {worth:,.0f} seasons")


def report_times(page, forecast, key):
    with TemporaryDirectory() as folder:
        page.goto(built(Path(folder), forecast).as_uri() + Addresses(forecast).table(key))
        page.wait_for_selector(".pick")
        picks = range(min(page.locator(".pick").count(), 5))
        first, final = np.array([page.evaluate(TIME_A_PICK, number) for number in picks]).T
    print(f"  A pick shows in {np.median(first):.0f} ms, at worst {first.max():.0f} ms,", end=" ")
    print(f"and is final in {np.median(final):.0f} ms")


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*QUIET, LOOPBACK_ONLY]
        )
        bare = browser.new_page()
        load_simulator(bare)
        for case in sys.argv[1:]:
            print(case)
            league, day, key, *model = case.split(":")
            forecast = forecast_of(league, day, *model)
            report_agreement(Pair(bare, forecast, [t.key for t in forecast.tables].index(key)))
            report_times(browser.new_page(), forecast, key)


if __name__ == "__main__":
    main()
