"""A roll as it lies in the tray, with its verdict and the working."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from dicetray.mechanics.notation.goal import Goal
from dicetray.mechanics.notation.roll import Rolled, RolledDie
from dicetray.mechanics.notation.tree import Group, Negative, Node, Number, Operation, Pool
from dicetray.mechanics.notation.typed import shorten
from dicetray.mechanics.notation.words import figure, hits, notation, written
from dicetray.mechanics.proof import BONUS, Mark, Piece, Proof, Row

_REASON_LENGTH = 80


def proof(rolled: Rolled, goal: Goal | None) -> Proof:
    expression = rolled.expression
    layout = _Layout(rolled)
    row = Row("a", expression.label, tuple(layout.pieces), layout.pending)
    if rolled.waiting:
        if not rolled.waiting[0].throws:
            return Proof((row,))
        return Proof((row,), *_explosion(rolled.waiting), "a")
    outcome = rolled.outcome
    met, ending = True, ""
    if expression.tests:
        met, total = bool(outcome), figure(rolled.total)
        verdict = f"{'Success' if met else 'Failure'}: {total}"
    else:
        verdict = total = hits(outcome) if expression.counts else figure(outcome)
    if goal:
        met = goal.meets(outcome, outcome)
        ending = f"; {'met' if met else 'missed'} {goal.words}"
    row = replace(row, total=f"{row.total} = {total}".lstrip())
    reason = _reason(rolled, _REASON_LENGTH - len(ending)) + ending
    return Proof((row,), verdict, reason, "a" if met else None)


class _Layout:
    """An expression's pieces, laid out from left to right.

    Signs and brackets wait for the next piece.
    """

    def __init__(self, rolled: Rolled) -> None:
        self.pieces: list[Piece] = []
        self.pending = ""
        self._rolled = rolled
        self._terms = iter(rolled.terms)
        self._unthrown = count()
        self._lay(rolled.expression.root, "")

    def _lay(self, node: Node, label: str) -> None:
        match node:
            case Operation(sign, left, right):
                self._lay(left, label)
                self.pending += sign
                self._lay(right, label)
            case Negative(inner):
                self.pending += "−"
                self._lay(inner, label)
            case Group(inner):
                needed = isinstance(inner, Operation) and node is not self._rolled.expression.root
                self.pending += "(" * needed
                self._lay(inner, node.label or label)
                self.pending += ")" * needed
            case Number(value):
                self._lay_number(value, node.label or label)
            case Pool():
                dice = next(self._terms)
                if not dice:
                    self._lay_number(0, node.label or f"0{node.die}")
                for die in dice:
                    self._lay_die(die, (node.label or label) if die is dice[0] else "")

    def _take_lead(self) -> str:
        lead, self.pending = self.pending, ""
        return re.sub("[+−]{2,}", lambda signs: "+−"[signs[0].count("−") % 2], lead)

    def _lay_number(self, value: int, caption: str) -> None:
        lead = self._take_lead()
        if re.search("(?<![×÷])[+−]$", lead):  # a bonus carries its own sign
            lead, value = lead[:-1], value if lead[-1] == "+" else -value
        self.pieces.append(Piece(BONUS, "a", value, caption=caption, lead=lead))

    def _lay_die(self, die: RolledDie, label: str) -> None:
        throws = die.throws or [
            tuple(Piece(name, "a", None, (0, next(self._unthrown))) for name in die.pool.thrown_as)
        ]
        mark, faces = self._mark(die), die.faces
        for stage, (first, *units) in enumerate(throws):
            lead, caption = ("+", "") if stage else (self._take_lead(), label)
            self.pieces.append(
                replace(first, mark=mark, lead=lead, caption=caption or die.pool.die)
            )
            for piece in units:
                caption = f"= {faces[stage]}" if faces else ""
                self.pieces.append(replace(piece, mark=mark, caption=caption))

    def _mark(self, die: RolledDie) -> Mark:
        counts = self._rolled.expression.counts
        if die.dropped:
            return "dim"
        if self._rolled.waiting or not counts:
            return "plain"
        return "lit" if counts.met_by(die.value) else "dim"


def _explosion(dice: list[RolledDie]) -> tuple[str, str]:
    if len(dice) > 1:
        return f"{len(dice)} dice explode", "Each is thrown again, and adds to itself"
    top = str(dice[0].faces[-1])
    article = "An" if top.startswith("8") or top in ("11", "18") else "A"
    return f"{article} {top} explodes", "It is thrown again, and adds to itself"


def _reason(rolled: Rolled, room: int) -> str:
    """The fullest working that fits."""
    expression = rolled.expression
    name = notation(expression)
    if not rolled.dice:
        return shorten(f"{name}: no dice to throw", room)
    workings = list(_hit_workings(rolled) if expression.counts else _sum_workings(rolled))
    for reason in (*(f"{name}: {working}" for working in workings), *workings):
        if len(reason) <= room:
            return reason
    return shorten(name, room)


def _listed(dice: list[RolledDie]) -> str:
    return ", ".join(figure(die.value) for die in dice)


def _dropping(rolled: Rolled) -> tuple[str, str]:
    """The dropped dice, in full and in short."""
    dropped = [die for die in rolled.dice if die.dropped]
    if not dropped:
        return "", ""
    return f", dropping {_listed(dropped)}", f", dropping {len(dropped)} of {len(rolled.dice)} dice"


def _hit_workings(rolled: Rolled) -> Iterator[str]:
    counts = rolled.expression.counts
    kept = [die for die in rolled.dice if not die.dropped]
    hit = [die for die in kept if counts and counts.met_by(die.value)]
    missed = [die for die in kept if counts and not counts.met_by(die.value)]
    in_full, in_short = _dropping(rolled)
    lists = [
        f"{word} {_listed(dice)}"
        for word, dice in (("hit with", hit), ("missed with", missed))
        if dice
    ]
    yield ("; ".join(lists) or "none kept") + in_full
    yield f"{len(hit)} of {len(kept)} hit{in_short}"


def _sum_workings(rolled: Rolled) -> Iterator[str]:
    in_full, in_short = _dropping(rolled)
    kept = [[die for die in term if not die.dropped] for term in rolled.terms]
    faces = [[face for die in term for face in die.faces] for term in kept]
    yield _filled_in(rolled.expression.root, faces) + in_full
    subtotals = _filled_in(rolled.expression.root, [[sum(term)] for term in faces])
    if isinstance(rolled.expression.root, Pool) and kept[0]:
        shown = [die.value for die in kept[0]]
        subtotals = f"{len(shown)} dice, from {figure(min(shown))} to {figure(max(shown))}"
    yield subtotals + in_short
    yield f"{len(rolled.dice)} dice make {figure(rolled.total)}"


def _filled_in(root: Node, terms: list[list[int]]) -> str:
    """The arithmetic, with what was thrown in place of the dice."""
    remaining = iter(terms)
    alone = isinstance(root.inner if isinstance(root, Group) else root, Pool)

    def write(_: Pool) -> str:
        shown = next(remaining) or [0]
        text = " + ".join(map(figure, shown)).replace("+ −", "− ")
        return text if alone or (len(shown) == 1 and shown[0] >= 0) else f"({text})"

    return written(root, write)
