"""A model's dynamics for some teams, as templates/scripts/simulator/game-model.js reads them."""

from typing import Any

from hoopcast.model.arrays import Floats, Ints
from hoopcast.model.simulation.dynamics import NOISE_LEVELS, EloMoves, SurpriseMoves
from hoopcast.model.simulation.inputs import SimulatorInputs

BROWSER_NOISE_LEVELS = 1024  # Each is a tenth of a percentage point.


def rounded(values: Floats, digits: int = 3) -> Any:
    return values.astype(float).round(digits).tolist()


def browser_noise(inputs: SimulatorInputs) -> Floats:
    stride = NOISE_LEVELS // BROWSER_NOISE_LEVELS
    return inputs.dynamics.noise[stride // 2 :: stride]


def dynamics_for(inputs: SimulatorInputs, teams: Ints) -> dict[str, Any]:
    """Ratings, noise and how results move ratings. Hidden strengths are left to the caller."""
    dynamics, rule = inputs.dynamics, dict[str, Any]()
    match dynamics.moves:
        case EloMoves(k, elo_per_point):
            rule = {"elo": {"k": k, "perPoint": elo_per_point}}
        case SurpriseMoves(min_games):
            rule = {
                "surprise": {"minGames": min_games, "played": inputs.rated_games[teams].tolist()}
            }
    return rule | {
        "rating": rounded(dynamics.rating[teams]),
        "homeCourt": float(dynamics.home_court),
        "playoffMultiplier": float(dynamics.playoff_multiplier),
        "noise": rounded(browser_noise(inputs), 2),
    }
