"""What each audience sees, and the ways in which a secret could reach the players."""

import io

import pytest

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.characters import PLAYERS
from dicetray.campaign.commands.characters import (
    AddCharacter,
    AddCharacters,
    KeepNumber,
    Veil,
    VeilAll,
)
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.exploring import SetDungeons, SetEncounters, StartFight
from dicetray.campaign.commands.fighting import Join, NewRound, NextAction, SetActions
from dicetray.campaign.commands.hand_over import EndHandOver, HandOverTo
from dicetray.campaign.commands.log import Peek, Reveal
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import (
    PickGame,
    PickPeople,
    PickRoll,
    SetChoice,
    SetHouseRule,
    SetRequest,
    SetSecret,
)
from dicetray.campaign.commands.successes import Carry
from dicetray.campaign.commands.tables import KeepTable, OpenTableToPlayers
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.log.export import export
from dicetray.campaign.request import DP, TARGET_DP, dice_request, table_request
from dicetray.campaign.storage.store import Store
from dicetray.campaign.view import Audience, players_view, room_view, screen_view, throws_of
from dicetray.mechanics import Contest, Dice, Pool, Skill
from dicetray.mechanics.games import Sum
from tests.campaign.evening import do, loaded, play_an_evening, roll, who

CHEST = "d4\n1-3 Old socks\n4 The chest is a mimic"


def add_foe(campaign, text):
    (foe,) = read_characters(text)
    return who(do(campaign, AddCharacters((foe,), foes=True)), foe.name)


def exports(campaign):
    exported = io.StringIO()
    for form in ("text", "json", "csv"):
        export(campaign.store.entries(), form, exported)
    return exported.getvalue()


def on_their_screen(campaign):
    return room_view(campaign).screen.roll


def test_turning_secret_off_does_not_show_the_secret_set_up(campaign):
    before = room_view(campaign)
    roll(do(campaign, SetSecret(True), SetChoice(DP, Sum((), 23))))
    assert room_view(campaign) == before
    assert room_view(do(campaign, SetSecret(False))) == before
    assert "23 DP" not in repr(screen_view(campaign, Audience.GM))


@pytest.mark.parametrize("handed_over", [False, True])
def test_a_table_shows_only_its_rolled_row_until_the_gm_opens_it(campaign, handed_over):
    def seen():
        return screen_view(campaign, Audience.PLAYERS) if handed_over else room_view(campaign)

    do(campaign, KeepTable("Chest", CHEST), SetRequest(table_request("Chest")))
    do(campaign, *[HandOverTo()] * handed_over)
    assert "socks" not in repr(seen()) and "mimic" not in repr(seen())
    roll(campaign, 2)
    assert "socks" in repr(seen()) and "mimic" not in repr(seen())
    do(campaign, EndHandOver(), OpenTableToPlayers("Chest", True))
    assert "mimic" in repr(seen())


def test_opening_a_table_does_not_open_the_rows_that_it_used_to_have(campaign):
    roll(do(campaign, KeepTable("Chest", CHEST), SetRequest(table_request("Chest"))), 2)
    do(campaign, KeepTable("Chest", "Socks\nShoes", editing="Chest"))
    assert "mimic" not in repr(room_view(do(campaign, OpenTableToPlayers("Chest", True))))


def test_a_veiled_foes_dp_does_not_pass_to_the_next_foe(campaign):
    ogre, wolf = (who(do(campaign, AddCharacter(n, foe=True)), n) for n in ("Ogre", "Wolf"))
    do(campaign, Veil(ogre, True), SetActions(PLAYERS, 1), SetActions(ogre, 1), SetActions(wolf, 1))
    do(loaded(campaign, 1, 20, 19, 1, 2, 3), NewRound(), NextAction())
    assert campaign.state.request.rollers == (ogre,)
    roll(do(campaign, SetChoice(DP, Sum((), 12))))
    do(campaign, NextAction())
    assert campaign.state.request.rollers == (wolf,)
    assert on_their_screen(campaign).proof.rows[0].detail.startswith("11 DP")


def test_a_veiled_dp_that_is_kept_as_a_foes_number_veils_that_foe(campaign):
    roll(do(campaign, Veil(who(campaign, "GM"), True), SetChoice(TARGET_DP, Sum((), 17))))
    do(campaign, KeepNumber(True, "claw", "Troll"), PickRoll("Test"))
    assert "claw 17" in repr(screen_view(campaign, Audience.GM_ALONE))
    assert "Troll" in repr(room_view(campaign)) and "claw" not in repr(room_view(campaign))


def test_foes_who_come_after_veil_all_are_veiled_unless_the_gm_says_otherwise(campaign):
    do(campaign, VeilAll(True), KeepTable("Lair", "d2\n1-2 d4 rats"))
    wolf = add_foe(campaign, "Wolf: virility 7")
    do(campaign, PickRoll("Test"))
    assert "virility" not in repr(room_view(campaign))
    assert "virility 7" in repr(room_view(do(campaign, Veil(wolf, False))))
    do(campaign, PickGame("donjon"), AddCharacter("Rat", foe=True))
    roll(do(campaign, SetRequest(table_request("Lair"))))
    foes = on_their_screen(do(campaign, StartFight())).proof.rows[1:]
    assert [(row.label, {one.value for one in row.pieces}) for row in foes] == [("Rat", {None})]


def test_a_foe_who_is_brought_in_is_not_named_until_the_gm_sets_a_roll_up(campaign):
    before = room_view(campaign)
    add_foe(campaign, "Wight: virility 4")
    assert room_view(campaign) == before
    assert on_their_screen(do(campaign, PickRoll("Attack"))).sentence == "Player attacks Wight"


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ("d2\n1-2 2 rats (AC 12, hp 2, bite 1d3, ML 8)", "2 rats"),
        ("d2\n1-2 An owlbear, AC 15, Att 2 x claw (1d8). It is hungry", "An owlbear. It is hungry"),
        ("d2 | Monster | AC | HP | Attack\n1-2 | Ogre | 15 | 4d8 | club 1d10", "Ogre"),
        *(
            (f"d2\n1 {row}\n2 {row}", told)
            for row, told in {
                "Orcs (Armor Class 13, Hit Points 15)": "Orcs",
                "Orcs (4 HP, 1 Armor, axe d8)": "Orcs",
                "A dragon (ac -2, hp 60)": "A dragon",
                "Wolves, 2 HD, hp 9, AC 13": "Wolves",
                "Rats (Init -1; Atk bite -1 melee (1d3); AC 10)": "Rats",
                "Orcs. AC 13. HD 1. Axe 1d8. Morale 8. They sing": "Orcs. They sing",
                "Orcs [AC 13 [6], axe 1d8] with a prisoner": "Orcs with a prisoner",
            }.items()
        ),
    ],
)
def test_the_statistics_in_a_row_are_for_the_gm_alone(campaign, table, told):
    entry = roll(do(campaign, KeepTable("Lair", table), SetRequest(table_request("Lair"))))
    seen = on_their_screen(campaign)
    assert (seen.proof.verdict, seen.entry.verdict) == (told, told)
    assert len(entry.verdict) > len(told) and len(entry.roll.answers) == 1


@pytest.mark.parametrize("row", ["A potion that gives AC 18 for an hour", "+1 armor (heals 2 hp)"])
def test_a_treasures_numbers_are_no_statistics(campaign, row):
    roll(
        do(campaign, KeepTable("Loot", f"d2\n1 {row}\n2 {row}"), SetRequest(table_request("Loot")))
    )
    assert on_their_screen(campaign).proof.verdict == row


def test_foes_who_come_while_secret_is_on_are_not_named_on_the_players_screen(campaign):
    do(campaign, AddCharacter("Wolf", foe=True), KeepTable("Lair", "d2\n1-2 d4 mimics"))
    do(campaign, PickRoll("Test"))
    do(campaign, SetDungeons(("The Pit",)), SetEncounters("The Pit", "Lair"), SetSecret(True))
    before = room_view(campaign)
    do(campaign, RollRequest(table_request("Lair")), StartFight())
    assert campaign.state.request.targets == (who(campaign, "Mimics"),)
    assert room_view(campaign) == before
    assert do(campaign, SetSecret(False)).state.request.targets == (who(campaign, "Mimics"),)


def test_reveal_can_be_undone(campaign):
    roll(do(campaign, SetSecret(True)), 20, 20, 2, 1, 1)
    before, change = room_view(campaign), campaign.apply(Reveal())
    assert on_their_screen(campaign).proof.verdict == campaign.shown().verdict
    assert room_view(do(campaign, change.undo)) == before


@pytest.mark.parametrize(
    ("subject", "secrets"),
    [
        (SetUpCheck(Contest(87, 93)), ("87", "93")),
        (SetRequest(dice_request("d6 sneak")), ("sneak",)),
    ],
)
def test_copy_and_the_exports_have_nothing_of_a_secret_set_up(subject, secrets):
    campaign = do(play_an_evening(Store(None)), EndHandOver())
    before = exports(campaign)
    entry = roll(do(campaign, SetSecret(True), subject))
    assert players_view(campaign.state, entry).entry.line() == "Secret roll: Hidden [seeded]"
    for secret in secrets:
        assert secret in entry.line() and exports(campaign).count(secret) == before.count(secret)


@pytest.mark.parametrize("game", shipped_keys())
def test_any_roll_of_any_game_can_be_secret(campaign, game):
    do(campaign, SetDungeons(("The Pit", "The Mine")), PickGame(game))
    before, played = room_view(campaign), campaign.state.game()
    for name in {one.name for one in (*played.rolls, played.initiative_or_default)}:
        assert roll(do(campaign, SetSecret(True), PickRoll(name))).hidden
        shared = screen_view(campaign, Audience.GM)
        assert (shared.roll.proof.verdict, shared.follow_ups) == ("Hidden", ())
        assert not shared.turns and room_view(campaign) == before


def test_a_secret_roll_spends_no_successes_that_were_won_in_the_open(campaign):
    roll(campaign, 20, 20, 2, 1, 1)
    before = on_their_screen(do(campaign, Carry(who(campaign, "Player"))))
    roll(do(campaign, SetSecret(True)))
    assert "carried" in before.proof.rows[0].detail
    assert on_their_screen(do(campaign, SetSecret(False), PickRoll("Test"))) == before


def test_a_latecomers_odds_do_not_tell_which_chips_a_veiled_foe_holds(campaign):
    do(campaign, VeilAll(True), SetHouseRule("donjon", "draw", "bowl-100"))
    do(loaded(campaign, 10, 77), NewRound(), AddCharacter("Ann"))
    do(loaded(campaign, 30), Join("Ann", 1))
    seen = on_their_screen(campaign)
    assert seen.proof.rows[0].pieces[0].value == 30 and isinstance(seen.odds, str)
    assert "77" not in seen.entry.setup


def test_against_a_veiled_foe_a_player_sees_their_own_die_and_total_but_not_the_ac(campaign):
    do(campaign, PickGame("old-school"), AddCharacters(read_characters("Elf: ab 2, sword d8")))
    ogre = add_foe(do(campaign, VeilAll(True)), "Ogre: ac 17, club d10")
    roll(do(campaign, PickRoll("Attack"), PickPeople((ogre,))), 16)
    seen = on_their_screen(campaign)
    (row,) = seen.proof.rows
    assert ([one.value for one in row.pieces], row.total) == ([16, 2], "= 18")
    assert seen.proof.verdict == "Hit" and "AC" not in repr(seen)


@pytest.mark.parametrize(
    ("check", "one", "other"),
    [
        (Contest(1, 1, method="flat"), [20, 1], [1, 2]),
        (Contest(1, 1, method="flat", tie="coin"), [3] * 2, [9, 2]),
        (Skill(Pool()), [1], [6]),
        (Dice("d6!"), [6, 6, 2], [1]),
    ],
)
def test_secret_rolls_that_differ_look_alike_on_one_screen(check, one, other):
    def seen_by_all(campaign):
        views = [screen_view(campaign, one) for one in (Audience.GM, Audience.PLAYERS)]
        return exports(campaign), views, [throws_of(view.roll, 0) for view in views]

    nights = [play_an_evening(Store(None)) for _ in range(2)]
    for campaign, faces in zip(nights, (one, other), strict=True):
        roll(do(campaign, EndHandOver(), SetUpCheck(check), SetSecret(True)), *faces, 1)
    assert seen_by_all(nights[0]) == seen_by_all(nights[1])
    assert exports(do(nights[0], Reveal())) != exports(do(nights[1], Reveal()))


def test_only_the_gm_can_peek(campaign):
    roll(do(campaign, SetUpCheck(Skill(Pool())), SetSecret(True)), 6)
    campaign.apply(Peek(True))
    verdicts = [screen_view(campaign, one).roll.proof.verdict for one in Audience]
    assert verdicts == ["Success", "Success", "Hidden"]


def test_a_secret_set_up_keeps_its_dp_and_odds_off_a_shared_screen(campaign):
    def seen(dp):
        do(campaign, SetSecret(True), SetChoice(TARGET_DP, Sum((), dp)))
        before = screen_view(campaign, Audience.GM).roll
        roll(campaign)
        after = screen_view(campaign, Audience.GM).roll
        return before, after.proof, after.odds, after.entry.what, after.entry.setup

    assert seen(1) == seen(35)
    assert screen_view(campaign, Audience.GM_ALONE).roll.proof.rows[1].detail.startswith("35 DP")
