"""A game's house rules, as switches. They are built from its file, whatever the game."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.setting_up import SetHouseRule
from dicetray.campaign.state import State
from dicetray.mechanics.games import GameRoll, Input, Value
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, note
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, column, row, spacer
from dicetray.ui.widgets.pickers import OneOf, Stepper

# The house rule that says how each built-in rule is played.
_MAIN_RULE = {"contest": "method", "countdown": "draw", "skill": "skills", "door": "doors"}


def house_rules(state: State) -> list[Input]:
    """The house rules of the game in play, each with the value that is in force."""
    game, request = state.game(), state.request.in_game
    chosen = state.house_rules.get(request.game, {}) | request.choices
    return (
        [replace(one, value=chosen.get(one.key, one.value)) for one in game.house] if game else []
    )


def rule_in_force(state: State, roll: GameRoll) -> str:
    """The name of the way that a built-in rule is played, such as "Bonus dice"."""
    rules = (one for one in house_rules(state) if one.key == _MAIN_RULE.get(roll.rule))
    labels = (option.label for one in rules for option in one.options if option.key == one.value)
    return next(labels, "House rules")


class HouseRulesSheet(Sheet):
    """Each rule's choices, with what the chosen one means. A tap takes effect at once."""

    WIDTH = 48
    SHOWS = Part.HOUSE_RULES | Part.REQUEST

    def __init__(self, link: Link) -> None:
        super().__init__(link, "House rules")

    def body(self) -> list[QWidget]:
        state = self.link.state()
        lines = [self._line(one) for one in house_rules(state)]
        game = state.game()
        if game and any(roll.rule in ("contest", "skill", "door") for roll in game.rolls):
            lines.append(row(spacer(), Button("Compare the methods", self._compare)))
        return lines or [note("This game has no house rules.")]

    def _line(self, rule: Input) -> QWidget:
        name, choose = Label(rule.label, 1.0, "bold", wrap=True), partial(self._set, rule.key)
        name.setFixedWidth(9 * em(self))
        if rule.kind == "number":
            stepper = Stepper(
                rule.label, (rule.low, rule.high), choose, self.link.say, captioned=False
            )
            stepper.display(rule.value if isinstance(rule.value, int) else 0)
            return row(name, stepper, spacer())
        if rule.kind == "switch":
            return row(
                name, OneOf({False: "No", True: "Yes"}, choose).display(bool(rule.value)), spacer()
            )
        buttons = (
            Button(one.label, partial(choose, one.key)).display(lit=one.key == rule.value)
            for one in rule.options
        )
        meaning = [note(one.detail) for one in rule.options if one.key == rule.value and one.detail]
        return row(name, column(Flow(*buttons), *meaning))

    def _set(self, key: str, value: Value) -> bool:
        return self.link.send(SetHouseRule(self.link.state().request.in_game.game, key, value))

    def _compare(self) -> None:
        from dicetray.ui.sheets.compare import CompareSheet  # it brings pyqtgraph

        CompareSheet(self.link).open()
