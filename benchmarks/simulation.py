"""Times the simulator from opening day, side by side with sportsdataverse 0.1.4.

    python benchmarks/simulation.py --peer PEER_ENVIRONMENT/bin/python

The data folder must hold the men's and the WNBA's seasons. Each case runs in a process of its
own, so that its peak memory is its own. Linux only, for the unit of that figure.
"""

import argparse
import json
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

import numpy as np

from hoopcast.model.simulation.engine import Simulator
from hoopcast.model.simulation.run import simulate
from hoopcast.model.simulation.win_sums import WinSums

REPEATS = 7


def regular_season(inputs, sims, seed):
    """Every game with moving or hidden ratings, and each team's average wins."""
    simulator, schedule = Simulator(inputs), inputs.schedule
    wins = WinSums(schedule, len(inputs.wins), schedule.regular, schedule.regular)

    def total_wins(block):
        home_won = block.play_schedule()[1].astype(np.uint16)
        return wins.of(home_won).sum(axis=1)

    return sum(simulator.in_blocks(sims, seed, total_wins)) / sims


PARTS = {"regular season": regular_season, "to the title": simulate}


def time_here(path, part, sims):
    inputs, seconds = pickle.loads(Path(path).read_bytes()), []
    for seed in range(REPEATS):
        start = time.perf_counter()
        PARTS[part](inputs, int(sims), seed)
        seconds.append(time.perf_counter() - start)
    # getrusage would report the parent's peak, which a child inherits.
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    print(json.dumps([seconds, int(status["VmHWM"].split()[0])]))


def measure(*command):
    """The median seconds and the peak megabytes that a child process reports."""
    output = subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout
    seconds, peak_kb = json.loads(output)
    return statistics.median(seconds), peak_kb / 1024


def opening_day(league_key, year):
    """The season before its first game, and each model's inputs to the simulator."""
    from hoopcast.home import Home
    from hoopcast.model.ratings import MODELS, build_model
    from hoopcast.model.simulation.committee import shipped_committee
    from hoopcast.model.simulation.state.season_state import season_state
    from hoopcast.store import Store

    home = Home.from_environment()
    league = home.league(league_key)
    with Store(home.database) as store:
        history = store.history(league)
    eve = history.season(year).games.date.min().date() - timedelta(days=1)
    history, committee = history.as_of(eve), shipped_committee(league)
    season, seeds = history.season(year), history.tournament_seeds
    outlooks = {name: build_model(name, history).rate(year).outlook for name in MODELS}
    return season, {
        name: season_state(season, seeds, outlook, committee, eve).inputs
        for name, outlook in outlooks.items()
    }


def for_peer(season, inputs):
    schedule = inputs.schedule
    return {
        "ratings": {
            "season": [season.year] * len(season.teams),
            "team_id": list(range(len(season.teams))),
            "adj_em": inputs.dynamics.rating.tolist(),
            "conference": season.teams.conference.tolist(),
        },
        "schedule": {
            "home_team_id": schedule.home.tolist(),
            "away_team_id": schedule.away.tolist(),
            "neutral_site": (~schedule.hosted).tolist(),
        },
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, help="a Python with sportsdataverse==0.1.4")
    parser.add_argument("--season", type=int, default=2026)
    options = parser.parse_args()
    season, men = opening_day("ncaam", options.season)
    _, wnba = opening_day("wnba", options.season)
    cases = [("ncaam", name, men[name], part, 10_000) for part in PARTS for name in men]
    cases += [("ncaam", "kalman", men["kalman"], "to the title", 100_000)]
    cases += [("wnba", name, inputs, "to the title", 50_000) for name, inputs in wnba.items()]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "inputs")
        path.write_text(json.dumps(for_peer(season, men["kalman"])))
        script = Path(__file__).with_name("peer_season_sim.py")
        peer_seconds, peak = measure(options.peer, script, path, REPEATS)
        print(f"{len(season.teams)} teams, {len(men['kalman'].schedule.home):,} games")
        print(f"{'sportsdataverse, 10,000 regular seasons':46}{peer_seconds:6.2f} s{peak:6.0f} MB")
        for league, model, inputs, part, sims in cases:
            path.write_bytes(pickle.dumps(inputs))
            seconds, peak = measure(sys.executable, __file__, "--time", path, part, sims)
            ratio = f"{peer_seconds / seconds:6.1f}x" if sims == 10_000 else ""
            print(f"{f'{league} {model}, {sims:,} {part}':46}{seconds:6.2f} s{peak:6.0f} MB{ratio}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--time"]:
        time_here(*sys.argv[2:])
    else:
        main()
