"""Real dice, entered on the pad."""

import json

from dicetray.mechanics import Contest, Dice, Pool, Skill


def asked(seat):
    return seat.face.pad.words.text() if seat.face.pad.isVisible() else None


def own_dice(seat, name):
    seat.cast()
    seat.tap("People", name, "Rolls real dice", "Done", "Close")


def test_one_side_is_tapped_in_with_undo_and_the_tray_rolls_the_rest(seat):
    seat.tap("Enter dice", "17", "3", "Undo")
    assert asked(seat) == "Player's d20"
    assert [piece.value for piece in seat.proof.rows[0].pieces] == [17, None, None]
    seat.tap("9", "2")
    assert (asked(seat), seat.rolls) == ("GM's d20", 0)
    seat.load(14, 5)
    seat.tap("Roll the rest")
    assert [piece.side for piece in seat.gm.tray.act.pieces] == ["b", "b"]
    seat.wait()
    entry = seat.campaign.shown()
    assert (entry.reason, entry.line()[-9:]) == ("28 against 19: a margin of 9", "[entered]")
    assert [one.get("entered") for one in json.loads(entry.faces)["dice"]] == [True] * 3 + [
        None
    ] * 2


def test_typed_faces_move_on_as_soon_as_they_are_certain(seat):
    seat.key("Shift+R", "1", "7", "2", "Return", "3")
    assert asked(seat) == "Player's d2 has no 3"
    seat.key("2", "9", "5")
    seat.wait()
    assert seat.campaign.shown().roll.answers == ((17, 2, 2, 9, 5),)


def test_cancelling_rolls_nothing(seat):
    seat.tap("Enter dice", "Cancel")
    assert (asked(seat), seat.rolls) == (None, 0)


def test_a_large_die_is_entered_by_digits_and_an_explosion_asks_again(seat):
    seat.set_up(Dice("d30+d4!"))
    seat.tap("Enter dice", "2", "OK", "4", "1")
    seat.wait()
    assert seat.proof.verdict == "7"


def test_a_big_pool_asks_only_for_its_highest_die(sit, tmp_path):
    seat = sit(tmp_path)
    seat.set_up(Skill(Pool.of(8)))
    seat.tap("Enter dice")
    assert asked(seat) == "Player's highest of 8d6"
    seat.tap("6")
    seat.close()
    entry = sit(tmp_path).campaign.entry(1)
    assert (entry.roll.outcome, entry.reason) == ("success", "the highest of 8 dice is a 6")


def test_a_player_with_their_own_dice_is_asked_in_a_hand_over_and_for_no_other_side(seat):
    own_dice(seat, "Elf")
    seat.tap("Elf", "Ogre", "Hand over", "Roll")
    assert (asked(seat), [row.label for row in seat.proof.rows]) == ("Elf's d20", ["Elf"])
    seat.load(1, 1, 1)
    seat.tap("20", "6", "5")
    seat.wait()
    assert seat.proof.verdict == "Elf wins · 6 successes"
    seat.tap("A fact", "Dwarf +1")
    assert seat.in_hand("Dwarf") == 1


def test_they_are_asked_again_at_a_doors_later_steps(seat):
    own_dice(seat, "Dwarf")
    seat.tap("Old school", "Door", "Dwarf", "Menu", "House rules", "Try again", "Close", "Roll")
    seat.load(4)
    seat.tap("3")
    seat.wait(10)
    seat.key("F")
    assert asked(seat) == "Dwarf's highest of 4d6"
    seat.tap("6")
    seat.wait()
    assert (seat.proof.reason, seat.campaign.shown().by_hand()) == (
        "a six on try 2",
        {(0, 0), (3, 0)},
    )


def test_a_door_that_the_gm_entered_asks_for_its_checks(seat):
    seat.tap("Old school", "Door", "Enter dice", "5")
    seat.wait()
    seat.key("F", "1")
    seat.wait()
    assert seat.proof.verdict == "Forced open: an encounter!"


def test_the_reroll_of_a_tie_is_asked_for_too(seat):
    seat.set_up(Contest(1, 1, method="single", tie="reroll"))
    seat.tap("Enter dice", "7", "7")
    assert asked(seat).startswith("Player's d20") and seat.rolls == 0
    seat.tap("9", "2")
    seat.wait()
    assert seat.last.roll.answers == ((7, 7), (9, 2))


def test_the_damage_of_a_hit_that_was_entered_is_asked_for_too(seat):
    seat.bring_party("old-school")
    seat.count_taps("Enter dice", "18", "Damage")
    assert asked(seat) == "Fighter's d8"
    seat.count_taps("5")
    assert seat.proof.verdict == "5 damage"
