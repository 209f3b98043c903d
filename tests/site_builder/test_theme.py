"""Templates print their values exactly as plain Jinja would."""

import pytest
from jinja2 import DictLoader, Environment, UndefinedError
from markupsafe import Markup

from hoopcast.site_builder import theme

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
