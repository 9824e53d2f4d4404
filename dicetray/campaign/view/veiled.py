"""The dice that the players see in a roll that has a veiled foe in it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from dicetray.campaign.state import State
from dicetray.mechanics import Check, Contest, Done
from dicetray.mechanics.games import FormulaCheck, Several
from dicetray.mechanics.proof import Piece, Row
from dicetray.mechanics.steps import Answers
from dicetray.mechanics.words import clip

_BLANKS = 2  # whatever the real number of dice


def blank_dice(side: str, row: int = 0) -> tuple[Piece, ...]:
    """The faceless dice that stand for all the dice of one row."""
    return tuple(Piece("d20", side, None, (-1 - row, n), blank=True) for n in range(_BLANKS))


def veiled_rows(
    state: State, sides: Mapping[str, int], check: Check, answers: Answers = ()
) -> tuple[Row, ...]:
    """A row for each person who throws dice: blanks if they are veiled, and else their own."""
    hands: dict[int, list[Row]] = {}
    veiled = {who for who in sides.values() if state.is_veiled(who)}
    for hand, target_side in _own_hands(check, answers):
        if who := sides.get(hand.side):
            hands.setdefault(who, []).append(hand)
            if sides.get(target_side) in veiled:
                veiled.add(who)
    rows = []
    rollers_first = sorted(hands.items(), key=lambda pair: pair[1][0].side.startswith("b"))
    for place, (who, own) in enumerate(rollers_first):
        row = Row(own[0].side, clip(state.characters[who].name), blank_dice(own[0].side, place))
        rows.append(row if who in veiled else _with_hands(row, own, place))
    return tuple(rows)


def _own_hands(check: Check, answers: Answers) -> Iterator[tuple[Row, str]]:
    """Each side's dice, with nothing of the other sides in their marks or their words.

    With each comes the side whose numbers could be worked out from those dice, if there is one.
    """
    if isinstance(check, Several):
        attempts = zip(check.members, check.member_answers(answers), strict=True)
        for n, (member, own) in enumerate(attempts, 1):
            sides = {"a": str(n), "b": f"b{n}", "": ""}
            for hand, target_side in _own_hands(member, own):
                if answers and hand.side == "a":
                    hand = replace(hand, total=_own_result(member, own) or hand.total)
                yield replace(hand, side=sides[hand.side]), sides[target_side]
        return
    for row in check.proof(answers).rows:
        if isinstance(check, FormulaCheck):
            yield row, "b" if check.shows_target_numbers() else ""
        else:  # a mark says how a die compared with another side's, and a coin that they tied
            dice = (one for one in row.pieces if one.name != "coin")
            pieces = tuple(Piece(one.name, one.side, one.value, one.source) for one in dice)
            total = row.total if isinstance(check, Contest) else ""
            yield Row(row.side, row.label, pieces, total, row.detail), ""


def _own_result(member: Check, answers: Answers) -> str:
    """Whether one of several attempts won, which the verdict only counts."""
    step = member.next_step(answers)
    if isinstance(member, Contest) and isinstance(step, Done):
        return "Yes" if member.wins(step.outcome) else "No"
    return step.outcome if isinstance(step, Done) and isinstance(step.outcome, str) else ""


def _with_hands(row: Row, hands: list[Row], place: int) -> Row:
    """One person's hands in their row. The dice are numbered afresh: gaps would count the foes'."""
    pieces = [
        replace(piece, lead="|") if n and not k else piece
        for n, hand in enumerate(hands)
        for k, piece in enumerate(hand.pieces)
    ]
    own = tuple(
        replace(piece, side=row.side, source=piece.source and (place, n))
        for n, piece in enumerate(pieces)
    )
    details = {hand.detail for hand in hands}
    total = hands[0].total if len(hands) == 1 else ""
    return replace(row, pieces=own, total=total, detail=details.pop() if len(details) == 1 else "")
