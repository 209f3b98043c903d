"""Pick'em through simcord. The River League's next games are on Monday, March 15, at 19:00."""

import re
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from hoopcast.model.live.moment import Moment
from hoopcast.model.live.record import LiveGame, LiveRecord
from tests.bot.server import controls_of, eastern, text_of, with_games

DAY = date(2027, 3, 15)
TABLES = ("members", "pickems", "offers", "picks")


@pytest.fixture
async def post(river):
    assert "Pick’em is on" in text_of(await river.manage("pickem on"))
    assert await river.tick(eastern(DAY, 8, 59)) == []
    (post,) = await river.tick(eastern(DAY, 9))
    return post


def button(post, team):
    return next(each for each in controls_of(post) if each["label"].startswith(team))


def worth(post, team):
    return int(button(post, team)["label"].rpartition("+")[2])


async def pick(river, post, team, member=None):
    clicked = await (member or river.fan).click(post, custom_id=button(post, team)["custom_id"])
    assert clicked.ephemeral
    return clicked.response.content


def game_of(river, team):
    games = river.forecasts["river"].games
    return next(g for g in games if g.day >= DAY and team in (g.home_name, g.away_name))


def rival(river, team):
    game = game_of(river, team)
    return game.away_name if game.home_name == team else game.home_name


def change(river, team, **fields):
    old = game_of(river, team)
    river.forecasts["river"] = with_games(
        river.forecasts["river"], lambda game: replace(game, **fields) if game is old else game
    )


def finish(river, winner, status="final"):
    scores = (70, 60) if game_of(river, winner).home_name == winner else (60, 70)
    change(river, winner, status=status, home_score=scores[0], away_score=scores[1])


async def points(river, name="fan", **options):
    found = re.search(
        rf"\d\. {name}\*\*\s(?:· )?(\d+) pts", text_of(await river.ask("leaderboard", **options))
    )
    return found and int(found[1])


async def test_a_day_from_its_post_to_its_results(river, post):
    assert len(controls_of(post)) == 6
    underdog = rival(river, "Otters")
    assert worth(post, underdog) > worth(post, "Otters") >= 2
    assert f"You have Otters over {underdog}" in await pick(river, post, "Otters")
    await river.restart()
    assert await river.tick(eastern(DAY, 18, 59)) == []
    await pick(river, post, underdog)
    await pick(river, post, "Otters", river.admin)
    river.now = eastern(DAY, 19)
    assert "Too late" in await pick(river, post, "Otters")

    finish(river, underdog)
    assert await river.tick(eastern(DAY, 21)) == []
    for game in river.forecasts["river"].games:
        if game.day == DAY and not game.played:
            finish(river, game.home_name)
    (results,) = await river.tick(eastern(DAY, 22))
    assert "Best of the night: fan" in text_of(results)
    assert "1 of 2 beat Hoopcast" in text_of(results)
    assert await river.tick(eastern(DAY, 23)) == []
    won = worth(post, underdog)
    assert (await points(river), await points(river, "admin")) == (won, 0)
    assert f"{won} ahead, {won} to 0" in text_of(await river.ask("picks"))
    river.now += timedelta(7)
    by_week = [await points(river, period=period) for period in ("week", "last week")]
    assert by_week == [None, won]


async def test_a_pick_is_private_until_tip_off(river, post):
    await pick(river, post, "Otters")
    own = await river.fan.slash(river.channel, "picks")
    assert own.ephemeral
    assert re.search(r"Otters for \d", text_of(own.response))
    assert "Otters" not in text_of(await river.manage("picks", member=river.fan))
    river.now = eastern(DAY, 19)
    assert "Otters for" in text_of(await river.manage("picks", member=river.fan))


async def test_the_pick_at_the_real_tip_off_counts_when_the_time_is_learned_late(river, post):
    await pick(river, post, "Otters")
    river.now = eastern(DAY, 15)
    await pick(river, post, rival(river, "Otters"))
    await pick(river, post, "Otters", river.admin)
    change(river, "Otters", tip_time=eastern(DAY, 13))
    assert "Too late" in await pick(river, post, "Otters", river.admin)
    finish(river, "Otters")
    assert (await points(river), await points(river, "admin")) == (worth(post, "Otters"), None)


async def test_a_game_seen_under_way_locks_when_it_began_whatever_the_listed_time(river, post):
    records = {}
    river.live = SimpleNamespace(records=lambda: records)
    await river.restart()
    river.now = eastern(DAY, 12, 55)
    await pick(river, post, "Otters")
    game, seen = game_of(river, "Otters"), eastern(DAY, 13)
    sides = {name: getattr(game, name) for name in ("home_id", "away_id", "home_name", "away_name")}
    moments = [Moment(seen, "playing", 1, 600, 20, 4, 0.99)]  # Ten minutes have been played.
    live = LiveGame(
        **sides | {"game_id": game.game_id, "day": DAY, "neutral": False, "periods": 2},
        pregame=0.5,
        quality=50,
        moments=moments,
        seen_at=seen,
    )
    records["river"], river.now = LiveRecord("river", [live]), seen
    assert "Too late" in await pick(river, post, "Otters", river.admin)
    await river.tick()
    records.clear()
    finish(river, "Otters")
    assert await points(river) is None


async def test_a_game_with_no_tip_time_locks_at_noon_eastern(river, post):
    change(river, "Otters", tip_time=None)
    river.now = eastern(DAY, 11, 59)
    assert "You have" in await pick(river, post, "Otters")
    river.now = eastern(DAY, 12)
    assert "Too late" in await pick(river, post, "Otters")


async def test_corrections_and_forfeits_rescore(river, post):
    await pick(river, post, "Otters")
    scores = []
    for winner, status in [
        ("Otters", "final"),
        (rival(river, "Otters"), "final"),
        ("Otters", "forfeit"),
    ]:
        finish(river, winner, status)
        scores.append(await points(river))
    assert scores == [worth(post, "Otters"), 0, worth(post, "Otters")]


async def test_a_scored_game_is_scored_again_when_its_lock_moves_or_a_member_leaves(river, post):
    await pick(river, post, "Otters")
    await pick(river, post, "Otters", river.admin)
    river.now = eastern(DAY, 15)
    await pick(river, post, rival(river, "Otters"))
    finish(river, "Otters")
    assert (await points(river), await points(river, "admin")) == (0, worth(post, "Otters"))
    change(river, "Otters", tip_time=eastern(DAY, 13))
    assert await points(river) == worth(post, "Otters")
    asked = (await river.admin.slash(river.channel, "forget")).response
    await river.admin.click(asked, label="Delete everything")
    assert (await points(river), await points(river, "admin")) == (worth(post, "Otters"), None)


async def test_games_are_chosen_only_when_their_post_is_due(river, post, monkeypatch):
    monkeypatch.setattr("hoopcast.bot.pickem.posts.best_games", None)
    assert await river.tick(eastern(DAY, 10)) == []


async def test_a_postponed_game_keeps_its_picks_and_points_for_its_new_day_and_host(river, post):
    await pick(river, post, "Otters")
    forecast, game, later = river.forecasts["river"], game_of(river, "Otters"), DAY + timedelta(1)
    others = [each for each in forecast.games if each is not game]
    river.forecasts["river"] = replace(forecast, games=others)
    assert "not on the schedule" in await pick(river, post, "Otters")
    moved = replace(
        game,
        day=later,
        tip_time=eastern(later, 19),
        home_id=game.away_id,
        home_name=game.away_name,
        away_id=game.home_id,
        away_name=game.home_name,
        prediction=replace(game.prediction, home_win_prob=0.5),
    )
    river.forecasts["river"] = replace(
        forecast, games=sorted([*others, moved], key=lambda g: g.day)
    )
    (again,) = await river.tick(eastern(later, 9))
    assert worth(again, "Otters") == worth(post, "Otters")
    finish(river, "Otters")
    assert await points(river) == worth(post, "Otters")


async def test_a_missing_result_holds_the_results_only_until_the_morning(river, post):
    await pick(river, post, "Otters")
    finish(river, "Otters")
    assert await river.tick(eastern(DAY + timedelta(1), 8, 59)) == []
    (results,) = await river.tick(eastern(DAY + timedelta(1), 9))
    assert "No result yet" in text_of(results)


async def test_another_server_sees_no_picks(river, post):
    await pick(river, post, "Otters")
    finish(river, "Otters")
    other = river.env.create_guild()
    channel, stranger = other.create_text_channel("hoops"), river.env.create_user("stranger")
    await river.env.settle()
    reply = await other.add_member(stranger).slash(channel, "leaderboard")
    assert "Pick’em is off here" in reply.response.content


async def test_a_name_is_never_markup_and_pings_nobody(river, post):
    odd = river.guild.add_member(river.env.create_user("odd"), nick="**<@1> @everyone`")
    await pick(river, post, "Otters", odd)
    finish(river, "Otters")
    (results,) = await river.tick(eastern(DAY + timedelta(1), 9))
    for message in (results, await river.ask("leaderboard")):
        assert r"\*\*\<\@1\> \@everyone\`" in text_of(message)
        assert not message.content


async def test_forget_leaves_no_trace_in_the_files(river, post, tmp_path):
    leaving = river.guild.add_member(river.env.create_user("leaving"), nick="Member-to-forget")
    await pick(river, post, "Otters", leaving)
    await pick(river, post, "Otters")

    def stored():
        return b"".join(path.read_bytes() for path in tmp_path.glob("discord.sqlite*"))

    asked = (await leaving.slash(river.channel, "forget")).response
    assert b"Member-to-forget" in stored()
    await leaving.click(asked, label="Delete everything")
    assert river.rows(("members", "picks")) == {"members": 1, "picks": 1}
    assert b"Member-to-forget" not in stored()
    assert leaving.id.to_bytes(8) not in stored()


async def test_leaving_the_server_deletes_its_games(river, post):
    await pick(river, post, "Otters")
    assert all(river.rows(TABLES).values())
    await river.client.on_guild_remove(river.client.get_guild(river.guild.id))
    assert not any(river.rows(TABLES).values())


async def test_a_pick_that_cannot_be_saved_is_not_confirmed(river, post):
    river.disk_is_full = True
    assert "Nothing was changed" in await pick(river, post, "Otters")


async def test_turning_it_off_stops_the_posts(river, post):
    await river.manage("pickem off")
    assert await river.tick(eastern(DAY + timedelta(2), 9)) == []


@pytest.mark.parametrize("flag", ["simulated", "as_of"])
async def test_a_made_up_or_replayed_season_offers_nothing(river, flag):
    river.forecasts["river"] = replace(river.forecasts["river"], **{flag: True})
    await river.manage("pickem on")
    assert await river.tick(eastern(DAY, 9)) == []


async def test_a_conference_s_busy_day_takes_several_posts(server):
    forecast = server.forecasts["ncaam"]
    league = next(table for table in forecast.tables if table.key == "big_ten").team_ids
    days = [
        game.day for game in forecast.upcoming if game.home_id in league or game.away_id in league
    ]
    day = max(days, key=days.count)
    server.forecasts = {"ncaam": replace(forecast, through=day - timedelta(1))}
    await server.manage("pickem on", conference="Big Ten")
    posts = await server.tick(eastern(day, 9))
    assert [post.embeds[0].title[-6:] for post in posts] == ["1 of 2", "2 of 2"]
    assert sum(len(controls_of(post)) for post in posts) == 2 * days.count(day)
