"""The shipped templates, and the Jinja environment that pages and charts share."""

from functools import cache
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined

from model import formatting

# Found beside this package, as importing it by name could find a user's own `templates`.
TEMPLATES = Path(__file__).resolve().parents[1] / "templates"


def environment(loader: BaseLoader) -> Environment:
    """Escapes every value, and has each function of the formatter as a filter."""
    made = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {
        name: function
        for name, function in vars(formatting).items()
        if getattr(function, "__module__", None) == formatting.__name__
    }
    return made


@cache
def shipped() -> Environment:
    return environment(FileSystemLoader(TEMPLATES))
