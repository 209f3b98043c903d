"""`hoopcast refresh`: make new forecasts and build the site, once."""

from datetime import datetime
from pathlib import Path

import click

from hoopcast.api.arguments import MAX_SEED, MAX_SIMS
from hoopcast.home import Home


@click.command()
@click.option("--league", "leagues", multiple=True, help="May be repeated. Default: every league.")
@click.option("--offline", is_flag=True, help="Use the stored results, and fetch nothing.")
@click.option("--as-of", type=click.DateTime(["%Y-%m-%d"]), help="Hide results after this day.")
@click.option("--model", help="elo, yusag or kalman. Default: the league's own.")
@click.option("--sims", type=click.IntRange(1, MAX_SIMS), help="Seasons to simulate.")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="Of the random draws.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="The site's folder.")
def refresh(
    leagues: tuple[str, ...],
    offline: bool,
    as_of: datetime | None,
    model: str | None,
    sims: int | None,
    seed: int | None,
    out: Path | None,
) -> None:
    """Fetch, rate, simulate and build the site, once."""
    from hoopcast.refresh.cycle import Experiment, Refresh

    home = Home.from_environment()
    experiment = Experiment(as_of.date() if as_of else None, model, sims, seed)
    cycle = Refresh(home, offline=offline, out=out, experiment=experiment)
    cycle.run(list(dict.fromkeys(home.league(name).key for name in leagues)) or home.league_keys)


COMMANDS = [refresh]
