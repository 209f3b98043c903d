"""What the commands that edit the store share: `correct`, `adjust`, `out` and `franchise`."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Concatenate, ParamSpec

import click

from hoopcast.home import Home
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import League
from hoopcast.store import Store

Given = ParamSpec("Given")

DAY = click.DateTime(["%Y-%m-%d"])
LONGEST_NOTE = 200  # Characters. Readers see it beside a team's or a player's name.


def in_league(
    command: Callable[Concatenate[Store, League, Given], str | None],
) -> Callable[..., None]:
    """Give a command `--league`, and call it with the open store and that league.

    A command that changes something returns what, which is said only once it is saved.
    """

    @click.option("--league", "league_key", help="Default: `default_league` in the settings.")
    @wraps(command)
    def opened(league_key: str | None, *given: Given.args, **named: Given.kwargs) -> None:
        home = Home.from_environment()
        key = league_key or home.settings.default_league
        if key is None:
            raise UserError("Name the league with --league.")
        league = home.league(key)
        with Store(home.database) as store, store.transaction():
            change = command(store, league, *given, **named)
        if change:
            click.echo(f"{change} The forecast follows at the next refresh.", err=True)

    return opened


def in_order(days: tuple[datetime, datetime]) -> tuple[datetime, datetime]:
    """A first and a last date, or a `UserError` if the last is the earlier."""
    if days[1] < days[0]:
        raise UserError(f"The last date, {days[1].date()}, is before the first.")
    return days


def checked_note(text: str) -> str:
    """A `--note` on one line, or a `UserError` if it is too long or holds control characters."""
    note = " ".join(text.split())
    if len(note) > LONGEST_NOTE or not note.isprintable():
        raise UserError(f"The note must be plain text of at most {LONGEST_NOTE} characters.")
    return note


def show_list(lines: dict[int, str], what: str) -> None:
    for number, line in lines.items():
        click.echo(f"{number:>3}  {line}")
    if not lines:
        click.echo(f"There are no {what}.", err=True)


def numbered(lines: dict[int, str], number: int, what: str) -> str:
    """The line with this number in a `list` command's output, or a `UserError`."""
    if number not in lines:
        raise UserError(f"There is no {what} {number}. The `list` command shows the numbers.")
    return lines[number]
