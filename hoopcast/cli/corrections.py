"""The operator's word over the feeds': `hoopcast correct` and `hoopcast adjust`."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec

import click

from hoopcast.home import Home
from hoopcast.store import Correction, Source, Store
from model.errors import UserError
from model.leagues import League

if TYPE_CHECKING:
    from hoopcast.store.lookup import FoundGame

Given = ParamSpec("Given")

LARGEST_ADJUSTMENT = 50  # Points a game. More than separates the best team from the worst.
DAY = click.DateTime(["%Y-%m-%d"])
POINTS = click.IntRange(0, 300)

day_argument = click.argument("day", type=DAY, metavar="DATE")
game_option = click.option("--game", type=click.IntRange(1), help="Which of a doubleheader.")


def in_league(
    command: Callable[Concatenate[Store, League, Given], None],
) -> Callable[..., None]:
    """Give a command `--league`, and call it with the open store and that league."""

    @click.option("--league", "league_key", help="Default: `default_league` in the settings.")
    @wraps(command)
    def opened(league_key: str | None, *given: Given.args, **named: Given.kwargs) -> None:
        home = Home.from_environment()
        key = league_key or home.settings.default_league
        if key is None:
            raise UserError("Name the league with --league.")
        league = home.league(key)
        with Store(home.database) as store, store.transaction():
            command(store, league, *given, **named)

    return opened


def confirm(message: str) -> None:
    click.echo(f"{message} The forecast follows at the next refresh.", err=True)


def show_list(lines: dict[int, str], what: str) -> None:
    for number, line in lines.items():
        click.echo(f"{number:>3}  {line}")
    if not lines:
        click.echo(f"There are no {what}.", err=True)


def numbered(lines: dict[int, str], number: int, what: str) -> str:
    if number not in lines:
        raise UserError(f"There is no {what} {number}. The `list` command shows the numbers.")
    return lines[number]


@click.group()
def correct() -> None:
    """Correct a score or a site, or void a game. No fetch or import undoes it."""


def _find(
    store: Store, league: League, day: datetime, teams: tuple[str, str], number: int | None
) -> FoundGame:
    from hoopcast.store.lookup import Lookup

    return Lookup(store, league, day.date()).game(*teams, number)


def _correct(store: Store, league: League, correction: Correction) -> None:
    confirm(f"Correction {store.correct(league.key, correction)}: {correction.description}.")


@correct.command()
@day_argument
@click.argument("team")
@click.argument("points", type=POINTS)
@click.argument("opponent")
@click.argument("opponent_points", type=POINTS)
@click.option("--forfeit", is_flag=True, help="It counts in the record, but is not rated.")
@game_option
@in_league
def score(
    store: Store,
    league: League,
    day: datetime,
    team: str,
    points: int,
    opponent: str,
    opponent_points: int,
    forfeit: bool,
    game: int | None,
) -> None:
    """Set a final score: 2027-01-09 Yale 74 Harvard 70."""
    if points == opponent_points:
        raise UserError("A game cannot end in a tie.")
    found = _find(store, league, day, (team, opponent), game)
    text = f"{day.date()} {found.names[0]} {points}, {found.names[1]} {opponent_points}"
    correction = Correction(
        "forfeit" if forfeit else "final",
        found.game_key,
        *found.team_ids,
        text + " by forfeit" * forfeit,
        points,
        opponent_points,
    )
    _correct(store, league, correction)


@correct.command()
@day_argument
@click.argument("team")
@click.argument("opponent")
@click.argument("where", type=click.Choice(["home", "away", "neutral"]))
@game_option
@in_league
def site(
    store: Store,
    league: League,
    day: datetime,
    team: str,
    opponent: str,
    where: str,
    game: int | None,
) -> None:
    """Say where TEAM plays: 2027-01-09 Yale Harvard neutral."""
    found = _find(
        store, league, day, (opponent, team) if where == "away" else (team, opponent), game
    )
    (host, guest), neutral = found.names, where == "neutral"
    text = f"{host} and {guest} on a neutral floor" if neutral else f"{guest} at {host}"
    correction = Correction(
        "neutral" if neutral else "hosted", found.game_key, *found.team_ids, f"{day.date()} {text}"
    )
    _correct(store, league, correction)


@correct.command()
@day_argument
@click.argument("teams", nargs=2, metavar="TEAM OPPONENT")
@game_option
@in_league
def void(
    store: Store, league: League, day: datetime, teams: tuple[str, str], game: int | None
) -> None:
    """Leave a game out of ratings, records and the schedule."""
    found = _find(store, league, day, teams, game)
    text = f"{day.date()} {' against '.join(found.names)} is void"
    _correct(store, league, Correction("void", found.game_key, *found.team_ids, text))


def _corrections(store: Store, league: League) -> dict[int, str]:
    return {number: made.description for number, made in store.corrections(league.key).items()}


@correct.command("list")
@in_league
def list_corrections(store: Store, league: League) -> None:
    """Show the corrections, with their numbers."""
    show_list(_corrections(store, league), "corrections")


@correct.command()
@click.argument("number", type=int)
@in_league
def undo(store: Store, league: League, number: int) -> None:
    """Take a correction back."""
    text = numbered(_corrections(store, league), number, "correction")
    store.undo_correction(league.key, number)
    confirm(f"Undone: {text}.")


@click.group()
def adjust() -> None:
    """Make a team some points better or worse between two dates, as for an injury."""


# Unknown options pass as arguments, so that -4 is a number.
@adjust.command(context_settings={"ignore_unknown_options": True})
@click.argument("team")
@click.argument("points", type=float)
@click.argument("days", type=DAY, nargs=2, metavar="FIRST_DATE LAST_DATE")
@click.option("--note", required=True, help="The reason. Readers see it.")
@in_league
def add(
    store: Store,
    league: League,
    team: str,
    points: float,
    days: tuple[datetime, datetime],
    note: str,
) -> None:
    """Add points to a team's margin: Yale -4 2027-01-09 2027-01-31 --note "Guard injured"."""
    import pandas as pd

    from hoopcast.store.lookup import Lookup

    first, last = days
    if last < first:
        raise UserError(f"The last date, {last.date()}, is before the first.")
    if not 0 < abs(points) <= LARGEST_ADJUSTMENT:
        raise UserError(f"POINTS must be within {LARGEST_ADJUSTMENT} of zero, and not zero.")
    lookup = Lookup(store, league, first.date())
    team_id = lookup.member(team)
    row = {"team_id": team_id, "first_day": first, "last_day": last, "points": points, "note": note}
    store.save(league.key, {"adjustments": pd.DataFrame([row])}, Source.FILE)
    confirm(f"{lookup.name(team_id)} {points:+g} from {first.date()} through {last.date()}.")


def _adjustments(store: Store, league: League) -> dict[int, str]:
    from hoopcast.store.lookup import Lookup

    rows = store.table(league.key, "adjustments").fillna({"note": ""}).to_dict("records")
    if not rows:
        return {}
    lookup = Lookup(store, league, max(row["last_day"] for row in rows).date())
    return {
        number: f"{lookup.name(row['team_id'])} {row['points']:+g} from "
        f"{row['first_day'].date()} through {row['last_day'].date()}: {row['note']}"
        for number, row in enumerate(rows, 1)
    }


@adjust.command("list")
@in_league
def list_adjustments(store: Store, league: League) -> None:
    """Show the adjustments, with their numbers."""
    show_list(_adjustments(store, league), "adjustments")


@adjust.command()
@click.argument("number", type=int)
@in_league
def remove(store: Store, league: League, number: int) -> None:
    """Remove an adjustment. Those after it move up a number."""
    text = numbered(_adjustments(store, league), number, "adjustment")
    store.remove_adjustment(league.key, number - 1)
    confirm(f"Removed: {text}.")


COMMANDS = [correct, adjust]
