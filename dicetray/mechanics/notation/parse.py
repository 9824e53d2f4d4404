"""The parser, which turns notation into a tree and holds it to the limits."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from dicetray.mechanics.notation.labels import read_label
from dicetray.mechanics.notation.mistakes import explain
from dicetray.mechanics.notation.odds import may_be_zero
from dicetray.mechanics.notation.tree import (
    Comparison,
    Expression,
    Group,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    Selection,
    bounds,
)
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.steps import MAX_DICE

if TYPE_CHECKING:
    from lark import Lark, Token

MAX_SIDES = 1000
MAX_DEPTH = 20
MAX_NUMBER = 10**15  # a float holds every whole number up to here

Syntax = Any  # a lark tree or token, whose shape only the grammar knows

_SIGNS = {"-": "−", "*": "×", "x": "×", "/": "÷", ">=": "≥", "<=": "≤", "==": "="}


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """The meaning of the text, or a `NotationError`."""
    from lark import UnexpectedCharacters, UnexpectedToken

    typed = Typed(text)
    try:
        syntax = _parser().parse(typed.plain)
    except UnexpectedCharacters as error:
        raise explain(typed, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        raise explain(typed, len(typed.plain) if ended else error.token.start_pos) from None
    return _Builder(typed).expression(syntax)


@lru_cache(maxsize=1)
def _parser() -> Lark:
    # Imported on first use: these would add to every start-up.
    from importlib.resources import files

    from lark import Lark

    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


def _span(part: Syntax) -> Span:
    place = part.meta if hasattr(part, "meta") else part
    return place.start_pos, place.end_pos


def _sign(token: Token) -> str:
    sign = "".join(token.lower().split())
    return _SIGNS.get(sign, sign)


class _Builder:
    """The builder of a tree from lark's syntax, which it walks once, from left to right."""

    def __init__(self, typed: Typed) -> None:
        self._typed = typed
        self._dice = 0

    def expression(self, syntax: Syntax) -> Expression:
        opening, body, test, comment = syntax.children
        if opening.children and self._typed.plain[_span(body)[0]] in "+-":
            raise self._typed.error(_span(opening), "{} is not a number: write what it is worth.")
        labels = [self._label(opening.children), self._take_closing_label(body)]
        root, comparison = self._node(body, 0), None
        if test:
            compare, sign, digits, label = test.children
            number = int((sign or "") + digits)
            self._require_modest(Number(number), _span(digits))
            comparison = Comparison(_sign(compare), number)
            labels.append(self._label(label.children))
        if comment:
            labels.append(self._label([comment]))
        return Expression(root, comparison, " ".join(filter(None, labels)))

    def _take_closing_label(self, body: Syntax) -> str:
        """A lone label at the end names the whole roll, unless it is a [tag] on one of many."""
        labels = [label for label in body.find_data("label") if label.children]
        if len(labels) != 1 or _span(labels[0])[1] != _span(body)[1]:
            return ""
        tokens = labels[0].children
        if body.data == "operation" and tokens[0].startswith("["):
            return ""
        labels[0].children = []
        return self._label(tokens)

    def _label(self, tokens: list[Token]) -> str:
        if not tokens:
            return ""
        return read_label(self._typed, [_span(token) for token in tokens])

    def _node(self, syntax: Syntax, depth: int) -> Node:
        node: Node
        match syntax.data, syntax.children:
            case "number", [digits, label]:
                node = Number(int(digits), self._label(label.children))
            case "pool", [dice, *modifiers, label]:
                node = self._pool(dice, modifiers, self._label(label.children))
            case "group", [inner, label]:
                if depth == MAX_DEPTH:
                    message = f"{{}} is too deep: use at most {MAX_DEPTH} levels of brackets."
                    raise self._typed.error(_span(syntax), message)
                node = Group(self._node(inner, depth + 1), self._label(label.children))
            case "signed", [*signs, inner]:
                node = self._node(inner, depth)
                node = Negative(node) if signs.count("-") % 2 else node
            case _:
                node = self._operation(syntax, depth)
        self._require_modest(node, _span(syntax))
        return node

    def _operation(self, syntax: Syntax, depth: int) -> Operation:
        left, sign, right = syntax.children
        operation = Operation(_sign(sign), self._node(left, depth), self._node(right, depth))
        if operation.sign == "÷" and may_be_zero(operation.right):
            message = "Dividing by {} may divide by zero: use something that is never 0."
            raise self._typed.error(_span(right), message)
        return operation

    def _pool(self, dice: Token, modifiers: list[Token], label: str) -> Pool:
        digits, sides = (part.strip() for part in dice.lower().split("d"))
        count, die = int(digits or 1), self._die(sides, _span(dice))
        explodes, selection = False, None
        for modifier in modifiers:
            if modifier == "!":
                explodes = self._explosion(die, explodes, _span(dice)[0], _span(modifier))
            elif selection:
                message = "{} is a second keep or drop: write just one, as in 4d6kh3."
                raise self._typed.error(_span(modifier), message)
            else:
                selection = self._selection(modifier, count)
        pool = Pool(count, die, explodes, selection, label)
        self._dice += count * len(pool.thrown_as)
        if self._dice > MAX_DICE:
            pairs = ", and a d% is two" if len(pool.thrown_as) > 1 else ""
            message = f"{{}} is too many: throw at most {MAX_DICE} dice in all{pairs}."
            raise self._typed.error(_span(dice), message)
        return pool

    def _die(self, sides: str, span: Span) -> str:
        if sides in ("f", "%", "00"):
            return "dF" if sides == "f" else "d%"
        if not int(sides):
            raise self._typed.error(span, "{} has no sides: write d6, say, or d00 for percentile.")
        if int(sides) > MAX_SIDES:
            raise self._typed.error(span, f"{{}} has too many sides: use at most {MAX_SIDES:,}.")
        return f"d{int(sides)}"

    def _explosion(self, die: str, again: bool, start: int, span: Span) -> bool:
        if die == "d1":
            message = "{} would always explode: leave out the !, or use a bigger die."
            raise self._typed.error((start, span[1]), message)
        if again:
            message = "{} explodes twice: write one !, which already adds to the same die."
            raise self._typed.error((start, span[1]), message)
        return True

    def _selection(self, modifier: Token, dice: int) -> Selection:
        letters, digits, _ = re.split(r"(\d*)$", modifier.lower(), maxsplit=1)
        selection = Selection(letters[0] == "k", letters in ("k", "kh", "dh"), int(digits or 1))
        if selection.count > dice:
            verb = "keeps" if selection.keeps else "drops"
            other = f", or + {modifier.lower()} to add a die" if letters == "d" and digits else ""
            message = f"{{}} {verb} more dice than are thrown: write at most {dice}{other}."
            raise self._typed.error(_span(modifier), message)
        return selection

    def _require_modest(self, node: Node, span: Span) -> None:
        if max(map(abs, bounds(node))) > MAX_NUMBER:
            raise self._typed.error(span, f"{{}} is too big: stay within {MAX_NUMBER:,}.")
