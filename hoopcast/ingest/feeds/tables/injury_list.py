"""Turning ESPN's injury list into reports of what it said of each player, and when."""

import re
from datetime import datetime

import pandas as pd

from hoopcast.ingest.feeds.client import FeedError
from hoopcast.ingest.feeds.espn import EspnObject, Id
from hoopcast.model.data.absences import REPORT_LIFE
from hoopcast.model.data.eastern import league_day
from hoopcast.model.data.schemas import INJURY_REPORTS
from hoopcast.store.merge_rows import differing

FEW_RETURNS = 3  # So many players may truly all leave the list at once.
LONGEST_NOTE = 300  # Characters.

# ESPN's status lags behind its text, so a ruling in the text decides. The first one counts, as in
# "out after being listed as questionable", unless it is what the player was upgraded from.
RULINGS = re.compile(
    r"(?<!from )(?<!not )(?<!n't )(?<!longer )(?<!n't been )(?<!not been )\b(?:"
    r"(?P<doubtful>doubtful)|(?P<questionable>questionable|game-time decision)"
    r"|(?P<probable>probable|expected to play)"
    r"|(?P<out>(?:is|as|to|ruled|remains?) out|won't play|will not play|will miss)"
    r"|(?P<cleared>is available for|cleared to play|not listed on the injury report))\b",
    re.IGNORECASE,
)
OUT_STATUSES = ("out", "suspen")  # Also "Out For Season" and "Suspension".
# The list also holds coaches' decisions, illnesses and personal leave, which are no injuries.
INJURIES = re.compile(
    r"\b(?:abdom\w+|achilles|[am]cl|ankle|arm|back|calf|chest|concussion|elbow|eye|face|finger|foot"
    r"|forearm|groin|hamstring|hand|head|heel|hip|jaw|knee|leg|neck|nose|oblique|pelvis|quad\w*"
    r"|ribs?|shin|shoulder|thigh|thumb|toe|wrist)\b"
)


class AthleteLink(EspnObject, frozen=True):
    """The address of one of a player's pages, which is the only place that gives their id."""

    href: str = ""


class ListedAthlete(EspnObject, frozen=True):
    """A player on the injury list."""

    display_name: str | None = None
    links: tuple[AthleteLink, ...] = ()


class InjuryDetails(EspnObject, frozen=True):
    """The cause of an absence, such as "Knee", and ESPN's guess at its end."""

    type: str | None = None
    return_date: str | None = None


class InjuryEntry(EspnObject, frozen=True):
    """What the injury list says of one player."""

    athlete: ListedAthlete
    status: str | None = None
    short_comment: str | None = None
    details: InjuryDetails | None = None


class TeamInjuries(EspnObject, frozen=True):
    """One team's part of the injury list."""

    id: Id
    injuries: tuple[InjuryEntry, ...] = ()


class InjuryList(EspnObject, frozen=True):
    """ESPN's `injuries` resource: everyone in the league who is out or in doubt."""

    injuries: list[TeamInjuries]
    timestamp: datetime | None = None


def listed_players(answer: InjuryList) -> pd.DataFrame:
    """A row of `injury_reports`, without its times, for each player who may miss a game."""
    rows = []
    for team in answer.injuries:
        for entry in team.injuries:
            links = " ".join(link.href for link in entry.athlete.links)
            player_id = re.search(r"/id/(\d{1,15})\b", links)
            note, details = _one_line(entry.short_comment), entry.details or InjuryDetails()
            status, cause = availability(entry.status or "", note), _one_line(details.type).lower()
            if player_id and status:
                rows.append(
                    {
                        "team_id": team.id,
                        "player_id": int(player_id[1]),
                        "player": _one_line(entry.athlete.display_name) or None,
                        "status": status,
                        "injury": cause if INJURIES.search(cause) else None,
                        "note": note or None,
                        "expected_return": pd.to_datetime(
                            (details.return_date or "")[:10], format="%Y-%m-%d", errors="coerce"
                        ),
                    }
                )
    return pd.DataFrame(rows, columns=list(INJURY_REPORTS.columns)).drop_duplicates("player_id")


def availability(status: str, text: str) -> str | None:
    """One of `AVAILABILITY` for ESPN's status and its text, or None if the player is cleared."""
    if ruling := RULINGS.search(text.replace("’", "'")) or RULINGS.search(status):
        return None if ruling.lastgroup == "cleared" else ruling.lastgroup
    return "out" if status.lower().startswith(OUT_STATUSES) else "day_to_day"


def changed_reports(stored: pd.DataFrame, listed: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """The rows to save: each open report confirmed or ended, and new ones for what has changed.

    A report that has lapsed is not revived, as nobody knows what the list said meanwhile.
    """
    today = pd.Timestamp(league_day(now))
    listed = INJURY_REPORTS.conform(listed.assign(seen_at=now, confirmed_on=today))
    standing = stored[stored.ended_at.isna()]
    trusted = standing[standing.confirmed_on + REPORT_LIFE >= today]
    if listed.empty and len(trusted) > FEW_RETURNS:
        raise FeedError("listed nobody")
    said = ["status", "injury", "note", "expected_return"]
    again = listed.set_index("player_id").reindex(trusted.player_id).set_axis(trusted.index)
    confirmed = trusted[~differing(trusted[said], again[said])].assign(confirmed_on=today)
    ended = standing.drop(confirmed.index).assign(ended_at=now)
    new = listed[~listed.player_id.isin(confirmed.player_id)]
    return pd.concat(map(INJURY_REPORTS.conform, (confirmed, ended, new)))


def _one_line(text: str | None) -> str:
    """Text that is safe to print: control characters would reach terminals."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text or "")
    return " ".join(printable.split())[:LONGEST_NOTE]
