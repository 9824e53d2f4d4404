"""From attempts at a game's roll to the check that is thrown."""

from collections.abc import Sequence
from functools import cache

from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.attempt import Attempt
from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game import Game, GameRoll
from dicetray.mechanics.games.game_contest import contest_for
from dicetray.mechanics.games.program import FormulaRule
from dicetray.mechanics.games.scope import NO_NUMBER, PLAIN_DICE, TARGET, Scope
from dicetray.mechanics.games.several import Several, require_few_members
from dicetray.mechanics.games.sheet import MissingNumber
from dicetray.mechanics.games.skills_and_doors import door_for, skill_for, skill_name
from dicetray.mechanics.games.turn_order import SideInitiative, TurnOrder
from dicetray.mechanics.initiative.draw import Initiative, Party
from dicetray.mechanics.steps import MAX_DICE

ACTIONS = "actions"
_USUAL_ACTIONS = 3


def expand(game: Game, roll: GameRoll, attempt: Attempt) -> list[Attempt]:
    """The attempt, once for each weapon that is picked: claw, claw and bite are three."""
    if not any(ask.kind == "dice" for ask in roll.asks):
        return [attempt]
    return Scope(game, roll, attempt, assume=True).for_each_weapon()


def check_for(
    game: Game, roll: GameRoll, attempts: Sequence[Attempt], assume: bool = False
) -> Check:
    """The check for these attempts, which `expand` has made. Initiative takes one for each party.

    A number that is needed and lacking is refused by name, unless `assume` lets it take the
    value that its stepper starts on.
    """
    if not attempts:
        raise RuleError("There is nobody to roll.")
    if roll.rule == "portal":
        raise RuleError(
            "The portal leads to the campaign's dungeons, so it is rolled in the window."
        )
    if roll.rule == "sides":
        return SideInitiative(tuple(attempt.foe for attempt in attempts), roll.dice[0][1])
    # Five skeletons make the same attempt, which need be looked up only once.
    distinct = {attempt: Scope(game, roll, attempt, assume) for attempt in set(attempts)}
    scopes = [distinct[attempt] for attempt in attempts]
    if roll.rule == "countdown":
        parties = tuple(Party(one.roller.person.name, actions_of(one)) for one in scopes)
        return Initiative(parties, draw=scopes[0].setting("draw", "d20"), tie="lot")
    require_few_members(len(attempts))
    if roll.rule == "order":
        return TurnOrder(roll.name, formulas=tuple(map(formula_for, scopes)))
    return _check_for_one(scopes[0]) if len(scopes) == 1 else _check_for_several(roll, scopes)


def _check_for_one(scope: Scope) -> Check:
    match scope.roll.rule:
        case "contest":
            return contest_for(scope, lenient=False)
        case "skill":
            return skill_for(scope)
        case "door":
            return door_for(scope)
    return formula_for(scope)


def _check_for_several(roll: GameRoll, scopes: list[Scope]) -> Several:
    match roll.rule:
        case "contest":
            contests = tuple(contest_for(scope, lenient=True) for scope in scopes)
            return Several(roll.name, roll.wording, contests=contests)
        case "skill":
            skills = tuple(map(skill_for, scopes))
            return Several(skill_name(scopes[0]), roll.wording, skills=skills)
        case "door":
            raise RuleError("One person tries a door, and those who help add a die each.")
    return Several(roll.name, roll.wording, formulas=tuple(map(cache(formula_for), scopes)))


def actions_of(scope: Scope) -> int:
    """The number of actions that a party has in a round.

    It is the number that was chosen, or else their `initiative`, or else the game's formula.
    """
    actions = scope.roller.whole_number("initiative")
    if actions is None and ACTIONS in dict(scope.roll.lets) and scope.roller.has_any_number():
        try:
            actions = Scope(scope.game, scope.roll, scope.attempt, assume=False).number(ACTIONS)
        except MissingNumber:
            actions = None
    usual = _USUAL_ACTIONS if actions is None else min(max(actions, 1), MAX_DICE)
    return scope.chosen_number(ACTIONS, usual, 1, MAX_DICE)


def formula_for(scope: Scope) -> FormulaCheck:
    """The `FormulaCheck` for one attempt, with every value that its formulas read."""
    roll, rule = scope.roll, FormulaRule.of(scope.roll)
    dice = scope.notation()
    # Simplifying a formula notes each name that it reads in `scope.values`.
    rule.simplify_total(scope.formulas)
    reads_target = any(TARGET in name for name in scope.values)
    rule.simplify_result(scope.formulas)
    aim = scope.aim()
    target = scope.attempt.target if roll.has_target else None
    return FormulaCheck(
        rule,
        dice,
        tuple(scope.values.items()),
        roller="" if roll.by == "nobody" else scope.roller.person.name,
        target=target.name if target else "",
        picked=_picked_labels(scope),
        aim=aim,
        reads_target=reads_target,
    )


def _picked_labels(scope: Scope) -> tuple[str, ...]:
    """The weapon, the options and the switches that say what kind of attempt this is."""
    words = []
    for ask in (scope.asks[one.name] for one in (*scope.roll.asks, *scope.roll.given)):
        if ask.kind == "dice":
            if (weapon := scope.picked(ask)) not in PLAIN_DICE:
                words.append(weapon)
        elif ask.kind == "choice":
            name, meaning = scope.option(ask)
            is_usual = name == (NO_NUMBER if ask.from_sheet else ask.options[0][0])
            if not is_usual or scope.game.is_number(str(meaning)):
                words.append(scope.game.label(name))
        elif ask.kind == "switch" and scope.value_in_force(ask):
            words.append(scope.game.label(ask.name))
    return tuple(words)
