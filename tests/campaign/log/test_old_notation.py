"""What the first release rolled keeps the meaning that it had then."""

from dataclasses import replace

from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.request import dice_request
from dicetray.campaign.storage.store import Store
from dicetray.campaign.view import Audience, roll_view
from dicetray.mechanics import Dice
from tests.campaign.evening import do, roll
from tests.campaign.storage.folders import campaign_1_in


def test_corrected_text_shows_its_old_words_and_bars(tmp_path):
    campaign_1_in(tmp_path)
    store = Store(tmp_path)
    entries = {entry.id: entry for entry in store.entries()}
    for number, totals in ((20, [0, 1, 2, 3]), (65, [6])):
        seen = roll_view(store.state, entries[number], Audience.GM)
        assert (list(seen.odds.odds()), seen.proof.reason) == (totals, entries[number].reason)
    store.close()


def test_a_new_roll_keeps_the_new_meaning_with_no_picture(campaign):
    entry = roll(do(campaign, SetRequest(dice_request("6#4d6d1"))))
    assert replace(entry, picture=None).roll.check == Dice("6#4d6d1")
