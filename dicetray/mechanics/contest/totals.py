"""The three methods that compare totals: bonus dice, a flat bonus and a single die."""

from collections import Counter
from functools import lru_cache

from dicetray.mechanics.contest.method import Hands, Method, Pair, Ruling
from dicetray.mechanics.odds import sum_of_dice
from dicetray.mechanics.proof import Piece

MARGIN_PER_SUCCESS = 5

_BONUS_DICE = {
    2: ["d4"],
    3: ["d6"],
    4: ["d8"],
    5: ["d10"],
    6: ["d12"],
    7: ["d6", "d6"],
    8: ["d6", "d8"],
    9: ["d8", "d8"],
}


def _successes(margin: int, dps: Pair) -> int:
    lead = margin or dps[0] - dps[1]
    size = 1 + abs(margin) // MARGIN_PER_SUCCESS
    return size if lead > 0 else -size if lead < 0 else 0


def _d20s(dp: int) -> list[str]:
    return ["d20"] * (1 + dp // 10)


def _in_order(hand: list[Piece]) -> list[Piece]:
    return sorted(hand, key=lambda piece: -(piece.value or 0) if piece.name == "d20" else 0)


class _Totals(Method):
    """A contest method in which the higher total wins, by more successes for a wider margin."""

    def rule(self, dps: Pair, hands: Hands) -> Ruling:
        a, b = (
            sum(piece.value or 0 for piece in hand) + self.bonus(dp)
            for dp, hand in zip(dps, hands, strict=True)
        )
        successes = _successes(a - b, dps)
        if a != b:
            reason = f"{max(a, b)} against {min(a, b)}: a margin of {abs(a - b)}"
        elif successes:
            reason = f"level at {a}: the higher DP wins"
        else:
            reason = f"level at {a}, with equal DP"
        ordered = _in_order(hands[0]), _in_order(hands[1])
        return Ruling(successes, reason, ordered, (f"= {a}", f"= {b}"))

    def ways(self, dps: Pair, marker: str) -> dict[int, int]:
        return dict(_ways(self, dps, marker))


@lru_cache(maxsize=128)  # a forecast's notes and a chain ask for the same contests again
def _ways(method: _Totals, dps: Pair, marker: str) -> Counter[int]:
    ours, theirs = ([int(name[1:]) for name in method.dice(dp, marker)] for dp in dps)
    # Taking away a die is adding it, less its size plus one: a die is its own mirror.
    plus = method.bonus(dps[0]) - method.bonus(dps[1]) - sum(theirs) - len(theirs)
    ways: Counter[int] = Counter()
    for margin, count in sum_of_dice(ours + theirs, plus).weights.items():
        ways[_successes(margin, dps)] += count
    return ways


class BonusDice(_Totals):
    """The contest method that throws d20s for the tens of DP, and smaller dice for the rest."""

    label = "Bonus dice"
    summary = "A d20, another per full 10 DP, and bonus dice for the rest"

    def dice(self, dp: int, marker: str) -> list[str]:
        return _d20s(dp) + ([marker] if dp % 10 == 1 else _BONUS_DICE.get(dp % 10, []))


class Flat(_Totals):
    """The contest method that throws d20s for the tens of DP, and adds the rest as a number."""

    label = "Flat bonus"
    summary = "A d20, another per full 10 DP, and the rest as a number"

    def dice(self, dp: int, marker: str) -> list[str]:
        return _d20s(dp)

    def bonus(self, dp: int) -> int:
        return dp % 10


class Single(_Totals):
    """The contest method that throws one d20, and adds the whole DP."""

    label = "Single die"
    summary = "One d20, plus the DP"

    def dice(self, dp: int, marker: str) -> list[str]:
        return ["d20"]

    def bonus(self, dp: int) -> int:
        return dp
