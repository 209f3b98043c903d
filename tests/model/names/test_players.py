import pytest

from hoopcast.model.data.directory import directory
from hoopcast.model.errors import UserError
from hoopcast.model.names import NamedPlayer, PlayerResolver

ACES, FEVER, STORM = 17, 5, 14
PLAYERS = [
    NamedPlayer(1, "A'ja Wilson", ACES),
    NamedPlayer(2, "Caitlin Clark", FEVER),
    NamedPlayer(3, "Alysha Clark", STORM),
    NamedPlayer(4, "Skylar Diggins-Smith", STORM),
    NamedPlayer(5, "Marine Johannès", ACES),
    NamedPlayer(6, "Taylor Thierry", FEVER),
    NamedPlayer(7, "Celeste Taylor", STORM),
    NamedPlayer(8, "Kim Wilson", STORM, current=False),
    NamedPlayer(9, "Gary Payton Jr.", ACES),
]
RESOLVER = PlayerResolver(PLAYERS, directory("wnba").values())


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("aja wilson", [1]), ("WILSON", [1]), ("Kim Wilson", [8]), ("Wilson (Storm)", [8]),
        ("Clark", [2, 3]), ("C. Clark", [2]), ("Clark, Caitlin", [2]), ("Caitlyn Clark", [2]),
        ("Clark Fever", [2]), ("Clark of the Storm", [3]), ("Clark (Aces)", []),
        ("Caitlin Clark (Aces)", []), ("Skylar Diggins", [4]), ("johannes", [5]),
        ("Taylor", [6, 7]), ("Payton", [9]), ("7", [7]), ("", []), ("x" * 500, []),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_names_as_people_write_them(text, ids):
    assert sorted(player.player_id for player in RESOLVER.match(text)) == ids


def test_suggestions_for_a_misspelled_name_are_closest_first():
    names = ("Hanna Hansson", "Dyllan Hanna", "Hannah Hidalgo")
    resolver = PlayerResolver([NamedPlayer(at, name, ACES) for at, name in enumerate(names)], [])
    assert resolver.suggest("Hanna Hildago", 1)[0].name == "Hannah Hidalgo"


def test_a_label_reads_back():
    assert [RESOLVER.one(RESOLVER.label(player)) for player in PLAYERS] == PLAYERS


def test_namesakes_on_one_team_are_told_apart_by_id():
    twins = PlayerResolver([NamedPlayer(each, "Jo Lee", ACES) for each in (51, 52)], [])
    with pytest.raises(UserError, match="51 for Jo Lee or 52 for Jo Lee"):
        twins.one("Jo Lee")
