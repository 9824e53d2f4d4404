"""What each rule in words does to a part.

Each edit returns a part for each thing that the words may mean, and none if they change nothing.
"""

from dataclasses import replace
from typing import Any

from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.tree import (
    Call,
    Comparison,
    Group,
    Node,
    Number,
    Operation,
    Part,
    Pool,
    Reroll,
    Selection,
    map_nodes,
    nodes,
    pools,
)
from dicetray.mechanics.steps import MAX_DICE


def _with(part: Part, **changes: Any) -> Part:
    return replace(part, expression=replace(part.expression, **changes))


def _swap(part: Part, old: Node, new: Node) -> Part:
    return _with(part, root=map_nodes(part.expression.root, lambda one: new if one is old else one))


def _terms_to_select_from(part: Part) -> list[Pool]:
    """Return the dice terms, or none if the notation chooses between dice already."""
    root = part.expression.root
    terms = list(pools(root))
    chooses = any(isinstance(node, Call) and node.name in ("min", "max") for node in nodes(root))
    return [] if chooses or any(pool.selection for pool in terms) else terms


def _is_only_dice(node: Node) -> bool:
    """Return whether it is dice added together, with no number."""
    return all(isinstance(one, Pool) or getattr(one, "sign", "") == "+" for one in nodes(node))


def _select(part: Part, selection: Selection) -> list[Part]:
    """Keep or drop within one term, or among all the dice that are added together."""
    terms = _terms_to_select_from(part)
    meanings = [
        _swap(part, pool, replace(pool, selection=selection))
        for pool in terms
        if pool.count > selection.count
    ]
    sums = (one for one in nodes(part.expression.root) if isinstance(one, Operation))
    if terms and (added := next(filter(_is_only_dice, sums), None)):
        dice = tuple(replace(pool, count=1) for pool in pools(added) for _ in range(pool.count))
        whole = Pool(len(dice), "d1", selection=selection)
        if 0 < whole.kept < len(dice):
            name = "max" if whole.keeps_highest else "min"
            meanings.append(_swap(part, added, Call(name, dice, whole.kept)))
    return meanings


def roll_twice(*, part: Part, highest: bool, times: int = 2) -> list[Part]:
    """Throw the d20 again. With other dice, games either add one die or throw them all again."""
    terms = _terms_to_select_from(part)
    if not terms:
        return []
    pool = next((pool for pool in terms if pool.die == "d20"), terms[0])
    if (pool.die == "d20" and pool.count <= 2) or (len(terms), pool.count) == (1, 1):
        best = replace(pool, count=times, selection=Selection(True, highest, 1))
        return [_swap(part, pool, best)]
    one_more = replace(pool, count=pool.count + 1, selection=Selection(True, highest, pool.count))
    again = Call("max" if highest else "min", (part.expression.root,) * min(times, MAX_DICE))
    return [_swap(part, pool, one_more), _with(part, root=again)]


def keep(dice: int = 1, *_: int, part: Part, highest: bool) -> list[Part]:
    return _select(part, Selection(True, highest, dice))


def keep_of_two(dice: int = 1, *_: int, part: Part, highest: bool, of: int = 2) -> list[Part]:
    """Keep some of the dice. Where there is just one die, keep the best of several throws."""
    kept = keep(dice, part=part, highest=highest)
    return kept or (roll_twice(part=part, highest=highest, times=of) if dice == 1 else [])


def drop(dice: int = 1, *_: int, part: Part, highest: bool) -> list[Part]:
    return _select(part, Selection(False, highest, dice))


def calculate(number: int, *, part: Part, sign: str) -> list[Part]:
    root = part.expression.root
    done = any(
        isinstance(node, Operation)
        and node.sign.replace("/", "÷") == sign
        and Number(number) in (node.left, node.right)
        for node in nodes(root)
    )
    if done or part.expression.counts:
        return []
    left = Group(root) if isinstance(root, Operation) and sign in "×÷" else root
    return [_with(part, root=Operation(sign, left, Number(number)))]


def round_with(*, part: Part, name: str) -> list[Part]:
    root = part.expression.root
    divides = any(isinstance(node, Operation) and node.sign == "÷" for node in nodes(root))
    return [_with(part, root=Call(name, (root,)))] if divides else []


def limit(number: int, *, part: Part, name: str) -> list[Part]:
    root = part.expression.root
    limited = any(pool.limited for pool in pools(root))
    if limited or part.expression.comparison or (isinstance(root, Call) and root.name == name):
        return []
    return [_with(part, root=Call(name, (Number(number), root)))]


def count(face: int, *, part: Part, sign: str) -> list[Part]:
    if part.expression.comparison:
        return []
    counting = replace(part.expression, comparison=Comparison(sign, face))
    if isinstance(counting.root, Pool) and counting.root.count == 1:
        return [replace(part, expression=counting)]
    if not counting.counts:
        raise NotationError("A count needs one kind of dice that can show it, as in 5d6>=6.", 0, 0)
    return [replace(part, expression=counting.as_count())]


def count_two(low: int, high: int, *, part: Part) -> list[Part]:
    root = part.expression.root
    if isinstance(root, Pool) and high == low + 1:
        if high == root.faces[-1]:
            return count(low, part=part, sign="≥")
        if low == root.faces[0]:
            return count(high, part=part, sign="≤")
    if part.expression.comparison:
        return []
    raise NotationError("Only the highest or lowest faces can be counted, as in 5d6>=5.", 0, 0)


def test(number: int, *, part: Part) -> list[Part]:
    """Test a d20 against a DC. Beside other dice, the DC is that of a saving throw."""
    expression = part.expression
    if expression.comparison or not any(pool.die == "d20" for pool in pools(expression.root)):
        return []
    tested = replace(expression, comparison=Comparison("≥", number))
    return [replace(part, expression=tested.as_test())]


def _set_on_terms(part: Part, field: str, value: Any) -> list[Part]:
    """Set a rule on every dice term, or on just the last."""
    root = part.expression.root
    terms = list(pools(root))
    if not terms or any(getattr(pool, field) for pool in terms):
        return []
    rule = {field: value}
    every = map_nodes(root, lambda one: replace(one, **rule) if isinstance(one, Pool) else one)
    last = [_swap(part, terms[-1], replace(terms[-1], **rule))] if len(terms) > 1 else []
    return [_with(part, root=every), *last]


def explode(*, part: Part) -> list[Part]:
    return _set_on_terms(part, "explodes", "!")


def reroll(face: int, *, part: Part, ways: tuple[bool, ...]) -> list[Part]:
    """Reroll a face in each of these `ways`: True for once, and False for until clear."""
    rerolls = (Reroll(Comparison("=", face), once) for once in ways)
    return [meaning for one in rerolls for meaning in _set_on_terms(part, "reroll", one)]


def reroll_low(*, part: Part) -> list[Part]:
    return _set_on_terms(part, "reroll", Reroll(Comparison("≤", 2), once=True))


def repeat(times: int, *, part: Part) -> list[Part]:
    return [] if part.repeats else [replace(part, repeats=times)]
