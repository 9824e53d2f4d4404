"""The sheet that sets up several attacks in one throw, such as claw, claw and bite."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.commands.setting_up import SetChoice
from dicetray.campaign.inputs import inputs_of
from dicetray.mechanics import Dice, RuleError
from dicetray.mechanics.games import Input
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, submit
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import row
from dicetray.ui.widgets.pickers import Stepper

_MOST_ATTACKS = 9  # with one weapon


class WeaponsSheet(Sheet):
    """Asks how many times each weapon is used, or for dice that are on nobody's sheet."""

    WIDTH = 30

    def __init__(self, link: Link, key: str) -> None:
        super().__init__(link, "Several at once")
        self._key = key
        self._steppers: dict[str, Stepper] = {}
        self.other = Field("Other dice", "Other dice, such as 3d6")

    def body(self) -> list[QWidget]:
        shown, lines = self._input(), []
        for option in shown.options if shown else ():
            change = partial(self._set_times, option.key)
            stepper = Stepper(
                option.label, (0, _MOST_ATTACKS), change, self.link.say, captioned=False
            )
            self._steppers[option.key] = stepper
            stepper.display(self._picked().count(option.key))
            lines.append(row(Label(f"{option.label} {option.detail}", 1.1, "bold"), stepper))
        return lines

    def foot(self) -> list[QWidget]:
        return [row(self.other, submit("Done", self.then_close(self._use_other), self.other))]

    def _input(self) -> Input | None:
        state = self.link.state()
        return next((one for one in inputs_of(state, state.request) if one.key == self._key), None)

    def _picked(self) -> tuple[str, ...]:
        shown = self._input()
        return shown.value if shown and isinstance(shown.value, tuple) else ()

    def _set_times(self, weapon: str, times: int) -> bool:
        counts = {key: self._picked().count(key) for key in self._steppers} | {weapon: times}
        picked = tuple(key for key, many in counts.items() for _ in range(many))
        if not picked:
            self.link.say("One is needed: add another before taking this away.")
        elif self.link.send(SetChoice(self._key, picked)):
            self._steppers[weapon].display(times)
            return True
        return False

    def _use_other(self) -> bool:
        if not (text := self.other.text().strip()):
            return True
        try:
            Dice(text)
        except RuleError as error:
            self.link.say(str(error))
            return False
        return self.link.send(SetChoice(self._key, (text,)))
