import re

import numpy as np
import pytest
from msgspec.structs import replace

from hoopcast.model.forecast.swings import Swings
from hoopcast.model.race.stakes import LITTLE, game_stakes, rooting_guide
from hoopcast.model.simulation.draws import count
from hoopcast.model.simulation.run import simulate
from hoopcast.model.simulation.swing_estimates import SwingEstimator
from tests.bot.club import club_forecast
from tests.swings import odds_after


def counted_swings(draws, team, goals, rows):
    swings = Swings.of(draws, rows, np.array([draws.reached(goal, team) for goal in goals]))
    return swings.if_home_wins - swings.if_away_wins


@pytest.fixture(scope="module")
def long_run():
    return simulate(club_forecast().simulator, 200_000, seed=7).draws


def test_estimates_are_nearer_a_long_simulation_than_counts_and_know_their_error(long_run):
    inputs, rows = club_forecast().simulator, list(range(15))
    estimated, counted, errors = [], [], []
    for seed in range(4):
        draws = simulate(inputs, 1000, seed).draws
        estimator = SwingEstimator(draws, inputs)
        for team in range(6):
            swings = estimator.of(team, rows)
            truth = counted_swings(long_run, team, swings.goals, rows)
            estimated += [*(swings.if_home_wins - swings.if_away_wins - truth).flat]
            counted += [*(counted_swings(draws, team, swings.goals, rows) - truth).flat]
            errors += [*swings.error.flat]
    assert np.std(estimated) < 0.85 * np.std(counted)
    assert 0.88 < np.mean(np.abs(estimated) < 2 * np.array(errors)) < 0.995


def test_kept_places_and_seeds_give_the_published_chances(demo_forecasts):
    forecast = demo_forecasts["ncaam"]
    for team in forecast.ranked[20:200:30]:
        at, draws = forecast.positions[team.team_id], forecast.draws
        for goal, chances in ("place_3", team.place_chances[:3]), ("seed_9", team.seed_chances[:9]):
            assert count(draws.reached(goal, at)) / draws.sims == pytest.approx(sum(chances))


def test_a_knockout_win_makes_only_the_next_round_certain():
    forecast = club_forecast("postseason")
    (game,) = forecast.upcoming
    for team in game.home_id, game.away_id:
        swings = forecast.swings.of(forecast.positions[team], [game.draw])
        after = swings.if_home_wins if team == game.home_id else swings.if_away_wins
        assert dict(zip(swings.goals, swings.secures[0], strict=True))["final"]
        assert after[swings.secures].tolist() == [1]


def test_a_knockout_loss_ends_the_season():
    forecast = club_forecast("postseason")
    (game,) = forecast.upcoming
    for side in game_stakes(forecast, game):
        (stake,) = side.stakes
        assert (stake.if_loss, stake.ends) == (0, True)
        assert stake.if_win > stake.now
        assert stake.in_words.endswith(" 0% with a loss")
    assert odds_after(forecast, game, True, forecast.team(game.home_id))["final"] == pytest.approx(
        1
    )


def test_the_odds_after_either_result_average_to_the_present_odds():
    forecast = club_forecast()
    game = forecast.upcoming[0]
    share = forecast.draws.home_win_shares()[game.draw]
    for team in forecast.teams:
        home, away = (odds_after(forecast, game, wins, team) for wins in (True, False))
        mixed = {key: share * home[key] + (1 - share) * away[key] for key in home}
        assert mixed == pytest.approx(team.odds)
        if team.team_id == game.home_id:
            assert home["champion"] > away["champion"]


def test_little_is_said_only_where_a_long_simulation_bears_it_out(long_run):
    # Every game moves a place, so keep just the title, which two teams have almost no hope of.
    forecast, title = club_forecast(), ["champion"]
    outcomes = forecast.draws.of("champion")[None]
    draws = replace(forecast.draws, outcome_keys=title, outcomes=outcomes, ranks={})
    forecast, bounds = replace(forecast, draws=draws), []
    for game in forecast.upcoming:
        for side in game_stakes(forecast, game):
            assert bool(side.stakes) != bool(side.reason)
            if found := re.match(r"Little|No chance moves by more than (\d+)", side.reason):
                at = forecast.positions[side.team.team_id]
                bounds.append(int(found[1]) / 100 if found[1] else LITTLE)
                assert abs(counted_swings(long_run, at, title, [game.draw]).item()) < bounds[-1]
    assert min(bounds) == LITTLE < max(bounds)


def test_every_team_has_a_guide_or_a_reason(demo_forecasts):
    forecast = demo_forecasts["ncaam"]
    guides = {team.team_id: rooting_guide(forecast, team) for team in forecast.teams}
    assert all(bool(guide.goals) != bool(guide.reason) for guide in guides.values())
    assert sum(bool(guide.goals) for guide in guides.values()) > 0.9 * len(guides)
    cheers = [(t, c) for t, g in guides.items() for goal in g.goals for c in goal.cheers]
    assert not [cheer for team, cheer in cheers if cheer.team_ids[1] == team]


def test_a_team_that_is_out_is_told_so():
    forecast = club_forecast("postseason")
    assert rooting_guide(forecast, forecast.team(6)).reason == "Everything is settled for Newts"


def test_a_loss_to_brown_puts_yales_outright_title_at_stake(real_forecast):
    forecast = real_forecast("ncaam", "2026-02-01")
    game = next(game for game in forecast.upcoming if (game.home_id, game.away_id) == (43, 225))
    stake = next(s for s in game_stakes(forecast, game)[0].stakes if s.goal == "title_alone")
    assert stake.now - stake.if_loss == pytest.approx(0.22, abs=0.06)
    assert "title_alone" in [goal.goal for goal in rooting_guide(forecast, forecast.team(43)).goals]


def test_other_tables_games_move_only_national_goals_and_change_no_other_swing(demo_forecasts):
    forecast = demo_forecasts["ncaam"]
    team = min(forecast.teams, key=lambda team: abs(team.odds["at_large"] - 0.5))
    members, at = set(forecast.table_of(team).team_ids), forecast.positions[team.team_id]
    near = [game.draw for game in forecast.coming_week if {game.home_id, game.away_id} & members]
    far = [game.draw for game in forecast.coming_week if game.draw not in near]
    alone, together = forecast.swings.of(at, near), forecast.swings.of(at, near + far)
    assert together.if_home_wins[: len(near)] == pytest.approx(alone.if_home_wins)
    moved = (together.if_home_wins != together.if_away_wins)[len(near) :].any(axis=0)
    moved = dict(zip(together.goals, moved, strict=True))
    assert moved["at_large"]
    assert not moved["conference_champion"]
