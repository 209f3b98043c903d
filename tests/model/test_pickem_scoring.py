"""Pick'em's tallies, against a plain count of one member at a time."""

from itertools import groupby

import numpy as np

from hoopcast.model.pickem.offers import Offer, OfferedGame
from hoopcast.model.pickem.scoring import HOOPCAST, Choices, Tally, key_of, tallies


def test_tallies_agree_with_a_plain_count(demo_forecasts):
    games = [g for g in demo_forecasts["wnba"].games if g.played and g.prediction][:40]
    offered = [OfferedGame(Offer.of("wnba", game), game) for game in games]
    rng, members = np.random.default_rng(0), [11, 12, 13, 14]
    sides = {key_of(each): rng.integers(3, size=4) * [1, 1, 1, 0] for each in offered}
    choices = Choices({member: at for at, member in enumerate(members)}, sides)

    def plainly(member):
        picks = [(each, team) for each in offered if (team := choices.team_of(member, each))]
        right = [team == each.game.winner_id for each, team in picks]
        runs = [len(list(run)) * won for won, run in groupby(right)]
        own, model = (
            sum(e.offer.points(t) for e, t in taken if t == e.game.winner_id)
            for taken in (picks, [(each, each.offer.favorite_id) for each, _ in picks])
        )
        return Tally(member, own, sum(right), right.count(False), runs[-1], max(runs), model)

    ranked = tallies(offered, choices)
    assert {t for t in ranked if t.member_id != HOOPCAST} == set(map(plainly, members[:3]))
    assert [t.points for t in ranked] == sorted((t.points for t in ranked), reverse=True)
