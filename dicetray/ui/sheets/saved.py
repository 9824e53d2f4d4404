"""Saving a roll."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.saved import ForgetRoll, RecallRoll, SaveRoll
from dicetray.campaign.modes import setup_of
from dicetray.campaign.state import SavedRoll
from dicetray.ui.link import Link
from dicetray.ui.sheets.people import people
from dicetray.ui.sheets.sheet import Sheet, heading, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row


class SaveSheet(Sheet):
    """A name and an owner for this set-up, and the rolls that are saved already."""

    SHOWS = Part.SAVED
    PAGE = 6

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Saved rolls")
        self.name = Field("Name for this roll", "A name for this roll (optional)")
        setup = setup_of(link.state())
        self._owner = None if setup.sides() else setup.roller(link.state())

    def top(self) -> list[QWidget]:
        save = submit("Save this set-up", self.then_close(self._save), self.name)
        return [row(self.name, save)]

    def body(self) -> list[QWidget]:
        state, parts = self.link.state(), []
        if present := state.characters.present():
            parts += [heading("For whom?"), people(present, self._choose, self._owner)]
        if state.saved:
            parts += [heading("Already saved"), *self.paged(state.saved, self._line)]
        return parts

    def _line(self, saved: SavedRoll) -> QWidget:
        owner = self.link.state().characters[saved.owner].name if saved.owner else ""
        forget = Button("Forget", partial(self.link.send, ForgetRoll(saved)))
        recall = Button(
            saved.name, self.then_close(partial(self.link.send, RecallRoll(saved))), ems=16
        )
        return row(recall, Label(owner, tone="muted"), forget)

    def _choose(self, character: Character) -> None:
        self._owner = None if character.id == self._owner else character.id
        self.rebuild()

    def _save(self) -> bool:
        return self.link.send(SaveRoll(self.name.text(), self._owner))
