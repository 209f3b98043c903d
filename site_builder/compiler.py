"""Compiles Jinja templates to quicker Python than Jinja's own, which prints the same text.

A site prints a million values, and Jinja's care over each is half of the time that this takes.
"""

# ruff: noqa: N802 (The methods' names are Jinja's.)

from pathlib import Path

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from hoopcast import templates

TEMPLATES = Path(templates.__file__).parent


def escaped(value: object) -> str:
    """A value as HTML: the text that `markupsafe.escape` gives, but seldom in a new `Markup`."""
    if type(value) is str:
        plain = not ("<" in value or ">" in value or "&" in value or '"' in value or "'" in value)
        return value if plain else escape(value)
    if type(value) is Markup:
        return value
    return str(value) if type(value) is int or type(value) is float else escape(value)


class Compiler(CodeGenerator):
    """Each method writes the Python for one part of a template.

    In the shipped templates a dot and a call are Python's own, so read a dict as `odds["final"]`.
    The operator's templates keep all of Jinja's rules.
    """

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        self._is_shipped = Path(self.filename or "").is_relative_to(TEMPLATES)
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")
        self.writeline("from operator import call")

    def visit_For(self, node: nodes.For, frame: Frame) -> None:
        """Join what a loop prints, or each scrap would pass through every template around it."""
        if frame.buffer is not None:
            super().visit_For(node, frame)
            return
        self.buffer(frame := frame.copy())
        super().visit_For(node, frame)
        self.writeline(f"yield concat({frame.buffer})")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if not self._is_shipped:
            super().visit_Getattr(node, frame)
            return
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if forward_caller or not self._is_shipped:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame)
        self.write(")")
