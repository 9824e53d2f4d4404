import pytest

from dicetray.campaign.characters import PLAYER
from dicetray.campaign.commands.characters import AddCharacter, RemoveCharacter, SetNumbers
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.games import ForgetGame, KeepGame
from dicetray.campaign.commands.kept import ForgetRoll, KeepRoll, RecallRoll
from dicetray.campaign.commands.setting_up import PickGame, PickRoll, SetChoice
from dicetray.campaign.commands.successes import Carry
from dicetray.campaign.fight import Fight
from dicetray.campaign.request import FIRST_REQUEST
from dicetray.mechanics import Contest, Dice, Door, Initiative, Party, Pool, RuleError, Skill
from dicetray.mechanics.games import Sum
from tests.campaign.evening import OWN_GAME, add, do, force, roll, who


@pytest.mark.parametrize(
    "check",
    [
        Contest(3, 9, names=("GM", "Ann")),
        Skill(Pool(tools=2), classic=True, name="Climb"),
        Door(Pool(ability=2), retry=True),
        Initiative((Party("Ann", 4), Party("Orcs", 2)), draw="bowl-100", tie="lot"),
        Dice("4d6kh3", 15, "at-least"),
    ],
    ids=lambda check: check.kind,
)
def test_any_request_can_be_kept_and_recalled(campaign, check):
    do(campaign, AddCharacter("Ann"), SetUpCheck(check))
    (kept,) = do(campaign, KeepRoll("", who(campaign, "Ann"))).state.kept
    force(campaign, request=FIRST_REQUEST, fight=Fight(), view="exactly")
    entry = roll(do(campaign, RecallRoll(kept)))
    assert entry.check.odds() == check.odds()
    assert entry.who == {"initiative": "", "contest": "GM"}.get(check.kind, "Ann")


def test_a_name_that_its_owner_has_used_is_refused(evening):
    zoe, bo = who(evening, "Zoë"), who(evening, "Bo")
    with pytest.raises(RuleError, match="already kept as SWORD"):
        evening.apply(KeepRoll("SWORD", zoe))
    kept = do(evening, KeepRoll("Sword", bo)).state.kept
    assert [(one.owner, one.request.roll) for one in kept] == [(zoe, "Dice"), (bo, "Door")]
    assert do(evening, ForgetRoll(kept[0])).state.kept == kept[1:]


def test_a_recalled_contest_is_its_players(campaign):
    do(campaign, AddCharacter("Ann"))
    (kept,) = do(campaign, KeepRoll("Axe", who(campaign, "Ann"))).state.kept
    entry = roll(do(campaign, RecallRoll(kept)))
    assert (entry.who, entry.check.names) == ("Ann", ("Ann", "GM"))


def test_a_kept_roll_says_what_it_has_outlived(campaign):
    add(campaign, "Ann: sword 7, dodge 2")
    do(campaign, SetChoice("dp", Sum(("sword",))), KeepRoll("Cut"))
    do(campaign, KeepGame(OWN_GAME), PickGame("coin"), KeepRoll("Toss"))
    (cut, toss), ann = campaign.state.kept, who(campaign, "Ann")
    with pytest.raises(RuleError, match="no longer has a roll called Toss"):
        do(campaign, KeepGame(OWN_GAME.replace("Toss", "Flip"), "coin"), RecallRoll(toss))
    with pytest.raises(RuleError, match="no longer in this campaign"):
        do(campaign, ForgetGame("coin"), RecallRoll(toss))
    with pytest.raises(RuleError, match="Ann has no number called sword"):
        roll(do(campaign, SetNumbers(ann, (("dodge", 2),)), RecallRoll(cut)))
    with pytest.raises(RuleError, match="Ann is not in play"):
        do(campaign, RemoveCharacter(ann), RecallRoll(cut))


def test_recalling_keeps_the_tables_method_and_what_is_carried(campaign):
    (kept,) = do(campaign, KeepRoll("Axe")).state.kept
    roll(do(campaign, SetUpCheck(Contest(5, 5, method="single", tie="coin"))), 11, 1)
    check = roll(do(campaign, Carry(PLAYER), RecallRoll(kept))).check
    assert (check.dps, check.method, check.tie) == ((14, 4), "single", "coin")


def test_a_kept_roll_does_not_change_its_weapon(campaign):
    do(add(campaign, "Ann: axe d8, bow d6"), PickRoll("Damage", "old-school"))
    do(campaign, SetChoice("weapon", ("bow",)), KeepRoll("Shoot"))
    do(campaign, SetNumbers(who(campaign, "Ann"), (("axe", "d8"),)))
    with pytest.raises(RuleError, match="Ann has no weapon called bow"):
        campaign.apply(RecallRoll(campaign.state.kept[0]))
