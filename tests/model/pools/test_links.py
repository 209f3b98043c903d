from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from hoopcast.model.data.eastern import EASTERN
from hoopcast.model.errors import UserError
from hoopcast.model.pools import (
    code_of,
    entry_from_link,
    link_of,
    pool_bracket,
    stored_entry,
)
from tests.model.pools.samples import by_clicking, random_entries

SUNDAY, SWEET_16 = "2026-03-15", "2026-03-23"


def test_every_bracket_has_links_that_read_back(demo_forecasts):
    sizes = set()
    for forecast in demo_forecasts.values():
        for table in [None, *(table for table in forecast.tables if table.bracket.games)]:
            bracket = pool_bracket(forecast, table)
            sizes.add((len(bracket.teams), len(bracket.picked)))
            for entry in random_entries(bracket, 3):
                link = link_of(bracket, entry, "https://example.org/hoops/")
                assert link.startswith(f"https://example.org/hoops/{forecast.league}/bracket")
                assert entry_from_link(bracket, link) == entry
    assert {(76, 63), (8, 7), (4, 3), (18, 17)} <= sizes


def test_a_projected_bracket_has_the_forecasts_own_games(demo_forecasts):
    bracket = pool_bracket(demo_forecasts["ncaam"])
    opening = [set(g.team_ids) for g in bracket.view.games if g.rounds_left == 7]
    assert [{bracket.teams[n].team_id for n in f.lines} for f in bracket.fixtures[:12]] == opening
    first_round = [fixture.lines for fixture in bracket.picked[:32]]
    assert {bracket.seeds[one] + bracket.seeds[other] for one, other in first_round} == {17}


def test_a_link_keeps_its_meaning_and_a_pair_is_one_pick(real_forecast):
    before, later = (pool_bracket(real_forecast("ncaaw", day)) for day in (SUNDAY, SWEET_16))
    entry = by_clicking(before, lambda sides: max(sides, key=lambda side: len(side.teams)))
    pair = before.teams_on(entry.champion)
    assert len(pair) == 2
    assert len(entry.picks) == 63
    link = link_of(before, entry)
    assert entry_from_link(later, link) == entry
    assert later.name_on(entry.champion) in {team.name for team in pair}
    alone = link.replace(f"{pair[0].team_id}x{pair[1].team_id}", str(pair[1].team_id))
    assert alone != link
    assert entry_from_link(before, alone) == entry


def test_links_that_are_refused(demo_forecasts):
    forecast = demo_forecasts["ncaam"]
    bracket = pool_bracket(forecast)
    (entry,) = random_entries(bracket, 1)
    link = link_of(bracket, entry)
    outsider = forecast.ranked[-1]
    champion = bracket.teams[entry.champion].team_id
    finalist = next(
        bracket.teams[n].team_id for left, n in entry.picks - {(2, entry.champion)} if left == 2
    )
    for bad, cause in [
        ("https://example.org/ncaam/bracket.html", "not the link"),
        (link + "0" * 5000, "not the link"),
        (link.replace("=ncaam.", "=ncaaw."), r"another bracket \(ncaaw"),
        (link.replace(str(forecast.season), "2019", 1), r"another bracket \(ncaam.2019"),
        (f"{link}{outsider.team_id}f", "is not in the"),
        (link.replace(f"{finalist}b{champion}a", f"{finalist}a{champion}a"), "has both"),
    ]:
        with pytest.raises(UserError, match=cause):
            entry_from_link(bracket, bad)
    for end in range(link.rindex(".") + 1, len(link)):
        with pytest.raises(UserError, match="incomplete"):
            entry_from_link(bracket, link[:end])
    for wrapped in (
        f" <{link}> ",
        code_of(bracket, entry),
        link.replace("#bracket=", "%23bracket%3D"),
    ):
        assert entry_from_link(bracket, wrapped) == entry


def test_a_stored_entry_outlives_a_corrected_draw(demo_forecasts):
    bracket = pool_bracket(demo_forecasts["wnba"])
    one, eight, two, seven = (bracket.teams[line].team_id for line in (0, 7, 1, 6))
    code = f"{bracket.key}.{two}c{seven}c{eight}b{one}a"
    with pytest.raises(UserError):
        entry_from_link(bracket, code)
    runs = {(3, 1), (3, 6), (3, 7), (2, 7), (3, 0), (2, 0), (1, 0)}
    assert stored_entry(bracket, code).picks == runs


def test_any_two_may_be_finalists_until_the_pairing_is_known(real_forecast):
    known = real_forecast("ncaaw", SUNDAY)
    bracket = pool_bracket(known)
    unknown = pool_bracket(
        replace(known, national=replace(known.national, semifinals_unknown=True))
    )
    chalk = by_clicking(bracket, lambda sides: min(sides, key=lambda side: side.seed))
    entry = chalk._replace(picks=chalk.picks - {(2, 1), (2, 2)} | {(2, 3)})  # Line 0 meets line 3.
    assert entry_from_link(unknown, link_of(unknown, entry)) == entry
    with pytest.raises(UserError, match="has both"):
        entry_from_link(bracket, link_of(bracket, entry))
    # Once games have been played it is too late to fill in another, so an office's sheet keeps it.
    later = pool_bracket(real_forecast("ncaaw", SWEET_16))
    assert entry_from_link(later, link_of(unknown, entry)) == entry
    with pytest.raises(UserError, match="needs two finalists"):
        entry_from_link(later, link_of(unknown, entry)[:-1] + "b")


def test_picks_game_by_game_follow_reseeding(real_forecast):
    games = []

    def underdog(sides):
        games.append(sorted(side.seed for side in sides))
        return max(sides, key=lambda side: side.seed)

    by_clicking(pool_bracket(real_forecast("wnba", "2021-09-20")), underdog)
    assert sorted(games) == sorted([[5, 8], [6, 7], [3, 8], [4, 7], [1, 8], [2, 7], [7, 8]])


def test_entries_lock_at_the_main_draws_first_tip_off(real_forecast):
    before, later = real_forecast("ncaaw", SUNDAY), real_forecast("ncaaw", SWEET_16)
    unlisted = pool_bracket(replace(before, games=[game for game in before.games if game.played]))
    assert unlisted.locks_at is None
    assert not unlisted.is_locked(datetime(2026, 3, 21, tzinfo=UTC))
    assert pool_bracket(later).is_locked(datetime(2020, 1, 1, tzinfo=UTC))
    listed = pool_bracket(later).listed_games
    assert str(listed[0].day) == "2026-03-18"  # The opening round.
    noon = datetime(2026, 3, 20, 12, tzinfo=EASTERN)
    games = [replace(game, tip_time=None) for game in listed]
    assert pool_bracket(replace(before, games=games)).locks_at == noon
    games[9] = replace(games[9], tip_time=(early := noon - timedelta(minutes=30)))
    bracket = pool_bracket(replace(before, games=games))
    assert [bracket.is_locked(early + timedelta(seconds=s)) for s in (-1, 0)] == [False, True]
