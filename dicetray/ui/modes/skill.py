"""Skill mode's controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dicetray.campaign.change import Part
from dicetray.campaign.commands.pools import FillPool
from dicetray.campaign.commands.setting_up import SetUp
from dicetray.campaign.modes.skill import SkillSetup
from dicetray.mechanics.dungeon.skill import SKILLS
from dicetray.mechanics.words import signed
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import Panel
from dicetray.ui.modes.pool_builder import PoolBuilder, Rollers
from dicetray.ui.modes.turn_button import TurnButton
from dicetray.ui.sheets.sheet import PickSheet
from dicetray.ui.widgets.button import Button, menu
from dicetray.ui.widgets.layouts import Flow, column, row
from dicetray.ui.widgets.pager import Item

_RULES = {"pool": "Pool", "classic": "Classic", "printed": "As printed"}
_ABOUT = {
    "pool": "A d6 for each point, and any six succeeds",
    "classic": "One d6, which must not pass the points",
    "printed": "Classic, but 6 in 6 fails on a double six",
}


class SkillPanel(Panel):
    """The skill, its pool, and which rule is used."""

    SHOWS = Panel.SHOWS | Part.EXPEDITION

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.skills = {name: Button(name, partial(self._name, name)).growing() for name in SKILLS}
        self.turn = TurnButton(link)
        self.rollers = Rollers(link, SkillSetup)
        self.builder = PoolBuilder(link, SkillSetup)
        self.rule = menu(Button("", self._ask_rule, name="Skill rule", ems=7.4))
        row(self.turn, self.rule, into=self.options)
        column(self.rollers, Flow(*self.skills.values()), self.builder, into=self)

    @property
    def setup(self) -> SkillSetup:
        return self.link.state().setup(SkillSetup)

    def refresh(self) -> None:
        setup = self.setup
        character = self.link.state().characters[setup.who] if setup.who else None
        for name, button in self.skills.items():
            points = character.number(name) if character else None
            button.dress(lit=name == setup.name, small=signed(points) if points else "")
        everyone = Item("everyone", "Everyone", self._everyone, lit=bool(setup.people))
        self.rollers.refresh(*[everyone] * (len(self.link.state().characters.present()) > 1))
        for part in ("specialist", "ability"):  # in a group, each has their own
            self.builder.steppers[part].setEnabled(not setup.people)
        self.builder.refresh()
        self.turn.display(self.link.state().expedition)
        self.rule.dress(_RULES[_rule(setup)])

    def keys(self) -> dict[str, Callable[[], object]]:
        return {"G": self._everyone, "Shift+Q": self.rollers.press_next}

    def _everyone(self) -> None:
        setup = self.setup
        people = () if setup.people else self.link.state().characters.here()
        pool = replace(setup.pool, specialist=0, ability=0)
        self.link.send(SetUp(replace(setup, pool=pool, who=None, people=people)))

    def _name(self, name: str) -> None:
        self.link.send(FillPool(replace(self.setup, name=name), self.setup.who))

    def _ask_rule(self) -> None:
        def pick(rule: str) -> None:
            self.link.send(
                SetUp(replace(self.setup, classic=rule != "pool", printed=rule == "printed"))
            )

        PickSheet(self.link, "Skill rule", _RULES, _rule(self.setup), pick, _ABOUT).open()


def _rule(setup: SkillSetup) -> str:
    return "pool" if not setup.classic else "printed" if setup.printed else "classic"
