"""The standings pages: one for each conference, or one for a league with a single table."""

from collections.abc import Iterator
from typing import NamedTuple

from hoopcast.model.answers.season.playoffs import in_race_order
from hoopcast.model.forecast.parts import Game, StandingsTable, Team
from hoopcast.model.pools.shapes import has_tournament
from hoopcast.model.questions import phrases
from hoopcast.model.simulation.draws import ROUND_KEYS
from hoopcast.model.wording import formatting
from hoopcast.model.wording.race_columns import main_columns, race_columns
from hoopcast.site_builder.charts.brackets import BracketDrawing
from hoopcast.site_builder.pages.game_cards import Card, card
from hoopcast.site_builder.pages.league import LeagueView
from hoopcast.site_builder.pages.page import File, Page
from hoopcast.site_builder.pages.what_if import what_if
from hoopcast.site_builder.wording import a_chance, subject, the, verb

KEY_GAMES = 4
LOPSIDED = 0.45  # From an even chance. Such a game would swing a race only by a miracle.


class ConferenceRow(NamedTuple):
    """One row in the list of conferences."""

    table: StandingsTable
    rating: float  # Its members' average.
    bids: float
    leader: Team | None
    prize: str  # The key of the outcome that its champion earns.
    favorite: Team  # For the prize.
    winner: Team | None  # Of its tournament.
    best: Team


def pages(view: LeagueView) -> Iterator[Page | File]:
    forecast, at = view.forecast, view.at
    for table in forecast.tables:
        teams = in_race_order(forecast, table)
        keys = race_columns(forecast, table)
        tool = what_if(view, table, teams, keys)
        values = {
            "table": table,
            "teams": teams,
            "under_way": _under_way(teams),
            "cut_after": _cut_after(table, teams),
            "places_open": any(max(team.place_chances, default=1) < 1 for team in teams),
            "keys": keys,
            "main": main_columns(forecast, table),
            "what_if": tool,
            "key_games": _key_games(view, table),
            "tournament": BracketDrawing(forecast, table) if view.has_conferences else None,
            "board": view.board(table) if has_tournament(forecast, table) else None,
        }
        title = table.name if view.has_conferences else "Standings"
        said = lede(view, table)
        yield Page(at.table(table.key), "standings", title, said, view, at.standings, values)
        if tool:
            yield tool
    if view.has_conferences:
        yield _conferences(view)


def _under_way(teams: list[Team]) -> bool:
    return any(sum(team.table_record) for team in teams)


def _cut_after(table: StandingsTable, teams: list[Team]) -> list[int]:
    """The ids of the teams just above a cut line: the tournament's, or both ends of a play-in."""
    places = [table.qualifiers] * (table.qualifiers > 1)
    if table.play_in_places:
        places = [table.play_in_places[0] - 1, table.play_in_places[1]]
    eligible = [team for team in teams if not team.barred] if _under_way(teams) else []
    above = [team for n, team in enumerate(eligible, 1) if n in places]
    return [team.team_id for team in above if team is not teams[-1]]


def _key_games(view: LeagueView, table: StandingsTable) -> list[Card]:
    """The week's games that move this race most, each with that swing as its importance."""
    members = set(table.team_ids)

    def weight(game: Game) -> float:
        chance = game.prediction.home_win_prob if game.prediction else 0
        if game.day < view.today or abs(chance - 0.5) > LOPSIDED:
            return 0
        return (game.conference_importance if view.forecast.has_committee else game.importance) or 0

    games = [g for g in view.to_come_in(table) if weight(g) and {g.home_id, g.away_id} <= members]
    games.sort(key=weight, reverse=True)
    return [card(view, game, weight(game)) for game in games[:KEY_GAMES]]


def _likeliest(teams: list[Team], key: str) -> Team:
    return max(teams, key=lambda team: (team.odds[key], team.rating))


def lede(view: LeagueView, table: StandingsTable) -> str:
    """A table's opening sentences: who is first, and who is likeliest to take the next prize."""
    teams, bids = view.members(table), view.forecast.has_committee
    leader, key = teams[0], "title_share" if bids else "first_place"
    prize = "at least a share of the title" if bids else "the top seed"
    record = formatting.record(*leader.table_record) + " on a tiebreaker" * bool(leader.tiebreaker)
    first = f"{subject(leader, 'leads', 'lead')} at {record}"
    if view.forecast.cancelled:
        return _cut_short(view, table, record)
    if not _under_way(teams):
        first = f"No {'conference ' * table.conference_games_only}game has been played yet"
    elif all(key in team.proved for team in teams) and max(leader.place_chances) == 1:
        first = f"{subject(leader, 'finished')} first at {record}"
        bid = f"the automatic {view.forecast.national_name} bid"
        key, prize = ("auto_bid", bid) if bids else ("champion", "the title")
    best = _likeliest(teams, key)
    if not best.odds[key]:
        return f"{first}."
    same = best is leader and _under_way(teams)
    has = f", and {verb(best, 'has', 'have')}" if same else f". {subject(best, 'has', 'have')}"
    if key in best.proved:
        return f"{first}{has} won {prize}."
    chance = phrases.chance(best, key)
    odds = a_chance(chance) if same else f"the best chance, {chance},"
    return f"{first}{has} {odds} of winning {prize}."


def _cut_short(view: LeagueView, table: StandingsTable, record: str) -> str:
    """A table's opening sentences in a cancelled season. `record` is the leader's."""
    teams = view.members(table)
    said = [f"{subject(teams[0], 'was', 'were')} first at {record}."] * _under_way(teams)
    if winner := _tournament_winner(view, table):
        said.append(f"{subject(winner, 'won')} the tournament.")
    return " ".join([*said, phrases.season_over(view.forecast)])


def _tournament_winner(view: LeagueView, table: StandingsTable) -> Team | None:
    games = table.bracket.games
    return view.teams[games[-1].winner] if games and games[-1].decided else None


def _prize(view: LeagueView, table: StandingsTable) -> str:
    """The outcome that a conference's champion earns: its bid, or its place in the finals."""
    if view.forecast.has_committee:
        return "auto_bid"
    games = table.bracket.games
    return ROUND_KEYS[games[-1].rounds_left - 1] if games else "postseason"


def _conferences(view: LeagueView) -> Page:
    """The page that lists the conferences, strongest first."""
    rows = [
        ConferenceRow(
            table,
            rating=sum(team.rating for team in teams) / len(teams),
            bids=sum(team.odds["postseason"] for team in teams),
            leader=teams[0] if _under_way(teams) else None,
            prize=_prize(view, table),
            favorite=_likeliest(teams, _prize(view, table)),
            winner=_tournament_winner(view, table),
            best=min(teams, key=lambda team: team.rank),
        )
        for table, teams in ((table, view.members(table)) for table in view.forecast.tables)
    ]
    rows.sort(key=lambda row: -row.rating)
    said = "No team is listed in a conference."
    if top := next(iter(rows), None):
        said = (
            f"The {top.table.short_name} has the best average rating, led by "
            f"{the(top.best)}. Each conference’s page has its standings and "
            f"{'tournament' if view.forecast.has_committee else 'playoffs'}."
        )
    if view.forecast.cancelled:
        said = f"{phrases.season_over(view.forecast)} {said}"
    at = view.at
    return Page(
        at.standings, "conferences", "Conferences", said, view, at.standings, {"rows": rows}
    )
