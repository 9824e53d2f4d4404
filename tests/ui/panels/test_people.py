"""How many taps play takes once the tray knows the characters, and how it comes to know them."""

import pytest
from PySide6.QtGui import QColor

from dicetray.campaign.commands.kept import KeepRoll
from dicetray.mechanics import Pool
from dicetray.ui.style.theme import THEMES
from tests.campaign.evening import who
from tests.ui.seat import pixels

CARD, TARGETS_CARD = "First side's DP: the card", "Second side's DP: the card"


@pytest.fixture
def party(seat):
    """Each of two pairs has fought once."""
    seat.cast()
    seat.tap("sword", TARGETS_CARD, "spear")
    seat.roll()
    seat.tap("Dwarf", "axe", "Ogre", "hide")
    seat.roll()
    seat.taps = 0
    return seat


def rolled(seat):
    check = seat.campaign.shown().check
    return list(zip(check.names, check.dps, strict=True))


def test_a_contest_between_two_who_have_fought_takes_three_taps(party):
    party.tap("Elf", "Goblin ×4")
    party.roll()
    assert (party.taps, rolled(party)) == (3, [("Elf", 7), ("Goblin", 3)])
    party.tap("Ogre")
    assert [one.text() for one in party.gm.controls.panel.sides[1].numbers.buttons.values()] == [
        "hide 6",
        "club 12",
        "damage 2d6",
    ]


def test_with_another_number_on_each_side_it_takes_five(party):
    party.tap("Elf", "dodge 5", "Goblin ×4", "dodge 2")
    party.roll()
    assert (party.taps, rolled(party)) == (5, [("Elf", 5), ("Goblin", 2)])


def test_initiative_for_everyone_takes_two_taps_and_the_next_action_three_at_most(party):
    party.tap("Initiative")
    party.roll(20, 3, 2, 19, 4, 5, 6, 7, 8, 9, 10, 11, 18, 1, button="Draw")
    assert (party.taps, [row.label for row in party.proof.rows]) == (
        2,
        ["Elf", "Dwarf", "Thief", "Mage", "Goblin", "Ogre"],
    )
    party.tap("Next")
    marks = [[(piece.value, piece.mark) for piece in row.pieces] for row in party.proof.rows[:2]]
    assert marks == [[(3, "plain"), (2, "plain"), (20, "dim")], [(19, "lit"), (4, "plain")]]
    party.tap("Contest")
    party.roll()
    assert (party.taps, rolled(party)) == (5, [("Dwarf", 9), ("Ogre", 6)])
    party.tap("Next")
    party.roll()
    assert (party.taps, party.campaign.shown().who) == (7, "Ogre")


@pytest.mark.parametrize(
    ("mode", "taps", "pool"),
    [
        ("Skill", ("Thief", "Stealth"), Pool(specialist=4)),
        ("Skill", ("Dwarf", "Open Doors"), Pool(specialist=2, ability=1)),
        ("Skill", ("Dwarf",), Pool()),
        ("Door", ("Dwarf",), Pool(specialist=2, ability=1)),
    ],
)
def test_a_characters_skill_or_door_takes_three_taps_at_most(party, mode, taps, pool):
    party.tap(mode, *taps)
    party.roll()
    assert (party.campaign.shown().who, party.campaign.shown().check.pool) == (taps[0], pool)
    assert party.taps - 1 <= 3


def test_a_strength_that_is_no_modifier_is_left_out_in_words(seat):
    seat.cast("Ox: strength 17")
    seat.tap("Door", "Ox")
    assert seat.check.pool == Pool() and "Strength 17 is left out" in seat.said


def test_rolling_again_with_one_number_corrected_takes_three_taps(party):
    party.tap("Redo", "club 12")
    party.roll()
    assert (party.taps, rolled(party)) == (3, [("Dwarf", 9), ("Ogre", 12)])
    assert party.campaign.entry(2).struck


def test_dice_open_in_dice(party):
    party.tap("Elf", "bow d6+1")
    party.roll(4)
    assert (party.state.mode, party.campaign.shown().who, party.proof.verdict) == (
        "dice",
        "Elf",
        "5",
    )


def test_a_tapped_dp_is_learnt_in_play(seat):
    assert "dice pool" in seat.gm.tray.showing.hint
    seat.tap("Second side's DP 6")
    seat.roll()
    seat.tap("Keep", "GM's 6 DP", "attack")
    assert "whose" in seat.said
    seat.type(seat.window.sheet.owner, "Troll")
    seat.tap("attack")
    (troll,) = seat.state.characters.scene()
    assert (troll.name, troll.number("attack"), seat.button("attack 6").lit) == ("Troll", 6, True)
    assert seat.proof.verdict


def test_a_pasted_list_is_read_before_it_is_kept_and_a_bad_one_waits(seat):
    seat.tap("Players")
    seat.type(seat.window.sheet.name, "Elf: sword 7, dodge 5\nDwarf: axe nine")
    sheet = seat.window.sheet
    assert "2" in sheet.summary.text() and "axe" in sheet.summary.text()
    assert not sheet.keep_button.isEnabled()
    seat.tap("Close", "Players", "Paste a list")
    sheet = seat.window.sheet
    sheet.text.setPlainText(sheet.text.toPlainText().replace("nine", "9"))
    assert list(sheet.editor.card.tiles) == ["sword", "dodge"]
    assert seat.state.characters.roster() == []
    seat.tap("Keep", "Close", "Dwarf")
    assert seat.check.a == 9


def test_a_foe_comes_into_the_scene_and_out_in_one_tap(party):
    party.tap("Foes", "In the scene")
    assert [one.name for one in party.state.characters.scene()] == ["Ogre"]
    party.tap("Bring in", "Close", "Goblin ×4")
    assert party.check.names[1] == "Goblin"


def test_successes_are_split_and_their_buttons_move_nothing(seat):
    seat.cast()
    seat.tap("Elf", "Goblin ×4", "Save", "Save this set-up")
    places = {one: seat.point(one) for one in seat.buttons()}
    seat.roll(20, 6, 6, 10, 3)
    assert {one: seat.point(one) for one in places} == places
    seat.tap("Split", "A fact", "Dwarf +1", "Dwarf +1", "+1 DP", "Close")
    assert seat.check.a == 8
    seat.tap("Dwarf")
    assert seat.check.a == 11


def test_only_the_saved_rolls_of_whoever_is_rolling_are_shown(party):
    party.send(KeepRoll("Trip", who(party.campaign, "Elf")), KeepRoll("Luck"))
    assert [one.text() for one in party.gm.controls.saved.buttons.values()] == ["Luck"]
    party.tap("Elf")
    assert [one.text() for one in party.gm.controls.saved.buttons.values()] == ["Trip", "Luck"]


def test_typing_a_dp_that_is_refused_leaves_the_roll_and_the_number(party):
    party.type(party.gm.controls.panel.sides[0].stepper.field, "101")
    party.key("Return")
    assert "101" in party.said and party.proof.verdict and party.button("axe 9").lit


def test_all_of_a_foe_with_a_count_roll_in_one_tap(seat):
    seat.cast(foes="Goblin x4: attack d20+2>=14")
    seat.tap("Dice", "attack d20+2>=14", "All of them")
    seat.roll(20, 1, 12, 11)
    assert (seat.campaign.shown().who, seat.campaign.shown().outcome) == ("Goblin", "2")


def test_the_draw_leads_to_the_first_action(party):
    party.tap("Initiative")
    party.roll(20, *[1] * 13, button="Draw")
    assert party.button("Act").small == "Elf"
    party.tap("Act")
    assert (party.state.mode, party.check.names[0]) == ("contest", "Elf")


@pytest.mark.parametrize(("faces", "gold"), [((20, 6, 6, 1, 1), True), ((1, 1, 1, 20, 6), False)])
def test_only_the_players_win_is_gold_in_the_chart(party, faces, gold):
    party.tap("Elf", "Goblin ×4")
    party.roll(*faces)
    highlight = QColor(THEMES["dark"].highlight).getRgb()[:3]
    assert (pixels(party.gm.odds.chart) == highlight).all(axis=2).any() == gold
