"""One expression's dice and numbers, laid out as the pieces of a row."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dicetray.mechanics.notation.roll import Rolled, RolledDie
from dicetray.mechanics.notation.tree import Call, Group, Negative, Node, Number, Operation, Pool
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.notation.writing import brackets_of
from dicetray.mechanics.proof import BONUS, Mark, Piece


class Layout:
    """An expression's pieces, from left to right. Signs and brackets wait for the next piece.

    `unthrown` numbers the dice of the first throw, through the whole line.
    """

    def __init__(self, rolled: Rolled, unthrown: Iterator[int]) -> None:
        self.pieces: list[Piece] = []
        self.pending = ""
        self._rolled = rolled
        self._terms = iter(rolled.terms)
        self._unthrown = unthrown
        self._lay(rolled.expression.root, "")

    def _lay(self, node: Node, label: str) -> None:
        match node:
            case Operation(sign, left, right):
                self._lay(left, label)
                self.pending += sign.replace("/", "÷")
                self._lay(right, label)
            case Negative(inner):
                self.pending += "−"
                self._lay(inner, label)
            case Group(inner):
                needed = isinstance(inner, Operation) and node is not self._rolled.expression.root
                self.pending += "(" * needed
                self._lay(inner, node.label or label)
                self.pending += ")" * needed
            case Call(_, arguments):
                opening, closing = brackets_of(node)
                for place, argument in enumerate(arguments):
                    self.pending += "," if place else opening
                    self._lay(argument, node.label or label)
                self.pending += closing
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
        faces, rerolls = die.rerolled + die.faces, len(die.rerolled)
        for stage, (first, *units) in enumerate(throws):
            lead = self._take_lead() if not stage else "+" if stage > rerolls else ""
            caption = (label if stage == rerolls else "") or die.pool.die
            mark: Mark = "dim" if stage < rerolls else self._mark(die, stage - rerolls)
            if stage < rerolls:
                caption = "rerolled"
            elif stage == len(faces) - 1 and self._rolled.settled and die.value != sum(die.faces):
                caption = f"as {figure(die.value)}"
            self.pieces.append(replace(first, mark=mark, lead=lead, caption=caption))
            for piece in units:
                caption = f"= {faces[stage]}" if faces else ""
                self.pieces.append(replace(piece, mark=mark, caption=caption))

    def _mark(self, die: RolledDie, explosions: int) -> Mark:
        counts = self._rolled.expression.counts
        if die.dropped:
            return "dim"
        if not (self._rolled.settled and counts):
            return "plain"
        score = die.faces[explosions] if die.pool.explodes == "!each" else die.value
        return "lit" if counts.met_by(score) else "dim"
