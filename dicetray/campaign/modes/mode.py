"""The record that says what a mode is."""

from dataclasses import dataclass

from dicetray.campaign.state import Setup
from dicetray.mechanics import Check


@dataclass(frozen=True)
class Mode:
    """One way to roll. Nothing outside its record and its panel asks which mode is on."""

    key: str
    label: str
    setup: type[Setup]
    checks: tuple[type[Check], ...]  # the kinds that are rolled in it, its own first
    secret: bool = False  # whether play can go on without knowing the result
    hand_over: bool = True
    tab: bool = True  # if not, some button leads to it
    rolls_in: str = ""  # if it has no tray of its own, the mode whose tray it uses
