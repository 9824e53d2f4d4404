"""Dice Tray. The public library is `dicetray.mechanics`; all else is internal."""

__version__ = "1.2.0"
