"""The chance that a team covers a point spread, as in "Yale -5.5"."""

import math
from dataclasses import replace

from hoopcast.model.forecast.margins import margin_curve
from hoopcast.model.questions import phrases
from hoopcast.model.questions.answer import Answer, DataTable, Question
from hoopcast.model.wording import formatting


def with_cover(found: Answer, team_id: int, question: Question) -> Answer:
    """Lead a matchup's answer with a team's chance of covering a line, which favorites give."""
    forecast, figures = found.forecast, found.figures
    side = 1 if figures["home_id"] == team_id else -1
    chance = figures["home_win_prob"] if side > 0 else 1 - figures["home_win_prob"]
    line = question.line or 0.0
    if question.goal == "cover":  # "Can Siena cover 28.5" has no sign.
        line = math.copysign(line, 0.5 - chance)
    covers, push = cover_chances(chance, side * figures["home_margin"], line)
    points = formatting.signed(line, 1).removesuffix(".0")
    lead = (
        f"{phrases.short_name(forecast.team(team_id))} {points}: "
        f"{formatting.percent(covers)} to cover",
        f"{formatting.percent(push)} to land on it" if push else "",
    )
    added = {"line_team_id": team_id, "line": line, "cover_prob": covers, "push_prob": push}
    return replace(
        found,
        lead=[lead, *found.lead],
        notes=["The chance to cover takes margins to follow a bell curve.", *found.notes],
        figures=figures | added,
        data=found.data and DataTable.of([{**found.data.rows[0], **added}]),
    )


def cover_chances(chance: float, margin: float, line: float) -> tuple[float, float]:
    """The chances that a side beats `line` and lands on it, from its forecast chance and margin.

    No game ends level, so a line of half a point either way is the game itself.
    """
    curve = margin_curve(chance, margin)

    def wins_by(points: int) -> float:
        """The chance of a margin of at least this many."""
        edge = 0 if points in (0, 1) else points - 0.5
        return 1 - curve.cdf(edge)

    covers = wins_by(math.floor(-line) + 1)
    return covers, wins_by(int(-line)) - covers if line == int(line) else 0.0
