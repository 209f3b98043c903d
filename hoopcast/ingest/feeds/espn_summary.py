"""Reading ESPN's summary of a game as rows of the release files' box scores."""

from dataclasses import dataclass, field
from typing import Annotated

import msgspec

from hoopcast.ingest.feeds.catalog import Coverage
from hoopcast.ingest.feeds.client import Client
from hoopcast.ingest.feeds.espn import EspnObject, EspnTeam, GameStatus, Id, Row, read_resource


class Statistic(EspnObject, frozen=True):
    """One of a team's totals in a summary."""

    name: str
    display_value: str = ""


class TeamBox(EspnObject, frozen=True):
    """One team's totals in a summary."""

    team: EspnTeam
    home_away: str | None = None
    statistics: tuple[Statistic, ...] = ()


class Athlete(EspnObject, frozen=True):
    """A player in a summary. Some of an outsider's have no id."""

    id: Id | None = None
    display_name: str | None = None


class PlayerLine(EspnObject, frozen=True):
    """One player's line in a box score."""

    athlete: Athlete = Athlete()
    starter: bool | None = None
    did_not_play: bool | None = None
    stats: tuple[str, ...] = ()


class PlayerTable(EspnObject, frozen=True):
    """A team's player lines, and the names of their columns."""

    keys: tuple[str, ...] = ()
    athletes: tuple[PlayerLine, ...] = ()


class TeamPlayers(EspnObject, frozen=True):
    """One team's player box score."""

    team: EspnTeam
    statistics: tuple[PlayerTable, ...] = ()


class Boxscore(EspnObject, frozen=True):
    """Both teams' totals and player lines."""

    teams: tuple[TeamBox, ...] = ()
    players: tuple[TeamPlayers, ...] = ()


class SummaryCompetition(EspnObject, frozen=True):
    """The state of the game when ESPN made the summary."""

    status: GameStatus


class SummaryHeader(EspnObject, frozen=True):
    """The part of a summary that describes the game."""

    competitions: Annotated[list[SummaryCompetition], msgspec.Meta(min_length=1)]


class Summary(EspnObject, frozen=True):
    """ESPN's `summary` resource: one game in full."""

    header: SummaryHeader
    boxscore: Boxscore


@dataclass(frozen=True)
class BoxRows:
    """Box scores as rows of the release files' team box and player box tables."""

    teams: list[Row] = field(default_factory=list)
    players: list[Row] = field(default_factory=list)


def read_box(client: Client, coverage: Coverage, game_id: int, season: int) -> BoxRows:
    """One final's box score. It has no rows while ESPN's copy is from mid-game."""
    summary = read_resource(client, coverage, f"summary?event={game_id}", Summary)
    if summary.header.competitions[0].status.type.name != "STATUS_FINAL":
        return BoxRows()
    game: Row = {"game_id": game_id, "season": season}
    teams = [
        _release_columns({figure.name: figure.display_value for figure in side.statistics})
        | {"team_id": side.team.id, "team_home_away": side.home_away, **game}
        for side in summary.boxscore.teams
    ]
    players = [
        _release_columns(dict(zip(table.keys, line.stats, strict=False)))
        | {"athlete_id": line.athlete.id, "athlete_display_name": line.athlete.display_name}
        | {"starter": line.starter, "did_not_play": line.did_not_play}
        | {"team_id": side.team.id, **game}
        for side in summary.boxscore.players
        for table in side.statistics
        for line in table.athletes
    ]
    return BoxRows(teams, players)


def _release_columns(figures: dict[str, str]) -> Row:
    """The release files' names are ESPN's in snake case. Shooting is a pair, as "27-60"."""
    row: Row = {}
    for names, values in figures.items():
        pairs = zip(names.split("-"), values.split("-", names.count("-")), strict=False)
        for name, value in pairs:
            row["".join(f"_{c.lower()}" if c.isupper() else c for c in name)] = value
    return row
