"""A page for each team."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from markupsafe import Markup, escape

from hoopcast.model.forecast.parts import Game, Team
from hoopcast.model.questions import phrases
from hoopcast.model.wording import formatting
from hoopcast.model.wording.factors import FACTORS
from hoopcast.site_builder.charts.timelines import (
    elo_plot,
    odds_plot,
    past_odds,
    rating_caption,
    rating_plot,
)
from hoopcast.site_builder.pages import cells, team_outlook
from hoopcast.site_builder.pages.game_cards import Card, card, state_of
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import Page
from hoopcast.site_builder.wording import (
    a_chance,
    goal_phrase,
    projected_score,
    stage,
    subject,
    verb,
)

RANKED_MEASURES = ("tempo", "schedule_strength", "next_season")
LEAST_BAR = 0.005  # A distribution leaves off tails that round to nothing.
HomeAndAway = tuple[str, str]


class ScheduleRow(msgspec.Struct, frozen=True):
    """One game in a team's schedule, told from that team's side."""

    day: str
    link: str
    stage: str  # Set on the first game of a new part of the season.
    venue: str
    opponent: Markup
    rank: int | str
    chance: Markup
    spread: str
    outcome: str  # "W", "L", or nothing before the final.
    score: str
    adjusted: bool
    reconstructed: bool


class HistogramBar(NamedTuple):
    """One bar in the chart of a team's final wins, place or seed."""

    label: int
    percent: str
    height: int  # In percent of the tallest.


def pages(view: LeagueView) -> Iterator[Page]:
    forecast, at = view.forecast, view.at
    # Ranks of points a game would be taken for those of efficiency, and a note warns against them.
    unranked = forecast.sides_note or view.has("offensive_efficiency")
    sides = () if unranked else ("offense", "defense")
    ranks = {measure: _ranks(forecast.teams, measure) for measure in (*sides, *RANKED_MEASURES)}
    past, schedules = past_odds(forecast), _schedules(view)
    for team in forecast.teams:
        games = view.schedules[team.team_id]
        adjusted = [note for game in games if game.adjustment for note in view.adjustments_to(game)]
        values = {
            "team": team,
            "table": view.tables.get(team.table),
            "ranks": {measure: ranked.get(team.team_id) for measure, ranked in ranks.items()},
            "factor_words": FACTORS,
            "rating": rating_plot(forecast, team),
            "rating_caption": rating_caption(forecast),
            "odds_over_time": odds_plot(forecast, team, past),
            "elo": elo_plot(forecast, team),
            "fixtures": schedules[team.team_id],
            "adjusted": list(dict.fromkeys(adjusted)),
            "keys": forecast.outcomes_for(phrases.rivals(forecast, team)),
            "wins": [] if forecast.cancelled else _histogram(team.win_chances, 0),
            "seeds": []
            if forecast.cancelled
            else _histogram(team.seed_chances or team.place_chances, 1),
            "guide": view.rooting_guides[team.team_id],
            "by_record": team_outlook.record_table(forecast, team),
            "known_seed": team_outlook.known_seed(view, team),
            "next_opponent": team_outlook.next_opponent(view, team),
            "next_game": _next_game(view, games),
        }
        yield Page(at.team(team.team_id), "team", team.name, lede(view, team), view, "", values)


def lede(view: LeagueView, team: Team) -> str:
    """A team page's opening sentences: its record, its rank and what it is playing for."""
    forecast, record = view.forecast, formatting.record(*team.overall_record)
    rank = f"No. {team.rank} of {len(forecast.teams)}"
    if forecast.cancelled:
        ending = f"{subject(team, 'went')} {record} and finished {rank} in the ratings."
        return f"{ending} {phrases.season_over(forecast)}"
    if view.final or (forecast.phase == "postseason" and "champion" in team.proved):
        reached = [key for key in forecast.outcomes if team.odds[key] == 1]
        ran = f", {goal_phrase(forecast, reached[-1])}," if "postseason" in reached else ""
        ranked = "finished" if view.final else verb(team, "is", "are")
        return f"{subject(team, 'went')} {record}{ran} and {ranked} {rank} in the ratings."
    standing = (
        f"{subject(team, 'is', 'are')} {record} and {rank}"
        if view.started
        else f"{subject(team, 'starts', 'start')} at {rank}"
    )
    if team.goal:
        chance = a_chance(phrases.chance(team, team.goal))
        standing += f", with {chance} of {goal_phrase(forecast, team.goal)}"
    if forecast.phase == "postseason":
        return f"{standing}."
    projected = formatting.record(team.projected_wins, team.projected_losses)
    return f"{standing}. The projected record is {projected}."


def _next_game(view: LeagueView, games: list[Game]) -> Card | None:
    """The first of a team's games from today on. One left without a result is not next."""
    ahead = (game for game in games if game.day >= view.today and not game.played)
    return None if view.final else next((card(view, game) for game in ahead), None)


def _ranks(teams: Sequence[Team], measure: str) -> dict[int, int]:
    known = [team for team in teams if getattr(team, measure) is not None]
    known.sort(key=lambda team: -getattr(team, measure))
    return {team.team_id: rank for rank, team in enumerate(known, 1)}


def _schedules(view: LeagueView) -> dict[int, list[ScheduleRow]]:
    """Each team's rows, by its id. A game is worded once for both of its sides."""
    rows: dict[int, list[ScheduleRow]] = {team_id: [] for team_id in view.teams}
    last_type = dict.fromkeys(view.teams, "regular")
    for game in view.forecast.games:
        day, link = view.day_names[game.day], view.at.game(game)
        chances, spreads = _forecasts(game)
        outcomes, scores = _results(view, game)
        ids, names = (game.home_id, game.away_id), (game.home_name, game.away_name)
        for side, other in (0, 1), (1, 0):
            if ids[side] not in rows:
                continue
            opponent, is_new = view.teams.get(ids[other]), game.game_type != last_type[ids[side]]
            last_type[ids[side]] = game.game_type
            row = ScheduleRow(
                day,
                link,
                (stage(view.forecast, game) or "Regular season") if is_new else "",
                "vs." if game.neutral else ("", "at")[side],
                view.short_links[ids[other]] if opponent else escape(names[other]),
                opponent.rank if opponent else "",
                chances[side],
                spreads[side],
                outcomes[side],
                scores[side],
                bool(game.adjustment),
                game.reconstructed,
            )
            rows[ids[side]].append(row)
    return rows


def _forecasts(game: Game) -> tuple[tuple[Markup, Markup], HomeAndAway]:
    """Each side's chance and spread."""
    if not game.prediction:
        return (cells.BLANK, cells.BLANK), ("", "")
    home, away = formatting.percent_pair(game.prediction.home_win_prob)
    margin = game.prediction.home_margin
    spreads = formatting.spread("Win", "Lose", margin), formatting.spread("Lose", "Win", margin)
    return (cells.shaded(home), cells.shaded(away)), spreads


def _results(view: LeagueView, game: Game) -> tuple[HomeAndAway, HomeAndAway]:
    """Each side's outcome, and the score with its own points first or else the game's state."""
    outcomes = (("W", "L") if game.home_won else ("L", "W")) if game.played else ("", "")
    if game.played and game.status != "forfeit":
        home, away, overtime = game.home_score, game.away_score, formatting.overtime(game.overtimes)
        return outcomes, (f"{home}–{away} {overtime}", f"{away}–{home} {overtime}")
    state = state_of(view, game)
    if not state and game.prediction and (points := projected_score(game.prediction)):
        return outcomes, (f"{points[0]}–{points[1]}", f"{points[1]}–{points[0]}")
    return outcomes, (state, state)


def _histogram(chances: list[float], first: int) -> list[HistogramBar]:
    """The bars of a distribution over whole numbers from `first`. Empty if nothing is in doubt."""
    seen = [number for number, chance in enumerate(chances) if chance >= LEAST_BAR]
    if not seen or (tallest := max(chances)) > 1 - 1e-6:
        return []
    return [
        HistogramBar(first + number, formatting.percent(chance), round(100 * chance / tallest))
        for number, chance in enumerate(chances[seen[0] : seen[-1] + 1], seen[0])
    ]
