"""What each audience sees."""

import io

import pytest
from dicetray.campaign.commands.contest import SetDp

from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.log import Peek, Reveal
from dicetray.campaign.commands.rolling import RollSetUp
from dicetray.campaign.commands.setting_up import GoTo, SetSecret, SetUpCheck
from dicetray.campaign.log.export import export
from dicetray.campaign.storage.store import Store
from dicetray.campaign.view import Audience, throw_view, view
from dicetray.mechanics import Contest, Dice, Pool, Skill
from tests.campaign.evening import do, play_an_evening, roll


def seen_by_all(campaign):
    exported = io.StringIO()
    for form in ("text", "json", "csv"):
        export(campaign.store.entries(), form, exported)
    views = [
        (view(campaign, one), throw_view(campaign, one, 0))
        for one in (Audience.GM, Audience.PLAYERS)
    ]
    return exported.getvalue(), views, campaign.state


@pytest.mark.parametrize(
    ("check", "one", "other"),
    [
        (Contest(1, 1, method="flat"), [20, 1], [1, 2]),
        (Contest(1, 1, method="flat", tie="coin"), [3] * 2, [9, 2]),
        (Skill(Pool()), [1], [6]),
        (Dice("d6!"), [6, 6, 2], [1]),
    ],
)
def test_hidden_rolls_that_differ_look_exactly_alike(check, one, other):
    tables = [play_an_evening(Store(None)) for _ in range(2)]
    for campaign, faces in zip(tables, (one, other), strict=True):
        roll(do(campaign, EndHandOver(), SetUpCheck(check), SetSecret(True)), *faces, 1)
    assert seen_by_all(tables[0]) == seen_by_all(tables[1])
    for campaign in tables:
        campaign.apply(Reveal())
    assert seen_by_all(tables[0])[0] != seen_by_all(tables[1])[0]


def test_only_the_gm_can_peek(campaign):
    roll(do(campaign, GoTo("skill"), SetSecret(True)), 6)
    campaign.apply(Peek(True))
    assert [view(campaign, one).roll.proof.verdict for one in Audience] == [
        "Success",
        "Success",
        "Hidden",
    ]


def test_a_secret_set_up_keeps_its_dp_and_odds_off_a_shared_screen(campaign):
    def seen(dp):
        before = view(do(campaign, SetDp(1, dp), SetSecret(True)), Audience.GM).roll
        after = view(do(campaign, RollSetUp()), Audience.GM).roll
        return before, after.proof, after.odds, after.entry.what, after.entry.setup

    assert seen(1) == seen(35)
    assert view(campaign, Audience.GM_ALONE).roll.proof.rows[1].detail.startswith("35 DP")
