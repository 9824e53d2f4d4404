"""A formula roll's dice as they lie on the felt, and the arithmetic that is written under them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from dicetray.mechanics.games.evaluate import COMPARISONS
from dicetray.mechanics.games.formula import Call, Formula, Reading, parts_of
from dicetray.mechanics.games.program import TOTAL, Program, read_dice, value_after
from dicetray.mechanics.notation.pieces import Layout
from dicetray.mechanics.notation.roll import Rolled
from dicetray.mechanics.notation.tree import Node, Number, Operation, Pool
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.proof import BONUS, Piece

_MAX_FACES_LISTED = 8


def lay_out(program: Program, names: Sequence[str], groups: Sequence[Rolled]) -> list[Piece]:
    """The pieces for the felt: each group's in turn, and then the total's plain bonus, if any."""
    signs, bonus = _as_sum(program.total) or ({}, 0)
    several = sum(bool(group.dice) for group in groups) > 1
    unthrown = count()
    pieces: list[Piece] = []
    for place, (name, group) in enumerate(zip(names, groups, strict=True)):
        if not group.dice and not (place in signs and Rolled(group.expression).total):
            continue
        own = _light_scoring_dice(Layout(group, unthrown).pieces, place, program.total, group)
        if several:
            own = [replace(one, caption=name) if one.source else one for one in own]
        if place in signs and (pieces or signs[place] < 0) and own[0].name != BONUS:
            own[0] = replace(own[0], lead=("−" if signs[place] < 0 else "+") + own[0].lead)
        pieces += own
    return [*pieces, Piece(BONUS, "a", bonus)] if bonus else pieces


def arithmetic(program: Program, names: Sequence[str], groups: Sequence[Rolled]) -> str:
    """How the total came about, such as "14 + 4 = 18"; or what each group shows."""
    if (as_sum := _as_sum(program.total)) is None or program.total is None:
        thrown = [(name, group) for name, group in zip(names, groups, strict=True) if group.dice]
        if len(thrown) == 1:
            return f"rolled {_faces_in_words(thrown[0][1])}"
        return "; ".join(f"{name} {_faces_in_words(group)}" for name, group in thrown) or "no dice"
    signs, bonus = as_sum
    terms = [sign * term for place, sign in signs.items() for term in _addends(groups[place])]
    terms += [bonus] if bonus or not terms else []
    written = sum_in_figures(terms)
    words = f"{written} = {figure(sum(terms))}" if len(terms) > 1 else f"rolled {written}"
    total = value_after(program.total, groups)
    return words if total == sum(terms) else f"{words}, counted as {figure(total)}"


def sum_in_figures(terms: Iterable[int]) -> str:
    """The terms written as a sum, such as "14 + 4 − 1"."""
    return " + ".join(map(figure, terms)).replace("+ −", "− ")


def _faces_in_words(group: Rolled) -> str:
    if len(group.scores) > _MAX_FACES_LISTED:
        return f"{len(group.scores)} dice"
    is_pool = isinstance(group.expression.root, Pool)
    return ", ".join(map(figure, group.scores if is_pool else [group.outcome]))


def _addends(group: Rolled) -> list[int]:
    """A group's total as the numbers that add up to it, where it is a short and simple sum."""
    if group.expression.comparison or not _adds_its_dice(group.expression.root):
        return [group.outcome]
    dice = group.scores if len(group.scores) <= _MAX_FACES_LISTED else [sum(group.scores)]
    rest = group.outcome - sum(dice)
    return [*dice, rest] if rest else dice


def _adds_its_dice(node: Node) -> bool:
    """Whether notation is only dice that are added, and plain numbers, as `2d8 + 2d6 − 1` is."""
    match node:
        case Operation("+", left, right) | Operation("−", left, Number() as right):
            return _adds_its_dice(left) and _adds_its_dice(right)
    return isinstance(node, Pool | Number)


def _as_sum(total: Formula | None) -> tuple[dict[int, int], int] | None:
    """The sign of each group and the plain bonus, if the total is such a sum.

    A floor or a ceiling around the sum, as in `max(1, blow + 2)`, is looked through.
    """
    match total:
        case Call("min" | "max", (int(), inner) | (inner, int())):
            return _as_sum(inner)
    signs, bonus = {}, 0
    waiting = [(1, total)]
    while waiting:
        sign, term = waiting.pop(0)
        match term:
            case int():
                bonus += sign * term
            case Reading(group, "total") if group not in signs:
                signs[group] = sign
            case Call("+" | "negate" as name, inside):
                waiting[:0] = [(sign if name == "+" else -sign, one) for one in inside]
            case _:
                return None
    return signs, bonus


def _light_scoring_dice(
    pieces: list[Piece], place: int, total: Formula | None, group: Rolled
) -> list[Piece]:
    """The pieces, with a light on each die that the total counts or takes as highest or lowest."""
    readings = [
        part
        for part in parts_of(total or 0)
        if isinstance(part, Reading) and part.group == place and part.kind != TOTAL
    ]
    if not (readings and group.settled):
        return pieces

    def scores(reading: Reading, face: int) -> bool:
        if reading.kind == "count":
            return bool(COMPARISONS[reading.sign](face, reading.number))
        return face == read_dice(reading, group)

    lit = {
        piece.source
        for die in group.dice
        if any(scores(reading, die.value) for reading in readings)
        for piece in die.throws[0]
    }
    return [replace(piece, mark="lit") if piece.source in lit else piece for piece in pieces]
