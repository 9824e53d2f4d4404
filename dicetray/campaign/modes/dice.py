"""Dice mode."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.state import Setup, State
from dicetray.mechanics import Check, Dice, NotationError, RuleError
from dicetray.mechanics.forecast import View

_LONGEST_TAIL = 8  # of unfinished notation, such as ` + 2d`


@dataclass(frozen=True)
class DiceSetup(Setup):
    """Notation as far as it has been typed, and the total to aim for."""

    key: ClassVar[str] = "dice"

    text: str = ""
    target: int | None = None
    who: int | None = None
    aim: View = "exactly"  # what meets the target, unless running bars say

    def aiming(self, state: State) -> View:
        return self.aim if state.view == "exactly" and self.target is not None else state.view

    def check(self, state: State) -> Dice:
        if not self.text.strip():
            raise RuleError("Tap some dice below, or type them: 2d6+3")
        return Dice(self.text, self.target, self.aiming(state))

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Dice)
        return replace(state, view=check.view).with_setup(cls(check.text, check.target))

    def preview(self, state: State) -> Dice | None:
        """Between two keys, the dice stay rather than flash away and back."""
        for cut in range(_LONGEST_TAIL):
            try:
                dice = Dice(self.text[: len(self.text) - cut], view=state.view)
            except NotationError as error:
                if not error.unfinished:
                    break
            else:
                return dice
        return None

    def roller(self, state: State) -> int | None:
        return self.who

    def seated(self, who: int, state: State) -> Self:
        return replace(self, who=who)

    def has_target(self) -> bool:
        return self.target is not None


DICE = Mode("dice", "Dice", DiceSetup, (Dice,), secret=True)
