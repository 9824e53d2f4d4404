from dataclasses import is_dataclass

import pytest
from dicetray.campaign.commands.contest import SetDp

from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.entering import EnterFace, UndoFace
from dicetray.campaign.commands.hand_over import BackOut, EndHandOver, Face, HandOverTo
from dicetray.campaign.commands.rolling import Choose, RollSetUp
from dicetray.campaign.commands.setting_up import GoTo, SetUpCheck
from dicetray.campaign.commands.successes import Carry, SpendSuccess, SplitAgain
from dicetray.mechanics import Contest, RuleError
from tests.campaign.evening import do, loaded, roll


@pytest.mark.parametrize("first", [RollSetUp(), BackOut()])
def test_a_hand_over_is_used_once(campaign, first):
    do(campaign, HandOverTo(" Ann ", "The\nbridge"), first)
    rolls = [(entry.who, entry.stakes) for entry in campaign.store.entries()]
    assert rolls == ([("Ann", "The bridge")] if first == RollSetUp() else [])
    with pytest.raises(RuleError, match="one roll"):
        roll(campaign)
    entry = roll(do(campaign, EndHandOver()))
    assert (entry.id, entry.stakes) == (len(rolls) + 1, "")


def every_command(kind=Command):
    return {kind, *(one for sub in kind.__subclasses__() for one in every_command(sub))}


def test_a_player_can_touch_nothing_else(campaign):
    allowed = {kind for kind in every_command() if kind.for_players and is_dataclass(kind)}
    assert allowed == {
        RollSetUp,
        Choose,
        BackOut,
        Face,
        EndHandOver,
        Carry,
        SpendSuccess,
        SplitAgain,
        EnterFace,
        UndoFace,
    }
    before = do(campaign, HandOverTo()).state
    with pytest.raises(RuleError, match="handed over"):
        campaign.apply(SetDp(0, 100))
    assert campaign.state == before


@pytest.mark.parametrize("rolled_first", [False, True])
def test_the_doors_choice_is_the_players_but_a_second_door_is_not(campaign, rolled_first):
    steps = [HandOverTo(), RollSetUp()]
    do(loaded(campaign, 5, 1), GoTo("door"), *(reversed(steps) if rolled_first else steps))
    do(campaign, BackOut(), Choose("force"))
    assert campaign.shown().verdict == "Forced open: an encounter!"
    for again in (RollSetUp(), Choose("force")):
        with pytest.raises(RuleError):
            campaign.apply(again)
    assert len(campaign.store.ids) == 1


def test_a_name_is_known_in_any_case(campaign):
    entry = roll(do(campaign, AddCharacter("Ada"), HandOverTo("ada")))
    assert (entry.who, entry.check.names) == ("Ada", ("Ada", "GM"))


@pytest.mark.parametrize("stuck", [False, True])
def test_a_second_copy_takes_no_roll_and_no_choice_until_its_gm_hands_over(start, stuck):
    first = do(start(), GoTo("door"), HandOverTo())
    if stuck:
        roll(first, 4)
    second = start()
    with pytest.raises(RuleError, match="cannot take this roll"):
        second.apply(Choose("force") if stuck else RollSetUp())
    assert roll(do(second, EndHandOver(), GoTo("skill"), HandOverTo()), 6).verdict == "Success"


def test_the_player_takes_the_players_side_even_if_the_foe_is_first(campaign):
    do(campaign, *map(AddCharacter, ("Ann", "Bo")), AddCharacter("Orc", foe=True))
    do(campaign, SetUpCheck(Contest(3, 9, names=("Orc", "Ann"))), HandOverTo("Bo"))
    assert roll(campaign).check == Contest(3, 9, names=("Orc", "Bo"))
