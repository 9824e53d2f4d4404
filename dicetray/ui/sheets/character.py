"""One character or foe."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.character_text import MAX_COUNT, as_line, read_characters
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.characters import (
    RemoveCharacter,
    Rename,
    SetCount,
    SetNumbers,
    UseOwnDice,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import named, one_line
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.pickers import Stepper


class CharacterSheet(Sheet):
    """Their name and numbers, to change, and their way off the list."""

    def __init__(self, link: Link, character: Character, back: Callable[[], object]) -> None:
        super().__init__(link, named(character.name))
        self._who, self._back = character.id, back
        self.name, self.numbers = Field("New name"), Field("Numbers", "sword 7, dodge 5, bow d6+1")
        self.name.setText(character.name)
        self._line = (
            as_line(replace(character.written(), name="x", count=None)).removeprefix("x:").strip()
        )
        self.numbers.setText(self._line)
        self.numbers.setCursorPosition(0)
        self.count = Stepper("How many", (1, MAX_COUNT), self._set_count, link.say)
        self.own_dice = Button("Rolls real dice", self._toggle_own_dice)

    def top(self) -> list[QWidget]:
        character = self.link.state().characters[self._who]
        self.count.display(character.count)
        self.own_dice.dress(lit=character.own_dice)
        return [row(self.name, self.count if character.foe else self.own_dice), self.numbers]

    def foot(self) -> list[QWidget]:
        remove = Button("Remove", self._remove)
        save = submit("Save", self._save, self.name, self.numbers)
        return [row(remove, note("Adding the name again brings it all back."), save)]

    def _set_count(self, count: int) -> bool:
        changed = self.link.send(SetCount(self._who, count))
        self.count.display(self.link.state().characters[self._who].count)
        return changed

    def _toggle_own_dice(self) -> None:
        self.link.send(UseOwnDice(self._who, not self.own_dice.lit))
        self.own_dice.dress(lit=self.link.state().characters[self._who].own_dice)

    def _remove(self) -> None:
        if self.link.send(RemoveCharacter(self._who)):
            self._back()

    def _save(self) -> None:
        text, name = self.numbers.text(), self.name.text()
        try:
            (written,) = read_characters(f"x: {one_line(text)}")
        except RuleError as error:
            self.link.say(str(error))
            return
        commands: list[Command] = [Rename(self._who, name)] * (
            name != self.link.state().characters[self._who].name
        )
        commands += [SetNumbers(self._who, written.numbers)] * (text != self._line)
        if all(map(self.link.send, commands)):
            self._back()
