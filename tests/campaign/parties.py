"""The project's own sheets, in a campaign."""

from pathlib import Path

from dicetray.campaign.commands.setting_up import PickGame
from dicetray.campaign.view import Audience, screen_view
from tests.campaign.evening import add, do, who

_SHEETS = Path(__file__).parents[1] / "parties"


def bring_party(campaign, game):
    """Go to a game's tab, with its party here and its foes in the scene."""
    (players,) = _SHEETS.glob(f"{game}.*")
    add(campaign, players.read_text(encoding="utf-8"))
    add(campaign, (_SHEETS / f"{game}-foes.txt").read_text(encoding="utf-8"), foes=True)
    return do(campaign, PickGame(game))


def taken(campaign, name):
    """The damage that a foe has taken."""
    return campaign.state.scene.band(who(campaign, name)).taken(campaign.state.standing)


def offered(campaign):
    """The words of the buttons on the felt."""
    return [one.words for one in screen_view(campaign, Audience.GM_ALONE).follow_ups]
