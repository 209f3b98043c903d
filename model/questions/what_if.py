"""Season odds given some results: a count over the kept draws, or a fresh weighted simulation."""

import re
from collections.abc import Sequence

import msgspec
import numpy as np

from model.arrays import Floats
from model.errors import UserError
from model.forecast import Forecast
from model.forecast.parts import Game, Team
from model.questions.naming import InLeague, Scope, find_matchup, meetings
from model.simulation.draws import count, weighted_count

MIN_MATCHING_SEASONS = 400  # Fewer leave a margin of error above five percentage points.
MAX_PICKS = 20
MAX_FRESH_SIMS = 20_000
Z_95 = 1.96

_VERB = re.compile(r"\s(beats?|over|defeats?|upsets?|tops?|>|loses? to|falls? to)\s", re.IGNORECASE)


class Pick(msgspec.Struct, frozen=True):
    game: int  # A position in `Forecast.games`.
    home_wins: bool


class WhatIf(msgspec.Struct, frozen=True):
    """Each outcome's chance for each of `Forecast.teams`, given the picks."""

    odds: dict[str, list[float]]
    chance: float  # That all of the picks come true.
    seasons: float  # How many equally weighted seasons the odds are worth.
    fresh: bool  # From a new simulation.

    def margin_of_error(self, probability: float = 0.5) -> float:
        """Half of the 95% interval; by default, the widest."""
        return float(Z_95 * np.sqrt(probability * (1 - probability) / self.seasons))


class Change(msgspec.Struct, frozen=True):
    team: Team
    goal: str
    before: float
    after: float


def read_picks(scope: Scope, text: str) -> InLeague[list[Pick]]:
    """ "Yale beats Harvard, Brown beats Penn". A pair named again means its following game."""
    clauses = [
        clause.strip().removeprefix("and ")
        for part in re.split(r"[,;\n]", text)
        for clause in (part.split(" and ") if len(_VERB.findall(part)) > 1 else [part])
        if clause.strip()
    ]
    if not 0 < len(clauses) <= MAX_PICKS:
        raise UserError(
            f"Give 1 to {MAX_PICKS} results, as in “Yale beats Harvard, Brown beats Penn”."
        )
    first = find_matchup(scope, _as_matchup(clauses[0]))
    forecast, picks = first.forecast, dict[int, Pick]()
    positions = {id(game): position for position, game in enumerate(forecast.games)}
    for clause in clauses:
        reading = find_matchup(Scope([forecast]), _as_matchup(clause)).found
        games = [g for g in meetings(forecast.upcoming, reading) if g.draw is not None]
        if not (unpicked := [g for g in games if positions[id(g)] not in picks]):
            names = f"{forecast.team(reading.first).name} and {forecast.team(reading.second).name}"
            raise UserError(f"{names} have no {'other ' if games else ''}game still to come.")
        position = positions[id(unpicked[0])]
        picks[position] = Pick(position, unpicked[0].home_id == reading.first)
    return InLeague(forecast, list(picks.values()), first.others)


def _as_matchup(clause: str) -> str:
    """The two names, the winner's first."""
    match _VERB.split(clause):
        case [one, verb, other]:
            return f"{other}, {one}" if verb.lower().endswith(" to") else f"{one}, {other}"
    raise UserError("Write each result as “Yale beats Harvard”, with commas between results.")


def winner_and_loser(game: Game, pick: Pick) -> tuple[str, str]:
    return (game.home_name, game.away_name) if pick.home_wins else (game.away_name, game.home_name)


def from_draws(forecast: Forecast, picks: Sequence[Pick]) -> WhatIf | None:
    """Count the kept seasons in which the picks came true. None if there are too few."""
    draws = forecast.draws
    matching = np.packbits(np.ones(draws.sims, bool))
    for row, home_wins in _by_draw(forecast, picks).items():
        matching &= draws.home_won[row] if home_wins else ~draws.home_won[row]
    if (seasons := int(count(matching))) < MIN_MATCHING_SEASONS:
        return None
    odds = _by_outcome(forecast, count(draws.outcomes & matching) / seasons)
    return WhatIf(odds, seasons / draws.sims, seasons, fresh=False)


def afresh(forecast: Forecast, picks: Sequence[Pick]) -> WhatIf:
    """Force the picks in new seasons, each weighted by how likely it made them. Takes a second."""
    from model.simulation.run import simulate

    sims = int(np.clip(forecast.draws.sims, MAX_FRESH_SIMS // 2, MAX_FRESH_SIMS))
    simulation = simulate(forecast.simulator, sims, forecast.seed + 1, _by_draw(forecast, picks))
    weights = simulation.weights
    if not weights.any():
        raise UserError("Those results are too unlikely to simulate.")
    odds = weighted_count(simulation.draws.outcomes, weights) / weights.sum()
    seasons = float(weights.sum() ** 2 / (weights**2).sum())
    return WhatIf(_by_outcome(forecast, odds), float(weights.mean()), seasons, fresh=True)


def changes(forecast: Forecast, picks: Sequence[Pick], answer: WhatIf) -> list[Change]:
    """The picked teams' goals, then those of others that move by more than the noise."""
    games = [forecast.games[pick.game] for pick in picks]
    picked = {team for game in games for team in (game.home_id, game.away_id)}
    found = []
    for position, team in enumerate(forecast.teams):
        if goal := team.goal:
            before, after = team.odds[goal], answer.odds[goal][position]
            # Twice the margin of error, as hundreds of teams each get a chance to pass it.
            noise = 2 * answer.margin_of_error(max(before, after, key=_doubt))
            if answer.fresh:  # The odds before have a sampling error of their own.
                noise *= (1 + answer.seasons / forecast.draws.sims) ** 0.5
            if team.team_id in picked or abs(after - before) > max(noise, 0.01):
                found.append(Change(team, goal, before, after))
    return sorted(found, key=lambda c: (c.team.team_id not in picked, -abs(c.after - c.before)))


def _doubt(probability: float) -> float:
    return probability * (1 - probability)


def _by_draw(forecast: Forecast, picks: Sequence[Pick]) -> dict[int, bool]:
    rows = ((forecast.games[pick.game].draw, pick.home_wins) for pick in picks)
    return {row: home_wins for row, home_wins in rows if row is not None}


def _by_outcome(forecast: Forecast, odds: Floats) -> dict[str, list[float]]:
    return dict(zip(forecast.draws.outcome_keys, np.minimum(odds, 1).tolist(), strict=True))
