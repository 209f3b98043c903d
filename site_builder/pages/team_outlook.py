"""What lies ahead of a team, for its page: its seed, next opponent and odds by final record."""

from typing import NamedTuple

from markupsafe import Markup

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.by_record import odds_by_record
from hoopcast.model.forecast.parts import Team
from hoopcast.model.pools.bracket import bracket_path
from hoopcast.model.race.seeds import regions_of, seed_in
from hoopcast.model.wording import formatting
from hoopcast.site_builder.pages import cells
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.wording import the

RECORD_COLUMNS = 3
RECORD_OUTCOMES = (
    "postseason",
    "title_share",
    "first_place",
    "champion",
    "auto_bid",
)  # Best first.


class KnownSeed(NamedTuple):
    """A team's seed in a bracket that is set."""

    label: str
    seed: int
    place: str  # Its region, or else the bracket.
    path: str


class RecordTable(NamedTuple):
    """A team's odds by final record."""

    keys: list[str]
    rows: list[tuple[str, str, Markup]]  # The record, its chance, and the shaded cells.
    outsider_games: int  # Still to come, and left out.


def known_seed(view: LeagueView, team: Team) -> KnownSeed | None:
    """A team's seed in the title's bracket or, until that is set, in its conference's."""
    forecast, table = view.forecast, view.tables.get(team.table)
    name = forecast.national_name if forecast.has_committee else "Playoff"
    bracket, path = forecast.title_bracket, view.at.bracket
    if bracket.projected and forecast.has_committee and table:
        name, bracket, path = table.short_name, table.bracket, bracket_path(forecast, table)
    if bracket.projected or forecast.was_abandoned(bracket) or not (line := seed_in(bracket, team)):
        return None
    place = regions_of(forecast, bracket).get(line.region or "", "Bracket")
    path += f"#team={team.team_id}"
    return KnownSeed(f"{name} seed{'' if line.real else ', estimated'}", line.seed, place, path)


def next_opponent(view: LeagueView, team: Team) -> str:
    """Whom a team meets next in a bracket that is set, if anyone, scheduled or not."""
    forecast, table = view.forecast, view.tables.get(team.table)
    brackets = [] if view.final else [*([table.bracket] if table else []), forecast.title_bracket]
    games = [
        g for each in brackets if not each.projected for g in each.paired_games if not g.decided
    ]
    if not (game := next((g for g in games if team.team_id in g.team_ids), None)):
        return ""
    opponent = sum(game.team_ids) - team.team_id
    if game.certain:
        return the(view.teams[opponent])
    before = [g for g in games if opponent in g.team_ids and g.rounds_left == game.rounds_left + 1]
    if before and before[0].certain:
        return "the winner of " + " vs. ".join(view.teams[side].name for side in before[0].team_ids)
    return "an opponent still to be decided"


def record_table(forecast: Forecast, team: Team) -> RecordTable | None:
    """None unless both the final record and something that follows from it are in doubt."""
    likely = [key for key in RECORD_OUTCOMES if 0.01 <= team.odds.get(key, 0) <= 0.99]
    wanted = list(dict.fromkeys([*filter(None, [team.goal]), *likely]))[:RECORD_COLUMNS]
    keys = [key for key in forecast.outcomes if key in wanted]
    if forecast.over or not keys or len(found := odds_by_record(forecast, team, keys)) < 2:
        return None
    rows = [
        (
            formatting.record(*record),
            formatting.percent(chance),
            Markup("".join(map(cells.shaded, map(formatting.percent, odds)))),
        )
        for record, chance, odds in found
    ]
    outsider_games = forecast.simulator.outsider_games[forecast.positions[team.team_id]]
    return RecordTable(keys, rows, int(outsider_games))
