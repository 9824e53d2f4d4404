"""One roll with nothing hidden: before it is made, in the air, and afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from msgspec import Struct

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import Request
from dicetray.campaign.state import State
from dicetray.campaign.view.colours import Tint, side_tints
from dicetray.campaign.wording import sentence_of, worded_proof
from dicetray.mechanics import Check, Dice, NotationError, Roll, RuleError
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.proof import Piece, Proof

_OLD_RULE = "The rules have been corrected since this roll, so its odds are not shown."
_NO_ODDS = "The odds will show here."
_UNCLEAR = "Which do you mean?"
_LONGEST_TAIL = 8  # of unfinished notation, such as ` + 2d`


@dataclass(frozen=True)
class RollView:
    """A roll that is made, or is about to be."""

    proof: Proof
    odds: Forecast | Check | str  # as they were shown, or what to work them out from, or why not
    tints: Mapping[str, Tint] = field(default_factory=dict)  # by side
    why: str = ""  # it cannot be rolled
    entry: Entry | None = None  # once it is made; for the players, with no number
    rolled: Outcome | None = None
    chance: Fraction | None = None  # of that outcome, if it was kept
    blank: bool = False  # whether some of its faces are hidden
    sentence: str = ""  # who does what to whom


class ThrowView(Struct, frozen=True):
    """The throws that a command has just made: what each threw, and the tray after it."""

    before: RollView | None
    stages: Sequence[tuple[list[Piece], RollView]]


def whole_view(state: State, subject: Entry | Request) -> RollView:
    """All that there is to see of a stored roll, or of a request."""
    if isinstance(subject, Entry):
        shown, tints = subject.shown, side_tints(state, subject.sides)
        odds = shown.forecast or (subject.roll.check if subject.roll else _OLD_RULE)
        view = RollView(shown.proof, odds, tints, "", subject, shown.settled, shown.chance)
        return replace(view, sentence=subject.typed_facts.sentence)
    try:
        plan = plan_for(state, subject)
    except RuleError as error:
        if isinstance(error, NotationError) and error.readings:
            return RollView(Proof((), reason=_UNCLEAR), _NO_ODDS, why=_UNCLEAR)
        if isinstance(error, NotationError) and (dice := _dice_so_far(state, subject)):
            return RollView(dice.proof(()), dice, why=str(error))
        return RollView(Proof((), reason=str(error)), _NO_ODDS, why=str(error))
    proof, tints = worded_proof(state, plan, Roll(plan.check, ())), side_tints(state, plan.sides)
    return RollView(proof, plan.odds, tints, sentence=sentence_of(state, plan))


def _dice_so_far(state: State, request: Request) -> Dice | None:
    """The dice of half-typed notation, which stay between two keys rather than flash away."""
    text = request.text("text") if request.is_loose_dice else ""
    for cut in range(min(_LONGEST_TAIL, len(text))):
        try:
            return Dice(text[: len(text) - cut], view=state.view)
        except NotationError as error:
            if not error.unfinished:
                break
    return None


def throws_of(whole: RollView, first: int) -> ThrowView:
    """A roll's throws, from its `first` new answer on."""
    roll = whole.entry.roll if whole.entry else None
    if whole.blank or not (roll and whole.entry):  # one throw: even a second would tell something
        pieces = [piece for row in whole.proof.rows for piece in row.pieces if piece.source]
        return ThrowView(None, [(pieces, whole)] if pieces else [])

    def after(answers: int) -> RollView:
        return replace(whole, proof=roll.check.proof(roll.answers[:answers]), rolled=None)

    by_hand = whole.entry.by_hand()
    thrown = ((stage, roll.pieces_at(stage)) for stage in range(first, len(roll.answers)))
    stages = [
        ([piece for piece in pieces if piece.source not in by_hand], after(stage + 1))
        for stage, pieces in thrown
        if pieces
    ]
    stages[-1:] = [(pieces, whole) for pieces, _ in stages[-1:]]
    return ThrowView(after(first) if first else None, stages)
