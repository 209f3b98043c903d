"""The men's real results in the layout of release files, of which `../shared` has none."""

import numpy as np
import pandas as pd

from hoopcast.ingest.feeds.catalog import CONFERENCES
from hoopcast.ingest.feeds.tables.team_box import TEAM_FIGURES
from tests.replayed_season import STAMP, real_seeds

SIDES = ("home", "away")
TIPS = np.array([16, 20, 23, 24, 25])  # Hours after midnight UTC. Each game is given one.
REGIONS = {"W": "East", "X": "South", "Y": "Midwest", "Z": "West"}
ROUNDS = {"First Four": 4, "1st Round": 32, "2nd Round": 16, "Sweet 16": 8, "Elite 8": 4}
LAST_ROUNDS = ["Final Four", "Final Four", "National Championship"]
MADE_UP_IDS = 900_000  # From here, for a school outside Division I and a game that has no id.


def schedule(shared, season):
    games = _games(shared, season)
    teams = pd.read_csv(shared / "ncaam/teams.csv.gz").query("season == @season")
    conference = teams.set_index("team_id").conference.map({v: k for k, v in CONFERENCES.items()})
    seeds = real_seeds(shared, "ncaam", season).set_index("team_id")
    kind = games.game_type
    national, knockout = kind == "ncaa_tournament", kind != "regular"
    hours = TIPS[games.espn_game_id % len(TIPS)]
    # The last conference finals end before the bracket is announced.
    hours[games.date == games.date[kind == "conf_tournament"].max()] = TIPS[0]
    rows = pd.DataFrame(
        {
            "game_id": games.espn_game_id,
            "date": (pd.to_datetime(games.date) + pd.to_timedelta(hours, "h")).dt.strftime(STAMP),
            "season": season,
            "season_type": np.where(national | (kind == "other_postseason"), 3, 2),
            "time_valid": True,
            "neutral_site": games.neutral == 1,
            "conference_competition": games.conference_game == 1,
            "type_abbreviation": np.where(knockout, "TRNMNT", "STD"),
            "tournament_id": np.where(national, 22, np.nan),
            "notes_headline": _headlines(games[national], seeds),
            "status_type_name": "STATUS_FINAL",
            "status_type_state": "post",
            "status_period": 2 + games.overtimes.fillna(0),
            "knockout": knockout,
        }
    )
    for side in SIDES:
        team = rows[f"{side}_id"] = games[f"{side}_id"]
        rows[f"{side}_location"] = rows[f"{side}_display_name"] = games[f"{side}_name"]
        rows[f"{side}_score"] = games[f"{side}_score"]
        rows[f"{side}_conference_id"] = team.map(conference)
        rows[f"{side}_current_rank"] = team.map(seeds.seed).where(national)
    return rows


def team_boxes(shared, season):
    """The results have only the totals that count possessions."""
    games = _games(shared, season).dropna(subset="home_fga")
    return pd.concat(
        pd.DataFrame(
            {"game_id": games.espn_game_id, "season": season, "team_id": games[f"{side}_id"]}
            | {"team_home_away": side}
            | {name: games.get(f"{side}_{key}", np.nan) for key, name in TEAM_FIGURES.items()}
        )
        for side in SIDES
    )


def _games(shared, season):
    games = pd.read_csv(shared / "ncaam/games.csv.gz", low_memory=False)
    outsiders = pd.Index(pd.concat([games.home_name, games.away_name]).unique())
    for side in SIDES:
        made_up = pd.Series(MADE_UP_IDS + outsiders.get_indexer(games[f"{side}_name"]))
        games[f"{side}_id"] = games[f"{side}_id"].fillna(made_up).astype(int)
    games["espn_game_id"] = games.espn_game_id.fillna(MADE_UP_IDS + games.index.to_series())
    return games[games.season == season].astype({"espn_game_id": int})


def _headlines(national, seeds):
    """ESPN's, for the NCAA tournament's games in the order in which they were played."""
    rounds = np.repeat(list(ROUNDS), list(ROUNDS.values()))
    regions = national.home_id.map(seeds.region).map(REGIONS)
    names = [f"{region} Region - {name}" for region, name in zip(regions, rounds, strict=False)]
    return "Men's Basketball Championship - " + pd.Series(names + LAST_ROUNDS, national.index)
