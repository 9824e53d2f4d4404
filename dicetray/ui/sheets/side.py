"""Naming a side of a contest."""

from PySide6.QtWidgets import QWidget

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.commands.contest import NameSide, SwapSides
from dicetray.campaign.modes.contest import ContestSetup
from dicetray.ui.link import Link
from dicetray.ui.sheets.people import people
from dicetray.ui.sheets.sheet import Sheet, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row


class SideSheet(Sheet):
    """Who takes one side: someone who is here, or any other name."""

    def __init__(self, link: Link, place: int) -> None:
        super().__init__(link, "Who is this side?")
        self._side = place
        self.name = Field("Another name", "Another name")

    def body(self) -> list[QWidget]:
        state = self.link.state()
        everyone = state.characters
        offered = dict.fromkeys(
            (*everyone.present(), *everyone.scene(), everyone[PLAYER], everyone[GM])
        )
        chosen = state.setup(ContestSetup).pair[self._side].who
        return [people(list(offered), lambda one: self._pick(one.name), chosen)]

    def foot(self) -> list[QWidget]:
        use = submit("Use this name", lambda: self._pick(self.name.text()), self.name)
        swap = Button("Swap sides", self.then_close(lambda: self.link.send(SwapSides())))
        return [row(self.name, use, swap)]

    def _pick(self, name: str) -> None:
        if self.link.send(NameSide(self._side, name)):
            self.dismiss()
