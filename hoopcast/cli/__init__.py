"""The `hoopcast` command. Each subcommand imports what it needs when it runs, to start fast."""

import sys
from importlib import import_module
from pkgutil import iter_modules

import click

from model.errors import UserError


class Commands(click.Group):
    """Every command defined in this package's modules."""

    def __init__(self) -> None:
        super().__init__("hoopcast", help="Basketball forecasts for the WNBA and college.")
        for found in iter_modules(__path__):
            module = import_module(f"{__name__}.{found.name}")
            for command in getattr(module, "COMMANDS", ()):
                self.add_command(command)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(2)


def main() -> None:
    Commands()()
