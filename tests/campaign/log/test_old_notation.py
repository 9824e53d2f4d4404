"""What the first release rolled keeps the meaning that it had then."""

import json

import pytest

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.storage.store import Store
from dicetray.campaign.view import roll_view
from dicetray.mechanics import Dice
from tests.campaign.storage.folders import campaign_1_in


def test_corrected_text_shows_its_old_words_and_bars(tmp_path):
    campaign_1_in(tmp_path)
    store = Store(tmp_path)
    entries = {entry.id: entry for entry in store.entries()}
    for number, totals in ((20, [0, 1, 2, 3]), (65, [6])):
        seen = roll_view(store.state, entries[number])
        assert (list(seen.odds.odds()), seen.proof.reason) == (totals, entries[number].reason)
    store.close()


@pytest.mark.parametrize(
    ("text", "what", "faces", "reason"),
    [
        ("sqrt(d6)", "(d6) sqrt", [4], "(d6): (4)"),
        (
            "30d20kh",
            "30d20kh1",
            [19] * 30,
            "30d20kh1: 1 dice, from 19 to 19, dropping 29 of 30 dice",
        ),
    ],
)
def test_old_rolls_are_still_replayed(text, what, faces, reason):
    setup, answers = json.dumps({"kind": "dice", "text": text}), json.dumps([faces])
    entry = Entry(
        1, "", what=what, outcome=str(faces[0]), reason=reason, setup=setup, answers=answers
    )
    assert entry.roll and entry.shown.proof.reason == reason


def test_a_new_roll_keeps_the_new_meaning_with_no_picture():
    entry = Entry(1, "", hidden=True).holding(Dice("6#4d6d1").roll())
    assert entry.masked().check == Dice("6#4d6d1")
