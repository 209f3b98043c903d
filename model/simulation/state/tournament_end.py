"""Tells from its games alone that a tournament has ended, though some teams never lost in it."""

from collections.abc import Sequence

from hoopcast.model.simulation.inputs import Series
from hoopcast.model.simulation.state.replay import awarded

LEADERS = 4  # Every format has room for this many of a table's best teams.
MOST = 2 / 3  # More of a table than one half of its bracket holds.


def has_ended(order: Sequence[int], series: Sequence[Series], days: Sequence[int]) -> bool:
    """Whether the last series was the final. `days` holds the day on which each series began.

    Nobody can be waiting: the table's leaders have played, and any other unbeaten team has sat
    through two rounds, which no bye explains. If both finalists came through a round, one leader
    may be absent (banned or withdrawn), and two may if most of the table has played.
    """
    if not series or not any(series[-1].wins):
        return False
    began = {team: day for real, day in zip(series[:-1], days, strict=False) for team in real.teams}
    semifinal_days = [began[team] for team in series[-1].teams if team in began]
    seen = {team for real in series for team in real.teams}
    may_be_absent = 0
    if len(semifinal_days) == 2 and len(seen) > LEADERS:
        may_be_absent = 2 if len(seen) >= MOST * len(order) else 1
    if len(set(order[:LEADERS]) - seen) > may_be_absent:
        return False
    return all(
        days[last] < max(semifinal_days, default=0) for last in _left_behind(series).values()
    )


def with_withdrawals(series: Sequence[Series], days: Sequence[int]) -> list[Series]:
    """An ended tournament's series, with a walkover against each unbeaten team but the champion.

    It goes to the team that sat out the next day's games and was the first to play afterwards.
    """
    dated = list(zip(days, series, strict=True))
    for team, last in _left_behind(series).items():
        later = [(day, real) for day, real in dated if day > days[last] and team not in real.teams]
        if not later:  # The final is not on record, so it is still to be decided.
            last_played = series[-1]
            finalist = last_played.teams[last_played.wins[1] > last_played.wins[0]]
            dated.append((days[-1], Series((finalist, team), (0, 0))))
            continue
        busy = {side for day, real in later if day == later[0][0] for side in real.teams}
        sides = [(day, real, side) for day, real in later for side in real.teams]
        day, real, winner = min(sides, key=lambda found: found[2] in busy)
        walkover = awarded(Series((winner, team), (0, 0)), winner)
        dated.insert(dated.index((day, real)), (later[0][0], walkover))
    return [real for _, real in dated]


def _left_behind(series: Sequence[Series]) -> dict[int, int]:
    """The unbeaten teams that are not in the last series, each with the number of its own last."""
    last = {team: number for number, real in enumerate(series) for team in real.teams}
    beaten = {real.teams[real.wins[0] > real.wins[1]] for real in series if len(set(real.wins)) > 1}
    return {
        team: number
        for team, number in sorted(last.items(), key=lambda item: item[1])
        if team not in beaten and number < len(series) - 1
    }
