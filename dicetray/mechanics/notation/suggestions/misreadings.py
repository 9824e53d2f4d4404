"""Valid notation that its writer very likely meant otherwise, and that other reading."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from dicetray.mechanics.notation.odds import quick_odds
from dicetray.mechanics.notation.outline import DICE, has_dice
from dicetray.mechanics.notation.suggestions.edits import (
    START,
    bare_text,
    bracketed,
    rewritten,
    with_pools,
)
from dicetray.mechanics.notation.tree import Expression, Node, Number, Operation, Part, Pool, pools
from dicetray.mechanics.notation.typed import Span, Typed

_DIGIT_DICE = ("d44", "d66", "d88", "d444", "d666", "d888")
_REAL_SIDES = (6, 4, 8, 10, 12, 20, 100, 3, 2)  # in the order in which books favour them
_WORDS = r"(?:(?!x?d\s*[\d%]|x\b)[^\W\d][^\s\d]*\s*|~|\s)*+"
_AMOUNT = r"\s*(?:\d*d\d+(?:\s*[-+]\s*\d+)?|\d+(?:\s*-\s*\d+)?)"
_CRITICAL = r"\s*/\s*(?P<on>1[2-9]\s*-\s*20(?:\s*/?\s*[x*]\s*\d)?|20\s*/?\s*[x*]\s*\d)(?![\dd])"

Edits = Iterator[tuple[Span, str]]


def other_readings(typed: Typed, part: Part) -> Iterator[str]:
    """Rewritten lines, the likeliest first."""
    bare = bare_text(typed, part.span).lower()
    edits = [*_signs(bare), *_stat_block(bare), *([] if part.repeats else _repeat(typed, bare))]
    edits += [*_list_in_label(typed, bare), *_target_first(typed, bare)]
    yield from (typed.edited(span, new) for span, new in edits)
    expression = part.expression
    for other in (*_digit_dice(expression, bare), *([] if "!=" in bare else _counts(expression))):
        yield rewritten(typed, part.span, replace(part, expression=other))


def _list_in_label(typed: Typed, bare: str) -> Edits:
    """A # label runs on past a semicolon, and takes in the dice that follow."""
    for found in re.finditer(r"#([^#;]*)(?=;)", typed.plain):
        if bare[found.start() : found.start() + 1] == "~" and has_dice(typed.plain[found.end() :]):
            yield found.span(), f"[{typed.part(found.span(1))}]"


def _target_first(typed: Typed, bare: str) -> Edits:
    """`DC 15 d20+5` is fifteen dice."""
    if found := re.search(r"\b([ad]c:?\s*\d+)\s+(d\s*[\d%][^~]*?)\s*(?=~|$)", bare):
        yield (found.start(), found.end(2)), " ".join(typed.part(found.span(n)) for n in (2, 1))


def _signs(bare: str) -> Edits:
    if found := re.search(r"(?<!!)!=(?!=)", bare):
        yield found.span(), "<>"
    if found := re.search(r"(?<=\dr[ro])<(?=2(?!\d))", bare):  # some tools' < includes the 2
        yield found.span(), "<="


def _repeat(typed: Typed, bare: str) -> Edits:
    """`6x 3d6` and `3d6 x6`. Tens, and a spaced or trailing sign, are how books multiply."""
    found = re.match(rf"{START}{_WORDS}(?P<sign>(\d+)(\s*)([x*])(\s*))(?=\(?{DICE})", bare)
    if found and typed.part(found.span(4)) != "*":
        times, touching = int(found[2]), not found[3] and found[5]
        if times > 1 and (times < 10 or touching):
            yield found.span("sign"), f"{times}#"
    found = re.match(rf"{START}({DICE}[^*/x~]*?)\s+x([2-9]){_WORDS}$", bare)
    # Dice that are kept or dropped are seldom multiplied, however the sign is spaced.
    found = found or re.match(rf"{START}({DICE}[kd][hl]?\d*)\s*x\s*([2-9]){_WORDS}$", bare)
    if found:
        dice = typed.part(found.span(1))
        yield (found.start(1), found.end(2)), f"{found[2]}#{dice}"


def _stat_block(bare: str) -> Edits:
    if (found := re.search(_CRITICAL, bare)) and re.search(DICE, bare[: found.start()]):
        yield found.span(), f" [critical {''.join(found['on'].split())}]"
    elif found := re.match(rf"{START}{_WORDS}({_AMOUNT}(?:\s*/{_AMOUNT})+){_WORDS}$", bare):
        amounts = [amount.strip() for amount in found[1].split("/")]
        first, *others = amounts
        if first.isdecimal() and len(others) == 1:  # so much on a success, and dice on a failure
            if int(first) <= 10 and "d" in others[0]:
                yield found.span(1), others[0]
        elif _is_a_routine(amounts):
            yield found.span(1), "; ".join(amounts)
    elif found := re.match(rf"{START}{_WORDS}((\d+)\s*-\s*(\d+)){_WORDS}$", bare):
        low, high = int(found[2]), int(found[3])
        if low < high:
            yield found.span(1), _dice_for(low, high)


def _is_a_routine(amounts: list[str]) -> bool:
    """Claw, claw and bite, as against `d6/2` or `d20/d4`."""
    if not any("d" in amount for amount in amounts[1:]):
        return all("-" in amount and "d" not in amount for amount in amounts[:2])
    shorthand = re.fullmatch(r"d(\d+)/d(\d+)", "/".join(amounts))
    return not (shorthand and int(shorthand[1]) >= 3 * int(shorthand[2]))


def _dice_for(low: int, high: int) -> str:
    """The dice that old books mean by a range: 2-8 is 2d4, 2-7 is d6+1 and 10-60 is d6*10."""
    if low and not high % low and high // low in _REAL_SIDES[:-1]:
        sides = high // low
        return f"d{sides}*{low}" if not low % 10 else f"{low if low > 1 else ''}d{sides}"
    fitting = (n for n in range(1, 11) if (high - low) / n + 1 in _REAL_SIDES[:-1])
    dice = next(fitting, 1)
    plus = f"{low - dice:+}" if low != dice else ""
    return f"{dice if dice > 1 else ''}d{(high - low) // dice + 1}{plus}"


def _digit_dice(expression: Expression, bare: str) -> Iterator[Expression]:
    def doubtful(pool: Pool) -> bool:
        return (
            pool.die in _DIGIT_DICE
            and pool.plain
            and pool.die[1:] in re.findall(r"[dw]\s*(\d+)", bare)
        )

    def as_digits(pool: Pool) -> Node:
        if not doubtful(pool):
            return pool
        die = Pool(pool.count, pool.die[:2])
        digits: Node = replace(die, label=pool.label)
        for place in range(1, len(pool.die) - 1):
            digits = Operation("+", Operation("×", die, Number(10**place)), digits)
        return digits if pool is expression.root else bracketed(digits)

    if not expression.counts and any(map(doubtful, pools(expression.root))):
        yield replace(expression, root=with_pools(expression.root, as_digits))


def _counts(expression: Expression) -> Iterator[Expression]:
    pool, counts = expression.root, expression.counts
    if not (counts and isinstance(pool, Pool)) or pool.explodes == "!each":
        return
    said_so = re.search(r"\b(hits|successes)\b", f"{expression.label} {pool.label}", re.I)
    if not said_so and _total_is_likely(expression, pool):
        yield expression.as_test()
    simple = pool.count and not (pool.selection or pool.limited)
    if simple and pool.explodes == "!" and counts.number in pool.faces:
        yield replace(expression, root=replace(pool, explodes="!each"))


def _total_is_likely(expression: Expression, pool: Pool) -> bool:
    """People test totals that could go either way, and count dice that could."""
    counts = expression.counts
    assert counts
    # Explosions are slow to work out, and hardly matter to a number that one face can reach.
    simple = replace(pool, explodes="") if counts.number in pool.faces else pool
    odds = quick_odds(replace(expression, root=simple).as_test(), 1)
    beyond_a_face = pool.explodes == "!" and counts.number > pool.faces[-1]
    if odds is None:
        return beyond_a_face and counts.number > pool.kept * pool.faces[0]
    doubt = min(odds.get(0, Fraction()), odds.get(1, Fraction()))
    if beyond_a_face or len(set(map(counts.met_by, pool.reach))) == 1:
        return doubt > 0
    # Games that roll under a total do try long shots.
    return doubt >= (Fraction(1, 100) if counts.sign in "≤<" and pool.kept < 4 else Fraction(1, 20))
