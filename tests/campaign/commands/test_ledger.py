from contextlib import suppress
from random import Random

import pytest

from dicetray.campaign.commands.characters import AddCharacter, MarkHere
from dicetray.campaign.commands.ledger import CancelLine, PayForMap, SetBounty, Spend
from dicetray.campaign.ledger import Bounty, Ledger
from dicetray.mechanics import RuleError
from tests.campaign.evening import do

NAMES = "Ann", "Bo", "Cy", "Di"
ANN, BO, CY, DI = EVERYONE = range(5, 9)


def pay(campaign, rooms, *people):
    do(campaign, *(MarkHere(one, one in people) for one in EVERYONE))
    return do(campaign, SetBounty(rooms, campaign.state.bounty.rate), PayForMap())


@pytest.fixture
def paid(campaign):
    return pay(do(campaign, *map(AddCharacter, NAMES)), 5, ANN, BO, CY)


def test_the_remainder_goes_into_the_next_payout(paid):
    ledger = paid.state.ledger
    assert (ledger.cash(ANN), ledger.xp(ANN), ledger.remainder) == (16, 0, 2)
    state = pay(paid, 1, ANN, DI).state
    assert (list(map(state.ledger.cash, EVERYONE)), state.bounty.rooms) == ([22, 16, 16, 6], 0)
    assert (
        state.ledger.lines[-1].words(state.characters)
        == "1 room at 10 sp, and 2 sp kept from before: 6 sp each to Ann, Di"
    )


def test_cash_is_xp_only_once_spent_and_a_mistake_can_be_taken_back(paid):
    before, spent = paid.state, do(paid, Spend(ANN, 16)).state.ledger
    assert (spent.cash(ANN), spent.xp(ANN), spent.cash(BO)) == (0, 16, 16)
    assert do(paid, CancelLine(1)).state == before
    state = do(paid, CancelLine(0)).state
    assert (state.bounty, state.ledger) == (Bounty(5, 10), Ledger())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda campaign: do(campaign, Spend(ANN, 17)), "Ann has 16 sp, and cannot spend 17"),
        (lambda campaign: do(campaign, Spend(ANN, -1)), "not -1"),
        (lambda campaign: pay(campaign, 0, ANN), "No rooms"),
        (lambda campaign: pay(campaign, 1), "Nobody is here"),
        (lambda campaign: do(campaign, Spend(BO, 1), CancelLine(0)), "Bo has spent some"),
        (lambda campaign: do(pay(campaign, 1, DI), CancelLine(0)), "later payout"),
        (lambda campaign: do(campaign, SetBounty(995, 10), CancelLine(0)), "over 999 rooms"),
    ],
)
def test_refusals(paid, change, message):
    with pytest.raises(RuleError, match=message):
        change(paid)


def test_no_silver_is_made_or_lost(campaign):
    source, mapped = Random(3), 0
    do(campaign, *map(AddCharacter, NAMES), SetBounty(0, 7))
    for _ in range(300):
        rooms, lines = campaign.state.bounty.rooms, campaign.state.ledger.lines
        with suppress(RuleError):
            match source.randrange(4):
                case 0:
                    campaign.apply(SetBounty(rooms + 2, 7))
                    mapped += 2
                case 1:
                    pay(campaign, rooms, *source.sample(EVERYONE, source.randint(1, 3)))
                case 2:
                    campaign.apply(Spend(source.choice(EVERYONE), source.randint(1, 20)))
                case 3 if lines:
                    campaign.apply(CancelLine(source.randrange(len(lines))))
        ledger = campaign.state.ledger
        held = sum(ledger.cash(one) + ledger.xp(one) for one in EVERYONE)
        assert held + ledger.remainder + 7 * campaign.state.bounty.rooms == 7 * mapped
        assert min(ledger.remainder, *map(ledger.cash, EVERYONE)) >= 0
