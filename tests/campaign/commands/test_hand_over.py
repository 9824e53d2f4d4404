import pytest

from dicetray.campaign.campaign import Command
from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacter, AddCharacters, VeilAll
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.entering import EnterFace, UndoFace
from dicetray.campaign.commands.following import Follow, KeepDie, Reroll
from dicetray.campaign.commands.hand_over import (
    BackOut,
    EndHandOver,
    HandOverTo,
    HandToPlayer,
    TurnScreen,
)
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import (
    PickGame,
    PickRoll,
    SetChoice,
    SetRequest,
    ToggleNumber,
)
from dicetray.campaign.commands.successes import Carry, SpendSuccess, SplitAgain
from dicetray.campaign.request import dice_request
from dicetray.campaign.view import Audience, screen_view
from dicetray.mechanics import Contest, RuleError
from dicetray.mechanics.games import Sum
from tests.campaign.evening import do, loaded, roll


@pytest.mark.parametrize("first", [RollRequest(), BackOut()])
def test_a_hand_over_is_used_once(campaign, first):
    do(campaign, HandOverTo(" Ann ", "The\nbridge"), first)
    rolls = [(entry.who, entry.stakes) for entry in campaign.store.entries()]
    assert rolls == ([("Ann", "The bridge")] if first == RollRequest() else [])
    with pytest.raises(RuleError, match="one action"):
        roll(campaign)
    entry = roll(do(campaign, EndHandOver()))
    assert (entry.id, entry.stakes) == (len(rolls) + 1, "")


def every_command(kind=Command):
    return {kind, *(one for sub in kind.__subclasses__() for one in every_command(sub))}


def test_a_player_can_touch_nothing_else(campaign):
    allowed = {kind for kind in every_command() if kind.for_players and not kind.__subclasses__()}
    assert allowed == {
        RollRequest,
        Choose,
        BackOut,
        TurnScreen,
        EndHandOver,
        Carry,
        SpendSuccess,
        SplitAgain,
        EnterFace,
        UndoFace,
        SetChoice,
        ToggleNumber,
        Follow,
        KeepDie,
        Reroll,
    }
    before = do(campaign, HandOverTo()).state
    with pytest.raises(RuleError, match="handed over"):
        campaign.apply(PickRoll("Save"))
    with pytest.raises(RuleError, match="for the GM"):
        campaign.apply(SetChoice("dp", Sum((), 100)))
    assert campaign.state == before


@pytest.mark.parametrize("rolled_first", [False, True])
def test_the_doors_choice_is_the_players_but_a_second_door_is_not(campaign, rolled_first):
    steps = [HandOverTo(), RollRequest()]
    do(
        loaded(campaign, 5, 1),
        PickRoll("Door", "old-school"),
        *(reversed(steps) if rolled_first else steps),
    )
    do(campaign, BackOut(), Choose("force"))
    assert campaign.shown().verdict == "Forced open: an encounter!"
    for again in (RollRequest(), Choose("force")):
        with pytest.raises(RuleError):
            campaign.apply(again)
    assert len(campaign.store.ids) == 1


def test_a_name_is_known_in_any_case(campaign):
    entry = roll(do(campaign, AddCharacter("Ada"), HandOverTo("ada")))
    assert (entry.who, entry.check.names) == ("Ada", ("Ada", "GM"))


@pytest.mark.parametrize("stuck", [False, True])
def test_a_second_copy_takes_no_roll_and_no_choice_until_its_gm_hands_over(start, stuck):
    first = do(start(), PickRoll("Door", "old-school"), HandOverTo())
    if stuck:
        roll(first, 4)
    second = start()
    with pytest.raises(RuleError, match="cannot take this roll"):
        second.apply(Choose("force") if stuck else RollRequest())
    assert roll(do(second, EndHandOver(), PickRoll("Skill"), HandOverTo()), 6).verdict == "Success"


def test_the_player_takes_the_players_side_even_if_the_foe_is_first(campaign):
    do(campaign, *map(AddCharacter, ("Ann", "Bo")), AddCharacter("Orc", foe=True))
    do(campaign, SetUpCheck(Contest(3, 9, names=("Orc", "Ann"))), HandOverTo("Bo"))
    assert roll(campaign).check.names == ("Orc", "Bo")


def test_a_guest_sees_their_own_dice_while_foes_are_veiled(campaign):
    roll(do(campaign, VeilAll(True), SetRequest(dice_request("d6")), HandOverTo("Guest")), 4)
    assert screen_view(campaign, Audience.PLAYERS).roll.proof.rows[0].pieces[0].value == 4


@pytest.fixture
def duel(campaign):
    elf = read_characters("Elf: adroitness 4, virility 3, bows 2, sword d8, bow d6")
    ogre = read_characters("Ogre: adroitness 3, wherewithal 7, ac 15")
    return do(campaign, AddCharacters(elf), AddCharacters(ogre, foes=True))


def test_a_player_picks_their_sum_and_rolls_the_hit_and_its_damage_once(duel):
    do(duel, PickRoll("Attack"), HandToPlayer(), SetChoice("dp", Sum(("adroitness", "bows"))))
    for key, value in (("target.dp", Sum((), 1)), ("dp", Sum(("bows",), 9)), ("method", "flat")):
        with pytest.raises(RuleError, match="for the GM"):
            duel.apply(SetChoice(key, value))
    assert roll(duel, 20).check.dps == (6, 3)
    do(duel, Follow("Damage"), SetChoice("dp", Sum(("virility", "bows"))))
    assert roll(duel).check.terms[0][:2] == (("virility", 3), ("bows", 2))
    for again in (RollRequest(), Follow("Damage"), SetChoice("dp", Sum(("bows",)))):
        with pytest.raises(RuleError):
            duel.apply(again)
    assert [entry.who for entry in duel.store.entries()] == ["Elf", "Elf"]


def test_the_weapon_that_a_player_picks_does_the_damage(duel):
    do(duel, PickRoll("Attack", "old-school"), HandToPlayer(), SetChoice("weapon", ("bow",)))
    with pytest.raises(RuleError, match="for the GM"):
        duel.apply(SetChoice("weapon", ("bow", "bow", "sword")))
    roll(duel, 20)
    assert do(duel, Follow("Damage")).shown().check.dice == ("d6",)


def test_a_player_can_push_their_roll_once(duel):
    entry = roll(do(duel, PickGame("sixes"), HandToPlayer()), 5)
    do(duel, KeepDie(entry.shown.proof.rows[0].pieces[0]), Reroll())
    assert duel.shown().check.kept == ((0, 5),)
    with pytest.raises(RuleError, match="cannot be rerolled"):
        duel.apply(Reroll())
