"""The goal that a tapped target sets. The headline and the verdict both go by it."""

from msgspec import Struct

from dicetray.mechanics.forecast import View
from dicetray.mechanics.notation.bars import Bin
from dicetray.mechanics.notation.words import figure


class Goal(Struct, frozen=True):
    """The totals that meet a target, from `low` to `high`; None leaves that end open."""

    low: int | None
    high: int | None

    def meets(self, low: int, high: int) -> bool:
        """Whether anything from `low` to `high` would do."""
        return (self.low is None or high >= self.low) and (self.high is None or low <= self.high)

    @property
    def words(self) -> str:
        if self.low is None:
            return f"{figure(self.high or 0)} or less"
        if self.high is None:
            return f"{figure(self.low)} or more"
        if self.low == self.high:
            return f"exactly {figure(self.low)}"
        return f"{figure(self.low)} to {figure(self.high)}"


def goal_of(target: int, view: View, bins: list[Bin]) -> Goal:
    if view == "at-least":
        return Goal(target, None)
    if view == "at-most":
        return Goal(None, target)
    for each in bins:
        if target in each.totals:
            return Goal(each.totals[0], each.totals[-1])
    return Goal(target, target)
