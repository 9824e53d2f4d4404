"""The dice of several attempts, as they lie in rows on the felt."""

from collections.abc import Sequence
from dataclasses import replace

from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game_contest import GameContest
from dicetray.mechanics.games.members import Member, roller_of, side_of, wins_amounts
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.proof import BONUS, Piece, Row
from dicetray.mechanics.steps import Answers
from dicetray.mechanics.words import clip, short_name

_MAX_NAMED_ROWS = 3  # with more people than this, their dice share a row and carry their names


def member_row(
    member: Member, n: int, answers: Answers, starts: list[int], outcome: Outcome | None
) -> Row:
    """One member's dice, followed by any that oppose them, and how it ended."""
    is_formula = isinstance(member, FormulaCheck)
    has_only_total = isinstance(member, FormulaCheck) and not member.rule.outcomes
    mine, *theirs = member.proof(answers).rows or (Row("a", "", (), detail="cannot try"),)
    against = [piece for row in theirs for piece in row.pieces]
    pieces = [*mine.pieces, *_with_leads(against, first="v", others="")]
    total, detail = mine.total if has_only_total else "", mine.detail
    if outcome is not None and not has_only_total:
        total = str(outcome) if is_formula else "Yes" if member.wins(outcome) else "No"
        if isinstance(member, GameContest) and wins_amounts(member) and member.wins(outcome):
            total = member.wording.amount(int(outcome))
    if isinstance(member, GameContest):
        detail = f"{member.a} DP v {short_name(member.names[1])}"
    if not is_formula:
        pieces = [replace(piece, caption="") for piece in pieces]
    placed = tuple(_place(piece, n, starts) for piece in pieces)
    return Row(str(n + 1), clip(roller_of(member)), placed, total, detail)


def share_rows(
    roll_name: str,
    formulas: Sequence[FormulaCheck],
    rows: list[Row],
    own: Sequence[Answers],
    outcomes: Sequence[Outcome | None],
) -> list[Row]:
    """Fewer rows, in which a caption under each member's dice stands for its arithmetic."""
    dice = [[piece for piece in row.pieces if piece.name != BONUS] for row in rows]
    if not all(dice) or (len(rows) <= _MAX_NAMED_ROWS + 1 and max(map(len, dice)) > 1):
        return rows
    one_row = len({row.label for row in rows}) > _MAX_NAMED_ROWS
    picks_differ = len({one.picked for one in formulas}) > 1
    is_split = len({one.target for one in formulas}) > 1  # its rows have little room
    shared: list[Row] = []
    for one, row, pieces, answers, outcome in zip(formulas, rows, dice, own, outcomes, strict=True):
        picked = () if picks_differ or is_split else one.picked
        if one_row:
            name, heading = one.roller, Row("a", roll_name, (), detail=" · ".join(picked))
        else:
            name = one.picked[0] if picks_differ and one.picked else ""
            title = f"{roll_name} v {short_name(one.target)}" if one.target else roll_name
            heading = Row(row.side, row.label, (), detail=" · ".join((title, *picked)))
        if not shared or (shared[-1].label, shared[-1].detail) != (
            heading.label,
            heading.detail,
        ):
            shared.append(heading)
        total = None if outcome is None else one.total(answers)
        more = (_judge(die, one, outcome) for die in _with_caption(pieces, name, total))
        shared[-1] = replace(shared[-1], pieces=(*shared[-1].pieces, *more))
    return shared


def _with_leads(dice: Sequence[Piece], first: str, others: str) -> list[Piece]:
    """The dice with a sign before each. A die that was dropped has none, as it is not added."""
    counted = [place for place, die in enumerate(dice) if die.mark != "dim"]
    return [
        replace(die, lead=others if place in counted[1:] else "" if place else first)
        for place, die in enumerate(dice)
    ]


def _with_caption(dice: Sequence[Piece], name: str, total: int | None) -> list[Piece]:
    """One member's dice, with its name under the last, and its total unless a lone die shows it."""
    caption = clip(name, 10)
    if total is not None and [total] != [die.value for die in dice]:
        caption = f"{caption} = {figure(total)}".strip()
    *others, last = (replace(die, caption="") for die in _with_leads(dice, first="", others="+"))
    return [*others, replace(last, caption=caption)]


def _judge(die: Piece, member: FormulaCheck, outcome: Outcome | None) -> Piece:
    """A die that stands is lit if its member won, and dim if it lost."""
    if not isinstance(outcome, str) or die.mark == "dim":
        return die
    return replace(die, mark="lit" if member.wins(outcome) else "dim")


def _place(piece: Piece, member: int, starts: list[int]) -> Piece:
    source = piece.source and (piece.source[0], starts[piece.source[0]] + piece.source[1])
    return replace(piece, side=side_of(piece.side, member), source=source, place=None)
