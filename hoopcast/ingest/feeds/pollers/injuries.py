"""Polling ESPN's injury list."""

from datetime import datetime, timedelta

from hoopcast.ingest.feeds.client import FeedError
from hoopcast.ingest.feeds.espn import read_resource
from hoopcast.ingest.feeds.ledger import AT_ONCE, LastSuccess
from hoopcast.ingest.feeds.pollers.poller import Poller
from hoopcast.ingest.feeds.tables.injury_list import InjuryList, changed_reports, listed_players
from hoopcast.model.data.absences import REPORT_LIFE
from hoopcast.model.data.eastern import league_day
from hoopcast.model.data.schemas import PENDING
from hoopcast.model.data.tip_offs import tip_offs
from hoopcast.store import Source

THE_LIST = "the injury list"  # The poller's only item, as messages call it.
# How often to ask, by how far off the next tip-off is. Game-time decisions come in the last hour.
INTERVALS = {
    timedelta(minutes=90): timedelta(minutes=20),
    timedelta(hours=12): timedelta(hours=1),
    timedelta(days=7): timedelta(hours=6),
}
OLDEST_LIST = timedelta(days=1)  # By its own timestamp. ESPN's caches can be hours behind.


class Injuries(Poller[str]):
    """The poller of ESPN's injury list, which is asked for more often as a game nears."""

    feed = "ESPN"
    noun = "injury lists"
    budget = 1

    def wanted(self) -> dict[str, datetime]:
        now = self.context.now
        games = self.context.recent_games()
        tips = tip_offs(games[games.status.isin(PENDING)])
        tips = tips[(tips > now) & (tips <= now + max(INTERVALS))]
        if tips.empty:
            return {}
        tip, last = tips.min().to_pydatetime(), self.last_success(THE_LIST)
        since = last.at if last else AT_ONCE
        return {THE_LIST: min(max(tip - lead, since + wait) for lead, wait in INTERVALS.items())}

    def ask(self, item: str) -> LastSuccess:
        context, store, key = self.context, self.context.store, self.context.league.key
        answer = read_resource(self.client, context.coverage, "injuries", InjuryList)
        if answer.timestamp and answer.timestamp.astimezone() < context.now - OLDEST_LIST:
            raise FeedError("sent an old copy")
        listed = listed_players(answer).assign(season=context.season)
        stored = store.table(key, "injury_reports", [context.season])
        store.save(
            key, {"injury_reports": changed_reports(stored, listed, context.now)}, Source.SCOREBOARD
        )
        return LastSuccess(context.now)

    def problem(self, since: str | None = None) -> str | None:
        """Why the list is missing, once it is so old that its reports no longer count."""
        last = self.last_success(THE_LIST)
        lapsed = last is None or self.context.today - league_day(last.at) > REPORT_LIFE
        return super().problem() if lapsed and self.wanted() else None

    def save(self) -> None:
        """Do nothing: the list is saved as it arrives."""
