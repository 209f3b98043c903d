"""A forecast's tables as CSV and JSON, with the meaning of every column."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from hoopcast.model.forecast import Forecast
from hoopcast.model.forecast.parts import Record, Team
from hoopcast.model.questions import phrases
from hoopcast.model.wording import formatting, outcomes
from hoopcast.model.wording.factors import FACTORS
from hoopcast.model.wording.spreadsheet import Cells, as_csv, as_written, cell_values

NO_RECORD = (None, None)
STAMP = {
    "through": "The data run through the end of this day.",
    "simulated": "1 if the season’s games are made up.",
}


class Column(NamedTuple):
    """One column of a download: its name, its meaning, and how to get its value from an item."""

    name: str
    meaning: str
    value: Callable[[Any], object]


@dataclass(frozen=True)
class Download:
    """One table of a forecast, published as a CSV file and a JSON file."""

    name: str
    summary: str
    columns: list[Column]
    items: Sequence[Any]  # One for each row.

    @property
    def dictionary(self) -> dict[str, str]:
        return {column.name: column.meaning for column in self.columns}

    @cached_property
    def _cells(self) -> list[Cells]:
        """Column by column."""
        return [cell_values(list(map(column.value, self.items))) for column in self.columns]

    def table(self, forecast: Forecast) -> tuple[list[str], list[list[object]]]:
        """The header and rows of the CSV file, for the Python API's DataFrames."""
        stamp = [forecast.through, int(forecast.simulated)]
        return [*self.dictionary, *STAMP], [
            [*row, *stamp] for row in zip(*self._cells, strict=True)
        ]

    def files(self, forecast: Forecast) -> Iterator[tuple[str, bytes]]:
        stamp = repeat(str(forecast.through)), repeat(str(int(forecast.simulated)))
        rows = zip(*map(as_written, self._cells), *stamp, strict=False)
        yield f"{self.name}.csv", as_csv(chain([[*self.dictionary, *STAMP]], rows)).encode()
        # The JSON file gives the stamp once, not in every row.
        row = msgspec.defstruct("Row", list(self.dictionary), gc=False)
        document = {
            "league": forecast.league,
            "season": forecast.season,
            "phase": forecast.phase,
            "model": forecast.model,
            "through": forecast.through,
            "simulated": forecast.simulated,
            "columns": self.dictionary,
            "rows": list(map(row, *self._cells)),
        }
        yield f"{self.name}.json", msgspec.json.encode(document)


TEAM = [
    Column("team_id", "The team’s id, which is ESPN’s where it has one.", lambda t: t.team_id),
    Column("team", "Its name.", lambda t: t.name),
]


def downloads(forecast: Forecast) -> list[Download]:
    tables = [_ratings(forecast), _games(forecast), _season(forecast), _standings(forecast)]
    return [*tables, _players(forecast)] if forecast.players else tables


def _ratings(forecast: Forecast) -> Download:
    side = f"Higher is better; blank if the model has none. {forecast.sides_note}".strip()
    columns = [
        *TEAM,
        Column("rank", "1 is the best rating.", lambda t: t.rank),
        Column("rating", f"In {formatting.rating_unit(forecast.model)}.", lambda t: t.rating),
        Column("offense", f"The part that comes from scoring. {side}", lambda t: t.offense),
        Column("defense", f"The part that comes from defending. {side}", lambda t: t.defense),
        Column("tempo", "Possessions in a game with an average team.", lambda t: t.tempo),
        Column("uncertainty", "One standard deviation of the rating.", lambda t: t.uncertainty),
        Column("week_change", "The rating’s change in seven days.", lambda t: t.week_change),
        Column(
            "preseason",
            "The prior: the rating apart from this season’s results.",
            lambda t: t.preseason,
        ),
        Column("next_season", "Next season’s, once this one is over.", lambda t: t.next_season),
        Column("schedule_strength", "Its opponents’ mean rating.", lambda t: t.schedule_strength),
        Column("conference", "Its conference’s key.", lambda t: t.table or None),
        Column(
            "offensive_efficiency",
            "Points scored per 100 possessions against an average team; blank without possessions.",
            lambda t: t.offensive_efficiency,
        ),
        Column(
            "defensive_efficiency",
            "Points allowed, likewise. Lower is better.",
            lambda t: t.defensive_efficiency,
        ),
        *(column for model in forecast.model_titles for column in _by_model(forecast, model)),
        *(column for key in FACTORS for column in _factor(key)),
        Column(
            "full_strength",
            "The rating with its absent players back; blank without player box scores.",
            lambda t: t.full_strength,
        ),
    ]
    return Download("ratings", "Every team’s strength today.", columns, forecast.ranked)


def _by_model(forecast: Forecast, model: str) -> list[Column]:
    title, unit = forecast.model_titles[model], formatting.rating_unit(model)
    return [
        Column(f"{model}_rank", f"Its rank by {title}.", lambda t: t.by_model[model][0]),
        Column(f"{model}_rating", f"By {title}, in {unit}.", lambda t: t.by_model[model][1]),
    ]


def _factor(key: str) -> list[Column]:
    def rate(side: str) -> Callable[[Team], object]:
        return lambda team: getattr(team.four_factors.get(key), side, None)

    meaning = f"{FACTORS[key].label}: {FACTORS[key].meaning}. Blank without box scores."
    return [
        Column(key, meaning, rate("own")),
        Column(f"opponents_{key}", "The same for its opponents.", rate("opponents")),
    ]


def _games(forecast: Forecast) -> Download:
    def pregame(name: str, meaning: str) -> Column:
        return Column(name, meaning, lambda game: getattr(game.prediction, name, None))

    def other(model: str, name: str) -> Column:
        meaning = f"{name} by {forecast.model_titles[model]}, for a game still to be played."
        return Column(
            f"{model}_{name}", meaning, lambda game: getattr(game.by_model.get(model), name, None)
        )

    columns = [
        Column("date", "The day in US Eastern time.", lambda g: g.day),
        Column("home_id", "Blank for a team from outside the league.", lambda g: g.home_id or None),
        Column("away_id", "Likewise.", lambda g: g.away_id or None),
        Column("neutral", "1 on a neutral floor, where home is a label.", lambda g: g.neutral),
        pregame("home_win_prob", "The home side’s chance; blank if the game is not rated."),
        pregame("home_margin", "The points by which the home side was expected to win."),
        pregame("total", "The expected points of both sides; blank if the model has none."),
        Column("home_score", "Blank until the game is final.", lambda g: g.home_score),
        Column("away_score", "Likewise.", lambda g: g.away_score),
        Column("home_name", "The home side’s name.", lambda g: g.home_name),
        Column("away_name", "The away side’s name.", lambda g: g.away_name),
        Column("game_type", "Such as regular or playoff.", lambda g: g.game_type),
        Column("adjustment", "Points added by hand, within home_margin.", lambda g: g.adjustment),
        Column(
            "reconstructed",
            "1 if the forecast was worked out after tip-off, and 0 if it was made before.",
            lambda g: g.reconstructed if g.prediction else None,
        ),
        Column("game_id", "An id that outlasts a new date, host or score.", lambda g: g.game_id),
        Column(
            "tip_time",
            "In ISO 8601, with its offset from UTC; blank if it is not known.",
            lambda g: g.tip_time and g.tip_time.isoformat(),
        ),
        Column("quality", "0 to 100: high for good teams in a close game.", lambda g: g.quality),
        Column(
            "importance",
            "In the coming week: the result’s swing in the chance of the postseason (of the title, "
            "once the field is set), summed over all teams. Pages show 100 times this.",
            lambda g: g.importance,
        ),
        Column(
            "conference_importance",
            "Likewise, for the conference’s prize.",
            lambda g: g.conference_importance,
        ),
        *(
            other(model, name)
            for model in forecast.model_titles
            if model != forecast.model
            for name in ("home_win_prob", "home_margin")
        ),
    ]
    summary = "The season’s games, played or not, each with a forecast that never saw its result."
    return Download("games", summary, columns, forecast.games)


def _season(forecast: Forecast) -> Download:
    def chance(key: str) -> Column:
        return Column(key, outcomes.column_meaning(forecast, key), lambda team: team.odds[key])

    columns = [
        *TEAM,
        Column("wins", "In the regular season so far.", lambda t: t.record[0]),
        Column("losses", "Likewise.", lambda t: t.record[1]),
        Column("projected_wins", "The mean final regular-season wins.", lambda t: t.projected_wins),
        Column("projected_losses", "Likewise.", lambda t: t.projected_losses),
        *map(chance, forecast.outcomes),
        Column("ineligible", "1 if it cannot have a national bid.", lambda t: t.ineligible),
        Column("barred", "1 if it cannot enter its own table’s tournament.", lambda t: t.barred),
        *_record("overall", "So far, with the postseason.", lambda t: t.overall_record),
        *_record(
            "table", "So far, in the games that count in its standings.", lambda t: t.table_record
        ),
        Column("place", "In its standings today, after tiebreakers.", lambda t: t.place),
        *(_resume() if forecast.has_committee else []),
    ]
    said = [
        "Projected records and season odds.",
        phrases.season_over(forecast),
        *phrases.pairing_notes(forecast),
    ]
    return Download("season", " ".join(filter(None, said)), columns, forecast.ranked)


def _record(name: str, meaning: str, record: Callable[[Team], Record | None]) -> list[Column]:
    return [
        Column(f"{name}_wins", meaning, lambda t: (record(t) or NO_RECORD)[0]),
        Column(f"{name}_losses", "Likewise.", lambda t: (record(t) or NO_RECORD)[1]),
    ]


def _resume() -> list[Column]:
    def figure(name: str, field: str, meaning: str) -> Column:
        return Column(name, meaning, lambda team: getattr(team.resume, field, None))

    def quadrant(number: int) -> list[Column]:
        return _record(
            f"quad_{number}",
            f"In quadrant {number}; the first holds the hardest games.",
            lambda t: dict(enumerate(t.resume.quadrants if t.resume else [], 1)).get(number),
        )

    return [
        figure("resume_rank", "rank", "Its rank by wins above bubble."),
        figure(
            "wins_above_bubble",
            "wins_above_bubble",
            "Its wins, less those that a bubble team would expect from its schedule.",
        ),
        figure("strength_of_record", "strength_of_record", "Likewise, for a top-25 team."),
        *(column for number in range(1, 5) for column in quadrant(number)),
    ]


def _players(forecast: Forecast) -> Download:
    def own(name: str, meaning: str) -> Column:
        return Column(name, meaning, attrgetter(name))

    def absent(name: str, field: str, meaning: str) -> Column:
        return Column(name, meaning, lambda player: getattr(player.absence, field, None))

    columns = [
        own("player_id", "ESPN’s id."),
        Column("player", "The player’s name.", lambda p: p.name),
        own("team_id", "The team that last listed them."),
        Column("team", "Its name.", lambda p: forecast.team(p.team_id).name),
        own("rank", "In the league, by rating; blank with too few minutes."),
        own("rating", "Points per 40 minutes above the league’s average player."),
        own("uncertainty", "One standard deviation of the rating."),
        own("worth", "Points a game by which the team is better with them than without."),
        own("minutes", "Expected in the team’s next game, allowing for any absence."),
        own("usual_minutes", "In recent games for which they were available."),
        absent("chance_to_play", "chance", "In the next game; blank if it is not in doubt."),
        absent("absence_points", "points", "What that doubt takes from the team’s rating."),
        absent("absence_source", "source", "report, operator, or inferred from missed games."),
        absent("games_missed", "games_missed", "In a row, up to the team’s latest box score."),
        own("games", "Played this season, for any team."),
        own("starts", "Likewise."),
        *(
            own(f"{figure}_per_game", "Over those games.")
            for figure in ("minutes", "points", "rebounds", "assists")
        ),
    ]
    return Download("players", "Every player’s rating and minutes.", columns, forecast.players)


def _standings(forecast: Forecast) -> Download:
    places = [
        (team.team_id, place, chance)
        for team in forecast.ranked
        for place, chance in enumerate(team.place_chances, 1)
    ]
    within = ", in its conference" if forecast.has_conferences else ""
    columns = [
        Column("team_id", TEAM[0].meaning, lambda row: row[0]),
        Column("place", f"A final place after tiebreakers{within}.", lambda row: row[1]),
        Column("probability", "The chance of finishing there.", lambda row: row[2]),
    ]
    return Download("standings", "Every team’s chance of each finishing place.", columns, places)
