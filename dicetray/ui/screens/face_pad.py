"""The pad on which real dice are entered."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.commands.entering import EnterFace, UndoFace
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.view.pad import Pad
from dicetray.mechanics.words import with_sign
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.style.theme import tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import discard, row

_MOST_FACES = 20  # beyond this, the pad has digits instead


def _label(name: str, face: int) -> str:
    return (
        f"{face:02}"
        if name == "d10-tens"
        else with_sign(face)
        if name == "dF" and face
        else str(face)
    )


@guarded
class FacePad(QWidget):
    """A large button for each face of the die that is asked for. It hides while none is."""

    def __init__(self, send: Callable[[Command], object]) -> None:
        super().__init__()
        self._send, self._typed = send, ""
        self._pad: Pad | None = None
        self.words = Label("", 1.5, "display", "accent", CENTRE)
        self.undo = Button("", partial(send, UndoFace()), key="Backspace", ems=5.5)
        skip = Button("Skip", partial(send, EnterFace(None)), key="S", ems=5.5).display(
            small="the tray rolls it"
        )
        rest = Button(
            "Roll the rest", partial(send, RollRequest()), key="Space", look="primary", ems=9.5
        )
        self._head = row(self.undo, self.words, skip, rest)
        self._head.setParent(self)
        self.faces: list[Button] = []
        self.hide()

    def display(self, pad: Pad | None) -> None:
        same = self._pad and pad and (pad.name, pad.faces) == (self._pad.name, self._pad.faces)
        self._pad, self._typed = pad, ""
        self.setVisible(pad is not None)
        if pad:
            self.words.setText(pad.words)
            self.undo.display("Undo" if pad.can_undo else "Cancel")
            if not same:  # so that two sixes in a row can be a double tap
                self._lay_faces(pad)

    def keys(self) -> dict[str, Callable[[], object]]:
        """Typing a face moves on as soon as no other face could be meant, or else at Return."""
        return {key: partial(self._type, key) for key in (*"0123456789-", "Return")}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _lay_faces(self, pad: Pad) -> None:
        for button in self.faces:
            discard(button)
        if len(pad.faces) > _MOST_FACES:
            keys = {**{digit: digit for digit in "1234567890"}, "OK": "Return"}
            self.faces = [
                Button(words, partial(self._type, key), look="large") for words, key in keys.items()
            ]
        else:
            self.faces = [
                Button(_label(pad.name, face), partial(self._send, EnterFace(face)), look="large")
                for face in pad.faces
            ]
        for button in self.faces:
            button.setParent(self)
            button.show()
        self._place()

    def _type(self, key: str) -> None:
        if not (pad := self._pad):
            return
        typed = self._typed + key * (key != "Return")
        texts = {f"{face:02}" if pad.name == "d10-tens" else str(face): face for face in pad.faces}
        begun = [text for text in texts if text.startswith(typed)]
        if typed in texts and (key == "Return" or begun == [typed]):
            self._send(EnterFace(texts[typed]))
        elif begun:
            self._typed = typed
            self.words.setText(f"{pad.words}: {typed}…")
        else:
            self._typed = ""
            self.words.setText(f"{pad.words} has no {typed}")

    def _place(self) -> None:
        top, faces = tap_size(self), self.faces
        self._head.setGeometry(0, 0, self.width(), top)
        lines = 2 if len(faces) > 12 or len(faces) * top > self.width() else 1
        across, tall = max(1, -(-len(faces) // lines)), (self.height() - top) // lines
        for place, button in enumerate(faces):
            left, right = (self.width() * n // across for n in (place % across, place % across + 1))
            button.setGeometry(left, top + place // across * tall, right - left, tall)
