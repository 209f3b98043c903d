"""Checks a forecast's inputs: rules that cannot be meant, and what had to be assumed."""

import numpy as np

from hoopcast.model.data.directory import conferences
from hoopcast.model.data.history import History
from hoopcast.model.errors import UserError
from hoopcast.model.pipeline.projection import Projection
from hoopcast.model.simulation.state.real_standings import schedule_gaps
from hoopcast.model.wording import formatting

SHORT_SEASON = 0.85  # Of `Rules.games`. Whole seasons fall short of it by a game or two.


def refuse_unknown_conferences(history: History) -> None:
    """Raise an error for rules of a conference that no team was ever in, which is a typing slip."""
    league = history.league
    named = league.rules(history.seasons[-1]).conferences
    known = {*conferences(), *history.teams.conference.dropna().unique()}
    if unknown := [key for key, table in named.items() if key not in known and not table.members]:
        raise UserError(
            f"{league.key}.toml: conferences.{unknown[0]} has no effect: no team is in it. "
            "List its teams there, or in a teams file."
        )


def notes(history: History, projection: Projection) -> list[str]:
    """Sentences on whatever the forecast had to assume."""
    found, national = [], projection.state.national
    if assumed := sum(len(gaps.assumed) for gaps, _ in schedule_gaps(projection.state.tables)):
        games = formatting.counted(assumed, "assumed game")
        found.append(f"The schedule is incomplete, so the odds include {games}.")
    full, lengths = projection.season.rules.games, np.add(*projection.projected_records())
    if np.median(lengths) < SHORT_SEASON * full and projection.state.inputs.schedule.regular.any():
        found.append(
            f"Most teams have fewer games listed than the {full} of a full season, so projected "
            "records are short."
        )
    tables, finals = projection.state.tables, projection.state.finals
    if any(table.rules.tournament.approximate for table in tables):
        source = "the top of each conference" if finals else "one table"
        found.append(f"The odds take the playoff teams from {source}, which this season did not.")
    if finals and finals.unplaced_games:
        games = formatting.counted(finals.unplaced_games, "playoff game")
        found.append(f"The odds leave out {games} between conferences, as no bracket has a place.")
    if national and not (history.teams.season == projection.season.year).any():
        found.append("This season has no list of teams, so conferences are the latest known.")
    rules = projection.season.rules.national
    if national and rules and national.bracket.size < rules.tournament.entrants[0]:
        found.append(
            "Only a part of the league is loaded, so the national odds are for a made-up "
            f"tournament of {national.bracket.size} teams."
        )
    if national and rules and national.series and not national.announced:
        found.append(f"The real {rules.name} bracket is not on record, so its seeds are estimated.")
    return found
