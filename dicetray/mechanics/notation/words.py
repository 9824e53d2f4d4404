"""A tree in words."""

from dicetray.mechanics.notation.tree import (
    Call,
    Comparison,
    Expression,
    Group,
    Line,
    Negative,
    Node,
    Number,
    Operation,
    Part,
    Pool,
)
from dicetray.mechanics.notation.writing import dice_notation
from dicetray.mechanics.words import count

_SIGNS = {"+": "plus", "−": "minus", "×": "times", "÷": "divided by", "/": "divided by"}
_FUNCTIONS = {
    "ceil": "{}, rounded up",
    "floor": "{}, rounded down",
    "round": "{}, rounded to the nearest",
    "abs": "{}, without its sign",
    "min": "the lowest of {}",
    "max": "the highest of {}",
}
_COMPARISONS = {
    "≥": "{} or more",
    "≤": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
    "≠": "anything but {}",
}
PLURALS = (
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
)


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def span_words(low: int, high: int) -> str:
    """A run of totals, as in `3–18` or `−4 to 4`."""
    if low == high:
        return figure(low)
    return f"{figure(low)}{'–' if low >= 0 else ' to '}{figure(high)}"


def hits(number: int) -> str:
    return count(number, "hit").replace("-", "−")


def reading(line: Line) -> str:
    return "; and ".join(map(_part_reading, line)).replace("; and One die", "; and one die")


def _part_reading(part: Part) -> str:
    words = _reading(part.expression)
    if not part.repeats:
        return words
    return f"{count(part.repeats, 'roll')} of {words.replace('One die', 'one die', 1)}"


def _reading(expression: Expression) -> str:
    root = expression.root
    if expression.tests and isinstance(root, Group) and not root.label:
        root = root.inner  # the brackets only ask for a total, and the words say that
    if isinstance(root, Pool):
        parts = [dice_notation(root), *_rules(root)]
        if root.label:
            parts.append(_label_words(root.label))
    else:
        parts = [
            _call_in_words(root) if isinstance(root, Call) and not root.label else _in_words(root)
        ]
    if expression.counts and isinstance(root, Pool):
        parts.append(f"counting {_faces_that_count(expression.counts, root)}")
        if expression.failures:
            parts.append(f"less {_faces_that_count(expression.failures, root)}")
    elif expression.tests:
        parts.append(f"succeeding on a total of {comparison_words(expression.tests)}")
    elif isinstance(root, Pool) and len(parts) == 1 and root.count:
        sides = f"with {count(len(root.faces), 'side')}"
        parts = [f"{root.count} dice {sides}, added up" if root.count > 1 else f"One die {sides}"]
    if expression.label and not (expression.counts and expression.label == "hits"):
        parts.append(_label_words(expression.label))
    return ", ".join(parts)


def _label_words(label: str) -> str:
    return "for “{}”".format(label.replace('"', "").strip("“”"))


def comparison_words(comparison: Comparison) -> str:
    return _COMPARISONS[comparison.sign].format(figure(comparison.number))


def _faces_that_count(comparison: Comparison, pool: Pool) -> str:
    number = comparison.number
    reach = pool.faces if pool.explodes == "!each" else pool.reach
    only = {"=": number, "≥": reach[-1], "≤": reach[0]}.get(comparison.sign) == number
    if only and 1 <= number <= len(PLURALS):
        return PLURALS[number - 1]
    return f"dice that show {comparison_words(comparison)}"


def _rules(pool: Pool) -> list[str]:
    rules = []
    if pool.die == "dF":
        rules.append("Fudge dice" if pool.count != 1 else "a Fudge die")
    if len(pool.thrown_as) > 1:
        rules.append("as tens and units")
    if reroll := pool.reroll:
        when = comparison_words(reroll.when).removeprefix("exactly ")
        rules.append(f"rerolling {when} {'once' if reroll.once else 'until clear'}")
    if pool.explodes:
        rules.append(
            f"exploding on {pool.faces[-1]}" + " into new dice" * (pool.explodes == "!each")
        )
    limits = (("least", pool.least), ("most", pool.most))
    rules += [f"each worth at {end} {limit}" for end, limit in limits if limit is not None]
    if selection := pool.selection:
        verb = "keeping" if selection.keeps else "dropping"
        end = "highest" if selection.highest else "lowest"
        rules.append(f"{verb} the {end}" + (f" {selection.count}" if selection.count != 1 else ""))
        if others := selection.other_end:
            other_end = "lowest" if selection.highest else "highest"
            rules[-1] += f" and the {other_end}" + (f" {others}" if others != 1 else "")
    return rules


def _call_in_words(call: Call) -> str:
    *others, last = map(_in_words, call.arguments)
    words = _FUNCTIONS[call.name].replace(" of ", f" {call.kept} of " if call.kept > 1 else " of ")
    return words.format(f"{', '.join(others)} and {last}" if others else last)


def _in_words(node: Node, in_sum: bool = False) -> str:
    match node:
        case Operation(sign, left, right):
            adds = sign in "+−"
            text = f"{_in_words(left, adds)} {_SIGNS[sign]} {_in_words(right, adds)}"
            text += " rounded down" if sign == "÷" else ""
            # Words have no order of operations, so brackets show it.
            return f"({text})" if in_sum and not adds else text
        case Negative(inner):
            return f"negative {_in_words(inner)}"
        case Group(inner):
            text = f"({_in_words(inner)})"
        case Call():
            text = f"({_call_in_words(node)})"
        case Number(value):
            text = figure(value)
        case Pool():
            rules = ", ".join(_rules(node))
            text = f"{dice_notation(node)} ({rules})" if rules else dice_notation(node)
    return f"{text} {_label_words(node.label)}" if node.label else text
