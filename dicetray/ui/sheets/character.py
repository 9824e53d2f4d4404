"""The sheet on which one character or foe is changed."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.character_text import MAX_COUNT, Numbers
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.characters import (
    RemoveCharacter,
    Rename,
    SetCount,
    SetNumbers,
    UseOwnDice,
)
from dicetray.mechanics.words import short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.card_editor import CardEditor, CommittingField
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.pickers import Stepper


class CharacterSheet(Sheet):
    """One character's name and card, on which each change takes effect at once."""

    WIDTH = 54
    SHOWS = Part.CHARACTERS

    def __init__(self, link: Link, character: Character, back: Callable[[], object]) -> None:
        super().__init__(link, short_name(character.name))
        self._who, self._back = character.id, back
        self.name = CommittingField("New name", "A name", self._rename)
        self.name.setText(character.name)
        self.editor = CardEditor(self._set_numbers, link.say)
        self.count = Stepper("How many", (1, MAX_COUNT), self._set_count, link.say)
        self.own_dice = Button("Rolls real dice", self._toggle_own_dice)

    def top(self) -> list[QWidget]:
        return [row(self.name, self.count if self._character().foe else self.own_dice), self.editor]

    def foot(self) -> list[QWidget]:
        remove = Button("Remove", self._remove)
        done = Button("Done", self._finish, look="primary", key="Return", ems=7)
        return [row(remove, note("Adding the name again brings it all back."), done)]

    def rebuild(self) -> None:
        character = self._character()
        self.count.display(character.count)
        self.own_dice.display(lit=character.own_dice)
        self.editor.display(character.written().numbers)
        super().rebuild()

    def start_typing(self) -> None:
        """Give no field the focus, since a stray key would rename the character."""

    def _character(self) -> Character:
        return self.link.state().characters[self._who]

    def _rename(self) -> bool:
        name = self.name.text()
        return name == self._character().name or self.link.send(Rename(self._who, name))

    def _set_numbers(self, numbers: Numbers) -> bool:
        return self.link.send(SetNumbers(self._who, numbers))

    def _set_count(self, count: int) -> bool:
        return self.link.send(SetCount(self._who, count))

    def _toggle_own_dice(self) -> None:
        self.link.send(UseOwnDice(self._who, not self.own_dice.lit))

    def _remove(self) -> None:
        if self.link.send(RemoveCharacter(self._who)):
            self._back()

    def _finish(self) -> None:
        if self._rename() and self.editor.commit():
            self._back()
