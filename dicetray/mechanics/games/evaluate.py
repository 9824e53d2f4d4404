"""Working formulas out: first all that is known before the throw, and then the dice."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.formula import MAX_VALUE, Call, Formula, Reading, parse_formula

COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_BINARY: dict[str, Callable[[int, int], int]] = COMPARISONS | {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
}
_UNARY: dict[str, Callable[[int], int]] = {"negate": operator.neg, "abs": abs}
DIVIDES_BY_ZERO = "With these numbers, a formula divides by zero."


class Simplifier:
    """Puts the known values into formulas, and leaves only what depends on the dice.

    `look_up` gives the value of a name that is neither a `let` nor a group of dice. It is also
    asked about `has(x)` and `is(x,y)`, written just so. A branch that is not taken is not read.
    """

    def __init__(
        self,
        look_up: Callable[[str], int],
        lets: Iterable[tuple[str, str]] = (),
        groups: Sequence[str] = (),
    ) -> None:
        self._look_up, self._lets = look_up, dict(lets)
        self._known: dict[str, Formula] = {name: Reading(n) for n, name in enumerate(groups)}

    def simplify(self, formula: Formula) -> Formula:
        match formula:
            case str(name):
                if name not in self._known:
                    let = self._lets.get(name)
                    self._known[name] = self.simplify_text(let) if let else self._look_up(name)
                return self._known[name]
            case Call("has" | "is" as question, names):
                return self._look_up(f"{question}({','.join(map(str, names))})")
            case Call("highest" | "lowest" as kind, (group,)):
                return Reading(self._place_of(group), kind)
            case Call("count", (Call(sign, (group, number)),)):
                return Reading(self._place_of(group), "count", sign, self.number(number))
            case Call("if", (test, yes, no)):
                if isinstance(test := self.simplify(test), int):
                    return self.simplify(yes if test else no)
                return Call("if", (test, self.simplify(yes), self.simplify(no)))
            case Call(name, arguments):
                return _fold_constants(Call(name, tuple(map(self.simplify, arguments))))
        return formula

    def simplify_text(self, text: str) -> Formula:
        return self.simplify(parse_formula(text))

    def number(self, formula: Formula) -> int:
        """The value of a formula that reads no dice."""
        if not isinstance(value := self.simplify(formula), int):
            raise RuleError(DIVIDES_BY_ZERO)
        return value

    def _place_of(self, group: Formula) -> int:
        total = self.simplify(group)
        assert isinstance(total, Reading)  # the file's reader has seen to that
        return total.group


def _fold_constants(call: Call) -> Formula:
    """The call's value if it is known, or else the call with its plain numbers added up.

    A division by zero is left as it is, since it may be in a branch that no throw reaches.
    """
    known = [argument for argument in call.arguments if isinstance(argument, int)]
    if len(known) == len(call.arguments) and not (call.name == "/" and known[1] == 0):
        value = int(evaluate(call, {}, [0])[0])
        if abs(value) > MAX_VALUE:
            raise RuleError(f"With these numbers, a formula passes {MAX_VALUE:,}.")
        return value
    if call.name != "+":
        return call
    terms: list[Formula] = [term for term in call.arguments if not isinstance(term, int)]
    terms += [sum(known)] if sum(known) else []
    return Call("+", tuple(terms)) if len(terms) > 1 else terms[0]


def evaluate(
    formula: Formula, readings: Mapping[Reading, Sequence[int]], throws: Sequence[int]
) -> Sequence[int]:
    """A simplified formula's value in each of many throws, which is far quicker than one by one.

    `readings` lists each reading's value in every throw, and `throws` are places in those lists.
    """
    if isinstance(formula, int):
        return [formula] * len(throws)
    if isinstance(formula, Reading):
        column = readings[formula]
        return column if len(column) == len(throws) else [column[throw] for throw in throws]
    assert isinstance(formula, Call)
    first, *others = formula.arguments
    values = evaluate(first, readings, throws)
    if formula.name == "if":
        yes = iter(evaluate(others[0], readings, list(compress(throws, values))))
        rest = list(compress(throws, map(operator.not_, values)))
        no = iter(evaluate(others[1], readings, rest))
        return [next(yes) if holds else next(no) for holds in values]
    if formula.name in _UNARY:
        return list(map(_UNARY[formula.name], values))
    try:
        for other in others:
            values = list(map(_BINARY[formula.name], values, evaluate(other, readings, throws)))
    except ZeroDivisionError:
        raise RuleError(DIVIDES_BY_ZERO) from None
    return values
