"""Measure the rating models' figures in docs/accuracy.md: `python benchmarks/accuracy.py DATA`.

DATA holds these folders, whose data belong to their publishers:

- `ncaam`, `ncaaw`, `wnba`: results, teams, players and recruits, as `hoopcast import` reads them.
- `feeds/sportsdataverse`: the women's Parquet release files, with player boxes of 2021-26, and the
  schedule and team boxes of 2026.
- `players`: `wnba/`, with player box scores from 2009, `injuries/espn_injuries_log_2026.csv.gz` and
  `ncaam_player_box_sample.csv.gz`.
- `yardsticks`: `ncaam_lines.csv.gz`, with a `peer_set` column, and `wnba_lines.csv.gz`.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import msgspec
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from hoopcast.ingest.feeds.tables.injury_list import availability
from hoopcast.ingest.importers import ImportOptions, import_files
from hoopcast.model.arrays import Floats
from hoopcast.model.data.directory import directory
from hoopcast.model.data.eastern import EASTERN
from hoopcast.model.data.history import History
from hoopcast.model.data.player_box_scores import PlayerBoxScores
from hoopcast.model.data.schemas import INJURY_REPORTS, PLAYER_GAMES, PLAYER_TOTALS, ROSTERS
from hoopcast.model.evaluation.backtest import pregame_forecasts, score_table, scores, with_inputs
from hoopcast.model.evaluation.market import against_market, market_lines
from hoopcast.model.leagues import built_in
from hoopcast.model.names import Resolver
from hoopcast.model.ratings import MODELS, build_model
from hoopcast.model.ratings.kalman.box_scores import player_figures
from hoopcast.model.ratings.kalman.players import spelt_plainly
from hoopcast.model.simulation.committee import shipped_committee
from hoopcast.model.simulation.run import simulate
from hoopcast.model.simulation.state.season_state import season_state
from hoopcast.store import Store

COLLEGE = {"in-sample": range(2023, 2026), "held out": range(2026, 2027)}
SEASONS = {
    "ncaam": COLLEGE,
    "ncaaw": COLLEGE,
    "wnba": {"in-sample": range(2009, 2021), "held out": range(2021, 2027)},
}
FEWER_INPUTS = {"ncaam": ("box", "scores"), "ncaaw": ("scores",), "wnba": ("scores",)}
FEED_SEASON = 2026  # The women's season whose release files are complete.
INTERVAL = (0.1, 0.9)
SIMS = 4000
REGULAR_MINUTES = 20  # Percent of a team's minutes, for the comparison with Torvik's figures.

SAMPLE_COLUMNS = {"min": "minutes", "pts": "points", "3pm": "tpm", "3pa": "tpa", "ast": "assists"}
SAMPLE_COLUMNS |= {"stl": "steals", "blk": "blocks", "to": "turnovers", "pf": "fouls"}
FOLLOWED_GAMES = 20  # A team with this many in the men's sample is followed through its season.


@cache
def imported(league_key: str, *paths: Path) -> History:
    league = built_in(league_key)
    with TemporaryDirectory() as folder, Store(Path(folder) / "results.sqlite") as store:
        import_files(paths, league, store, ImportOptions())
        return store.history(league)


def women_from_feed_files(data: Path) -> History:
    """Players and the last season from the release files. Only earlier results are imported."""
    with TemporaryDirectory() as folder:
        for name in ("games", "teams"):
            table = pd.read_csv(data / "ncaaw" / f"{name}.csv.gz", dtype=str)
            earlier = table[table.season.astype(int) < FEED_SEASON]
            earlier.to_csv(Path(folder) / f"{name}.csv", index=False)
        files = (data / "feeds" / "sportsdataverse").glob("wbb_*.parquet")
        return imported("ncaaw", Path(folder), *sorted(files))


def with_injury_log(history: History, log: Path) -> History:
    """The WNBA with a log of changes to ESPN's injury list as its reports.

    The log never says how long an entry stayed, so each is confirmed only on the day it was seen.
    """
    rows = pd.read_csv(log, parse_dates=["captured_utc"]).sort_values("captured_utc")
    year = int(rows.captured_utc.dt.year.max())
    known = pd.concat(history.player_totals(year - lag) for lag in (1, 0))
    ids = spelt_plainly(known).drop_duplicates("player", keep="last")
    rows = spelt_plainly(rows).merge(ids[["player", "player_id"]], on="player")
    teams = Resolver(directory("wnba").values())
    reports = rows.assign(
        season=year,
        team_id=[teams.match(name).team_ids[0] for name in rows.team],
        status=list(map(availability, rows.status, rows.detail.fillna(""))),
        seen_at=rows.captured_utc,
        confirmed_on=rows.captured_utc.dt.tz_convert(EASTERN).dt.tz_localize(None).dt.normalize(),
        ended_at=rows.groupby("player_id").captured_utc.shift(-1),
    )
    return replace(history, injury_reports=INJURY_REPORTS.conform(reports.dropna(subset="status")))


def injury_table(history: History, log: Path, lines: pd.DataFrame) -> pd.DataFrame:
    """The held-out seasons with and without the injury log, and the days that it covers."""
    reported, years = with_injury_log(history, log), SEASONS["wnba"]["held out"]
    days = reported.injury_reports.confirmed_on
    tables = {}
    for name, known in (("missed games", history), ("and the log", reported)):
        games = forecasts(known, "kalman", years)
        spans = {"all": games, "log's days": games[games.date.between(days.min(), days.max())]}
        for span, chosen in spans.items():
            tables[span, name] = against_market(chosen, lines).loc[["rmse", "log_loss"]]
    return pd.concat(tables).sort_index()


def forecasts(history: History, model_name: str, years: range) -> pd.DataFrame:
    model = build_model(model_name, history)
    return pd.concat(pregame_forecasts(model, year) for year in years)


def model_tables(
    history: History, years: range, lines: pd.DataFrame | None
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Every model on all games; then `kalman` with each set of inputs, and beside the market."""
    runs = {name: forecasts(history, name, years) for name in MODELS}
    for inputs in FEWER_INPUTS[history.league.key]:
        runs[f"kalman, {inputs}"] = forecasts(with_inputs(history, inputs), "kalman", years)
    if history.box_scores.seasons:
        plain = build_model("kalman", history)
        plain.parameters = msgspec.structs.replace(plain.parameters, lineups=None)
        runs["kalman, no lineups"] = pd.concat(pregame_forecasts(plain, year) for year in years)
    yield "all games", pd.DataFrame([scores(games) for games in runs.values()], list(runs))
    if SEASONS[history.league.key] is COLLEGE:
        novembers = {name: scores(games[games.date.dt.month == 11]) for name, games in runs.items()}
        yield "Novembers", pd.DataFrame.from_dict(novembers, "index")
    yield "kalman by season", score_table(runs["kalman"])
    if lines is not None:
        tables = {name: against_market(games, lines) for name, games in runs.items()}
        yield "beside the market", pd.concat(tables)


def coverage(history: History, day: date) -> Floats:
    """How much of each team's real win total lies in the central interval forecast on `day`.

    A whole number of wins takes up a stretch of cumulative probability. It counts by the share
    of that stretch inside the interval, so that a true forecast averages exactly 80%.
    """
    year, known = history.league.season_of(day), history.as_of(day)
    outlook = build_model("kalman", known).rate(year).outlook
    committee = shipped_committee(history.league)
    setup = season_state(known.season(year), known.tournament_seeds, outlook, committee, day)
    chances = simulate(setup.inputs, SIMS, seed=0).wins
    wins = np.array([won for won, _ in history.season(year).regular_records])
    teams = np.arange(len(wins))
    top, width = chances.cumsum(axis=1)[teams, wins], chances[teams, wins]
    inside = np.clip(top, *INTERVAL) - np.clip(top - width, *INTERVAL)
    share: Floats = inside / np.maximum(width, 1 / SIMS)
    return share


def coverage_table(history: History, years: list[int]) -> pd.DataFrame:
    rows = {}
    for year in years:
        opening = history.season(year).games.date.min().date()
        days = {"opening day": opening, "1 January": date(year, 1, 1)}
        rows[str(year)] = {
            name: coverage(history, day - timedelta(1))
            for name, day in days.items()
            if day >= opening
        }
    teams = pd.concat({year: pd.DataFrame(row) for year, row in rows.items()})
    table = teams.groupby(level=0).mean()
    table.loc["all"] = teams.mean()
    return table


def roster_table(feed: History, years: range) -> pd.DataFrame:
    """Margin RMSE by what was published as the rosters. Box scores overrule it in every row."""

    def listed(lag: int) -> History:
        rows = pd.concat(feed.player_games(year - lag).assign(season=year) for year in years)
        rosters = ROSTERS.conform(rows.drop_duplicates(["season", "team_id", "player_id"]))
        return replace(feed, rosters=rosters)

    rows = {}
    runs = {"none": feed, "last season's": listed(1), "true, by hindsight": listed(0)}
    for name, history in runs.items():
        games = forecasts(history, "kalman", years)
        day = (games.date - games.groupby("season").date.transform("min")).dt.days
        spans = {"all": day >= 0, "two weeks": day < 14, "January": games.date.dt.month == 1}
        rows[name] = {span: scores(games[chosen])["rmse"] for span, chosen in spans.items()}
    return pd.DataFrame.from_dict(rows, "index")


def player_check(feed: History, torvik: History) -> pd.DataFrame:
    """Our figures from box scores against Torvik's, for the regulars found in both by name."""
    ours = player_figures(feed.player_totals(FEED_SEASON))
    theirs = torvik.players[torvik.players.season == FEED_SEASON]
    theirs = spelt_plainly(theirs[theirs.min_pct >= REGULAR_MINUTES])
    both = theirs.merge(spelt_plainly(ours), on=["team_id", "player"], suffixes=("", "_ours"))
    rows = {
        name: {
            "players": len(both),
            "correlation": both[name].corr(both[f"{name}_ours"]),
            "mean difference": (both[f"{name}_ours"] - both[name]).mean(),
            "mean absolute difference": (both[f"{name}_ours"] - both[name]).abs().mean(),
        }
        for name in ("min_pct", "minutes_per_game", "points_per_game", "usage", "ortg")
    }
    return pd.DataFrame.from_dict(rows, "index")


def mens_sample_check(history: History, sample: Path) -> pd.DataFrame:
    """What a sample of men's box scores does for the games of the teams that it follows.

    `slope` regresses the errors without them on the change that they make: 1 is the right scale.
    """
    rows = pd.read_csv(sample, parse_dates=["date"]).rename(columns=SAMPLE_COLUMNS)
    rows = PLAYER_GAMES.conform(rows.dropna(subset=["team_id", "player_id"]).assign(played=True))
    boxes = PlayerBoxScores.of(rows.sort_values("date"), PLAYER_TOTALS.conform())
    years = boxes.seasons
    plain, boxed = (
        pd.concat(pregame_forecasts(model, year) for year in years).reset_index()
        for model in (
            build_model("kalman", h) for h in (history, replace(history, box_scores=boxes))
        )
    )
    counts = rows.groupby(["season", "team_id"]).date.nunique()
    followed = counts.index[counts >= FOLLOWED_GAMES]
    sides = (pd.MultiIndex.from_frame(plain[["season", side]]) for side in ("home_id", "away_id"))
    chosen = np.any([side.isin(followed) for side in sides], axis=0)
    plain, boxed = plain[chosen], boxed[chosen]
    change = boxed.home_margin - plain.home_margin
    error = plain.home_score - plain.away_score - plain.home_margin
    row = {
        "teams": len(followed),
        "games": len(plain),
        "rmse without": scores(plain)["rmse"],
        "rmse with": scores(boxed)["rmse"],
        "slope": change @ error / (change @ change),
        "standard error": error.std() / np.sqrt(change @ change),
    }
    return pd.DataFrame([row], ["sample"])


def show(title: str, table: pd.DataFrame) -> None:
    click.echo(f"\n{title}\n{table.round(4).to_string(na_rep='')}")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--in-sample", is_flag=True, help="Leave the held-out seasons unseen.")
@click.option("--league", "leagues", type=click.Choice(list(SEASONS)), multiple=True)
def main(data: Path, in_sample: bool, leagues: tuple[str, ...]) -> None:
    for key in leagues or SEASONS:
        spans = SEASONS[key]
        folders = [folder for folder in (data / key, data / "players" / key) if folder.exists()]
        history = women_from_feed_files(data) if key == "ncaaw" else imported(key, *folders)
        lines, path = None, data / "yardsticks" / f"{key}_lines.csv.gz"
        if path.exists():
            table = pd.read_csv(path)
            if "peer_set" in table:  # In the season that has one, only the peer set is scored.
                table = table[table.peer_set == table.groupby("season").peer_set.transform("max")]
            lines = market_lines(table)
        chosen = list(spans.items())[: 1 if in_sample else None]
        for label, years in chosen:
            title = f"{key} {years[0]}-{years[-1]}, {label}"
            for name, scored in model_tables(history, years, lines):
                show(f"{title}: {name}", scored)
            if key == "ncaaw":
                show(f"{title}: by published rosters", roster_table(history, years))
        if key == "wnba" and lines is not None and not in_sample:
            log = data / "players" / "injuries" / "espn_injuries_log_2026.csv.gz"
            show("wnba: with the injury list", injury_table(history, log, lines))
        every_year = [year for _, years in chosen for year in years]
        show(f"{key}: teams inside the 80% interval for wins", coverage_table(history, every_year))
        if key == "ncaam":
            sample = data / "players" / "ncaam_player_box_sample.csv.gz"
            show("Lineups on the men's sample", mens_sample_check(history, sample))
        if key == "ncaaw":
            show(
                "Player figures against Torvik's", player_check(history, imported(key, data / key))
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
