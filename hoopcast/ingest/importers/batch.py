"""Runs one import, which saves every file or, after a mistake in any of them, nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path

import pandas as pd

from hoopcast.ingest.importers import games, kaggle, listings
from hoopcast.ingest.importers.college_postseason import COLLEGE_LEAGUES
from hoopcast.ingest.importers.files import files_in, read_sheets
from hoopcast.ingest.importers.frames import NamedFrame
from hoopcast.ingest.importers.headers import Layout
from hoopcast.ingest.importers.identities import TeamIdentifier
from hoopcast.ingest.importers.joining import join_files
from hoopcast.ingest.importers.membership import Membership
from hoopcast.ingest.importers.options import ImportOptions
from hoopcast.ingest.importers.playoffs import mark_playoffs, with_cup_finals
from hoopcast.ingest.importers.releases import read_release
from hoopcast.ingest.importers.seasons import across_new_year, has_calendar
from hoopcast.ingest.importers.sheet import Sheet
from hoopcast.ingest.user_files import UnrecognizedError
from hoopcast.model.data.schemas import GAMES, SEEDS
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import League
from hoopcast.progress import with_progress
from hoopcast.store import Source, Store
from hoopcast.store.impossible import limits_of, without_future_results
from hoopcast.store.sides import SIDES

Tables = dict[str, pd.DataFrame]

GAMES_WITH_SOME_NEUTRAL = 2000  # A third of a college season, in which about one in ten is.

# Teams come first, as the other sheets may name them.
READING_ORDER = (
    *(Layout.TEAMS, *games.TWO_SIDES),
    *(Layout.PLAYERS, Layout.RECRUITS, Layout.TOURNAMENT_SEEDS),
)
LIST_READERS = {
    Layout.TEAMS: listings.read_teams,
    Layout.PLAYERS: listings.read_players,
    Layout.RECRUITS: listings.read_recruits,
    Layout.TOURNAMENT_SEEDS: listings.read_seeds,
}


@dataclass
class ImportReport:
    """What an import did: its counts of rows, and notes for the user."""

    # By table name, the rows added, updated, unchanged and removed.
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    notes: list[str] = field(default_factory=list)  # What the user may want to check.


def import_files(
    paths: Sequence[Path | NamedFrame], league: League, store: Store, options: ImportOptions
) -> ImportReport:
    """Load files, folders and DataFrames into the store: all or, after a UserError, none."""
    report = ImportReport()
    files = [path for path in paths if isinstance(path, Path)]
    sheets = _open(files, league, report.notes) if files else []
    sheets += [frame.to_sheet(report.notes) for frame in paths if isinstance(frame, NamedFrame)]
    teams = TeamIdentifier(_known_teams(league, store), options, report.notes)
    releases = [sheet for sheet in sheets if sheet.layout is Layout.RELEASE]
    own = _own_tables(sheets, league, teams)
    moved = _settle_seasons(own, league, store, report.notes)
    batches = []
    with store.transaction():
        if len(moved):
            store.save(league.key, {"games": moved}, Source.FILE)
        # A release's schedule is a season as it stood on one day, so each is merged by itself,
        # and is read only once those before it are stored.
        for release in with_progress([*releases, None], "Saving"):
            batches.append(batch := read_release(release, league.key, store) if release else own)
            changes = store.save(league.key, batch, Source.FILE)
            for name, counts in changes.tables.items():
                report.counts[name].update(asdict(counts))
            if changes.disputed:
                report.notes.append(
                    f"The feeds have another score for {len(changes.disputed):,} of these games, "
                    f"first on {min(changes.disputed)}. Theirs stand; see `hoopcast correct`."
                )
        if not any(len(table) for batch in batches for table in batch.values()):
            raise UserError(f"There are no rows to import in {', '.join(map(str, paths))}.")
        mark_playoffs(store, league, _seasons_in_doubt(own), report.notes)
        report.notes += _notes_on_future_results(batches, league, store, options.today)
    if league.key in COLLEGE_LEAGUES:
        report.notes += _notes_on_neutral_floors(batches)
    return report


def _notes_on_neutral_floors(batches: list[Tables]) -> list[str]:
    """Say which college seasons have a neutral flag that is false throughout, as none truly has."""
    by_season = (batch["games"].groupby("season").neutral for batch in batches if "games" in batch)
    return [
        f"None of the {flags.count():,} games of {season} is marked neutral. Check that column: "
        "a game on a neutral floor gives neither side the home court."
        for seasons in by_season
        for season, flags in seasons
        if flags.count() >= GAMES_WITH_SOME_NEUTRAL and not flags.any()
    ]


def _notes_on_future_results(
    batches: list[Tables], league: League, store: Store, today: date
) -> list[str]:
    """Say which of the imported results the model will set aside, as their day has not come."""
    days = {
        (season, day)
        for games in (batch["games"] for batch in batches if "games" in batch)
        for season, day in games.loc[
            games.home_score.notna() & (games.date > pd.Timestamp(today)), ["season", "date"]
        ].itertuples(index=False)
    }
    if not days:
        return []
    stored = store.games(league.key, {season for season, _ in days})
    imported = stored[stored.date.isin([day for _, day in days])]
    return [
        f"{each.text} If its date is wrong, "
        "import the right one and void this with `hoopcast correct`."
        for each in without_future_results(imported, today, limits_of(league.key))[1]
    ]


def _open(paths: Sequence[Path], league: League, notes: list[str]) -> list[Sheet]:
    """Read each file once. In a folder, files that are not for this league are passed over."""
    found = {file: path for path in paths for file in (files_in(path) if path.is_dir() else [path])}
    sheets: list[Sheet] = []
    skipped = [] if found else [f"There is no CSV, Excel or Parquet file directly in {paths[0]}."]
    for file in with_progress(list(found), "Reading"):
        in_folder = found[file] != file
        try:
            read = read_sheets(file, notes)
        except UnrecognizedError as error:
            if not in_folder:
                raise
            skipped.append(str(error))
            continue
        if in_folder and read[0].layout.kaggle and kaggle.for_other_league(file, league.key):
            skipped.append(f"{file} is not for {league.key}.")
        else:
            sheets += read
    if not sheets:
        raise UserError("\n".join(skipped))
    notes += [f"Skipped: {reason}" for reason in skipped]
    return sheets


def _known_teams(league: League, store: Store) -> Membership:
    members = Membership(league.key)
    stored = store.table(league.key, "games")
    for side in SIDES:
        members.add_rows(
            pd.DataFrame({"team_id": stored[f"{side}_id"], "name": stored[f"{side}_name"]})
        )
    members.add_rows(store.table(league.key, "teams"))
    return members


def _own_tables(sheets: list[Sheet], league: League, teams: TeamIdentifier) -> Tables:
    """Read every sheet but SportsDataverse's, and join the tables that have one name."""
    # With no directory, list of teams or earlier file, the games say who is in the league.
    founding = not teams.members.teams and all(sheet.layout != Layout.TEAMS for sheet in sheets)
    ordered = [sheet for layout in READING_ORDER for sheet in sheets if sheet.layout is layout]
    parts = []
    for sheet in with_progress(ordered, "Checking") if ordered else ():
        if sheet.layout in games.TWO_SIDES:
            parts.append(("games", games.read_games(sheet, league, teams, founding)))
        else:
            parts.append((sheet.layout.name.lower(), LIST_READERS[sheet.layout](sheet, teams)))
    if from_kaggle := [sheet for sheet in sheets if sheet.layout.kaggle]:
        parts += kaggle.read_kaggle(from_kaggle, league.key, teams)
    tables = _joined(parts, teams.notes)
    if "games" in tables:
        tables["games"] = with_cup_finals(tables["games"], league)
    return tables


def _settle_seasons(tables: Tables, league: League, store: Store, notes: list[str]) -> pd.DataFrame:
    """Put games and lists of teams in their seasons. Returns the stored games that move."""
    moved = pd.DataFrame()
    if "games" in tables and not has_calendar(league):
        stored = store.table(league.key, "games")
        tables["games"], moved = across_new_year(tables["games"], stored, league, notes)
    if "teams" in tables:
        played = tables["games"] if "games" in tables else store.table(league.key, "games")
        listed = listings.spread_over_seasons(tables["teams"], set(played.season))
        tables["teams"] = listings.under_later_names(listed, league.key)
    return moved


def _seasons_in_doubt(tables: Tables) -> set[int]:
    """Return the seasons in which a game has no type, or new seeds may show one."""
    games = tables.get("games", GAMES.conform())
    seeds = tables.get("tournament_seeds", SEEDS.conform())
    return {*games.season[games.game_type.isna()], *(set(seeds.season) - set(games.season))}


def _joined(parts: Iterable[tuple[str, pd.DataFrame]], notes: list[str]) -> Tables:
    by_name = defaultdict(list)
    for name, frame in parts:
        by_name[name].append(frame)
    return {
        name: join_files(frames, notes) if name == "games" else pd.concat(frames)
        for name, frames in by_name.items()
    }
