"""What the two feeds call each league and conference."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Coverage:
    """How the feeds cover one league."""

    espn_path: str
    espn_id: int  # As in a `uid` such as s:40~l:41~t:57.
    release_tag: str
    schedule_file: str
    college: bool
    quarters_since: int  # The first season played in quarters, not halves.
    fewest_teams: int  # No season in the feeds has fewer members.


COVERAGE = {
    "wnba": Coverage("wnba", 59, "espn_wnba", "wnba_schedule", False, 2006, 12),
    "ncaam": Coverage(
        "mens-college-basketball", 41, "espn_mens_college_basketball", "mbb_schedule",
        True, 9999, 300,
    ),
    "ncaaw": Coverage(
        "womens-college-basketball", 54, "espn_womens_college_basketball", "wbb_schedule",
        True, 2016, 300,
    ),
}  # fmt: skip

# ESPN's conference ids, the same for men and women but for the Summit League.
CONFERENCES = {
    1: ("aec", "America East Conference"),
    2: ("acc", "Atlantic Coast Conference"),
    3: ("a_ten", "Atlantic 10 Conference"),
    4: ("big_east", "Big East Conference"),
    5: ("big_sky", "Big Sky Conference"),
    6: ("big_south", "Big South Conference"),
    7: ("big_ten", "Big Ten Conference"),
    8: ("big_twelve", "Big 12 Conference"),
    9: ("big_west", "Big West Conference"),
    10: ("caa", "Coastal Athletic Association"),
    11: ("cusa", "Conference USA"),
    12: ("ivy", "Ivy League"),
    13: ("maac", "Metro Atlantic Athletic Conference"),
    14: ("mac", "Mid-American Conference"),
    16: ("meac", "Mid-Eastern Athletic Conference"),
    18: ("mvc", "Missouri Valley Conference"),
    19: ("nec", "Northeast Conference"),
    20: ("ovc", "Ohio Valley Conference"),
    21: ("pac_twelve", "Pac-12 Conference"),
    22: ("patriot", "Patriot League"),
    23: ("sec", "Southeastern Conference"),
    24: ("southern", "Southern Conference"),
    25: ("southland", "Southland Conference"),
    26: ("swac", "Southwestern Athletic Conference"),
    27: ("sun_belt", "Sun Belt Conference"),
    29: ("wcc", "West Coast Conference"),
    30: ("wac", "Western Athletic Conference"),
    43: ("ind", "Independent"),
    44: ("mwc", "Mountain West Conference"),
    45: ("horizon", "Horizon League"),
    46: ("a_sun", "Atlantic Sun Conference"),
    47: ("summit", "Summit League"),
    49: ("summit", "Summit League"),
    62: ("aac", "American Athletic Conference"),
}
