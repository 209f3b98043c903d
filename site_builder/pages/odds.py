"""The season odds page, for today and for earlier days."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import compress

import msgspec
import numpy as np
from markupsafe import Markup

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Snapshot, Team
from hoopcast.model.questions import phrases
from hoopcast.model.wording import formatting
from hoopcast.model.wording.race_columns import is_undecided, main_columns, race_columns
from hoopcast.site_builder.pages import cells
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import Page
from hoopcast.site_builder.wording import a_chance, favorites, subject, the

CONFERENCE_KEYS = ("title_share", "conference_champion")
BRIEF_TEAMS = 10
RECENT_FORECASTS = 3  # Before these, the picker keeps one for each week.


class OddsRow(msgspec.Struct, frozen=True):
    """One team's row in the table of season odds."""

    team: Team
    rating: float
    record: tuple[float, float]  # The postseason included.
    projected: tuple[float, float]  # For the regular season.
    odds: dict[str, float]
    proved: frozenset[str]

    @property
    def projecting(self) -> bool:
        """Whether it has regular-season games left."""
        return round(sum(self.projected)) > sum(self.record)


def pages(view: LeagueView) -> Iterator[Page]:
    forecast, at = view.forecast, view.at
    keys = race_columns(forecast)
    history = [] if forecast.cancelled else forecast.odds_history[:-1]
    history = [then for then in history if then.rows.keys() >= {*keys}]
    earlier = _picked(history)
    shared = {"keys": keys, "conference_keys": CONFERENCE_KEYS, "earlier": earlier[::-1]}

    def page(path: str, lede: str, rows: list[OddsRow], snapshot: Snapshot | None) -> Page:
        main = main_columns(forecast, odds=[row.odds for row in rows])
        # The columns that a phone shows come first, or its order would look random there.
        order = [] if forecast.cancelled else [*main[::-1], *keys[::-1]]
        rows.sort(key=lambda row: _standing(row, order), reverse=True)
        shown = [(row, _heat(forecast, row, keys, main)) for row in rows]
        projecting = any(row.projecting for row in rows)
        values = shared | {
            "rows": shown,
            "main": main,
            "snapshot": snapshot,
            "projecting": projecting,
        }
        through = snapshot.through if snapshot else None
        return Page(path, "odds", _title(snapshot), lede, view, at.odds, values, through)

    yield page(at.odds, lede(forecast), [_row(team) for team in forecast.teams], None)
    whole = [snapshot.through for snapshot in earlier]
    for snapshot in history:
        if snapshot.through in whole:
            rows = _earlier_rows(view, snapshot, list(range(len(snapshot.team_ids))))
            yield page(at.earlier_odds(snapshot.through), _then(snapshot, rows), rows, snapshot)
        else:
            yield _in_brief(view, snapshot, max(day for day in whole if day < snapshot.through))


def _title(snapshot: Snapshot | None) -> str:
    return "Season odds" + (f" on {formatting.short_day(snapshot.through)}" if snapshot else "")


def _in_brief(view: LeagueView, snapshot: Snapshot, kept: date) -> Page:
    """The page that keeps a day's address good: its favorites, and a link to its week's table."""
    best = (-snapshot.rows["champion"]).argsort(kind="stable")[:BRIEF_TEAMS].tolist()
    rows, day = _earlier_rows(view, snapshot, best), snapshot.through
    values = {"snapshot": snapshot, "rows": rows, "kept": kept}
    path, said = view.at.earlier_odds(day), _then(snapshot, rows)
    return Page(path, "odds_in_brief", _title(snapshot), said, view, view.at.odds, values, day)


def _standing(row: OddsRow, keys: list[str]) -> list[float]:
    """What orders teams. Chances that show as "<1%" are level, as noise would order them."""
    odds, proved = row.odds, row.proved
    chances = [odds[key] if odds[key] >= 0.01 else -1 if key in proved else 0 for key in keys]
    return [*chances, row.rating]


def _heat(forecast: Forecast, row: OddsRow, keys: list[str], main: list[str]) -> Markup:
    """A row's shaded cells of chances."""
    cancelled = forecast.cancelled
    made = [
        cells.shaded("", key not in main)
        if cancelled and is_undecided(forecast, row.team, key)
        else cells.chance(row.odds[key], key in row.proved, key not in main)
        for key in keys
    ]
    return Markup("".join(made))


def _row(team: Team) -> OddsRow:
    projected = team.projected_wins, team.projected_losses
    return OddsRow(team, team.rating, team.overall_record, projected, team.odds, team.proved)


def _earlier_rows(view: LeagueView, snapshot: Snapshot, positions: list[int]) -> list[OddsRow]:
    """The rows of the teams at some positions in a snapshot."""
    # Rounding undoes the 32-bit storage, which would turn 1% into "<1%".
    figures = np.array(list(snapshot.rows.values()), float).T[positions].round(6).tolist()
    proofs = np.array(list(snapshot.proved.values()), bool).reshape(-1, len(snapshot.team_ids))
    wins, losses = _postseason_results(view, snapshot.through)
    rows = []
    for position, values, flags in zip(
        positions, figures, proofs.T[positions].tolist(), strict=True
    ):
        team_id, then = snapshot.team_ids[position], dict(zip(snapshot.rows, values, strict=True))
        proved = frozenset(compress(snapshot.proved, flags))
        record = then["wins"] + wins[team_id], then["losses"] + losses[team_id]
        projected = then["projected_wins"], then["projected_losses"]
        if team := view.teams.get(team_id):
            rows.append(OddsRow(team, then["rating"], record, projected, then, proved))
    return rows


def _postseason_results(view: LeagueView, through: date) -> tuple[Counter[int], Counter[int]]:
    """Wins and losses by team, up to a day. A snapshot holds those of the regular season alone."""
    games = [game for game in view.postseason_results if game.day <= through]
    return (
        Counter(game.home_id if game.home_won else game.away_id for game in games),
        Counter(game.away_id if game.home_won else game.home_id for game in games),
    )


def _picked(history: list[Snapshot]) -> list[Snapshot]:
    """The earlier forecasts that get a whole table: the latest few, and the first of each week."""
    weekly: dict[tuple[int, int], date] = {}
    for snapshot in history:
        weekly.setdefault(snapshot.through.isocalendar()[:2], snapshot.through)
    days = {*weekly.values(), *(snapshot.through for snapshot in history[-RECENT_FORECASTS:])}
    return [snapshot for snapshot in history if snapshot.through in days]


def headline(forecast: Forecast) -> str:
    """One sentence on the title race: its favorite, or how it ended."""
    if forecast.cancelled:
        return phrases.season_over(forecast)
    if champion := forecast.champion:
        return f"{subject(champion, 'won')} the {forecast.season_label} title."
    best = favorites(forecast)[0]
    opening = "start" if forecast.phase == "preseason" else "lead"
    place = "as the title favorite" if forecast.phase == "preseason" else "the title race"
    chance = a_chance(phrases.chance(best, "champion"))
    return f"{subject(best, f'{opening}s', opening)} {place}, with {chance}."


def lede(forecast: Forecast) -> str:
    if forecast.over:
        return f"{headline(forecast)} Season odds return once next season has a schedule."
    rivals = [team for team in favorites(forecast)[1:3] if team.odds["champion"] >= 0.01]
    named = [f"{the(team)} ({phrases.chance(team, 'champion')})" for team in rivals]
    verb = "comes" if len(rivals) == 1 and the(rivals[0]) == rivals[0].name else "come"
    return headline(forecast) + (f" Next {verb} {formatting.listing(named)}." if named else "")


def _then(snapshot: Snapshot, rows: list[OddsRow]) -> str:
    """The opening sentence of an earlier day's page."""
    best = max(rows, key=lambda row: row.odds["champion"])
    when = formatting.long_day(snapshot.through)
    if "champion" in best.proved:
        return f"By {when}, {the(best.team)} had won the title."
    chance = a_chance(formatting.percent(best.odds["champion"]))
    return f"On {when}, the title favorite was {the(best.team)}, with {chance}."
