"""Fits a bracket to the games really played in it. What happened overrides the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, permutations, product

from msgspec.structs import replace

from model.leagues.rules import Pairings
from model.simulation.inputs import Bracket, Series

MAX_SEEDINGS = 3000  # Orders of tied teams to try before concluding that the format is wrong.
MAX_TIE = 6  # Longer ties have too many orders to list.
DECIDED = 50  # More wins than any series needs.


@dataclass
class Progress:
    """What is certain in a seeded bracket, in rounds left: 1 is the final, and 0 is winning it."""

    reached: dict[int, int] = field(default_factory=dict)  # By team.
    out: set[int] = field(default_factory=set)
    wins_needed: dict[tuple[int, int], int] = field(default_factory=dict)  # By real series.
    # Each meeting that is certain, the better seed first, and its round.
    meetings: dict[tuple[int, int], int] = field(default_factory=dict)

    @property
    def undecided(self) -> list[tuple[int, int]]:
        return [
            teams
            for teams, left in self.meetings.items()
            if all(self.reached[team] == left and team not in self.out for team in teams)
        ]


def replay(bracket: Bracket, seeds: Sequence[int], series: Sequence[Series]) -> Progress:
    """Follow the real series through the bracket for as far as they go."""
    by_teams = {frozenset(real.teams): real for real in series}
    progress = Progress()
    board: dict[int, int | None] = {line: line for line in range(bracket.size)}
    for left in range(len(bracket.rounds), -1, -1):
        known = sorted(seed for seed in board.values() if seed is not None)
        progress.reached |= {seeds[seed]: left for seed in known}
        if not left:
            break
        if bracket.reseed:
            # A line is certain only if every seed that could still be placed above it is.
            certain = len(known) == len(board)
            board = {
                line: known[line] if certain or known[: line + 1] == [*range(line + 1)] else None
                for line in board
            }
        for line, other_line in bracket.rounds[-left]:
            one, other, board[line] = board[line], board.pop(other_line), None
            if one is None or other is None:
                continue
            progress.meetings[seeds[min(one, other)], seeds[max(one, other)]] = left
            if not (real := by_teams.get(frozenset((seeds[one], seeds[other])))):
                continue
            needed = progress.wins_needed[real.teams] = len(bracket.series[-left]) // 2 + 1
            if max(real.wins) >= needed:
                loser = real.teams[real.wins[0] > real.wins[1]]
                board[line] = other if seeds[one] == loser else one
                progress.out.add(loser)
    return progress


def seeding_that_fits(
    bracket: Bracket, groups: Sequence[Sequence[int]], series: Sequence[Series], finished: bool
) -> list[int] | None:
    """The first order of the teams, changing only groups level on record, that fits the games."""
    orders = [permutations(group) if len(group) <= MAX_TIE else [group] for group in groups]
    for parts in islice(product(*orders), MAX_SEEDINGS):
        order = list(chain.from_iterable(parts))
        progress = replay(bracket, order, series)
        if len(progress.wins_needed) == len(series) and (
            not finished or 0 in progress.reached.values()
        ):
            return order
    return None


def with_walkovers(bracket: Bracket, seeds: Sequence[int], series: list[Series]) -> list[Series]:
    """Add a win wherever a team went on to a later series without playing the one before it."""
    while True:
        progress = replay(bracket, seeds, series)
        went_on = {
            t for real in series if real.teams not in progress.wins_needed for t in real.teams
        }
        walkovers = [
            Series(teams, (DECIDED, 0) if teams[0] in went_on else (0, DECIDED))
            for teams in progress.undecided
            if len(went_on.intersection(teams)) == 1
        ]
        if not walkovers:
            return series
        series = series + walkovers


def improvised(
    assumed: Bracket,
    order: Sequence[int],
    series: Sequence[Series],
    *,
    finished: bool = False,
    size_is_known: bool = False,
    openers: int = 0,
) -> tuple[Bracket, list[Series]]:
    """A bracket grown from the real series, when they fit no seeding of the assumed one.

    The best teams not yet seen fill the field if its size is known; if not, those that finished
    above a team that has been seen do. The survivors meet best against worst. The first `openers`
    series are for a place in the main draw.
    """
    series = list(_in_one_knockout(series))
    seen = {team for real in series for team in real.teams}
    last_seen = max((order.index(team) for team in seen), default=0)
    trees = {team: _Tree(team, order.index(team)) for team in order}
    has_byes = not size_is_known or len(assumed.rounds) > (assumed.size - 1).bit_length()
    size = assumed.size if size_is_known else last_seen + 1
    for number, real in enumerate(series):
        one, other = (trees[team] for team in real.teams)
        if not has_byes:  # A side that has skipped a round had a walkover, over a team never seen.
            size -= abs(2**one.rounds - 2**other.rounds)
        joined = one.join(other, is_opener=number < openers)
        trees |= dict.fromkeys(joined.teams(), joined)
    begun = {trees[team] for team in seen}
    if finished or (len(begun) == 1 and order[0] in seen and not size_is_known):
        alive = [trees[series[-1].teams[0] if series else order[0]]]
    else:
        unseen = [team for team in order if team not in seen]
        waiting = [trees[team] for team in unseen[: max(size - len(seen), 0)]]
        unlisted = range(min(openers - len(series), len(waiting) // 2))
        last_in = [waiting.pop().join(waiting.pop(), is_opener=True) for _ in unlisted]
        alive = [*begun, *waiting, *last_in]
    root = _played_off(alive, has_byes)
    seeds = sorted(root.teams(), key=order.index)
    rounds: Pairings = []
    root.add_games(rounds, seeds, 0)
    patterns = assumed.series or ["N"]
    bracket = replace(
        assumed,
        size=len(seeds),
        seeds=seeds,
        rounds=rounds[::-1],
        series=[patterns[-min(left, len(patterns))] for left in range(len(rounds), 0, -1)],
        reseed=False,
        assumed=True,
    )
    return bracket, [real for real in series if real.teams[0] in seeds]


def _in_one_knockout(series: Sequence[Series]) -> Iterator[Series]:
    """The series without consolation games, and marked as decided where a side has moved on."""
    out: set[int] = set()
    for number, real in enumerate(series):
        if out.isdisjoint(real.teams):
            later = {team for other in series[number + 1 :] for team in other.teams}
            first, second = real.teams
            if later.isdisjoint(real.teams):
                yield real
                continue
            first_won = (real.wins[0], first in later) > (real.wins[1], second in later)
            out.add(second if first_won else first)
            yield Series(real.teams, (DECIDED, 0) if first_won else (0, DECIDED))


@dataclass(frozen=True, eq=False)
class _Tree:
    """A part of a bracket, named after its best team."""

    best: int
    place: int
    halves: tuple["_Tree", ...] = ()
    rounds: int = 0  # Of the main draw.

    def join(self, other: "_Tree", is_opener: bool = False) -> "_Tree":
        better, worse = sorted((self, other), key=lambda tree: tree.place)
        rounds = max(self.rounds, other.rounds) + (not is_opener)
        return _Tree(better.best, better.place, (better, worse), rounds)

    def teams(self) -> list[int]:
        return [team for half in self.halves for team in half.teams()] or [self.best]

    def add_games(self, rounds: Pairings, seeds: list[int], depth: int) -> None:
        if self.halves:
            if depth == len(rounds):
                rounds.append([])
            rounds[depth].append((seeds.index(self.best), seeds.index(self.halves[1].best)))
            for half in self.halves:
                half.add_games(rounds, seeds, depth + 1)


def _played_off(trees: list[_Tree], has_byes: bool) -> _Tree:
    """Join the parts into one. Without byes, those that have played fewer rounds meet first."""
    rounds_played = {tree: 1 if has_byes else tree.rounds + 1 for tree in trees}
    playing: list[_Tree] = []
    level = 0
    while len(playing) > 1 or level < max(rounds_played.values()):
        level += 1
        playing += [tree for tree in trees if rounds_played[tree] == level]
        playing.sort(key=lambda tree: tree.place)
        # With byes, just enough games are played to leave a power of two.
        games = len(playing) - (1 << (len(playing) - 1).bit_length() >> 1)
        games = min(games, len(playing) // 2) if has_byes else len(playing) // 2
        resting = len(playing) - 2 * games
        winners = [playing[resting + game].join(playing[-1 - game]) for game in range(games)]
        playing = playing[:resting] + winners
    return playing[0]
