"""One fetch of one league: release files, scoreboards, injuries, box scores, then its status."""

from datetime import datetime, timedelta

import pandas as pd

from hoopcast.home.settings import FeedSettings
from hoopcast.ingest.feeds.client import Client
from hoopcast.ingest.feeds.ledger import HISTORY_TO_COME, read_ledger
from hoopcast.ingest.feeds.pollers.injuries import Injuries
from hoopcast.ingest.feeds.pollers.poller import FetchContext
from hoopcast.ingest.feeds.pollers.release_files import ReleaseFiles
from hoopcast.ingest.feeds.pollers.scoreboards import Scoreboards
from hoopcast.ingest.feeds.pollers.summaries import RELEASE_LAG_DAYS, Summaries
from hoopcast.ingest.feeds.tables.bracket import paired
from hoopcast.model.data.eastern import day_start
from hoopcast.model.data.schemas import CALLED_OFF, PENDING, PLAYED
from hoopcast.model.leagues import League
from hoopcast.store import FetchStatus, Source, Store

# An older day that fails is still asked for again, but says nothing about today's forecast.
REPORTED_DAYS = timedelta(days=30)


def fetch_what_is_due(
    store: Store, league: League, settings: FeedSettings, now: datetime, this_season_only: bool
) -> None:
    """Make every request that is due for a league, and record how fresh its data are."""
    ledger = read_ledger(store, league.key, settings, now)
    context = FetchContext(store, league, settings, ledger, now, this_season_only)
    if now < context.ledger.next_due:
        return
    due = [day_start(context.today + timedelta(days=1))]
    with Client(settings.sportsdataverse, settings) as client:
        files = ReleaseFiles(context, client)
        due.append(files.run())
    if this_season_only and not files.has("schedule"):
        return  # Only a whole fetch reads a season from the scoreboard.
    with Client(settings.espn, settings) as client:
        boards = Scoreboards(context, client, files.schedule_is_short())
        due.append(boards.run())
        injuries = Injuries(context, client)
        if not boards.down and context.coverage.injury_list:
            due.append(injuries.run())
        if not boards.down and not this_season_only:
            has_boxes = files.has("team_box") and files.has("player_box")
            due.append(Summaries(context, client, has_boxes).run())
    _pair_regions(context)
    context.ledger.next_due = now if this_season_only else min(due)

    # An answer proves little: a stalled file is served as readily as a fresh one.
    stall = _stall(context)
    files_current = files.has("schedule") or not context.in_season
    fresh = (boards.answered and boards.current) or (files.answered and files_current)
    success = now if fresh and not stall else store.fetch_status(league.key).last_success
    problems = [stall, boards.problem(since=context.today - REPORTED_DAYS), files.problem()]
    problems.append(None if boards.down else injuries.problem())
    problems.append(HISTORY_TO_COME if this_season_only else None)
    problem = " ".join(filter(None, problems))
    store.record_fetch(league.key, FetchStatus(success, now, problem or None), context.ledger)


def _pair_regions(context: FetchContext) -> None:
    """Fit the stored brackets to their semifinals, which arrive long after the seeds."""
    store, key, games = context.store, context.league.key, context.recent_games()
    national = games[(games.game_type == "ncaa_tournament") & ~games.status.isin(CALLED_OFF)]
    for _, played in national.groupby("season"):
        seeds = store.table(key, "tournament_seeds", set(played.season))
        lettered = paired(seeds, played)
        if not lettered.equals(seeds):
            store.save(key, {"tournament_seeds": lettered}, Source.RELEASE)


def _stall(context: FetchContext) -> str | None:
    """A warning if the results stop short of games that should long have been reported."""
    games = context.recent_games()
    games = games[(games.season == context.season) & (games.game_type != "exhibition")]
    unreported = games.status.isin(PENDING) & ~(
        games.date <= games.date[games.status.isin(PLAYED)].max()
    )
    first = games.date[unreported].min()
    if first <= pd.Timestamp(context.today - timedelta(RELEASE_LAG_DAYS)):
        return f"No results have arrived for games from {first:%Y-%m-%d} on."
    return None
