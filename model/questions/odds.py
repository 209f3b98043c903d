"""Who wins a game between two teams, and what it means for their seasons."""

from dataclasses import dataclass

from model.forecast import Forecast
from model.forecast.parts import Game, Prediction, Team
from model.names import Reading
from model.questions.naming import next_meeting
from model.questions.swings import Swings


@dataclass(frozen=True)
class Stake:
    """A team's chance of its goal, an outcome of the forecast, after either result."""

    team: Team
    goal: str
    if_win: float
    if_loss: float


@dataclass(frozen=True)
class Odds:
    home: Team  # On a neutral floor, only a label.
    away: Team
    neutral: bool
    prediction: Prediction
    by_model: dict[str, Prediction]
    game: Game | None  # The meeting that this forecasts, if they have one coming.
    # The same teams elsewhere, by host (None for a neutral floor), still from `home`'s side.
    other_venues: list[tuple[Team | None, Prediction]]
    stakes: list[Stake]


def odds(forecast: Forecast, reading: Reading) -> Odds:
    """Two bare names mean their next meeting, else a neutral floor with the first as `home`."""
    game = next_meeting(forecast, reading)
    if game:
        home, away, neutral, by_model = game.home_id, game.away_id, game.neutral, game.by_model
    else:
        neutral = reading.venue is None
        home, away = (reading.first, reading.second)[:: 1 if neutral else -1]
        by_model = {name: forecast.predict(home, away, neutral, name) for name in forecast.matchups}
    home_team, away_team = forecast.team(home), forecast.team(away)
    venues: list[tuple[Team | None, Prediction]] = [
        (home_team, forecast.predict(home, away, neutral=False)),
        (None, forecast.predict(home, away, neutral=True)),
        (away_team, _from_other_side(forecast.predict(away, home, neutral=False))),
    ]
    del venues[neutral]
    return Odds(
        home_team,
        away_team,
        neutral,
        by_model[forecast.model],
        by_model,
        game,
        venues,
        stakes(forecast, game) if game else [],
    )


def stakes(forecast: Forecast, game: Game) -> list[Stake]:
    """What a game does to each side's goal, where that is more than the sampling noise."""
    if game.draw is None:
        return []
    found = []
    for team in map(forecast.team, (game.home_id, game.away_id)):
        if team.goal:
            reached = forecast.draws.of(team.goal)[[forecast.positions[team.team_id]]]
            swing = Swings.of(forecast.draws, [game.draw], reached)
            after = [swing.if_home_wins.item(), swing.if_away_wins.item()]
            if swing.beyond_noise.item():
                found.append(
                    Stake(team, team.goal, *after[:: 1 if team.team_id == game.home_id else -1])
                )
    return found


def _from_other_side(prediction: Prediction) -> Prediction:
    return Prediction(
        home_win_prob=1 - prediction.home_win_prob,
        home_margin=-prediction.home_margin,
        total=prediction.total,
    )
