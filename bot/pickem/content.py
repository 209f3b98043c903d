"""What pick'em says: the day's post, its results, the leaderboard and a member's picks."""

from collections.abc import Sequence
from datetime import date, datetime

from hoopcast.bot.pickem.season import PickemSeason, monday_of
from hoopcast.model.data.eastern import league_day
from hoopcast.model.forecast import WEEK, Forecast
from hoopcast.model.pickem.offers import RULE, OfferedGame
from hoopcast.model.pickem.scoring import HOOPCAST, Tally, places
from hoopcast.model.questions import phrases
from hoopcast.model.questions.answer import Answer, Row, Section
from hoopcast.model.wording import formatting

LEADERS, NIGHTS_LEADERS = 15, 5  # Rows of a leaderboard, and of a night's.
COMING_SHOWN, SETTLED_SHOWN = 20, 10  # Of a member's picks.
SHORTEST_STREAK = 3  # That is worth showing.


def days_post(forecast: Forecast, day: date, games: Sequence[OfferedGame], part: str) -> Answer:
    """The games to pick. `part` tells a busy day's posts apart, as in "2 of 3"."""

    def row(offered: OfferedGame) -> Row:
        offer = offered.offer
        model = f"Hoopcast: {offered.name(offer.favorite_id)} {formatting.percent(offer.chance)}"
        return phrases.fixture(offered.game), model, offered.lock

    return Answer(
        forecast,
        " · ".join(filter(None, ["Pick’em", formatting.day(day), part])),
        sections=[Section("", [row(each) for each in games])],
        notes=[RULE, "Picks are private, and can be changed, until the time shown."],
        subject=day,
    )


def nights_results(
    forecast: Forecast, day: date, games: Sequence[OfferedGame], season: PickemSeason
) -> Answer | None:
    """How a day's games ended and who did best. None if nobody picked one that has ended."""
    if not (night := season.tallies(games)):
        return None

    def row(offered: OfferedGame) -> Row:
        if (winner := offered.game.winner_id) is None:
            return phrases.fixture(offered.game), "No result yet"
        had_it, picked = season.choices.right_and_picked(offered)
        points = formatting.counted(offered.offer.points(winner), "point")
        right = f"{had_it} of {picked} right" if picked else "Nobody picked"
        return phrases.final_score(offered.game), right, points

    members = [tally for tally in night if tally.member_id != HOOPCAST]
    best = [season.name(tally.member_id) for tally in members if tally.points == members[0].points]
    won = formatting.listing(best) if len(best) <= 3 else f"{len(best)} members"
    ahead = sum(tally.against_model > 0 for tally in members)
    return Answer(
        forecast,
        f"Pick’em results · {formatting.day(day)}",
        lead=[
            (f"Best of the night: {won}", formatting.counted(members[0].points, "point")),
            (f"{ahead} of {len(members)} beat Hoopcast", "on the games they picked"),
        ],
        sections=[
            Section("Games", [row(each) for each in games]),
            _table("Tonight", season, night, NIGHTS_LEADERS),
            _table("This season", season, season.tallies(), NIGHTS_LEADERS),
        ],
        subject=day,
    )


def leaderboard(season: PickemSeason, day: date | None, asker_id: int) -> Answer:
    """The standings of the season, or of the week that holds `day`."""
    ranked = season.tallies(season.week_of(day) if day else None)
    period = (
        f"week of {formatting.short_day(monday_of(day))}" if day else season.forecast.season_label
    )
    own = next((tally for tally in ranked if tally.member_id == asker_id), None)
    lead: list[Row] = _summary(season.name(asker_id), own, ranked) if own else []
    return Answer(
        season.forecast,
        f"Pick’em leaderboard · {period}",
        lead=lead if ranked else [("No picked game has ended yet",)],
        sections=[_table("Standings", season, ranked, LEADERS)],
        notes=[RULE, "Hoopcast takes the favorite in every game that someone picked."],
    )


def members_picks(season: PickemSeason, member_id: int, own: bool, now: datetime) -> Answer:
    """A member's picks and record. Only the member sees those that can still be changed."""
    picked = [(each, season.choices.team_of(member_id, each)) for each in season.games]
    coming: list[Row] = [
        (phrases.fixture(each.game), _stake(each, team) if team else "Not picked", each.lock)
        for each, team in picked
        if own and each.is_open(now)
    ]
    waiting: list[Row] = [
        (phrases.fixture(each.game), _stake(each, team))
        for each, team in picked
        if team and not each.is_open(now) and not each.game.played
    ]
    settled = [_verdict(each, team) for each, team in picked if team and each.game.played]
    ranked, week = season.tallies(), season.tallies(season.week_of(league_day(now)))
    lead = [
        row
        for label, table in (("This season", ranked), ("This week", week))
        for tally in table
        if tally.member_id == member_id
        for row in _summary(label, tally, table)[: None if table is ranked else 1]
    ]
    return Answer(
        season.forecast,
        "Your picks" if own else f"Picks of {season.names.get(member_id, 'that member')}",
        lead=lead or [("No pick has been settled yet",)],
        sections=[
            Section("Open", coming[:COMING_SHOWN]),
            Section("Locked", waiting[-COMING_SHOWN:]),
            Section("Latest results", settled[::-1][:SETTLED_SHOWN]),
        ],
        notes=[] if own else ["A pick is private until its game begins."],
    )


def confirmation(offered: OfferedGame, team_id: int) -> str:
    """The reply to a pick, without its time."""
    other = offered.game.opponent_of(team_id)
    points = formatting.counted(offered.offer.points(team_id), "point")
    return f"You have {offered.name(team_id)} over {offered.name(other)}, for {points}."


def week_named(period: str, today: date) -> date | None:
    """A day of the week that a leaderboard's period means. None is the whole season."""
    return {"week": today, "last week": today - WEEK}.get(period)


def _stake(offered: OfferedGame, team_id: int) -> str:
    return f"{offered.name(team_id)} for {offered.offer.points(team_id)}"


def _verdict(offered: OfferedGame, team_id: int) -> Row:
    right = team_id == offered.game.winner_id
    label = f"✓ {offered.name(team_id)} +{offered.offer.points(team_id)}"
    return label if right else f"✗ {offered.name(team_id)}", phrases.final_score(offered.game)


def _summary(label: str, tally: Tally, ranked: Sequence[Tally]) -> list[Row]:
    place = f"{formatting.ordinal(places(ranked)[tally.member_id])} of {len(ranked)}"
    gap = tally.against_model
    against = f"{abs(gap)} {'ahead' if gap > 0 else 'behind'}" if gap else "Level"
    return [
        (label, place, *_score(tally)),
        (
            "Against the model",
            f"{against}, {tally.points} to {tally.model_points} on the same games",
        ),
        ("Best streak", str(tally.best_streak)),
    ]


def _score(tally: Tally) -> list[str]:
    streak = f"{tally.streak} in a row" if tally.streak >= SHORTEST_STREAK else ""
    return [f"{tally.points} pts", formatting.record(tally.right, tally.wrong), streak]


def _table(heading: str, season: PickemSeason, ranked: Sequence[Tally], most: int) -> Section:
    """The leaders, and Hoopcast wherever it stands."""
    place = places(ranked)
    shown = [t for at, t in enumerate(ranked) if at < most or t.member_id == HOOPCAST]
    return Section(
        heading, [(f"{place[t.member_id]}. {season.name(t.member_id)}", *_score(t)) for t in shown]
    )
