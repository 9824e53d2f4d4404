"""What a roll adds to the trackers. Each addition carries the roll's id, and is never taken out.

Whether it is in force is for `Standing` to say, so undoing a roll cannot undo anything else.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dicetray.campaign.area_damage import area_lead, area_wounds, is_area_damage
from dicetray.campaign.character_text import MAX_COUNT
from dicetray.campaign.expedition import Arrival, Encounter, Visit
from dicetray.campaign.fight import Entrant, Round
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.plan import Plan
from dicetray.campaign.request import Lead
from dicetray.campaign.scene import Wound
from dicetray.campaign.standing import Claim
from dicetray.campaign.state import State
from dicetray.campaign.winnings import ANY, Closing, Lot
from dicetray.mechanics import Initiative, Roll
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.games import offers, results
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.mechanics.games.turn_order import SideInitiative, TurnOrder
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.mechanics.tables import TableRoll, means_foe

SUCCESSES, REROLL = "successes", "reroll"  # what a roll can claim, besides a roll on offer


def add_effects(state: State, plan: Plan, roll: Roll, entry: Entry) -> State:
    """The state with all that a new roll does to it."""
    noted = _note_secret(state, entry)
    new = add_encounter(noted, entry)
    for add in (_add_claims, _add_successes, _add_wounds, _add_round, _add_visit, _add_arrivals):
        new = add(new, plan, roll, entry.id)
    return state if new is noted else new


def add_encounter(state: State, entry: Entry) -> State:
    """The state with an encounter waiting, if the roll's wandering checks hit."""
    if not entry.is_encounter():
        return state
    state = _note_secret(state, entry)
    expedition = state.expedition.with_encounter(state.standing, Encounter(entry.id))
    return replace(state, expedition=expedition)


def numbers_drawn(roll: Roll) -> Sequence[tuple[int, ...]]:
    """Each party's numbers in a roll for initiative, from high to low."""
    assert isinstance(roll.check, Initiative | Latecomer | SideInitiative | TurnOrder)
    return roll.check.numbers(roll.answers)


def leads_of(plan: Plan, roll: Roll) -> tuple[Lead, ...]:
    """The rolls that a finished roll's outcomes offer, with who would make each."""
    if not (plan.game and plan.roll and plan.members) or roll.outcome is None:
        return ()
    leads = []
    for offer in offers(plan.game, plan.roll, [one.attempt for one in plan.members], roll):
        member = plan.members[offer.member]
        roller, target = member.roller, member.target
        if offer.by_target:
            roller, target = target, roller
        if roller:
            leads.append(Lead(offer.roll, roller, target, dict(offer.choices)))
    if plan.roll.halves and not plan.request.leads:  # a save against a bite has no blast to halve
        pairs = zip(plan.members, results(roll), strict=True)
        leads += [area_lead(one.roller, result.won) for one, result in pairs if one.roller]
    return tuple(leads)


def answers_encounter(plan: Plan) -> bool:
    """Whether this is a roll on a table for what a wandering check has brought."""
    return isinstance(plan.check, TableRoll) and plan.request.after is not None


def _note_secret(state: State, entry: Entry) -> State:
    if not entry.hidden:
        return state
    return replace(state, standing=state.standing.with_secret(entry.id, True))


def _add_claims(state: State, plan: Plan, roll: Roll, number: int) -> State:
    request = plan.request
    claims = [Claim(number, lot.won_in, SUCCESSES, lot.holder) for lot in plan.carried]
    if request.after:
        claims.append(Claim(number, request.after, REROLL if request.earlier else request.roll))
    return replace(state, standing=state.standing.with_claims(*claims)) if claims else state


def _add_successes(state: State, plan: Plan, roll: Roll, number: int) -> State:
    """End the successes that a contest's two sides held, and add any that the winner keeps."""
    if not (plan.roll and plan.roll.rule == "contest" and len(plan.members) == 1):
        return state
    roller, target, keeps = plan.sides["a"], plan.sides["b"], plan.roll.keeps
    closings = [Closing(number, roller), Closing(number, target)]
    closings.append(Closing(number, roller, plan.roll.name))
    successes, won = results(roll)[0].amount, []
    if keeps == ANY and successes:
        won = [Lot(roller if successes > 0 else target, abs(successes), number)]
    elif keeps and successes > 0:
        won = [Lot(roller, successes, number, "dp", purpose=keeps)]
    return replace(state, winnings=state.winnings.with_contest(state.standing, closings, won))


def _add_wounds(state: State, plan: Plan, roll: Roll, number: int) -> State:
    wounds: Iterable[tuple[int | None, Wound]]
    if is_area_damage(plan.request):
        wounds = area_wounds(state, plan.request, int(roll.outcome or 0), number).items()
    elif plan.roll and plan.roll.wounds:
        pairs = zip(plan.members, results(roll), strict=True)
        wounds = ((member.target, Wound(number, result.amount)) for member, result in pairs)
    else:
        return state
    scene = state.scene
    for who, wound in wounds:
        if who and wound.amount > 0:
            scene = scene.with_wound(who, wound)
    return replace(state, scene=scene)


def _add_round(state: State, plan: Plan, roll: Roll, number: int) -> State:
    if not (plan.roll and plan.roll.rule in INITIATIVE_RULES):
        return state
    check, people = roll.check, [one.roller or 0 for one in plan.members]
    lots = check.lots(roll.answers) if isinstance(check, Initiative) else range(len(people))
    entrants = tuple(map(Entrant, people, numbers_drawn(roll), lots))
    old = state.fight.round(state.standing)
    # Drawing again before anyone has acted is still the same round.
    nth = old.number + bool(old.taken or old.acting) if old else 1
    draw = check.draw if isinstance(check, Initiative) else "d20"
    new = Round(number, nth, plan.roll.rule, entrants, draw, game=plan.request.game)
    return replace(state, fight=state.fight.with_round(state.standing, new))


def _add_visit(state: State, plan: Plan, roll: Roll, number: int) -> State:
    if not isinstance(roll.check, Portal):
        return state
    visit = Visit(roll.check.dungeons[int(roll.outcome or 1) - 1], roll=number)
    return replace(state, expedition=state.expedition.with_visit(state.standing, visit))


def _add_arrivals(state: State, plan: Plan, roll: Roll, number: int) -> State:
    """Add a table's foes, if it was rolled for that, is a dungeon's, or names a known foe."""
    if not isinstance(check := roll.check, TableRoll):
        return state
    arrivals, known = [], False
    kinds = zip(check.encountered(roll.answers), check.statistics(roll.answers), strict=True)
    for (name, many), statistics in kinds:
        foe = next((one.name for one in state.characters.foes() if means_foe(name, one.name)), "")
        known |= bool(foe)
        how_many = min(max(many, 1), MAX_COUNT)
        arrivals.append(Arrival(foe or name[:1].upper() + name[1:], how_many, statistics))
    of_a_dungeon = any(one.table == check.name for one in state.expedition.dungeons)
    if not (answers_encounter(plan) or (arrivals and (known or of_a_dungeon))):
        return state
    encounter = Encounter(number, tuple(arrivals))
    return replace(state, expedition=state.expedition.with_encounter(state.standing, encounter))
