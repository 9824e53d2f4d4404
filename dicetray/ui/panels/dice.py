"""The panel for loose dice: a keypad of shapes, and a field for notation."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QHideEvent, QPainter

from dicetray.campaign.area_damage import is_area_damage
from dicetray.campaign.commands.entering import EnterDice
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.commands.setting_up import SetRequest, SetView
from dicetray.campaign.plan import dice_aim
from dicetray.campaign.request import Request, dice_request
from dicetray.campaign.view import RollView, ScreenView
from dicetray.mechanics import Dice, NotationError
from dicetray.mechanics.forecast import Bar, View
from dicetray.mechanics.notation import add_die, add_number, repeat_roll
from dicetray.mechanics.proof import Piece
from dicetray.mechanics.words import MAX_TEXT
from dicetray.ui.link import Link
from dicetray.ui.panels.panel import Panel, Rows, back_button, shelf
from dicetray.ui.panels.rolls import kept_item
from dicetray.ui.sheets.rolls import KeepRollSheet
from dicetray.ui.style.shapes import paint_plate, with_opacity
from dicetray.ui.style.side_colours import IVORY, own_colour
from dicetray.ui.style.theme import theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.painters.plain.dice import draw_still
from dicetray.ui.tray.pose import Pose, upright
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.shelf import Item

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
            paint_plate(
                painter, part.intersected(box), 3, with_opacity(theme_of(self).warning, 0.35)
            )


@guarded
class DicePanel(Panel):
    """Any dice: tapped together, or typed."""

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.text = _Expression("Dice expression", "2d6+3", ems=13)
        self.text.setMaxLength(MAX_TEXT)
        self.text.textEdited.connect(self._set)
        self.text.returnPressed.connect(self._enter)
        self.reading = Label(size=0.95)
        self.target = Button("No target", partial(self._aim, None))
        self.aim = Button("", self._next_aim, name="What meets the target", ems=7)
        shapes = [_DieButton(name, partial(self._add, add_die, name), ems=4.7) for name in _SHAPES]
        plus = [
            Button(label, partial(self._add, add_number, n)) for label, n in (("−1", -1), ("+1", 1))
        ]
        self._starts_anew = True  # whether the next shape clears the dice, as on a calculator
        self._can_roll = False
        self._shapes = row(*(button.growing() for button in (*shapes, *plus)))
        self.text.setSizePolicy(self.target.sizePolicy())
        self._typing = row(self.text, self.reading)
        self.shortcuts = shelf(link, "Dice at hand")
        self._buttons = row(
            back_button(link),
            Button("Clear", partial(self._set, "")),
            self.aim,
            self.target,
            self.shortcuts,
        )
        self.adopt(self._shapes, self._typing, self._buttons)

    @property
    def request(self) -> Request:
        return self.link.state().request

    def arrange(self, rows: Rows) -> None:
        self._shapes.setGeometry(rows.top)
        self._typing.setGeometry(rows.middle)
        self._buttons.setGeometry(rows.bottom)

    def keys(self) -> dict[str, Callable[[], object]]:
        return {"T": self._type}

    def hideEvent(self, event: QHideEvent) -> None:
        self._starts_anew = True

    def display(self, view: ScreenView) -> None:
        text, target = self.request.text("text"), self.request.number("target")
        self._can_roll = not view.roll.why
        self._starts_anew |= view.roll.entry is not None
        if self.text.text() != text:
            self.text.setText(text)
        self.target.setVisible(target is not None)
        aim = _AIMS[dice_aim(self.link.state(), self.request)].format(target)
        self.aim.display(aim).setVisible(target is not None)
        self.shortcuts.display(self._shortcuts())
        self.text.wrong, self.reading.tone = None, "ink"
        try:
            self.reading.setText(Dice(text).reading())
        except NotationError as error:
            message = "Tap what you mean, on the felt" if error.readings else str(error)
            self.reading.setText(message if text.strip() else "")
            self.reading.tone = "muted" if error.unfinished else "warning"
            self.text.wrong = (
                None if error.unfinished or error.readings else (error.start, error.end)
            )
        self.text.update()
        self.reading.update()

    def _shortcuts(self) -> list[Item]:
        """All of a group of foes at once, kept rolls, and everyone's dice, the roller's first."""
        link, state, text = self.link, self.link.state(), self.request.text("text")
        items = [
            Item("enter", "Enter dice", partial(link.send, EnterDice())),
            Item("keep", "Keep", lambda: KeepRollSheet(link).open()),
        ]
        for band in () if is_area_damage(self.request) else state.scene.bands:
            theirs = band.standing > 1 and self.request.rollers in ((), (band.who,))
            if theirs and (for_all := repeat_roll(text, band.standing)):
                action = partial(link.send, SetRequest(dice_request(for_all, band.who)))
                items.append(Item(band.who, "All of them", action, small=state.label(band.who)))
        items += [
            kept_item(link, one) for one in state.kept if one.request.roll == self.request.roll
        ]
        in_play = (*state.characters.present_ids(), *state.scene.ids())
        for who in dict.fromkeys((*state.request.in_game.people, *in_play)):
            one = state.characters[who]
            for name, dice in one.person.numbers:
                if isinstance(dice, str):
                    action = partial(link.send, SetRequest(dice_request(dice, who)))
                    items.append(
                        Item((who, name), f"{name} {dice}", action, own_colour(one), one.name)
                    )
        return items

    def pick(self, bar: Bar, roll: RollView) -> None:
        text, check = self.request.text("text"), roll.entry.check if roll.entry else None
        if roll.entry and not (isinstance(check, Dice) and check.text == text):
            return  # the bars are those of some past roll
        with suppress(NotationError):
            if is_area_damage(self.request) or not Dice(text).takes_target():
                return
        total = int(bar.outcomes[-1 if self.link.state().view == "at-most" else 0])
        self._aim(None if total == self.request.number("target") else total)

    def _aim(self, total: int | None) -> None:
        aim = None if total is None else self.request.text("aim") or "at-least"
        self.link.send(SetRequest(self.request.with_choices({"target": total, "aim": aim})))

    def _next_aim(self) -> None:
        """Change what meets the target. Bars of At least would overrule that, so they go."""
        aims = list(_AIMS)
        aim = aims[(aims.index(dice_aim(self.link.state(), self.request)) + 1) % len(aims)]
        self.link.send(SetRequest(self.request.with_choices({"aim": aim})))
        self.link.send(SetView("exactly"))

    def _set(self, text: str) -> None:
        self._starts_anew = False
        self.link.send(SetRequest(dice_request(text)))

    def _add(self, add: Callable[[str, Any], str], what: object) -> None:
        anew = self._starts_anew and add is add_die
        self._set(add("" if anew else self.request.text("text"), what))

    def _type(self) -> None:
        self.text.setFocus()
        self.text.selectAll()

    def _enter(self) -> None:
        if self._can_roll and self.link.send(RollRequest()):
            self.window().setFocus()  # so that Space rolls it again
