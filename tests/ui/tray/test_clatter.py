"""A throw's sound follows what the dice are made of, and how hard they hit."""

import numpy as np

from dicetray.mechanics import Contest
from dicetray.physics.throw import Impact
from dicetray.ui.system.clatter import RATE, clatter


def pitch(samples):
    """The centre of its spectrum."""
    power = abs(np.fft.rfft(samples)) ** 2
    return power @ np.fft.rfftfreq(len(samples), 1 / RATE) / power.sum()


def test_brass_rings_high_and_long_and_wood_knocks_low():
    wood, resin, metal = (
        clatter([Impact(0, 0.7, "die", material=material)])
        for material in ("wood", "resin", "metal")
    )
    assert pitch(wood) < pitch(resin) / 1.5 and pitch(resin) < pitch(metal)
    assert (abs(metal) > 0.01).sum() > 4 * (abs(resin) > 0.01).sum()


def test_a_harder_knock_is_louder_and_brighter():
    soft, hard = (clatter([Impact(0, force, "rim")]) for force in (0.2, 1))
    assert abs(hard).max() > 2 * abs(soft).max() and pitch(hard) > 1.4 * pitch(soft)


def test_the_marker_sounds_of_brass_and_a_natural_20_chimes(seat):
    heard = []
    seat.gm.tray.clattered.connect(heard.extend)
    seat.set_up(Contest(11, 4))
    seat.roll(20, 8, 1, 10, 8)
    assert {one.material for one in heard} == {"resin", "metal"}
    assert [one.kind for one in heard].count("chime") == 1
    assert 0.2 < abs(clatter(heard)).max() <= 1
