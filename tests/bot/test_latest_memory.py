"""A service reads forecasts for months, so each old one must go when it is replaced."""

import gc
import weakref
from dataclasses import dataclass
from datetime import UTC, datetime

from hoopcast.bot.latest import LatestForecasts
from hoopcast.bot.live.current_games import CurrentGames


@dataclass
class Saved:
    league: str = "wnba"


async def test_a_replaced_forecast_is_freed_though_an_answer_left_a_cycle():
    latest = LatestForecasts(lambda: [Saved()], [])
    gc.disable()
    try:
        await latest.update()
        old, cycle = weakref.ref(latest.forecasts[0]), latest.forecasts
        cycle.append(cycle)
        del cycle
        await latest.update()
        assert old() is None
    finally:
        gc.enable()


async def test_a_league_s_old_forecast_is_freed_before_the_next_league_is_read():
    made, alive = [], []

    def read():
        for league in ("ncaam", "ncaaw"):
            alive.append(sum(each() is not None for each in made))
            made.append(weakref.ref(saved := Saved(league)))
            yield saved

    latest = LatestForecasts(read, [])
    await latest.update()
    await latest.update()
    assert alive == [0, 1, 2, 2]


def test_a_slate_lets_go_of_its_forecasts_without_a_collection():
    current = CurrentGames(LatestForecasts(list, []), {}, datetime(2027, 1, 1, tzinfo=UTC))
    assert current.on_now(0) == []
    old = weakref.ref(current)
    del current
    assert old() is None
