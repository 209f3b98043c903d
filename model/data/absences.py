"""Who is expected to miss which days, by the injury reports and by the operator's word."""

from datetime import date

import pandas as pd

from hoopcast.model.data.eastern import EASTERN, ONE_DAY, day_start
from hoopcast.model.data.schemas import ABSENCES
from hoopcast.model.data.tip_offs import tip_offs

# A report holds for this long after the last day on which the list showed it. Teams report on the
# eve of a game, so a list that is any older speaks of another game.
REPORT_LIFE = pd.Timedelta(days=2)


def absences(reports: pd.DataFrame, ruled_out: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """Both sources as one table of `ABSENCES`. The operator's rows come last, and prevail."""
    parts = [ruled_out.assign(source="operator", status="out")]
    if len(reports):
        parts.insert(0, _with_days(reports.sort_values("seen_at"), games).assign(source="report"))
    rows = pd.concat(map(ABSENCES.conform, parts))
    return rows[rows.first_day <= rows.last_day].reset_index(drop=True)


def reports_as_of(reports: pd.DataFrame, day: date) -> pd.DataFrame:
    """The injury reports as they stood at the end of `day`."""
    today, midnight = pd.Timestamp(day), day_start(day + ONE_DAY)
    seen = reports[reports.seen_at < midnight]
    return seen.assign(
        confirmed_on=seen.confirmed_on.where(seen.confirmed_on < today, today),
        ended_at=seen.ended_at.where(seen.ended_at < midnight),
    )


def _with_days(reports: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """Give each report the days on whose tip-off it stood."""
    games = games[games.season.isin(reports.season)]
    tips = games.assign(tip=tip_offs(games)).melt(
        ["date", "tip"], ["home_id", "away_id"], value_name="team_id"
    )
    first_tip = tips.groupby(["team_id", "date"]).tip.min()

    def first_day_affected(moments: "pd.Series[pd.Timestamp]") -> "pd.Series[pd.Timestamp]":
        # News from after the tip-off, such as of an injury in that game, is no news about it.
        day = moments.dt.tz_convert(EASTERN).dt.tz_localize(None).dt.normalize()
        tip = first_tip.reindex(pd.MultiIndex.from_arrays([reports.team_id, day]))
        return day.mask(tip.set_axis(reports.index) <= moments, day + ONE_DAY)

    expiry = reports.confirmed_on + REPORT_LIFE
    ended = first_day_affected(reports.ended_at) - ONE_DAY
    return reports.assign(
        first_day=first_day_affected(reports.seen_at), last_day=ended.where(ended < expiry, expiry)
    )
