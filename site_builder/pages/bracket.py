"""The bracket pages: the playoffs or the national tournament, and each conference's."""

from collections.abc import Iterator
from typing import NamedTuple

from hoopcast.model.forecast.parts import StandingsTable, Team
from hoopcast.model.pools import PoolBracket
from hoopcast.model.pools.bracket import bracket_path
from hoopcast.model.pools.chances import BracketChances
from hoopcast.model.pools.fills import Filler
from hoopcast.model.pools.scoring import right_so_far
from hoopcast.model.pools.shapes import has_tournament
from hoopcast.model.questions import phrases
from hoopcast.model.wording import formatting
from hoopcast.model.wording.race_columns import MAIN_COLUMNS
from hoopcast.site_builder.charts.brackets import BracketDrawing
from hoopcast.site_builder.pages.bracket_data import bracket_data, pool_sizes
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.odds import headline
from hoopcast.site_builder.pages.page import File, Page, data_script
from hoopcast.site_builder.wording import the


class RoundColumn(NamedTuple):
    """A column of the round-by-round table."""

    title: str
    rounds_left: int  # In the round that a team must reach; 0 for the title.
    percents: list[str]  # By line.
    extra: bool = False  # Folded away on a phone.


def pages(view: LeagueView) -> Iterator[Page | File]:
    for table in [None, *_with_tournaments(view)]:
        yield from _pages(view, table)


def _with_tournaments(view: LeagueView) -> list[StandingsTable]:
    return [table for table in view.forecast.tables if has_tournament(view.forecast, table)]


def _pages(view: LeagueView, table: StandingsTable | None) -> Iterator[Page | File]:
    """A bracket's page, and the data of its script."""
    forecast, at = view.forecast, view.at
    drawing = BracketDrawing(forecast, table)
    others = sorted((t.short_name, bracket_path(forecast, t)) for t in _with_tournaments(view))
    values: dict[str, object] = {
        "drawing": drawing,
        "table": table,
        "board": None,
        "conference_brackets": others,
    }
    if drawing.abandoned or not drawing.view.games:
        yield Page(
            at.bracket, "bracket", drawing.title, headline(forecast), view, at.bracket, values
        )
        return
    board = view.board(table)
    filler = Filler(bracket := board.bracket)
    columns = _columns(filler.chances)
    in_order = sorted(
        range(len(bracket.teams)),
        key=lambda line: (_odds(bracket, bracket.teams[line]), -bracket.teams[line].rank),
        reverse=True,
    )
    script = File(bracket.path.removesuffix("html") + "js", data_script(bracket_data(filler)))
    values |= {
        "board": board,
        "columns": columns,
        "in_order": in_order,
        "script": script,
        "pool_sizes": pool_sizes(filler),
    }
    yield Page(
        bracket.path, "bracket", drawing.title, _lede(view, bracket), view, at.bracket, values
    )
    yield script


def _odds(bracket: PoolBracket, team: Team) -> list[float]:
    return [team.odds[key] for key in bracket.outcome_keys.values()]


def _columns(chances: BracketChances) -> list[RoundColumn]:
    """A column for each round after the first, with the next one and the title kept on a phone."""
    bracket, keys = chances.bracket, dict(chances.bracket.outcome_keys)
    first, outcomes = bracket.fixtures[0].rounds_left, bracket.forecast.outcomes
    if not bracket.is_set and not bracket.table:
        keys[first] = "postseason"
    reached, may_reach = (picks.reshape(bracket.rounds, -1) for picks in right_so_far(bracket))
    # The forecast has only a conference's last two rounds.
    exits = chances.tournaments() if bracket.table and bracket.is_set else None
    columns = []
    for left in range(first, -1, -1):
        if key := keys.get(left):
            in_conference = bracket.round_name(left) if left else "Champion"
            title = in_conference if bracket.table else outcomes[key]
            percents = [phrases.chance(team, key) for team in bracket.teams]
        elif exits is not None and left < first:
            title, shares = bracket.round_name(left), (exits <= left).mean(axis=1)
            sure = reached[left] | ~may_reach[left] | [n <= left for n in bracket.first_round]
            percents = list(map(formatting.percent, shares, sure))
        else:
            continue
        columns.append(RoundColumn(title, left, percents))
    still_open = [column for column in columns if set(column.percents) - {"0%", "100%"}]
    # A handful of opening-round games is not what most readers mean by the next round.
    upcoming = [c for c in still_open if c.rounds_left != bracket.rounds or not bracket.is_set]
    main = [*upcoming[:1], columns[-1], *columns[-3:-1]]
    kept = list(dict.fromkeys(column.rounds_left for column in main))[:MAIN_COLUMNS]
    return [column._replace(extra=column.rounds_left not in kept) for column in columns]


def _lede(view: LeagueView, bracket: PoolBracket) -> str:
    forecast = view.forecast
    if not bracket.is_set and not view.final:
        top = [the(t) for t, seed in zip(bracket.teams, bracket.seeds, strict=True) if seed == 1]
        last = forecast.bubble.last_in[-1:] if forecast.bubble and not bracket.table else []
        if not forecast.has_conferences:
            last = [bracket.teams[-1].team_id]
        edge = "".join(f", with {the(view.teams[team])} the last team in" for team in last)
        verb = "seeds project" if len(top) > 1 else "seed projects"
        return f"The top {verb} to be {formatting.listing(top)}{edge}."
    if not bracket.table:
        return headline(forecast)
    favorite = max(bracket.teams, key=lambda team: _odds(bracket, team))
    if not bracket.games_left:
        return f"{favorite.name} won the tournament."
    chance = phrases.chance(favorite, "conference_champion")
    return f"{favorite.name} is the favorite to win the tournament, at {chance}."
