"""Commands that keep a set-up under a name, and bring it back."""

import json
from dataclasses import dataclass, replace

import msgspec

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import named, tidy
from dicetray.table.commands.setting_up import in_mode
from dicetray.table.commands.undo import Deletion
from dicetray.table.log.check_json import to_json
from dicetray.table.modes import MODES, mode_of, setup_of
from dicetray.table.state import SavedRoll, State
from dicetray.table.table import Command, InTray, Result, Table
from dicetray.table.winnings import Winnings


@dataclass(frozen=True)
class SaveRoll(Deletion):
    """Keep the set-up. A name that its owner already has replaces that roll."""

    name: str
    owner: int | None = None

    def said(self, state: State) -> str:
        saved = self.apply(state).saved
        return f"Replaced {named(saved[-1].name)}." if len(saved) == len(state.saved) else ""

    def apply(self, state: State) -> State:
        bare = replace(state, winnings=Winnings())  # successes in hand are no part of a set-up
        setup = setup_of(state).settled(bare)
        title = setup.check(state).title()
        mode = mode_of(state).rolls_in or state.mode
        kept = json.loads(to_json(setup))
        new = SavedRoll(tidy(self.name) or title, self.owner, mode, kept, state.secret, state.view)
        key = new.name.casefold(), new.owner
        others = (one for one in state.saved if (one.name.casefold(), one.owner) != key)
        return replace(state, saved=(*others, new))


@dataclass(frozen=True)
class ForgetRoll(Deletion):
    """Delete a saved roll."""

    saved: SavedRoll

    def said(self, state: State) -> str:
        return f"Forgot {named(self.saved.name)}."

    def apply(self, state: State) -> State:
        return replace(state, saved=tuple(one for one in state.saved if one != self.saved))


@dataclass(frozen=True)
class RecallRoll(Command):
    """Set a saved roll up again, in its own mode."""

    saved: SavedRoll

    def run(self, table: Table) -> Result:
        saved, state = self.saved, table.state
        try:
            setup = msgspec.convert(saved.setup, MODES[saved.mode].setup)
        except (KeyError, msgspec.ValidationError) as error:
            raise RuleError("That roll's set-up cannot be read.") from error
        state = in_mode(state, saved.mode)
        state = state.with_setup(setup.seated(saved.owner, state) if saved.owner else setup)
        view = saved.view if setup.has_target() else state.view
        return Result(replace(state, secret=saved.secret or state.secret, view=view), InTray())
