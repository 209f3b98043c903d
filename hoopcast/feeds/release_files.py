"""Downloading SportsDataverse's release files."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from io import BytesIO

import pandas as pd
import pyarrow as pa

from hoopcast.feeds.catalogue import FIRST_RELEASE_SEASON, Coverage
from hoopcast.feeds.cells import Cells
from hoopcast.feeds.client import FeedError
from hoopcast.feeds.errands import Requests
from hoopcast.feeds.ledger import Visit
from hoopcast.feeds.sportsdataverse import recognise, to_tables
from hoopcast.store import Source
from model.errors import UserError

TAGS = {
    "schedule": "schedules",
    "team_box": "team_boxscores",
    "player_box": "player_boxscores",
    "rosters": "rosters",
}
# How often to ask whether a file has changed. In season they are rebuilt once a day.
IN_SEASON, OFF_SEASON = timedelta(hours=3), timedelta(days=1)
LAST_SEASON, OLDER_SEASONS = timedelta(days=7), timedelta(days=90)


@dataclass(frozen=True)
class ReleaseFile:
    kind: str
    season: int

    def __str__(self) -> str:
        return f"the {self.season} {self.kind.replace('_', ' ')} file"

    def path(self, coverage: Coverage) -> str:
        name = coverage.schedule_file if self.kind == "schedule" else self.kind
        return f"{coverage.release_tag}_{TAGS[self.kind]}/{name}_{self.season}.parquet"


class ReleaseFiles(Requests[ReleaseFile]):
    feed = "SportsDataverse"
    noun = "files"
    budget = 200

    def wanted(self) -> dict[ReleaseFile, datetime]:
        season = self.errand.season
        every = range(season, FIRST_RELEASE_SEASON - 1, -1)
        recent = every[: self.errand.settings.seasons]
        schedules = recent if self.errand.coverage.college else every
        files = [
            *(ReleaseFile("schedule", year) for year in schedules),
            ReleaseFile("rosters", season),
            *(ReleaseFile(kind, year) for year in recent for kind in ("team_box", "player_box")),
        ]
        intervals = {
            season: IN_SEASON if self.errand.in_season else OFF_SEASON,
            season - 1: LAST_SEASON,
        }
        return {
            file: self.due_after(file, intervals.get(file.season, OLDER_SEASONS)) for file in files
        }

    def ask(self, item: ReleaseFile) -> Visit:
        errand, last = self.errand, self.visit(item)
        conditions = last.conditions if last else {}
        answer = self.client.get(item.path(errand.coverage), conditions)
        if answer.status == 304:
            return Visit(errand.now, conditions=conditions)
        if answer.status == 404:
            # A season's files appear around opening day, and the oldest seasons have gaps.
            if item == ReleaseFile("schedule", errand.season - 1):
                raise FeedError("had nothing (HTTP 404)")
            return Visit(errand.now, found=False)
        changes = errand.store.save(
            errand.league.key, self._tables(item, answer.body), Source.RELEASE
        )
        self.ledger.disputed.update(changes.disputed)
        errand.note_progress()
        return Visit(errand.now, conditions=answer.conditions)

    def _tables(self, file: ReleaseFile, body: bytes) -> dict[str, pd.DataFrame]:
        try:
            frame = pd.read_parquet(BytesIO(body))
            ours = Cells(frame).number("season") == file.season
            if recognise(frame.columns) != file.kind or not ours.any():
                raise FeedError("sent some other table")
            return to_tables(frame[ours.to_numpy()], self.errand.league.key)
        except (pa.ArrowException, OSError, TypeError, ValueError, UserError) as error:
            raise FeedError("sent an answer that could not be read") from error

    def save(self) -> None:
        """Nothing is left: each file is saved as it arrives, so that a stopped fetch resumes."""

    def has(self, kind: str) -> bool:
        """Whether this season's file was there when last asked for."""
        file = ReleaseFile(kind, self.errand.season)
        visit = self.visit(file)
        failing = self.down or self.key(file) in self.ledger.troubles
        return visit is not None and visit.found and not failing
