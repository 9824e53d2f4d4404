"""Commands about rolls that have been made."""

from dataclasses import replace

from dicetray.campaign.campaign import Campaign, Command, InTray, Result
from dicetray.campaign.commands.setting_up import SetRequest
from dicetray.mechanics import RuleError


class Pick(Command):
    """Lay a roll from the log in the tray, or put it away if it was picked already."""

    number: int

    def run(self, campaign: Campaign) -> Result:
        if not (campaign.tray.picked and campaign.tray.roll == self.number):
            return Result(campaign.state, InTray(self.number, picked=True))
        entry = campaign.entry(self.number)
        # Putting a secret roll away must not clear the players' felt.
        return Result(campaign.state, campaign.public_tray if entry and entry.hidden else InTray())


class Peek(Command):
    """Start or stop looking at what is secret in the tray."""

    looking: bool

    def run(self, campaign: Campaign) -> Result:
        return Result(campaign.state, replace(campaign.tray, peeking=self.looking))


class Reveal(Command):
    """Show the secret roll in the tray to everyone. Its notice offers to hide it again."""

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, campaign.shown()
        if not (entry and entry.hidden):
            return Result(state)
        return Result(
            replace(state, standing=state.standing.with_secret(entry.id, False)),
            InTray(entry.id, campaign.tray.picked),
            replace(entry, hidden=False),
            said=f"Revealed roll {entry.id}.",
            undo=Conceal(entry.id),
            reveals=True,
        )


class Conceal(Command):
    """Make a roll that was revealed secret again."""

    number: int

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        if not (entry := campaign.entry(self.number)):
            return Result(state)
        state = replace(state, standing=state.standing.with_secret(entry.id, True))
        return Result(state, entry=replace(entry, hidden=True), said="It is secret again.")


class Strike(Command):
    """Strike a roll through, or restore it. What it did to the trackers goes and comes with it."""

    number: int

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, campaign.entry(self.number)
        if not entry:
            return Result(state)
        if entry.struck and (rival := state.standing.rival_of(entry.id)):
            raise RuleError(f"Roll {rival} has used what this roll used: strike that one first.")
        standing = state.standing.with_struck(entry.id, not entry.struck)
        return Result(
            replace(state, standing=standing), entry=replace(entry, struck=not entry.struck)
        )


class UndoRoll(Command):
    """Strike the last roll, and put its request back on the screen. Nothing else changes."""

    def run(self, campaign: Campaign) -> Result:
        if not (entry := campaign.entry(campaign.store.ids.stop - 1)) or entry.struck:
            raise RuleError("There is no roll to undo.")
        result, request = Strike(entry.id).run(campaign), entry.typed_facts.request
        if request and request.earlier:
            return replace(result, tray=InTray(request.after, keep=request.keep))
        state = result.state
        if state.fight.brought_latecomer(entry.id):  # its request would draw a whole new round
            return replace(result, tray=InTray())
        if request and (not request.game or state.roll_of(request)):
            state = SetRequest(replace(request, secret=entry.hidden)).apply(state)
        return replace(result, state=state, tray=InTray(set_up=True))
