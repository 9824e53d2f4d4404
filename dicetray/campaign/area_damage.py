"""Area damage: one throw of loose dice for everyone who has just rolled a save, as for a fireball.

Its request follows the save, and has a lead for each who rolled it.
"""

from collections.abc import Iterable
from dataclasses import replace

from dicetray.campaign.characters import GM
from dicetray.campaign.request import DICE, NO_GAME, Lead, Request, dice_request
from dicetray.campaign.scene import Wound
from dicetray.campaign.state import State
from dicetray.mechanics import Dice, Roll, RuleError
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.words import list_with_counts, short_name

AREA_DAMAGE = "Area damage"
_SAVED = "saved"


def area_lead(who: int, saved: bool) -> Lead:
    """One person's part in area damage. The roll that it names is the tray's own loose dice."""
    return Lead(DICE, who, choices={_SAVED: saved})


def offers_area_damage(leads: Iterable[Lead], name: str) -> bool:
    """Whether the leads with this name are area damage. A game may call a roll Dice too."""
    return name == DICE and any(one.roll == DICE and _SAVED in one.choices for one in leads)


def is_area_damage(request: Request) -> bool:
    return request.is_loose_dice and bool(request.leads)


def area_request(state: State, save: Request) -> Request:
    """The loose dice to begin with. Against the players they are a foe's, and may be veiled."""
    against_players = all(state.characters[who].is_player for who in save.rollers)
    foes = filter(state.is_in_play, (GM, *save.targets) if against_players else ())
    veiled = next(filter(state.is_veiled, foes), None)
    last = state.habits.last_in(NO_GAME, DICE)
    if last and not veiled and any(map(state.is_veiled, last.rollers)):
        last = None  # a veiled foe's dice must not be laid out in the open
    return dice_request(last.text("text") if last else "", veiled)


def as_area_dice(area: Request, dice: Request) -> Request:
    """The area damage with other dice. Their owner and their secrecy come with them."""
    return replace(
        area,
        choices={"text": dice.text("text")},
        rollers=dice.rollers or area.rollers,
        secret=area.secret or dice.secret,
    )


def area_dice(text: str) -> Dice:
    """The check for the damage. Raises RuleError unless the dice come to one total."""
    if not text.strip():
        raise RuleError("Tap the dice of the area damage, or type them: 8d6")
    first, *others = read(text)
    if others or first.repeats or first.expression.tests:
        raise RuleError("Area damage is one total, such as 8d6 or 4d6 + 2d8.")
    return Dice(text)


def area_wounds(state: State, request: Request, total: int, roll: int) -> dict[int, Wound]:
    """The wound of each foe. A group has one tally, which shows the worst that any took."""
    wounds = {}
    for band in state.scene.bands:
        saves = [one.choices[_SAVED] for one in request.leads if one.roller == band.who]
        if amounts := [total // 2 if saved else total for saved in saves]:
            to_all = min(amounts) if len(amounts) >= band.standing else 0
            wounds[band.who] = Wound(roll, max(amounts), to_all)
    return wounds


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
