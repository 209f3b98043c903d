"""Compiled templates are kept between builds, and nothing wrong with them reaches a page."""

import pytest
from jinja2 import DictLoader

from hoopcast.refresh import compiled_templates
from hoopcast.refresh.compiled_templates import CompiledTemplates
from hoopcast.site_builder import theme


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Renders a template as a new process would, and says whether it had to be compiled."""
    compiled, preprocess = [], theme.Unindented.preprocess
    monkeypatch.setattr(
        theme.Unindented, "preprocess", lambda *given: compiled.append(1) or preprocess(*given)
    )

    def render(source="<b>{{ name }}</b>"):
        compiled.clear()
        jinja = theme.environment(DictLoader({"a": source}), CompiledTemplates(tmp_path / "kept"))
        return jinja.get_template("a").render(name="A&M"), bool(compiled)

    return render


def test_a_template_is_compiled_again_only_when_it_or_the_code_changes(build, monkeypatch):
    assert [build(), build()] == [("<b>A&amp;M</b>", True), ("<b>A&amp;M</b>", False)]
    assert build("<i>{{ name }}</i>") == ("<i>A&amp;M</i>", True)
    monkeypatch.setattr(compiled_templates, "installed", lambda packages: ["an upgrade"])
    assert build("<i>{{ name }}</i>") == ("<i>A&amp;M</i>", True)


@pytest.mark.parametrize(
    "damage", [lambda kept: b"", lambda kept: kept[:-9], lambda kept: kept.replace(b"<b>", b"<u>")]
)
def test_a_damaged_file_is_made_again(build, tmp_path, damage):
    build()
    (file,) = (tmp_path / "kept").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [build(), build()] == [("<b>A&amp;M</b>", True), ("<b>A&amp;M</b>", False)]


def test_a_folder_that_cannot_be_written_is_done_without(build, tmp_path):
    (tmp_path / "kept").write_text("A file is in the way.")
    assert [build(), build()] == [("<b>A&amp;M</b>", True)] * 2
