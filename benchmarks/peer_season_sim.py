"""Times sportsdataverse's season simulation. `simulation.py` runs it in its own environment."""

import json
import resource
import sys
import time
from pathlib import Path

import polars as pl
from sportsdataverse.mbb.mbb_season_sim import mbb_season_sim

season = json.loads(Path(sys.argv[1]).read_text())
ratings, schedule = pl.DataFrame(season["ratings"]), pl.DataFrame(season["schedule"])
seconds = []
for seed in range(int(sys.argv[2])):
    start = time.perf_counter()
    mbb_season_sim(ratings, schedule, n_sims=10_000, seed=seed)
    seconds.append(time.perf_counter() - start)
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
