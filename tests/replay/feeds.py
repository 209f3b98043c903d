"""Both feeds through a whole year, with the faults that the real ones have had."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

import pandas as pd

from hoopcast.ingest.feeds.tables.player_box import PLAYER_FIGURES
from hoopcast.ingest.feeds.tables.team_box import TEAM_FIGURES
from hoopcast.model.data.eastern import league_day
from tests import replayed_season
from tests.feed_server import FORBIDDEN, schedule_row
from tests.game_night import cells_at, made_up_polls
from tests.replay import mens_season
from tests.replayed_season import GAME_LENGTH, STAMP, seen_at

REBUILT_AT = timedelta(hours=7)  # After midnight UTC, each day's release files.
POLLED_LENGTH = timedelta(hours=2)  # Of `made_up_polls`.
# Before opening day both feeds have a third of a college season. The file stays so for longer.
BOARD_WHOLE, FILE_WHOLE = timedelta(days=-9), timedelta(days=10)
ROSTERS_RENEWED = timedelta(days=12)  # After opening day. Until then they are last season's.
REPORT_LASTS = timedelta(days=4)
FIGURES = list(PLAYER_FIGURES.values())
SERIES = ["HAH"] * 4 + ["HHAAH"] * 2 + ["HHAAHAH"]  # The WNBA's, in the order in which they begin.
NEVER = (date.max, date.max)


@dataclass(frozen=True)
class Year:
    """A league's 2026 season, the one before it, and when its feeds misbehave."""

    league: str
    schedules: dict[int, pd.DataFrame]
    next_schedule_out: date
    boxes: dict[tuple[str, int], pd.DataFrame] = field(default_factory=dict)  # By kind and season.
    # First and last days. In an outage ESPN refuses every request, and the files stall too.
    files_stall: tuple[date, date] = NEVER
    outage: tuple[date, date] = NEVER
    injuries: pd.DataFrame | None = None  # Changes seen on ESPN's list.


def wnba_year(shared, with_boxes):
    players = shared / "players"
    paths = {
        (kind, season): players / folder / f"wnba_{kind}_{season}.parquet"
        for kind, folder in (("team_box", "wnba_releases"), ("player_box", "wnba"))
        for season in (2025, 2026)
    }
    return Year(
        "wnba",
        {season: replayed_season.wnba_as_listed(shared, season) for season in (2025, 2026)},
        date(2027, 1, 20),
        {key: pd.read_parquet(path) for key, path in paths.items() if with_boxes},
        files_stall=(date(2026, 8, 1), date(2026, 8, 18)),  # As they really did.
        outage=(date(2026, 7, 14), date(2026, 7, 20)),  # It hides a postponement.
        injuries=pd.read_csv(players / "injuries/espn_injuries_log_2026.csv.gz"),
    )


def womens_year(shared, with_boxes):
    paths = {
        (kind, season): next(shared.rglob(f"wbb_{kind}_{season}.parquet"))
        for kind in ("team_box", "player_box")
        for season in (2025, 2026)
    }
    return Year(
        "ncaaw",
        {season: replayed_season.women(shared, season) for season in (2025, 2026)},
        date(2026, 8, 19),
        {key: pd.read_parquet(path) for key, path in paths.items() if with_boxes},
        files_stall=(date(2026, 3, 9), date(2026, 3, 22)),
        outage=(date(2026, 1, 22), date(2026, 1, 28)),  # It hides a storm's postponements.
    )


def mens_year(shared, with_boxes):
    seasons = (2025, 2026)
    return Year(
        "ncaam",
        {season: mens_season.schedule(shared, season) for season in seasons},
        date(2026, 8, 19),
        {("team_box", s): mens_season.team_boxes(shared, s) for s in seasons if with_boxes},
        files_stall=(date(2026, 3, 12), date(2026, 3, 25)),
        outage=(date(2026, 2, 19), date(2026, 2, 25)),  # It hides the first clinches.
    )


class UntidyFeeds:
    """Sets a `FeedServer` to what the feeds would have answered at any moment of a `Year`."""

    def __init__(self, server, year):
        self._server, self._year, self._rebuilt = server, year, None
        this = year.schedules[2026]
        self._seasons = {2026: this, 2027: replayed_season.a_year_later(this)}
        server.release(year.league, "schedule", 2025, year.schedules[2025])
        server.summaries = Summaries(year.boxes)
        for (kind, season), table in year.boxes.items():
            if season == 2025:
                server.release(year.league, kind, season, table)

    def is_out(self, now):
        return self._year.outage[0] <= league_day(now) <= self._year.outage[1]

    def move_to(self, now):
        """Afterwards `board` has the rows that ESPN shows, or would but for an outage."""
        self.board = self._listed(now, BOARD_WHOLE)
        rows = self.board.to_dict("records")
        self.under_way = self._under_way(now)
        self._server.show(
            self._year.league, [r | self.under_way.get(r["game_id"], {}) for r in rows]
        )
        if self._year.boxes and self._year.injuries is not None:
            self._server.injuries = _injury_list(self._year, now)
        self._server.faults = {"/espn/": FORBIDDEN} if self.is_out(now) else {}
        self._server.requests.clear()
        day = (now - REBUILT_AT).date()
        for first, last in (self._year.files_stall, self._year.outage):
            day = first - timedelta(1) if first <= day <= last else day
        if day != self._rebuilt:
            self._rebuilt = day
            self._rebuild(pd.Timestamp(day, tz="UTC") + REBUILT_AT)

    def _listed(self, now, whole_from):
        listed = []
        for season, rows in self._seasons.items():
            if season == 2026 or league_day(now) >= self._year.next_schedule_out:
                is_short = self._year.league != "wnba" and now < _opening(rows) + whole_from
                listed.append(seen_at(rows[rows.home_id % 3 == 0] if is_short else rows, now))
        listed = pd.concat(listed, ignore_index=True)
        is_wnba = self._year.league == "wnba"
        return _with_whole_series(listed, self._seasons[2026], now) if is_wnba else listed

    def _under_way(self, now):
        """By id, the cells of each game that is being played. Its baskets are made up."""
        rows = pd.concat(self._seasons.values())
        since = now - pd.to_datetime(rows.date, utc=True)
        playing = (since >= timedelta()) & (since < GAME_LENGTH)
        found = {}
        for row in rows[playing & (rows.status_type_name == "STATUS_FINAL")].itertuples():
            tip = datetime.fromisoformat(row.date)
            polls = made_up_polls(tip, row.home_score, row.away_score, 4, row.game_id)[:-1]
            found[row.game_id] = cells_at(polls, tip + (now - tip) * (POLLED_LENGTH / GAME_LENGTH))
        return found

    def _rebuild(self, now):
        league, boxes = self._year.league, self._year.boxes
        for season, rows in self._listed(now, FILE_WHOLE).groupby("season"):
            self._server.release(league, "schedule", season, rows)
            finals = rows.game_id[rows.status_type_name == "STATUS_FINAL"]
            for kind in ("team_box", "player_box"):
                if (table := boxes.get((kind, season))) is not None and len(finals):
                    self._server.release(league, kind, season, table[table.game_id.isin(finals)])
            renewed = now > _opening(self._seasons[season]) + ROSTERS_RENEWED
            if (lines := boxes.get(("player_box", season - (not renewed)))) is not None:
                self._server.release(league, "rosters", season, _rosters(lines, season))


class Summaries:
    """ESPN's summary of any final, made from its release rows when it is asked for."""

    def __init__(self, boxes):
        self._teams, self._players = (
            boxes.get((kind, 2026)) for kind in ("team_box", "player_box")
        )

    def get(self, game_id):
        final = {"status": {"type": {"name": "STATUS_FINAL"}}}
        box = {"teams": [], "players": []}
        if self._teams is not None:
            for side in self._teams[self._teams.game_id == game_id].to_dict("records"):
                team = {"team": {"id": str(side["team_id"])}}
                totals = [{"name": n, "displayValue": str(side[n])} for n in TEAM_FIGURES.values()]
                box["teams"] += [team | {"homeAway": side["team_home_away"], "statistics": totals}]
                if self._players is not None:
                    box["players"] += [team | {"statistics": [self._lines_of(side)]}]
        return {"header": {"competitions": [final]}, "boxscore": box}

    def _lines_of(self, side):
        lines = self._players[self._players.game_id == side["game_id"]]
        own = lines[lines.team_id == side["team_id"]].dropna(subset="athlete_id")
        return {"keys": FIGURES, "athletes": list(map(_line, own.to_dict("records")))}


def _line(row):
    return {
        "athlete": {"id": str(int(row["athlete_id"])), "displayName": row["athlete_display_name"]},
        "starter": bool(row["starter"]),
        "didNotPlay": bool(row["did_not_play"]),
        "stats": [] if row["did_not_play"] else [str(row.get(name)) for name in FIGURES],
    }


def _injury_list(year, now):
    """The log never records a return, so here a report lasts for some days."""
    seen = pd.to_datetime(year.injuries.captured_utc)
    latest = year.injuries[seen.between(now - REPORT_LASTS, now)].groupby("player").last()
    players = year.boxes["player_box", 2026].groupby("athlete_display_name").first()
    teams = {}
    for name, row in latest.join(players[["team_id", "athlete_id"]], how="inner").iterrows():
        athlete = {"displayName": name, "links": [{"href": f"/id/{row.athlete_id:.0f}"}]}
        comment = row.detail if isinstance(row.detail, str) else None
        entry = {"athlete": athlete, "status": row.status, "shortComment": comment}
        teams.setdefault(str(row.team_id), []).append(entry)
    return {"injuries": [{"id": team, "injuries": teams[team]} for team in teams]}


def _with_whole_series(listed, season, now):
    """From its pairing to its end, a series lists all the games that it might need."""
    playoffs = season[season.season_type == 3].sort_values("date")
    pairs = playoffs[["home_id", "away_id"]].apply(frozenset, axis=1)
    known = set(listed.game_id[(listed.home_id > 0) & (listed.away_id > 0)])
    for sites, (_, games) in zip(SERIES, playoffs.groupby(pairs, sort=False), strict=True):
        first, last = games.iloc[0], pd.Timestamp(games.date.iloc[-1])
        if first.game_id in known and now < last + GAME_LENGTH:
            names = first.home_display_name, first.away_display_name
            spare = [
                schedule_row(
                    first.game_id + number * 10**6,
                    (last + timedelta(2 * number)).strftime(STAMP),
                    *(first.home_id, first.away_id)[:: 1 if site == "H" else -1],
                    season_type=3,
                    home_display_name=names[site != "H"],
                    away_display_name=names[site == "H"],
                    notes_headline="If Necessary",
                )
                for number, site in enumerate(sites[len(games) :], 1)
            ]
            whole = seen_at(games.assign(knockout=False), now), pd.DataFrame(spare)
            others = listed[~listed.game_id.isin(games.game_id)]
            listed = pd.concat([others, *filter(len, whole)], ignore_index=True)
    return listed


def _opening(rows):
    return pd.Timestamp(rows.date.min())


def _rosters(lines, season):
    """A file of rosters that calls itself `season`'s, with everyone in some box scores."""
    players = lines.sort_values("game_date").drop_duplicates("athlete_id")
    return players[["team_id", "athlete_id"]].assign(
        season=season, display_name=players.athlete_display_name, experience_display_value=None
    )
