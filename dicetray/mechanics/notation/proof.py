"""A roll as it lies in the tray: a row for each part or repeat, and the verdict."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from dicetray.mechanics.notation.goal import Goal
from dicetray.mechanics.notation.pieces import Layout
from dicetray.mechanics.notation.roll import Rolled, RolledDie, RolledLine
from dicetray.mechanics.notation.tree import Part
from dicetray.mechanics.notation.words import figure, hits
from dicetray.mechanics.notation.working import figures, fullest_working, hit_and_missed, working
from dicetray.mechanics.notation.writing import notation
from dicetray.mechanics.proof import Piece, Proof, Row
from dicetray.mechanics.words import clip

_REASON_LENGTH, _VERDICT_LENGTH = 80, 48


def proof(rolled: RolledLine, goal: Goal | None) -> Proof:
    """The proof of a line as far as it is rolled.

    The goal is for the first part, and is held against each result that its bars mark.
    """
    parts, unthrown = list(zip(rolled.line, rolled.parts, strict=True)), count()
    rows = tuple(
        row
        for place, (part, rolls) in enumerate(parts)
        for row in _rows(part, rolls, unthrown, len(parts) > 1, None if place else goal)
    )
    if rolled.waiting:
        return Proof(rows, *_next_throw(rolled.waiting), "a") if _has_begun(rolled) else Proof(rows)
    marks = tuple(_marks(part, rolls) for part, rolls in parts)
    met, ending = not rolled.line[0].expression.tests or bool(rolled.outcomes[0]), ""
    if goal:
        meeting = sum(goal.meets(mark, mark) for mark in marks[0])
        how = f"{meeting} of {len(marks[0])} met" if len(marks[0]) > 1 else "met"
        met, ending = meeting > 0, f"; {how if meeting else 'missed'} {goal.words}"
    verdict = " · ".join(_verdict(part, rolls) for part, rolls in parts)
    room = _REASON_LENGTH - len(ending)
    share = (room + 3) // len(parts) - 3
    if share > 15:
        reason = " · ".join(_reason(part, rolls, share) for part, rolls in parts)
    else:
        reason = clip("; ".join(map(notation, rolled.line)), room)
    if len(parts) == 1 and not rolled.line[0].repeats:
        marks = ()
    return Proof(rows, verdict, reason + ending, "a" if met else None, marks)


def _has_begun(rolled: RolledLine) -> bool:
    return bool(rolled.waiting[0].throws)


def _marks(part: Part, rolls: list[Rolled]) -> tuple[int, ...]:
    """The results to mark on a part's bars: a repeated test's number of hits, or else each one."""
    outcomes = tuple(rolled.outcome for rolled in rolls)
    return (sum(outcomes),) if part.expression.tests else outcomes


def _result(rolled: Rolled) -> str:
    return hits(rolled.outcome) if rolled.expression.counts else figure(rolled.total)


def _rows(
    part: Part, rolls: list[Rolled], unthrown: Iterator[int], in_list: bool, goal: Goal | None
) -> Iterator[Row]:
    expression = part.expression
    name = expression.label or (notation(part) if in_list else "")
    if part.repeats and expression.tests and len(rolls[0].dice) == 1:
        dice = (piece for rolled in rolls for piece in _one_test_pieces(rolled, unthrown))
        yield Row("a", name, tuple(dice), _verdict(part, rolls) if rolls[0].settled else "")
        return
    for number, rolled in enumerate(rolls, 1):
        layout = Layout(rolled, unthrown)
        pieces, total, label = layout.pieces, layout.pending, name
        if part.repeats:
            label = f"{expression.label} {number}" if expression.label else name * (number == 1)
        if rolled.settled:
            total = f"{total} = {_result(rolled)}".lstrip()
            if expression.tests and (part.repeats or in_list):
                pieces = _mark_hit_or_miss(pieces, bool(rolled.outcome))
                total += " hit" if rolled.outcome else " miss"
            elif goal and part.repeats and goal.meets(rolled.outcome, rolled.outcome):
                pieces = _mark_hit_or_miss(pieces, True)
        yield Row("a", label, tuple(pieces), total)


def _mark_hit_or_miss(pieces: list[Piece], hit: bool) -> list[Piece]:
    """Return the pieces with the dice that stand lit for a hit, and dimmed for a miss."""
    return [
        replace(piece, mark="lit" if hit else "dim")
        if piece.source and piece.mark == "plain"
        else piece
        for piece in pieces
    ]


def _one_test_pieces(rolled: Rolled, unthrown: Iterator[int]) -> list[Piece]:
    """The pieces of one of many tests that share a row, with a caption for its arithmetic."""
    dice = [piece for piece in Layout(rolled, unthrown).pieces if piece.source]
    dice[0] = replace(dice[0], lead="")
    if not rolled.settled:
        return dice
    caption = f"{figure(rolled.total)} {'hit' if rolled.outcome else 'miss'}"
    return _mark_hit_or_miss([*dice[:-1], replace(dice[-1], caption=caption)], bool(rolled.outcome))


def _verdict(part: Part, rolls: list[Rolled]) -> str:
    expression, first = part.expression, rolls[0]
    if not part.repeats:
        passed = f"{'Success' if first.outcome else 'Failure'}: " if expression.tests else ""
        return passed + _result(first)
    outcomes = [rolled.outcome for rolled in rolls]
    if expression.tests:
        return hits(sum(outcomes))
    each = figures(outcomes) + " hits" * bool(expression.counts)
    return each if len(each) <= _VERDICT_LENGTH and len(rolls) > 1 else _in_all(part, outcomes)


def _in_all(part: Part, outcomes: list[int]) -> str:
    return f"{(hits if part.expression.counts else figure)(sum(outcomes))} in all"


def _reason(part: Part, rolls: list[Rolled], room: int) -> str:
    if not part.repeats:
        return working(rolls[0], room)
    if part.expression.tests:
        hit = [rolled.total for rolled in rolls if rolled.outcome]
        missed = [rolled.total for rolled in rolls if not rolled.outcome]
        workings = [hit_and_missed(hit, missed), f"{len(hit)} of {len(rolls)} hit"]
    else:
        outcomes = [rolled.outcome for rolled in rolls]
        whole = _in_all(part, outcomes)
        workings = [f"{whole}, from {figure(min(outcomes))} to {figure(max(outcomes))}", whole]
    return fullest_working(notation(part), workings, room)


def _next_throw(dice: list[RolledDie]) -> tuple[str, str]:
    """Why these dice are thrown again."""
    exploding = sum(die.explodes for die in dice)
    each = all(die.pool.explodes == "!each" for die in dice)
    then = "counts as a new die" if each else "adds to itself"
    if len(dice) > 1:
        if exploding == len(dice):
            return f"{len(dice)} dice explode", f"Each is thrown again, and {then}"
        why = "Some explode, and some are rerolled" if exploding else "The new faces replace them"
        return f"{len(dice)} dice are thrown again", why
    face = figure((dice[0].faces or dice[0].rerolled)[-1])
    article = "An" if face.startswith("8") or face in ("11", "18") else "A"
    if exploding:
        return f"{article} {face} explodes", f"It is thrown again, and {then}"
    return f"{article} {face} is rerolled", "The new face replaces it"
