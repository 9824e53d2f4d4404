"""The rewriters for dice whose meaning depends on their numbers: `d66`, and `2d6>=6`."""

import re
from dataclasses import replace
from fractions import Fraction

from dicetray.mechanics.notation.odds import quick_odds
from dicetray.mechanics.notation.outline import bare_text
from dicetray.mechanics.notation.parse import parse_or_none
from dicetray.mechanics.notation.tree import Expression, Pool
from dicetray.mechanics.notation.typed import Typed
from dicetray.mechanics.notation.writing import DIGIT_DICE, dice_notation, notation_with_label

_SIDES = "|".join(die[1:] for die in DIGIT_DICE)
_DIGIT_DIE = re.compile(rf"(?<![\da-wyz])(\d+\s*)?[dw]\s*({_SIDES})(?!\d)", re.I)
_MODIFIER = re.compile(r"!(?!=)|[kdrm]|\s*-\s*[lh]", re.I)


def rewrite_digit_dice(typed: Typed) -> list[str]:
    """Read `d66` as a d6 for the tens and a d6 for the units."""
    bare = bare_text(typed.plain)
    edits = []
    for found in _DIGIT_DIE.finditer(bare):
        count, sides = int(found[1] or 1), found[2]
        if _MODIFIER.match(bare, found.end()) or (count > 1 and re.search("[<>=]", bare)):
            message = "{} is read as digits, so it cannot be kept, counted, exploded or rerolled."
            raise typed.error(found.span(), message)
        dice = dice_notation(Pool(count, f"d{sides[0]}"))
        places = [f"{dice}*{10**place}" for place in range(len(sides) - 1, 0, -1)]
        digits = "+".join([*places, dice])
        alone = not re.search(r"[-*/]|x(?![a-ce-z])", bare, re.I)
        edits.append((found.span(), digits if alone else f"({digits})"))
    return [typed.replace_spans(edits)] if edits else []


def rewrite_count(typed: Typed) -> list[str]:
    """Tell a count of dice from a test of their total, and a count of sums from one of faces."""
    if not (line := parse_or_none(typed.text)):
        return []
    expression = line[0].expression
    pool, counts = expression.root, expression.counts
    if not (counts and isinstance(pool, Pool)) or pool.explodes == "!each" or expression.failures:
        return []
    faces_may_count = counts.number in pool.faces and not (pool.selection or pool.limited)
    if not expression.says_hits and _total_is_likely(expression, pool):
        count_varies = len({counts.met_by(pool.worth(value)) for value in pool.reach}) > 1
        meanings = [expression.as_test(), *[expression.as_count()] * count_varies]
    elif pool.explodes == "!" and faces_may_count:
        meanings = [replace(expression, root=replace(pool, explodes=x)) for x in ("!each", "!!")]
    else:
        return []
    return [
        notation_with_label(replace(line[0], expression=meaning), last=False)
        for meaning in meanings
    ]


def _total_is_likely(expression: Expression, pool: Pool) -> bool:
    """Whether a comparison may well mean the total, since that test could go either way."""
    counts = expression.counts
    assert counts
    # Explosions are slow to work out, and hardly matter to a number that one face can reach.
    simple = replace(pool, explodes="") if counts.number in pool.faces else pool
    odds = quick_odds(replace(expression, root=simple).as_test(), 1)
    beyond_a_face = pool.explodes == "!" and counts.number > pool.faces[-1]
    if odds is None:
        return beyond_a_face and counts.number > pool.kept * pool.faces[0]
    doubt = min(odds.get(0, Fraction()), odds.get(1, Fraction()))
    if beyond_a_face or pool.kept == 2 or len(set(map(counts.met_by, pool.reach))) == 1:
        return doubt > 0
    # Games that roll under a total do try long shots.
    return doubt >= (Fraction(1, 100) if counts.sign in "≤<" and pool.kept < 4 else Fraction(1, 20))
