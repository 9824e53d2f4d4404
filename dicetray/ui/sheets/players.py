"""The roster."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.words import named
from dicetray.table import edits
from dicetray.table.characters import COLOURS, Player
from dicetray.table.state import State
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.style.side_colours import PLAYER_COLOURS, colour_number
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row


class PlayerSheet(Sheet):
    """Rename or remove one player, and go back to the roster."""

    WIDTH = 34

    def __init__(self, play: Controller, name: str) -> None:
        super().__init__(play, named(name))
        self._player = name
        self.name = Field("New name")
        self.name.setText(name)

    def top(self) -> list[QWidget]:
        remove = Button("Remove", partial(self._change, edits.remove_player))
        rename = submit(
            "Rename", lambda: self._change(edits.rename_player, self.name.text()), self.name
        )
        return [
            row(self.name, rename),
            row(note("Adding the name again restores their purse."), remove),
        ]

    def _change(self, edit: Callable[..., State], *arguments: str) -> None:
        if self.play.edit(edit, self._player, *arguments):
            PlayersSheet(self.play).open()


class PlayersSheet(Sheet):
    WIDTH = 34

    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Players")
        self.name = Field("New player's name", "A new player's name")

    def top(self) -> list[QWidget]:
        return [row(self.name, submit("Add", self._add, self.name))]

    def dismiss(self) -> None:
        """A name that was typed but not added is meant to be."""
        if self.name.text().strip():
            self._add()
        super().dismiss()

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
        name = Button(player.name, lambda: PlayerSheet(self.play, player.name).open())
        return row(name.growing(), colour, here)

    def _add(self) -> None:
        if self.play.edit(edits.add_player, self.name.text()):
            self.name.clear()
        self.name.setFocus()
