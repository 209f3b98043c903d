"""The what-if tool's data: the games to pick, the teams to show, and the season to simulate."""

from datetime import date

import msgspec

from hoopcast.model.forecast import Forecast, noise
from hoopcast.model.forecast.parts import Game, StandingsTable, Team
from hoopcast.model.questions.phrases import short_name
from hoopcast.model.scenarios.odds import Z_95
from hoopcast.model.wording import formatting
from hoopcast.site_builder.addresses import first_listed
from hoopcast.site_builder.colors import team_color
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import File, data_script, version_of
from hoopcast.site_builder.pages.what_if_season import SmallSeason


class PickableGame(msgspec.Struct, rename="camel", omit_defaults=True, gc=False):
    """A game that the what-if tool offers."""

    home_id: int  # 0 for an outsider.
    away_id: int
    chance: float  # The home side's.
    neutral: bool
    row: int | None  # In the browser's schedule. A game with an outsider has none.
    day: date | None = None  # An assumed game has none.
    first_day: date | None = None  # Names its picks in an address, even after it is moved.
    outsider: str = ""


def what_if(
    view: LeagueView, table: StandingsTable, teams: list[Team], keys: list[str]
) -> File | None:
    """The file behind a table's what-if tool. `teams` and `keys` are its odds' rows and columns."""
    forecast = view.forecast
    if not any(map(view.at.what_if, table.team_ids)):
        return None
    season = SmallSeason(forecast, [each.key for each in forecast.tables].index(table.key))
    simulated = [forecast.teams[position] for position in season.teams]
    games = _pickable(view, season, simulated)
    ids = {team_id for game in games for team_id in (game.home_id, game.away_id)} - {0}
    named = [view.teams[team_id] for team_id in sorted(ids | {t.team_id for t in simulated})]
    script = data_script(
        {
            "season": season.data(),
            "teams": [
                {"id": team.team_id, "record": team.record, "tableRecord": team.table_record}
                for team in simulated
            ],
            "labels": {t.team_id: {"name": short_name(t), "color": team_color(t)} for t in named},
            "games": games,
            "days": {day: formatting.day(day) for day in sorted({g.day for g in games if g.day})},
            "keys": keys,
            "before": [[team.odds[key] for key in keys] for team in teams],
            "stepNames": _step_names(forecast, season.table),
            # No proof may rest on these.
            "assumed": {
                "games": table.assumed_games > 0,
                "tiebreakers": table.tiebreakers_assumed,
                "format": table.bracket.assumed,
            },
            "sims": forecast.draws.sims,
            "z95": Z_95,
            "noise": {"standardErrors": noise.STANDARD_ERRORS, "leastChange": noise.LEAST_CHANGE},
        }
    )
    # Named by its content, so that a page can never play out another forecast's season.
    return File(f"{view.at.folder}/what-if/{version_of(script)}.js", script)


def _step_names(forecast: Forecast, table: int) -> dict[str, str]:
    """The name of each of a table's tiebreakers, by its key. Every list ends in a draw."""
    rules, named = forecast.simulator.standings, forecast.tables[table]
    names = dict(zip((*rules.tiebreakers[table], "draw"), named.tiebreakers, strict=True))
    if named.multi_team_tiebreakers:
        for_more = rules.multi_team_tiebreakers[table]
        names |= zip(for_more, named.multi_team_tiebreakers, strict=False)
    return names


def _pickable(view: LeagueView, season: SmallSeason, teams: list[Team]) -> list[PickableGame]:
    """The simulated teams' games to come, in order of time, and then any assumed ones."""
    forecast, schedule = view.forecast, view.forecast.simulator.schedule
    rows = {draw: row for row, draw in enumerate(season.rows.tolist())}
    ids = {team.team_id for team in teams}
    games = []
    for game in view.unplayed:
        if game.draw in rows and game.prediction:
            games.append(_listed(game, game.prediction.home_win_prob, rows.pop(game.draw)))
        elif _meets_outsider(game, ids) and game.day >= forecast.through:
            rate = forecast.simulator.outsider_win_rate
            games.append(_listed(game, rate if game.home_id else 1 - rate, None))
    for draw, row in rows.items():
        home, away = (forecast.teams[side[draw]].team_id for side in (schedule.home, schedule.away))
        neutral = not schedule.hosted[draw]
        chance = forecast.predict(home, away, neutral).home_win_prob
        games.append(PickableGame(home, away, chance, neutral, row))
    return games


def _meets_outsider(game: Game, ids: set[int]) -> bool:
    """Whether one of these teams is still to play an outsider in the regular season."""
    if (game.home_id and game.away_id) or game.postseason:
        return False
    return (game.home_id or game.away_id) in ids


def _listed(game: Game, chance: float, row: int | None) -> PickableGame:
    outsider = "" if row is not None else game.away_name if game.home_id else game.home_name
    ids = game.home_id, game.away_id
    return PickableGame(*ids, chance, game.neutral, row, game.day, first_listed(game), outsider)
