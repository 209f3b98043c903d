import gzip
import html
import re
import struct
from datetime import date, timedelta
from itertools import pairwise

import pytest
from msgspec import structs

from hoopcast.model.errors import UserError
from hoopcast.model.wording import formatting
from hoopcast.site_builder.addresses import Addresses
from hoopcast.site_builder.build import build_site
from hoopcast.site_builder.options import SiteOptions
from hoopcast.site_builder.pages import bracket, odds
from hoopcast.site_builder.pages.league import LeagueView
from tests.example_league import add_league, contents
from tests.site_builder.samples import NAMES, NOTE, broken_links, built, club, text_of

ODD_LEAGUES = {
    "preseason": {"played": 0},
    "one game": {"played": 1, "scheduled": 1},
    "one game to come": {"played": 0, "scheduled": 1},
    "playoffs": {"played": 30},
    "over, without playoffs": {"played": 30, "rules": ""},
    "national, with no conferences": {"rules": "national.tournament.entrants = [4]"},
    "elo": {"model": "elo"},
    "yusag": {"model": "yusag"},
    "one simulation": {"sims": 1},
}


def page_at(site, path):
    return site / path.lstrip("/")


def assert_sound(site, forecast):
    for file in (site / forecast.league).rglob("*.html"):
        page = file.read_text()
        earlier = file.parent.name == "odds" and date.fromisoformat(file.stem)
        if file.parent.name == "games" and file.stem != "index":
            games = [game for game in forecast.games if str(game.day) == file.stem]
            earlier = all(game.played for game in games) and games[0].day
        notes = set(re.findall(r"(?:Data|Simulated season: made-up games) through [^<.]+", page))
        assert notes == {forecast.data_through(earlier or forecast.through)}, file
        assert not re.search(r"[> \"(:](None|nan|Undefined)\b(?!:| has)", page), file


def test_no_link_is_broken_and_every_page_is_dated(site, forecasts):
    assert not broken_links(site)
    for forecast in forecasts.values():
        assert_sound(site, forecast)
        assert all(
            forecast.data_note in (site / f).read_text() for f in ("index.html", "methods.html")
        )


@pytest.mark.parametrize("case", ODD_LEAGUES)
def test_a_league_of_ones_own_in_every_state(tmp_path, case):
    forecast = club(**ODD_LEAGUES[case])
    site = built(tmp_path / "site", forecast)
    assert not broken_links(site)
    assert_sound(site, forecast)
    rankings, team = (text_of(site / "club" / p) for p in ("rankings.html", "teams/sum-a1-co.html"))
    assert ("Offense" in team) == ("Off." in rankings) == (forecast.model != "elo")
    assert forecast.sides_note in rankings
    assert forecast.sides_note in team
    assert ("Next season" in rankings) == (forecast.phase == "final")
    assert "Simulated" not in (site / "index.html").read_text()


@pytest.mark.parametrize(
    ("league", "as_of", "says"),
    [
        (
            "ncaam",
            "2026-03-16",
            {"bracket": "Opening round", "conferences/ivy": "Pennsylvania has won"},
        ),
        ("wnba", None, {"index": "won the 2026 title", "teams/chicago-sky": "Elo through the"}),
    ],
)
def test_real_seasons(tmp_path, real_forecast, league, as_of, says):
    forecast = real_forecast(league, as_of)
    site = built(tmp_path / "site", forecast)
    assert not broken_links(site)
    assert_sound(site, forecast)
    assert all(text in text_of(site / league / f"{page}.html") for page, text in says.items())


def test_the_first_load_is_under_150_kb(site):
    def size(*files):
        return sum(len(gzip.compress(file.read_bytes())) for file in files)

    apart = ("teams.js", "bracket.js")
    shared = size(*(file for file in (site / "assets").iterdir() if file.name not in apart))
    filled = [site / "assets/bracket.js", site / "ncaam/bracket.html", site / "ncaam/bracket.js"]
    assert shared + size(*filled) < 150_000
    largest = sorted(site.rglob("*.html"), key=lambda file: file.stat().st_size)[-10:]
    opponents = size(*list(site.glob("ncaam/matchups/*/*.js"))[:2])
    assert shared + opponents + max(map(size, largest)) < 150_000
    details = sorted(map(size, site.glob("*/games/details/*.js")))[-2:]
    assert shared + sum(details) + max(map(size, site.glob("*/games/*.html"))) < 150_000


def test_a_second_build_writes_nothing(tmp_path):
    site = built(tmp_path / "site", club())
    assert build_site([club()], site, SiteOptions()) == []


def test_a_dropped_league_leaves_nothing_behind(tmp_path):
    site = built(tmp_path / "site", club(), structs.replace(club(), league="assets"))
    built(site, club())
    assert not list(site.glob("assets/**/*.html"))
    assert not broken_links(site)


def test_names_stay_text_and_get_pages_of_their_own(site):
    pages = {page_at(site, Addresses(club()).team(team_id)) for team_id in range(1, 7)}
    assert {re.search(r"<title>(.*?) ·", page.read_text())[1] for page in pages} == {
        html.escape(name).replace("&quot;", "&#34;") for name in NAMES
    }
    for file in [site / "index.html", *site.glob("club/**/*.html")]:
        assert not re.search("<img|<b>Captain|</script>{", file.read_text())


def test_an_adjustment_shows_wherever_it_changes_a_number(site):
    at = Addresses(club())
    game = next(game for game in club().upcoming if game.adjustment)
    opponent = at.team(game.home_id + game.away_id - 2)
    pages = ["/index.html", at.odds, at.standings, at.bracket, at.matchup, at.team(2), opponent]
    assert all(NOTE in text_of(page_at(site, path)) for path in [*pages, at.day(game.day)])
    assert NOTE not in text_of(page_at(site, at.day(club().games[0].day)))


def test_only_what_is_proved_looks_certain(site, forecasts, tmp_path):
    table = (
        (site / "ncaam" / "index.html").read_text().partition("<tbody")[2].partition("</table")[0]
    )
    assert any(team.odds["postseason"] == 1 for team in forecasts["ncaam"].teams)
    assert "&gt;99%" in table
    assert not re.search(">(✓|100%|0%)<", table)
    playoffs = built(tmp_path / "site", club(played=30))
    assert "Make playoffs ✓" in text_of(page_at(playoffs, Addresses(club()).team(1)))
    assert "Make playoffs —" in text_of(page_at(playoffs, Addresses(club()).team(6)))


def test_a_field_without_a_bubble_names_no_last_team_in(forecasts):
    projected = forecasts["ncaam"]
    ledes = [
        next(bracket.pages(LeagueView(forecast))).lede
        for forecast in (projected, structs.replace(projected, bubble=None))
    ]
    assert ["the last team in" in lede for lede in ledes] == [True, False]


def test_caveats_are_shown(tmp_path):
    forecast = structs.replace(club(), notes=["The schedule is short."], feed_problem="Feed down.")
    site = built(tmp_path / "site", forecast)
    for page in ("index", "bracket", "standings", "teams/sum-a1-co"):
        said = text_of(site / "club" / f"{page}.html")
        assert "Feed down." in said
        assert "is assumed" in said
        assert page == "standings" or "The schedule is short." in said


def test_earlier_odds_are_those_of_their_day_and_are_marked(site):
    then = club().odds_history[1]
    said = text_of(page_at(site, Addresses(club()).earlier_odds(then.through)))
    assert "Reconstructed" in said
    chances = [then.rows[key][2] for key in club().outcomes]
    assert " ".join(formatting.percent(round(float(chance), 6)) for chance in chances) in said


def test_earlier_odds_show_what_was_proved_on_their_day(tmp_path):
    forecast = club(played=29)
    site, at = built(tmp_path / "site", forecast), Addresses(forecast)
    eve, *_, late, _ = forecast.odds_history
    tables = [page_at(site, at.earlier_odds(then.through)).read_text() for then in (eve, late)]
    assert [(">✓<" in table, ">—<" in table) for table in tables] == [(False, False), (True, True)]


def test_daily_forecasts_are_thinned_to_weeks(tmp_path):
    today = club().odds_history[-1]
    days = [structs.replace(today, through=today.through - timedelta(n)) for n in range(70, -1, -1)]
    site = built(tmp_path / "site", structs.replace(club(), odds_history=days))
    said = {file.stem: text_of(file) for file in site.glob("club/odds/*.html")}
    assert sorted(said) == [str(then.through) for then in days[:-1]]
    assert 10 <= sum("Forecast from" in text for text in said.values()) <= 14
    assert "All odds on Dec 31" in said["2030-01-03"]
    assert formatting.percent(max(t.odds["champion"] for t in club().teams)) in said["2030-01-03"]
    assert not broken_links(site)


def test_published_forecasts_are_scored_apart(site):
    published, reconstructed = text_of(site / "club" / "record.html").split(" Reconstructed ", 1)
    assert formatting.decimal(club().published[2030].log_loss, 3) in published
    assert formatting.decimal(club().reconstructed["elo"].log_loss, 3) in reconstructed


def test_links_unfurl(site):
    page = (site / "ncaam" / "teams" / "yale.html").read_text()
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"].startswith("Yale")
    assert tags["description"].startswith("Simulated season. Yale is")
    assert html.unescape(tags["description"]).split(". ")[1] in text_of(
        site / "ncaam/teams/yale.html"
    )
    assert tags["image"].startswith("https://example.org/hoops/ncaam/preview.png")
    assert struct.unpack(">II", (site / "ncaam" / "preview.png").read_bytes()[16:24]) == (1200, 630)


def test_a_site_with_no_address_neither_names_nor_draws_a_preview(tmp_path):
    site = built(tmp_path, club())
    assert "preview.png" not in (site / "club" / "index.html").read_text()
    assert not (site / "club" / "preview.png").exists()


def test_home_has_the_featured_team_and_leagues_in_season_first(site, tmp_path, caplog):
    assert "Featured · Men Yale" in text_of(site / "index.html")
    over = structs.replace(club(played=30, rules=""), league="over", league_name="Finished")
    said = text_of(built(tmp_path / "site", over, club(), featured="Nobody") / "index.html")
    assert said.index("Club <&>") < said.index("Finished")
    assert "'Nobody' is not one team or conference" in caplog.text


def test_the_operators_settings_and_overrides(home, hoopcast, tmp_path):
    add_league(home, hoopcast)
    settings = 'leagues = ["club"]\n[site]\ntitle = "A&B"\naccent = "#00356b"\nfeatured = "Anchors"'
    (home.path / "hoopcast.toml").write_text(settings)
    (home.path / "templates" / "styles").mkdir(parents=True)
    (home.path / "templates" / "styles" / "custom.css").write_text("h1 { color: teal }")
    (home.path / "templates" / "base.html").write_text(
        '{% extends "default/base.html" %}{% block footer %}Run by the club{% endblock %}'
    )
    assert hoopcast("refresh", "--offline", "--sims", 200).exit_code == 0
    page, styles = (
        (tmp_path / "public" / f).read_text() for f in ("index.html", "assets/site.css")
    )
    assert all(text in page for text in ("A&amp;B", "Featured", "Run by the club"))
    assert "--accent-on-light:#00356b" in styles
    assert styles.endswith("h1 { color: teal }")


@pytest.mark.parametrize("mistake", ["{% if %}", "{{ nothing.here }}", '{% include "gone" %}'])
def test_a_broken_override_is_named_and_leaves_the_old_site(tmp_path, mistake):
    site = built(tmp_path / "site", club())
    before = contents(site)
    (tmp_path / "mine" / "pages").mkdir(parents=True)
    (tmp_path / "mine" / "pages" / "methods.html").write_text(f"\n{mistake}")
    with pytest.raises(UserError, match=r"methods\.html, line 2"):
        built(site, club(played=0), overrides=tmp_path / "mine")
    assert contents(site) == before


def test_an_operators_icon_and_links_in_any_style(tmp_path):
    mine = tmp_path / "mine"
    for name, text in {
        "parts/icon.svg": "<svg>{{ accent }}</svg>",
        "pages/record.html": """<a href='/methods.html'><a href="//example.org/"><a href="/">""",
    }.items():
        (mine / name).parent.mkdir(parents=True)
        (mine / name).write_text(text)
    site = built(tmp_path / "site", club(), overrides=mine, accent="#000080")
    assert (site / "assets/icon.svg").read_text() == "<svg>#000080</svg>"
    links = re.findall("href=.([^'\"]*)", (site / "club/record.html").read_text())
    assert links == ["../methods.html", "//example.org/", "../index.html"]


def test_a_color_by_name_is_refused_in_plain_words(home, hoopcast):
    home.path.mkdir()
    (home.path / "hoopcast.toml").write_text('[site]\naccent = "navy"')
    said = " ".join(hoopcast("refresh", "--offline").stderr.split())
    assert '"#000080" for navy' in said
    assert "regex" not in said


def test_long_shots_are_ordered_by_the_chances_that_show(forecasts):
    rows = [row for row, _ in next(odds.pages(LeagueView(forecasts["ncaam"]))).values["rows"]]
    long_shots = [row for row in rows if row.odds["semifinals"] < 0.01]
    assert any(row.odds["champion"] for row in long_shots)
    bids = [int(100 * row.odds["postseason"]) for row in long_shots]
    assert all(bid >= after for bid, after in pairwise(bids))
