"""The shipped templates, and the Jinja environment that pages and charts share."""

import re
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, BytecodeCache, Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from markupsafe import Markup, escape

from hoopcast import templates
from hoopcast.model.wording import formatting

TEMPLATES = Path(templates.__file__).parent


class Unindented(Extension):
    """A Jinja extension that drops indentation, and the line break after a lone statement.

    Indentation would be a tenth of a site's size.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        flush = re.sub(r"(?m)^ +", "", source)
        return re.sub(r"(?m)^(\{%[^%]*?)-?%\}$", r"\1-%}", flush)


def escaped(value: object) -> str:
    """A value as HTML: the text that `markupsafe.escape` gives.

    A site has a million values, and making a new `Markup` of each would be a third of rendering.
    """
    if type(value) is str:
        plain = not ("<" in value or ">" in value or "&" in value or '"' in value or "'" in value)
        return value if plain else escape(value)
    if type(value) is Markup:
        return value
    return str(value) if type(value) in (int, float) else escape(value)


class Compiler(CodeGenerator):
    """Jinja's compiler, but a template prints its values with `escaped`."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_For(self, node: nodes.For, frame: Frame) -> None:  # noqa: N802
        """Join what a loop prints, or each scrap would pass through every template around it."""
        if frame.buffer is not None:
            return super().visit_For(node, frame)
        self.buffer(frame := frame.copy())
        super().visit_For(node, frame)
        return self.writeline(f"yield concat({frame.buffer})")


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
