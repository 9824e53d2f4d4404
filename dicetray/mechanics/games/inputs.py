"""The controls that the screen shows for a roll."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from dicetray.mechanics.contest.contest import MAX_DP
from dicetray.mechanics.dungeon.d6_pool import MAX_POOL, PARTS, Pool
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.attempt import Attempt, Input, InputOption, Sum
from dicetray.mechanics.games.checks import ACTIONS, actions_of, expand, formula_for
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.game import Ask, Game, GameRoll
from dicetray.mechanics.games.game_contest import SUM_KEYS, dp_of, sum_in_force, terms_of
from dicetray.mechanics.games.scope import NO_NUMBER, PLAIN_DICE, TARGET, Scope
from dicetray.mechanics.games.skills_and_doors import EXTRA, pool_for
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import count

_RULE_KEYS = {
    "contest": {*SUM_KEYS, "method", "marker", "tie"},
    "skill": {*PARTS, EXTRA, "skill", "skills"},
    "door": {*PARTS, EXTRA, "open doors", "doors", "wandering"},
    "countdown": {ACTIONS, "initiative", "draw"},
}


def inputs_for(game: Game, roll: GameRoll, attempt: Attempt) -> list[Input]:
    """A roll's controls: its asks, and whatever its rule needs that the sheets do not give."""
    return list(_inputs_for(game, roll, attempt))


@lru_cache(maxsize=128)  # the panel, the card and the plan all ask after one tap
def _inputs_for(game: Game, roll: GameRoll, attempt: Attempt) -> list[Input]:
    scope = Scope(game, roll, attempt, assume=True)
    inputs = [_ask_input(scope, scope.asks[ask.name]) for ask in roll.asks]
    match roll.rule:
        case "contest":
            return [_sum_input(scope, 0), _sum_input(scope, 1), *inputs]
        case "skill" | "door":
            return inputs + _pool_inputs(scope)
        case "countdown":
            actions = Input(ACTIONS, "Actions", "number", actions_of(scope), low=1, high=MAX_DICE)
            return [*inputs, actions]
        case "formula" | "order":
            return inputs + _lacking_number_inputs(scope)
    return inputs


def _ask_input(scope: Scope, ask: Ask) -> Input:
    game = scope.game
    control = replace(game.input_at_default(ask), value=scope.value_in_force(ask))
    if ask.kind == "dice":
        weapons = scope.roller.weapons()
        options = [InputOption(name, game.label(name), weapons[name]) for name in weapons]
        options = options or [InputOption(dice, dice) for dice in PLAIN_DICE]
    elif ask.from_sheet:
        options = [
            InputOption(name, f"No {control.label.lower()}")
            if name == NO_NUMBER
            else InputOption(name, game.label(name), figure(int(number)))
            for name, number in ask.options
        ]
    else:
        options = [
            replace(option, detail=option.detail or _option_detail(scope, ask, option.key, meaning))
            for option, (_, meaning) in zip(control.options, ask.options, strict=True)
        ]
    return replace(control, options=tuple(options))


def _option_detail(scope: Scope, ask: Ask, option: str, meaning: int | str) -> str:
    """What an option comes to for this roller: a skill's dice, or the number that it names."""
    if scope.roll.rule == "skill" and ask.name == "skill":
        attempt = replace(scope.attempt, choices={**scope.choices, ask.name: option})
        pool = _pool_or_none(Scope(scope.game, scope.roll, attempt, assume=True))
        is_pool = scope.setting("skills", "pool") == "pool"
        if pool is None or not scope.roller.person.numbers:
            return ""
        return count(pool.size, "die", "dice") if is_pool else f"{pool.size} in 6"
    if isinstance(meaning, int) or name_key(meaning).startswith(TARGET):
        return ""
    if not (scope.game.is_number(meaning) and scope.roller.person.numbers):
        return ""
    name = name_key(meaning)
    number = scope.roller.number_or_none(name)
    return scope.roller.dice(name) or ("" if number is None else figure(number))


def _sum_input(scope: Scope, place: int) -> Input:
    person = (scope.roller, scope.target)[place].person
    total = dp_of(terms_of(scope, place, lenient=True))
    picked = sum_in_force(scope, place)
    low = -MAX_DP if picked.names else 1
    return Input(SUM_KEYS[place], person.name, "sum", picked, (), low, MAX_DP, total)


def _pool_or_none(scope: Scope) -> Pool | None:
    try:
        return pool_for(scope)
    except RuleError:  # too many dice, which the check itself will say
        return None


def _pool_inputs(scope: Scope) -> list[Input]:
    limits = {EXTRA: ("Extra dice", 0, MAX_POOL - 1)}
    if not scope.roller.person.numbers:
        limits = {part: PARTS[part] for part in ("specialist", "ability")} | limits
    return [
        Input(key, label, "number", scope.chosen_number(key, 0, low, high), (), low, high)
        for key, (label, low, high) in limits.items()
    ]


def _lacking_number_inputs(whole: Scope) -> list[Input]:
    """A stepper for each number that the formulas read and the people's sheets do not give."""
    game, found = whole.game, {}
    for attempt in dict.fromkeys(expand(game, whole.roll, whole.attempt)):
        scope = Scope(game, whole.roll, attempt, assume=True)
        with suppress(RuleError):  # the steppers must stay, so that the fault can be put right
            formula_for(scope)
        for sheet, whose in ((scope.roller, ""), (scope.target, "Target's ")):
            for name, value in sheet.lacking.items():
                key = sheet.prefix + name
                found[key] = Input(key, whose + game.label(name), "number", value)
    return list(found.values())


def known_keys(game: Game, roll: GameRoll, attempt: Attempt) -> set[str]:
    """Every key of `choices` that means something to this game and these people."""
    asks = [*game.house_asks, *(ask for one in game.rolls for ask in (*one.asks, *one.given))]
    numbers = {name for one in game.numbers for name in (one.name, *one.also)}
    for person in filter(None, (attempt.roller, attempt.target)):
        numbers |= {name_key(name) for name, _ in person.numbers}
    for value in attempt.choices.values():
        numbers |= set(value.names) if isinstance(value, Sum) else set()
    keys = {ask.name for ask in asks} | _RULE_KEYS.get(roll.rule, set())
    keys |= {name_key(name) for ask in roll.asks for name, _ in ask.options}
    # A weapon's or an option's own numbers, such as `axe attack`.
    own = {key for key in attempt.choices if key.rpartition(" ")[0] in numbers | keys}
    return keys | own | numbers | {TARGET + name for name in numbers}
