"""Commands that choose what will be rolled, and how it is shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Campaign, Command, Edit, InTray, Result
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.modes import MODES, mode_of, setup_of
from dicetray.campaign.modes.delve import DelveSetup
from dicetray.campaign.state import Settings, Setup, State
from dicetray.mechanics import Check
from dicetray.mechanics.errors import require_one_of
from dicetray.mechanics.forecast import View


def in_mode(state: State, key: str) -> tuple[State, str]:
    """The state in that mode. Secret stays on where it can, and otherwise a sentence says so."""
    require_one_of("The mode", key, MODES)
    if state.secret and not MODES[key].secret:
        said = f"Secret is off: {MODES[key].label} cannot be rolled in secret."
        return replace(state, mode=key, secret=False), said
    return replace(state, mode=key), ""


@dataclass(frozen=True)
class GoTo(Command):
    """Go to a mode, and lay out its dice."""

    mode: str

    def run(self, campaign: Campaign) -> Result:
        state, said = in_mode(campaign.state, self.mode)
        return Result(state, InTray(), said=said)


@dataclass(frozen=True)
class SetUp(Command):
    """Replace a mode's set-up, and lay out its dice."""

    setup: Setup

    def run(self, campaign: Campaign) -> Result:
        return Result(campaign.state.with_setup(self.setup), InTray())


@dataclass(frozen=True)
class SetDungeons(Deletion):
    """Replace the portal's list."""

    dungeons: tuple[str, ...]

    def said(self, state: State) -> str:
        lost = set(state.setup(DelveSetup).dungeons) - set(self.dungeons)
        return "Replaced the list of dungeons." if lost else ""

    def apply(self, state: State) -> State:
        return state.with_setup(DelveSetup(self.dungeons))


@dataclass(frozen=True)
class SetUpCheck(Command):
    """Go to the mode that rolls this check, with it set up."""

    check: Check

    def run(self, campaign: Campaign) -> Result:
        mode = next(mode for mode in MODES.values() if isinstance(self.check, mode.checks[0]))
        state, said = in_mode(mode.setup.holding(self.check, campaign.state), mode.key)
        return Result(state, InTray(), said=said)


@dataclass(frozen=True)
class PutBack(Command):
    """Return to the set-ups and the tray of before some typing, which was then refused."""

    setups: Mapping[str, Setup]
    tray: InTray

    def run(self, campaign: Campaign) -> Result:
        return Result(replace(campaign.state, setups=dict(self.setups)), self.tray)


@dataclass(frozen=True)
class SetSecret(Command):
    """Hide the rolls that follow, or stop hiding them."""

    secret: bool

    def run(self, campaign: Campaign) -> Result:
        secret = self.secret and mode_of(campaign.state).secret
        return Result(replace(campaign.state, secret=secret), InTray())


@dataclass(frozen=True)
class SetView(Command):
    """Change what the bars show. The roll in the tray stays, unless this changes its target."""

    view: View

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        aims_anew = setup_of(state).has_target() and self.view != state.view
        return Result(replace(state, view=self.view), InTray() if aims_anew else None)


@dataclass(frozen=True)
class ChangeSettings(Edit):
    """Replace the settings."""

    settings: Settings

    def apply(self, state: State) -> State:
        return replace(state, settings=self.settings)
