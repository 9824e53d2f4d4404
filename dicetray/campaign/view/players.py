"""What the players may know. `players_know` alone decides it, for every screen and every text.

Their view starts from nothing, and what is public is added to it. Nothing is removed from the GM's
view, so a new field or a new kind of roll is hidden until it is added here.
"""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from dicetray.campaign.inputs import members_of
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.secrets import bare_entry
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import Request
from dicetray.campaign.state import State
from dicetray.campaign.view.colours import side_tints
from dicetray.campaign.view.rolls import RollView, whole_view
from dicetray.campaign.wording import sentence_of
from dicetray.mechanics import Check, Contest, Roll, RuleError
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.games import FormulaCheck, Several, results
from dicetray.mechanics.proof import Mark, Piece, Proof, Row
from dicetray.mechanics.tables import TableRoll
from dicetray.mechanics.words import clipped, named

_SECRET, _VEILED = "The odds are secret.", "The odds are veiled."
_UNROLLED_ROWS = "Only the GM sees the other rows."
_BLANKS = 2  # whatever the real number of dice


class Known(Enum):
    """How much of a roll the players may know."""

    NOTHING = auto()  # it is secret
    VERDICT = auto()  # a veiled foe is in it: they get the names, their own dice and the verdict
    ROLLED_ROW = auto()  # it is on a table, whose other rows are the GM's
    EVERYTHING = auto()


def players_know(state: State, subject: Entry | Request) -> Known:
    """The one decision of what the players may know about a stored roll, or about a request."""
    if subject.hidden if isinstance(subject, Entry) else subject.secret:
        return Known.NOTHING
    check, sides = (
        (None, subject.sides) if isinstance(subject, Entry) else _outline(state, subject)[:2]
    )
    if any(map(state.is_veiled, sides.values())):
        return Known.VERDICT
    kind = subject.kind if isinstance(subject, Entry) else check and check.kind
    if kind not in (TableRoll.kind, Portal.kind):
        return Known.EVERYTHING
    check = subject.check if isinstance(subject, Entry) else check
    kept = state.table(check.name) if isinstance(check, TableRoll) else None
    is_open = isinstance(check, TableRoll) and kept and kept.open and kept.table == check.table
    return Known.EVERYTHING if is_open else Known.ROLLED_ROW


def players_view(state: State, subject: Entry | Request) -> RollView:
    """What the players see of a stored roll, or of a request that is not yet rolled."""
    entry = subject if isinstance(subject, Entry) else None
    match players_know(state, subject):
        case Known.NOTHING:
            return _secret_view(entry)
        case Known.VERDICT:
            return _veiled_view(state, entry, *_outline(state, subject))
        case Known.ROLLED_ROW:
            return _rolled_row_view(entry, _outline(state, subject)[0])
    # Nothing in it is hidden but its number, since a gap would betray a secret roll.
    return whole_view(state, replace(entry, id=0) if entry else subject)


def _outline(state: State, subject: Entry | Request) -> tuple[Check | None, dict[str, int], str]:
    """A roll's check, who is on its sides, and its sentence."""
    if isinstance(subject, Entry):
        return subject.check, subject.sides, subject.known.sentence
    try:
        plan = plan_for(state, subject)
    except RuleError:  # even a refusal may give a veiled foe's number
        try:
            people = [who for one in members_of(state, subject) for who in (one.roller, one.target)]
        except RuleError:
            people = list(subject.people)
        return None, {str(n): who for n, who in enumerate(people, 1) if who}, ""
    return plan.check, plan.sides, sentence_of(state, plan)


def _secret_view(entry: Entry | None) -> RollView:
    """Two blank dice, whatever was rolled and by whom."""
    rows = (Row("a", "", _blanks("a", 0)),)
    if not entry:
        return RollView(Proof(rows), _SECRET, blank=True)
    seen = replace(bare_entry(entry), id=0)
    return RollView(
        Proof(rows, seen.verdict, "only the GM may look"), _SECRET, entry=seen, blank=True
    )


def _rolled_row_view(entry: Entry | None, check: Check | None) -> RollView:
    """A table's dice and the row that came up, with no chart of the others."""
    if not entry:
        return RollView(check.proof(()) if check else Proof(()), _UNROLLED_ROWS)
    seen = replace(_public_heading(entry, entry.what), reason=entry.reason)
    return RollView(entry.shown.proof, _UNROLLED_ROWS, entry=seen)


def _veiled_view(
    state: State, entry: Entry | None, check: Check | None, sides: Mapping[str, int], sentence: str
) -> RollView:
    """Names, the verdict, and the dice of those who are not veiled. Each veiled foe has blanks."""
    rows: dict[int, Row] = {}
    source = entry.shown.proof if entry else check.proof(()) if check else Proof(())
    # With a formula, a player's own dice or total can be worked out from the target's numbers.
    telling = isinstance(check, FormulaCheck | Several) and _tells_of_target(check)
    marks = _marks(entry.roll) if entry and entry.roll and isinstance(check, Several) else {}
    for side, who in sides.items():
        name = clipped(state.characters[who].name)
        row = rows.get(who, Row(side, name, ()))
        if state.is_veiled(who) or telling:
            if _throws_dice(check, side):
                rows[who] = replace(
                    row, pieces=_blanks(row.side, len(rows)) if not row.pieces else row.pieces
                )
        elif pieces := _own_pieces(source, side, marks.get(side, "plain")):
            rows[who] = replace(
                row, pieces=(*row.pieces, *pieces), **_own_words(source, side, check)
            )
    if not entry:
        return RollView(
            Proof(tuple(rows.values())),
            _VEILED,
            side_tints(state, sides),
            blank=True,
            sentence=sentence,
        )
    names = [named(state.characters[who].name) for who in dict.fromkeys(sides.values())]
    seen = _public_heading(entry, sentence or (" v " if len(names) == 2 else ", ").join(names))
    proof = Proof(tuple(rows.values()), entry.verdict, "", source.winner)
    tints = side_tints(state, sides)
    return RollView(proof, _VEILED, tints, entry=seen, blank=True, sentence=sentence)


def _tells_of_target(check: FormulaCheck | Several) -> bool:
    formulas = check.formulas if isinstance(check, Several) else (check,)
    return any(one.shows_target_numbers() for one in formulas)


def _throws_dice(check: Check | None, side: str) -> bool:
    """Whether a side has dice at all. The target of a formula has none."""
    contests = isinstance(check, Contest) or (isinstance(check, Several) and check.contests)
    return bool(contests) or not (check and side.startswith("b"))


def _marks(roll: Roll) -> dict[str, Mark]:
    """Which of several rollers won, as the verdict is the count of them."""
    return {str(n): "lit" if one.won else "dim" for n, one in enumerate(results(roll), 1)}


def _own_pieces(proof: Proof, side: str, mark: Mark) -> tuple[Piece, ...]:
    """One side's dice as they fell. Their marks, and a tie's coin or reroll, tell of the others."""
    pieces = [
        one for row in proof.rows for one in row.pieces if one.side == side and one.name != "coin"
    ]
    place = int(side.removeprefix("b") or 0) if side != "a" else 0
    return tuple(
        Piece(one.name, side, one.value, one.source and (2 * place + side.startswith("b"), n), mark)
        for n, one in enumerate(pieces)
    )


def _own_words(proof: Proof, side: str, check: Check | None) -> dict[str, str]:
    """A lone roller's total, and in a contest their own sum."""
    row = next((one for one in proof.rows if one.side == side), None)
    if row and isinstance(check, Contest):
        return {"total": row.total, "detail": row.detail}
    return {"total": row.total} if row and isinstance(check, FormulaCheck) else {}


def _blanks(side: str, row: int) -> tuple[Piece, ...]:
    return tuple(Piece("d20", side, None, (-1 - row, n), blank=True) for n in range(_BLANKS))


def _public_heading(entry: Entry, what: str) -> Entry:
    """A roll's time, flags and verdict, under new words, with none of its set-up or faces."""
    seen = Entry(0, entry.time, "", entry.stakes, entry.seeded, False, entry.struck, what)
    return replace(seen, verdict=entry.verdict)
