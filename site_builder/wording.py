"""Names for teams, rounds and games, shared by the pages and the charts."""

from collections.abc import Iterable
from datetime import date, timedelta

from model import formatting
from model.forecast import Forecast
from model.forecast.parts import Game, Prediction, Team
from model.simulation.draws import ROUND_KEYS

GAME_TYPES = {
    "playoff": "Playoffs",
    "conf_tournament": "Conference tournament",
    "ncaa_tournament": "NCAA tournament",
    "other_postseason": "Postseason",
    "cup_final": "Cup final",
    "allstar": "All-Star game",
    "exhibition": "Exhibition",
}
GOALS = {
    "first_place": "earning the top seed",
    "title_share": "winning a share of the conference title",
    "conference_tournament": "making the conference tournament",
    "conference_champion": "winning the conference tournament",
    "champion": "winning the title",
}


def short_name(team: Team) -> str:
    """ "Lynx" for the Minnesota Lynx, and "Yale" for Yale."""
    return team.nickname if team.nickname and team.name.endswith(team.nickname) else team.name


def side_names(forecast: Forecast, game: Game) -> tuple[str, str]:
    """The short names of the home and away sides."""
    home, away = (
        short_name(forecast.team(team_id)) if team_id in forecast.positions else name
        for team_id, name in ((game.home_id, game.home_name), (game.away_id, game.away_name))
    )
    return home, away


def projected_score(prediction: Prediction) -> tuple[int, int] | None:
    """Home and away points, if the model forecasts totals."""
    if prediction.total is None:
        return None
    return formatting.score(prediction.home_margin, prediction.total)


def goal_phrase(forecast: Forecast, key: str) -> str:
    """An outcome, to follow "chance of"."""
    if key == "postseason":
        return "making the NCAA tournament" if forecast.national else "making the playoffs"
    return GOALS.get(key) or f"reaching the {forecast.outcomes[key]}"


def round_name(forecast: Forecast, rounds_left: int, decides_title: bool) -> str:
    """The name of a round of the league's last tournament, or else of a conference's."""
    key = ROUND_KEYS[rounds_left] if rounds_left < len(ROUND_KEYS) else None
    if decides_title and key in forecast.outcomes:
        return forecast.outcomes[key]
    return {1: "Final", 2: "Semifinals", 3: "Quarterfinals"}.get(rounds_left, "")


def rating_unit(forecast: Forecast) -> str:
    if forecast.model == "elo":
        return "Elo points"
    return "points against an average team on a neutral floor"


def matchup_day(forecast: Forecast) -> date:
    """The day for which a game that is not on the schedule is forecast."""
    return forecast.through + timedelta(days=1)


def adjustment_notes(teams: Iterable[Team], first: date, last: date | None = None) -> list[str]:
    """A sentence for each of the operator's adjustments that holds on a day, or up to `last`."""
    return [
        f"{team.name} is adjusted by {formatting.signed(change.points)} points from "
        f"{formatting.short_day(change.first_day)} to {formatting.short_day(change.last_day)}"
        + (f": {change.note}" if change.note else ".")
        for team in teams
        for change in team.adjustments
        if change.first_day <= (last or first) and first <= change.last_day
    ]
