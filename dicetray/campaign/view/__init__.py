"""The table as one audience may see it. What they may not know is absent, so cannot leak."""

from dicetray.campaign.view.audience import Audience
from dicetray.campaign.view.colours import Tint, side_tints, tints
from dicetray.campaign.view.rolls import RollView, ThrowView, roll_view
from dicetray.campaign.view.table_view import Offer, TableView, throw_view, view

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
