import numpy as np
import pytest

from hoopcast.model.answers.games.spreads import cover_chances
from hoopcast.model.forecast.margins import LIKELY, margin_range
from hoopcast.model.forecast.parts import Prediction


@pytest.mark.parametrize(("chance", "spread"), [(0.5, 0), (0.7, 6), (0.1, -13), (1, 70)])
def test_the_bands_add_up_to_each_sides_chance(chance, spread):
    bands = margin_range(Prediction(chance, spread, None)).bands
    assert (sum(bands[:4]), sum(bands[4:])) == pytest.approx((1 - chance, chance), abs=1e-6)


@pytest.mark.parametrize(("chance", "spread"), [(0.5, 0), (0.52, 0.7), (0.9995, 52), (1, 70)])
def test_a_band_and_a_line_give_one_chance_of_a_wide_win(chance, spread):
    band = margin_range(Prediction(chance, spread, None)).bands[-1]
    assert cover_chances(chance, spread, -20.5)[0] == pytest.approx(band)


def test_real_games_end_in_the_range_about_as_often_as_it_says(real_forecast):
    games = [g for g in real_forecast("ncaam", "2026-03-16").games if g.played and g.prediction]
    ranges = [margin_range(game.prediction) for game in games]
    finals = np.array([game.home_score - game.away_score for game in games])
    inside = [low <= final <= high for (low, high, _), final in zip(ranges, finals, strict=True)]
    assert np.mean(inside) == pytest.approx(LIKELY, abs=0.025)
    assert np.mean(finals > 20) == pytest.approx(np.mean([r.bands[-1] for r in ranges]), abs=0.02)
