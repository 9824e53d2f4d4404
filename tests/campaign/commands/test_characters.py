import pytest

from dicetray.campaign.change import Part
from dicetray.campaign.character_text import Written
from dicetray.campaign.commands.characters import (
    AddCharacter,
    AddCharacters,
    RemoveCharacter,
    Rename,
    UseOwnDice,
    Veil,
)
from dicetray.campaign.commands.setting_up import NameSide, PickPeople, PickRoll
from dicetray.campaign.view import Audience, Tint, roll_view
from dicetray.mechanics import RuleError
from tests.campaign.evening import add, check_of, do, roll, who


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("  ", "Type a name"),
        ("\u200b\ud83c", "Type a name"),
        ("ZOE\u0308 ", "taken"),
        ("Bo\u200b", "taken"),
        ("x" * 501, "not 501"),
    ],
    ids=["blank", "unseen", "accent", "pasted", "long"],
)
def test_names_that_are_refused(evening, name, message):
    for command in (AddCharacter(name), Rename(who(evening, "Away"), name)):
        with pytest.raises(RuleError, match=message):
            evening.apply(command)


def test_a_player_who_returns_in_any_case_has_their_purse_and_a_free_colour(evening):
    zoe = who(evening, "Zoë")
    state = do(evening, RemoveCharacter(zoe), AddCharacter("ZOË")).state
    back = state.characters.roster()[-1]
    assert (back.name, back.colour, dict(back.person.numbers)["sword"], state.ledger.cash(zoe)) == (
        "ZOË",
        0,
        7,
        10,
    )


def test_someone_who_changes_lists_leaves_the_old_lists_marks_behind(evening):
    zoe, rat = who(evening, "Zoë"), who(evening, "Rat")
    do(
        evening,
        UseOwnDice(zoe, True),
        Veil(zoe, True),
        Veil(rat, True),
        *map(RemoveCharacter, (zoe, rat)),
    )
    characters = do(evening, AddCharacter("Zoë", foe=True), AddCharacter("Rat")).state.characters
    assert (characters[zoe].own_dice, characters[zoe].veiled) == (False, True)
    assert (evening.state.is_veiled(rat), characters[rat].count) == (False, 1)


def test_a_new_name_is_one_change_and_the_log_keeps_the_old_one(evening):
    zoe = who(evening, "Zoë")
    assert evening.apply(Rename(zoe, "New")).parts == Part.CHARACTERS
    first = evening.entry(1)
    assert (first.who, first.roller, first.sides["a"]) == ("Zoë", zoe, zoe)
    assert roll_view(evening.state, first, Audience.GM).tints["a"] == Tint(own=True, number=0)
    assert (
        evening.state.ledger.lines[0].words(evening.state.characters).count("each to New, Bo,") == 1
    )
    assert check_of(do(evening, PickRoll("Test", "donjon"), PickPeople((zoe,)))).names[0] == "New"


def test_a_new_name_cannot_merge_two_people(evening):
    bo, zoe = who(evening, "Bo"), who(evening, "Zoë")
    state = do(evening, RemoveCharacter(zoe), Rename(bo, "Zoë")).state
    assert (who(evening, "zoë"), state.ledger.cash(bo), state.ledger.cash(zoe)) == (bo, 6, 10)


def test_naming_a_side_after_the_other_swaps_their_names(campaign):
    assert roll(do(campaign, NameSide(False, "gm"))).check.names == ("GM", "Player")


def test_adding_again_updates_numbers_whatever_the_case(campaign):
    add(campaign, "Elf: sword 7, dodge 5")
    (elf,) = add(campaign, "ELF: Sword 8, bow d6").state.characters.roster()
    assert elf.written() == Written("Elf", None, (("sword", 8), ("dodge", 5), ("bow", "d6")))


@pytest.mark.parametrize(
    ("text", "foes", "message"),
    [
        ("Orc: axe 1\nElf: sword 1", True, "Elf is already a character"),
        ("Bo: axe 1\nCy x2: axe 1", False, "only foes"),
        ("Bo: axe 1\nElf: " + ", ".join(f"{'x' * n} 1" for n in range(1, 101)), False, "not 101"),
        ("\n".join(f"Foe {n}:" for n in range(500)), True, "at most 500"),
    ],
    ids=["kind", "count", "numbers", "characters"],
)
def test_nothing_is_half_added(campaign, text, foes, message):
    before = add(campaign, "Elf: sword 7").state.characters
    with pytest.raises(RuleError, match=message):
        add(campaign, text, foes)
    assert campaign.state.characters == before


def test_a_side_follows_its_number_when_that_changes(campaign):
    add(campaign, "Elf: sword 7")
    do(campaign, NameSide(False, "elf"))
    add(campaign, "Elf: sword 8")
    assert roll(campaign).check.a == 8


def test_a_new_foe_inherits_no_numbers_from_a_removed_one_of_its_name(campaign):
    do(campaign, AddCharacters((Written("Ogre", 3, (("ac", 15), ("club", "d10"))),), foes=True))
    do(campaign, RemoveCharacter(who(campaign, "Ogre")))
    do(campaign, AddCharacters((Written("Ogre", None, (("ac", 12),)),), foes=True))
    assert campaign.state.characters.find("Ogre").written() == Written("Ogre", None, (("ac", 12),))
