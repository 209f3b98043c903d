"""Fixes the seeding of a finished table, from its tiebreakers and the games played since."""

from itertools import groupby, product

import numpy as np
from msgspec.structs import replace

from hoopcast.model.arrays import Rows
from hoopcast.model.data.season import Season
from hoopcast.model.simulation.state.inferred_bracket import infer_bracket
from hoopcast.model.simulation.state.play_in_state import PlayInState, play_in_fits
from hoopcast.model.simulation.state.replay import real_series
from hoopcast.model.simulation.state.seedings import Seeding, SeedingSearch
from hoopcast.model.simulation.state.table_state import TableState
from hoopcast.model.simulation.state.tournament_end import has_ended, with_withdrawals
from hoopcast.model.simulation.tiebreakers import DRAW, STEP_NAMES

UNCERTAIN_STEPS = {STEP_NAMES["rating"], STEP_NAMES[DRAW]}
BY_SEEDING = "The tournament’s real seeding"
BY_LIKELY_SEEDING = "An order that fits the tournament’s games"
MAX_WALKOVERS = 3  # In one tournament. More would suggest that its format is wrong.


def fix_seeding(table: TableState, season: Season, games: Rows, all_over: bool) -> None:
    """Fix the seeding of a table that has finished its games, if it is certain or has been seen."""
    series, days = real_series(games), _days_begun(games)
    barred = np.flatnonzero(np.isin(season.team_ids, season.rules.barred)).tolist()
    sits_out = set(barred) - {team for real in series for team in real.teams}
    level = [[team for team in group if team not in sits_out] for group in table.groups]
    in_doubt = _in_doubt(table, season)
    table.order_is_final = all_over or bool(series) or not in_doubt
    if not (table.order_is_final and any(level)):
        return
    if table.play_in.bracket.size:
        if _seed_after_play_in(table, season, games, level, in_doubt):
            return
        table.play_in = PlayInState()
    by_the_rules: list[list[int]] = []
    for group in level:
        by_the_rules += [group] if in_doubt.intersection(group) else [[team] for team in group]
    order, by_places = [team for group in level for team in group], not season.rules.has_committee
    guessed = table.format_is_guessed(season.rules.has_committee)
    finished = all_over or (not by_places and has_ended(order, series, days))
    # A known format may fit with its last games still to come in, even once the field is set.
    endings = [finished] if guessed else dict.fromkeys([all_over, False])
    searches = [SeedingSearch(table.bracket, series, days, ended) for ended in endings]
    # Under a format that is only a guess, a bye would pass for a walkover.
    walkovers = range(1 if table.bracket.assumed else MAX_WALKOVERS + 1)
    options = product(searches, walkovers, (by_the_rules, level))
    tries = (search.fits(groups, n) for search, n, groups in options)
    if fits := next(filter(None, tries), None):
        (table.bracket, table.series), *table.alternatives = [
            (replace(table.bracket, seeds=fit.order[: table.bracket.size]), fit.series)
            for fit in fits
        ]
        table.format_holds = not guessed
        if not table.bracket.assumed:
            _reorder(table, fits, sits_out)
        return
    table.bracket, table.series = infer_bracket(
        table.bracket,
        order,
        with_withdrawals(series, days) if finished else series,
        finished=finished,
        size_is_known=by_places and table.bracket.size > 1,
    )


def _seed_after_play_in(
    table: TableState, season: Season, games: Rows, level: list[list[int]], in_doubt: set[int]
) -> bool:
    """Follow the real play-in into the bracket. False if no order of the table fits the games."""
    by_the_rules = [team for group in level for team in group]
    for order, play_in, later in play_in_fits(table.play_in.bracket, level, games):
        series, days = real_series(later), _days_begun(later)
        search = SeedingSearch(table.bracket, series, days, finished=False)
        seedings: list[Seeding] = []
        # Teams that are level in places above the play-in may have been seeded either way.
        above = order[: min(game[0] for games in play_in.bracket.rounds for game in games)]
        ties = [list(tie) for _, tie in groupby(above, lambda t: [t in group for group in level])]
        by_rule = [p for tie in ties for p in ([tie] if in_doubt & {*tie} else [[t] for t in tie])]
        for groups, walkovers in product((by_rule, ties), range(MAX_WALKOVERS + 1)):
            seedings = seedings or [
                fit
                for places in play_in.final_orders(order)
                for fit in search.fits([*groups, *([t] for t in places[len(above) :])], walkovers)
            ]
        if not seedings:
            continue
        table.play_in, table.series = play_in, seedings[0].series
        table.alternatives = [
            (replace(table.bracket, seeds=fit.order[: table.bracket.size]), fit.series)
            for fit in seedings
        ]
        if play_in.is_over:
            table.bracket = table.alternatives.pop(0)[0]
        # Lots that were drawn for a play-in place stay unknown until those teams are seen.
        entrants = set(order[len(above) : play_in.bracket.size])
        seen = {*games.home.tolist(), *games.away.tolist()}
        play_in.order_in_doubt = bool(in_doubt & entrants - seen)
        table.format_holds = not (
            play_in.order_in_doubt or table.format_is_guessed(season.rules.has_committee)
        )
        orders = [fit.order[: len(above)] + order[len(above) :] for fit in seedings]
        _reorder(table, [Seeding(each, []) for each in orders], {*table.order} - {*by_the_rules})
        return True
    return False


def _days_begun(games: Rows) -> list[int]:
    """For each of `real_series`, how many days had games before its first."""
    days = np.unique(games.date, return_inverse=True)[1].tolist()
    begun: dict[frozenset[int], int] = {}
    for day, *teams in zip(days, games.home.tolist(), games.away.tolist(), strict=True):
        begun.setdefault(frozenset(teams), day)
    return list(begun.values())


def _in_doubt(table: TableState, season: Season) -> set[int]:
    """The teams level on record whose order our tiebreakers do not prove.

    A conference with no list of its own is only taken to follow the league's, though every list
    begins with the games between two teams.
    """
    borrowed = (
        season.rules.has_committee and table.rules.tiebreakers == season.rules.table.tiebreakers
    )
    in_doubt: set[int] = set()
    for group in table.groups:
        steps = {table.decided_by.get(team) for team in group}
        head_to_head = len(group) == 2 and steps == {STEP_NAMES["head_to_head"]}
        if len(group) > 1 and (steps & UNCERTAIN_STEPS or (borrowed and not head_to_head)):
            in_doubt.update(group)
        if len(group) > 1 and table.division_in_doubt.intersection(group):
            in_doubt.update(group)
    return in_doubt


def _reorder(table: TableState, fits: list[Seeding], sits_out: set[int]) -> None:
    """Put the table in the order of its seeding, and say so of each tie that this changes."""
    seeded = iter(fits[0].order)
    order = [team if team in sits_out else next(seeded) for team in table.order]
    moved = {team for team, was in zip(order, table.order, strict=True) if team != was}
    for group in table.groups:
        for team in set(group) - sits_out if moved.intersection(group) else ():
            seeds = {fit.order.index(team) for fit in fits}
            proved = len(seeds) == 1 and (min(seeds) < table.bracket.size or len(group) == 2)
            table.decided_by[team] = BY_SEEDING if proved else BY_LIKELY_SEEDING
    table.order = order
