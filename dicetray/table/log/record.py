"""A roll as plain values, the same for `dicetray roll --json` and the log."""

from typing import Any

from dicetray.mechanics import Roll
from dicetray.mechanics.proof import CHIP, Piece, Row


def record(roll: Roll) -> dict[str, Any]:
    """Its dice and chips, and the check's own facts. The outcome is kept apart."""
    dice: list[dict[str, Any]] = []
    chips: list[dict[str, Any]] = []
    throws = filter(None, map(roll.landed, range(len(roll.answers))))
    for number, pieces in enumerate(throws, 1):
        stage = {"stage": number} if number > 1 else {}
        for piece in pieces:
            if piece.name == CHIP:
                chips.append({"side": piece.side, "value": piece.value})
            elif piece.name != "coin":
                dice.append({"side": piece.side, "die": piece.name, "value": piece.value, **stage})
    return {"dice": dice, **({"chips": chips} if chips else {}), **roll.check.facts(roll.answers)}


def faces_in_words(recorded: dict[str, Any]) -> str:
    """Every face, as in `a: d20=17 d2=1; b: d20=9`."""
    hands: dict[str, list[str]] = {}
    for piece in recorded.get("dice", []) + recorded.get("chips", []):
        hand = piece["side"] + (f" (throw {piece['stage']})" if "stage" in piece else "")
        hands.setdefault(hand, []).append(f"{piece.get('die', CHIP)}={piece['value']}")
    return "; ".join(f"{hand}: {' '.join(faces)}" for hand, faces in hands.items())


def rows_of(recorded: dict[str, Any]) -> tuple[Row, ...]:
    """The faces as they fell, a row to a side, with nothing read into them."""
    hands: dict[str, list[Piece]] = {}
    for place, one in enumerate(recorded.get("dice", []) + recorded.get("chips", [])):
        piece = Piece(one.get("die", CHIP), one["side"], one["value"], (0, place))
        hands.setdefault(piece.side, []).append(piece)
    return tuple(Row(side, "", tuple(hand)) for side, hand in hands.items())
