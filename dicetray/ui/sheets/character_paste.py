"""The sheet in which characters or foes are pasted, and their reading is corrected."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.character_text import (
    MAX_PASTE,
    LineError,
    Numbers,
    Written,
    read_characters,
    work_out,
)
from dicetray.campaign.characters import read_typed_name
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import Person
from dicetray.mechanics.words import clip, count, short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.card_editor import CardEditor, CommittingField
from dicetray.ui.sheets.paste import PasteSheet
from dicetray.ui.style.lettering import CENTRE
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.shelf import Item, Shelf

_HINT = "Type, paste or drop a file.\nEach person's card will be shown here."
_LEFT_OUT_LINE_LENGTH = 35  # characters, roughly
EXAMPLES = {
    False: "Elf: sword 7, dodge 5, search 2, initiative 3",
    True: "Goblin x4: spear 3, initiative 1",
}


class CharactersPasteSheet(PasteSheet):
    """Shows each person in the text as a card, which can be corrected before it is kept.

    `then` runs after Keep.
    """

    WIDTH = 68
    LIMIT = MAX_PASTE
    SHARES = (1, 2)

    def __init__(self, link: Link, foes: bool, then: Callable[[], object]) -> None:
        example = f"{EXAMPLES[foes]}\n\nOr whole sheets, stat blocks, or a spreadsheet."
        super().__init__(link, "Paste foes" if foes else "Paste characters", example)
        self._foes, self._then = foes, then
        # The last reading is remembered, so that a correction does not read the text again.
        self._read_characters = lru_cache(maxsize=1)(read_characters)
        self._as_read: tuple[Written, ...] = ()
        # A correction lasts for as long as the text gives that person as it did. None drops them.
        self._corrections: dict[Written, Written | None] = {}
        self._chosen = 0
        self.people = Shelf()
        self.editor = CardEditor(self._set_numbers, link.say)
        self.name = CommittingField("Their name", "A name", self._rename, ems=5)
        self.drop = Button("", self._toggle_dropped, ems=6.5)
        self.not_found = Label(size=0.95, style="bold", tone="warning", wrap=True)
        self._person = column(self.not_found, self.reading, row(self.name, self.drop))
        self._person.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._hint = Label(_HINT, 1.1, tone="muted", align=CENTRE, wrap=True)
        self._cards = column(self.people, self.editor)
        self.reading.setAccessibleName("What was left out")

    def source(self) -> QWidget:
        source = column(self.text, self._person)
        source.setContentsMargins(0, 0, 14, 0)  # the person's row must not run into the number's
        return source

    def preview(self) -> QWidget:
        return column(self._hint, self._cards)

    def read(self, text: str) -> tuple[str, list[str]]:
        self._as_read = ()
        self._as_read = self._read_characters(text)
        people, state = self._people_to_keep(), self.link.state()
        AddCharacters(people, self._foes).apply(state)  # to hear a refusal now
        known = sum(bool((old := state.characters.find(one.name)) and old.listed) for one in people)
        summary = f"{len(people) - known} new" + f", {known} updated" * bool(known)
        return summary, [one.name for one in people]

    def line_of(self, fault: RuleError) -> int | None:
        return fault.line if isinstance(fault, LineError) else None

    def keep(self, text: str) -> bool:
        if not (self._rename() and self.editor.commit()):
            return False
        if kept := self.link.send(AddCharacters(self._people_to_keep(), self._foes)):
            self._then()
        return kept

    def show_reading(self, lines: Sequence[str]) -> None:
        if not self.text.toPlainText().strip():
            self._as_read = ()
        self._chosen = min(self._chosen, max(0, len(self._as_read) - 1))
        self.people.display([self._tab(place) for place in range(len(self._as_read))])
        self._person.setVisible(bool(self._as_read))
        self._cards.setVisible(bool(self._as_read))
        self._hint.setVisible(not self._as_read)
        if self._as_read:
            self._show_person()

    def _show_person(self) -> None:
        original, kept = self._as_read[self._chosen], self._corrected_person(self._chosen)
        one = kept or original
        self.name.setText(one.name)
        self.name.setCursorPosition(0)
        self.name.setEnabled(bool(kept))
        self.editor.setEnabled(bool(kept))
        self.editor.display(one.numbers)
        self.drop.display("Drop person" if kept else "Put back")
        missing = self._missing_numbers(one) if kept else []
        self.not_found.setText(f"Not found: {clip(', '.join(missing), 120)}")
        self.not_found.setVisible(bool(missing))
        left_out = f"Left out: {' · '.join(original.left_out)}"
        self.reading.setPlainText(left_out)
        lines = min(1 + len(left_out) // _LEFT_OUT_LINE_LENGTH, 5)
        self.reading.setFixedHeight(lines * self.reading.fontMetrics().lineSpacing() + em(self))
        self.reading.setVisible(bool(original.left_out))

    def _missing_numbers(self, one: Written) -> list[str]:
        """The game's numbers that are neither in the text nor on the card that it updates."""
        state = self.link.state()
        stored = state.characters.find(one.name)
        numbers = dict(stored.written().numbers if stored else ()) | dict(one.numbers)
        person, game = Person(one.name, work_out(tuple(numbers.items()))), state.game()
        return game.missing_numbers(person, self._foes) if game else []

    def _tab(self, place: int) -> Item:
        one = self._corrected_person(place)
        if one is None:
            words, small = self._as_read[place].name, "dropped"
        else:
            words, missing = one.label, len(self._missing_numbers(one))
            small = f"{missing} not found" if missing else count(len(one.numbers), "number")
        return Item(
            place, words, partial(self._pick, place), small=small, lit=place == self._chosen
        )

    def _pick(self, place: int) -> None:
        self._chosen = place
        self.editor.choose("")
        self.show_reading(())

    def _corrected_person(self, place: int) -> Written | None:
        """The person at this place with any corrections, or None if they are dropped."""
        return self._corrections.get(self._as_read[place], self._as_read[place])

    def _people_to_keep(self) -> tuple[Written, ...]:
        return tuple(filter(None, map(self._corrected_person, range(len(self._as_read)))))

    def _correct(self, one: Written | None) -> None:
        self._corrections[self._as_read[self._chosen]] = one
        self.read_again()

    def _set_numbers(self, numbers: Numbers) -> bool:
        if one := self._corrected_person(self._chosen):
            self._correct(replace(one, numbers=numbers))
        return bool(one)

    def _toggle_dropped(self) -> None:
        self._correct(None if self._corrected_person(self._chosen) else self._as_read[self._chosen])

    def _rename(self) -> bool:
        one = self._corrected_person(self._chosen) if self._as_read else None
        if not one or self.name.text() == one.name:
            return True
        try:
            name = read_typed_name(self.name.text())
            others = set(self._people_to_keep()) - {one}
            if any(other.name.casefold() == name.casefold() for other in others):
                raise RuleError(f"{short_name(name)} is in this list already.")
        except RuleError as error:
            self.link.say(str(error))
            return False
        self._correct(replace(one, name=name))
        return True
