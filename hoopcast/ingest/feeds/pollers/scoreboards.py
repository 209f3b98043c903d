"""Polling ESPN's scoreboard: which days to ask for, and how far to trust each answer."""

from datetime import UTC, date, datetime, timedelta

from hoopcast.ingest.feeds.board_saving import save_board_rows
from hoopcast.ingest.feeds.client import Client, FeedError
from hoopcast.ingest.feeds.espn import GAME_NIGHT, NCAA_TOURNAMENT_GROUP, Board, Row, read_board
from hoopcast.ingest.feeds.ledger import AT_ONCE, NEVER, LastSuccess
from hoopcast.ingest.feeds.pollers.poller import FetchContext, Poller
from hoopcast.ingest.feeds.tables.game_types import NCAA_TOURNAMENT
from hoopcast.model.data.eastern import day_start
from hoopcast.model.data.schemas import CALLED_OFF, PENDING, PLAYED
from hoopcast.model.data.tip_offs import tip_offs
from hoopcast.store import Source
from hoopcast.store.whole_lists import FULL_SHARE

# Days this near today are read again in every period: behind for corrections, ahead for changes.
DAYS_BEHIND, DAYS_AHEAD = 3, 7
PERIOD = timedelta(hours=6)
WHILE_PLAYING = timedelta(minutes=4)
SELDOM = timedelta(days=14)
FEW_FIXTURES = 3  # So many may truly leave one day's board.
TOURNAMENT_DATES = ((3, 12), (4, 10))


class Scoreboards(Poller[date]):
    """The poller of ESPN's scoreboard, which takes a request for each day."""

    feed = "ESPN"
    noun = "days"
    budget = 200  # A whole college season, for when its release file is short or not there.

    def __init__(self, context: FetchContext, client: Client, file_is_short: bool) -> None:
        super().__init__(context, client)
        self._file_is_short = file_is_short
        self._rows: list[Row] = []
        self._whole_days: list[date] = []
        self._read_games()

    def _read_games(self) -> None:
        games = self.context.recent_games()
        games = games[~games.status.isin(CALLED_OFF)]
        self._games = games = games.assign(day=games.date.dt.date, tip=tip_offs(games))
        self._awaited: dict[date, list[datetime]] = {}
        pending = games[games.status.isin(PENDING)]
        for day, tip in zip(pending.day, pending.tip, strict=True):
            self._awaited.setdefault(day, []).append(tip.to_pydatetime())

    def wanted(self) -> dict[date, datetime]:
        context, today = self.context, self.context.today
        seasons = (context.season - 1, context.season)
        # An imported sheet may hold only some of a day's games, and fixtures that are not on.
        imported = self._games.source == Source.FILE
        known = set(self._games.day[~imported])
        unconfirmed = set(self._games.day[imported & self._games.status.isin(PENDING)])
        listed = {day for season in seasons for day in self.ledger.calendars.get(season, [])}
        # Any day's board carries its season's calendar, which shows the days that files lack.
        probes = {
            date(season, context.coverage.months[2], 15)
            for season in seasons
            if season not in self.ledger.calendars
        }
        game_days = set(self._games.day) | listed
        near = {day for day in game_days if -DAYS_BEHIND <= (day - today).days <= DAYS_AHEAD}
        overdue = {day for day in self._awaited if day < today}
        # A short file may lack games on any day. Those to come are still being added to ESPN too.
        thin = set(self.ledger.calendars.get(context.season, []) if self._file_is_short else [])
        unsettled = {day for day in thin if day >= today}
        lacking = (listed - known) | probes | overdue | unconfirmed | unsettled
        days = sorted({today} | near | lacking | thin | self.ledger.disputed, key=self._urgency)
        if context.this_season_only:  # Only the results that the file is too old or short to have.
            last_result = max(self._games.day[self._games.status.isin(PLAYED)], default=date.min)
            missed = {today} | {day for day in overdue if day >= last_result} | (thin - unsettled)
            days = [day for day in days if day in missed]
        return {day: self._next_request(day, day in near, day in lacking) for day in days}

    def _urgency(self, day: date) -> tuple[bool, timedelta, date]:
        past_season = self.context.league.season_of(day) < self.context.season
        return past_season, abs(day - self.context.today), day

    def _next_request(self, day: date, near: bool, lacking: bool) -> datetime:
        last = self.last_success(day)
        if last is None or day in self.ledger.disputed:
            return AT_ONCE
        times = [NEVER]
        if near:
            # On a common beat, so that a bracket announced for several days arrives whole.
            times.append(last.at + PERIOD - (last.at - AT_ONCE) % PERIOD)
        if lacking:
            distance = abs(last.at - day_start(day))
            times.append(last.at + min(max(distance / 4, PERIOD), SELDOM))
        times += [
            max(tip, last.at + WHILE_PLAYING)
            for tip in self._awaited.get(day, [])
            if last.at < tip + GAME_NIGHT
        ]
        return min(times).astimezone(UTC)

    def ask(self, item: date) -> LastSuccess:
        board = read_board(self.client, self.context.coverage, item)
        if board.calendar:
            season = self.context.league.season_of(board.calendar[-1])
            calendars = self.ledger.calendars | {season: board.calendar}
            self.ledger.calendars = dict(sorted(calendars.items())[-3:])
        self._rows += board.rows
        whole = self._is_whole(board, item)
        if self._add_tournament_games(board, item) and whole:
            self._whole_days.append(item)
        self.ledger.disputed.discard(item)
        return LastSuccess(self.context.now)

    def _is_whole(self, board: Board, day: date) -> bool:
        """Whether fixtures that the board lacks are off. One that is plainly short is a failure.

        Postseason fixtures are no measure, as a series drops the games that it did not need.
        """
        games = self._games[self._games.day == day]
        game_day = day in board.calendar or not board.calendar
        if not game_day:
            games = games[games.source != Source.FILE]
        expected = int(games.game_type.isin(["regular", "conf_tournament"]).sum())
        short = len(board.rows) < min(FULL_SHARE * expected, expected - FEW_FIXTURES)
        if not board.rows and expected and (game_day or short):
            raise FeedError("listed no games")
        if short and board.may_be_cut:
            raise FeedError("listed only some of the games")
        return not (short or board.may_be_cut)

    def _add_tournament_games(self, board: Board, day: date) -> bool:
        """Fetch NCAA tournament games, which the Division I board may lack. False if in doubt."""
        first, last = TOURNAMENT_DATES
        possible = self.context.coverage.college and first <= (day.month, day.day) <= last
        if possible and all(row["tournament_id"] != NCAA_TOURNAMENT for row in board.rows):
            try:
                extra = read_board(self.client, self.context.coverage, day, NCAA_TOURNAMENT_GROUP)
            except FeedError:
                return False
            self._rows += extra.rows
        return True

    def save(self) -> None:
        """Store all days in one batch, so that a game that moved between them is not called off."""
        if not (self._rows or self._whole_days):
            return
        store, key = self.context.store, self.context.league.key
        save_board_rows(store, key, self._rows, [self.context.season], self._whole_days)
        self._read_games()

    @property
    def current(self) -> bool:
        """Whether today and yesterday were read without a failure."""
        latest = (self.context.today - timedelta(days) for days in (0, 1))
        return not self.down and all(self.key(day) not in self.ledger.failures for day in latest)
