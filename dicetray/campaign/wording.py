"""A roll in table talk: who does what to whom."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from dicetray.campaign.area_damage import AREA_DAMAGE, area_proof, is_area_damage
from dicetray.campaign.plan import Plan
from dicetray.campaign.state import State
from dicetray.campaign.winnings import ANY
from dicetray.mechanics import Check, Contest, Door, Roll, Skill
from dicetray.mechanics.games import FormulaCheck, Several
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.mechanics.games.turn_order import TurnOrder
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.words import count, short_name

_MOST_NAMED = 3


def sentence_of(state: State, plan: Plan) -> str:
    """Who does what to whom, such as "Dwarf attacks Ogre". It holds none of anyone's numbers."""
    if is_area_damage(plan.request):
        return f"{AREA_DAMAGE} to {_names(state, (one.roller for one in plan.request.leads))}"
    if not (roll := plan.roll):
        return ""
    rollers = _names(state, (one.roller for one in plan.members))
    if roll.rule in INITIATIVE_RULES or not rollers:
        return roll.name
    # The GM stands in for the other side of a plain contest, but is nobody's target.
    named_targets = (
        one.target
        for one in plan.members
        if one.target and (roll.keeps == ANY or not state.characters[one.target].is_stand_in)
    )
    band = state.scene.band(plan.roller) if plan.roller else None
    several = not plan.roller or (band and band.standing > 1 and len(plan.members) > 1)
    if several and plan.roller and not rollers.endswith("s"):  # no plural is guessed for a name
        rollers, several = f"{rollers} group", False
    verb = _plural(roll.says) if several or _is_plural(state, plan.roller) else roll.says
    if isinstance(plan.check, Several | Skill) and roll.rule == "skill":  # "Thief tries Search"
        return f"{rollers} {verb} {short_name(plan.check.name)}"
    if targets := _names(state, named_targets):
        return f"{rollers} {verb} {targets}"
    return f"{rollers} {re.sub(r' (against|at|on|to)$', '', verb)}"


def title_of(state: State, plan: Plan) -> str:
    """What the log says was rolled: the sentence, and what it was rolled with."""
    if is_area_damage(plan.request):
        return f"{sentence_of(state, plan)} · {plan.check.title()}"
    if not plan.roll or plan.roll.rule in (*INITIATIVE_RULES, "portal"):
        return plan.check.title()
    sentence, particulars = sentence_of(state, plan), _particulars(plan.check)
    if isinstance(plan.check, Skill):
        return f"{sentence}, {plan.check.size_in_words(plan.check.classic)}"
    return " · ".join(filter(None, (sentence, particulars, *_success_notes(state, plan))))


def worded_proof(state: State, plan: Plan, roll: Roll) -> Proof:
    """A roll's proof so far, with the words that the campaign can add and the rule cannot."""
    if is_area_damage(plan.request):
        return area_proof(state, plan.request, roll)
    proof = roll.check.proof(roll.answers)
    if isinstance(plan.check, TurnOrder) and not plan.roll:  # latecomers, who need not be first
        verb = "joins" if len(plan.sides) == 1 else "join"
        return replace(proof, verdict=f"{_names(state, plan.sides.values())} {verb}", reason="")
    if plan.request.is_treasure and roll.outcome is not None:
        return replace(proof, verdict=f"{int(roll.outcome):,} sp")
    if isinstance(plan.check, Contest) and len(plan.members) == 1:
        rows = (
            replace(row, detail=f"{row.detail} · {_lapse_in_words(lapsed)}")
            if (lapsed := _count_lapsing(state, plan, plan.sides.get(row.side)))
            else row
            for row in proof.rows
        )
        return replace(proof, rows=tuple(rows), verdict=_agree(state, plan, proof.verdict))
    return proof


def _is_plural(state: State, who: int | None) -> bool:
    """Whether someone is a group with a name such as Rats, even if only one of them is left."""
    band = state.scene.band(who) if who else None
    is_group = band and band.standing + band.fallen > 1
    return bool(band and is_group and state.characters[band.who].name.endswith("s"))


def _agree(state: State, plan: Plan, verdict: str) -> str:
    """The verdict with its verb in the plural, if it begins with such a name: "Rats hit"."""
    for who in plan.sides.values():
        subject = f"{short_name(state.characters[who].name)} "
        if _is_plural(state, who) and verdict.startswith(subject):
            return subject + _plural(verdict.removeprefix(subject))
    return verdict


def _names(state: State, people: Iterable[int | None]) -> str:
    names = [short_name(state.characters[who].name) for who in Counter(filter(None, people))]
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[: _MOST_NAMED - 1])} and {len(names) - _MOST_NAMED + 1} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _plural(verb: str) -> str:
    """A game's verb for several people: "tries the door" becomes "try the door"."""
    return re.sub(r"^(\w+?)(ies|(?<=ch|sh|ss)es|s)\b", lambda m: m[1] + "y" * (m[2] == "ies"), verb)


def _particulars(check: Check) -> str:
    match check:
        case Contest():
            return f"{check.a} v {check.b}"
        case FormulaCheck():
            return ", ".join((*check.picked, *[check.rule.reroll] * check.is_reroll))
        case Several():
            return ", ".join(dict.fromkeys(word for one in check.formulas for word in one.picked))
        case Door():
            return count(check.pool.size, "die", "dice")
    return check.title()


def _count_lapsing(state: State, plan: Plan, who: int | None) -> int:
    """How many of someone's successes this contest would let lapse."""
    if not who or plan.request.secret:
        return 0
    return state.winnings.count_held(state.standing, who, "unspent", purpose=ANY)


def _lapse_in_words(successes: int) -> str:
    return count(successes, "success lapses", "successes lapse").replace(" ", "\N{NO-BREAK SPACE}")


def _success_notes(state: State, plan: Plan) -> list[str]:
    notes = []
    for who in plan.sides.values() if isinstance(plan.check, Contest) else ():
        name = short_name(state.characters[who].name)
        if carried := sum(lot.successes for lot in plan.carried if lot.holder == who):
            notes.append(f"{name} carried {carried}")
        if lapsed := _count_lapsing(state, plan, who):
            notes.append(f"{lapsed} of {name}'s lapsed")
    return notes
