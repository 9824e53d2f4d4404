"""What a control is given, in place of the controller."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.state import State
from dicetray.ui.odds_source import OddsSource


@dataclass(frozen=True)
class Link:
    """A control's way to read the state and send commands. It gives no log and no dice."""

    state: Callable[[], State]
    send: Callable[[Command], bool]  # False if it was refused, which has then been said
    say: Callable[[str], object]
    open: Callable[[QWidget], object]  # a sheet
    land: Callable[[], object]  # end any throw
    checkpoint: Callable[[], Callable[[], object]]  # gives a way back to how things are set up now
    odds: OddsSource
    save_text: Callable[[str, Path], object]  # never over a campaign's file; raises OSError
    drafts: dict[str, str] = field(default_factory=dict)  # text that is not yet kept, by sheet
