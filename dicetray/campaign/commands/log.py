"""Commands about rolls that have been made."""

from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Campaign, Command, InTray, Result
from dicetray.campaign.commands.setting_up import in_mode
from dicetray.campaign.log.check_json import unpack_setup
from dicetray.campaign.modes import mode_of
from dicetray.mechanics import Initiative, RuleError
from dicetray.mechanics.initiative.draw import Latecomer


@dataclass(frozen=True)
class Pick(Command):
    """Lay a roll from the log in the tray, or put it away if it was picked already."""

    number: int

    def run(self, campaign: Campaign) -> Result:
        again = campaign.tray.picked and campaign.tray.roll == self.number
        return Result(campaign.state, InTray() if again else InTray(self.number, picked=True))


@dataclass(frozen=True)
class Peek(Command):
    """Start or stop looking at the hidden roll in the tray."""

    looking: bool

    def run(self, campaign: Campaign) -> Result:
        return Result(campaign.state, replace(campaign.tray, peeking=self.looking))


@dataclass(frozen=True)
class Reveal(Command):
    """Show the hidden roll in the tray to everyone, for good."""

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, campaign.shown()
        if not (entry and entry.hidden):
            return Result(state)
        winnings = state.winnings.after_showing(entry.id, entry.sides, entry.outcome)
        tray = replace(campaign.tray, peeking=False, revealed=True)
        return Result(replace(state, winnings=winnings), tray, replace(entry, hidden=False))


@dataclass(frozen=True)
class Strike(Command):
    """Strike a roll through, or lift the stroke. Its successes and its open choice go with it."""

    number: int

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, campaign.entry(self.number)
        if not entry:
            return Result(state)
        entry = replace(entry, struck=not entry.struck)
        waiting = tuple(number for number in state.waiting if number != entry.id)
        if entry.outcome is None and not entry.struck:
            waiting = (entry.id, *waiting)
        winnings = state.winnings.after_striking(entry.id, entry.struck)
        return Result(replace(state, winnings=winnings, waiting=waiting), entry=entry)


@dataclass(frozen=True)
class Redo(Command):
    """Strike the last roll, and put back its set-up and all that it spent."""

    def run(self, campaign: Campaign) -> Result:
        last = campaign.state.last
        if not (last and (entry := campaign.entry(last.roll))):
            raise RuleError("There is no roll to redo.")
        struck = Result(campaign.state) if entry.struck else Strike(entry.id).run(campaign)
        state, said = in_mode(
            struck.state.with_setup(unpack_setup(last.mode, last.setup)), last.mode
        )
        drew = isinstance(entry.check, Initiative | Latecomer)
        old, now = last.countdown, state.countdown
        if drew or (old and now and old.entrants == now.entrants):  # the same round, further on
            state = replace(state, countdown=last.countdown)
        state = replace(state, expedition=last.expedition or state.expedition)
        state = replace(
            state, last=None, secret=state.secret or (entry.hidden and mode_of(state).secret)
        )
        return Result(state, InTray(), struck.entry, said=said)
