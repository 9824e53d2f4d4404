"""The rules of the GM's screen, held at every tap of two nights with full-size sheets."""

import pytest
from PySide6.QtWidgets import QLineEdit

from dicetray.campaign.commands.exploring import SetDungeons, SetEncounters
from dicetray.campaign.commands.tables import KeepTable
from dicetray.ui.widgets.button import Button
from tests.ui.layout import assert_fits

FORCE = "Force it: 2 checks, 30.6% risk"
# A step is a button's words, or the faces that the next throw shows.
NIGHTS = {
    "donjon": [
        *("Thief", "GM", "sneak", (20, 1, 1, 1), "Roll", "Carry +4", "Roll", "Mage", "Wight"),
        *("Initiative", (20, *[1] * 37), "Roll", "Next", "Ogre", "hit things with axes"),
        *((20, 1, 1, 1), "Roll", "Damage", "greataxe", "Roll", "Drop"),
        *("Mage", "Gather", "fire magic", "Roll", "Attack", "Swap sides", "Roll", "Next"),
    ],
    "old-school": [
        *("Portal", (1,), "Roll", "Next turn", "Rooms up", "Thief", "Skill", "Stealth", "Roll"),
        *("Fighter", "Door", (4, 1, 2), "Roll", (1, 5), FORCE),
        *((1,), "What comes?", "Surprise", "Roll", "Reaction", "Roll", (6, 1), "Fight"),
        *("Next", "Bow", (20,), "Roll", "Damage", "Drop", "Morale", "Next", "Roll", "Next"),
        *("Save", "Everyone", "Poison", "Roll", "Dice", "d6", "Roll", "Back"),
    ],
}


def button_at(seat, point):
    found = seat.window.childAt(point)
    return found if isinstance(found, Button) and found.isEnabled() else None


@pytest.mark.parametrize("size", [(960, 500), (1366, 768)])
@pytest.mark.parametrize("game", NIGHTS)
def test_one_button_is_gold_all_can_be_tapped_and_none_changes_under_a_finger(sit, game, size):
    seat = sit(size=size)
    seat.settings(instant=True)
    seat.bring_party(game)
    seat.send(KeepTable("Lair", "d2\n1 5 skeletons\n2 An ogre"), SetDungeons(("Mine", "Crypt")))
    seat.send(SetEncounters("Mine", "Lair"))
    for step in NIGHTS[game]:
        if isinstance(step, tuple):
            seat.load(*step)
            continue
        tapped = seat.button(step)
        point, place = seat.point(tapped), tapped.geometry()
        seat.touch(tapped)
        seat.window.notice.hide()
        under = button_at(seat, point)
        if step not in ("Dice", "Back", FORCE):  # these bring another panel
            assert under is None or (under is tapped and under.geometry() == place), step
        gold = [one.text() for one in seat.buttons() if one.look.endswith("primary")]
        assert len(gold) == 1, (step, gold)
        assert_fits(seat)


@pytest.mark.parametrize("game", NIGHTS)
def test_a_fight_has_at_most_35_controls_and_pages_nothing(sit, game):
    seat = sit(size=(1366, 768))
    seat.bring_party(game)
    seat.count_taps("Initiative", "Roll")
    everyone = (*seat.state.characters.present_ids(), *seat.state.scene.ids())
    for _ in range(9):
        seat.tap("Next")
        card = seat.gm.card.numbers
        assert card.verticalScrollBar().maximum() == 0
        seat.key("Esc")
        fields = [one for one in seat.gm.findChildren(QLineEdit) if one.isVisible()]
        assert len(seat.buttons()) + len(fields) <= 35
        assert [one.accessibleName() for one in seat.buttons() if one.text() == "More"] == [
            "More rolls"
        ]
        assert {seat.state.label(who) for who in everyone} <= {one.text() for one in seat.buttons()}
