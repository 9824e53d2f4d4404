"""What each rule in words does to a part. Each gives None if it is done already, or cannot be."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dicetray.mechanics.notation.suggestions.edits import bracketed, with_pools
from dicetray.mechanics.notation.tree import (
    Call,
    Comparison,
    Node,
    Number,
    Operation,
    Part,
    Pool,
    Reroll,
    Selection,
    nodes,
    pools,
)


def _with(part: Part, **changes: Any) -> Part:
    return replace(part, expression=replace(part.expression, **changes))


def _one_pool(part: Part, best: Callable[[Pool], Any], change: Callable[[Pool], Node]) -> Part:
    """Change the first of the dice terms that rank highest."""
    root = part.expression.root
    chosen = max(pools(root), key=best)
    return _with(part, root=with_pools(root, lambda pool: change(pool) if pool is chosen else pool))


def _may_select(part: Part) -> bool:
    root = part.expression.root
    chooses = any(isinstance(node, Call) and node.name in ("min", "max") for node in nodes(root))
    return any(pools(root)) and not (chooses or any(pool.selection for pool in pools(root)))


def _most_dice(part: Part) -> int:
    return max((pool.count for pool in pools(part.expression.root)), default=0)


def _selecting(part: Part, selection: Selection) -> Part | None:
    if not _may_select(part) or _most_dice(part) <= selection.count:
        return None
    return _one_pool(part, lambda pool: pool.count, lambda pool: replace(pool, selection=selection))


def twice(*, part: Part, highest: bool) -> Part | None:
    def better(pool: Pool) -> Node:
        if pool.count == 1 or (pool.count, pool.die) == (2, "d20"):
            return replace(pool, count=2, selection=Selection(True, highest, 1))
        return Call("max" if highest else "min", (replace(pool, label=""), pool))

    if not _may_select(part) or part.expression.counts:
        return None
    return _one_pool(part, lambda pool: pool.die == "d20", better)


def keep_some(dice: int = 1, *_: int, part: Part, highest: bool) -> Part | None:
    return _selecting(part, Selection(True, highest, dice))


def keep(dice: int = 1, *_: int, part: Part, highest: bool) -> Part | None:
    """Of single dice, it is the best of all of them; of just one, the better of two throws."""
    root = part.expression.root
    if _most_dice(part) > 1 or dice > 1 or not _may_select(part):
        return keep_some(dice, part=part, highest=highest)
    dice_terms = tuple(pools(root))
    only_dice = all(
        isinstance(node, Pool) or (isinstance(node, Operation) and node.sign == "+")
        for node in nodes(root)
    )
    if len(dice_terms) > 1 and only_dice:
        return _with(part, root=Call("max" if highest else "min", dice_terms))
    return twice(part=part, highest=highest)


def drop(dice: int = 1, *_: int, part: Part, highest: bool) -> Part | None:
    return _selecting(part, Selection(False, highest, dice))


def calculate(number: int, *, part: Part, sign: str) -> Part | None:
    root = part.expression.root
    done = any(
        isinstance(node, Operation)
        and node.sign.replace("/", "÷") == sign
        and Number(number) in (node.left, node.right)
        for node in nodes(root)
    )
    if done or part.expression.counts:
        return None
    return _with(
        part, root=Operation(sign, root if sign in "+−" else bracketed(root), Number(number))
    )


def rounded(*, part: Part, name: str) -> Part | None:
    root = part.expression.root
    divides = any(isinstance(node, Operation) and node.sign == "÷" for node in nodes(root))
    return _with(part, root=Call(name, (root,))) if divides else None


def limit(number: int, *, part: Part, name: str) -> Part | None:
    root = part.expression.root
    limited = any(pool.limited for pool in pools(root))
    if limited or part.expression.comparison or (isinstance(root, Call) and root.name == name):
        return None
    return _with(part, root=Call(name, (Number(number), root)))


def count(face: int, *, part: Part, sign: str) -> Part | None:
    """The word "hits" says that a count is meant, even where a total is likelier."""
    expression = part.expression
    if expression.comparison or not isinstance(expression.root, Pool):
        return None
    label = f"{expression.label} hits".lstrip()
    counting = _with(part, comparison=Comparison(sign, face), label=label)
    return counting if counting.expression.counts else None


def count_two(low: int, high: int, *, part: Part) -> Part | None:
    root = part.expression.root
    if not isinstance(root, Pool) or high != low + 1:
        return None
    if high == root.faces[-1]:
        return count(low, part=part, sign="≥")
    return count(high, part=part, sign="≤") if low == root.faces[0] else None


def test(number: int, *, part: Part) -> Part | None:
    """A DC beside damage is that of a saving throw, so only a d20 is tested against it."""
    expression = part.expression
    if expression.comparison or not any(pool.die == "d20" for pool in pools(expression.root)):
        return None
    tested = replace(expression, comparison=Comparison("≥", number))
    return replace(part, expression=tested.as_test())


def _every_pool(part: Part, field: str, value: Any) -> Part | None:
    root = part.expression.root
    if not any(pools(root)) or any(getattr(pool, field) for pool in pools(root)):
        return None
    return _with(part, root=with_pools(root, lambda pool: replace(pool, **{field: value})))


def explode(*, part: Part) -> Part | None:
    return _every_pool(part, "explodes", "!")


def reroll(face: int, *, part: Part, once: bool) -> Part | None:
    return _every_pool(part, "reroll", Reroll(Comparison("=", face), once))


def reroll_low(*, part: Part) -> Part | None:
    return _every_pool(part, "reroll", Reroll(Comparison("≤", 2), once=True))


def repeat(times: int, *, part: Part) -> Part | None:
    return None if part.repeats or not _most_dice(part) else replace(part, repeats=times)
