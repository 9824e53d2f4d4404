"""Skills and doors, which build a pool in the same way."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.mechanics import Pool
from dicetray.mechanics.dungeon.d6_pool import PARTS
from dicetray.mechanics.dungeon.skill import SKILLS
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.ui.controller import Controller
from dicetray.ui.modes.panel import Panel
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, row, spring
from dicetray.ui.widgets.pickers import OneOf, Stepper


class PoolBuilder(QWidget):
    """A stepper for each part of the pool of the set-up's "skill" or "door"."""

    def __init__(self, play: Controller, check: str) -> None:
        super().__init__()
        self._play, self._check = play, check
        self.steppers = {
            part: Stepper(label, (low, high), partial(self._set, part), play.said.emit)
            for part, (label, low, high) in PARTS.items()
        }
        spaced = [widget for stepper in self.steppers.values() for widget in (stepper, spring())]
        clear = Button("Reset", partial(play.revise, check, pool=Pool()), look="quiet")
        row(Flow(*spaced, clear), into=self)

    def refresh(self) -> None:
        pool = getattr(self._play.state.setup, self._check).pool
        for part, stepper in self.steppers.items():
            stepper.display(getattr(pool, part))

    def _set(self, part: str, points: int) -> bool:
        def change() -> None:
            check = getattr(self._play.state.setup, self._check)
            pool = replace(check.pool, **{part: points})
            self._play.table.set_up(**{self._check: replace(check, pool=pool)})

        return self._play.act(change)


class SkillPanel(Panel):
    def __init__(self, play: Controller) -> None:
        super().__init__(play)
        revise = partial(play.revise, "skill")
        self.skills = {name: Button(name, partial(revise, name=name)).growing() for name in SKILLS}
        self.builder = PoolBuilder(play, "skill")
        self.way = OneOf({False: "Pool", True: "Classic"}, lambda classic: revise(classic=classic))
        self.printed = Button(
            "6 in 6 can fail", lambda: revise(printed=not play.state.setup.skill.printed)
        )
        row(self.way, self.printed, into=self.options)
        column(Flow(*self.skills.values()), self.builder, into=self)

    def refresh(self) -> None:
        skill = self.play.state.setup.skill
        for name, button in self.skills.items():
            button.dress(lit=name == skill.name)
        self.builder.refresh()
        self.way.display(skill.classic)
        self.printed.dress(lit=skill.printed, small="as printed").setVisible(skill.classic)


class DoorPanel(Panel):
    def __init__(self, play: Controller) -> None:
        super().__init__(play)
        self.builder = PoolBuilder(play, "door")
        self.way = OneOf(
            {False: "Bargain", True: "Retry"}, lambda retry: play.revise("door", retry=retry)
        )
        self.rule = Label(size=0.95, tone="muted")
        wander = partial(play.throw, play.table.roll_aside, Wandering())
        checks = (
            Button("Wandering check", wander, key="M"),
            Button("Secret check", partial(wander, True), key="Shift+M"),
        )
        row(self.way, into=self.options)
        column(row(self.rule, *checks), self.builder, into=self)

    def refresh(self) -> None:
        retry = self.play.state.setup.door.retry
        self.builder.refresh()
        self.way.display(retry)
        after = (
            "one check, then try again"
            if retry
            else "leave it, or force it at a check per point of margin"
        )
        self.rule.setText(f"A six opens it. If not: {after}.")
