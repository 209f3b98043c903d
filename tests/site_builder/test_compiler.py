"""Templates print exactly what plain Jinja would."""

import pytest
from jinja2 import DictLoader, Environment, UndefinedError
from jinja2.compiler import CodeGenerator
from markupsafe import Markup

from hoopcast.site_builder import theme
from tests.site_builder.samples import built, club

ENVIRONMENT = theme.environment  # As it is before a fixture gives it compiled templates.
SOURCE = "{% macro say(it) %}{{ it }}{% endmacro %}{{ value }} {{ say(value) }} {{ '<' ~ value }}"


@pytest.mark.parametrize(
    "value", ["Yale", *"<>&\"'", "", Markup("<b>&amp;</b>"), 3, -0.5, True, None, ["<i>"]]
)
def test_a_value_is_escaped_as_jinja_escapes_it(value):
    ours = theme.environment(DictLoader({})).from_string(SOURCE)
    assert ours.render(value=value) == Environment(autoescape=True).from_string(SOURCE).render(
        value=value
    )


def test_a_missing_value_is_an_error():
    with pytest.raises(UndefinedError):
        theme.environment(DictLoader({})).from_string("{{ value }}").render()


def test_an_operators_template_keeps_all_of_jinjas_rules(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "base.html").write_text(
        '{% extends "default/base.html" %}{% block footer %}'
        '{{ {"a": 1}.a }} {{ site.nothing is defined }}{% endblock %}'
    )
    site = built(tmp_path / "site", club(), overrides=tmp_path / "own")
    assert "<footer>\n1 False</footer>" in (site / "index.html").read_text()


def test_jinjas_own_compiler_gives_the_same_site(tmp_path, monkeypatch):
    ours = built(tmp_path / "ours", club())
    monkeypatch.setattr(theme.QuickEnvironment, "code_generator_class", CodeGenerator)
    monkeypatch.setattr(theme, "environment", lambda loader, _=None: ENVIRONMENT(loader))
    theirs = built(tmp_path / "theirs", club())
    pages = [path.relative_to(ours) for path in ours.rglob("*.html")]
    assert len(pages) > 20
    assert [p for p in pages if (ours / p).read_bytes() != (theirs / p).read_bytes()] == []
