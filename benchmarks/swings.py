"""Compares the swings in a data folder's forecasts with those of long fresh simulations.

    python benchmarks/swings.py [LEAGUE]

"Counts" are plain counts over the kept draws, with the noise rule that importance uses, for a
team's one goal. "Estimates" are what replies and pages show. Errors are in percentage points, for
the coming week's games and the goals between 2% and 98%, and include the long run's own noise.

The constants were chosen on the first two of these forecasts, against other long runs. Each pair of
errors is the RMS of counts, then of estimates.

                      Own games   Table's others  Within two  Teams with  Results to root
                                                  errors      a guide     for; wrong ones
    Men, 2026-02-01   0.94, 0.76  1.02, 0.59      95%         363 of 365  3,532; 19
    WNBA, 2026-08-20  0.39, 0.37  0.41, 0.30      97%         15 of 15    149; 0
    Men, 2026-03-11   0.76, 0.75  1.22, 1.02      95%         89 of 365   283; 0
    Men, 2026-03-17   0.46, 0.46  1.48, 0.76      98%         66 of 365   106; 1

In March most teams have no games left. On 2026-02-01, counts find no swing for 241 sides of a game
that the long run shows to have 2 points in some goal. The estimates say "little change" of only
three sides, and the long run agrees.
"""

import sys

import click
import numpy as np

from hoopcast.home import Home
from hoopcast.home.saved_forecasts import SavedForecasts
from hoopcast.model.forecast.swings import Swings
from hoopcast.model.race.stakes import LITTLE, rooting_guide, team_stakes
from hoopcast.model.simulation.run import simulate

LONGER = 20  # Times the forecast's own seasons.
LEAST_SEASONS = 2000  # Of the long run, on each side of a game, for it to serve as the truth.


def counts(draws, team, goals, rows):
    return Swings.of(draws, rows, np.array([draws.reached(goal, team) for goal in goals]))


def compare(forecast):
    truth = simulate(forecast.simulator, LONGER * forecast.draws.sims, forecast.seed + 99).draws
    shares = truth.home_win_shares()
    rarer = np.minimum(shares, 1 - shares) * truth.sims
    week = [game for game in forecast.coming_week if rarer[game.draw] >= LEAST_SEASONS]
    errors, little = {True: [], False: []}, {"counts": [], "estimates": []}
    for at, team in enumerate(forecast.teams):
        table = {other.team_id for other in forecast.teams if other.table == team.table}
        games = [game for game in week if {game.home_id, game.away_id} & table]
        rows = [game.draw for game in games]
        estimated = forecast.swings.of(at, rows)
        if not (rows and estimated.goals):
            continue
        real, counted = (counts(d, at, estimated.goals, rows) for d in (truth, forecast.draws))
        wanted, *found = (s.if_home_wins - s.if_away_wins for s in (real, counted, estimated))
        is_open = (estimated.now > 0.02) & (estimated.now < 0.98)
        for row, game in enumerate(games):
            own = team.team_id in (game.home_id, game.away_id)
            missed = [(each - wanted)[row] for each in found]
            errors[own].append(np.array([*missed, estimated.error[row]])[:, is_open])
            largest = np.abs(wanted[row]).max()
            if (
                own
                and team.goal
                and not counted.beyond_noise[row, estimated.goals.index(team.goal)]
            ):
                little["counts"].append(largest)
            if own and "Little" in team_stakes(forecast, team, [game])[game.game_id].reason:
                little["estimates"].append(largest)

    click.echo(f"{forecast.league} through {forecast.through}")
    for own, name in (True, "A team's own games"), (False, "Its table's other games"):
        if errors[own]:
            counted, estimated, stated = np.hstack(errors[own])
            before, after = (100 * np.sqrt(np.mean(each**2)) for each in (counted, estimated))
            within = np.mean(np.abs(estimated) <= 2 * stated + 0.001)
            click.echo(
                f"  {name}: {len(stated):,} swings, RMS error {before:.2f} for counts and "
                f"{after:.2f} for estimates, {within:.0%} within two stated errors"
            )
    for name, sizes in little.items():
        wrong = sum(size >= LITTLE for size in sizes)
        click.echo(
            f"  Called little by {name}: {len(sizes)}, of which {wrong} move a goal 2 points"
        )
    check_guides(forecast, truth)


def check_guides(forecast, truth):
    guided, right = 0, []
    for at, team in enumerate(forecast.teams):
        goals = rooting_guide(forecast, team).goals
        guided += bool(goals)
        for goal, cheer in ((each.goal, one) for each in goals for one in each.cheers):
            real = counts(truth, at, [goal], [cheer.game.draw])
            right.append((real.if_home_wins > real.if_away_wins).item() == cheer.home_wins)
    click.echo(
        f"  Teams with games to root for: {guided} of {len(forecast.teams)}. Results to root for: "
        f"{len(right):,}, of which {right.count(False)} go the other way in the long run"
    )


if __name__ == "__main__":
    for saved in SavedForecasts(Home.from_environment()).all():
        if saved.league in (sys.argv[1:] or [saved.league]):
            compare(saved)
