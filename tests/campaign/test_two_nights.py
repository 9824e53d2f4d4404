"""Nights that differ only in secret rolls, veiled numbers and unrolled rows look the same.

With DICETRAY_LONG=1, each game is played for many more nights.
"""

import os
from collections import Counter

import pytest

from dicetray.campaign.games import shipped_keys
from dicetray.campaign.view import players, veiled
from tests.campaign.two_nights import TwoNights

LONG = bool(os.environ.get("DICETRAY_LONG"))
SEEDS, STEPS = (range(20), 60) if LONG else (range(1, 2), 25)


def play(game, seed, steps=STEPS):
    nights = TwoNights(game, seed)
    nights.begin_with_a_veiled_foe()
    for _ in range(steps):
        nights.step()
    return nights.done


@pytest.mark.parametrize("game", shipped_keys())
def test_the_players_cannot_tell_the_nights_apart(game):
    done = sum((play(game, seed) for seed in SEEDS), Counter())
    assert done["veiled rolls"] and done["secret rolls"]


@pytest.mark.parametrize(
    ("game", "seed"), [("donjon", 1), ("donjon", 11), ("sixes", 3), ("three-bands", 2)]
)
def test_nothing_of_a_veiled_foes_passes_to_a_group_a_player_or_a_hand_over(game, seed):
    assert play(game, seed, steps=60)["veiled rolls"]


@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (players, "is_secret", lambda subject: False),
        (players, "_people_in", lambda state, subject: []),
        (players, "_has_hidden_outcomes", lambda state, subject: False),
        (
            veiled,
            "_own_hands",
            lambda check, answers: ((row, "") for row in check.proof(answers).rows),
        ),
    ],
    ids=["a secret roll", "a veiled foe", "unrolled rows", "marks on a player's dice"],
)
def test_a_leak_would_be_found(monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError, match="differs"):
        for seed in range(1, 20):
            play("donjon", seed)
