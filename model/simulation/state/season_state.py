"""Turns a season as it stands into the simulator's inputs."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd
from msgspec.structs import replace

from hoopcast.model.data.season import Matchups, Season, matchups_of
from hoopcast.model.simulation.inputs import (
    NOBODY,
    Bracket,
    Committee,
    FinalsStage,
    Schedule,
    Series,
    SimulatorInputs,
    Stage,
)
from hoopcast.model.simulation.outlook import Outlook
from hoopcast.model.simulation.state.finals_state import FinalsState, finals_state
from hoopcast.model.simulation.state.groups import counts_in_table
from hoopcast.model.simulation.state.national_state import (
    NationalState,
    announced_lines,
    national_state,
)
from hoopcast.model.simulation.state.real_standings import (
    real_tiebreaker,
    schedule_gaps,
    table_states,
)
from hoopcast.model.simulation.state.replay import replay
from hoopcast.model.simulation.state.table_state import TableState

# From the last regular-season game to the middle of each stage, for drift and adjustments.
TOURNAMENT_DAYS = 5  # And to a play-in.
NATIONAL_DAYS = 16  # And to finals between conferences.
DAYS_BETWEEN_GAMES = 3  # Spaces out a table's assumed games.


@dataclass(frozen=True)
class SeasonState:
    """A season as it stands: the simulator's inputs, and the state of each stage."""

    inputs: SimulatorInputs
    tables: list[TableState]
    national: NationalState | None
    dropped_games: list[int]  # Rows of games that are listed but will never be played.
    finals: FinalsState | None = None

    @property
    def rounds_after_tables(self) -> int:
        """The rounds of the finals, which follow the tables' own tournaments."""
        return len(self.finals.bracket.rounds) if self.finals else 0


def season_state(
    season: Season, seeds: pd.DataFrame, outlook: Outlook, committee: Committee, today: date
) -> SeasonState:
    """The state of a season at the end of `today`. `seeds` is the tournament_seeds table."""
    games, dynamics = season.games[season.games.between_members], outlook.dynamics
    announced = announced_lines(season, seeds)
    all_over = bool(announced) or bool((games.game_type == "ncaa_tournament").any())
    standings, tables = table_states(season, games, dynamics.rating, all_over)

    everyone = season.games
    closed = np.append([not table.games_left for table in tables], False).astype(bool)
    all_closed = all_over or (not season.rules.has_committee and closed[:-1].all())
    in_closed_table = closed[standings.table[everyone.home]] & counts_in_table(season, everyone)
    moot = ~everyone.played & (everyone.game_type == "regular") & (in_closed_table | all_closed)
    games = games[~moot[games.index]]
    national = None
    if season.rules.national:
        counted = games[games.rated | ~games.played]
        national = national_state(season, counted, tables, announced, dynamics, committee)

    finals = None
    if season.rules.has_finals:
        finals = finals_state(season, games, tables, real_tiebreaker(standings, dynamics.rating))

    knockouts = [
        (table.bracket, table.series)
        if table.format_is_guessed(national is not None)
        else _with_wins_needed(table.bracket, table.series)
        for table in tables
    ]
    play_ins = [(table.play_in.bracket, table.play_in.series) for table in tables]
    last_stage = [_with_wins_needed(s.bracket, s.series) for s in (national, finals) if s]
    # During a play-in, any of its results shows how long the series already known are.
    seeded = [(table.seedings or [(table.bracket, table.series)])[0] for table in tables]
    if_necessary, series_over = _spare_games(seeded + last_stage + play_ins)
    left = games[~games.played].drop(if_necessary + series_over)
    schedule = _schedule(season, left, tables, outlook, today)
    row_of = {game: row for row, game in enumerate(schedule.game.tolist())}
    last_day = int(schedule.days_ahead[schedule.regular].max(initial=-TOURNAMENT_DAYS))
    last_stage_day = (
        1 if all_over or (finals and finals.bracket.seeds) else last_day + NATIONAL_DAYS
    )

    def stage(parts: list[tuple[Bracket, list[Series]]], days: int) -> Stage:
        day = today + timedelta(days)
        return Stage(
            [bracket for bracket, _ in parts],
            [
                replace(real, scheduled=[row_of[game] for game in real.scheduled if game in row_of])
                for _, series in parts
                for real in series
            ],
            days,
            (season.boost_on(day) + outlook.lineup_change(day)).astype(np.float32),
        )

    to_come = ~everyone.played & (everyone.game_type == "regular") & ~moot
    outsiders = everyone[to_come & ~everyone.between_members]
    inputs = SimulatorInputs(
        dynamics=dynamics,
        schedule=schedule,
        rated_games=season.tally(season.results.home, season.results.away),
        wins=np.array([wins for wins, _ in season.regular_records]),
        outsider_games=season.tally(outsiders.home, outsiders.away),
        outsider_win_rate=season.rules.outsider_win_rate,
        standings=standings,
        barred=np.isin(season.team_ids, season.rules.barred),
        tournaments=stage(knockouts, last_day + TOURNAMENT_DAYS + 1),
        national=stage(last_stage, last_stage_day) if national else None,
        selection=national.selection if national else None,
        final_orders={n: table.order for n, table in enumerate(tables) if table.order_is_final},
        play_in=stage(play_ins, last_day + TOURNAMENT_DAYS + 1)
        if any(table.rules.play_in.size for table in tables)
        else None,
        finals=FinalsStage(stage(last_stage, last_stage_day), season.rules.finals.tiebreakers)
        if finals
        else None,
    )
    return SeasonState(inputs, tables, national, [*everyone.index[moot], *series_over], finals)


def _with_wins_needed(bracket: Bracket, series: list[Series]) -> tuple[Bracket, list[Series]]:
    needed = replay(bracket, bracket.seeds, series).wins_needed if bracket.seeds else {}
    return bracket, [replace(real, wins_needed=needed.get(real.teams, 0)) for real in series]


def _spare_games(knockouts: list[tuple[Bracket, list[Series]]]) -> tuple[list[int], list[int]]:
    """Listed games that a series may not need, and those of series that are already over."""
    if_necessary, series_over = [], []
    for bracket, series in knockouts:
        for real in _with_wins_needed(bracket, series)[1]:
            certain = (real.wins_needed or 1) - max(real.wins)
            if certain > 0:
                if_necessary += real.scheduled[certain:]
            else:
                series_over += real.scheduled
    return if_necessary, series_over


def _schedule(
    season: Season, games: pd.DataFrame, tables: list[TableState], outlook: Outlook, today: date
) -> Schedule:
    matchups = matchups_of(games)
    listed = pd.DataFrame(
        {
            "home": matchups.home,
            "away": matchups.away,
            "hosted": matchups.hosted > 0,
            "edge": outlook.edges(matchups),
            "playoff": matchups.playoff,
            "regular": (games.game_type == "regular").to_numpy(),
            "in_table": counts_in_table(season, games).to_numpy(),
            "days_ahead": np.maximum((matchups.day - np.datetime64(today)).astype(int), 0),
            "game": games.index,
        }
    )
    last_listed = int(listed.days_ahead.to_numpy().max(initial=0))
    rows = pd.concat([listed, _assumed(tables, outlook, today, last_listed).astype(listed.dtypes)])
    steps = steps_of(rows.home.tolist(), rows.away.tolist())
    rows = rows.iloc[np.argsort(steps, kind="stable")].astype({"edge": np.float32})
    starts = np.unique(np.sort(steps), return_index=True)[1].tolist()
    return Schedule(**{str(name): rows[name].to_numpy() for name in rows}, step_starts=starts)


def _assumed(tables: list[TableState], outlook: Outlook, today: date, after: int) -> pd.DataFrame:
    """The tables' assumed games as rows of a `Schedule`, from `after` days ahead."""
    dated = [
        (home, away, after + 2 * DAYS_BETWEEN_GAMES * number // teams)
        for missing, teams in schedule_gaps(tables)
        for number, (home, away) in enumerate(missing.assumed)
    ]
    home, away, days_ahead = np.array(dated, int).reshape(-1, 3).T
    none, day = np.zeros(len(dated)), np.datetime64(today) + days_ahead
    edge = outlook.edges(Matchups(home, away, none + 1, none.astype(bool), day, none))
    games = pd.DataFrame({"home": home, "away": away, "edge": edge, "days_ahead": days_ahead})
    return games.assign(hosted=True, playoff=False, regular=True, in_table=True, game=NOBODY)


def steps_of(homes: list[int], aways: list[int]) -> list[int]:
    """Put each game, in order, in the first step after both teams' previous games."""
    next_step: dict[int, int] = defaultdict(int)
    steps = []
    for home, away in zip(homes, aways, strict=True):
        steps.append(max(next_step[home], next_step[away]))
        next_step[home] = next_step[away] = steps[-1] + 1
    return steps
