"""From a request to its plan: the check to roll, and who is on each side of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from dicetray.campaign.area_damage import area_dice, is_area_damage
from dicetray.campaign.inputs import Member, find_roll, fit_choices, members_of
from dicetray.campaign.request import DICE, PORTAL, TABLE, WANDERING, Choices, Request
from dicetray.campaign.rounds import parties_of
from dicetray.campaign.state import State
from dicetray.campaign.winnings import Lot
from dicetray.mechanics import Check, Dice, RuleError
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.forecast import View
from dicetray.mechanics.games import Game, GameRoll, check_for, expand, reroll_check, with_chain
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.mechanics.tables import TableRoll
from dicetray.mechanics.words import short_name

MAX_PARTIES = 20  # more cannot be read on the felt


@dataclass(frozen=True)
class Plan:
    """All that is known of a roll before its dice are thrown."""

    request: Request
    check: Check
    odds: Check  # the check whose odds are shown, which may look on to the next roll
    sides: dict[str, int] = field(default_factory=dict)  # who is on each side of the check
    game: Game | None = None
    roll: GameRoll | None = None
    members: tuple[Member, ...] = ()

    @property
    def carried(self) -> tuple[Lot, ...]:
        return tuple(lot for one in self.members for lot in one.carried)

    @property
    def roller(self) -> int | None:
        """Whose roll it is, if it is one person's or one group of foes'."""
        rollers = {one.roller for one in self.members} or {self.sides.get("a")}
        return rollers.pop() if len(rollers) == 1 else None


def plan_for(state: State, request: Request) -> Plan:
    """The plan of a request. Raises RuleError, saying what is missing, if it cannot be rolled."""
    if not request.game:
        check = _own_check(state, request)
        return Plan(request, check, check, {"a": request.rollers[0]} if request.rollers else {})
    game, roll = find_roll(state, request)
    if roll.rule == "portal":
        portal = Portal(state.expedition.portal)
        return Plan(request, portal, portal, game=game, roll=roll)
    if roll.rule in INITIATIVE_RULES and not parties_of(state):
        raise RuleError("Everyone has been taken out: add a party first.")
    members = _expand_weapons(game, roll, fit_choices(game, roll, members_of(state, request)))
    if roll.rule in INITIATIVE_RULES and len(members) > MAX_PARTIES:
        raise RuleError(
            f"A round holds at most {MAX_PARTIES} parties, not {len(members)}: "
            "drop some, or give foes of one kind a count."
        )
    # The inputs assume a value for whatever someone lacks, so the check must assume the same.
    check = odds = check_for(game, roll, [one.attempt for one in members], assume=True)
    if request.earlier:
        check = odds = reroll_check(check, request.earlier, request.keep)
    elif len(members) == 1 and roll.rule not in INITIATIVE_RULES:
        odds = with_chain(
            game, roll, members[0].attempt, _next_choices(state, request, game, members[0])
        )
    return Plan(request, check, odds, _sides(roll, members), game, roll, tuple(members))


def dice_aim(state: State, request: Request) -> View:
    """What meets the target of loose dice. Running bars overrule the request's own choice."""
    if state.view == "exactly" and request.number("target") is not None:
        return cast(View, request.text("aim") or "exactly")
    return state.view


def _own_check(state: State, request: Request) -> Check:
    """The check of one of the tray's own rolls."""
    if is_area_damage(request):
        return area_dice(request.text("text"))
    if request.roll == DICE:
        if not request.text("text").strip():
            raise RuleError("Tap some dice below, or type them: 2d6+3")
        return Dice(request.text("text"), request.number("target"), dice_aim(state, request))
    if request.roll == TABLE:
        if not (kept := state.table(request.text("table"))):
            raise RuleError("Choose a table under Tables, or paste one there.")
        return TableRoll(kept.table, kept.name, request.number("modifier") or 0)
    if request.roll == PORTAL:
        return Portal(state.expedition.portal)
    if request.roll == WANDERING:
        return Wandering(state.expedition.chance)
    raise RuleError(f"There is no roll called {short_name(request.roll)}.")


def _expand_weapons(game: Game, roll: GameRoll, members: Sequence[Member]) -> list[Member]:
    """A member for each weapon that is picked: claw, claw and bite are three."""
    return [
        replace(one, attempt=attempt)
        for one in members
        for attempt in expand(game, roll, one.attempt)
    ]


def _next_choices(state: State, request: Request, game: Game, member: Member) -> dict[str, Choices]:
    """What the same two people last chose in each of the game's rolls, for the odds of a chain."""
    habits, roller, target = state.habits, member.roller or 0, member.target or 0
    return {
        roll.name: habits.choices_of(roller, request.game, roll.name)
        | habits.choices_of(target, request.game, roll.name, as_target=True)
        for roll in game.rolls
    }


def _sides(roll: GameRoll, members: Sequence[Member]) -> dict[str, int]:
    if roll.rule == "sides":
        return {}
    alone = len(members) == 1 and roll.rule not in INITIATIVE_RULES
    sides = {}
    for number, one in enumerate(members, 1):
        sides["a" if alone else str(number)] = one.roller
        sides["b" if alone else f"b{number}"] = one.target
    return {side: who for side, who in sides.items() if who}
