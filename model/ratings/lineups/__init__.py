"""The lineup model: what the players who are expected to play add to a team's rating.

A team's filter rates the lineups that it has seen. This model values each player from box scores,
and adds the difference between the lineup that is expected and those that were seen.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Days, Floats
from hoopcast.model.data.history import History
from hoopcast.model.data.season import Matchups, Season
from hoopcast.model.ratings.lineups.availability import Availability, Chances, season_entries
from hoopcast.model.ratings.lineups.box_lines import BoxLines
from hoopcast.model.ratings.lineups.careers import CareerRecords, Careers
from hoopcast.model.ratings.lineups.parameters import LineupParameters
from hoopcast.model.ratings.lineups.squads import ON_COURT, Squads, Stints
from hoopcast.model.ratings.lineups.tracker import SquadTracker

PAIRING = ["team", "player_id"]
FEWEST_LISTED = 8  # A shorter published roster is a missing one.


@dataclass(frozen=True)
class LineupOutlook:
    """The squads at the end of one day, and what they are expected to add in the games after it."""

    squads: Squads
    availability: Availability
    day: np.datetime64
    _by_day: dict[np.datetime64, Floats] = field(default_factory=dict, repr=False)

    def chances_on(self, day: np.datetime64) -> Chances:
        return self.availability.chances(self.squads, np.full(self.squads.stints.teams, day))

    def next_chances(self) -> Chances:
        """Everyone's chance of playing in their own team's next game."""
        days = self.availability.next_games(self.squads.stints.teams, self.day)
        return self.availability.chances(self.squads, days)

    def current(self) -> Floats:
        """The points that each team's lineup adds in its next game. They average zero."""
        return self._points(self.next_chances())

    def on(self, day: np.datetime64) -> Floats:
        """The same on any day, as absences begin and end."""
        if day not in self._by_day:
            self._by_day[day] = self._points(self.chances_on(day))
        return self._by_day[day]

    def edges(self, games: Matchups) -> Floats:
        """The points that lineups give the home side of games to come."""
        days, which = np.unique(games.day, return_inverse=True)
        points = np.reshape([self.on(day) for day in days], (len(days), self.squads.stints.teams))
        edges: Floats = points[which, games.home] - points[which, games.away]
        return edges

    def _points(self, chances: Chances) -> Floats:
        points = self.squads.points(chances.plays)[:, 0]
        centered: Floats = points - points.mean()
        return centered


@dataclass(frozen=True)
class Lineups:
    """One season's lineups, followed a day at a time."""

    pregame: Floats  # Points for the home side of `Season.results`, with a column a channel.
    # Before the season, then after each of `Results.by_day`. The last knows all that there is.
    outlooks: list[LineupOutlook]
    inexperience: Floats  # The share of each stint's latest value that is still a guess.


def follow_lineups(
    history: History,
    lines: BoxLines,
    year: int,
    parameters: LineupParameters,
    weights: Floats,
    gains: Floats,
    new_priors: Floats,
) -> Lineups | None:
    """Follow a season whose box scores are `lines`. None if nothing is known of its players.

    `weights` has a row for each of `TRAITS` and a column a channel. `gains` has a row for each day
    of results, with the weight that a game of that day has in each team's rating. `new_priors` are
    the preseason ratings of teams that are new to the league, and zero for the others.
    """
    season = history.season(year)
    if not len(lines.day) and not (parameters.carried and year - 1 in history.box_scores.seasons):
        return None
    tracker, availability = _opening(history, season, lines, parameters, weights, new_priors)
    results, size = season.results, len(season.teams)
    result_days = np.unique(results.day)
    days: Days = np.union1d(result_days, lines.day)
    eve = season.games.date.to_numpy().astype("datetime64[D]")[:1] - 1
    day = eve[0] if len(eve) else np.datetime64(0, "D")
    squads, pregame = tracker.squads(), np.zeros((len(results), weights.shape[1]))
    outlooks = [LineupOutlook(squads, availability.known_on(day), day)]
    for day in days:
        games = slice(results.day.searchsorted(day), results.day.searchsorted(day, "right"))
        home, away = results.home[games], results.away[games]
        chance = availability.chances(squads, np.full(size, day)).plays
        points = squads.points(chance)
        pregame[games] = points[home] - points[away]
        gain = season.tally(home, away).clip(max=1) * gains[len(outlooks) - 1]
        tracker.add(lines, day, squads.stints.minutes(squads.usual_minutes, chance), gain)
        squads = tracker.squads()
        if len(home):
            outlooks.append(LineupOutlook(squads, availability.known_on(day), day))
    outlooks[-1] = LineupOutlook(squads, availability, day)
    return Lineups(pregame, outlooks, tracker.inexperience())


def _opening(
    history: History,
    season: Season,
    lines: BoxLines,
    parameters: LineupParameters,
    weights: Floats,
    new_priors: Floats,
) -> tuple[SquadTracker, Availability]:
    """The squads on the eve of a season, with every player's earlier seasons learned."""
    years = [y for y in history.box_scores.seasons if 0 < season.year - y <= parameters.seasons]
    last_year, recall = season.year - 1, history.memo.recall

    def lines_of(year: int) -> BoxLines:
        return BoxLines.of(history.season(year), history.player_games(year))

    learn = partial(_records, map(lines_of, years), weights)
    earlier = recall(CareerRecords, learn, ("careers", years, weights), through=last_year)
    entries = season_entries(season, history.absences)
    pairings = [pd.DataFrame({"team": lines.team, "player_id": lines.player_id}), entries]
    if carries_over := parameters.carried and last_year in years:
        last = recall(BoxLines, partial(lines_of, last_year), "box lines", through=last_year)
        opening, seen = _carried_over(history, season, last, parameters.carried)
        pairings += [opening, seen]
    pairs = pd.concat(part[PAIRING] for part in pairings).drop_duplicates().sort_values(PAIRING)
    stints = Stints(len(season.teams), pairs.team.to_numpy(), pairs.player_id.to_numpy())
    careers = Careers(np.union1d(stints.player_id, earlier.player_ids), weights)
    careers.resume(earlier)
    tracker = SquadTracker(stints, careers)
    if carries_over:
        tracker.carry_over(opening, seen, new_priors)
    return tracker, Availability.of(season, stints, entries)


def _records(earlier: Iterable[BoxLines], weights: Floats) -> CareerRecords:
    """What some whole seasons, oldest first, say of everyone who was listed in them."""
    careers = Careers(np.empty(0, int), weights)
    for lines in earlier:
        known = careers.records
        careers = Careers(np.union1d(known.player_ids, lines.player_id), weights)
        careers.resume(known)
        careers.add_season(lines)
    return careers.records


def _carried_over(
    history: History, season: Season, last: BoxLines, carried: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each team's opening squad, and the shares of last season's floor that its prior rests on.

    A squad is the published roster, or else those whom the team was the last to list.
    """
    position = pd.Index(season.team_ids).get_indexer
    team = position(pd.Index(history.season(season.year - 1).team_ids))[last.team]
    rows = pd.DataFrame({"team": team, "player_id": last.player_id, "share": last.minutes})
    seen = rows[team >= 0].groupby(PAIRING, as_index=False)[["share"]].sum()
    seen["share"] *= carried * ON_COURT / seen.groupby("team").share.transform("sum")
    published = history.rosters[history.rosters.season == season.year]
    published = published.assign(team=position(pd.Index(published.team_id)))
    published = published[published.groupby("team").team.transform("size") >= FEWEST_LISTED]
    kept = rows.drop_duplicates("player_id", keep="last")
    opening = pd.concat([kept[~kept.team.isin(published.team)], published])[PAIRING]
    return opening[opening.team >= 0].drop_duplicates("player_id", keep="last"), seen
