"""Everything that forecasts called certain, kept until the season shows whether it was."""

from collections import Counter

from hoopcast.model.race.chases import TableRace
from hoopcast.model.race.stakes import game_stakes

NEAR = 4  # Games left in a table, from which a day's results may settle a race.


class Proofs:
    """One season's clinches, eliminations, magic numbers and ways to clinch."""

    def __init__(self):
        self._settled = {}  # By team's id and outcome: 0 or 1, and when that was first said.
        self._magic, self._ways = {}, {}

    def note(self, forecast, today):
        """Keep a forecast's proofs. It must stand by all earlier ones."""
        proved = {(t.team_id, key): t.odds[key] for t in forecast.teams for key in t.proved}
        withdrawn = {
            (forecast.team(team).name, key): (*said, forecast.team(team).odds.get(key))
            for (team, key), said in self._settled.items()
            if proved.get((team, key)) != said[0]
        }
        self._settled = {
            key: self._settled.get(key, (is_in, today)) for key, is_in in proved.items()
        }
        for table in forecast.tables:
            self._note_races(forecast, table, today)
        for game in forecast.upcoming:
            if game.game_type != "regular":
                self._note_stakes(forecast, game)
        assert not withdrawn, f"Proofs were taken back: {withdrawn}"

    def _note_stakes(self, forecast, game):
        """A "100% with a win" is a way to clinch, and a "0% with a loss" is a way to go out."""
        for side in game_stakes(forecast, game):
            team = side.team.team_id
            other = game.home_id + game.away_id - team
            for stake in side.stakes:
                if stake.secures:
                    self._ways[team, stake.goal, game.day, ((team, other),)] = 1
                if stake.ends:
                    self._ways[team, stake.goal, game.day, ((other, team),)] = 0

    def _note_races(self, forecast, table, today):
        race, teams = TableRace(forecast, table, today), list(map(forecast.team, table.team_ids))
        records = {team.team_id: team.table_record for team in teams}
        for team in teams:
            for outcome in (
                key for key in table.cut_lines if key in team.odds.keys() - team.proved
            ):
                number, rivals = race._chase(team, outcome).magic_number()
                if number is not None:
                    self._magic[team.team_id, outcome, today] = number, rivals, records
            if race._standings[team.team_id].left <= NEAR:
                for each in race.of(team):
                    for is_in, ways in enumerate((each.out_with, each.clinches_with)):
                        for way in ways:
                            self._ways[team.team_id, each.outcome, each.day, tuple(way)] = is_in

    def check(self, final):
        """Hold what was conditional to the finished season. Returns how much came to a test."""
        tested, false = Counter({"clinches and eliminations": len(self._settled)}), []
        for (team, outcome, day), (number, rivals, then) in self._magic.items():
            wins = final.team(team).table_record[0] - then[team][0]
            if all(wins + final.team(r).table_record[1] - then[r][1] >= number for r in rivals):
                tested["magic numbers"] += 1
                if final.team(team).odds[outcome] != 1:
                    false.append((final.team(team).name, outcome, day, number))
        results = {
            (game.day, *(game.home_id, game.away_id)[:: 1 if game.home_won else -1])
            for game in final.games
            if game.played
        }
        for (team, outcome, day, way), is_in in self._ways.items():
            if all((day, *result) in results for result in way):
                tested["ways to clinch or go out"] += 1
                if final.team(team).odds[outcome] != is_in:
                    false.append((final.team(team).name, outcome, day, way))
        false += _false_in_history(final)
        assert not false, f"The season disproved {false}"
        return tested


def _false_in_history(final):
    """Proofs that the odds history shows for earlier days, and that did not hold."""
    return [
        (final.team(team).name, key, week.through)
        for week in final.odds_history
        for key, proved in week.proved.items()
        for team, is_proved, said in zip(week.team_ids, proved, week.rows[key], strict=True)
        if is_proved and final.team(team).odds[key] != said
    ]
