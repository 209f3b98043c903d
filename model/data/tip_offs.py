"""When each game in a table begins, whether or not it has a tip time."""

from collections.abc import Callable
from datetime import date, datetime

import pandas as pd

from hoopcast.model.data.eastern import assumed_tip


def tip_offs(
    games: pd.DataFrame, otherwise: Callable[[date], datetime] = assumed_tip
) -> "pd.Series[pd.Timestamp]":
    """Each game's tip time in UTC or, if it has none, the moment that `otherwise` gives its day."""
    codes, days = pd.factorize(games.date)
    assumed = pd.to_datetime([otherwise(day.date()) for day in days], utc=True)
    return games.tip_time.fillna(pd.Series(assumed[codes], games.index))
