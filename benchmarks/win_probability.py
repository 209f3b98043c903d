"""Refit and score the live model, for docs/accuracy.md#live-win-probability.

    python benchmarks/win_probability.py DATA

DATA is the folder that accuracy.py describes, with `plays` in it. The scores are over plays with
time left, in games whose last play has the final score. `--write` also replaces the constants that
the package ships.
"""

from importlib.resources import files
from pathlib import Path

import click
import msgspec
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import hoopcast
from hoopcast.model.data.schemas import GAME_KEY
from hoopcast.model.evaluation.plays import phase_table, with_outcomes
from hoopcast.model.live.fitting import fit_live
from hoopcast.model.live.win_probability import LiveConstants
from hoopcast.model.log_odds import log_loss

FOLDS = 5
# Only the men's files have enough close finishes to fit `last_shot`.
OWN_CONSTANTS = ("whole_game", "fade", "tails")
SURE_CLOCK = 60  # Seconds. The WNBA's checkpoints can be a basket out in a game's last moments.


def read_plays(folder: Path, name: str) -> pd.DataFrame:
    """One source's plays with their teams, from the games whose last play has the final score."""
    games = pd.read_csv(folder / f"{name}_games.csv.gz", parse_dates=["date"])
    if "ends_on_final" in games:
        games = games[games.ends_on_final == 1]
    plays = pd.read_csv(folder / f"{name}_plays.csv.gz").drop(columns="date")
    return plays.merge(games[["espn_game_id", *GAME_KEY]])


def matched(plays: pd.DataFrame, games: pd.DataFrame, league: str) -> pd.DataFrame:
    """The plays of rated games. `same_home` is false where the two sources turn the sides."""
    known = with_outcomes(plays, games, league).dropna(subset="pregame")
    listed = pd.MultiIndex.from_frame(games[GAME_KEY])
    return known.assign(same_home=pd.MultiIndex.from_frame(known[GAME_KEY]).isin(listed))


def forecast(plays: pd.DataFrame, constants: LiveConstants) -> pd.DataFrame:
    return plays.assign(home_win_prob=constants.chance(plays.pregame, plays.remaining, plays.lead))


def report(title: str, plays: pd.DataFrame, peer: str | None = None) -> None:
    click.echo(f"\n{title}\n{phase_table(plays).round(4).to_string()}")
    if peer:
        shared = plays[(plays.remaining > 0) & plays[peer].notna()]
        for name, part in {"same home team": shared[shared.same_home], "all": shared}.items():
            won = part.home_won.to_numpy(bool)
            ours = log_loss(part.home_win_prob.to_numpy(), won)
            # Peers round to three places, so that 0 means below 0.0005.
            theirs = log_loss(part[peer].clip(0.0005, 0.9995).to_numpy(), won)
            count = part.espn_game_id.nunique()
            click.echo(f"{name}, {count:,} games: {ours:.4f}, {peer} {theirs:.4f}")


def men(data: Path) -> LiveConstants:
    games = hoopcast.backtest(
        data / "ncaam", league="ncaam", seasons=[2017, 2018, 2019, 2026]
    ).games
    scoring = matched(read_plays(data / "plays", "ncaam_scoring"), games, "ncaam")
    constants = fit_live(scoring[scoring.season < 2019])
    report("Men, 2019", forecast(scoring[scoring.season == 2019], constants), "benz_home_prob")
    latest = matched(read_plays(data / "plays", "ncaam_espn"), games, "ncaam")
    report("Men, 2026", forecast(latest, constants), "espn_home_prob")
    return constants


def women(data: Path, start: LiveConstants) -> LiveConstants:
    boxes = sorted((data / "feeds/sportsdataverse").glob("wbb_player_box_202[123].parquet"))
    sources = [data / "ncaaw", data / "players/ncaaw_team_box", *boxes]
    games = hoopcast.backtest(sources, league="ncaaw", seasons="2022-2026").games
    plays = matched(read_plays(data / "plays", "ncaaw"), games, "ncaaw")
    fold = plays.espn_game_id % FOLDS
    held_out = [
        forecast(plays[fold == number], fit_live(plays[fold != number], start, OWN_CONSTANTS))
        for number in np.arange(FOLDS)
    ]
    report("Women, cross-validated", pd.concat(held_out), "espn_home_prob")
    return fit_live(plays, start, OWN_CONSTANTS)


def wnba(data: Path, start: LiveConstants) -> LiveConstants:
    sources = [data / "wnba", data / "players/wnba"]
    games = hoopcast.backtest(sources, league="wnba", seasons="2006-2024").games
    checkpoints = pd.read_csv(data / "plays/wnba_checkpoints.csv.gz", parse_dates=["date"])
    earlier = matched(checkpoints[checkpoints.season < 2024].drop(columns="season"), games, "wnba")
    constants = fit_live(earlier[earlier.remaining > SURE_CLOCK], start, OWN_CONSTANTS)
    plays = matched(read_plays(data / "plays", "wnba"), games, "wnba")
    report("WNBA, 2024", forecast(plays, constants))
    return constants


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--write", is_flag=True, help="Replace the shipped constants.")
def main(data: Path, write: bool) -> None:
    with threadpool_limits(1):
        fitted = {"ncaam": men(data)}
        fitted |= {"ncaaw": women(data, fitted["ncaam"]), "wnba": wnba(data, fitted["ncaam"])}
    for league, constants in fitted.items():
        rounded = {
            name: round(value, 3) for name, value in msgspec.structs.asdict(constants).items()
        }
        click.echo(f"{league}: {rounded}")
        if write:
            path = Path(str(files("hoopcast.model"))) / "data/fits" / f"{league}-live.json"
            path.write_bytes(msgspec.json.encode(rounded) + b"\n")


if __name__ == "__main__":
    main()
