"""A stored roll shows for ever what it showed that night."""

from dataclasses import replace

import pytest

from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.following import Follow
from dicetray.campaign.commands.log import Pick
from dicetray.campaign.commands.rolling import Choose
from dicetray.campaign.commands.setting_up import PickRoll, SetRequest
from dicetray.campaign.request import dice_request
from dicetray.campaign.view import Audience, roll_view, screen_view
from dicetray.mechanics import Contest, Dice, Door
from dicetray.mechanics.contest import totals
from tests.campaign.evening import add, do, loaded, roll, who
from tests.campaign.storage.folders import execute


def test_a_heading_names_its_roller_once(campaign):
    assert roll(add(campaign, "Al: sword 3")).heading().startswith("Al rolls against GM")
    loose = dice_request("d6", who(campaign, "Al"))
    assert roll(do(campaign, SetRequest(loose))).heading() == "Al · d6"


def drawn(seen):
    bars = [(bar.words, bar.chance, seen.rolled in bar.outcomes) for bar in seen.odds.bars]
    return seen.proof, seen.odds.headline, seen.odds.notes, bars, seen.chance


def test_a_corrected_rule_changes_neither_its_tray_nor_its_bars(start, monkeypatch):
    campaign = start()
    before, entry = (
        screen_view(campaign, Audience.GM).roll.odds.forecast(),
        roll(campaign, 17, 9, 2, 14, 5),
    )
    that_night = drawn(roll_view(campaign.state, entry, Audience.GM))
    assert (that_night[1], that_night[4]) == (before.headline, before.odds[2])
    campaign.store.close()
    monkeypatch.setattr(totals, "MARGIN_PER_SUCCESS", 3)
    assert Contest(11, 4).next_step(((17, 9, 2, 14, 5),)).outcome == 4
    campaign = start()
    assert drawn(roll_view(campaign.state, campaign.entry(1), Audience.GM)) == that_night


@pytest.mark.parametrize("setup", [None, '{"kind":"dice","text":"sqrt(d6)"}'])
def test_a_roll_with_no_picture_falls_back_on_its_faces(campaign, monkeypatch, setup):
    entry = replace(roll(campaign, 17, 9, 2, 14, 5), picture=None)
    monkeypatch.setattr(totals, "MARGIN_PER_SUCCESS", 3)
    seen = roll_view(campaign.state, replace(entry, setup=setup or entry.setup), Audience.GM)
    faces = [[piece.value for piece in row.pieces] for row in seen.proof.rows]
    assert (faces, seen.proof.verdict) == ([[17, 9, 2], [14, 5]], "Player wins · 2 successes")
    assert "corrected" in seen.odds


def test_a_bar_of_many_totals_is_kept_small(campaign):
    entry = roll(do(campaign, SetUpCheck(Dice("d1000"))), 500)
    (bar,) = (bar for bar in entry.shown.forecast.bars if 500 in bar.outcomes)
    assert len(bar.outcomes) <= 3 and len(entry.picture) < 3000


def test_rewording_a_rule_costs_no_choice_no_encounter_and_no_follow_up(start, monkeypatch):
    campaign = add(start(), "Ann: axe d8")
    roll(do(campaign, PickRoll("Attack", "old-school")), 20)
    roll(do(campaign, PickRoll("Door")), 5)
    campaign.store.close()
    words = "what = 'a', verdict = 'b', reason = 'c', stakes = 'd'"
    execute(campaign.store.folder / "table.sqlite", f"UPDATE rolls SET {words}")
    proof = Door.proof
    monkeypatch.setattr(Door, "proof", lambda *all: replace(proof(*all), reason="New words."))
    campaign = do(loaded(start(), 1, 6), Choose("force"))
    assert campaign.state.expedition.encounter(campaign.state.standing).roll == 2
    assert do(campaign, Pick(1), Follow("Damage")).shown().outcome == "6"
