"""The parser, which turns a line of notation into its parts."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from dicetray.mechanics.notation.builder import Builder
from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.mistakes import explain
from dicetray.mechanics.notation.outline import mark_arguments, part_spans, repeat_sign
from dicetray.mechanics.notation.pool_term import Syntax
from dicetray.mechanics.notation.tree import Line, Part
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.steps import MAX_DICE

if TYPE_CHECKING:
    from lark import Lark


@lru_cache(maxsize=256)
def parse(text: str) -> Line:
    """Return the text exactly as the grammar has it, or raise a `NotationError`."""
    typed = Typed(text)
    try:  # whole, first, because a label may hold a semicolon
        return _parts(typed, [(0, len(typed.plain))])
    except NotationError:
        spans = list(part_spans(typed.plain))
        if len(spans) == 1:
            raise
    return _parts(typed, spans)


@lru_cache(maxsize=256)
def parse_or_none(text: str) -> Line | None:
    try:
        return parse(text)
    except NotationError:
        return None


def _parts(typed: Typed, spans: list[Span]) -> Line:
    parts, dice = [], 0
    for span in spans:
        own, repeats = typed.only(span), None
        if sign := repeat_sign(own.plain):
            repeats = int(own.plain[slice(*sign)].rstrip("#"))
            if not 1 <= repeats <= MAX_DICE:
                raise own.error(sign, f"{{}} is out of range: repeat from 1 to {MAX_DICE} times.")
            own = own.without(sign)
            if again := repeat_sign(own.plain):
                raise own.error(again, "{} is a second repeat: write just one, as in 6#3d6.")
        builder = Builder(own, repeats or 1, dice)
        parts.append(Part(builder.expression(_syntax(own)), repeats, span))
        dice = builder.dice
    return tuple(parts)


def _syntax(typed: Typed) -> Syntax:
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        return _parser().parse(mark_arguments(typed.plain))
    except UnexpectedCharacters as error:
        raise explain(typed, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        raise explain(typed, len(typed.plain) if ended else error.token.start_pos) from None


@lru_cache(maxsize=1)
def _parser() -> Lark:
    # Imported on first use: these would add to every start-up.
    from importlib.resources import files

    from lark import Lark

    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)
