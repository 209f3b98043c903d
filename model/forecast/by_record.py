"""A team's season odds for each regular-season record that it may end with."""

from typing import NamedTuple

import numpy as np

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Record, Team
from hoopcast.model.simulation.draws import as_words, count

LEAST_SEASONS = 200  # A chance counted over fewer has a standard error above 3.5 points.


class RecordOdds(NamedTuple):
    """One final record, and the odds over the simulated seasons that end with it."""

    record: Record
    chance: float
    odds: list[float]


def odds_by_record(forecast: Forecast, team: Team, keys: list[str]) -> list[RecordOdds]:
    """The chances of some outcomes by final record, best first, without the rare records.

    Games still to come against outsiders are not in the draws, and so not in these records.
    """
    draws, schedule = forecast.draws, forecast.simulator.schedule
    position = forecast.positions[team.team_id]
    hosted, visited = (
        schedule.regular & (side == position) for side in (schedule.home, schedule.away)
    )
    won = np.concatenate([draws.home_won[hosted], ~draws.home_won[visited]])
    wins = np.unpackbits(won, axis=1, count=draws.sims).sum(axis=0, dtype=np.uint8)
    totals = np.arange(len(won), -1, -1, dtype=np.uint8)
    ending = as_words(np.packbits(wins == totals[:, None], axis=1))
    reached = draws.outcomes[[draws.outcome_keys.index(key) for key in keys], position]
    both = count(ending[:, None] & as_words(reached)).tolist()
    return [
        RecordOdds(
            (team.record[0] + more, team.record[1] + len(won) - more),
            seasons / draws.sims,
            [each / seasons for each in counts],
        )
        for more, seasons, counts in zip(totals.tolist(), count(ending).tolist(), both, strict=True)
        if seasons >= LEAST_SEASONS
    ]
