"""How many taps play takes once the tray knows the characters, and how it comes to know them."""

import pytest
from PySide6.QtGui import QColor

from dicetray.campaign.commands.kept import KeepRoll
from dicetray.mechanics import Contest, Pool
from dicetray.ui.style.theme import THEMES
from tests.campaign.evening import who
from tests.ui.seat import pixels

CARD, TARGETS_CARD = "First side's DP: the card", "Second side's DP: the card"


@pytest.fixture
def party(seat):
    """Each of two pairs has fought once."""
    seat.cast()
    seat.roll()
    seat.tap("Dwarf", "Ogre", TARGETS_CARD, "hide", "club")
    seat.roll()
    seat.taps = 0
    return seat


def kept_at_hand(seat):
    return {one.text() for one in seat.buttons()} & {"Trip", "Luck"}


def last_sides(seat):
    check = seat.campaign.shown().check
    return list(zip(check.names, check.dps, strict=True))


def test_a_contest_between_two_who_have_fought_takes_three_taps(party):
    party.tap("Elf", "Goblin ×4")
    party.roll()
    assert (party.taps, last_sides(party)) == (3, [("Elf", 7), ("Goblin", 3)])
    party.tap("Ogre", TARGETS_CARD)
    tiles = [(name, tile.lit) for name, tile in party.gm.card.numbers.tiles.items()]
    assert tiles == [("club", False), ("hide", True), ("damage", False), ("initiative", False)]


def test_numbers_on_a_card_add_up_and_the_sum_is_remembered(party):
    party.tap("Elf", CARD, "dodge")
    party.roll()
    party.tap("Dwarf", "Elf")
    assert (party.check.a, party.button(CARD).small) == (12, "sword 7 + dodge 5")


def test_initiative_for_everyone_takes_two_taps_and_leads_to_the_first_action(party):
    party.tap("Initiative")
    party.roll(3, 2, 2, 19, 4, 5, 6, 7, 8, 9, 10)
    names = [row.label for row in party.proof.rows]
    assert (party.taps, names) == (2, ["Elf", "Dwarf", "Thief", "Mage", "Goblin", "Ogre"])
    assert party.gm.gold.small == "Dwarf"
    party.key("Space")
    assert (party.request.roll, party.check.names) == ("Attack", ("Dwarf", "Ogre"))


@pytest.mark.parametrize(
    ("roll", "taps", "pool"),
    [
        ("Skill", ("Thief", "Stealth"), Pool(specialist=4)),
        ("Skill", ("Dwarf", "Open Doors"), Pool(specialist=2, ability=1)),
        ("Skill", ("Dwarf",), Pool()),
        ("Door", ("Dwarf",), Pool(specialist=2, ability=1)),
    ],
)
def test_a_characters_skill_or_door_takes_three_taps_at_most(party, roll, taps, pool):
    party.tap("Old school", roll, *taps)
    party.roll()
    assert (party.campaign.shown().who, party.campaign.shown().check.pool) == (taps[0], pool)
    assert party.taps - 2 <= 3


def test_a_strength_score_adds_its_modifier_at_a_door(seat):
    seat.cast("Ox: strength 16")
    seat.tap("Old school", "Door", "Ox")
    assert seat.check.pool == Pool(ability=2)


def test_undo_sets_the_roll_up_again_to_be_corrected(party):
    party.tap("Undo", TARGETS_CARD, "club", "hide")
    party.roll()
    assert last_sides(party) == [("Dwarf", 9), ("Ogre", 12)]
    assert party.campaign.entry(2).struck


def test_dice_on_a_card_open_as_loose_dice(party):
    party.tap("Elf", CARD, "bow")
    party.roll(4)
    assert (party.last.who, party.proof.verdict) == ("Elf", "5")


def test_a_tapped_dp_is_learnt_in_play(seat):
    assert "dice pool" in seat.gm.tray.showing.hint
    seat.tap("Second side's DP 6")
    seat.roll()
    seat.tap("Keep", "GM's 6 DP", "attack")
    assert "whose" in seat.said
    seat.type(seat.window.sheet.owner, "Troll")
    seat.tap("attack")
    (troll,) = seat.state.characters.foes()
    assert (troll.name, seat.button(TARGETS_CARD).small) == ("Troll", "attack 6")
    assert seat.proof.verdict


def test_a_pasted_list_is_read_before_it_is_kept_and_a_bad_one_waits(seat):
    seat.tap("People")
    seat.type(seat.window.sheet.name, "Elf: sword 7, dodge 5\nDwarf: axe nine")
    sheet = seat.window.sheet
    assert "2" in sheet.summary.text() and "axe" in sheet.summary.text()
    assert not sheet.keep_button.isEnabled()
    seat.tap("Close", "People", "Paste a list")
    sheet = seat.window.sheet
    sheet.text.setPlainText(sheet.text.toPlainText().replace("nine", "9"))
    assert list(sheet.editor.card.tiles) == ["sword", "dodge"]
    assert seat.state.characters.roster() == []
    seat.tap("Keep", "Close", "Dwarf")
    assert seat.check.a == 9


def test_a_foe_comes_into_the_scene_and_out_in_one_tap(party):
    party.tap("People", "Foes", "In the scene")
    assert party.state.scene.ids() == (who(party.campaign, "Ogre"),)
    party.tap("Bring in", "Close", "Goblin ×4")
    assert party.check.names[1] == "Goblin"


def test_successes_are_split_and_their_buttons_move_nothing(seat):
    seat.cast()
    seat.send(KeepRoll("Trip"))
    places = {one: seat.point(one) for one in seat.buttons()}
    seat.roll(20, 6, 6, 10, 3)
    assert {one: seat.point(one) for one in places} == places
    seat.tap("Split", "A fact", "Dwarf +1", "Dwarf +1", "+1 DP", "Close")
    assert seat.check.a == 8
    seat.tap("Dwarf")
    assert seat.check.a == 11


def test_only_the_kept_rolls_of_whoever_is_rolling_are_shown(party):
    party.send(KeepRoll("Trip", who(party.campaign, "Elf")), KeepRoll("Luck"))
    assert kept_at_hand(party) == {"Luck"}
    party.tap("Elf")
    assert kept_at_hand(party) == {"Trip", "Luck"}


def test_typing_a_dp_that_is_refused_leaves_the_roll_and_the_number(party):
    party.set_up(Contest(9, 4))
    party.roll()
    party.type(party.button("First side's DP up").parent().field, "101")
    party.key("Return")
    assert "101" in party.said and party.proof.verdict and party.check.a == 9


def test_all_of_a_foe_with_a_count_roll_in_one_tap(seat):
    seat.cast(foes="Goblin x4: attack d20+2>=14")
    seat.tap("Dice", "attack d20+2>=14", "All of them")
    seat.roll(20, 1, 12, 11)
    assert (seat.campaign.shown().who, seat.campaign.shown().outcome) == ("Goblin", "2")


@pytest.mark.parametrize(("faces", "gold"), [((20, 6, 6, 1, 1), True), ((1, 1, 1, 20, 6), False)])
def test_only_the_players_win_is_gold_in_the_chart(party, faces, gold):
    party.tap("Elf", "Goblin ×4")
    party.roll(*faces)
    highlight = QColor(THEMES["dark"].highlight).getRgb()[:3]
    assert (pixels(party.gm.odds.chart) == highlight).all(axis=2).any() == gold
