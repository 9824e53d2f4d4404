"""The table as one audience may see it. What they may not know is absent, so cannot leak."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction

from dicetray.mechanics import Check, Choice, Option, RuleError
from dicetray.mechanics.forecast import Forecast, View
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.proof import Piece, Proof
from dicetray.table.commands.rolling import COPIED_HAND_OVER, who_rolls
from dicetray.table.log.entry import Entry
from dicetray.table.modes import setup_of
from dicetray.table.state import Settings, State
from dicetray.table.table import Table

_OLD_RULE = "The rules have been corrected since this roll, so its odds are not shown."


class Audience(Enum):
    """Who is looking."""

    GM = auto()
    PLAYERS = auto()


@dataclass(frozen=True)
class Tint:
    """Which colour someone wears: one of the roster's own, or else one of the strangers'."""

    own: bool
    number: int
    foe: bool = False


@dataclass(frozen=True)
class RollView:
    """A roll that is made, or is about to be."""

    proof: Proof
    odds: Forecast | Check | str  # as they were shown, or what to work them out from, or why not
    tints: Mapping[str, Tint] = field(default_factory=dict)  # by side
    why: str = ""  # it cannot be rolled
    entry: Entry | None = None  # once it is made
    rolled: Outcome | None = None
    chance: Fraction | None = None  # of that outcome, if it was kept
    blank: bool = False  # its faces are hidden
    odds_tints: Mapping[str, Tint] | None = None  # if they are not the tray's


@dataclass(frozen=True)
class Offer:
    """A hand-over, as its player sees it."""

    name: str
    stakes: str
    may_roll: bool
    over: str  # what is said once there is nothing left to do
    facing: int


@dataclass(frozen=True)
class TableView:
    """All that a screen needs for its tray, its odds and the controls on them."""

    roll: RollView
    bars: View
    settings: Settings
    choice: tuple[Option, ...]
    offer: Offer | None
    picked: bool
    is_last: bool  # whether the roll in the tray can be redone


@dataclass(frozen=True)
class ThrowView:
    """The throws that a command has just made: what each threw, and the tray after it."""

    before: RollView | None
    stages: Sequence[tuple[list[Piece], RollView]]


def tints(state: State, people: Sequence[int]) -> list[Tint]:
    """Those who have left the round keep their turn, so that nobody changes colour in it."""
    in_round = [entrant.who for entrant in state.countdown.entrants] if state.countdown else []
    everyone = {who: state.characters[who] for who in (*in_round, *people)}
    strangers = [who for who, one in everyone.items() if one.foe or not one.listed]
    return [
        Tint(False, strangers.index(who), not everyone[who].is_player)
        if who in strangers
        else Tint(True, everyone[who].colour)
        for who in people
    ]


def side_tints(state: State, sides: Mapping[str, int]) -> dict[str, Tint]:
    return dict(zip(sides, tints(state, list(sides.values())), strict=True))


def view(table: Table, audience: Audience) -> TableView:
    state, entry, waiting = table.state, table.shown(), table.waiting()
    for_gm = audience is Audience.GM
    if entry:
        roll = roll_view(state, entry, open_to_them=for_gm and table.tray.peeking)
    else:
        roll = _next_roll(state)
    asked = waiting and not table.hand_over_is_copy() and (waiting == entry or not state.hand_over)
    step = waiting.roll.step if asked and waiting and waiting.roll else None
    choice = step.options if isinstance(step, Choice) else ()
    picked = for_gm and table.tray.picked and entry is not None
    is_last = bool(for_gm and entry and state.last and state.last.roll == entry.id)
    return TableView(roll, state.view, state.settings, choice, _offer(table), picked, is_last)


def roll_view(state: State, entry: Entry, open_to_them: bool = False) -> RollView:
    colours = side_tints(state, entry.sides)
    if entry.hidden and not open_to_them:
        entry, check = entry.masked(), entry.check
        rows = check.proof(()).rows if check else ()
        proof = Proof(rows, entry.verdict, "only the GM may look")
        return RollView(proof, check or _OLD_RULE, colours, entry=entry, blank=True)
    shown = entry.shown
    odds = shown.forecast or (entry.roll.check if entry.roll else _OLD_RULE)
    return RollView(shown.proof, odds, colours, "", entry, shown.settled, shown.chance)


def throw_view(table: Table, audience: Audience, first: int) -> ThrowView:
    """`first` is the first of the roll's answers that is new."""
    whole = view(table, audience).roll
    roll = whole.entry.roll if whole.entry else None
    if whole.blank or not roll:  # one throw of blanks: even a second throw would tell something
        pieces = [piece for row in whole.proof.rows for piece in row.pieces if piece.source]
        return ThrowView(None, [(pieces, whole)] if pieces else [])

    def after(answers: int) -> RollView:
        return replace(whole, proof=roll.check.proof(roll.answers[:answers]), rolled=None)

    thrown = ((stage, roll.landed(stage)) for stage in range(first, len(roll.answers)))
    stages = [(pieces, after(stage + 1)) for stage, pieces in thrown if pieces]
    stages[-1:] = [(pieces, whole) for pieces, _ in stages[-1:]]
    return ThrowView(after(first) if first else None, stages)


def _next_roll(state: State) -> RollView:
    setup, why = setup_of(state), ""
    check: Check | None
    try:
        check = setup.check(state)
    except RuleError as error:
        check, why = setup.preview(state), str(error)
    if standing := setup.standing(state):
        # The bars are those of the next draw, whose sides may not be this round's.
        return RollView(
            standing[0],
            why or check or "",
            side_tints(state, standing[1]),
            odds_tints=side_tints(state, setup.sides()),
        )
    if not check:
        return RollView(Proof((), reason=why), "The odds will show here.", why=why)
    return RollView(
        setup.worded(check.proof(()), state),
        check,
        side_tints(state, who_rolls(state, setup)[1]),
        why,
    )


def _offer(table: Table) -> Offer | None:
    state, hand_over = table.state, table.state.hand_over
    if not hand_over:
        return None
    name = state.characters[hand_over.who].name if hand_over.who else ""
    over = f"{'Backed out' if hand_over.backed_out else 'Done'}. Pass the screen back to the GM."
    if table.hand_over_is_copy():
        return Offer(name, hand_over.stakes, False, COPIED_HAND_OVER, state.facing)
    may_roll = not (hand_over.roll or hand_over.backed_out)
    return Offer(name, hand_over.stakes, may_roll, over, state.facing)
