"""Finding a player by what people call them, under the rules that find a team."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from hoopcast.model.errors import UserError
from hoopcast.model.names.index import LONGEST_TEXT, Exactness, NamedTeam, OtherName
from hoopcast.model.names.resolver import Resolver
from hoopcast.model.names.spelling import words_of

MOST_CHOICES = 6  # In one message.
_SUFFIX = re.compile(r",?\s+(?:jr|sr|ii|iii|iv)\.?$", re.IGNORECASE)


@dataclass(frozen=True)
class NamedPlayer:
    """A player who can be asked for, with their latest team."""

    player_id: int
    name: str
    team_id: int
    current: bool = True  # False for one who was last seen in an earlier season.


class PlayerResolver:
    """Finds one league's players by "A'ja Wilson", "wilson", "A. Wilson" or "Wilson (Aces)"."""

    def __init__(self, players: Iterable[NamedPlayer], teams: Iterable[NamedTeam]) -> None:
        self._players = {player.player_id: player for player in players}
        self._names = Resolver(map(_names_of, self._players.values()))
        self._teams = {team.team_id: team for team in teams}

    @cached_property
    def _team_names(self) -> Resolver:
        return Resolver(self._teams.values())

    def match(self, text: str) -> list[NamedPlayer]:
        """The players that fit best: none, one, or several if the text is ambiguous."""
        text = text.strip()
        if len(text) > LONGEST_TEXT:
            return []
        if text.isdecimal():  # ESPN's id, for namesakes on one team.
            return [self._players[int(text)]] if int(text) in self._players else []
        whole = self._names.match(text)
        readings = [(whole.exactness, [self._players[each] for each in whole.team_ids])]
        words = re.split(r"[\s,()]+", text.removesuffix(")"))
        for cut in range(1, len(words) if whole.exactness < Exactness.NAME else 0):
            name = self._names.match(" ".join(words[:cut]))
            team = self._team_names.match(" ".join(words[cut:]).removeprefix("of "))
            named = (self._players[each] for each in name.team_ids)
            on_team = [player for player in named if player.team_id in team.team_ids]
            readings.append((min(name.exactness, team.exactness), on_team))
        _, best = max(readings, key=lambda reading: (bool(reading[1]), reading[0]))
        return [player for player in best if player.current] or best

    def suggest(self, text: str, limit: int = 5) -> list[NamedPlayer]:
        """Players for a name that is unfinished or unknown, likeliest first."""
        possible = (self._players[each] for each in self._names.suggest(text, len(self._players)))
        return closest_first(text, possible)[:limit]

    def label(self, player: NamedPlayer) -> str:
        """The name with the team, which `match` reads back."""
        team = self._teams.get(player.team_id)
        return f"{player.name} ({team.name})" if team else player.name

    def one(self, text: str) -> NamedPlayer:
        """The player that the text names, or a UserError that says who may have been meant."""
        fits, shown = self.match(text), text[:LONGEST_TEXT]
        if len(fits) == 1:
            return fits[0]
        if not fits:
            likely = " or ".join(map(self.label, self.suggest(text, 3)))
            hint = f" Did you mean {likely}?" if likely else ""
            raise UserError(f"No player is called {shown!r}.{hint}")
        labels = sorted(map(self.label, fits))
        if len(set(labels)) < len(labels):
            labels = sorted(f"{each.player_id} for {self.label(each)}" for each in fits)
        if len(labels) > MOST_CHOICES:
            labels[MOST_CHOICES - 1 :] = [f"{len(labels) - MOST_CHOICES + 1} others"]
        raise UserError(f"{shown!r} may be {', '.join(labels[:-1])} or {labels[-1]}. Say which.")


def closest_first(text: str, players: Iterable[NamedPlayer]) -> list[NamedPlayer]:
    """Players in order of their names' likeness to the whole text, not just to a word of it."""
    typed = " ".join(words_of(text[:LONGEST_TEXT].partition("(")[0]))

    def likeness(player: NamedPlayer) -> float:
        spellings = (player.name, *_names_of(player).aliases)
        return max(fuzz.ratio(typed, " ".join(words_of(each))) for each in spellings)

    return sorted(players, key=likeness, reverse=True)


def _names_of(player: NamedPlayer) -> OtherName:
    """A player's name and its short forms. "Taylor" may be a first name as much as a surname."""
    plain = _SUFFIX.sub("", player.name)
    first, _, surname = plain.partition(" ")
    parts = re.split(r"[\s-]+", surname)
    shorter = (f"{first} {part}" for part in parts)  # Skylar Diggins for Diggins-Smith.
    aliases = {plain, first, surname, f"{surname} {first}", *parts, *shorter}
    return OtherName(player.player_id, player.name, tuple(aliases))
