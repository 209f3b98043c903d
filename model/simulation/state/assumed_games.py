"""The games that a table's schedule lacks: how many there may be, and which to simulate.

A schedule is incomplete until the rules or the calendar show otherwise.
"""

import math
from calendar import SATURDAY
from dataclasses import dataclass, field
from datetime import date, timedelta

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Ints, Rows
from hoopcast.model.data.season import Season
from hoopcast.model.leagues.rules import TableRules

ANY_NUMBER = 1000  # Of missing games: more than any season has.
DAYS_FOR_A_GAME = 2  # The least, over a stretch of make-up games.
SHORTEST_SHARE = 2 / 3  # Of `TableRules.games`: real conferences have played 12 where 18 is usual.


@dataclass(frozen=True)
class MissingGames:
    """The games that one schedule lacks. Teams are positions in the season's list."""

    assumed: list[tuple[int, int]] = field(default_factory=list)  # Home and away, to simulate.
    at_most: dict[int, int] = field(default_factory=dict)  # For each team that may lack any.


def games_due(rules: TableRules, league_games: int, teams: int) -> int:
    """How many games each team plays within its table.

    Where the number is only the usual one, a small conference is taken to play home and away.
    """
    if rules.games is None:
        return league_games
    return rules.games if rules.confirmed else min(rules.games, 2 * (teams - 1))


def missing_games(
    rules: TableRules,
    season: Season,
    games: Rows,
    members: Ints,
    playoffs_listed: bool,
    closed: bool,
) -> MissingGames:
    """Compare a table's listed `games`, played or not, with what its sorted `members` must play.

    In a `closed` table, whose playoffs have begun, a game with no result will not be played. It
    is missing all the same, as its result may only have gone unreported.
    """
    off = season.called_off[np.isin(season.called_off.home, members)]
    off = off[np.isin(off.away, members)]
    cancelled, postponed = off[off.status == "cancelled"], off[off.status == "postponed"]
    listed = season.tally(games.home, games.away)[members]
    due = _due_by_team(rules, season, members, listed)
    exact = rules.confirmed or rules.ends_after is None
    if exact:  # A team that has all of its games has made up for any that was cancelled.
        short = members[listed < due]
        cancelled = cancelled[np.isin(cancelled.home, short) & np.isin(cancelled.away, short)]
    accounted = listed + season.tally(cancelled.home, cancelled.away)[members]
    if exact:
        to_play = at_most = due - accounted
    else:
        known = accounted + season.tally(postponed.home, postponed.away)[members]
        likely, most = _likely_length(rules, season, games, known, int(due[0]), playoffs_listed)
        to_play, at_most = likely - accounted, most - accounted
    assumed = []
    if closed:
        unplayed = games[~games.played]
        at_most = np.maximum(at_most, 0) + season.tally(unplayed.home, unplayed.away)[members]
    elif not (playoffs_listed and games.played.all()):
        make_ups = list(zip(postponed.home.tolist(), postponed.away.tolist(), strict=True))
        assumed = fill_schedule(members, games, to_play, make_ups)
    lacking = zip(members.tolist(), at_most.tolist(), strict=True)
    return MissingGames(assumed, {team: most for team, most in lacking if most > 0})


def _due_by_team(rules: TableRules, season: Season, members: Ints, listed: Ints) -> Ints:
    elsewhere = season.regular_games[members] - listed
    if rules.games is None and not season.rules.has_committee:
        due: Ints = season.rules.games - elsewhere
        return due
    league_games = season.rules.games - math.ceil(elsewhere.mean())
    return np.full(len(members), games_due(rules, league_games, len(members)))


def _likely_length(
    rules: TableRules, season: Season, games: Rows, known: Ints, usual: int, playoffs_listed: bool
) -> tuple[Ints, int]:
    """Each team's likely number of games, and the most, where the rules give only the `usual`.

    A schedule shows its own length if it reaches the season's end and most teams have the same
    number of games. Proofs trust a length below the usual one only once the tournament is listed.
    """
    if not (playoffs_listed or _reaches_the_end(rules, season, games)):
        return np.maximum(known, usual), ANY_NUMBER
    commonest = int(np.bincount(known).argmax())
    even = 2 * (known == commonest).sum() > len(known) and commonest >= SHORTEST_SHARE * usual
    if even:
        most = max(known.max(), 0 if playoffs_listed else usual)
    else:
        most = max(known.max(), usual) if playoffs_listed else ANY_NUMBER
    most += most % 2  # Teams host half of their games, so an odd number has lost a round.
    # Games that are missing from the past were more likely cancelled than left out.
    ahead = games.date[~games.played]
    days_left = (ahead.max() - ahead.min()) // np.timedelta64(1, "D") if len(ahead) else 0
    likely = np.minimum(commonest if even else usual, known + days_left // DAYS_FOR_A_GAME)
    return likely, int(most)


def _reaches_the_end(rules: TableRules, season: Season, games: Rows) -> bool:
    """Whether the table's games run late enough, in a league that is listed to its last weekend."""
    if not len(games) or str(games.date.max()) < f"{season.year}-{rules.ends_after}":
        return False
    if season.rules.last_saturday_from is None:
        return True
    earliest = date.fromisoformat(f"{season.year}-{season.rules.last_saturday_from}")
    last_saturday = earliest + timedelta((SATURDAY - earliest.weekday()) % 7)
    return bool(season.games.date.max() >= pd.Timestamp(last_saturday))


def fill_schedule(
    members: Ints, games: Rows, to_play: Ints, make_ups: list[tuple[int, int]] | None = None
) -> list[tuple[int, int]]:
    """Home and away teams for `to_play` more games each, spread as evenly as can be.

    Postponed games, the `make_ups`, come first.
    """
    hosted = np.zeros((len(members), len(members)), int)
    np.add.at(hosted, (members.searchsorted(games.home), members.searchsorted(games.away)), 1)
    short, added = to_play.copy(), []

    def add(home: int, away: int) -> None:
        hosted[home, away] += 1
        short[[home, away]] -= 1
        added.append((int(members[home]), int(members[away])))

    for home, away in members.searchsorted(make_ups or []).tolist():
        if min(short[home], short[away]) > 0:
            add(home, away)
    while (short > 0).sum() > 1:
        team = int(short.argmax())
        opponents = [other for other in np.flatnonzero(short > 0).tolist() if other != team]
        meetings = hosted[team, opponents] + hosted[opponents, team]
        other = opponents[np.lexsort((-short[opponents], meetings))[0]]
        turns = [
            (hosted[one, two], hosted[one].sum()) for one, two in ((team, other), (other, team))
        ]
        add(*((team, other) if turns[0] <= turns[1] else (other, team)))
    return added
