"""Commands that keep a set-up under a name, and bring it back."""

from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Campaign, Command, InTray, Result
from dicetray.campaign.commands.setting_up import in_mode
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.log.check_json import pack_setup, unpack_setup
from dicetray.campaign.modes import mode_of, setup_of
from dicetray.campaign.state import SavedRoll, State
from dicetray.campaign.winnings import Winnings
from dicetray.mechanics.words import named, tidy


@dataclass(frozen=True)
class SaveRoll(Deletion):
    """Keep the set-up. A name that its owner already has replaces that roll."""

    name: str
    owner: int | None = None

    def said(self, state: State) -> str:
        saved = self.apply(state).saved
        return f"Replaced {named(saved[-1].name)}." if len(saved) == len(state.saved) else ""

    def apply(self, state: State) -> State:
        setup, mode = setup_of(state), mode_of(state).rolls_in or state.mode
        title = setup.check(replace(state, winnings=Winnings())).title()  # with nothing carried
        name = tidy(self.name) or title
        new = SavedRoll(name, self.owner, mode, pack_setup(setup), state.secret, state.view)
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

    def run(self, campaign: Campaign) -> Result:
        saved, state = self.saved, campaign.state
        setup = unpack_setup(saved.mode, saved.setup).recalled(state)
        state, said = in_mode(state, saved.mode)
        state = state.with_setup(setup.seated(saved.owner, state) if saved.owner else setup)
        view = saved.view if setup.has_target() else state.view
        return Result(
            replace(state, secret=saved.secret or state.secret, view=view), InTray(), said=said
        )
