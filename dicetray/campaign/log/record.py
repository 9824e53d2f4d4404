"""A roll as plain values, the same for `dicetray roll --json` and the log."""

from collections.abc import Collection
from typing import Any

from dicetray.mechanics import Roll, Throw
from dicetray.mechanics.by_hand import Source
from dicetray.mechanics.proof import CHIP, Piece, Row


def record(roll: Roll, by_hand: Collection[Source] = ()) -> dict[str, Any]:
    """The roll's dice, its chips and its check's own facts. The outcome is kept apart."""
    dice: list[dict[str, Any]] = []
    chips: list[dict[str, Any]] = []
    throws = filter(None, map(roll.pieces_at, range(len(roll.answers))))
    for number, pieces in enumerate(throws, 1):
        stage = {"stage": number} if number > 1 else {}
        for piece in pieces:
            entered = {"entered": True} if piece.source in by_hand else {}
            if entered and piece.source and _gave_only_highest(roll, piece.source[0]):
                entered["highest"] = True
            if piece.name == CHIP:
                chips.append({"side": piece.side, "value": piece.value, **entered})
            elif piece.name != "coin":
                die = {"side": piece.side, "die": piece.name, "value": piece.value}
                dice.append({**die, **stage, **entered})
    others = ({"chips": chips} if chips else {}) | ({"entered": True} if by_hand else {})
    return {"dice": dice, **others, **roll.check.facts(roll.answers)}


def _gave_only_highest(roll: Roll, stage: int) -> bool:
    """Whether this throw was answered with only the highest face of its pool."""
    step = roll.check.next_step(roll.answers[:stage])
    return isinstance(step, Throw) and len(step.dice) > len(roll.answers[stage])


def entered_sources(roll: Roll, recorded: dict[str, Any]) -> set[Source]:
    """The sources of the roll's faces that its record marks as entered from real dice."""
    landed = (piece for stage in range(len(roll.answers)) for piece in roll.pieces_at(stage))
    listed = sorted((one for one in landed if one.name != "coin"), key=lambda one: one.name == CHIP)
    pairs = zip(listed, recorded["dice"] + recorded.get("chips", []), strict=False)
    return {piece.source for piece, face in pairs if piece.source and face.get("entered")}


def faces_in_words(recorded: dict[str, Any]) -> str:
    """Every face, as in `a: d20=17 d2=1; b: d20=9`."""
    hands: dict[str, list[str]] = {}
    for piece in recorded.get("dice", []) + recorded.get("chips", []):
        hand = piece["side"] + (f" (throw {piece['stage']})" if "stage" in piece else "")
        hands.setdefault(hand, []).append(f"{piece.get('die', CHIP)}={piece['value']}")
    return "; ".join(f"{hand}: {' '.join(faces)}" for hand, faces in hands.items())


def rows_from_record(recorded: dict[str, Any]) -> tuple[Row, ...]:
    """A row of the recorded faces for each side, with no marks, labels or totals."""
    hands: dict[str, list[Piece]] = {}
    for place, one in enumerate(recorded.get("dice", []) + recorded.get("chips", [])):
        piece = Piece(one.get("die", CHIP), one["side"], one["value"], (0, place))
        hands.setdefault(piece.side, []).append(piece)
    return tuple(Row(side, "", tuple(hand)) for side, hand in hands.items())
