"""Campaigns of formats 1 and 2 hold what release 1.1.0 found in them.

`as-read-by-1.1.0.json` is that release's own reading of each. It gives a check as its number of
outcomes, and the chances of the three that come first as text.
"""

import json
from copy import deepcopy

import pytest

from dicetray.campaign.commands.hand_over import EndHandOver
from dicetray.campaign.commands.kept import RecallRoll
from dicetray.campaign.commands.setting_up import OpenOwnRoll, PickGame, PickRoll, SetSecret
from dicetray.campaign.new_requests import action_for
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import DICE, TABLE
from dicetray.mechanics import Dice, Initiative
from dicetray.mechanics.games import Sum
from tests.campaign.evening import actions_left, check_of, do, in_hand, who
from tests.campaign.storage.folders import (
    FIXTURES,
    execute,
    in_the_open,
    json_lines,
    printed,
    put_fixture,
)

RELEASED = json.loads((FIXTURES / "as-read-by-1.1.0.json").read_text(encoding="utf-8"))
ROLLS = {
    "contest": "Test",
    "initiative": "Initiative",
    "skill": "Skill",
    "door": "Door",
    "delve": "Portal",
    "dice": DICE,
    "table": TABLE,
}


@pytest.fixture(params=RELEASED)
def released(request, tmp_path):
    put_fixture(request.param, tmp_path)
    return RELEASED[request.param]


@pytest.fixture
def campaign(released, start):
    """The campaign, upgraded and then opened again."""
    start().store.close()
    campaign = start()
    assert (campaign.store.trouble, campaign.store.notice) == ("", "")
    return campaign


def summary(check):
    if isinstance(check, Initiative):
        return {"parties": {one.name: one.actions for one in check.parties}, "draw": check.draw}
    chances = sorted((str(outcome), str(chance)) for outcome, chance in check.odds().items())
    return {"outcomes": len(chances), "first": dict(chances[:3])}


def test_the_set_up_on_the_screen(campaign, released):
    request, mode = campaign.state.request, released["on_screen"]
    assert (request.roll, request.secret) == (ROLLS[mode], released["secret"])
    assert summary(check_of(campaign)) == released["set_ups"][mode]


def test_the_other_set_ups(campaign, released):
    before = do(campaign, EndHandOver(), SetSecret(False)).state
    expected = deepcopy(released["set_ups"])
    del expected[released["on_screen"]]
    if "Goblin" in (parties := expected["initiative"]["parties"]):
        parties["Goblin"] = 1  # a group now draws once, and each of it acts on each number
    found = {}
    for mode in expected:
        campaign.store.save(before)
        if ROLLS[mode] in (DICE, TABLE):
            do(campaign, OpenOwnRoll(ROLLS[mode]))
        else:
            game = "donjon" if mode in ("contest", "initiative") else "old-school"
            do(campaign, PickGame(game), PickRoll(ROLLS[mode]))
        found[mode] = summary(check_of(campaign))
    assert found == expected


def test_the_saved_rolls_keep_their_odds(campaign, released):
    before = do(campaign, EndHandOver()).state
    found = {}
    for kept in before.kept:
        state = RecallRoll(kept).apply(before)
        found[kept.name] = summary(plan_for(state, state.request).check)
    assert found == released["kept"]


def test_the_running_fight(campaign, released):
    state, names = campaign.state, [one.name for one in campaign.state.characters]
    assert list(map(list, actions_left(campaign))) == released["actions_left"]
    held = zip(names, in_hand(campaign, *names), strict=True)
    assert {name: successes for name, successes in held if successes} == released["in_hand"]
    for name, (target, number) in released["actions"].items():
        action = action_for(state, who(campaign, name))
        picked = action.choices["dp"]
        assert action.targets == (who(campaign, target),)
        assert picked == (Sum((), number) if isinstance(number, int) else Sum((number,)))


def test_the_waiting_door_and_its_hand_over(campaign, released):
    waiting, lent = campaign.waiting(), campaign.state.hand_over
    assert (waiting and waiting.id) == released["waiting"]
    name = lent and campaign.state.characters[lent.who].name
    assert (lent and [name, lent.stakes, lent.roll]) == released["hand_over"]


@pytest.mark.parametrize("command", ["log", "recap", "characters"])
def test_the_commands_print_what_they_printed(tmp_path, start, capsys, command):
    put_fixture("campaign-2", tmp_path)
    public = in_the_open if command == "log" else list
    expected = public(json_lines(FIXTURES / "campaign-2" / f"{command}.jsonl"))
    for _ in ("before the upgrade", "after it"):
        assert public(printed(capsys, tmp_path, command)) == expected
        start().store.close()


@pytest.mark.parametrize(
    ("text", "lowest", "highest"), [("d66", 1, 66), ("d6+2-8", -5, 0), ("best of 2d20", 2, 40)]
)
def test_saved_and_characters_dice_keep_their_old_meaning(path, start, text, lowest, highest):
    put_fixture("campaign-2", path.parent)
    execute(
        path,
        f"UPDATE state SET value = replace(value, 'd6+1', '{text}') WHERE key = 'characters'",
        f"UPDATE state SET value = replace(value, 'ceil(d6/2)', '{text}') WHERE key = 'saved'",
    )
    campaign = start()
    (kept,) = (one for one in campaign.state.kept if one.name == text)
    bow = dict(campaign.state.characters.find("Elf").person.numbers)["bow"]
    for check in (Dice(bow), check_of(do(campaign, RecallRoll(kept)))):
        assert (min(check.odds()), max(check.odds())) == (lowest, highest)
