"""The simulated seasons as they are kept: a bit for each season, eight to a byte."""

import msgspec
import numpy as np

from hoopcast.model.arrays import Bits, Bools, Floats, Ints

ROUND_KEYS = ("champion", "final", "semifinals", "last_8", "last_16", "last_32", "last_64")


class Draws(msgspec.Struct, frozen=True):
    """Every simulated season's outcomes and winners, from which odds and what-ifs are counted."""

    sims: int
    outcome_keys: list[str]
    outcomes: Bits  # Outcomes by teams by bytes.
    home_won: Bits  # Rows of the simulator's schedule by bytes.
    # Each team's "place" in its table and, with a committee, its national "seed"; 0 for none.
    # Binary digits, the lowest first, by teams by bytes.
    ranks: dict[str, Bits] = {}

    def of(self, key: str) -> Bits:
        bits: Bits = self.outcomes[self.outcome_keys.index(key)]
        return bits

    def reached(self, goal: str, team: int) -> Bits:
        """The seasons in which a team reached an outcome, or a goal made by `rank_goal`."""
        if goal in self.outcome_keys:
            bits: Bits = self.of(goal)[team]
        else:
            kind, worst = split_rank_goal(goal)
            within = within_each_rank(self.ranks[kind][:, team])
            bits = within[min(worst, len(within) - 1)]
        return bits

    def home_win_shares(self) -> Floats:
        return count(self.home_won) / self.sims


def rank_goal(kind: str, worst: int) -> str:
    """The key for a place or a seed that is `worst` or better, such as "seed_4"."""
    return f"{kind}_{worst}"


def split_rank_goal(goal: str) -> tuple[str, int]:
    kind, _, worst = goal.partition("_")
    return kind, int(worst)


def pack_digits(ranks: Ints, largest: int) -> Bits:
    """Ranks by team and season, as `Draws.ranks` keeps them."""
    powers = range(min(max(largest.bit_length(), 1), 8))
    return np.array([np.packbits(ranks & (1 << power), axis=-1) for power in powers])


def with_each_value(digits: Bits, largest: int = 255) -> Bits:
    """From a number's binary digits, the seasons in which it is 0, 1, 2 and so on."""
    exactly = np.array([~digits[0], digits[0]])
    for digit in digits[1:]:
        with_digit = exactly[: max(largest + 1 - len(exactly), 0)] & digit
        exactly = np.concatenate([exactly & ~digit, with_digit])
    return exactly


def within_each_rank(digits: Bits) -> Bits:
    """From a rank's binary digits, the seasons in which it is from 1 to N, for N = 0, 1, 2…"""
    within = with_each_value(digits)
    within[0] = 0  # Not ranked at all.
    for rank in range(1, len(within)):
        within[rank] |= within[rank - 1]
    return within


def histogram(digits: Bits, largest: int, sims: int) -> Ints:
    """From `pack_digits`: for each team, how many seasons have 0, 1 and so on up to `largest`."""
    above_zero = count(with_each_value(as_words(digits), largest)[1 : largest + 1])
    return np.vstack([sims - above_zero.sum(axis=0), above_zero]).T


def as_words(bits: Bits) -> Bits:
    """Rows of bits as 64-bit words, which are counted eight times as fast."""
    *rows, length = bits.shape
    padded = np.zeros((*rows, length + -length % 8), np.uint8)
    padded[..., :length] = bits
    return padded.view(np.uint64)


def pack(flags: Bools) -> Bits:
    return np.packbits(flags, axis=-1)


def count(bits: Bits) -> Ints:
    """The number of seasons whose bit is set, along the last axis."""
    seasons: Ints = np.bitwise_count(bits).sum(axis=-1, dtype=np.uint32).astype(np.int64)
    return seasons


def weighted_count(bits: Bits, weights: Floats) -> Floats:
    """The total weight of the seasons whose bit is set, along the last axis."""
    rows = bits.reshape(-1, bits.shape[-1])
    # For each byte of a row, the weight of each of the 256 values that it can have.
    flags = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
    by_value = np.pad(weights, (0, -len(weights) % 8)).reshape(-1, 8) @ flags.T
    totals = np.zeros(len(rows))
    for column, weight in zip(rows.T, by_value, strict=True):
        totals += weight.take(column)
    return totals.reshape(bits.shape[:-1])
