"""Identifies the team in each cell of a sheet, from its id, its name or both."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
import pandas as pd

from hoopcast.ingest.importers import cells
from hoopcast.ingest.importers.initials import check_shared_initials
from hoopcast.ingest.importers.membership import Membership
from hoopcast.ingest.importers.options import ImportOptions
from hoopcast.ingest.importers.sheet import Column, Sheet
from hoopcast.model.data.directory import UnlistedTeam
from hoopcast.model.data.schemas import OUTSIDER
from hoopcast.model.errors import UserError
from hoopcast.model.names import Exactness

MOST_NAMES = 5_000  # In one sheet of names. Division I has 365 teams and meets about 1,100 others.
NAMES_SHOWN = 20
OWN_SHEET_GAMES = 3  # With so many, a team that is in every row is the one whose sheet it is.


@dataclass(frozen=True)
class TeamColumn:
    """One column of teams: ids, with `OUTSIDER` for a team outside the league, and names."""

    ids: Column
    names: Column


@dataclass(frozen=True)
class TeamIdentifier:
    """Turns an import's team names and ids into team ids, admitting or refusing unknown teams."""

    members: Membership
    options: ImportOptions
    notes: list[str]

    def sides(
        self,
        sheet: Sheet,
        columns: Sequence[tuple[str, str]],
        seasons: Column,
        founding: bool = False,
        *,
        as_members: bool = False,
        outside: "Column | None" = None,
    ) -> list[TeamColumn]:
        """Identify the teams in pairs of an id column and a name column.

        Unknown names are new members if the sheet is `founding`. A sheet that lists its teams
        `as_members` overrules the directory's seasons, and its names are no slips of each other.
        `outside` marks the rows in which the sheet says that the last side is no member.
        """
        with_ids = any(sheet.has(id_column) for id_column, _ in columns)
        mentions = pd.concat(
            [_mentions(sheet, *pair, with_ids).assign(season=seasons) for pair in columns],
            keys=range(len(columns)),
        )
        if outside is not None:
            last = mentions.index.get_level_values(0) == len(columns) - 1
            mentions.loc[last, "by_name"] &= ~outside.to_numpy()
        # Each distinct mention is settled once, under the first line on which it appears.
        keys = ["team_id", "name", "by_name", "season"]
        mentions = mentions.assign(line=mentions.index.get_level_values(1))
        groups = mentions.groupby(keys, dropna=False, sort=False)
        distinct = groups.line.agg(line="min", uses="size").reset_index()
        ids = distinct.team_id.fillna(OUTSIDER).astype("int64")
        self._check_ids(sheet, distinct[distinct.team_id.notna()], founding)
        named = distinct[distinct.by_name]
        ids.update(pd.Series(self._by_name(sheet, named, founding, as_members), named.index, int))
        names = distinct.name.mask(distinct.by_name & (ids != OUTSIDER)).astype("str")
        unnamed = names.isna()
        own_names = map(self.members.name_in, ids[unnamed], distinct.season[unnamed])
        names = names.fillna(pd.Series(list(own_names), names.index[unnamed], "str"))
        settled = pd.DataFrame({"ids": ids, "names": names}).take(groups.ngroup().to_numpy())
        if len(columns) == 2 and len(named):  # Two sides of a game.
            opponents = np.roll(settled.ids.to_numpy(), len(sheet.cells))
            games = mentions.assign(team_id=settled.ids.to_numpy(), opponent_id=opponents)
            check_shared_initials(sheet, games[games.by_name], self.members)
        rows, count = sheet.cells.index, len(sheet.cells)
        parts = (settled.iloc[at * count : (at + 1) * count] for at in range(len(columns)))
        return [TeamColumn(part.ids.set_axis(rows), part.names.set_axis(rows)) for part in parts]

    def _check_ids(self, sheet: Sheet, given: pd.DataFrame, founding: bool) -> None:
        """Refuse an id that belongs to no team, or to another team than the name beside it."""
        members, joined = self.members, []
        shared = given.groupby("name").team_id.nunique().loc[lambda teams: teams > 1].index
        pairs = given.sort_values("line").drop_duplicates(["team_id", "name"])
        for team_id, name, line in zip(
            pairs.team_id.astype(int), pairs.name, pairs.line, strict=True
        ):
            where, named = f"{sheet.origin}, line {line}", isinstance(name, str)
            fits = members.candidates(name, Exactness.NAME) if named else ()
            if (
                name in shared
                and not members.listed
                and (holders := _successive_holders(given, name))
            ):
                members.add(UnlistedTeam(holders[-1], name))
            elif fits and team_id not in fits:
                raise UserError(
                    f"{where}: {name!r} has the id {fits[0]}, not {team_id}. "
                    "Correct it, or remove the id columns to go by names."
                )
            if team_id not in members.teams:
                if not named and (members.listed or not founding):
                    raise UserError(f"{where}: no team has the id {team_id}. Add its name.")
                members.add(UnlistedTeam(team_id, name if named else f"Team {team_id}"))
                joined.append(f"{name} ({team_id})")
        self._note(sheet, "new members", joined if members.listed else [])

    def _by_name(
        self, sheet: Sheet, named: pd.DataFrame, founding: bool, as_members: bool
    ) -> list[int]:
        members = self.members
        uses = Counter({str(name): n for name, n in named.groupby("name").uses.sum().items()})
        if len(uses) > MOST_NAMES:
            raise UserError(f"{sheet.origin} is over the limit of {MOST_NAMES:,} team names.")
        lines = named.groupby("name").line.min()
        fits = {name: members.candidates(name) for name in uses}
        self._check_short_forms(sheet, fits, uses, lines)
        unknown = [name for name, _ in uses.most_common() if not fits[name]]
        fits |= self._admit(
            sheet, unknown, Counter(list(uses)) if as_members else uses, lines, founding
        )
        clear = {teams[0] for teams in fits.values() if len(teams) == 1}
        ids, lapsed = [], set()
        for name, season, line in zip(named.name, named.season, named.line, strict=True):
            teams = members.playing(fits[name], season)
            teams = members.settle(name, teams or (fits[name] if as_members else ()), clear)
            if len(teams) > 1:
                choices = " or ".join(repr(members.label(team)) for team in teams[:NAMES_SHOWN])
                raise UserError(
                    f"{sheet.origin}, line {line}: {name!r} is ambiguous. Write {choices}."
                )
            if fits[name] and not teams:
                lapsed.add(name)
            ids.append(teams[0] if teams else OUTSIDER)
        self._note(sheet, "outside the league in some seasons", sorted(lapsed))
        return ids

    def _admit(
        self, sheet: Sheet, unknown: list[str], uses: Counter[str], lines: Column, founding: bool
    ) -> dict[str, tuple[int, ...]]:
        """Make unknown names members or outsiders where that is allowed, and refuse the rest."""
        members, asked = self.members, self.options.accept_new_teams
        admitted, refused = {}, []
        for name in unknown:
            if same := members.candidates(name) if founding or asked else ():
                admitted[name] = same
            elif asked or (founding and not members.may_be_slip(name, uses)):
                admitted[name] = (members.add_by_name(name),)
            else:
                refused.append(name)
        if refused and not self.options.accept_outsiders:
            self._refuse_unknown(sheet, lines[refused].sort_values())
        self._note(sheet, "new members", list(admitted))
        likely = {name for name in refused if members.resolver.match(name).team_ids}
        self._note(sheet, "taken as outsiders", [name for name in refused if name not in likely])
        self.notes.extend(
            f"{sheet.origin}, line {lines[name]}: {name!r} is taken as an outsider, "
            f"but check it: {self._suggestion(name)}"
            for name in sorted(likely)
        )
        return admitted

    def _refuse_unknown(self, sheet: Sheet, lines: Column) -> NoReturn:
        listing = [
            f"  line {line}: {name!r} {self._suggestion(str(name))}".rstrip()
            for name, line in lines.head(NAMES_SHOWN).items()
        ]
        if len(lines) > NAMES_SHOWN:
            listing.append(f"  and {len(lines) - NAMES_SHOWN:,} more")
        raise UserError(
            "\n".join([f"{sheet.origin} has unknown teams:", *listing])
            + "\nCorrect the spelling, or add --accept-outsiders if they are from outside the "
            "league, or --accept-new-teams if they have joined it."
        )

    def _suggestion(self, name: str) -> str:
        labels = [self.members.label(team) for team in self.members.resolver.suggest(name, 3)]
        return f"(did you mean {' or '.join(labels)}?)" if labels else ""

    def _check_short_forms(
        self, sheet: Sheet, fits: dict[str, tuple[int, ...]], uses: Counter[str], lines: Column
    ) -> None:
        """Refuse an abbreviation that the sheet shows may be a slip, and note other guesses."""
        members = self.members
        clear = {name: teams[0] for name, teams in fits.items() if len(teams) == 1}
        mentions: Counter[int] = Counter()
        for name, team in clear.items():
            mentions[team] += uses[name]
        slips = members.slips_of_names(clear.items())
        for name, other in slips:
            read, meant = members.teams[clear[name]], members.teams[other]
            written_as_a_word = name.istitle() and not meant.name.isupper()
            both_named_otherwise = mentions[read.team_id] > 1 and mentions[other] > 0
            gap_in_own_sheet = OWN_SHEET_GAMES <= mentions[other] == len(sheet.cells) - 1
            stray = uses[name] == 1 and (both_named_otherwise or gap_in_own_sheet)
            if written_as_a_word or stray:
                raise UserError(
                    f"{sheet.origin}, line {lines[name]}: {name!r} is the abbreviation of "
                    f"{read.name}, but one slip from {meant.name}. "
                    f"Write {members.label(read.team_id)!r} or {members.label(other)!r}."
                )
        doubtful = {name for name, _ in slips}
        readings = [
            f"{name} as {members.teams[team].name}"
            for name, team in clear.items()
            if name in doubtful or not members.candidates(name, Exactness.NICKNAME)
        ]
        self._note(sheet, "read", readings)

    def _note(self, sheet: Sheet, what: str, names: list[str]) -> None:
        if names:
            more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
            self.notes.append(f"{sheet.origin}: {what}: {', '.join(names[:NAMES_SHOWN])}{more}.")


def _successive_holders(mentions: pd.DataFrame, name: str) -> list[int]:
    """The teams that a sheet shows to have had one name in turn, as the Charlotte Hornets did.

    Empty unless there are several, each with no other name in its own run of seasons.
    """
    uses = mentions[mentions.name == name].sort_values("season")
    holders = uses.team_id.astype(int)
    if holders.nunique() < 2 or uses.season.duplicated().any():
        return []
    in_turn = holders[holders != holders.shift()]
    names_then = mentions.merge(uses[["team_id", "season"]]).name.dropna()
    return in_turn.tolist() if in_turn.is_unique and (names_then == name).all() else []


def _mentions(sheet: Sheet, id_column: str, name_column: str, with_ids: bool) -> pd.DataFrame:
    """Read each row's team id and name, and whether the name alone must identify the team."""
    names = sheet.text(name_column)
    has_ids = with_ids and id_column in sheet.cells
    if not has_ids and sheet.has(name_column) and names.dropna().str.isdecimal().all():
        id_column, has_ids, names = name_column, True, names.mask(names.notna())
    ids = sheet.read(id_column, cells.identifier).astype("float64")
    sheet.refuse(ids.isna() & names.isna(), f"{sheet.label(name_column)} is empty.")
    return pd.DataFrame({"team_id": ids, "name": names, "by_name": not has_ids})
