"""`hoopcast out`: the players whom the operator knows will miss games."""

from datetime import UTC, datetime

import click

from hoopcast.cli.editing import DAY, checked_note, in_league, in_order, numbered, show_list
from hoopcast.model.data.eastern import league_day
from hoopcast.model.errors import UserError
from hoopcast.model.leagues import League
from hoopcast.store import Source, Store


class AddsByDefault(click.Group):
    """A group whose `add` command need not be named."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["add", *args])


@click.group(cls=AddsByDefault, subcommand_metavar="NAME FROM TO | COMMAND [ARGS]...")
def out() -> None:
    """Rule a player out between two dates: out "Caitlin Clark" 2027-06-01 2027-06-14."""


@out.command()
@click.argument("name")
@click.argument("days", type=DAY, nargs=2, metavar="FROM TO")
@click.option("--note", default="", help="The reason. Readers see it.")
@in_league
def add(store: Store, league: League, name: str, days: tuple[datetime, datetime], note: str) -> str:
    """Rule a player out from one date through another. The word `add` may be left out."""
    import pandas as pd

    from hoopcast.model.data.directory import UnlistedTeam, directory
    from hoopcast.model.data.known_players import known_players
    from hoopcast.model.names import PlayerResolver

    (first, last), note = in_order(days), checked_note(note)
    history = store.history(league)
    begun = [year for year in history.seasons if year <= history.league.season_of(last.date())]
    players = known_players(history, begun[-1]) if begun else []
    if not players:
        raise UserError(
            f"No {league.key} players are known by {last.date()}. Fetch or import player box "
            "scores, or weaken the team with `hoopcast adjust`."
        )
    listed = history.season(begun[-1]).teams
    teams = map(UnlistedTeam, listed.team_id.tolist(), listed.name)
    resolver = PlayerResolver(players, [*directory(league.key).values(), *teams])
    player = resolver.one(name)
    row = {
        "team_id": player.team_id,
        "player_id": player.player_id,
        "player": player.name,
        "first_day": first,
        "last_day": last,
        "note": note or None,
        "entered_on": league_day(datetime.now(UTC)),
    }
    store.save(league.key, {"ruled_out": pd.DataFrame([row])}, Source.FILE)
    return f"{resolver.label(player)} is out from {first.date()} through {last.date()}."


def _ruled_out(store: Store, league: League) -> dict[int, str]:
    rows = store.table(league.key, "ruled_out").fillna({"note": ""}).to_dict("records")
    return {
        number: f"{row['player']} from {row['first_day'].date()} through {row['last_day'].date()}"
        + (f": {row['note']}" if row["note"] else "")
        for number, row in enumerate(rows, 1)
    }


@out.command("list")
@in_league
def list_ruled_out(store: Store, league: League) -> None:
    """Show the absences that were entered, with their numbers."""
    show_list(_ruled_out(store, league), "absences")


@out.command()
@click.argument("number", type=int)
@in_league
def remove(store: Store, league: League, number: int) -> str:
    """Remove an absence. Those after it move up a number."""
    text = numbered(_ruled_out(store, league), number, "absence")
    store.remove_ruled_out(league.key, number - 1)
    return f"Removed: {text}."


COMMANDS = [out]
