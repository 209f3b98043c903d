"""The files that every page shares: one style sheet, one script, the fonts and the search index."""

from collections.abc import Sequence

from jinja2 import BaseLoader, Environment, TemplateError

from hoopcast.model.errors import UserError
from hoopcast.site_builder.colors import ACCENT, accent_shades
from hoopcast.site_builder.options import SiteOptions
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import File, data_script
from hoopcast.site_builder.theme import TEMPLATES, environment

STYLES = (
    "base",
    "masthead",
    "controls",
    "tables",
    "games",
    "game",
    "charts",
    "live",
    "what-if",
    "bracket",
    "tools",
    "custom",
)
SCRIPTS = (
    "common",
    "address",
    "names",
    "times",
    "search",
    "lists",
    "game",
    "live",
    "matchup",
)
GAME_MODEL = [
    f"simulator/{name}" for name in ("random", "matrices", "hidden-strengths", "game-model")
]
# Each of these is loaded only by the pages that have its tool.
TOOL_SCRIPTS = {
    "what-if.js": (
        *GAME_MODEL,
        *(f"simulator/{name}" for name in ("standings", "knockout", "committee", "seasons")),
        *(f"what-if/{name}" for name in ("picks", "results", "tool")),
    ),
    "bracket.js": (
        *GAME_MODEL,
        *(f"bracket/{name}" for name in ("picks", "odds", "display", "tool")),
    ),
}


def assets(views: Sequence[LeagueView], loader: BaseLoader, options: SiteOptions) -> list[File]:
    accent = options.accent or ACCENT
    shades = "".join(f"--{name}:{shade};" for name, shade in accent_shades(accent).items())
    styles = _joined(loader, [f"styles/{name}.css" for name in STYLES])
    scripts = _joined(loader, [f"scripts/{name}.js" for name in SCRIPTS])
    tools = {
        file: _joined(loader, [f"scripts/{name}.js" for name in names])
        for file, names in TOOL_SCRIPTS.items()
    }
    fonts = [*sorted((TEMPLATES / "fonts").glob("*.woff2")), TEMPLATES / "fonts" / "OFL.txt"]
    return [
        File("/assets/site.css", f":root{{{shades}}}\n{styles}".encode()),
        File("/assets/site.js", scripts.encode()),
        *(
            File(f"/assets/{file}", f'"use strict";\n{tool}'.encode())
            for file, tool in tools.items()
        ),
        File("/assets/icon.svg", _icon(loader, accent).encode()),
        File("/assets/teams.js", data_script(_search_index(views))),
        *(File(f"/assets/{font.name}", font.read_bytes()) for font in fonts),
    ]


def _icon(loader: BaseLoader, accent: str) -> str:
    try:
        return environment(loader).get_template("parts/icon.svg").render(accent=accent)
    except (TemplateError, UnicodeDecodeError) as error:
        raise UserError(f"templates/parts/icon.svg: {error}") from error


def _joined(loader: BaseLoader, names: list[str]) -> str:
    try:
        return "\n".join(loader.get_source(Environment(), name)[0] for name in names)
    except UnicodeDecodeError as error:
        raise UserError(f"A style sheet or script in templates/ is not UTF-8: {error}") from error


def _search_index(views: Sequence[LeagueView]) -> list[dict[str, object]]:
    """The teams and conferences that the search box finds, in an order that no result changes."""
    entries: list[dict[str, object]] = []
    for view in views:
        forecast = view.forecast
        places = [
            (t.name, [t.abbreviation, t.nickname, *t.aliases], view.at.team(t.team_id))
            for t in forecast.teams
        ] + [
            (table.name, [table.short_name], view.at.table(table.key))
            for table in forecast.tables
            if forecast.has_conferences
        ]
        entries += [
            {
                "name": name,
                "also": [other for other in others if other and other != name],
                "league": forecast.league_short_name,
                "path": path.lstrip("/"),
            }
            for name, others, path in places
        ]
    return entries
