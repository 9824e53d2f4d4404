"""Making one request from another: a new roll, other people, or whoever is up."""

from dataclasses import replace

from dicetray.campaign.characters import GM, MONSTERS, PLAYER, PLAYERS
from dicetray.campaign.inputs import how_many, inputs_of
from dicetray.campaign.request import DP, FIRST_REQUEST, TARGET_DP, TARGETS, Choices, Request
from dicetray.campaign.state import State
from dicetray.campaign.winnings import ANY


def request_for(
    state: State, game: str, roll: str, rollers: tuple[int, ...], targets: tuple[int, ...]
) -> Request:
    """A request in which each person has their own last choices, and nobody else's."""
    request = Request(game, roll, rollers, targets, secret=state.request.secret)
    habits, choices = state.habits, Choices()
    for people, key in ((rollers, DP), (state.opponents_in(request), TARGET_DP)):
        if len(set(people)) == 1:
            # Someone with no numbers has only a DP, which goes with them into any contest.
            if not state.characters[people[0]].numbers and (dp := habits.last_dp(people[0])):
                choices[key] = dp
            choices |= habits.choices_of(people[0], game, roll, as_target=key == TARGET_DP)
    for key, who in request.own_dp_keys.items():
        if picked := habits.choices_of(who, game, roll, as_target=True).get(TARGET_DP):
            choices[key] = picked
    found, in_game = state.roll_of(request), state.game(game)
    unwanted = [one.key for one in in_game.house] if in_game else []
    if not (found and found.rule == "contest"):
        unwanted += [DP, TARGET_DP]
    unwanted += _asked_once(state, request)
    return request.with_choices({**choices, **dict.fromkeys(unwanted)})


def _asked_once(state: State, request: Request) -> list[str]:
    """The keys of the choices that hold for one roll only, such as advantage."""
    roll = state.roll_of(request)
    return [ask.name for ask in roll.asks if ask.once] if roll else []


def change_people(
    state: State, old: Request, rollers: tuple[int, ...], targets: tuple[int, ...]
) -> Request:
    """The same roll between other people. Whoever stays where they were keeps their choices."""
    new = replace(request_for(state, old.game, old.roll, rollers, targets), secret=old.secret)
    theirs = {key: value for key, value in old.choices.items() if key.startswith(TARGETS)}
    if set(targets) == set(old.targets):
        new = new.with_choices(theirs)
    if rollers == old.rollers:
        ours = {key: value for key, value in old.choices.items() if key not in theirs}
        return replace(new.with_choices(ours), how_many=old.how_many)
    # What the roll is for, such as which save, stays. So does a sum that everyone is to use.
    same_side = _is_players(state, rollers) == _is_players(state, old.rollers)
    was_veiled = any(map(state.is_veiled, old.rollers))
    unveils = was_veiled and not all(map(state.is_veiled, rollers))
    sums_stay = len(rollers) > 1 and same_side and not unveils
    shared = {
        # What is in force may follow from a veiled foe's numbers, so only what was tapped stays.
        one.key: old.choices[one.key] if was_veiled else one.value
        for one in inputs_of(state, old)
        if (one.stays or (sums_stay and one.kind == "sum"))
        and (one.key in old.choices or not was_veiled)
    }
    return new.with_choices({key: shared[key] for key in shared if not key.startswith(TARGETS)})


def pick_people(state: State, old: Request, people: tuple[int, ...]) -> Request:
    """The request after a tap on someone, or on a whole side.

    They take their own side's place. If the roll has no target, or they are many, they roll.
    """
    roll = state.roll_of(old)
    rolling_side = _is_players(state, people) == _is_players(state, old.rollers)
    if rolling_side:
        return change_people(state, old, people, _without(state, old.targets, people))
    if len(people) == 1 and roll and (roll.has_target or roll.by == "foes"):
        return change_people(state, old, old.rollers, people)
    return change_people(state, old, people, old.rollers[:1])


def action_for(state: State, who: int) -> Request:
    """Someone's action as they last made it, or else the game's first, against whoever is there."""
    who = {PLAYERS: PLAYER, MONSTERS: GM}.get(who, who) if _is_stand_in(state, who) else who
    now, last = state.request.in_game, state.habits.action_of(who)
    round_ = state.fight.round(state.standing)
    games = now.game, round_.game if round_ else None  # a door may have been tried in another
    if not (last and last.game in games and state.roll_of(last)):
        rolls = game.rolls if (game := state.game()) else ()
        first = min(rolls, key=lambda roll: (not roll.action, roll.by != "anyone"), default=None)
        last = Request(now.game, first.name if first else now.roll)
    last = _gather_or_cast(state, who, last)
    is_player = state.characters[who].is_player
    facing = [one for one in now.people if state.characters[one].is_player != is_player][:1]
    targets = _in_play(state, last.targets) or _in_play(state, tuple(facing))
    if not targets or _is_stand_in(state, targets[0]):
        targets = (first_on_side(state, players=not is_player),)
    request = request_for(state, last.game, last.roll, (who,), targets)
    choices = {**last.choices, **dict.fromkeys(_asked_once(state, request))}
    return replace(request.with_choices(choices), how_many=last.how_many)


def _gather_or_cast(state: State, who: int, last: Request) -> Request:
    """Someone's last action, unless it is half of a pair such as Gather and Cast.

    Then it is the second half if they hold successes for it, and otherwise the first.
    """
    for first in game.rolls if (game := state.game(last.game)) else ():
        if first.action and first.keeps not in ("", ANY) and last.roll in (first.name, first.keeps):
            holds = state.winnings.count_held(state.standing, who, "dp", purpose=first.keeps)
            name = first.keeps if holds else first.name
            return last if name == last.roll else replace(last, roll=name, choices={})
    return last


def request_in_game(state: State, game: str) -> Request:
    """The request that a game's tab opens on: the last one there, or else its first roll."""
    now = state.request.in_game
    if now.game == game and state.roll_of(now):
        return now
    if (last := state.habits.last_in(game)) and state.roll_of(last):
        return replace(last, secret=now.secret)
    return request_for(state, game, _first_roll(state, game), now.rollers, now.targets)


def _first_roll(state: State, game: str) -> str:
    found = state.game(game)
    return found.rolls[0].name if found else ""


def first_on_side(state: State, players: bool) -> int:
    if players:
        return next(iter(state.characters.present_ids()), PLAYER)
    return next(iter(state.scene.ids()), GM)


def keep_in_step(before: State, state: State) -> State:
    """The state with its request in step with who is in play.

    If a foe has just come, the players' screen waits for the GM's next tap, or it would give away
    an ambush. While Secret is on, it waits in any case.
    """
    request = _in_step(before, state, state.request)
    if request == state.request:
        return state
    newcomers = set(state.scene.ids()) - set(before.scene.ids())
    if newcomers.intersection(request.in_game.people):
        return replace(state, request=request)
    return state.with_request(request)


def _in_step(before: State, state: State, request: Request) -> Request:
    if request.under:
        under = _in_step(before, state, request.under)
        after, standing = request.after, state.standing
        is_spent = after and (
            not standing.counts(after) or standing.is_claimed(after, request.roll)
        )
        if all(map(state.is_in_play, request.rollers)) and not is_spent:
            return replace(request, under=under)
        return replace(under, secret=request.secret)
    if not state.game(request.game):
        return replace(_in_step(before, state, _first_request(state)), secret=request.secret)
    if request.game and not state.roll_of(request):  # its game has been edited
        first = request_for(
            state, request.game, _first_roll(state, request.game), request.rollers, request.targets
        )
        request = replace(first, secret=request.secret)
    players_roll = _is_players(before, request.rollers)
    rollers = _replacements(before, state, request.rollers, players_roll)
    targets = _replacements(before, state, request.targets, not players_roll)
    if len(set(request.rollers)) > 1:  # a whole side follows those who come and go
        side = state.characters.present_ids() if players_roll else state.scene.ids()
        rollers = tuple(who for who in side if who not in targets) or rollers
    if len(targets) > 1 and (roll := state.roll_of(request)) and roll.action:
        targets = targets[: sum(how_many(state, request, roll, who) for who in rollers)]
    if (rollers, targets) == (request.rollers, request.targets):
        return request
    return change_people(state, request, rollers, _without(state, targets, rollers))


def _first_request(state: State) -> Request:
    key = next((key for key in state.tabs if state.game(key)), FIRST_REQUEST.game)
    return replace(request_in_game(state, key), secret=False)


def _replacements(
    before: State, state: State, people: tuple[int, ...], players: bool
) -> tuple[int, ...]:
    """Those of the people who are in play, or else whoever is first on that side.

    A stand-in gives way when the first person comes to their side.
    """
    first = first_on_side(state, players)
    stand_in = PLAYER if players else GM
    if people == (stand_in,) and first_on_side(before, players) == stand_in:
        return (first,)
    return _in_play(state, people) or (first,)


def _without(state: State, targets: tuple[int, ...], rollers: tuple[int, ...]) -> tuple[int, ...]:
    """The targets who are not rollers, or else whoever is first on the other side."""
    others = tuple(who for who in targets if who not in rollers)
    return others or (first_on_side(state, players=not _is_players(state, rollers)),)


def _in_play(state: State, people: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(filter(state.is_in_play, people))


def _is_players(state: State, people: tuple[int, ...]) -> bool:
    return not people or state.characters[people[0]].is_player


def _is_stand_in(state: State, who: int) -> bool:
    return state.characters[who].is_stand_in
