"""Who wins a game between two teams, and what it means for their seasons."""

from datetime import datetime

import msgspec

from hoopcast.model.answers.brackets.bracket_rows import meeting_rows, stage_rows
from hoopcast.model.answers.games.absent import absence_section, absences_of
from hoopcast.model.answers.games.form import form_section
from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Game, Prediction, Team
from hoopcast.model.names import MatchupReading
from hoopcast.model.questions import phrases
from hoopcast.model.questions.answer import (
    Answer,
    DataTable,
    MatchupPicture,
    Row,
    Section,
)
from hoopcast.model.questions.matchup import Odds
from hoopcast.model.questions.naming import meetings, next_meeting
from hoopcast.model.race.stakes import TeamStakes, game_stakes
from hoopcast.model.wording import formatting


def odds(forecast: Forecast, reading: MatchupReading, game: Game | None = None) -> Odds:
    """Forecast a matchup.

    Two bare names mean their next meeting, else a neutral floor with the first as `home`.
    """
    game = game or next_meeting(forecast, reading)
    if game:
        home, away, neutral, by_model = game.home_id, game.away_id, game.neutral, game.by_model
    else:
        neutral = reading.venue is None
        home, away = (reading.first, reading.second)[:: 1 if neutral else -1]
        by_model = {name: forecast.predict(home, away, neutral, name) for name in forecast.matchups}
    home_team, away_team = forecast.team(home), forecast.team(away)
    scheduled = meetings(forecast.upcoming, reading)

    def at(host: Team | None) -> Prediction:
        """The forecast at one venue. A game scheduled there has the one for its own day."""
        first, second = (away, home) if host is away_team else (home, away)
        there = (
            g for g in scheduled if g.neutral == (not host) and (g.neutral or g.home_id == first)
        )
        if (meeting := next(there, None)) and meeting.prediction:
            first, made = meeting.home_id, meeting.prediction
        else:
            made = forecast.predict(first, second, neutral=not host)
        return made if first == home else _from_other_side(made)

    hosts = [home_team, None, away_team]
    del hosts[neutral]
    return Odds(
        home_team,
        away_team,
        neutral,
        by_model[forecast.model],
        by_model,
        game,
        [(host, at(host)) for host in hosts],
    )


def describe(forecast: Forecast, found: Odds, now: datetime) -> Answer:
    """Word a matchup's forecast as an answer."""
    home, away, game, prediction = found.home, found.away, found.game, found.prediction
    chances = formatting.percent_pair(prediction.home_win_prob)
    order = 1 if prediction.home_win_prob >= 0.5 else -1
    projected = ""
    if prediction.total is not None:
        points = formatting.score(prediction.home_margin, prediction.total)
        projected = f"projected score {max(points)}–{min(points)}"
    lead: list[Row] = [
        (", ".join([f"{home.name} {chances[0]}", f"{away.name} {chances[1]}"][::order]),),
        (
            formatting.spread(
                phrases.short_name(home), phrases.short_name(away), prediction.home_margin
            ),
            projected,
        ),
        _when_and_where(forecast, found, now),
        *(stage_rows(forecast, game) if game else meeting_rows(forecast, home, away)),
    ]
    absent = game.absences if game else absences_of(forecast, [home, away])
    sides = game_stakes(forecast, game) if game else []
    at_stake = [row for side in sides for row in _stake_rows(side)]
    venues = [
        (f"At {host.name}" if host else "Neutral", phrases.favorite(home, away, there))
        for host, there in found.other_venues
    ]
    models = [
        (forecast.model_titles[name], phrases.favorite(home, away, theirs))
        for name, theirs in found.by_model.items()
        # Only the forecast's own model is kept as it stood at tip-off.
        if name != forecast.model and not (game and phrases.game_state(forecast, game, now))
    ]
    notes = [phrases.season_over(forecast), *caveats(forecast, found)]
    figures = {
        "home_id": home.team_id,
        "away_id": away.team_id,
        "home": home.name,
        "away": away.name,
        "neutral": found.neutral,
        **msgspec.structs.asdict(prediction),
        "date": game and game.day,
        "tip_time": game and game.tip_time,
    }
    by_model = {name: msgspec.structs.asdict(p) for name, p in found.by_model.items()}
    stakes = [
        {"team_id": side.team.team_id} | msgspec.structs.asdict(stake)
        for side in sides
        for stake in side.stakes
    ]
    return Answer(
        forecast,
        phrases.meeting(home.name, away.name, found.neutral),
        lead,
        [
            absence_section(forecast, absent),
            Section("At stake", at_stake),
            form_section(forecast, [away, home][:: -1 if found.neutral else 1]),
            Section("Other venues", venues, folded=True),
            Section("Other models", models, folded=True),
        ],
        notes + (phrases.season_notes(forecast, [home, away]) if at_stake else []),
        MatchupPicture(found),
        figures=figures
        | {"models": by_model, "stakes": stakes, "absences": msgspec.to_builtins(absent)},
        data=DataTable.of([figures]),
    )


def caveats(forecast: Forecast, found: Odds) -> list[str]:
    """Notes on a matchup's forecast, such as an adjustment to either team."""
    if found.game:
        return phrases.game_notes(forecast, [found.game])
    day = forecast.matchup_day
    return phrases.adjustment_notes([found.home, found.away], day, day)


def _stake_rows(side: TeamStakes) -> list[Row]:
    """A team's two chief stakes, or the reason that it has none."""
    name = phrases.short_name(side.team)
    rows: list[Row] = [(f"{name}: {stake.title}", stake.in_words) for stake in side.stakes]
    return rows[:2] or [(name, side.reason)]


def _when_and_where(forecast: Forecast, found: Odds, now: datetime) -> Row:
    where = "on a neutral floor" if found.neutral else f"at {found.home.name}"
    if (game := found.game) is None:
        return "No such game is scheduled", f"if they met {where}, {phrases.if_they_met(forecast)}"
    if state := phrases.game_state(forecast, game, now):
        return (
            state,
            f"{formatting.day(game.day)} {where}",
            f"these odds are {phrases.origin(game)}",
        )
    return formatting.day(game.day), game.tip_time or "", where


def _from_other_side(prediction: Prediction) -> Prediction:
    return Prediction(
        home_win_prob=1 - prediction.home_win_prob,
        home_margin=-prediction.home_margin,
        total=prediction.total,
    )
