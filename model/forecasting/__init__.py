"""Makes a `Forecast` from a league's history: rate, simulate, describe."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta

import msgspec
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from model.arrays import Floats
from model.committee import shipped_committee
from model.directory import conferences
from model.errors import UserError
from model.forecast import Forecast, Phase
from model.forecast.parts import Snapshot, Table
from model.forecasting import teams as team_fields
from model.forecasting.brackets import national_bracket, table_bracket
from model.forecasting.games import coming_week, describe_games, listed_games, stakes_of
from model.forecasting.track_record import elo_history, published_scorecards, scorecard, snapshot
from model.history import History
from model.ratings import MODELS, build_model, model_named
from model.ratings.interface import SeasonRatings
from model.season import Matchups, Season, adjustment_points
from model.simulation.draws import ROUND_KEYS
from model.simulation.proofs import certain_outcomes
from model.simulation.run import Simulation, simulate
from model.simulation.setup import Setup, set_up
from model.simulation.tiebreakers import DRAW, STEP_NAMES
from model.tables import GAMES

ONE_DAY = timedelta(days=1)
SIMS_WITH_CONFERENCES = 10_000
SIMS_FOR_ONE_TABLE = 50_000
OUTCOME_TITLES = {
    "first_place": "Top seed",
    "title_share": "Share of conference title",
    "title_alone": "Outright conference title",
    "conference_tournament": "Make conference tournament",
    "conference_final": "Make conference final",
    "conference_champion": "Win conference tournament",
    "auto_bid": "Automatic bid",
    "at_large": "At-large bid",
    "champion": "Win title",
}


def _nothing_published() -> pd.DataFrame:
    return GAMES.conform().assign(model="", home_win_prob=0.0, home_margin=0.0, total=0.0)


@dataclass(frozen=True)
class Request:
    """What to forecast, and what the forecast carries with it. None means the league's default."""

    as_of: date | None = None
    model: str | None = None
    sims: int | None = None
    seed: int = 0
    simulated: bool = False
    feed_problem: str | None = None
    sources: str = ""
    published: pd.DataFrame = field(default_factory=_nothing_published)
    previous: Forecast | None = None  # Whose odds history to continue.
    on_progress: Callable[[int], None] = lambda seasons: None


def default_sims(history: History) -> int:
    has_conferences = history.league.rules(max(history.seasons, default=0)).national
    return SIMS_WITH_CONFERENCES if has_conferences else SIMS_FOR_ONE_TABLE


def make_forecast(history: History, request: Request) -> Forecast:
    """The forecast for the latest season that has games."""
    with threadpool_limits(1):  # The matrices are small, and threads would change the rounding.
        return _make_forecast(history, request)


def _make_forecast(history: History, request: Request) -> Forecast:
    league, model = history.league, model_named(request.model or history.league.default_model)
    last_game = history.games.date.max()
    history = history.as_of(request.as_of) if request.as_of else history
    if not history.seasons:
        when = f" up to {request.as_of}" if request.as_of else ""
        raise UserError(f"There are no {league.key} games{when}. Import some, or fetch them.")
    season = history.season(history.seasons[-1])
    through = _through(history, season, request.as_of, last_game.date())
    # The eve of the next game: where there is a gap, the ratings have nothing to learn before it.
    ahead = season.games.date[~season.games.played & (season.games.date > pd.Timestamp(through))]
    today = through if len(season.results) or ahead.empty else ahead.min().date() - ONE_DAY

    models = {name: build_model(name, history) for name in MODELS}
    ratings = {name: built.rate(season.year) for name, built in models.items()}
    chosen = ratings[model.name]
    setup = set_up(
        season, history.tournament_seeds, chosen.dynamics, shipped_committee(league), today
    )
    sims = request.sims or default_sims(history)
    simulation = simulate(setup.inputs, sims, request.seed, on_progress=request.on_progress)
    proved = certain_outcomes(setup)
    phase = _phase(season, setup, bool(proved["champion"].all()))

    next_season = {}
    if phase == "final":
        opening = models[model.name].rate(season.year + 1).timeline[0].tolist()
        members = history.season(season.year + 1).team_ids.tolist()
        next_season = dict(zip(members, opening, strict=True))
    game_days = np.unique(season.results.day).tolist()
    timeline_days = [game_days[0] - ONE_DAY if game_days else today, *game_days]
    games = listed_games(season, setup)
    week = coming_week(games, through)
    identities = team_fields.identities(league.key, season)
    so_far = team_fields.results_so_far(season, setup)
    rated = team_fields.Rated(ratings, model.name, timeline_days, next_season)
    teams = team_fields.describe_teams(
        identities,
        team_fields.strengths(season, rated, through),
        so_far,
        team_fields.prospects(season, setup, simulation, proved, week, so_far),
    )
    national, bubble = None, None
    if setup.national:
        national, bubble = national_bracket(
            setup.national, simulation, setup.inputs.standings.table, chosen.rating, season.team_ids
        )
    stakes = stakes_of(week, setup, simulation.draws)
    finals = season.games[season.games.rated]
    return Forecast(
        league=league.key,
        league_name=league.name,
        league_short_name=league.short_name,
        season=season.year,
        season_label=league.season_label(season.year),
        phase=phase,
        through=through,
        as_of=request.as_of is not None,
        simulated=request.simulated,
        notes=_notes(history, season, setup),
        feed_problem=request.feed_problem,
        sources=request.sources,
        model=model.name,
        model_titles={name: listed.title for name, listed in MODELS.items()},
        sides_note=model.sides_note,
        parameters=msgspec.to_builtins(models[model.name].parameters),
        seed=request.seed,
        teams=teams,
        games=describe_games(
            season, games, identities["name"], ratings, model.name, request.published, stakes
        ),
        tables=_tables(history, season, setup, simulation, chosen.rating),
        outcomes={key: _title(key, season) for key in simulation.draws.outcome_keys},
        national=national,
        bubble=bubble,
        matchups={name: _matchups(season, made, today + ONE_DAY) for name, made in ratings.items()},
        timeline_days=timeline_days,
        timeline=chosen.timeline.astype(np.float32),
        timeline_uncertainty=None
        if chosen.uncertainty is None
        else chosen.uncertainty.astype(np.float32),
        elo_history=None if setup.national else elo_history(models["elo"], season),
        odds_history=[
            *_earlier_odds(request.previous, season, model.name, through),
            snapshot(teams, through, reconstructed=request.as_of is not None),
        ],
        published=published_scorecards(request.published),
        reconstructed={
            name: scorecard(finals.assign(**vars(made.pregame)))
            for name, made in ratings.items()
            if len(finals)
        },
        draws=simulation.draws,
        simulator=setup.inputs,
    )


def _through(history: History, season: Season, as_of: date | None, last_game: date) -> date:
    """The day asked for if the games reach it, or else the day of the last result."""
    if as_of and as_of <= last_game:
        return as_of
    played = history.games.date[history.games.home_score.notna()]
    latest: pd.Timestamp = played.max() if len(played) else season.games.date.min() - ONE_DAY
    return latest.date()


def _phase(season: Season, setup: Setup, has_champion: bool) -> Phase:
    if not season.games.played.any():
        return "preseason"
    if setup.inputs.schedule.regular.any():
        return "regular"
    return "final" if has_champion else "postseason"


def _title(key: str, season: Season) -> str:
    if key == "postseason":
        return "NCAA bid" if season.rules.national else "Make playoffs"
    if key in OUTCOME_TITLES:
        return OUTCOME_TITLES[key]
    rounds_left, names = ROUND_KEYS.index(key), season.rules.round_names
    return names[rounds_left - 1] if rounds_left <= len(names) else f"Last {2**rounds_left}"


def _notes(history: History, season: Season, setup: Setup) -> list[str]:
    notes = []
    if assumed := sum(len(table.assumed_games) for table in setup.tables):
        notes.append(f"The schedule is incomplete, so the odds include {assumed:,} assumed games.")
    if setup.national and not (history.teams.season == season.year).any():
        notes.append("This season has no list of teams, so conferences are the latest known.")
    if setup.national and setup.national.series and not setup.national.announced:
        notes.append("The real NCAA bracket is not on record, so its seeds are estimated.")
    return notes


def _tables(
    history: History, season: Season, setup: Setup, simulation: Simulation, rating: Floats
) -> list[Table]:
    given = season.teams.dropna(subset="conference_name").groupby("conference").conference_name
    names = given.first().to_dict() | {"": history.league.name}
    tables = []
    for table in setup.tables:
        usual = conferences().get(table.key)
        name = usual.name if usual else names.get(table.key, table.key)
        tables.append(
            Table(
                key=table.key,
                name=name,
                short_name=usual.short_name if usual else name,
                team_ids=season.team_ids[table.order].tolist(),
                tiebreakers=[STEP_NAMES[step] for step in (*table.rules.tiebreakers, DRAW)],
                qualifiers=table.bracket.size,
                bracket=table_bracket(table, simulation, rating, season.team_ids),
                assumed_games=len(table.assumed_games),
            )
        )
    return tables


def _matchups(season: Season, ratings: SeasonRatings, day: date) -> Floats:
    """Every pairing on a neutral floor and at the first team's home, on one day."""
    teams = len(season.teams)
    hosted, home, away = np.indices((2, teams, teams)).reshape(3, -1)
    days = pd.Series(pd.Timestamp(day), season.teams.index)
    boost = adjustment_points(season.adjustments, season.teams.team_id, days)
    every = Matchups(
        home,
        away,
        hosted.astype(float),
        playoff=np.zeros(len(home), bool),
        day=np.full(len(home), np.datetime64(day)),
        boost=boost[home] - boost[away],
    )
    table = np.array(list(vars(ratings.predict(every)).values()), np.float32)
    return np.ascontiguousarray(table.reshape(3, 2, teams, teams).swapaxes(0, 1))


def _earlier_odds(
    previous: Forecast | None, season: Season, model: str, through: date
) -> list[Snapshot]:
    if previous is None or (previous.season, previous.model) != (season.year, model):
        return []
    return [earlier for earlier in previous.odds_history if earlier.through < through]
