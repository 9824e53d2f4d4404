"""The working that is written under a verdict: the fullest that fits."""

from collections.abc import Iterator, Sequence

from dicetray.mechanics.notation.roll import Rolled, RolledDie
from dicetray.mechanics.notation.tree import Call, Group, Node, Pool
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.notation.writing import notation, write_arithmetic
from dicetray.mechanics.words import clip, count


def working(rolled: Rolled, room: int) -> str:
    """The arithmetic of one rolled expression, in at most `room` characters."""
    expression = rolled.expression
    name = notation(expression)
    if not rolled.dice:
        return clip(f"{name}: no dice to throw", room)
    workings = _hit_workings(rolled) if expression.counts else _sum_workings(rolled)
    return fullest_working(name, list(workings), room)


def fullest_working(name: str, workings: list[str], room: int) -> str:
    """The first working that fits the room, after the name if possible; or else the name."""
    for reason in (*(f"{name}: {one}" for one in workings), *workings):
        if len(reason) <= room:
            return reason
    return clip(name, room)


def figures(numbers: Sequence[int]) -> str:
    return ", ".join(map(figure, numbers))


def hit_and_missed(hit: list[int], missed: list[int]) -> str:
    lists = (("hit with", hit), ("missed with", missed))
    return "; ".join(f"{words} {figures(numbers)}" for words, numbers in lists if numbers)


def _dice(number: int) -> str:
    return count(number, "die", "dice")


def _set_aside(rolled: Rolled) -> tuple[str, str]:
    """The rerolled and the dropped dice, in full and in short."""
    in_full = in_short = ""
    if rerolled := [face for die in rolled.dice for face in die.rerolled]:
        in_full, in_short = (
            f", rerolling {figures(rerolled)}",
            f", {count(len(rerolled), 'reroll')}",
        )
    if dropped := [die.value for die in rolled.dice if die.dropped]:
        in_full += f", dropping {figures(dropped)}"
        in_short += f", dropping {len(dropped)} of {_dice(len(rolled.dice))}"
    return in_full, in_short


def _hit_workings(rolled: Rolled) -> Iterator[str]:
    counts, scores = rolled.expression.counts, rolled.scores
    hit = [score for score in scores if counts and counts.met_by(score)]
    missed = [score for score in scores if counts and not counts.met_by(score)]
    in_full, in_short = _set_aside(rolled)
    if failed := sum(rolled.expression.score(score) < 0 for score in scores):
        less = f", less {count(failed, 'failure')}"
        in_full, in_short = less + in_full, less + in_short
    yield (hit_and_missed(hit, missed) or "none kept") + in_full
    yield f"{len(hit)} of {len(scores)} hit{in_short}"


def _addends(die: RolledDie) -> list[int]:
    return die.faces if die.value == sum(die.faces) else [die.value]


def _sum_workings(rolled: Rolled) -> Iterator[str]:
    root, (in_full, in_short) = rolled.expression.root, _set_aside(rolled)
    kept = [[die for die in term if not die.dropped] for term in rolled.terms]
    faces = [[face for die in term for face in _addends(die)] for term in kept]
    yield _fill_in(root, faces) + in_full
    subtotals = _fill_in(root, [[sum(term)] for term in faces])
    if isinstance(root, Pool) and len(kept[0]) > 1:
        shown = [die.value for die in kept[0]]
        subtotals = f"{len(shown)} dice, from {figure(min(shown))} to {figure(max(shown))}"
    yield subtotals + in_short
    yield f"{count(len(rolled.dice), 'die makes', 'dice make')} {figure(rolled.total)}"


def _fill_in(root: Node, terms: list[list[int]]) -> str:
    """The arithmetic, with what was thrown in place of the dice."""
    remaining = iter(terms)
    inner = root.inner if isinstance(root, Group) else root
    wholes = inner.arguments if isinstance(inner, Call) else (inner,)

    def write(pool: Pool) -> str:
        shown = next(remaining) or [0]
        text = " + ".join(map(figure, shown)).replace("+ −", "− ")
        alone = any(pool is whole for whole in wholes)
        return text if alone or (len(shown) == 1 and shown[0] >= 0) else f"({text})"

    return write_arithmetic(root, write)
