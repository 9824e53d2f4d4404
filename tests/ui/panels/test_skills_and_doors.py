from dicetray.campaign.modes.initiative import InitiativeSetup
from PySide6.QtWidgets import QApplication

from dicetray.campaign.characters import PLAYERS

FORCE = "Force it: 2 checks, 30.6% risk"


def stuck_door(seat):
    seat.tap("Door", "Ability up", "Tools up")
    seat.roll(4, 1, 2)


def test_a_skill_pool_is_built_by_tapping_and_sixes_light_up(seat):
    seat.tap("Skill", "Climb", "Specialist up", "Helpers up")
    assert seat.gm.odds.forecast.notes == ("One more die: 51.8%", "Classic, 3 in 6: 50.0%")
    assert sum(bar.chance for bar in seat.gm.odds.forecast.bars) == 1
    seat.roll(2, 6, 3)
    pieces = seat.proof.rows[0].pieces
    assert [(piece.caption, piece.mark) for piece in pieces] == [
        ("base", "plain"),
        ("specialist", "lit"),
        ("helper", "plain"),
    ]
    assert seat.proof.verdict == "Success"


def test_the_printed_classic_rule_fails_on_a_double_six(seat):
    seat.tap("Skill", *["Specialist up"] * 5, "Skill rule", "As printed")
    seat.roll(6, 6)
    assert (seat.proof.verdict, seat.proof.reason) == ("Failure", "a double six")


def test_an_empty_pool_says_so_and_rolls_nothing(seat):
    for mode in ("Skill", "Door"):
        seat.tap(mode, "Ability down", "Roll")
        assert "cannot try" in seat.proof.reason and seat.rolls == 0
        assert seat.gm.odds.forecast.headline[0].text == "0%"


def test_leaving_a_door(seat):
    stuck_door(seat)
    assert {"Leave it", FORCE} <= {button.text() for button in seat.buttons()}
    assert seat.gm.odds.rolled == 2
    seat.tap("Leave it")
    assert (seat.proof.verdict, seat.rolls) == ("The door stays shut", 1)


def test_forcing_a_door_is_one_story_and_survives_another_mode(seat):
    stuck_door(seat)
    seat.tap("Contest")
    seat.roll()
    seat.tap("Door")
    seat.load(1, 5)
    seat.tap(FORCE)
    assert "encounter" not in seat.gm.rolls.log.data(seat.gm.rolls.log.index(1))
    seat.wait()
    assert seat.proof.verdict == "Forced open: an encounter!"
    assert [row.side for row in seat.proof.rows] == ["a", "monster"]
    assert seat.rolls == 2 and "encounter" in seat.campaign.entry(1).verdict


def test_retrying_until_the_door_opens(seat):
    seat.tap("Door", "Door rule", "Retry")
    seat.load(3, 4, 6)
    seat.tap("Roll")
    seat.wait(10)
    seat.key("F")
    seat.wait()
    assert (seat.proof.verdict, seat.proof.reason) == ("The door opens quietly", "a six on try 2")


def test_a_lone_wandering_check_is_one_tap(seat):
    seat.tap("Door")
    seat.roll(1, button="Wandering check")
    assert seat.proof.verdict == "An encounter!"


def turns(seat):
    assert seat.gm.strip.isVisible()
    return [(number, name) for number, name, _ in seat.gm.strip.turns.turns]


def test_a_whole_round_with_a_tie_a_latecomer_and_a_contest_in_the_middle(seat):
    seat.tap("Initiative")
    seat.touch(seat.gm.controls.panel.parties.buttons[PLAYERS])
    seat.tap("2", "Close", "d20s", "Bowl of 1–20")
    seat.roll(15, 15, 15, 9, 3, button="Draw")
    assert turns(seat)[:3] == [(15, "Monsters"), (15, "Players"), (15, "Players")]
    seat.tap("Next", "Next", "Back", "Contest")
    before = turns(seat)
    seat.tap("Roll")
    assert turns(seat) == before
    seat.wait()
    seat.tap("Initiative", "Add a party", "1")
    seat.roll(10, button="Monster 1")
    assert turns(seat) == [*before[:2], (10, "Monster 1"), *before[2:]]
    seat.tap("Monsters", "Drop out")
    assert turns(seat) == [(15, "Players"), (15, "Players"), (10, "Monster 1")]
    seat.key("N", "N", "N")
    assert turns(seat) == []
    seat.tap("Dice")
    seat.roll(4, 5, 6, button="New round")
    assert turns(seat) == [(6, "Monster 1"), (5, "Players"), (4, "Players")]


def test_an_overdrawn_bowl_is_a_sentence_and_loses_nothing(seat):
    seat.tap("Initiative", "d20s", "Bowl of 1–100", "Monsters")
    seat.type(seat.button("Actions up").parent().field, "98")
    seat.tap("Close", "Draw")
    assert "101" in seat.proof.reason and seat.rolls == 0
    assert [one.actions for one in seat.state.setup(InitiativeSetup).fighters] == [3, 98]


def test_the_portal_reads_a_pasted_list(seat):
    seat.tap("Delve", "Open portal")
    assert "list some dungeons" in seat.proof.reason
    seat.tap("Dungeons")
    QApplication.clipboard().setText("• Tomb\r\n\r\n- Château Noir\r\n3. Mine\r\n")
    seat.window.sheet.text.paste()
    seat.tap("Keep")
    seat.roll(2, button="Open portal")
    assert seat.proof.verdict == "Château Noir"


def test_paying_spending_and_taking_back(seat):
    seat.add_players("Ada", "Bo", "Cy", "Di")
    seat.tap("Players", "Here", "Close", "Delve", "Rooms up", "Rooms up", "Pay for the map")
    assert [seat.button(name).small for name in ("Ada", "Bo")] == [
        "away · 0 sp · 0 XP",
        "6 sp · 0 XP",
    ]
    seat.tap("Bo", "7", "Spend")
    assert "cannot spend 7" in seat.said
    seat.tap("Clear", "4", "Spend")
    assert seat.button("Bo").small == "2 sp · 4 XP"
    seat.tap("Ledger", "Take back", "Close")
    assert seat.button("Bo").small == "6 sp · 0 XP"
