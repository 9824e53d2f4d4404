"""The builder of an expression's tree from lark's syntax. It holds the tree to the limits."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from dicetray.mechanics.notation.bounds import bounds
from dicetray.mechanics.notation.labels import read_label
from dicetray.mechanics.notation.odds import may_be_zero
from dicetray.mechanics.notation.pool_term import (
    Syntax,
    die_of,
    pool_of,
    selection_of,
    sign_of,
    span_of,
)
from dicetray.mechanics.notation.tree import (
    ROUNDINGS,
    Call,
    Comparison,
    Expression,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    pools,
)
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.steps import MAX_DICE

if TYPE_CHECKING:
    from lark import Token

MAX_DEPTH = 20
MAX_NUMBER = 10**15  # a float holds every whole number up to here


def _number(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))


class Builder:
    """One walk of one part's syntax, from left to right.

    `dice` counts the dice of the whole line so far, with this part thrown so many `times`.
    """

    def __init__(self, typed: Typed, times: int, dice: int) -> None:
        self._typed, self._times = typed, times
        self.dice = dice
        self._bare_dice = False  # whether any have come without a printed average

    def expression(self, syntax: Syntax) -> Expression:
        opening, body, *tests, comment = syntax.children
        if opening.children:
            self._require_words(opening, span_of(body)[0])
        labels = [self._label(opening.children), self._take_closing_label(body)]
        if body.data == "chance":
            expression = self._chance(body.children[0])
        else:
            expression = Expression(self._node(body, 0, exact=False))
            self._require_within_limit(expression.root, span_of(body), self._times)
        if test := next(iter(tests), None):
            expression = self._add_test(expression.root, test)
            labels.append(self._label(test.children[-1].children))
        elif body.data == "average" and isinstance(expression.root, Group):
            expression = Expression(expression.root.inner)
        if comment:
            labels.append(self._label([comment]))
        return replace(expression, label=" ".join(filter(None, labels)))

    def _require_words(self, opening: Syntax, body: int) -> None:
        """Refuse an opening label that is used as a number, or as an unknown function."""
        word, follows = opening.children[-1], self._typed.plain[body]
        if follows in "+-":
            message = "{} is not a number: write what it is worth."
            raise self._typed.error(span_of(opening), message)
        touches = span_of(word)[1] == body and word[-1].isalpha()
        if follows == "(" and (touches or word.lower() in ("sqrt", "cbrt", "trunc")):
            message = "{} is not a function: there are ceil, floor, round, abs, min and max."
            raise self._typed.error(span_of(word), message)

    def _chance(self, token: Token) -> Expression:
        ways, sides, *_ = (*re.findall(r"\d+", token), "%")
        pool = self._count_dice(Pool(1, die_of(self._typed, sides, span_of(token))), span_of(token))
        if int(ways) > len(pool.faces):
            raise self._typed.error(span_of(token), "{} is more than certain: lower the chance.")
        return Expression(pool, Comparison("≤", int(ways)))

    def _add_test(self, root: Node, test: Syntax) -> Expression:
        digits = test.children[2 if test.data == "test" else -2]
        number = _number(digits)
        self._require_within_limit(Number(number), span_of(digits))
        if test.data == "test":
            compare, sign, _, failures, _ = test.children
            comparison = Comparison(sign_of(compare), -number if sign == "-" else number)
            expression = Expression(root, comparison)
            return self._with_failures(expression, failures) if failures else expression
        return Expression(root, Comparison("≥", number)).as_test()

    def _with_failures(self, expression: Expression, token: Token) -> Expression:
        pool, failures = expression.root, Comparison("≤" if "<" in token else "=", _number(token))
        countable = expression.counts and isinstance(pool, Pool) and pool.explodes != "!each"
        if not countable:
            message = "{} takes failures from a count of dice, as in 4d10>=7f1."
            raise self._typed.error(span_of(token), message)
        return replace(expression, failures=failures)

    def _take_closing_label(self, body: Syntax) -> str:
        """Remove and return a lone label at the end, which names the whole roll.

        A [tag] on one of many terms stays where it is.
        """
        labels = [label for label in body.find_data("label") if label.children]
        if len(labels) != 1 or span_of(labels[0])[1] != span_of(body)[1]:
            return ""
        tokens = labels[0].children
        if body.data == "operation" and tokens[0].startswith("["):
            return ""
        labels[0].children = []
        return self._label(tokens)

    def _label(self, tokens: list[Token]) -> str:
        if not tokens:
            return ""
        return read_label(self._typed, [span_of(token) for token in tokens])

    def _node(self, syntax: Syntax, depth: int, exact: bool) -> Node:
        """Build the node for this syntax. `exact` is whether it lies inside a rounding function."""
        node: Node
        if depth == MAX_DEPTH and syntax.data in ("group", "average", "call", "braces"):
            message = f"{{}} is too deep: use at most {MAX_DEPTH} levels of brackets."
            raise self._typed.error(span_of(syntax), message)
        match syntax.data, syntax.children:
            case "number", [digits, label]:
                node = Number(_number(digits), self._label(label.children))
            case "pool", [dice, *modifiers, label]:
                words = self._label(label.children)
                pool = self._count_dice(pool_of(self._typed, dice, modifiers), span_of(dice))
                node = replace(pool, label=words)
            case "group", [inner, label]:
                node = Group(self._node(inner, depth + 1, exact), self._label(label.children))
            case "average", [digits, inner, label]:
                averaged = self._dice_of_average(digits, inner, depth + 1, exact)
                node = Group(averaged, self._label(label.children))
            case "call", [name, *arguments, label]:
                call = self._call(name, arguments, depth + 1, exact)
                node = replace(call, label=self._label(label.children))
            case "braces", [*arguments, keep, label]:
                call = self._braces(arguments, keep, depth + 1, exact)
                node = replace(call, label=self._label(label.children))
            case "signed", [*signs, inner]:
                node = self._node(inner, depth, exact)
                node = Negative(node) if signs.count("-") % 2 else node
            case _:
                node = self._operation(syntax, depth, exact)
        self._require_within_limit(node, span_of(syntax))
        return node

    def _dice_of_average(self, digits: Token, inner: Syntax, depth: int, exact: bool) -> Node:
        """The dice of `7 (2d6)`. In `d20+3 (d6)` the 3 is a bonus, whatever it happens to equal."""
        after_dice = self._bare_dice
        node = self._node(inner, depth, exact)
        self._bare_dice = False
        low, high = bounds(node)
        if after_dice or not any(pools(node)) or not -1 <= 2 * _number(digits) - low - high <= 1:
            cause = "follows other dice, so is no" if after_dice else "is not the bracket's"
            message = f"{{}} {cause} average: put a sign between it and the bracket."
            raise self._typed.error(span_of(digits), message)
        return node

    def _call(self, token: Token, arguments: list[Syntax], depth: int, exact: bool) -> Call:
        name = token.lower()
        if name in ("min", "max") and len(arguments) < 2:
            message = f"{{}} needs two or more things to choose from: as in {name}(d8, d6)."
            raise self._typed.error(span_of(token), message)
        exact = exact or name in ROUNDINGS
        return Call(name, tuple(self._node(argument, depth, exact) for argument in arguments))

    def _braces(self, arguments: list[Syntax], keep: Token, depth: int, exact: bool) -> Call:
        among = Pool(
            len(arguments), "d1", selection=selection_of(self._typed, keep, len(arguments))
        )
        if among.count < 2 or not among.kept:
            message = "{} must keep some of two or more rolls, as in {d4, d8, d10}kh2."
            raise self._typed.error(span_of(keep), message)
        nodes = tuple(self._node(argument, depth, exact) for argument in arguments)
        return Call("max" if among.keeps_highest else "min", nodes, among.kept)

    def _operation(self, syntax: Syntax, depth: int, exact: bool) -> Operation:
        left, token, right = syntax.children
        sign = "/" if exact and token == "/" else sign_of(token)
        operation = Operation(sign, self._node(left, depth, exact), self._node(right, depth, exact))
        if token == "/" and may_be_zero(operation.right):
            message = "Dividing by {} may divide by zero: use something that is never 0."
            raise self._typed.error(span_of(right), message)
        return operation

    def _count_dice(self, pool: Pool, span: Span) -> Pool:
        self._bare_dice = True
        self.dice += self._times * pool.count * len(pool.thrown_as)
        if self.dice > MAX_DICE:
            often = f", {self._times} times," if self._times > 1 else ""
            pairs = ", and a d% is two" if len(pool.thrown_as) > 1 else ""
            message = f"{{}}{often} is too many: throw at most {MAX_DICE} dice in all{pairs}."
            raise self._typed.error(span, message)
        return pool

    def _require_within_limit(self, node: Node, span: Span, times: int = 1) -> None:
        low, high = bounds(node)
        if times * max(-low, high) > MAX_NUMBER:
            raise self._typed.error(span, f"{{}} is too big: stay within {MAX_NUMBER:,}.")
