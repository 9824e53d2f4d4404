"""Sheets that ask who: a contest's side, a hand-over, a saved roll."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.table import edits
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.sheet import Sheet, heading, note, submit
from dicetray.ui.style.side_colours import own_colours
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row, spring
from dicetray.ui.widgets.pickers import OneOf

_FACINGS = ("Facing me", "Left", "Across", "Right")


def people(
    play: Controller,
    pick: Callable[[str], object],
    chosen: str = "",
    extra: Iterable[str] = (),
    without: Iterable[str] = (),
) -> QWidget:
    """A button for each player who is here, and for some other names."""
    colours, offered = own_colours(play.state), (*play.state.present(), *extra)
    names = [name for name in dict.fromkeys(offered) if name not in without]
    return Flow(
        *(
            Button(name, partial(pick, name)).dress(
                lit=name == chosen, colour=colours.get(name, "")
            )
            for name in names
        )
    )


class SideSheet(Sheet):
    def __init__(self, play: Controller, place: int) -> None:
        super().__init__(play, "Who is this side?")
        self._side = place
        self.name = Field("Another name", "Another name")

    def body(self) -> list[QWidget]:
        chosen = self.play.state.setup.contest.names[self._side]
        return [people(self.play, self._pick, chosen, ("Player", "GM"))]

    def foot(self) -> list[QWidget]:
        use = submit("Use this name", lambda: self._pick(self.name.text()), self.name)
        return [row(self.name, use)]

    def _pick(self, name: str) -> None:
        if self.play.edit(edits.name_side, self._side, name):
            self.dismiss()


class HandOverSheet(Sheet):
    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Hand over")
        setup = play.state.setup
        self.name = Field("Player's name", "Player's name (optional)")
        self.stakes = Field("The stakes", "What is at stake? (optional)")
        self._facing = OneOf(dict(enumerate(_FACINGS)), self._face_to)
        side = setup.contest.names[0] if setup.mode in ("contest", "compare") else ""
        self.name.setText(setup.who or (side if side != "Player" else ""))

    def body(self) -> list[QWidget]:
        said = note(
            "They can roll once, or back out. Hold the corner button to take the screen back."
        )
        return [said, people(self.play, self.name.setText)]

    def foot(self) -> list[QWidget]:
        go = submit("Hand over", self.then_close(self._hand_over), self.name, self.stakes)
        return [self.name, self.stakes, Flow(self._facing, spring(), go)]

    def rebuild(self) -> None:
        self._facing.display(self.play.state.facing)
        super().rebuild()

    def _face_to(self, side: int) -> None:
        self.play.act(self.play.table.turn, side - self.play.state.facing)

    def _hand_over(self) -> bool:
        return self.play.act(self.play.table.hand_over, self.name.text(), self.stakes.text())


class SaveSheet(Sheet):
    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Saved rolls")
        self.name = Field("Name for this roll", "A name for this roll (optional)")
        self._player = play.state.setup.who

    def top(self) -> list[QWidget]:
        save = submit("Save this set-up", self.then_close(self._save), self.name)
        return [row(self.name, save)]

    def body(self) -> list[QWidget]:
        state, parts = self.play.state, []
        if state.present():
            parts += [heading("For whom?"), people(self.play, self._choose, self._player)]
        if state.saved:
            parts.append(heading("Already saved"))
        for saved in state.saved:
            forget = Button("Forget", partial(self.play.edit, edits.forget_roll, saved))
            parts.append(row(Label(saved.name), Label(saved.player, tone="muted"), forget))
        return parts

    def _choose(self, player: str) -> None:
        self._player = "" if player == self._player else player
        self.rebuild()

    def _save(self) -> bool:
        return self.play.edit(edits.save_roll, self.name.text(), self._player)
