"""The campaign as one audience may see it. What they may not know is absent, and so cannot leak."""

from dicetray.campaign.view.colours import Tint, side_tints, tint_of
from dicetray.campaign.view.follow_ups import FollowUp
from dicetray.campaign.view.players import players_view
from dicetray.campaign.view.rolls import RollView, ThrowView, throws_of
from dicetray.campaign.view.screens import (
    Audience,
    Offer,
    RoomView,
    ScreenView,
    roll_view,
    room_view,
    screen_view,
)
from dicetray.campaign.view.turns import Turn

__all__ = [
    "Audience",
    "FollowUp",
    "Offer",
    "RollView",
    "RoomView",
    "ScreenView",
    "ThrowView",
    "Tint",
    "Turn",
    "players_view",
    "roll_view",
    "room_view",
    "screen_view",
    "side_tints",
    "throws_of",
    "tint_of",
]
