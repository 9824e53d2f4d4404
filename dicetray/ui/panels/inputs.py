"""The row of inputs: what a roll is made with. It is built from the roll, whatever the game."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.fighting import SetActions
from dicetray.campaign.commands.setting_up import SetHowMany
from dicetray.campaign.inputs import actions_of, how_many, inputs_of, who_rolls
from dicetray.campaign.state import State
from dicetray.mechanics.games import GameRoll, Input, Value
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import clip
from dicetray.ui.link import Link
from dicetray.ui.panels.controls import CONTROLS, ChoiceControl, Control, NumberControl, SumControl
from dicetray.ui.sheets.dungeons import open_dungeons
from dicetray.ui.sheets.fight import FightSheet
from dicetray.ui.sheets.sheet import ItemsSheet, Sheet
from dicetray.ui.style.theme import em, tap_size
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button, mark_as_menu
from dicetray.ui.widgets.layouts import break_lines, discard
from dicetray.ui.widgets.shelf import Item

_MOST_STEPPERS = 3  # of parties' actions; the rest are under Parties
_MAIN_INPUTS = 2  # which keep their place, even before How many and Split
_STEPPER_KEYS = (("A", "Q"), ("S", "W"))


class _CommandStepper(NumberControl):
    """A stepper for something other than a choice, such as a party's actions."""

    change: Callable[[int], bool]

    def choose(self, value: Value) -> bool:
        assert isinstance(value, int)
        return self.change(value)


@guarded
class InputsRow(QWidget):
    """The controls of the request's inputs. Those that do not fit are behind one button."""

    def __init__(
        self, link: Link, open_card: Callable[[str], object], split: Button | None = None
    ) -> None:
        super().__init__()
        self._link, self._open_card = link, open_card
        self.controls: dict[Hashable, Control] = {}
        self._extras: list[Button] = []
        self._strips = False
        self.lines = 1  # that it asks for
        self._split = split
        self._parties = mark_as_menu(Button("Parties", lambda: FightSheet(link).open(), ems=6))
        self._dungeons = mark_as_menu(Button("Dungeons", partial(open_dungeons, link), ems=7.5))
        self._more = Button("More", self._show_all, name="More of this roll", look="quiet", ems=3.6)
        self._group = (1, 1)  # how many of a group of foes roll, and how many there are
        self._how_many = mark_as_menu(Button("", self._ask_how_many, name="How many", ems=6))
        self._buttons = [self._how_many, self._parties, self._dungeons, *filter(None, [split])]
        for button in (*self._buttons, self._more):
            button.setParent(self)

    def display(self, strips: bool) -> None:
        """With `strips`, each side of a contest has a line of its own, with plain numbers."""
        state, old = self._link.state(), self.controls
        request, roll = state.request, state.roll_of(state.request)
        self.controls, self._extras, self._strips = {}, [], strips
        for shown in inputs_of(state, request):
            control = self._control(old, CONTROLS[shown.kind], shown)
            if isinstance(control, SumControl):
                control.open_card = self._open_card
                control.show_strip(strips)
            control.display(shown)
        if roll:
            self._add_for_people(state, roll, old)
        for control in old.values():
            discard(control)
        has_sums = any(isinstance(one, SumControl) for one in self.controls.values())
        steppers = [one.stepper for one in self.controls.values() if isinstance(one, NumberControl)]
        keys = iter(() if has_sums else _STEPPER_KEYS)
        for stepper in steppers:
            stepper.less.key, stepper.more.key = next(keys, ("", ""))
        self._place()

    def sizeHint(self) -> QSize:
        return QSize(0, self.lines * tap_size(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _add_for_people(self, state: State, roll: GameRoll, old: dict[Hashable, Control]) -> None:
        """The controls that come from who rolls, and not from the roll's file."""
        request = state.request
        rollers = who_rolls(state, request, roll)
        if roll.rule == "portal":
            self._extras.append(self._dungeons)
        elif roll.rule in INITIATIVE_RULES:
            self._extras.append(self._parties)
            by_hand = [who for who in rollers if not state.characters[who].numbers]
            for who in by_hand[:_MOST_STEPPERS] if roll.rule == "countdown" else ():
                name = clip(state.characters[who].name, 12)
                actions = Input(str(who), name, "number", actions_of(state, who), (), 1, MAX_DICE)
                self._add_stepper(old, actions, partial(self._set_actions, who))
        elif rollers and not request.leads:
            many = sum(how_many(state, request, roll, who) for who in rollers)
            band = state.scene.band(rollers[0]) if len(rollers) == 1 and roll.by != "foes" else None
            if band and band.standing > 1 and roll.rule != "door":
                self._how_many.display(f"{many} of {band.standing}", small="how many")
                self._group = many, band.standing
                self._extras.append(self._how_many)
            is_player = state.characters[rollers[0]].is_player
            others = state.scene.ids() if is_player else state.characters.present_ids()
            if self._split and many > 1 and roll.has_target and len(others) > 1:
                self._extras.append(self._split)

    def _ask_how_many(self) -> None:
        many, most = self._group
        items = [
            Item(n, str(n), partial(self._link.send, SetHowMany(n)), lit=n == many)
            for n in range(1, most + 1)
        ]
        ItemsSheet(self._link, "How many of them?", items).open()

    def _set_actions(self, who: int, actions: int) -> bool:
        return self._link.send(SetActions(who, actions))

    def _add_stepper(
        self, old: dict[Hashable, Control], shown: Input, change: Callable[[int], bool]
    ) -> None:
        control = self._control(old, _CommandStepper, shown)
        assert isinstance(control, _CommandStepper)
        control.change = change
        control.display(shown)

    def _control(self, old: dict[Hashable, Control], kind: type[Control], shown: Input) -> Control:
        """The control for an input: the one that is there already, so that it keeps the focus."""
        fixed = () if kind is SumControl else (shown.label, shown.low, shown.high)
        key = kind.__name__, shown.key, fixed
        if not (control := old.pop(key, None)):
            control = kind(self._link, shown)
            control.setParent(self)
        self.controls[key] = control
        return control

    def _show_all(self) -> None:
        _AllInputsSheet(self._link, self._open_card).open()

    def _place(self) -> None:
        tall, room = tap_size(self), self.width()
        most_lines, gap = max(1, self.height() // tall), em(self) // 2
        # Each of several targets has a sum. Those go behind More first, and then the later inputs.
        own_sums = self._link.state().request.own_dp_keys
        sums = [one for one in self.controls.values() if one.input.key in own_sums]
        inputs = [one for one in self.controls.values() if one not in sums]
        shown: list[QWidget] = [*inputs, *self._extras, *sums]
        spare: list[QWidget] = [
            *inputs[:_MAIN_INPUTS],
            *self._extras,
            *inputs[_MAIN_INPUTS:],
            *sums,
        ]
        hidden: list[QWidget] = []
        while len(lines := self._lines([*shown, *[self._more] * bool(hidden)], gap)) > most_lines:
            hidden.append(spare.pop())
            shown.remove(hidden[-1])
        for level, line in enumerate(lines):
            widths = _share_width([_widths(one) for one in line], room - gap * (len(line) - 1))
            x = 0
            for widget, width in zip(line, widths, strict=True):
                widget.setGeometry(x, level * tall, min(room, width), tall)
                x += width + gap
        for widget in (*self.controls.values(), *self._buttons):
            widget.setVisible(widget in shown)
        self._more.setVisible(bool(hidden))

    def _lines(self, widgets: list[QWidget], gap: int) -> list[list[QWidget]]:
        """The widgets in lines. With a line to spare, none is squeezed."""
        room, most_lines = self.width() + gap, self.height() // tap_size(self)
        if self._strips and most_lines > 1 and len(widgets) > 1:
            # With no row of people there is a line for each side, or for options and for numbers.
            first, *others = widgets
            fit = sum(_widths(one)[0] + gap for one in others) <= room
            if isinstance(first, SumControl | ChoiceControl) and fit:
                return [[first], others]
        lines = break_lines([min(_widths(one)[1], 30 * em(self)) + gap for one in widgets], room)
        if len(lines) > most_lines:
            lines = break_lines([_widths(one)[0] + gap for one in widgets], room)
        return [[widgets[place] for place in line] for line in lines]


class _AllInputsSheet(Sheet):
    """The same row with more lines, for a roll whose inputs do not all fit under the tray."""

    SHOWS = Part.REQUEST
    _LINES = 5

    def __init__(self, link: Link, open_card: Callable[[str], object]) -> None:
        super().__init__(link, link.state().request.roll)
        self._inputs = InputsRow(link, lambda key: self.then_close(partial(open_card, key))())

    def top(self) -> list[QWidget]:
        return [self._inputs]

    def rebuild(self) -> None:
        self._inputs.lines = self._LINES
        self._inputs.display(strips=False)
        super().rebuild()


def _share_width(sizes: list[tuple[int, int]], room: int) -> list[int]:
    """A width between each least and most. Those that want little more are served first."""
    widths = [least for least, _ in sizes]
    waiting = sorted(range(len(sizes)), key=lambda n: sizes[n][1] - sizes[n][0])
    for served, n in enumerate(waiting):
        share = max(0, room - sum(widths)) // (len(waiting) - served)
        widths[n] = min(sizes[n][1], widths[n] + share)
    return widths


def _widths(widget: QWidget) -> tuple[int, int]:
    return widget.widths() if isinstance(widget, Control) else (widget.sizeHint().width(),) * 2
