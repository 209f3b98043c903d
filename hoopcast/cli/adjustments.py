"""`hoopcast adjust`: raise or lower a team's rating for a time."""

from datetime import datetime

import click

from hoopcast.cli.editing import DAY, checked_note, in_league, in_order, numbered, show_list
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import League
from hoopcast.store import Source, Store

LARGEST_ADJUSTMENT = 50  # Points a game. More than separates the best team from the worst.


@click.group()
def adjust() -> None:
    """Make a team some points better or worse between two dates. For an absence, use `out`."""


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
) -> str:
    """Add points to a team's margin: Yale -4 2027-01-09 2027-01-31 --note "Guard injured"."""
    import pandas as pd

    from hoopcast.store.lookup import Lookup

    (first, last), note = in_order(days), checked_note(note)
    if not 0 < abs(points) <= LARGEST_ADJUSTMENT:
        raise UserError(f"POINTS must be within {LARGEST_ADJUSTMENT} of zero, and not zero.")
    lookup = Lookup(store, league, first.date())
    team_id = lookup.member(team)
    row = {"team_id": team_id, "first_day": first, "last_day": last, "points": points, "note": note}
    store.save(league.key, {"adjustments": pd.DataFrame([row])}, Source.FILE)
    return f"{lookup.name(team_id)} {points:+g} from {first.date()} through {last.date()}."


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
def remove(store: Store, league: League, number: int) -> str:
    """Remove an adjustment. Those after it move up a number."""
    text = numbered(_adjustments(store, league), number, "adjustment")
    store.remove_adjustment(league.key, number - 1)
    return f"Removed: {text}."


COMMANDS = [adjust]
