"""The matchup page, which forecasts any two teams at any venue.

Every figure is rounded here, and the browser only looks it up.
"""

from collections import defaultdict
from collections.abc import Iterator

import msgspec
import numpy as np
from markupsafe import Markup

from hoopcast.model.arrays import Floats
from hoopcast.model.forecast.parts import Game, Team
from hoopcast.model.questions import phrases
from hoopcast.model.questions.phrases import short_name
from hoopcast.model.wording import formatting
from hoopcast.site_builder.colors import team_color
from hoopcast.site_builder.pages import cells
from hoopcast.site_builder.pages.game_cards import state_of
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import File, Page, data_script, version_of
from hoopcast.site_builder.wording import a_chance, subject, the

GRID_TEAMS = 16
MARGIN_OFFSET = 128  # Margins of either sign are stored in a byte.


def pages(view: LeagueView) -> Iterator[Page | File]:
    forecast, at, day = view.forecast, view.at, view.forecast.matchup_day
    models = list(dict.fromkeys([forecast.model, *forecast.matchups]))
    meetings, scripts = _meetings(view, models), {}
    for team_id, home in forecast.positions.items():
        hosted = np.array([forecast.matchups[model][:, :, home] for model in models])
        grid = as_shown(hosted.transpose(1, 3, 0, 2))  # By venue (neutral first) and away team.
        scripts[team_id] = data_script({"grid": grid.tobytes(), "meetings": meetings[team_id]})
    # Named by its content, so that a page can never read another forecast's numbers.
    folder = f"{at.folder}/matchups/{version_of(b''.join(scripts.values()))}"
    yield from (File(f"{folder}/{team_id}.js", script) for team_id, script in scripts.items())
    setup = {
        "models": [forecast.model_titles[model] for model in models],
        "marginOffset": MARGIN_OFFSET,
        "undated": f"if they met, {phrases.if_they_met(forecast)}",
        "teams": [
            {
                "id": team.team_id,
                "name": team.name,
                "short": short_name(team),
                "color": team_color(team),
                "about": f"No. {team.rank} · {formatting.record(*team.overall_record)}",
                "path": at.team(team.team_id).lstrip("/"),
                "notes": phrases.adjustment_notes([team], day, day),
            }
            for team in forecast.teams
        ],
    }
    best = forecast.ranked[:GRID_TEAMS]
    values = {
        "setup": setup,
        "folder": folder,
        "grid": [(team, [_cell(view, team, other) for other in best]) for team in best],
        "adjusted": phrases.adjustment_notes(best, day, day),
    }
    lede = "Pick any two teams and a venue."
    if len(best) > 1:
        chance = a_chance(_neutral(view, best[0], best[1]))
        would = subject(best[0], "would")
        lede = f"{would} have {chance} against {the(best[1])} on a neutral floor. {lede}"
    yield Page(at.matchup, "matchup", "Matchup", lede, view, at.matchup, values)


def _neutral(view: LeagueView, first: Team, second: Team) -> str:
    prediction = view.forecast.predict(first.team_id, second.team_id, neutral=True)
    return formatting.percent_pair(prediction.home_win_prob)[0]


def _cell(view: LeagueView, team: Team, other: Team) -> Markup:
    return cells.BLANK if team is other else cells.compact(_neutral(view, team, other))


def as_shown(predictions: Floats) -> np.ndarray:
    """Very many predictions at once, rounded as the formatter would and packed a byte to a figure.

    The last two axes are the models, the site's own first, by chance, margin and total. They become
    one: the loser's points (0 if unknown), then each model's percent and margin.
    """
    exact = predictions.astype(float)
    chance, margin = exact[..., 0].round(6), np.rint(exact[..., 1].round(3))
    percent = cells.whole_percents(chance)
    lead = np.maximum(np.abs(margin[..., :1]), 1)
    loser = np.fmax(np.rint((exact[..., :1, 2].round(3) - lead) / 2), 0)  # 0 for a NaN.
    figures = np.concatenate([loser, percent, margin + MARGIN_OFFSET], axis=-1)
    return figures.clip(0, 255).astype(np.uint8)


def _meetings(view: LeagueView, models: list[str]) -> dict[int, list[dict[str, object]]]:
    """Each home team's games to come. Their forecasts are for their own day, so they can differ."""
    games: list[Game] = [game for game in view.forecast.upcoming if game.by_model]
    predictions = [[msgspec.structs.astuple(g.by_model[model]) for model in models] for g in games]
    figures = as_shown(np.array(predictions, float).reshape(-1, len(models), 3)).tolist()
    by_host = defaultdict(list)
    for order, (game, shown) in enumerate(zip(games, figures, strict=True)):
        by_host[game.home_id].append(
            {
                "order": order,
                "away": game.away_id,
                "neutral": game.neutral,
                "day": " · ".join(filter(None, [formatting.day(game.day), state_of(view, game)])),
                "figures": shown,
                "notes": view.adjustments_to(game),
            }
        )
    return by_host
