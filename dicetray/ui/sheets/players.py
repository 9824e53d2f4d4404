"""The roster."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.table import edits
from dicetray.table.roster import COLOURS, Player
from dicetray.ui.cast import PLAYER_COLOURS, colour_number
from dicetray.ui.parts.button import Button
from dicetray.ui.parts.field import Field
from dicetray.ui.parts.layouts import row
from dicetray.ui.play import Play
from dicetray.ui.sheets.sheet import Sheet, note


class _Name(Field):
    """A player's name, renamed in place."""

    def __init__(self, play: Play, name: str) -> None:
        super().__init__(f"Name of {name}", ems=6)
        self._play, self._name = play, name
        self.setText(name)
        self.setCursorPosition(0)
        self.editingFinished.connect(self.commit)

    def commit(self) -> bool:
        old, self._name = self._name, self.text()
        if old != self.text() and not self._play.edit(edits.rename_player, old, self.text()):
            self._name = old
            self.setText(old)
            return False
        return True


class PlayersSheet(Sheet):
    def __init__(self, play: Play) -> None:
        super().__init__(play, "Players")
        self.name = Field("New player's name", "A new player's name")

    def top(self) -> list[QWidget]:
        self.name.returnPressed.connect(self._add)
        return [row(self.name, Button("Add", self._add, look="primary", ems=5))]

    def open(self) -> None:
        super().open()
        self.name.setFocus()

    def body(self) -> list[QWidget]:
        empty = note("Players lend their names and colours to contests, initiative and the delve.")
        return [self._line(player) for player in self.play.state.roster] or [empty]

    def _line(self, player: Player) -> QWidget:
        change = partial(self.play.edit, edits.change_player)
        recoloured = replace(player, colour=(player.colour + 1) % COLOURS)
        colour = Button("", partial(change, recoloured), name=f"Colour of {player.name}", ems=5.8)
        colour.dress(
            list(PLAYER_COLOURS)[player.colour % COLOURS], colour=colour_number(player.colour)
        )
        here = Button("", partial(change, replace(player, here=not player.here)), ems=4.5)
        here.dress("Here" if player.here else "Away", lit=player.here)
        remove = Button("Remove", partial(self.play.edit, edits.remove_player, player.name))
        return row(_Name(self.play, player.name), colour, here, remove)

    def _add(self) -> None:
        if self.play.edit(edits.add_player, self.name.text()):
            self.name.clear()
        self.name.setFocus()
