"""The table as one audience may see it. What they may not know is absent, so cannot leak."""

from dicetray.table.view.audience import Audience
from dicetray.table.view.colours import Tint, side_tints, tints
from dicetray.table.view.rolls import RollView, ThrowView, roll_view
from dicetray.table.view.table_view import Offer, TableView, throw_view, view

__all__ = [
    "Audience",
    "Offer",
    "RollView",
    "TableView",
    "ThrowView",
    "Tint",
    "roll_view",
    "side_tints",
    "throw_view",
    "tints",
    "view",
]
