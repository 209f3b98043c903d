"""`hoopcast backtest` and `hoopcast fit`."""

import re
from pathlib import Path

import click

from hoopcast.home import Home
from model.errors import UserError


def parse_seasons(text: str) -> range:
    found = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", text.strip())
    seasons = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
    if not seasons:
        raise UserError(f"--seasons {text!r} is neither a year nor a range such as 2023-2026.")
    return seasons


@click.command()
@click.option("--league", "league_key", required=True)
@click.option("--model", "model_name", help="Default: the league's own.")
@click.option("--seasons", required=True, help="A year, or a range such as 2023-2026.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="A row a game.")
def backtest(league_key: str, model_name: str | None, seasons: str, out: Path | None) -> None:
    """Score a model on past seasons, each forecast from earlier days only."""
    import pandas as pd

    from hoopcast.progress import with_progress
    from hoopcast.store import Store
    from model.backtest import GAME_COLUMNS, pregame_forecasts, scores
    from model.ratings import build_model

    home = Home.from_environment()
    league, years = home.league(league_key), parse_seasons(seasons)
    with Store(home.database) as store:
        history = store.history(league)
    if missing := [str(year) for year in years if not len(history.season(year).results)]:
        raise UserError(f"There are no {league.key} results for {', '.join(missing)}.")
    model = build_model(model_name or league.default_model, history)
    games = pd.concat(pregame_forecasts(model, year) for year in with_progress(years, "Rating"))
    rows = {str(year): scores(part) for year, part in games.groupby("season")}
    click.echo(pd.DataFrame.from_dict(rows | {"all": scores(games)}, "index").round(3).to_string())
    if out:
        games[GAME_COLUMNS].astype({"neutral": int}).to_csv(out, index=False, float_format="%g")


@click.command()
@click.option("--league", "league_key", required=True)
@click.option("--model", "model_name", help="Default: every model.")
@click.option("--through", type=int, required=True, help="The last season to fit constants on.")
@click.option("--out", required=True, type=click.Path(True, file_okay=False, path_type=Path))
def fit(league_key: str, model_name: str | None, through: int, out: Path) -> None:
    """Refit the shipped constants and season-end ratings (for maintainers)."""
    import msgspec

    from hoopcast.progress import with_progress
    from hoopcast.store import Store
    from model.ratings import MODELS, refit

    home = Home.from_environment()
    with Store(home.database) as store:
        history = store.history(home.league(league_key))
    for name in with_progress([model_name] if model_name else list(MODELS), "Fitting"):
        fitted = refit(name, history, through)
        (out / f"{league_key}-{name}.json").write_bytes(msgspec.json.encode(fitted) + b"\n")


COMMANDS = [backtest, fit]
