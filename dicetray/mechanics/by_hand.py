"""Dice that are thrown by hand: which faces to ask for, and the roll that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from dicetray.mechanics import Draw, Roll, RuleError, Throw
from dicetray.mechanics.proof import CHIP
from dicetray.mechanics.steps import Lots, Step, values

_BIG_POOL = 4  # from this many dice, asking only for the highest saves real time

Faces = Sequence[int | None]  # None leaves that die to the tray
Source = tuple[int, int]  # which answer, and which value of it


@dataclass(frozen=True)
class Ask:
    """One face to be given: of a die or a chip, or the highest of `pool` dice."""

    name: str
    side: str
    faces: tuple[int, ...]
    pool: int = 1


def asks_for(step: Step, short: bool) -> list[Ask]:
    """The faces that a step needs from real dice. Lots and coins need none.

    With `short`, a large pool of which only the highest die matters needs just that face.
    """
    match step:
        case Throw((first, *_) as dice) if short and step.highest and len(dice) >= _BIG_POOL:
            return [Ask(first.name, first.side, first.faces, len(dice))]
        case Throw(dice) if all(die.name != "coin" for die in dice):
            return [Ask(die.name, die.side, tuple(sorted(set(die.faces)))) for die in dice]
        case Draw(bowl, sides) if not isinstance(step, Lots):
            return [Ask(CHIP, side, tuple(sorted(set(bowl)))) for side in sides]
    return []


def play(
    roll: Roll, faces: Faces, source: Random, *, strict: bool = False
) -> tuple[Roll, set[Source], Faces]:
    """Play a roll up to a choice or its end, taking the given faces first.

    Returns the roll, the sources of the faces that were given, and the faces left over. The tray
    throws whatever is not given. With `strict`, every die must be given.
    """
    by_hand: set[Source] = set()
    while isinstance(roll.step, Throw | Draw):
        roll, given, faces = play_step(roll, faces, source, strict=strict)
        by_hand |= given
    return roll, by_hand, faces


def play_step(
    roll: Roll, faces: Faces, source: Random, *, strict: bool = False
) -> tuple[Roll, set[Source], Faces]:
    """Make just the next throw or draw, as `play` would."""
    step = roll.step
    assert isinstance(step, Throw | Draw)
    asks = asks_for(step, short=not strict and any(face is not None for face in faces[:1]))
    given, left = list(faces[: len(asks)]), faces[len(asks) :]
    before = sum(len(values(answer)) for answer in roll.answers)
    require_possible(step, asks, given, before)
    if strict and len(given) < len(asks):
        missing = _ask_in_words(asks[len(given)], before + len(given))
        raise RuleError(f"Too few faces: there is none for {missing}.")
    by_hand = {(len(roll.answers), n) for n, face in enumerate(given) if face is not None}
    return Roll(roll.check, (*roll.answers, _answer(step, asks, given, source))), by_hand, left


def _answer(step: Throw | Draw, asks: list[Ask], given: Faces, source: Random) -> tuple[int, ...]:
    """The step's answer: the given faces, and random ones for the rest."""
    size = len(asks) or len(step.dice if isinstance(step, Throw) else step.sides)
    faces = [*given, *[None] * (size - len(given))]
    if isinstance(step, Throw):
        pairs = zip(step.dice, faces, strict=False)
        return tuple(source.choice(die.faces) if face is None else face for die, face in pairs)
    left = list(step.bowl)
    for face in filter(None, faces):
        left.remove(face)
    drawn = iter(source.sample(left, faces.count(None)))
    return tuple(next(drawn) if face is None else face for face in faces)


def require_possible(step: Step, asks: list[Ask], given: Faces, before: int = 0) -> None:
    """Refuse a face that its die lacks, or a chip that has left the bowl."""
    for place, (ask, face) in enumerate(zip(asks, given, strict=False)):
        if face is not None and face not in ask.faces:
            raise RuleError(f"There is no {face} on {_ask_in_words(ask, before + place)}.")
        if (
            isinstance(step, Draw)
            and face
            and given[: place + 1].count(face) > step.bowl.count(face)
        ):
            raise RuleError(
                f"No {face} is left in the bowl for {_ask_in_words(ask, before + place)}."
            )


def _ask_in_words(ask: Ask, place: int) -> str:
    return f"{'chip' if ask.name == CHIP else 'die'} {place + 1} (side {ask.side}'s {ask.name})"
