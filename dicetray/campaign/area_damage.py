"""Area damage: one throw of loose dice for everyone who has just rolled a save, as for a fireball.

Its request follows the save, and has a lead for each who rolled it.
"""

from dataclasses import replace

from dicetray.campaign.request import DICE, NO_GAME, Lead, Request
from dicetray.campaign.state import State
from dicetray.mechanics import Dice, Roll, RuleError
from dicetray.mechanics.games.several import list_with_counts
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.words import short_name

AREA_DAMAGE = "Area damage"
_SAVED = "saved"


def area_lead(who: int, saved: bool) -> Lead:
    return Lead(DICE, who, choices={_SAVED: saved})


def is_area_damage(request: Request) -> bool:
    return (request.game, request.roll) == (NO_GAME, DICE) and bool(request.leads)


def area_dice(text: str) -> Dice:
    """The check for the damage. Raises RuleError unless the dice come to one total."""
    if not text.strip():
        raise RuleError("Tap the dice of the area damage, or type them: 8d6")
    first, *others = read(text)
    if others or first.repeats or first.expression.tests:
        raise RuleError("Area damage is one total, such as 8d6 or 4d6 + 2d8.")
    return Dice(text)


def damage_taken(request: Request, total: int) -> dict[int, int]:
    """The damage to each person. A group has one tally, which shows the worst that any took."""
    taken: dict[int, int] = {}
    for lead in request.leads:
        amount = total // 2 if lead.choices[_SAVED] else total
        taken[lead.roller] = max(amount, taken.get(lead.roller, 0))
    return taken


def area_proof(state: State, request: Request, roll: Roll) -> Proof:
    """The dice under their name. Once they land, the verdict says who takes all, and who half."""
    proof = roll.check.proof(roll.answers)
    proof = replace(proof, rows=tuple(replace(row, label=AREA_DAMAGE) for row in proof.rows))
    if roll.outcome is None:
        return proof
    failed, saved = (_names(state, request, saved) for saved in (False, True))
    whole = max(int(roll.outcome), 0)
    half = whole // 2
    if not saved:
        return replace(proof, verdict=f"{whole} damage", reason=f"to {failed}")
    if not failed:
        return replace(proof, verdict=f"{half} damage", reason=f"half of {whole}, to {saved}")
    reason = f"{whole} to {failed} · {half} to {saved}"
    return replace(proof, verdict=f"{whole} damage, {half} if saved", reason=reason)


def _names(state: State, request: Request, saved: bool) -> str:
    people = (one.roller for one in request.leads if one.choices[_SAVED] == saved)
    return list_with_counts([short_name(state.characters[who].name) for who in people])
