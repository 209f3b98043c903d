"""The shipped templates, and the Jinja environment that pages and charts share."""

import re
from collections.abc import MutableMapping
from functools import cache
from typing import Any

from jinja2 import BaseLoader, BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension

from hoopcast.model.wording import formatting
from hoopcast.site_builder.compiler import TEMPLATES as TEMPLATES
from hoopcast.site_builder.compiler import Compiler


class Unindented(Extension):
    """A Jinja extension that drops indentation, and the line break after a lone statement.

    Indentation would be a tenth of a site's size.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        flush = re.sub(r"(?m)^ +", "", source)
        return re.sub(r"(?m)^(\{%[^%]*?)-?%\}$", r"\1-%}", flush)


class QuickEnvironment(Environment):
    """A Jinja environment for thousands of pages. Set its globals before loading a template."""

    code_generator_class = Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Copy them, as Jinja's own `ChainMap` is searched at every include and import."""
        return {**self.globals, **(d or {})}


def environment(loader: BaseLoader, compiled: BytecodeCache | None = None) -> Environment:
    """A Jinja environment that escapes every value, with each formatting function as a filter."""
    made = QuickEnvironment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[Unindented],
        auto_reload=False,
        cache_size=-1,  # With no limit, finding a template takes no bookkeeping.
        bytecode_cache=compiled,
    )
    made.filters |= {
        name: function
        for name, function in vars(formatting).items()
        if getattr(function, "__module__", None) == formatting.__name__
    }
    return made


@cache
def shipped() -> Environment:
    """The environment of the shipped templates alone, without the operator's overrides."""
    return environment(FileSystemLoader(TEMPLATES))
