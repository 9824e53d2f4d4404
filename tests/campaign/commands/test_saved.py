import pytest
from dicetray.campaign.commands.saved import ForgetRoll, RecallRoll, SaveRoll

from dicetray.campaign.characters import PLAYER
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.setting_up import SetUpCheck
from dicetray.campaign.commands.successes import Carry
from dicetray.campaign.state import SavedRoll
from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, RuleError, Skill
from tests.campaign.evening import do, force, roll, who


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
def test_any_set_up_can_be_saved_and_recalled(campaign, check):
    do(campaign, AddCharacter("Ann"), SetUpCheck(check))
    (saved,) = do(campaign, SaveRoll("", who(campaign, "Ann"))).state.saved
    force(campaign, setups={}, mode="compare", view="exactly")
    entry = roll(do(campaign, RecallRoll(saved)))
    assert (saved.name, entry.check) == (check.title(), check)
    assert entry.who == ("" if check.kind == "initiative" else "Ann")


def test_saving_again_replaces_only_that_players_roll(evening):
    zoe, bo = who(evening, "Zoë"), who(evening, "Bo")
    saved = do(evening, SaveRoll("SWORD", zoe), SaveRoll("Sword", bo)).state.saved
    kept = [(one.name, one.owner, one.mode) for one in saved]
    assert kept == [("SWORD", zoe, "door"), ("Sword", bo, "door")]
    assert do(evening, ForgetRoll(saved[0])).state.saved == saved[1:]


def test_a_recalled_contest_is_its_players(campaign):
    do(campaign, AddCharacter("Ann"))
    (saved,) = do(campaign, SaveRoll("Axe", who(campaign, "Ann"))).state.saved
    entry = roll(do(campaign, RecallRoll(saved)))
    assert (entry.who, entry.check.names) == ("Ann", ("Ann", "GM"))


@pytest.mark.parametrize(("mode", "setup"), [("gone", {}), ("contest", {"pair": []})])
def test_a_spoilt_saved_roll_is_refused_in_words(campaign, mode, setup):
    with pytest.raises(RuleError, match="cannot be read"):
        campaign.apply(RecallRoll(SavedRoll("Axe", None, mode, setup)))


def test_recalling_keeps_the_tables_method_and_what_is_carried(campaign):
    (saved,) = do(campaign, SaveRoll("Axe")).state.saved
    roll(do(campaign, SetUpCheck(Contest(5, 5, method="single", tie="coin"))), 11, 1)
    check = roll(do(campaign, Carry(PLAYER), RecallRoll(saved))).check
    assert check == Contest(14, 4, method="single", tie="coin")
