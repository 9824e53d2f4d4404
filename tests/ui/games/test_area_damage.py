"""One throw of damage for all who have saved, or failed to."""

from dataclasses import replace

import pytest

from dicetray.campaign.commands.characters import DropFoe, Veil, VeilAll
from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.campaign.request import TREASURE, dice_request
from dicetray.campaign.view import room_view
from tests.campaign.parties import taken
from tests.ui.games.ships import SHIPS, add_game


@pytest.fixture
def saved(seat):
    """Five skeletons, a ghoul and an ogre have rolled. One skeleton and the ogre have saved."""
    seat.bring_party("old-school")
    seat.tap("Save", "All foes")
    seat.roll(20, 1, 1, 1, 1, 1, 20)
    return seat


def labels(seat):
    return [button.text() for button in seat.buttons()]


def test_those_who_saved_take_half(saved):
    saved.tap("Area damage", "d6", "d6", "d6")
    saved.roll(6, 5, 4)
    assert saved.proof.verdict == "15 damage, 7 if saved"
    assert saved.proof.reason == "15 to Skeletons ×4, Ghoul · 7 to Skeletons, Ogre"
    assert saved.last.what == "Area damage to Skeletons, Ghoul and Ogre · 3d6"
    assert [taken(saved.campaign, name) for name in ("Skeletons", "Ghoul", "Ogre")] == [15, 15, 7]
    assert saved.request.roll == "Save"


def test_it_can_be_undone_and_rolled_again_but_not_dealt_twice(saved):
    saved.tap("Area damage", "d8")
    saved.roll(8)
    saved.tap("Undo")
    assert taken(saved.campaign, "Ogre") == 0
    saved.roll(4)
    assert taken(saved.campaign, "Ogre") == 2
    saved.pick_row(2)
    assert (saved.proof.verdict, "Area damage" in labels(saved)) == ("2 of 7 save", False)


def test_its_dice_are_remembered_and_later_loose_dice_hurt_nobody(saved):
    saved.tap("Area damage", "d6", "d6")
    saved.roll(3, 3)
    saved.tap("Dice")
    saved.roll(6, 6)
    assert (saved.proof.verdict, taken(saved.campaign, "Ghoul")) == ("12", 6)
    saved.tap("Back", "Ogre")
    saved.roll(20)
    saved.tap("Area damage")
    saved.roll(5, 4)
    assert (saved.proof.verdict, saved.proof.reason) == ("4 damage", "half of 9, to Ogre")


@pytest.mark.parametrize("text", ["2d6; 1d8", "3#2d6", "d20+2 >= 12"])
def test_dice_that_are_not_one_total_are_refused(saved, text):
    saved.tap("Area damage")
    saved.type(saved.gm.controls.panel.text, text)
    assert not saved.button("Roll").isEnabled()
    assert saved.proof.reason == "Area damage is one total, such as 8d6 or 4d6 + 2d8."


def test_a_secret_save_is_followed_in_secret(seat):
    seat.bring_party("old-school")
    seat.settings(players_screen="window")
    seat.tap("Save", "Ogre", "Swap sides", "Secret")
    seat.roll(1, button="Roll in secret")
    seat.tap("Area damage", "d6")
    seat.roll(6, button="Roll in secret")
    assert (seat.last.hidden, seat.last.verdict) == (True, "6 damage")


def test_a_player_with_the_screen_is_not_offered_it(seat):
    seat.bring_party("old-school")
    seat.tap("Save", "Hand")
    seat.roll(1)
    assert "Area damage" not in labels(seat)


def test_a_veiled_foes_dice_are_not_shown_to_the_players(seat):
    seat.bring_party("old-school")
    seat.send(VeilAll(True))
    seat.tap("Save", "Everyone")
    seat.roll(*[1] * 6)
    seat.tap("Area damage", "d8", "d8", "d8")
    assert "d8" not in repr(room_view(seat.campaign))
    seat.roll(8, 8, 8)
    room = room_view(seat.campaign)
    assert (room.screen.roll.proof.verdict, "d8" in repr(room)) == ("24 damage", False)
    assert room.screen.roll.proof.reason.startswith("to Fighter, Dwarf")


def test_a_secret_throw_of_it_cannot_be_made_again_in_the_open(saved):
    saved.tap("Area damage", "d6", "Secret")
    saved.roll(4, button="Roll in secret")
    saved.tap("Dice", "Secret")
    saved.roll()
    assert taken(saved.campaign, "Ghoul") == 4


def test_it_outlasts_the_fall_of_some_of_those_who_saved(saved):
    saved.send(DropFoe(saved.state.characters.find("Ghoul").id))
    saved.tap("Area damage", "d6")
    saved.roll(6)
    saved.send(DropFoe(saved.state.characters.find("Skeletons").id))
    assert [taken(saved.campaign, name) for name in ("Skeletons", "Ogre")] == [3, 3]
    saved.tap("Undo the roll")
    assert taken(saved.campaign, "Skeletons") == 0
    saved.roll(2)
    assert taken(saved.campaign, "Ogre") == 1


def test_other_dice_keep_their_secret_and_their_veil_and_treasure_is_no_damage(saved):
    ogre = saved.state.characters.find("Ogre").id
    saved.tap("Area damage")
    saved.send(Veil(ogre, True), SetRequest(dice_request("1d10", ogre)))
    assert saved.request.leads and "d10" not in repr(room_view(saved.campaign))
    saved.send(SetRequest(replace(dice_request("3d6"), secret=True)))
    assert saved.request.leads and saved.request.secret
    saved.send(SetRequest(dice_request("3d6").with_choices({TREASURE: True})))
    assert not saved.request.leads


def test_a_games_own_roll_may_be_called_dice(seat):
    add_game(seat, SHIPS.replace("Flooding", "Dice"))
    seat.roll(6, 6)
    seat.load(3)
    seat.touch(seat.gm.roll_actions.follows[0])
    seat.wait()
    assert seat.proof.verdict == "3 leaks"
