"""Proves who has clinched an outcome or been eliminated, which no number of simulations can."""

import numpy as np

from hoopcast.model.arrays import Bools, Floats, Ints, tally
from hoopcast.model.simulation.bracket_shapes import place_ranges, qualifying_places
from hoopcast.model.simulation.draws import ROUND_KEYS
from hoopcast.model.simulation.inputs import NOBODY, Bracket, Series
from hoopcast.model.simulation.knockout import NOT_IN_FIELD
from hoopcast.model.simulation.state.national_state import NationalState
from hoopcast.model.simulation.state.real_standings import schedule_gaps
from hoopcast.model.simulation.state.replay import replay
from hoopcast.model.simulation.state.season_state import SeasonState
from hoopcast.model.simulation.state.table_state import TableState


def certain_outcomes(state: SeasonState) -> dict[str, Bools]:
    """For each outcome, the teams that have either clinched it or been eliminated from it."""
    inputs = state.inputs
    teams = len(inputs.wins)
    least, most = _winning_shares(state)
    shares, alone, first = np.ones((3, teams), bool)
    by_place = {key: np.ones(teams, bool) for key in ("division_title", "play_in", "direct_place")}
    # The best and worst exit from its table's tournament that each team can still have.
    exits = np.full((2, teams), NOT_IN_FIELD)
    for table in state.tables:
        members = np.array(table.order)
        low, high = least[members], most[members]
        complete = not table.missing.at_most
        rivals = ~np.eye(len(members), dtype=bool)
        best_rival_low = np.where(rivals, low, -1).max(axis=1)
        best_rival_high = np.where(rivals, high, -1).max(axis=1)
        shares[members] = (low >= best_rival_high) | (high < best_rival_low)
        alone[members] = (low > best_rival_high) | (high <= best_rival_low)
        first[members] = _first_is_certain(low, high)
        first[members] |= complete and table.order_is_final
        # If everyone is barred, the simulator still has the first team win.
        barred = inputs.barred[members] & ~inputs.barred[members].all()
        exits[:, members] = _exit_bounds(table, low, high, barred)
        guessed = table.format_is_guessed(state.national is not None)
        # Half a preseason schedule may not yet show the schools that have joined a conference.
        guessed |= state.national is not None and not (complete or inputs.wins.any())
        has_champion = exits[1, members].min() == 0 and (complete or table.series)
        if (guessed or not complete or table.play_in.order_in_doubt) and not has_champion:
            # The seeding may be wrong, but a known format still bounds it by the records.
            by_games = _whatever_the_format(table, exits[:, members], barred)
            by_records = by_games if guessed else _bounds_by_records(table, low, high, barred)
            exits[0, members] = np.maximum(by_games[0], by_records[0])
            exits[1, members] = np.minimum(by_games[1], by_records[1])
        for division in table.divisions.values():
            settled = complete and not table.games_left
            settled &= table.division_in_doubt.isdisjoint(division)
            decided = _first_is_certain(least[division], most[division])
            by_place["division_title"][division] = decided | settled
        if inputs.play_in:
            for key, certain in _play_in_places(table, low, high, barred, guessed).items():
                by_place[key][members] = certain
    if state.national is None:
        return {"first_place": first} | by_place | _by_round(_with_finals(exits, state))
    titles = {"title_share": shares, "title_alone": alone}
    return by_place | titles | _under_a_committee(state, state.national, exits)


def _under_a_committee(
    state: SeasonState, national: NationalState, exits: Ints
) -> dict[str, Bools]:
    """What is certain of conference tournaments, bids and the national tournament."""
    inputs, eligible = state.inputs, national.eligible
    teams = len(eligible)
    national_exits = np.where(eligible, [[0], [NOT_IN_FIELD]], NOT_IN_FIELD)
    # Nobody but a champion takes the bid of a conference whose members are all eligible.
    bid_may_pass = np.isin(inputs.standings.table, inputs.standings.table[~eligible])
    has_bid = national.selection.eligible & (exits[1] == 0)
    has_bid &= len(state.tables) <= national.bracket.size
    no_bid = ~eligible | ((exits[0] > 0) & ~bid_may_pass) | (inputs.standings.table < 0)
    has_bid[national.selection.without_bid] = False
    no_bid[national.selection.without_bid] = True
    awaits_champion = np.zeros(teams, bool)  # The field can be out before a final's result is in.
    for table in state.tables:
        awaits_champion[table.order] = exits[1, table.order].min() > 0
        if has_bid[table.order].any():
            no_bid[table.order] = ~has_bid[table.order]
    national_exits[1, has_bid] = len(national.bracket.rounds)
    if national.field_is_known:
        national_exits = _seeded_bounds(national.bracket, national.series, np.arange(teams))
    elif national.series:
        # The rest of the field is a guess, which adds nothing to what was proved before.
        seen = np.isin(np.arange(teams), [real.teams for real in national.series])
        seeded = _seeded_bounds(national.bracket, national.series, np.arange(teams))
        national_exits = np.where(seen, seeded, national_exits)
    proved = _by_round(national_exits)
    left_out = national_exits[0] == NOT_IN_FIELD
    automatic = has_bid | no_bid | (national.field_is_known & (left_out | ~awaits_champion))
    return proved | {
        "conference_tournament": _reaches(exits, NOT_IN_FIELD - 1),
        "conference_final": _reaches(exits, 1),
        "conference_champion": _reaches(exits, 0),
        "auto_bid": automatic,
        "at_large": automatic & proved["postseason"],
    }


def _first_is_certain(low: Floats, high: Floats) -> Bools:
    """Who is sure to have the best record alone, or sure to have less than the best."""
    best, worst = _place_bounds(low, high, np.zeros(len(low), bool))
    certain: Bools = (worst == 0) | (best > 0)
    return certain


def _place_bounds(low: Floats, high: Floats, barred: Bools) -> tuple[Ints, Ints]:
    """Each team's best and worst place, from 0, if ties could go either way."""
    rivals = ~np.eye(len(low), dtype=bool) & ~barred
    return ((low > high[:, None]) & rivals).sum(1), ((high >= low[:, None]) & rivals).sum(1)


def _play_in_places(
    table: TableState, low: Floats, high: Floats, barred: Bools, guessed: bool
) -> dict[str, Bools]:
    """Who is certain to have, or to miss, a place that plays on, and one that cannot miss out."""
    best, worst = _place_bounds(low, high, barred)
    known = table.format_holds and not table.missing.at_most
    is_over = any(0 in replay(b, b.seeds or [], s).reached.values() for b, s in table.seedings)
    certain = {}
    for key, places in qualifying_places(table.play_in.bracket, table.bracket).items():
        by_records = np.logical_and((worst < places) | (best >= places), not guessed)
        certain[key] = by_records | barred | known | is_over
    return certain


def _with_finals(exits: Ints, state: SeasonState) -> Ints:
    """Bounds on exits from the tables' tournaments, counted instead from the end of the finals."""
    if state.finals is None:
        return exits
    bracket, later = state.finals.bracket, state.rounds_after_tables
    # The last two values stand for no round: out of the field, and somewhere in it.
    bounds = np.where(exits >= NOT_IN_FIELD - 1, exits, exits + later)
    bounds[0, exits[0] == 0] = 0
    if bracket.seeds:
        seeds = np.array(bracket.seeds)
        bounds[:, seeds] = _seeded_bounds(bracket, state.finals.series, seeds)
    return bounds


def _winning_shares(state: SeasonState) -> tuple[Floats, Floats]:
    """Each team's final winning percentage in its table if it loses, or wins, every game left.

    Those are the listed games and the most that the schedule may lack. A game that is cancelled
    later leaves a percentage between the two.
    """
    real, schedule, teams = state.inputs.standings, state.inputs.schedule, len(state.inputs.wins)
    wins = tally(teams, np.where(real.margin > 0, real.home, real.away))
    listed = schedule.in_table & (schedule.game != NOBODY)
    left = tally(teams, schedule.home[listed], schedule.away[listed])
    for gaps, _ in schedule_gaps(state.tables):
        for team, missing in gaps.at_most.items():
            left[team] += missing
    games = np.maximum(tally(teams, real.home, real.away) + left, 1)
    return wins / games, (wins + left) / games


def _exit_bounds(table: TableState, low: Floats, high: Floats, barred: Bools) -> Ints:
    """The best and the worst exit from its tournament that each of a table's teams can have."""
    if possible := table.seedings:
        each = np.array([_seeded_bounds(*fit, np.array(table.order)) for fit in possible])
        return np.array([each[:, 0].min(axis=0), each[:, 1].max(axis=0)])
    return _bounds_by_records(table, low, high, barred)


def _bounds_by_records(table: TableState, low: Floats, high: Floats, barred: Bools) -> Ints:
    """Bounds on exits from the records: who can still qualify, and who is sure to, with any bye."""
    bracket = table.bracket
    best_place, worst_place = _place_bounds(low, high, barred)
    best_from, worst_from = place_ranges(table.play_in.bracket, len(low))
    # A team may end in any place between its best and its worst.
    best_seed = np.minimum.accumulate(best_from[::-1])[::-1][best_place]
    worst_seed = np.maximum.accumulate(worst_from)[worst_place]
    enters_at = np.full(len(low), NOT_IN_FIELD)
    enters_at[0] = 0
    for left, games in enumerate(reversed(bracket.rounds), 1):
        enters_at[np.ravel(games)] = left
    bounds = [np.where(best_seed < bracket.size, 0, NOT_IN_FIELD), enters_at[worst_seed]]
    return np.where(barred, NOT_IN_FIELD, bounds)


def _whatever_the_format(table: TableState, bounds: Ints, barred: Bools) -> Ints:
    """Bounds on exits from a team's own games alone, for a bracket whose shape is a guess."""
    seen = np.isin(table.order, [real.teams for real in table.series])
    unknown = [np.zeros(len(seen), int), NOT_IN_FIELD - seen]
    lost = (bounds[0] > 0) & ~np.isin(table.order, _in_open_series(table))
    return np.where(barred | (seen & lost), bounds, unknown)


def _in_open_series(table: TableState) -> list[int]:
    """The teams in a series that would go on if it were as long as the tournament's longest."""
    wins_needed = max(map(len, table.rules.tournament.series)) // 2 + 1
    latest = {team: real for real in table.series for team in real.teams}
    return [
        team
        for team, real in latest.items()
        if max(real.wins) < wins_needed and all(latest[side] is real for side in real.teams)
    ]


def _seeded_bounds(bracket: Bracket, series: list[Series], teams: Ints) -> Ints:
    progress = replay(bracket, bracket.seeds or [], series)
    worst = np.array([progress.reached.get(team, NOT_IN_FIELD) for team in teams.tolist()])
    alive = (worst != NOT_IN_FIELD) & ~np.isin(teams, list(progress.out))
    return np.array([np.where(alive, 0, worst), worst])


def _reaches(bounds: Ints, rounds_left: int) -> Bools:
    certain: Bools = (bounds[0] > rounds_left) | (bounds[1] <= rounds_left)
    return certain


def _by_round(bounds: Ints) -> dict[str, Bools]:
    rounds = {key: _reaches(bounds, left) for left, key in enumerate(ROUND_KEYS)}
    return rounds | {"postseason": _reaches(bounds, NOT_IN_FIELD - 1)}
