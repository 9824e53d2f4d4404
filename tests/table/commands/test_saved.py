import pytest

from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, RuleError, Skill
from dicetray.table.characters import PLAYER
from dicetray.table.commands.characters import AddCharacter
from dicetray.table.commands.saved import ForgetRoll, RecallRoll, SaveRoll
from dicetray.table.commands.setting_up import SetUpCheck
from dicetray.table.commands.successes import Carry
from dicetray.table.state import SavedRoll
from tests.table.evening import do, force, roll, who


@pytest.mark.parametrize(
    "check",
    [
        Contest(3, 9, names=("GM", "Ann")),
        Skill(Pool(tools=2), classic=True, name="Climb"),
        Door(Pool(ability=2), retry=True),
        Initiative((Party("Ann", 4),), draw="bowl-100", tie="lot"),
        Dice("4d6kh3", 15, "at-least"),
    ],
    ids=lambda check: check.kind,
)
def test_any_set_up_can_be_saved_and_recalled(table, check):
    do(table, AddCharacter("Ann"), SetUpCheck(check))
    (saved,) = do(table, SaveRoll("", who(table, "Ann"))).state.saved
    force(table, setups={}, mode="compare", view="exactly")
    entry = roll(do(table, RecallRoll(saved)))
    assert (saved.name, entry.check) == (check.title(), check)
    assert entry.who == ("" if check.kind == "initiative" else "Ann")


def test_saving_again_replaces_only_that_players_roll(evening):
    zoe, bo = who(evening, "Zoë"), who(evening, "Bo")
    saved = do(evening, SaveRoll("SWORD", zoe), SaveRoll("Sword", bo)).state.saved
    kept = [(one.name, one.owner, one.mode) for one in saved]
    assert kept == [("SWORD", zoe, "door"), ("Sword", bo, "door")]
    assert do(evening, ForgetRoll(saved[0])).state.saved == saved[1:]


def test_a_recalled_contest_is_its_players(table):
    do(table, AddCharacter("Ann"))
    (saved,) = do(table, SaveRoll("Axe", who(table, "Ann"))).state.saved
    entry = roll(do(table, RecallRoll(saved)))
    assert (entry.who, entry.check.names) == ("Ann", ("Ann", "GM"))


@pytest.mark.parametrize(("mode", "setup"), [("gone", {}), ("contest", {"pair": []})])
def test_a_spoilt_saved_roll_is_refused_in_words(table, mode, setup):
    with pytest.raises(RuleError, match="cannot be read"):
        table.apply(RecallRoll(SavedRoll("Axe", None, mode, setup)))


def test_recalling_keeps_the_tables_method_and_what_is_carried(table):
    (saved,) = do(table, SaveRoll("Axe")).state.saved
    roll(do(table, SetUpCheck(Contest(5, 5, method="single", tie="coin"))), 11, 1)
    check = roll(do(table, Carry(PLAYER), RecallRoll(saved))).check
    assert check == Contest(14, 4, method="single", tie="coin")
