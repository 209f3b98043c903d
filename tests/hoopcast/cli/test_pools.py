import json

import pandas as pd
import pytest

from hoopcast.home.saved_forecasts import SavedForecasts

NAMES = ["Mémber 1", "Member 2, Jr."]


@pytest.fixture
def links(home, hoopcast, demo_forecasts):
    SavedForecasts(home).save(demo_forecasts["wnba"], experiment=False)
    fills = [("--fill", "chalk"), ("--fill", "pool", "--pool-size", "500")]
    return [json.loads(hoopcast("bracket", *fill, "--json").stdout)["link"] for fill in fills]


def scored(hoopcast, path, *options):
    result = hoopcast("pool", path, "--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_fill_links_to_the_site_once_it_has_an_address(links, hoopcast, monkeypatch):
    assert links[0].startswith("wnba/bracket.html#bracket=wnba.")
    assert links[0] != links[1]
    monkeypatch.setenv("HOOPCAST_URL", "https://example.org/hoops/")
    assert (
        f"\nhttps://example.org/hoops/{links[0]}\n" in hoopcast("bracket", "--fill", "chalk").stdout
    )
    assert hoopcast("bracket", "--fill", "pool", "--pool-size", "1").exit_code == 2


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        (
            "utf-8-sig",
            'Office pool\r\n\r\nName,Bracket\r\n{0},{2}\r\n"{1}",{3}\r\n,\r\nTotal,2\r\n',
        ),
        ("cp1252", "link;Entrant;Paid\n{2};{0};yes\nlink;Entrant;Paid\n {3} ;{1};no\n"),
        (
            "utf-16",
            "Timestamp\tBracket name\tYour name\tYour link\nMon\ta\t{0}\t{2}\nTue\tb\t{1}\t{3}",
        ),
        ("utf-8", '{0},{2}\n"{1}",{3}\n'),
        ("xlsx", ""),
    ],
)
def test_sheets_as_people_save_them(links, hoopcast, tmp_path, encoding, text):
    clean = pd.DataFrame({"name": NAMES, "bracket": links})
    clean.to_csv(tmp_path / "clean.csv", index=False)
    if text:
        (path := tmp_path / "pool.csv").write_bytes(text.format(*NAMES, *links).encode(encoding))
    else:
        with pd.ExcelWriter(path := tmp_path / "pool.xlsx") as book:
            pd.DataFrame({"Rules": ["No money"]}).to_excel(book, sheet_name="Rules")
            clean.to_excel(book, sheet_name="Entries", startrow=2)
    expected = scored(hoopcast, tmp_path / "clean.csv")["entries"]
    assert scored(hoopcast, path)["entries"] == expected
    assert {entry["name"] for entry in expected} == set(NAMES)
    assert [entry["points"] for entry in expected] == [0, 0]
    assert sum(entry["chance"] for entry in expected) == pytest.approx(1)


def test_bad_rows_are_named(links, hoopcast, tmp_path):
    path, good = tmp_path / "pool.csv", links[0]
    for rows, causes in [
        (
            f"a,{good.partition('#')[0]}\nb,{good}\nc,{good[:-2]}",
            ["Line 2, 'a'", "Line 4, 'c'", "incomplete"],
        ),
        (f"a,{good}\nb,{good}\nc,{good.replace('=wnba', '=ncaam')}", ["Line 4", "another bracket"]),
        (f"a,{good}\nb,{good}\nMember 2, Jr.,{good}", ["line 4", "quotation marks"]),
        (f"a,{good.replace('=wnba.20', '=wnba.19')}", ["The links are for wnba.19"]),
        (f"a,{good.replace('=wnba', '=ncaam')}", ["has no forecast"]),
        ("", ["no row with a name"]),
    ]:
        path.write_text(f"name,bracket\n{rows}\n")
        result = hoopcast("pool", path)
        assert result.exit_code == 2
        assert all(cause in result.stderr for cause in causes), result.stderr
    path.write_text(f"name,bracket\na,{good}\nlate,\n")
    alone, bonus = scored(hoopcast, path), scored(hoopcast, path, "--seed-bonus")
    assert "Lines left out, with no link: 3 (late)." in alone["notes"]
    assert [each["entries"][0]["most_possible"] for each in (alone, bonus)] == [12, 12 + 10 + 3 + 1]


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_a_sheet_past_a_limit_is_refused(hoopcast, tmp_path, monkeypatch):
    rows = pd.DataFrame({"name": "member", "bracket": ["wnba.2027.5a"] * 1000})
    rows.to_excel(path := tmp_path / "pool.xlsx")
    monkeypatch.setattr("hoopcast.ingest.pool_sheet.MOST_ENTRIES", 999)
    assert "limit of 999 entries" in hoopcast("pool", path).stderr
    # A workbook is a zip file, which may unpack to very much more than its size.
    monkeypatch.setattr("hoopcast.ingest.pool_sheet.MOST_BYTES", 2 * path.stat().st_size)
    assert " bytes" in hoopcast("pool", path).stderr
