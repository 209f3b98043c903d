"""The chance of each possible game in a bracket, and the bracket's simulated tournaments."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints
from hoopcast.model.pools.bracket import PAIRINGS, Fixture, PoolBracket
from hoopcast.model.simulation.dynamics import NOISE_LEVELS, HiddenStrength
from hoopcast.model.simulation.inputs import SITES

MOST_TOURNAMENTS = 20_000  # A chance from so many is within 0.7 points, 19 times in 20.
JITTER = 1e-3  # Points squared. More than the covariance's rounding errors.
QUADRATURE = np.polynomial.hermite_e.hermegauss(5)  # Points and weights for a normal average.


@dataclass(frozen=True)
class BracketChances:
    """The forecast's ratings, as they bear on the teams of one bracket. Arrays are by line."""

    bracket: PoolBracket
    _hosting: dict[tuple[int, str], tuple[Ints, Ints]] = field(default_factory=dict)
    _met: dict[tuple[int, str], tuple[Floats, Ints]] = field(default_factory=dict)
    _by_kind: dict[tuple[int, str], Floats] = field(default_factory=dict)

    @cached_property
    def positions(self) -> Ints:
        """Where its teams are in the forecast's arrays."""
        return np.array([self.bracket.forecast.positions[t.team_id] for t in self.bracket.teams])

    @cached_property
    def boost(self) -> Floats:
        """The points that absences and adjustments add on the tournament's days."""
        points: Floats = self.bracket.fixtures[0].stage.boost[self.positions]
        return points

    @cached_property
    def rating(self) -> Floats:
        """In points, with `boost`."""
        today = self.bracket.forecast.simulator.dynamics.rating[self.positions]
        rating: Floats = today + self.boost
        return rating

    @cached_property
    def covariance(self) -> Floats:
        """Of the true strengths on those days. It is nil for a model that gives none."""
        moves, identity = self.bracket.forecast.simulator.dynamics.moves, np.eye(len(self.rating))
        if not isinstance(moves, HiddenStrength):
            return JITTER * identity
        drift = moves.drift * self.bracket.fixtures[0].stage.days_ahead
        today = moves.covariance[np.ix_(self.positions, self.positions)]
        then: Floats = today + (drift + JITTER) * identity
        return then

    def hosting(self, fixture: Fixture) -> tuple[Ints, Ints]:
        """For each pair of teams, two tables of +1 for the row's team, -1 for the other, or 0.

        The first says who hosts the games marked H, and the second who hosts every game.
        """
        if fixture.kind in self._hosting:
            return self._hosting[fixture.kind]
        bracket, rules = self.bracket, fixture.rules
        order = np.arange(len(bracket.teams))
        if fixture.stage is not bracket.fixtures[0].stage:  # Finals, where the record decides.
            order = np.argsort([-team.projected_wins for team in bracket.teams]).argsort()
        elif bracket.forecast.simulator.finals:
            order = np.array(bracket.seeds) - 1
        better = np.sign(order - order[:, None])
        better *= np.minimum(order, order[:, None]) < rules.hosting_seeds
        is_host = (self.positions == rules.host).astype(int)
        always = is_host[:, None] - is_host
        return self._hosting.setdefault(fixture.kind, (better * (always == 0), always))

    @cached_property
    def under_way(self) -> dict[tuple[int, int], tuple[tuple[int, int], list[float]]]:
        """For each real meeting that is not decided, by its lines: its wins, and its listed games.

        Each game is the points that its site and absences give the first team.
        """
        schedule, found = self.bracket.forecast.simulator.schedule, {}
        line_at = {position: line for line, position in enumerate(self.positions.tolist())}
        stages = self.bracket.fixtures[0].stage, self.bracket.fixtures[-1].stage
        for series in (series for stage in stages for series in stage.series):
            if line_at.keys() >= set(series.teams):
                (one, wins), (other, losses) = sorted(
                    zip(map(line_at.__getitem__, series.teams), series.wins, strict=True)
                )
                if one not in self.bracket.lost_in and other not in self.bracket.lost_in:
                    sides = np.where(schedule.home[series.scheduled] == self.positions[one], 1, -1)
                    edges = sides * schedule.edge[series.scheduled]
                    edges -= self.boost[one] - self.boost[other]
                    found[one, other] = (wins, losses), edges.tolist()
        return found

    def _meetings(self, fixture: Fixture) -> tuple[Floats, Ints]:
        """How each pair of teams would meet in a fixture. The last two axes are their lines.

        First, for each game, the points that its site and absences give the lower line. Then each
        side's wins so far.
        """
        if fixture.kind not in self._met:
            home_court = self.bracket.forecast.simulator.dynamics.home_court
            better, always = self.hosting(fixture)
            edges = home_court * np.array([SITES[site] * better + always for site in fixture.sites])
            score = np.zeros((2, *better.shape), int)
            for (one, other), (wins, listed) in self.under_way.items():
                score[:, one, other] = wins
                for edge, real in zip(edges[sum(wins) :], listed, strict=False):
                    edge[one, other] = real
            self._met[fixture.kind] = edges, score
        return self._met[fixture.kind]

    def given_gap(self, fixture: Fixture, first: Ints, second: Ints, gap: Floats) -> Floats:
        """The chance that `first`, the lower line, goes through when it is truly `gap` better."""
        dynamics = self.bracket.forecast.simulator.dynamics
        edges, score = (table[:, first, second] for table in self._meetings(fixture))
        if len(edges) == 1:
            return dynamics.win_chance((gap + edges[0]) * dynamics.playoff_multiplier)
        # Playing every game of a series, needed or not, gives the same winner.
        by_wins = [(score[0] == wins) * 1.0 for wins in range(len(edges) + 1)]
        for number, edge in enumerate(edges):
            chance = dynamics.win_chance((gap + edge) * dynamics.playoff_multiplier)
            chance = chance * (score.sum(axis=0) <= number)
            by_wins = [
                now * (1 - chance) + fewer * chance
                for fewer, now in zip([0.0, *by_wins], by_wins, strict=False)
            ]
        through: Floats = np.sum(by_wins[len(edges) // 2 + 1 :], axis=0)
        return through

    def if_they_meet(self, fixture: Fixture) -> Floats:
        """For each pair of teams, the chance that the row's goes through if they meet there."""
        if fixture.kind not in self._by_kind:
            first, second = np.triu_indices(len(self.rating), 1)
            own, shared = self.covariance.diagonal(), self.covariance[first, second]
            doubt = np.sqrt(own[first] + own[second] - 2 * shared)
            points, weights = QUADRATURE
            gaps = self.rating[first] - self.rating[second] + points[:, None] * doubt
            chance = weights @ self.given_gap(fixture, first, second, gaps) / weights.sum()
            table = self._by_kind[fixture.kind] = np.zeros(self.covariance.shape)
            table[first, second], table[second, first] = chance, 1 - chance
        return self._by_kind[fixture.kind]

    def tournaments(self, most: int = MOST_TOURNAMENTS) -> Ints:
        """Each team's exit (rows) from each simulated tournament, as in `PoolBracket.exits_of`.

        They are the forecast's own where it keeps them all. It keeps only the last rounds of a
        conference's, and seeds a projected bracket anew in each season, so those are played here.
        """
        bracket, draws = self.bracket, self.bracket.forecast.draws
        keys = bracket.outcome_keys.values()
        is_kept = not bracket.table and len(keys) == bracket.fixtures[0].rounds_left
        count = min(draws.sims, most) if bracket.games_left else 1
        seeded = all(rules.seeds for rules in bracket.fixtures[0].stage.brackets)
        if is_kept and seeded:
            bits = np.array([draws.of(key)[self.positions] for key in keys])
            exits: Ints = len(keys) - np.unpackbits(bits, -1, count).sum(axis=0, dtype=np.uint8)
            return exits
        return self.played(count, np.random.default_rng(bracket.forecast.seed))

    def played(self, count: int, rng: np.random.Generator) -> Ints:
        """The exits from new tournaments, in each of which every team keeps one true strength."""
        bracket, dynamics = self.bracket, self.bracket.forecast.simulator.dynamics
        errors = rng.standard_normal((len(self.rating), count))
        strength = self.rating[:, None] + np.linalg.cholesky(self.covariance) @ errors
        columns = np.arange(count)

        def decide(fixture: Fixture, first: Ints, second: Ints) -> Bools:
            gap = strength[first, columns] - strength[second, columns]
            luck = rng.random(count)
            if len(fixture.sites) > 1:
                return luck < self.given_gap(fixture, first, second, gap)
            # The same for one game, but reading the noise's table is far quicker than searching it.
            (edge,), _ = self._meetings(fixture)
            noise = dynamics.noise[::-1][(luck * NOISE_LEVELS).astype(int)]
            won: Bools = (gap + edge[first, second]) * dynamics.playoff_multiplier + noise >= 0
            return won

        pairing = rng.integers(PAIRINGS, size=count) if bracket.view.semifinals_unknown else None
        return bracket.exits_of(bracket.play(bracket.with_results(decide), count, pairing)[1])
