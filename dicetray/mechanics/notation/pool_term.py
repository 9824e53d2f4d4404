"""The builder of one dice term, such as `4d6ro1kh3`, from its tokens."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from dicetray.mechanics.notation.tree import Comparison, Pool, Reroll, Selection
from dicetray.mechanics.notation.typed import Span, Typed

if TYPE_CHECKING:
    from lark import Token

MAX_SIDES = 1000
MAX_REROLLS = 20  # the throws that one die may expect to need before it is clear

Syntax = Any  # a lark tree or token, whose shape only the grammar knows

_SIGNS = {"-": "−", "*": "×", "x": "×", "/": "÷", ">=": "≥", "<=": "≤", "==": "=", "<>": "≠"}


def span_of(part: Syntax) -> Span:
    place = part.meta if hasattr(part, "meta") else part
    return place.start_pos, place.end_pos


def sign_of(text: str) -> str:
    sign = "".join(text.lower().split())
    return _SIGNS.get(sign, sign)


def die_of(typed: Typed, sides: str, span: Span) -> str:
    if sides in ("f", "%", "00"):
        return "dF" if sides == "f" else "d%"
    if not int(sides):
        raise typed.error(span, "{} has no sides: write d6, say, or d00 for percentile.")
    if int(sides) > MAX_SIDES:
        raise typed.error(span, f"{{}} has too many sides: use at most {MAX_SIDES:,}.")
    return f"d{int(sides)}"


def pool_of(typed: Typed, dice: Token, modifiers: list[Token]) -> Pool:
    digits, sides = (part.strip() for part in re.split("[dw]", dice.lower()))
    pool = Pool(int(digits or 1), die_of(typed, sides, span_of(dice)))
    for modifier in modifiers:
        so_far = span_of(dice)[0], span_of(modifier)[1]
        match modifier.type:
            case "EXPLODE":
                pool = _add_explosion(typed, pool, modifier, so_far)
            case "REROLL":
                pool = _add_reroll(typed, pool, modifier)
            case "LIMIT":
                pool = _add_limit(typed, pool, modifier)
            case _:
                pool = _add_selection(typed, pool, modifier)
        if pool.explodes == "!each" and (pool.selection or pool.limited):
            message = "{} would keep or limit dice that are still to come: write ! for !each."
            raise typed.error(so_far, message)
    return pool


def _add_explosion(typed: Typed, pool: Pool, modifier: Token, span: Span) -> Pool:
    if pool.die == "d1":
        raise typed.error(span, "{} would always explode: leave out the !, or use a bigger die.")
    if pool.explodes:
        message = "{} explodes twice: write one !, which already adds to the same die."
        raise typed.error(span, message)
    return replace(pool, explodes=modifier.lower())


def _add_reroll(typed: Typed, pool: Pool, modifier: Token) -> Pool:
    sign, digits, _ = re.split(r"(-?\d+)$", modifier[2:], maxsplit=1)
    reroll = Reroll(Comparison(sign_of(sign or "="), int(digits)), modifier[1] in "oO")
    clear = sum(not reroll.when.met_by(face) for face in pool.faces)
    if pool.reroll:
        message = "{} is a second reroll: write just one, as in 2d6ro<=2."
    elif clear == len(pool.faces):
        message = f"{{}} rerolls nothing: no face of a {pool.die} meets it."
    elif not (reroll.once or clear):
        message = "{} would reroll for ever: leave some face that stands."
    elif not reroll.once and clear * MAX_REROLLS < len(pool.faces):
        message = f"{{}} would reroll for too long: let at least 1 face in {MAX_REROLLS} stand."
    else:
        return replace(pool, reroll=reroll)
    raise typed.error(span_of(modifier), message)


def _add_limit(typed: Typed, pool: Pool, modifier: Token) -> Pool:
    number, lower = int(modifier.lower().lstrip("minax")), modifier[1] in "iI"
    if (pool.least if lower else pool.most) is not None:
        raise typed.error(span_of(modifier), "{} is a second such limit: write just one.")
    pool = replace(pool, least=number) if lower else replace(pool, most=number)
    if number not in pool.reach or (pool.most is not None and (pool.least or 0) > pool.most):
        message = "{} limits each die, and is out of its reach: to limit a total, use min or max."
        raise typed.error(span_of(modifier), message)
    return pool


def _add_selection(typed: Typed, pool: Pool, modifier: Token) -> Pool:
    first, selection = pool.selection, selection_of(typed, modifier, pool.kept)
    if not first:
        return replace(pool, selection=selection)
    if first.keeps or first.other_end or selection.keeps or first.highest == selection.highest:
        message = "{} is a second keep or drop: write just one, or dh with dl, as in 3d8dh1dl1."
        raise typed.error(span_of(modifier), message)
    return replace(pool, selection=replace(first, other_end=selection.count))


def selection_of(typed: Typed, modifier: Token, dice: int) -> Selection:
    text = modifier.lower()
    if modifier.type == "DROP":
        text = "d" + text[1:].lstrip()[0]
    letters, digits, _ = re.split(r"(\d*)$", text, maxsplit=1)
    selection = Selection(letters[0] == "k", letters in ("k", "kh", "dh"), int(digits or 1))
    if selection.count > dice:
        verb = "keeps" if selection.keeps else "drops"
        other = f", or + {text} to add a die" if letters == "d" and digits else ""
        message = f"{{}} {verb} more dice than are thrown: write at most {dice}{other}."
        raise typed.error(span_of(modifier), message)
    return selection
