"""Polling ESPN's game summaries for the box scores that the release files do not have yet."""

from datetime import datetime, timedelta

import pandas as pd

from hoopcast.ingest.feeds.client import Client
from hoopcast.ingest.feeds.espn_summary import BoxRows, read_box
from hoopcast.ingest.feeds.ledger import LastSuccess
from hoopcast.ingest.feeds.pollers.poller import FetchContext, Poller
from hoopcast.ingest.feeds.tables.player_box import player_games
from hoopcast.ingest.feeds.tables.team_box import box_totals
from hoopcast.model.data.schemas import OUTSIDER, UNCOUNTED_TYPES
from hoopcast.store import Source
from hoopcast.store.sides import SIDES

RECENT_DAYS = 21  # The longest known stall of the release files lasted 18.
RELEASE_LAG_DAYS = 2  # A working release has a game's box score by then.
# ESPN's copy of a summary can be from mid-game for some hours after the final.
SOON_AFTER, SECOND_LOOK = timedelta(hours=6), timedelta(days=2)


class Summaries(Poller[int]):
    """The poller of ESPN's summaries, for recent finals that lack a team or player box score."""

    feed = "ESPN"
    noun = "box scores"
    budget = 60  # A request a game, so a backlog is spread over several fetches.

    def __init__(self, context: FetchContext, client: Client, release_working: bool) -> None:
        super().__init__(context, client)
        games = context.recent_games().sort_values("date", ascending=False)
        age = (pd.Timestamp(context.today) - games.date).dt.days
        # The WNBA plays a few games a day, and who played last night matters to tonight's.
        waits = release_working and context.coverage.college
        games = games[
            age.between(RELEASE_LAG_DAYS if waits else 0, RECENT_DAYS)
            & (games.status == "final")
            & games.espn_game_id.notna()
            & ~games.game_type.isin(UNCOUNTED_TYPES)
        ]
        if len(games):
            boxed = context.store.games_with_player_boxes(context.league.key, set(games.season))
            rated = (games.home_id != OUTSIDER) & (games.away_id != OUTSIDER)
            games = games[(rated & games.possessions.isna()) | ~games.espn_game_id.isin(boxed)]
        self._games = {game["espn_game_id"]: game for game in games.to_dict("records")}
        self._rows = BoxRows()

    def wanted(self) -> dict[int, datetime]:
        fresh = pd.Timestamp(self.context.today - timedelta(RELEASE_LAG_DAYS))
        return {
            game_id: self.due_after(game_id, SOON_AFTER if game["date"] > fresh else SECOND_LOOK)
            for game_id, game in self._games.items()
        }

    def ask(self, item: int) -> LastSuccess:
        game = self._games[item]
        box = read_box(self.client, self.context.coverage, item, game["season"])
        side_of = {row["team_id"]: row["team_home_away"] for row in box.teams}
        # An operator's correction may have turned the game round, so ids go before sides.
        side_of |= {game[f"{side}_id"]: side for side in SIDES}
        self._rows.teams.extend(box.teams)
        self._rows.players.extend(
            row
            | {"game_date": f"{game['date']:%Y-%m-%d}"}
            | {"team_score": game.get(f"{side_of.get(row['team_id'])}_score")}
            for row in box.players
        )
        return LastSuccess(self.context.now)

    def save(self) -> None:
        tables = {}
        if self._rows.teams:
            tables["box_totals"] = box_totals(pd.DataFrame(self._rows.teams))
        if self._rows.players:
            tables["player_games"] = player_games(pd.DataFrame(self._rows.players))
        if tables:
            self.context.store.save(self.context.league.key, tables, Source.SCOREBOARD)
