"""A roster as preseason variables: its players' records, averaged by their likely minutes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from hoopcast.model.arrays import Bools, Days, Floats
from hoopcast.model.ratings.kalman.box_scores import RATES
from hoopcast.model.ratings.kalman.memory import REGULATION_MINUTES
from hoopcast.model.ratings.kalman.parameters import ADVANCED, BOX_SCORES, INPUTS, RECRUITS
from hoopcast.model.ratings.kalman.players import FEWEST_PLAYERS, Players

RETURNERS, TRANSFERS, NEWCOMERS = "Returning players", "Transfers", "Newcomers"
# A roster's unknown players fill it to this size, however many of them are listed. A list drawn up
# after the season would otherwise tell how many walk-ons got to play.
ROSTER_SIZE = 14
HALF_TRUSTED_SHARE = 0.2  # The share of a season's minutes at which a player's rates count half.
LARGEST_PLUS_MINUS = 15  # Points per 100 possessions. Anything beyond comes of a few minutes.
UNRANKED = 600  # The recruit rank that is worth nothing. Torvik's scores reach down to 500.
# A claim to minutes is this base, plus the share of a game that the player had, or for a newcomer
# the other two. They are the best of a few round numbers on the seasons up to 2025.
BASE_CLAIM = 0.5
NEWCOMER_CLAIM = 0.2
CLAIM_PER_PEDIGREE = 0.17
FIRST_GAME_WEIGHT = 0.25  # Of its minutes, beside the claims. Chosen likewise.
# Rosters are rated against those already known, so the earliest wait until there are this many.
FEWEST_PEERS = 20


@dataclass(frozen=True)
class Rosters:
    """A season's rosters as regression variables: a row a team, zero for one without a roster."""

    inputs: str  # Which of `INPUTS` they need.
    known_on: Days  # When each became known: NaT for never, and all one day for published ones.
    by_group: dict[str, pd.DataFrame]  # Each against as many minutes of average play.
    shares: dict[str, Floats]  # Of the team's minutes, by group.

    @property
    def covered(self) -> Bools:
        return ~np.isnat(self.known_on)

    @cached_property
    def peers(self) -> Floats:
        return _peers(self.known_on)


def _peers(known_on: Days) -> Floats:
    """Team by team. A row averages the teams whose rosters were known by the time that its was."""
    known = known_on <= known_on[:, None]
    peers: Floats = known / np.maximum(known.sum(axis=1, keepdims=True), 1)
    return peers


def richest_inputs(players: Players) -> str:
    if not players.ranked:
        return BOX_SCORES
    return ADVANCED if "obpm" in players.last and players.last.obpm.notna().any() else RECRUITS


def roster_variables(
    players: Players, inputs: str, teams: pd.DataFrame, memory: pd.DataFrame
) -> tuple[Rosters | None, Rosters | None]:
    """The variables of the published rosters and of the first box scores, where there are any.

    `teams` has a row for each member, by id, with `program` and `conference` strengths.
    """
    if players.roster.empty and players.first_games.empty:
        return None, None
    records = [
        _record(players.last, memory.margin_last),
        _record(players.before, memory.margin_before),
    ]
    # Without figures for a team's past, its whole roster would pass for newcomers.
    usable = teams.index.isin(pd.concat(records).team_id) | ~teams.index.isin(memory.index)

    def variables(roster: pd.DataFrame) -> Rosters | None:
        full = roster.groupby("team_id").player_id.transform("size") >= FEWEST_PLAYERS
        roster = roster[full & roster.team_id.isin(teams.index[usable])]
        known_on = _known_on(roster, teams.index)
        if np.isnat(known_on).all():
            return None
        return _variables(roster, records, inputs, teams, known_on)

    return variables(players.roster), variables(players.first_games)


def _known_on(roster: pd.DataFrame, team_ids: "pd.Index[int]") -> Days:
    """The day from which each team's roster counts."""
    if "date" not in roster:
        return np.where(team_ids.isin(roster.team_id), 0, np.nan).astype("datetime64[D]")
    days = roster.groupby("team_id").date.first().reindex(team_ids).to_numpy("datetime64[D]")
    enough_known = np.sort(days)[min(FEWEST_PEERS, len(days) // 2) - 1]
    known_on: Days = np.maximum(days, enough_known)
    return known_on


def _variables(
    roster: pd.DataFrame,
    records: list[pd.DataFrame],
    inputs: str,
    teams: pd.DataFrame,
    known_on: Days,
) -> Rosters:
    last, before = (record.reindex(roster.player_id).set_index(roster.index) for record in records)
    # Someone who sat last season out is known by the one before.
    sat_out = last.team_id.isna()
    latest, earlier = last.mask(sat_out, before, axis=0), before.mask(sat_out, axis=0)
    new = latest.team_id.isna()
    moved = ~new & (latest.team_id != roster.team_id)
    groups = {RETURNERS: ~new & ~moved, TRANSFERS: moved, NEWCOMERS: new}
    # Without the season before last, a second-year player cannot be told from a veteran.
    second_year = ~new & earlier.team_id.isna() & (len(records[1]) > 0)

    own_team = teams.loc[roster.team_id].set_index(roster.index)
    traits = _box_traits(latest, earlier, moved, second_year, own_team)
    pedigree = pd.Series(0.0, roster.index)
    if INPUTS.index(inputs) >= INPUTS.index(RECRUITS):
        pedigree = np.log(UNRANKED / roster.recruit_rank.clip(1, UNRANKED)).fillna(0)
        traits |= {
            "recruit": pedigree * new,
            "top_recruit": pedigree**2 * new,
            "former_recruit": pedigree * ~new,
        }
    if inputs == ADVANCED:
        traits |= _advanced_traits(latest, earlier, moved, roster["class"])

    claimed, places = _minute_shares(roster.team_id, latest.role, pedigree)
    share = claimed
    if "minutes" in roster:
        played = roster.minutes / roster.minutes.groupby(roster.team_id).transform("sum")
        share = claimed + FIRST_GAME_WEIGHT * (played.fillna(0) - claimed)
        share /= share.groupby(roster.team_id).transform("sum")
    traits |= {"share": claimed**2 / places / share, "experience": latest.minutes / share}
    weighted = pd.DataFrame(traits).astype(float).fillna(0).mul(share, axis=0)

    def by_team(table: pd.DataFrame) -> pd.DataFrame:
        return table.groupby(roster.team_id).sum().reindex(teams.index, fill_value=0)

    average, covered = _peers(known_on) @ by_team(weighted).to_numpy(), ~np.isnat(known_on)
    minutes = by_team(pd.DataFrame(groups).mul(share, axis=0)).mul(covered, axis=0)
    shares = {name: minutes[name].to_numpy() for name in groups}
    by_group = {
        name: by_team(weighted[chosen]).mul(covered, axis=0) - shares[name][:, None] * average
        for name, chosen in groups.items()
    }
    return Rosters(inputs, known_on, by_group, shares)


def _record(figures: pd.DataFrame, team_strength: "pd.Series[float]") -> pd.DataFrame:
    """A season of each player, by id. Rates are against the average, and shrunk for few minutes."""
    figures = figures[figures.team_id.isin(team_strength.index) & figures.min_pct.notna()]
    figures = figures.sort_values(["min_pct", "team_id"]).drop_duplicates("player_id", keep="last")
    minutes = figures.min_pct / 100
    trust = minutes / (minutes + HALF_TRUSTED_SHARE)
    rates = figures.reindex(columns=["ortg", "usage", "obpm", "dbpm", *RATES])
    rates[["obpm", "dbpm"]] = rates[["obpm", "dbpm"]].clip(-LARGEST_PLUS_MINUS, LARGEST_PLUS_MINUS)
    average = rates.mul(minutes, axis=0).sum() / rates.notna().mul(minutes, axis=0).sum()
    record = (rates - average).mul(trust, axis=0)
    return record.assign(
        efficiency=record.ortg * figures.usage / 100,
        team_id=figures.team_id,
        team=figures.team_id.map(team_strength),
        minutes=minutes,
        trust=trust,
        role=figures.minutes_per_game / REGULATION_MINUTES,
        scoring=figures.points_per_game,
    ).set_index(figures.player_id)


def _box_traits(
    latest: pd.DataFrame,
    earlier: pd.DataFrame,
    moved: "pd.Series[bool]",
    second_year: "pd.Series[bool]",
    team: pd.DataFrame,
) -> dict[str, "pd.Series[float]"]:
    new = latest.team_id.isna()
    record = ["minutes", "trust", "role", "team", "usage", "efficiency", "scoring", *RATES]
    by_career = ["minutes", "team", "efficiency"]
    return {
        **{name: latest[name] for name in record},
        **{f"earlier_{name}": earlier[name] for name in record},
        **{f"second_year_{name}": latest[name] * second_year for name in by_career},
        **{f"transfer_{name}": latest[name] * moved for name in by_career},
        "minutes_squared": latest.minutes**2,
        "minutes_by_team": latest.minutes * latest.team,
        "second_year": second_year.astype(float),
        "transfer": moved.astype(float),
        "newcomer": new.astype(float),
        # Strong programs in strong conferences sign better players than the lists show.
        "newcomer_program": new * team.program,
        "newcomer_conference": new * team.conference,
    }


def _advanced_traits(
    latest: pd.DataFrame, earlier: pd.DataFrame, moved: "pd.Series[bool]", year: "pd.Series[str]"
) -> dict[str, "pd.Series[float]"]:
    older = latest.team_id.isna() & year.isin(["So", "Jr", "Sr"])
    return {
        **{side: latest[side] for side in ("obpm", "dbpm")},
        **{f"earlier_{side}": earlier[side] for side in ("obpm", "dbpm")},
        "transfer_obpm": latest.obpm * moved,
        "older_newcomer": older.astype(float),
    }


def _minute_shares(
    team: "pd.Series[int]", role: "pd.Series[float]", pedigree: "pd.Series[float]"
) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """Each player's share of the minutes, and how many places on the roster they stand for."""
    claim = BASE_CLAIM + role.fillna(NEWCOMER_CLAIM + CLAIM_PER_PEDIGREE * pedigree)
    unknown = role.isna() & (pedigree == 0)
    vacant = (ROSTER_SIZE - (~unknown).groupby(team).transform("sum")).clip(lower=1)
    places = (vacant / unknown.groupby(team).transform("sum")).where(unknown, 1)
    claim *= places
    return claim / claim.groupby(team).transform("sum"), places
