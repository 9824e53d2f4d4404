"""From a request to the rules' attempts: who tries, against whom, and with which choices."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicetray.campaign.request import DP, TARGET_DP, TARGETS, Choices, Request, own_dp_key
from dicetray.campaign.rounds import parties_of
from dicetray.campaign.state import State
from dicetray.campaign.winnings import ANY, Lot
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import Attempt, Game, GameRoll, Input, Person, Sum, inputs_for
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.mechanics.words import short_name


@dataclass(frozen=True)
class Member:
    """One person's part in a roll: their attempt, and the ids of those who are in it."""

    roller: int | None
    target: int | None
    attempt: Attempt
    carried: tuple[Lot, ...] = ()  # the successes that the two sides add to their DP


def find_roll(state: State, request: Request) -> tuple[Game, GameRoll]:
    """The game and the roll that a request names. A kept request can outlive either."""
    if not (game := state.game(request.game)):
        raise RuleError(f"The game “{short_name(request.game)}” is no longer in this campaign.")
    if not (roll := state.roll_of(request)):
        raise RuleError(
            f"{short_name(game.name)} no longer has a roll called {short_name(request.roll)}."
        )
    return game, roll


def foes_in(state: State, request: Request) -> tuple[int, ...]:
    """The request's foes, whether they roll or are rolled against."""
    foes_roll = request.rollers and not state.characters[request.rollers[0]].is_player
    return request.rollers if foes_roll else tuple(dict.fromkeys(request.targets))


def who_rolls(state: State, request: Request, roll: GameRoll) -> tuple[int, ...]:
    """Those of a request's people who roll in it, each named once."""
    if roll.rule in INITIATIVE_RULES:
        return parties_of(state)
    if roll.by == "nobody" or roll.rule == "portal":
        return ()
    return foes_in(state, request) if roll.by == "foes" else request.rollers


def how_many(state: State, request: Request, roll: GameRoll, who: int) -> int:
    """How many of a group of foes roll. All of them attack or save, unless the GM says fewer."""
    band = state.scene.band(who)
    if not band or roll.by == "foes" or roll.rule in INITIATIVE_RULES:
        return 1
    if len(request.rollers) > 1:
        return band.standing
    together = roll.action or (roll.rule == "formula" and not roll.has_target)
    return min(request.how_many or (band.standing if together else 1), band.standing)


def members_of(state: State, request: Request) -> list[Member]:
    """An attempt for each who rolls, before any is repeated for several weapons."""
    _, roll = find_roll(state, request)
    if request.leads:
        parts = [(lead.roller, lead.target, lead.choices) for lead in request.leads]
    else:
        rollers = [
            who
            for who in who_rolls(state, request, roll)
            for _ in range(how_many(state, request, roll, who))
        ]
        targets = state.opponents_in(request)
        parts = [
            (who, targets[place if place < len(targets) else 0] if targets else None, {})
            for place, who in enumerate(rollers)
        ]
    house = {"wandering": state.expedition.chance, **state.house_rules.get(request.game, {})}
    members = []
    for roller, target, given in parts:
        choices: Choices = {**house, **given, **request.choices}
        if len({one for one, _, _ in parts}) > 1:
            choices = _own_choices(state, request, roller, as_target=False) | choices
            choices = _without_foreign_sum(state, roller, choices)
        if target and len({one for _, one, _ in parts}) > 1:
            choices = _own_choices(state, request, target, as_target=True) | choices
            if own := choices.get(own_dp_key(target)):
                choices[TARGET_DP] = own
        elif target and (own := choices.get(own_dp_key(target))):  # the others are not rolled at
            choices.setdefault(TARGET_DP, own)
        if roll.rule in INITIATIVE_RULES and (actions := state.fight.actions_of(roller)):
            choices["actions"] = actions
        character = state.characters[roller]
        attempt = Attempt(
            character.person,
            state.characters[target].person if target else None,
            choices,
            foe=not character.is_player,
        )
        members.append(Member(roller, target, attempt))
    if roll.rule == "contest" and len(members) == 1:
        return [_with_successes(state, request, members[0])]
    return members or [Member(None, None, Attempt(Person(""), None, house | request.choices))]


def _with_successes(state: State, request: Request, member: Member) -> Member:
    people = member.roller, member.target
    lots = tuple(
        lot
        for lot in state.winnings.in_hand(state.standing, request.secret)
        if (lot.purpose == ANY and lot.use == "dp" and lot.holder in people)
        or (lot.purpose == request.roll and lot.holder == member.roller)
    )
    ours, theirs = (sum(lot.successes for lot in lots if lot.holder == who) for who in people)
    return replace(member, attempt=replace(member.attempt, carried=(ours, theirs)), carried=lots)


def _without_foreign_sum(state: State, who: int, choices: Choices) -> Choices:
    """The choices of one of several rollers, with their last DP if they have no sheet."""
    picked = choices.get(DP)
    if state.characters[who].numbers or (isinstance(picked, Sum) and not picked.names):
        return choices
    others = {key: value for key, value in choices.items() if key != DP}
    return others | {DP: own} if (own := state.habits.last_dp(who)) else others


def _own_choices(state: State, request: Request, who: int, as_target: bool) -> Choices:
    """What one of several people brings to a roll: their own weapon, or their own defence."""
    habit = state.habits.choices_of(who, request.game, request.roll, as_target)
    return {key: value for key, value in habit.items() if as_target or isinstance(value, tuple)}


def shared_inputs(game: Game, roll: GameRoll, members: Sequence[Member]) -> list[Input]:
    """The inputs that the screen shows: what all the members are asked, and what any lacks."""
    if roll.rule in INITIATIVE_RULES:
        return []
    by_key: dict[str, list[Input]] = {}
    several_roll = len({one.roller for one in members}) > 1
    several_targets = len({one.target for one in members}) > 1
    for (_, target), own in _inputs_by_pair(game, roll, members).items():
        for one in own:
            if target and several_targets and one.key == TARGET_DP:
                one = replace(one, key=own_dp_key(target))
            by_key.setdefault(one.key, []).append(one)
    shared = []
    for one, *alike in by_key.values():
        if one.key.startswith(TARGETS) or not several_roll:
            shared.append(one)
        elif one.kind != "dice":  # what an option comes to is then different for each
            options = (replace(o, detail="") for each in (one, *alike) for o in each.options)
            shared.append(replace(one, options=tuple(dict.fromkeys(options))))
    return shared


def fit_choices(game: Game, roll: GameRoll, members: Sequence[Member]) -> list[Member]:
    """The members, each with only those answers on the screen that are meant for them.

    A number that is tapped in is for those who lack it. The sum that is shown is for everyone who
    has a sheet to take it from.
    """
    if roll.rule in INITIATIVE_RULES or len({(one.roller, one.target) for one in members}) == 1:
        return list(members)
    inputs = _inputs_by_pair(game, roll, members)
    asked = {one.key for own in inputs.values() for one in own}
    shown_sum = next((one.value for one in next(iter(inputs.values())) if one.key == DP), None)
    fitted = []
    for member in members:
        not_theirs = asked - {one.key for one in inputs[member.roller, member.target]}
        attempt = member.attempt
        choices = {key: value for key, value in attempt.choices.items() if key not in not_theirs}
        if shown_sum and attempt.roller.numbers:
            choices[DP] = shown_sum
        fitted.append(replace(member, attempt=replace(attempt, choices=choices)))
    return fitted


def _inputs_by_pair(
    game: Game, roll: GameRoll, members: Sequence[Member]
) -> dict[tuple[int | None, int | None], list[Input]]:
    """The inputs of each roller and target. Five skeletons on one target are one pair."""
    attempts = {(one.roller, one.target): one.attempt for one in members}
    return {pair: inputs_for(game, roll, attempt) for pair, attempt in attempts.items()}


def inputs_of(state: State, request: Request) -> list[Input]:
    """What the screen asks before a game's roll. Nothing, if the roll has gone."""
    try:
        return shared_inputs(*find_roll(state, request), members_of(state, request))
    except RuleError:
        return []


def sums_to_pick(state: State, request: Request) -> list[str]:
    """The keys of the sums that people with numbers have never picked for this roll."""
    return [
        one.key
        for one in inputs_of(state, request)
        if one.kind == "sum"
        and one.key not in request.choices
        and any(state.characters[who].numbers for who in state.people_of(request, one.key))
    ]


def actions_of(state: State, who: int) -> int:
    """How many actions someone would have in the next countdown of the game in play."""
    if not (game := state.game()):
        return 1
    chosen = state.fight.actions_of(who)
    attempt = Attempt(state.characters[who].person, None, {"actions": chosen} if chosen else {})
    inputs = inputs_for(game, game.initiative_or_default, attempt)
    return next(
        (one.value for one in inputs if one.key == "actions" and isinstance(one.value, int)), 1
    )
