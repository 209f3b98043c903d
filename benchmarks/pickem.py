"""Whether taking underdogs exploits pick'em's points: `python benchmarks/pickem.py DATA`.

DATA is the folder that accuracy.py describes. Each league's 2026 is played with five games of each
day, taken at random: with its real results, and 2,000 times with results drawn from the forecasts.
In those, one member always takes the underdog, and 19 take each team as often as it wins, so a fair
share of first places is 5%. The last column is without the 2 points that every right pick earns.

                  Real points of all      The underdog picker wins
           Games  favorites  underdogs    Weeks  Seasons  Without the 2
    Men      704      2,218      1,598     1.1%     0.0%            14%
    Women    690      2,012      1,332     0.9%     0.0%            17%
    WNBA     352      1,230        927     2.4%     0.0%            10%
"""

from pathlib import Path

import click
import numpy as np

import hoopcast
from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.pickem.offers import BASE_POINTS, points_for

GAMES_A_DAY, MEMBERS, SEASONS = 5, 20, 2000
WEEK = 7 * GAMES_A_DAY


def offered_games(data: Path, league: str) -> tuple[Floats, Bools]:
    """Each offered game's chance for the favorite, and whether the favorite won."""
    games = hoopcast.backtest(data / league, league=league, seasons=2026).games
    chosen = (
        games.sample(frac=1, random_state=0).groupby("date").head(GAMES_A_DAY).sort_values("date")
    )
    home = chosen.home_win_prob.to_numpy()
    return np.maximum(home, 1 - home), (chosen.home_score > chosen.away_score).to_numpy(bool) == (
        home >= 0.5
    )


def points(chance: Floats, favorite_won: Bools, took_favorite: Bools, base: int) -> Ints:
    safe, bold = (np.array([points_for(p) for p in side]) for side in (chance, 1 - chance))
    earned = np.where(favorite_won, safe, bold) + base - BASE_POINTS
    return (earned * (took_favorite == favorite_won)).sum(axis=-1)


def underdog_wins(chance: Floats, base: int, random: np.random.Generator) -> float:
    """How often all underdogs tops members who take each team as often as it wins."""
    won = random.random((SEASONS, 1, len(chance))) < chance
    took = random.random((SEASONS, MEMBERS, len(chance))) < chance
    took[:, 0] = False
    scores = points(chance, won, took, base)
    top = scores == scores.max(axis=1, keepdims=True)
    return float((top[:, 0] / top.sum(axis=1)).mean())


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    random = np.random.default_rng(0)
    for league in ("ncaam", "ncaaw", "wnba"):
        chance, won = offered_games(data, league)
        for base in (0, BASE_POINTS):
            favorites, underdogs = (
                points(chance, won, np.array(take), base) for take in (True, False)
            )
            middle = len(chance) // 2
            week = underdog_wins(chance[middle : middle + WEEK], base, random)
            click.echo(
                f"{league}, {len(chance)} games, {base} base points: favorites {favorites}, "
                f"underdogs {underdogs}. Among {MEMBERS} members, underdogs win "
                f"{underdog_wins(chance, base, random):.1%} of seasons and {week:.1%} of weeks."
            )


if __name__ == "__main__":
    main()
