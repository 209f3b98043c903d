"""The teams that an import knows, and which of them a name in a file stands for."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import OSA

from hoopcast.model.data.directory import DirectoryTeam, UnlistedTeam, directory, renamed
from hoopcast.model.data.schemas import OUTSIDER
from hoopcast.model.names import Exactness, Resolver
from hoopcast.model.names.spelling import key_of, near_misses, words_of

FIRST_OWN_ID = 10_000_000  # Ids made from names lie above all of ESPN's.
OWN_IDS = 990_000_000


class Membership:
    """The teams known to an import: the directory's, the store's and those in the files so far."""

    def __init__(self, league_key: str) -> None:
        self._league_key = league_key
        self.listed: Mapping[int, DirectoryTeam] = directory(league_key)
        self.teams: dict[int, DirectoryTeam | UnlistedTeam] = dict(self.listed)
        self._directory = Resolver(self.listed.values())
        self._by_key: dict[str, int] = {}

    def add(self, member: UnlistedTeam) -> None:
        if member.team_id not in self.listed:
            self.teams[member.team_id] = member
            if member.abbreviation:
                self._by_key.setdefault(_key(member.abbreviation), member.team_id)
            self._by_key[_key(member.name)] = member.team_id
            vars(self).pop("resolver", None)

    def add_rows(self, rows: pd.DataFrame) -> None:
        """Learn `team_id`, `name` and any `abbreviation`. A renamed team answers to both names."""
        rows = rows.reindex(columns=["team_id", "name", "abbreviation"]).dropna(subset="name")
        rows = rows[rows.team_id != OUTSIDER].drop_duplicates(keep="last")
        for team_id, name, abbreviation in rows.astype(object).fillna("").to_numpy():
            self.add(UnlistedTeam(team_id, name, abbreviation=abbreviation))

    def add_by_name(self, name: str) -> int:
        """Add a team and return its id, which comes from its name and not the order of files."""
        team_id = FIRST_OWN_ID + zlib.crc32(_key(name).encode()) % OWN_IDS
        while team_id in self.teams:
            team_id += 1
        self.add(UnlistedTeam(team_id, name))
        return team_id

    @cached_property
    def resolver(self) -> Resolver:
        """A name resolver over every known team, for suggestions."""
        return Resolver(self.teams.values())

    def candidates(self, name: str, least: Exactness = Exactness.SHORTENED) -> tuple[int, ...]:
        """The teams that a file's name surely fits. A slip or part of a name fits none.

        Outside the directory only whole names count, since "Team 1" is not short for "Team 10".
        """
        if (known := self._by_key.get(_key(name))) is not None:
            return (known,)
        match = self._directory.match(name)
        return match.team_ids if match.exactness >= least else ()

    def name_in(self, team_id: int, season: int) -> str:
        return renamed(self._league_key, season).get(team_id, self.teams[team_id]).name

    def playing(self, team_ids: tuple[int, ...], season: int) -> tuple[int, ...]:
        """Keep the teams that were in the league in a season, as far as the directory knows."""
        listed = self.listed
        return tuple(
            team for team in team_ids if team not in listed or listed[team].member_in(season)
        )

    def settle(self, name: str, fits: tuple[int, ...], named: set[int]) -> tuple[int, ...]:
        """Narrow the teams that a name fits, given those that the same file has `named` clearly."""
        if len(fits) < 2:
            return fits
        namesakes = tuple(team for team in fits if _key(self.teams[team].name) == _key(name))
        # "Miami" is the Hurricanes in a file that also has "Miami (OH)". The Houston Comets are
        # the first team of that name for as long as it played.
        folded = any(team in self.listed and not self.listed[team].current for team in namesakes)
        if namesakes and (folded or named.issuperset(set(fits) - set(namesakes))):
            return namesakes
        return fits

    def may_be_slip(self, name: str, uses: Counter[str]) -> bool:
        """Whether a new name may be a typo of a known team's name that is used more often.

        Names that differ in a number or a letter, as "Lions A" and "Lions B", are two teams.
        """
        for key in near_misses(words_of(name), list(self._by_key)):
            other = self.teams[self._by_key[key]].name
            differing = set(words_of(name)) ^ set(words_of(other))
            tags = all(len(word) == 1 or any(map(str.isdigit, word)) for word in differing)
            if not tags and (other not in uses or uses[other] >= 2 * uses[name]):
                return True
        return False

    def slips_of_names(self, fits: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
        """Find the abbreviations among `fits` that are one typo away from another team's name."""
        names = {team_id: _key(team.name) for team_id, team in self.teams.items()}
        found = []
        for text, team in fits:
            key = _key(text)
            if key != names[team] and key == _key(self.teams[team].abbreviation or ""):
                near = process.extract(key, names, scorer=OSA.distance, score_cutoff=1, limit=None)
                found += [(text, id_) for name, _, id_ in near if id_ != team and name[0] == key[0]]
        return found

    def label(self, team_id: int) -> str:
        """A spelling that fits this team alone, for a message."""
        team = self.teams[team_id]
        spellings = (team.name, *team.aliases, f"{team.name} {team.nickname}")
        return next((text for text in spellings if self.candidates(text) == (team_id,)), team.name)


def _key(name: str) -> str:
    return key_of(name) or name
