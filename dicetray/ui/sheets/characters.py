"""The roster."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics.words import named
from dicetray.table.change import Part
from dicetray.table.characters import COLOURS, Character
from dicetray.table.commands.characters import (
    AddCharacter,
    MarkHere,
    NextColour,
    RemoveCharacter,
    Rename,
)
from dicetray.table.table import Command
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.style.side_colours import PLAYER_COLOURS, own_colour
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row


class CharacterSheet(Sheet):
    """One character, to rename or remove. Either goes back to the roster."""

    WIDTH = 34

    def __init__(self, link: Link, character: Character) -> None:
        super().__init__(link, named(character.name))
        self._who = character.id
        self.name = Field("New name")
        self.name.setText(character.name)

    def top(self) -> list[QWidget]:
        remove = Button("Remove", partial(self._send, RemoveCharacter(self._who)))
        rename = submit(
            "Rename", lambda: self._send(Rename(self._who, self.name.text())), self.name
        )
        return [
            row(self.name, rename),
            row(note("Adding the name again restores their purse."), remove),
        ]

    def _send(self, command: Command) -> None:
        if self.link.send(command):
            CharactersSheet(self.link).open()


class CharactersSheet(Sheet):
    """Everyone on the roster, with their colour and whether they are here."""

    WIDTH = 34
    SHOWS = Part.CHARACTERS
    PAGE = 8

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Players")
        self.name = Field("New player's name", "A new player's name")

    def top(self) -> list[QWidget]:
        return [row(self.name, submit("Add", self._add, self.name))]

    def dismiss(self) -> None:
        """A name that was typed but not added is meant to be."""
        if self.name.text().strip():
            self._add()
        super().dismiss()

    def body(self) -> list[QWidget]:
        empty = "Players lend their names and colours to contests, initiative and the delve."
        return self.paged(self.link.state().characters.roster(), self._line) or [note(empty)]

    def _line(self, one: Character) -> QWidget:
        send = self.link.send
        colour = Button(
            "", partial(send, NextColour(one.id)), name=f"Colour of {one.name}", ems=5.8
        )
        colour.dress(list(PLAYER_COLOURS)[one.colour % COLOURS], colour=own_colour(one))
        here = Button("", partial(send, MarkHere(one.id, not one.here)), ems=4.5)
        here.dress("Here" if one.here else "Away", lit=one.here)
        name = Button(one.name, lambda: CharacterSheet(self.link, one).open())
        return row(name.growing(), colour, here)

    def _add(self) -> None:
        if self.link.send(AddCharacter(self.name.text())):
            self.name.clear()
        self.name.setFocus()
