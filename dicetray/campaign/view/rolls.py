"""One roll as an audience may see it: before it is made, in the air, and afterwards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from dicetray.campaign.commands.rolling import who_rolls
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.modes import setup_of
from dicetray.campaign.state import State
from dicetray.campaign.view.audience import Audience, concealed, veiled_sides
from dicetray.campaign.view.colours import Tint, side_tints
from dicetray.mechanics import Check, RuleError
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.proof import Piece, Proof
from dicetray.mechanics.words import clipped, named

_OLD_RULE = "The rules have been corrected since this roll, so its odds are not shown."
_VEILED = "The odds are veiled."
_SECRET = "The odds are secret."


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
    blank: bool = False  # some of its faces are hidden
    odds_tints: Mapping[str, Tint] | None = None  # if they are not the tray's


@dataclass(frozen=True)
class ThrowView:
    """The throws that a command has just made: what each threw, and the tray after it."""

    before: RollView | None
    stages: Sequence[tuple[list[Piece], RollView]]


def roll_view(state: State, entry: Entry, audience: Audience = Audience.GM) -> RollView:
    colours = side_tints(state, entry.sides)
    number = 0 if audience is Audience.PLAYERS else entry.id  # a gap would betray a private roll
    if entry.hidden and audience is not Audience.GM_ALONE:
        proof = _secret(state, entry.check, entry.sides)
        bare = replace(_bare(entry, number, "Secret roll"), verdict="Hidden")
        proof = replace(proof, verdict=bare.verdict, reason="only the GM may look")
        return RollView(proof, _SECRET, colours, entry=bare, blank=True)
    shown = entry.shown
    if veiled := veiled_sides(state, entry.sides, audience):
        proof = concealed(shown.proof, veiled, _die(entry.check))
        names = " v " if len(entry.sides) == 2 else ", "
        what = names.join(named(state.characters[who].name) for who in entry.sides.values())
        bare = replace(_bare(entry, number, what), verdict=entry.verdict)
        return RollView(
            _named(proof, state, entry.sides, veiled), _VEILED, colours, entry=bare, blank=True
        )
    odds = shown.forecast or (entry.roll.check if entry.roll else _OLD_RULE)
    seen = entry if number else replace(entry, id=0)
    return RollView(shown.proof, odds, colours, "", seen, shown.settled, shown.chance)


def next_roll_view(state: State, audience: Audience) -> RollView:
    setup, why = setup_of(state), ""
    check: Check | None
    try:
        check = setup.check(state)
    except RuleError as error:
        check, why = setup.preview(state), str(error)
    standing, rolling = setup.standing(state), who_rolls(state, setup)[1]
    proof, sides = standing or (setup.worded(check.proof(()), state) if check else None, rolling)
    colours = side_tints(state, sides)
    veiled = veiled_sides(state, sides, audience)
    if veiled or veiled_sides(state, rolling, audience):  # even a refusal may give their number
        proof = _named(concealed(proof or Proof(()), veiled, _die(check)), state, sides, veiled)
        return RollView(proof, _VEILED, colours, blank=True)
    if not proof:
        return RollView(Proof((), reason=why), "The odds will show here.", why=why)
    if state.secret and audience is not Audience.GM_ALONE and proof.rows:
        return RollView(_secret(state, check, sides), _SECRET, colours, why, blank=True)
    # A round's bars are those of the next draw, whose sides may not be this round's.
    return RollView(proof, check or why, colours, why, odds_tints=side_tints(state, rolling))


def throws_of(whole: RollView, first: int) -> ThrowView:
    """The roll's throws, from its `first` new answer on."""
    roll = whole.entry.roll if whole.entry else None
    if whole.blank or not (roll and whole.entry):  # one throw: even a second would tell something
        pieces = [piece for row in whole.proof.rows for piece in row.pieces if piece.source]
        return ThrowView(None, [(pieces, whole)] if pieces else [])

    def after(answers: int) -> RollView:
        return replace(whole, proof=roll.check.proof(roll.answers[:answers]), rolled=None)

    by_hand = whole.entry.by_hand()
    thrown = ((stage, roll.landed(stage)) for stage in range(first, len(roll.answers)))
    stages = [
        ([piece for piece in pieces if piece.source not in by_hand], after(stage + 1))
        for stage, pieces in thrown
        if pieces
    ]
    stages[-1:] = [(pieces, whole) for pieces, _ in stages[-1:]]
    return ThrowView(after(first) if first else None, stages)


def _die(check: Check | None) -> str:
    return check.blank_die if check else Check.blank_die


def _secret(state: State, check: Check | None, sides: Mapping[str, int]) -> Proof:
    proof = check.proof(()) if check else Proof(())
    everyone = {piece.side for row in proof.rows for piece in row.pieces}
    return _named(concealed(proof, everyone, _die(check)), state, sides, everyone)


def _named(proof: Proof, state: State, sides: Mapping[str, int], hidden: Collection[str]) -> Proof:
    """A hidden side's label may be its notation, so it becomes their name, or nothing."""
    names = {side: clipped(state.characters[who].name) for side, who in sides.items()}
    rows = (
        replace(row, label=names.get(row.side, "")) if row.side in hidden else row
        for row in proof.rows
    )
    return replace(proof, rows=tuple(rows))


def _bare(entry: Entry, number: int, what: str) -> Entry:
    """What is left of a roll without its set-up, its faces and its result."""
    return Entry(
        number, entry.time, entry.who, entry.stakes, entry.seeded, entry.hidden, entry.struck, what
    )
