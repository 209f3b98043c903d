"""Teams by the start of a name, and their games: look-ups quick enough for every keystroke."""

from bisect import bisect_left
from collections import defaultdict
from itertools import islice, takewhile

from model.forecast import Forecast
from model.forecast.parts import Game
from model.names.spelling import words_of
from model.questions.games import best_first

NEAR_GAMES = 60  # With nothing typed, the best of this many next games are offered.


class Typeahead:
    """With `loosely`, the resolver answers instead. It forgives typos, and is far slower."""

    def __init__(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self._whole: dict[str, list[int]] = defaultdict(list)
        # Every name from each of its words on, with that word's position and the team's rank.
        self._tails: list[tuple[str, int, int, int]] = []
        for team in forecast.ranked:
            place = team.name.removesuffix(team.nickname)
            names = {team.name, place, f"{place} {team.nickname}", team.abbreviation, team.nickname}
            for words in set(map(words_of, names.union(team.aliases))):
                self._whole[" ".join(words)].append(team.team_id)
                self._tails += [
                    (" ".join(words[start:]), start, team.rank, team.team_id)
                    for start in range(len(words))
                ]
        self._tails.sort()
        forecast.resolver.suggest(forecast.league * 2)  # It builds its own tables on first use.
        rated = [game for game in forecast.upcoming if game.prediction]
        self.best_games = best_first(rated[:NEAR_GAMES])
        self.games: dict[int, list[Game]] = {team: [] for team in forecast.positions}
        for game in rated:
            self.games[game.home_id].append(game)
            self.games[game.away_id].append(game)

    def named(self, text: str, loosely: bool) -> list[int]:
        """The teams that a finished name may mean."""
        if loosely:
            return list(self.forecast.resolver.match(text).team_ids)
        return self._whole.get(" ".join(words_of(text)) or "?", [])

    def begun(self, text: str, limit: int, loosely: bool) -> list[int]:
        """The teams that an unfinished name may mean, likeliest first."""
        if loosely:
            return self.forecast.resolver.suggest(text, limit)
        # An unfinished "St" may be Stanford as well as a saint.
        stems = {" ".join(words_of(text)), text.strip().casefold()} - {""}
        tails = sorted(tail[1:] for stem in stems for tail in self._starting(stem))
        ranked = [*self.named(text, loosely), *(team for _, _, team in tails)]
        return list(dict.fromkeys(ranked))[:limit]

    def _starting(self, stem: str) -> list[tuple[str, int, int, int]]:
        later = islice(self._tails, bisect_left(self._tails, (stem,)), None)
        return list(takewhile(lambda tail: tail[0].startswith(stem), later))


_latest: dict[str, Typeahead] = {}


def typeahead(forecast: Forecast) -> Typeahead:
    """Built once for each new forecast."""
    if forecast.league not in _latest or _latest[forecast.league].forecast is not forecast:
        _latest[forecast.league] = Typeahead(forecast)
    return _latest[forecast.league]
