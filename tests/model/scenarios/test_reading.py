import random
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from hoopcast.model.errors import UserError
from hoopcast.model.questions.answer import LONGEST_SCENARIO
from hoopcast.model.questions.naming import AmbiguousError, Scope
from hoopcast.model.scenarios.clauses import split_clauses
from hoopcast.model.scenarios.reading import read_scenario
from hoopcast.model.scenarios.supposition import combined
from tests.bot.club import NAMES, club_forecast

NOW = datetime(2027, 3, 14, 16, tzinfo=UTC)


def read(text, forecast=None):
    return read_scenario(Scope([forecast or club_forecast()]), text, NOW).found


def understood(text, forecast=None):
    return ", ".join(each.words for each in read(text, forecast))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Pike beats Beavers, Newts over Minks", "Pike over Beavers, Newts over Minks"),
        ("beavers lose to pike; newts upset minks", "Pike over Beavers, Newts over Minks"),
        ("Pike>Beavers and Newts tops Minks", "Pike over Beavers, Newts over Minks"),
        ("What if Pike beats Beavers and Otters?", "Pike over Beavers, Pike over Otters"),
        ("Pike beats Beavers but loses to Otters", "Pike over Beavers, Otters over Pike"),
        ("Pike doesn’t beat Otters", "Otters over Pike"),
        ("Pike beats Otters by double digits", "Pike over Otters by 10 or more"),
        ("Pike beats Otters 80-70", "Pike over Otters by 10 or more"),
        ("Pike beats both Beavers and Otters", "Pike over Beavers, Pike over Otters"),
        ("Pike loses its next game to Otters", "Otters over Pike"),
        ("Pike goes 4 and 1", "Pike goes 4–1"),
        ("Pike wins", "Pike over Beavers"),
        ("Pike loses tomorrow", "Beavers over Pike"),
        ("Pike and Otters both win on Monday", "Pike over Beavers, Otters over Newts"),
        ("Pike runs the table", "Pike wins out"),
        ("Pike takes an L vs Otters", "Otters over Pike"),
        ("Pike loses to Otters but wins the rest", "Otters over Pike, Pike wins the rest"),
        ("Pike wins out except Otters", "Pike wins the rest, Otters over Pike"),
        ("Pike takes care of business the rest of the way", "Pike wins out"),
        ("Pike goes .500 the rest of the way", "Pike splits the rest"),
        ("Pike falls", "Beavers over Pike"),
        ("Pike never loses", "Pike wins out"),
        ("Pike loses the rest of their games", "Pike loses out"),
        ("Pike wins its next three", "Pike wins its next 3"),
        ("Pike drops 2 straight", "Pike loses its next 2"),
        ("Pike goes 3–2", "Pike goes 3–2"),
        ("Pike loses one of its next three", "Pike goes 2–1"),
        ("Pike wins at least 3 of its next 4", "Pike goes 3–1 or better"),
        ("Pike finishes 6-4", "Pike finishes 6–4"),
        ("Pike wins 6 games", "Pike wins at least 6 games"),
        ("Pike misses the playoffs", "Pike does not make the playoffs"),
        ("Pike wins it all", "Pike wins the title"),
        ("Pike loses in the final", "Pike loses in the Final"),
        ("Pike gets the 3 seed", "Pike finishes 3rd in the standings"),
    ],
)
def test_scenarios_as_people_write_them(text, words):
    assert understood(text) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Yale wins the Ivy", "Yale wins a share of the conference title"),
        ("Yale wins the Ivy League outright", "Yale wins the conference title outright"),
        ("Yale wins Ivy Madness", "Yale wins the conference tournament"),
        ("Yale wins its conference tournament", "Yale wins the conference tournament"),
        ("Yale makes Ivy Madness", "Yale makes the conference tournament"),
        ("Yale makes March Madness", "Yale makes the NCAA tournament"),
        ("Yale wins March Madness", "Yale wins the title"),
        ("Duke reaches the final four", "Duke reaches the Final Four"),
        ("Duke wins in the Sweet 16", "Duke reaches the Elite Eight"),
        ("Duke loses in the second round", "Duke loses in the Round of 32"),
        ("Duke is one and done", "Duke loses in the Round of 64"),
        ("Duke gets a top-4 seed", "Duke gets a No. 4 seed or better"),
        ("William and Mary wins out", "William & Mary wins out"),
    ],
)
def test_the_goals_of_a_college_team(demo_forecasts, text, words):
    assert understood(text, demo_forecasts["ncaam"]) == words


def test_teams_with_no_game_meet_in_the_next_bracket_that_could_hold_both(demo_forecasts):
    def stage(text):
        (supposed,) = read(text, demo_forecasts["ncaam"])
        return supposed.conditions.meetings[0].stage

    assert stage("Yale beats Gonzaga") == "national"
    assert stage("Yale beats Brown in Ivy Madness") == "tournaments"
    assert stage("Yale beats Brown in the NCAA tournament") == "national"
    with pytest.raises(UserError, match="Yale is not in the ACC"):
        stage("Yale wins the ACC")


def test_a_record_over_the_season_counts_the_games_played():
    assert club_forecast().team(4).record == (2, 3)
    (stretch,) = read("Pike finishes 6-4")[0].conditions.stretches
    assert (len(stretch.games), stretch.least, stretch.most) == (5, 4, 4)


def test_a_pair_named_again_means_its_following_game():
    forecast = club_forecast("preseason")
    first, second = read("Pike beats Beavers, Beavers beat Pike", forecast)
    assert first.conditions.picks.keys().isdisjoint(second.conditions.picks)
    assert understood("Pike sweeps Beavers", forecast) == "Pike over Beavers, Pike over Beavers"


def test_a_sweep_that_is_already_lost_says_so():
    assert "no sweep, as Pike lost an earlier meeting" in read("Pike sweeps Beavers")[0].detail


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Pike Beavers", "Write each result"),
        (" , ", "Give 1 to 20"),
        ("Pike wins, " * 21, "Give 1 to 20"),
        ("x" * (LONGEST_SCENARIO + 1), "too long"),
        ("Pike beats Beavers, Beavers beat Pike", "no other game still to come"),
        ("Pike beats Walruses", "No team is called “Walruses”"),
        ("Pike wins its next 9", "only 5 such games"),
        ("Pike finishes 9-1", "cannot happen: Pike is 2–3"),
        ("Pike wins out, Otters win out", "contradict"),
        ("Pike beats Otters by 999", "margin of 1 to 60"),
        ("Pike wins the lottery", "“the lottery” is not a round"),
        ("Pike makes the Sweet 16", "not a round"),
        ("Guard One is out", "No players"),
    ],
)
def test_wrong_scenarios_name_their_cause(text, message):
    with pytest.raises(UserError, match=message):
        combined(each.conditions for each in read(text))


def test_the_choices_for_an_unclear_name_keep_the_other_results():
    forecast = club_forecast()
    teams = [replace(t, aliases=("Fish",)) if t.team_id in (4, 6) else t for t in forecast.teams]
    with pytest.raises(AmbiguousError) as caught:
        read("Minks beat Herons, Otters lose to Fish by 5", replace(forecast, teams=teams))
    assert sorted(choice.text.replace(" ,", ",") for choice in caught.value.choices) == [
        "Minks beat Herons, Otters lose to Newts by 5",
        "Minks beat Herons, Otters lose to Pike by 5",
    ]


WORDINGS = (
    *("{winner} beats {loser}", "{winner} over {loser}", "{winner} > {loser}"),
    *("{loser} loses to {winner}", "{loser} is upset by {winner}", "{winner} knocks off {loser}"),
    *("{loser} doesn't beat {winner}", "{winner} wins on {day}", "{loser} loses {day}"),
)


@pytest.mark.parametrize("seed", range(4))
def test_any_wording_of_some_results_gives_those_picks(seed):
    rng, forecast = random.Random(seed), club_forecast()
    for _ in range(15):
        wanted, clauses = {}, []
        for game in rng.sample(forecast.upcoming, rng.randint(1, 8)):
            home_wins = wanted[game.draw] = rng.random() < 0.5
            winner, loser = (game.home_name, game.away_name)[:: 1 if home_wins else -1]
            clause = rng.choice(WORDINGS).format(winner=winner, loser=loser, day=game.day)
            clauses.append(rng.choice([str.lower, str.upper, str])(clause))
        text = rng.choice([", ", "; ", " and ", "\n", ", and then ", "  but  "]).join(clauses)
        assert combined(each.conditions for each in read(text)).picks == wanted, text


PIECES = (
    *NAMES,
    *("beats", "loses to", "wins", "loses", "goes", "finishes", "sweeps", "splits with", "makes"),
    *("misses", "gets", "doesn't", "is out", "out", "its next", "last", "of", "in", "the", "and"),
    *(",", "by", "at", "at home", "twice", "0", "2", "3", "999", "3-2", "0-0", "five", "seed"),
    *("top", "final", "title", "first round", "series", "region", "conference", "tournament"),
    *(
        "friday",
        "this weekend",
        "feb 30",
        "13/45",
        "games",
        "²",
        "İ",
        "\u017fix",
        "٣",
        "\x00",
        "(",
        "<",
    ),
)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_understood_or_refused_with_a_reason(demo_forecasts, seed):
    rng, understood_texts = random.Random(seed), 0
    college = demo_forecasts["ncaam"]
    forecast = college if seed == 0 else club_forecast(["regular", "postseason"][seed == 1])
    for _ in range(400):
        words = ["Pike", rng.choice(PIECES[6:18]), *rng.choices(PIECES, k=rng.randint(0, 3))]
        text = " ".join(words).replace("Pike", "Yale" if seed == 0 else "Herons")
        try:
            conditions = combined(each.conditions for each in read(text, forecast))
        except UserError:
            continue
        understood_texts += 1
        assert len(conditions.matching(forecast.draws)) == forecast.draws.home_won.shape[1]
        assert all(0 <= s.least <= s.most <= len(s.games) for s in conditions.stretches), text
    assert understood_texts > 5


@pytest.mark.parametrize("seed", range(3))
def test_clauses_written_out_read_the_same(seed):
    """A menu's choices are made this way."""
    rng = random.Random(seed)
    subjects = ("Pike", "Pike and Minks", "the Sea Otters", "they", "")
    predicates = (
        *("beats Newts", "beat Newts by 5 and Herons", "loses to Newts in the final", "wins out"),
        *("doesn't win friday", "goes 3-2 at home", "sweeps Newts", "misses the playoffs"),
    )
    for _ in range(100):
        parts = [f"{rng.choice(subjects)} {rng.choice(predicates)}" for _ in range(3)]
        clauses = split_clauses(f"Herons win, {', '.join(parts)}", lambda _: False)
        assert split_clauses(", ".join(c.text for c in clauses), lambda _: False) == clauses
