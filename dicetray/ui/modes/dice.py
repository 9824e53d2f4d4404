"""Dice mode's controls."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from dicetray.campaign.change import Part
from dicetray.campaign.commands.contest import OpenDice
from dicetray.campaign.commands.rolling import RollSetUp
from dicetray.campaign.commands.setting_up import SetUp, SetView
from dicetray.campaign.modes.dice import DiceSetup
from dicetray.campaign.view import RollView
from dicetray.mechanics import Dice, NotationError
from dicetray.mechanics.forecast import Bar, View
from dicetray.mechanics.notation import Reading, add_die, add_number, repeated
from dicetray.mechanics.notation.meanings import MAX_READINGS
from dicetray.mechanics.proof import Piece
from dicetray.mechanics.words import MAX_TEXT
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.style.shapes import faded, plate
from dicetray.ui.style.side_colours import IVORY, own_colour
from dicetray.ui.style.theme import theme_of
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.painters.plain.dice import draw_still
from dicetray.ui.tray.pose import Pose, upright
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.pager import Item

_SHAPES = ("d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "d%", "dF")
_AIMS: dict[View, str] = {
    "at-least": "{} or more",
    "at-most": "{} or less",
    "exactly": "Exactly {}",
}


class _DieButton(Button):
    """A button with a picture of its die."""

    def paint_words(self, painter: QPainter, box: QRectF, ink: str) -> None:
        body = body_of(Piece(self.text().replace("d%", "d10-tens"), "a"), {"a": IVORY})
        radius = min(0.4 * box.height(), 0.21 * box.width())
        at = QPointF(box.center().x() - 1.2 * radius, box.center().y())
        draw_still(painter, body, Pose(at.x(), at.y(), radius, upright(body)))
        words = QRectF(
            at.x() + radius,
            box.top(),
            min(2.6 * radius, box.right() - at.x() - radius),
            box.height(),
        )
        super().paint_words(painter, words, ink)


class _Expression(Field):
    """The field for notation, which highlights the part that is wrong."""

    wrong: tuple[int, int] | None = None

    def paint_under(self, painter: QPainter, box: QRectF) -> None:
        if self.wrong:
            along = QFontMetricsF(self.font()).horizontalAdvance
            origin = (
                self.cursorRect().center().x() + 1 - along(self.text()[: self.cursorPosition()])
            )
            left, right = (origin + along(self.text()[:end]) for end in self.wrong)
            part = QRectF(
                left, box.top() + box.height() / 6, max(right - left, 4), box.height() * 2 / 3
            )
            plate(painter, part.intersected(box), 3, faded(theme_of(self).warning, 0.35))


class DicePanel(Panel):
    """Any dice: tapped together, or typed."""

    SHOWS = Panel.SHOWS | Part.VIEW

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.text = _Expression("Dice expression", "2d6+3", ems=13)
        self.text.setMaxLength(MAX_TEXT)
        self.text.textEdited.connect(self._set)
        self.text.returnPressed.connect(self._enter)
        self.reading = Label(size=0.95)
        self.target = Button("No target", partial(self._aim, None))
        self.aim = Button("", self._next_aim, name="What meets the target", ems=7)
        self._offered: tuple[Reading, ...] = ()
        self.others = [
            Button("", partial(self._take, place)).growing() for place in range(MAX_READINGS)
        ]
        shapes = [_DieButton(name, partial(self._add, add_die, name), ems=4.7) for name in _SHAPES]
        plus = [
            Button(label, partial(self._add, add_number, n)) for label, n in (("−1", -1), ("+1", 1))
        ]
        row(
            Button("Type", self._type, key="T"),
            Button("Clear", partial(self._set, "")),
            self.aim,
            self.target,
            into=self.options,
        )
        typing = row(self.text, self.reading, *self.others)
        self.text.setSizePolicy(self.target.sizePolicy())
        column(typing, Flow(*(button.growing() for button in (*shapes, *plus))), into=self)

    @property
    def setup(self) -> DiceSetup:
        return self.link.state().setup(DiceSetup)

    def refresh(self) -> None:
        setup = self.setup
        if self.text.text() != setup.text:
            self.text.setText(setup.text)
        self.target.setVisible(setup.target is not None)
        aim = _AIMS[setup.aiming(self.link.state())].format(setup.target)
        self.aim.dress(aim).setVisible(setup.target is not None)
        self.text.wrong, self.reading.tone = None, "ink"
        try:
            self.reading.setText(Dice(setup.text).reading())
            self._offer(())
        except NotationError as error:
            self._offer(error.readings)
            message = "Which do you mean?" if error.readings else str(error)
            self.reading.setText(message if setup.text.strip() else "")
            self.reading.tone = "muted" if error.unfinished else "warning"
            self.text.wrong = (
                None if error.unfinished or error.readings else (error.start, error.end)
            )
        self.text.update()
        self.reading.update()

    def shortcuts(self) -> list[Item]:
        """The dice of those who are here and of the foes, and all of a foe that has a count."""
        state, setup = self.link.state(), self.setup
        items: list[Item] = []
        for one in (*state.characters.present(), *state.characters.scene()):
            if (
                one.count > 1
                and setup.who in (None, one.id)
                and (text := repeated(setup.text, one.count))
            ):
                all_of_them = partial(self.link.send, OpenDice(one.id, text))
                items.insert(
                    0, Item((one.id, one.count), "All of them", all_of_them, small=one.label)
                )
            items += [
                Item(
                    (one.id, number.name),
                    f"{number.name} {number.value}",
                    partial(self.link.send, OpenDice(one.id, number.value)),
                    own_colour(one),
                    one.name,
                )
                for number in one.numbers
                if isinstance(number.value, str)
            ]
        return items

    def pick(self, bar: Bar, roll: RollView) -> None:
        check = roll.entry.check if roll.entry else None
        if roll.entry and not (isinstance(check, Dice) and check.text == self.setup.text):
            return  # the bars are those of some past roll
        with suppress(NotationError):
            if not Dice(self.setup.text).takes_target():
                return
        total = int(bar.outcomes[-1 if self.link.state().view == "at-most" else 0])
        self._aim(None if total == self.setup.target else total)

    def _aim(self, total: int | None) -> None:
        aim = "at-least" if self.setup.target is None else self.setup.aim
        self.link.send(SetUp(replace(self.setup, target=total, aim=aim)))

    def _next_aim(self) -> None:
        """Running bars would overrule it, so they give way."""
        aims = list(_AIMS)
        aim = aims[(aims.index(self.setup.aiming(self.link.state())) + 1) % len(aims)]
        self.link.send(SetUp(replace(self.setup, aim=aim)))
        self.link.send(SetView("exactly"))

    def _offer(self, readings: tuple[Reading, ...]) -> None:
        self._offered = readings
        for place, button in enumerate(self.others):
            button.setVisible(place < len(readings))
        for button, one in zip(self.others, readings, strict=False):
            button.dress(one.text, colour=theme_of(self).accent, small=one.words)

    def _take(self, place: int) -> None:
        self.link.send(SetUp(replace(self.setup, text=self._offered[place].text, target=None)))

    def _set(self, text: str) -> None:
        self.link.send(SetUp(DiceSetup(text)))

    def _add(self, add: Callable[[str, Any], str], what: object) -> None:
        self._set(add(self.setup.text, what))

    def _type(self) -> None:
        self.text.setFocus()
        self.text.selectAll()

    def _enter(self) -> None:
        if self.link.send(RollSetUp()):
            self.window().setFocus()  # so that Space rolls it again
