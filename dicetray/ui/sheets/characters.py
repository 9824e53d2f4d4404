"""The lists of characters and of foes."""

import re
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.character_text import MAX_PASTE, Written, read_characters
from dicetray.campaign.characters import COLOURS, Character
from dicetray.campaign.commands.characters import (
    AddCharacter,
    AddCharacters,
    MarkHere,
    NextColour,
    Veil,
    VeilAll,
)
from dicetray.campaign.commands.fighting import Join
from dicetray.campaign.rounds import count_of
from dicetray.mechanics import RuleError
from dicetray.ui.link import Link
from dicetray.ui.sheets.character import CharacterSheet
from dicetray.ui.sheets.character_paste import EXAMPLES, CharactersPasteSheet
from dicetray.ui.sheets.paste import PasteSheet
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.style.side_colours import PLAYER_COLOURS, own_colour
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row, spacer
from dicetray.ui.widgets.pickers import OneOf


def _in_words(one: Written) -> str:
    numbers = " · ".join(f"{name} {value}" for name, value in one.numbers)
    left_out = f" (left out: {', '.join(one.left_out)})" if one.left_out else ""
    return f"{one.label}: {numbers or 'no numbers'}{left_out}"


class CharactersSheet(Sheet):
    """The characters and whether each is here, or the foes and whether each is in the scene."""

    SHOWS = Part.CHARACTERS | Part.SCENE | Part.VEIL
    PAGE = 8

    def __init__(self, link: Link, foes: bool = False) -> None:
        super().__init__(link, "People")
        self._foes = foes
        self.name = Field("New foe" if foes else "New player", EXAMPLES[foes])
        self.name.setMaxLength(MAX_PASTE)
        self.name.textChanged.connect(self._preview)
        self.reading = Label(size=0.95, tone="muted")

    def top(self) -> list[QWidget]:
        lists = OneOf({False: "Players", True: "Foes"}, self._turn_to_list).display(self._foes)
        paste = Button("Paste a list", lambda: self._paste_sheet().open())
        self._preview("")
        adding = row(self.name, submit("Add", self._add, self.name))
        return [row(lists, spacer(), paste), adding, self.reading]

    def dismiss(self) -> None:
        """Add whatever is still typed, and close. If it is refused, it is kept as a draft."""
        if (text := self.name.text()).strip() and not self._add():
            self._paste_sheet(text)
        super().dismiss()

    def body(self) -> list[QWidget]:
        characters = self.link.state().characters
        if not self._foes:
            return self.paged(characters.roster(), self._line)
        veiled = self.link.state().veil
        veil = Button("Veil all", partial(self.link.send, VeilAll(not veiled)))
        why = "The players see a veiled foe's name and the verdict, but not its dice or odds."
        return [
            *self.paged(characters.foes(), self._line),
            row(note(why), veil.display(lit=veiled, small="now and to come")),
        ]

    def _line(self, one: Character) -> QWidget:
        send, state = self.link.send, self.link.state()
        is_here, veiled = state.is_in_play(one.id), state.is_veiled(one.id)
        name = Button(one.label, lambda: CharacterSheet(self.link, one, self._reopen).open(), ems=9)
        numbers = " · ".join(f"{number.name} {number.value}" for number in one.numbers[:12])
        here = Button("", partial(self._mark_here, one, not is_here), ems=6.4)
        words = ("Bring in", "In the scene") if one.foe else ("Away", "Here")
        here.display(words[is_here], lit=is_here)
        if one.foe:
            option = Button(
                "Veil", partial(send, Veil(one.id, not veiled)), name=f"Veil {one.name}"
            )
            option.display(lit=veiled)
        else:
            option = Button(
                "", partial(send, NextColour(one.id)), name=f"Colour of {one.name}", ems=5.8
            )
            option.display(list(PLAYER_COLOURS)[one.colour % COLOURS], colour=own_colour(one))
        return row(name, Label(numbers, 0.95, tone="muted"), option, here)

    def _reopen(self) -> None:
        CharactersSheet(self.link, self._foes).open()

    def _turn_to_list(self, foes: bool) -> None:
        if not self.name.text().strip() or self._add():
            CharactersSheet(self.link, foes).open()

    def _mark_here(self, one: Character, here: bool) -> None:
        """Mark someone as here or away. If they come in the middle of a fight, they join it."""
        joins = here and count_of(self.link.state())
        self.link.send(Join(one.name) if joins else MarkHere(one.id, here))

    def _paste_sheet(self, text: str = "") -> PasteSheet:
        sheet = CharactersPasteSheet(self.link, self._foes, self._reopen)
        if text:  # after any earlier draft, which must not be lost
            sheet.text.appendPlainText(text)
        return sheet

    def _read(self, text: str) -> tuple[Written, ...]:
        """The characters in the typed text; none if it is a bare name, with no colon or count."""
        if ":" in text or re.search(r"[x×] ?\d|\d ?[x×] |\D \d+ *,", text, re.IGNORECASE):
            return read_characters(text)
        return ()

    def _preview(self, text: str) -> None:
        if "\n" in text.strip() or "\t" in text:
            self.name.clear()
            self._paste_sheet(text).open()
            return
        self.reading.tone = "muted"
        try:
            words = "; ".join(map(_in_words, self._read(text)))
        except RuleError as error:
            words, self.reading.tone = str(error), "warning"
        self.reading.setText(words or "A name is enough. Numbers can follow a colon.")

    def _add(self) -> bool:
        text = self.name.text()
        try:
            written = self._read(text)
        except RuleError as error:
            self.link.say(str(error))
            return False
        added = self.link.send(
            AddCharacters(written, self._foes) if written else AddCharacter(text, self._foes)
        )
        if added:
            self.name.clear()
        self.name.setFocus()
        return added
