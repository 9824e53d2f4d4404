"""The even/odd method: a d6 per DP, and more even faces wins by the difference."""

from dataclasses import replace
from math import comb

from dicetray.mechanics.contest.method import Hands, Method, Pair, Ruling
from dicetray.mechanics.proof import Piece, highest_first
from dicetray.mechanics.words import count


def _evens_first(hand: list[Piece]) -> list[Piece]:
    marked = [
        replace(piece, mark="dim" if (piece.value or 0) % 2 else "lit")
        for piece in highest_first(hand)
    ]
    return sorted(marked, key=lambda piece: piece.mark == "dim")


class EvenOdd(Method):
    """The contest method that throws a d6 per DP, and counts the even faces."""

    label = "Even/odd"
    summary = "A d6 per DP; more even faces wins"

    def dice(self, dp: int, marker: str) -> list[str]:
        return ["d6"] * dp

    def rule(self, dps: Pair, hands: Hands) -> Ruling:
        marked = _evens_first(hands[0]), _evens_first(hands[1])
        a, b = (sum(piece.mark == "lit" for piece in hand) for hand in marked)
        most = count(max(a, b), "even")
        reason = f"{most} against {min(a, b)}" if a != b else f"{most} each"
        return Ruling(a - b, reason, marked, (str(a), str(b)))

    def ways(self, dps: Pair, marker: str) -> dict[int, int]:
        # One side's evens and the other's odds are together one run of coin tosses.
        return {heads - dps[1]: comb(sum(dps), heads) for heads in range(sum(dps) + 1)}
