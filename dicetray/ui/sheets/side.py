"""The sheet that names one side of a contest."""

from PySide6.QtWidgets import QWidget

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.commands.setting_up import NameSide, SwapSides
from dicetray.ui.link import Link
from dicetray.ui.sheets.people import people_buttons
from dicetray.ui.sheets.sheet import Sheet, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row


class SideSheet(Sheet):
    """Asks who takes one side: someone who is here, or any other name."""

    def __init__(self, link: Link, as_target: bool) -> None:
        super().__init__(link, "Who is this side?")
        self._as_target = as_target
        self.name = Field("Another name", "Another name")

    def body(self) -> list[QWidget]:
        state = self.link.state()
        everyone = state.characters
        offered = dict.fromkeys(
            everyone[who] for who in (*everyone.present_ids(), *state.scene.ids(), PLAYER, GM)
        )
        request = state.request.in_game
        chosen = (request.targets if self._as_target else request.rollers)[0]
        return [people_buttons(list(offered), lambda one: self._pick(one.name), chosen)]

    def foot(self) -> list[QWidget]:
        use = submit("Use this name", lambda: self._pick(self.name.text()), self.name)
        swap = Button("Swap sides", self.then_close(lambda: self.link.send(SwapSides())))
        return [row(self.name, use, swap)]

    def _pick(self, name: str) -> None:
        if self.link.send(NameSide(self._as_target, name)):
            self.dismiss()
