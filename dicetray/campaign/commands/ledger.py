"""Commands that pay and spend."""

from dataclasses import replace

from dicetray.campaign.campaign import Campaign, Command, Edit, Result
from dicetray.campaign.commands.undo import Deletion, offer_undo
from dicetray.campaign.ledger import MAX_ROOMS, MAX_SPEND, Bounty, Ledger, Line
from dicetray.campaign.request import TREASURE
from dicetray.campaign.standing import Claim
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError
from dicetray.mechanics.errors import require_range
from dicetray.mechanics.words import short_name


class SetBounty(Edit):
    """Say how many rooms are unpaid, and what each earns."""

    rooms: int
    rate: int

    def apply(self, state: State) -> State:
        more = self.rooms - state.bounty.rooms
        expedition = state.expedition.with_rooms_mapped(state.visit.place, more)
        return replace(state, bounty=Bounty(self.rooms, self.rate), expedition=expedition)


def _with_line(campaign: Campaign, line: Line) -> State:
    lines = (
        *campaign.state.ledger.lines,
        replace(line, time=campaign.clock().replace(microsecond=0)),
    )
    return replace(campaign.state, ledger=Ledger(lines))


def _with_payout(campaign: Campaign, rooms: int = 0, rate: int = 0, treasure: int = 0) -> State:
    if not (people := campaign.state.characters.present_ids()):
        raise RuleError("Nobody is here to be paid: mark who is here under People.")
    each = campaign.state.ledger.share(rooms * rate + treasure, len(people))
    return _with_line(campaign, Line(people, each, rooms, rate, treasure))


class PayForMap(Command):
    """Share the bounty among those who are here."""

    def run(self, campaign: Campaign) -> Result:
        bounty = campaign.state.bounty
        if not bounty.rooms:
            raise RuleError("No rooms have been mapped since the last payout.")
        state = _with_payout(campaign, bounty.rooms, bounty.rate)
        return Result(replace(state, bounty=replace(bounty, rooms=0)))


class ShareTreasure(Command):
    """Share what was brought home among those who are here."""

    amount: int
    roll: int | None = None  # the dice that gave the amount, which can be shared only once

    def run(self, campaign: Campaign) -> Result:
        require_range("The amount", self.amount, 1, MAX_SPEND)
        state = _with_payout(campaign, treasure=self.amount)
        if self.roll:
            if state.standing.is_claimed(self.roll, TREASURE):
                raise RuleError("That treasure has already been shared.")
            claim = Claim(0, self.roll, TREASURE)
            state = replace(state, standing=state.standing.with_claims(claim))
        said = f"{state.ledger.lines[-1].words(state.characters)}."
        return offer_undo(campaign, Result(state), said)


class Spend(Command):
    """Turn someone's cash into XP."""

    who: int
    amount: int

    def run(self, campaign: Campaign) -> Result:
        require_range("The amount", self.amount, 1, MAX_SPEND)
        if self.amount > (cash := campaign.state.ledger.cash(self.who)):
            name = short_name(campaign.state.characters[self.who].name)
            raise RuleError(f"{name} has {cash:,} sp, and cannot spend {self.amount:,}.")
        return Result(_with_line(campaign, Line((self.who,), -self.amount)))


class CancelLine(Deletion):
    """Take a line out of the ledger. A payout's rooms wait to be paid for again."""

    place: int

    def describe_loss(self, state: State) -> str:
        return f"Took back: {state.ledger.lines[self.place].words(state.characters)}."

    def apply(self, state: State) -> State:
        lines = list(state.ledger.lines)
        line = lines.pop(self.place)
        ledger, rooms = Ledger(tuple(lines)), state.bounty.rooms + line.rooms
        if rooms > MAX_ROOMS:
            raise RuleError(f"That would leave over {MAX_ROOMS} rooms unpaid: pay for some first.")
        for who in line.people:
            if ledger.cash(who) < 0:
                name = short_name(state.characters[who].name)
                raise RuleError(f"{name} has spent some of that: take back the spending first.")
        if ledger.remainder < 0:
            raise RuleError("A later payout used its remainder: take that one back first.")
        return replace(state, bounty=replace(state.bounty, rooms=rooms), ledger=ledger)
