"""The GM's edits to the roster, the parties and the saved rolls: each makes a new state."""

from dataclasses import replace

from dicetray.mechanics import Contest, Party, RuleError
from dicetray.table.characters import Player, free_colour, new_name, tidy
from dicetray.table.log.check_json import pack, unpack
from dicetray.table.setup import ALL_PLAYERS
from dicetray.table.state import SavedRoll, State


def add_player(state: State, text: str) -> State:
    name = new_name(text, [player.name for player in state.roster])
    return replace(state, roster=(*state.roster, Player(name, free_colour(state.roster))))


def change_player(state: State, player: Player) -> State:
    roster = tuple(player if one.name == player.name else one for one in state.roster)
    return replace(state, roster=roster)


def remove_player(state: State, name: str) -> State:
    """Their ledger lines and saved rolls stay, so adding the name again restores them."""
    return replace(state, roster=tuple(one for one in state.roster if one.name != name))


def rename_player(state: State, old: str, text: str) -> State:
    """Everything but the log follows the new name."""
    setup, delve, countdown = state.setup, state.delve, state.countdown
    in_use = [one.name for one in state.roster] + [party.name for party in setup.parties]
    in_use += [*setup.contest.names, *(name for line in delve.ledger for name in line.names)]
    in_use += [one.player for one in state.saved] + [one.name for one in state.winnings]
    in_use += countdown.names() if countdown else []
    new = new_name(text, [name for name in in_use if name != old])

    def now(name: str) -> str:
        return new if name == old else name

    def saved_now(saved: SavedRoll) -> SavedRoll:
        check = dict(saved.check)
        if "names" in check and new not in check["names"]:
            check["names"] = [now(name) for name in check["names"]]
        if "parties" in check and all(one["name"] != new for one in check["parties"]):
            check["parties"] = [one | {"name": now(one["name"])} for one in check["parties"]]
        return replace(saved, player=now(saved.player), check=check)

    a, b = setup.contest.names
    ledger = tuple(replace(line, names=tuple(map(now, line.names))) for line in delve.ledger)
    return replace(
        state,
        roster=tuple(replace(one, name=now(one.name)) for one in state.roster),
        saved=tuple(map(saved_now, state.saved)),
        winnings=tuple(replace(one, name=now(one.name)) for one in state.winnings),
        countdown=countdown.rename(old, new) if countdown else None,
        delve=replace(delve, ledger=ledger),
        setup=replace(
            setup,
            who=now(setup.who),
            contest=replace(setup.contest, names=(now(a), now(b))),
            parties=tuple(replace(one, name=now(one.name)) for one in setup.parties),
        ),
    )


def name_side(state: State, place: int, text: str) -> State:
    """Naming a side after the other one makes them change places."""
    contest = state.setup.contest
    name, other = new_name(text, []), contest.names[1 - place]
    if name.casefold() == other.casefold():
        name, other = other, contest.names[place]
    contest = replace(contest, names=(other, name) if place else (name, other))
    who = state.setup.who if state.setup.who in contest.names else ""
    setup = replace(state.setup, contest=contest, carry=(False, False), who=who)
    return replace(state, setup=setup)


def seat_player(state: State, name: str) -> State:
    """A player who is handed a contest takes its first side, unless they have one already."""
    setup = state.setup
    known = any(player.name == name for player in state.roster)
    if known and setup.mode in ("contest", "compare") and name not in setup.contest.names:
        return state if setup.carry[0] else name_side(state, 0, name)
    return state


def swap_sides(state: State) -> State:
    setup, old = state.setup, state.setup.contest
    contest = replace(old, a=old.b, b=old.a, names=(old.names[1], old.names[0]))
    carry = setup.carry[1], setup.carry[0]
    return replace(state, setup=replace(setup, contest=contest, carry=carry))


def new_party(state: State, text: str, actions: int) -> Party:
    return Party(new_name(text, [party.name for party in state.setup.parties]), actions)


def add_those_here(state: State) -> State:
    """Each player gets a party of their own, in place of the one that stands for them all."""
    if not state.present():
        raise RuleError("Nobody is here: mark who is here under Players.")
    parties = state.setup.parties
    together = next((party for party in parties if party.name == ALL_PLAYERS.name), ALL_PLAYERS)
    others = tuple(party for party in parties if party != together)
    taken = [party.name for party in others]
    new = tuple(Party(name, together.actions) for name in state.present() if name not in taken)
    return replace(state, setup=replace(state.setup, parties=new + others))


def drop_party(state: State, name: str) -> State:
    """It leaves the round, if one is on, and the next."""
    parties = tuple(party for party in state.setup.parties if party.name != name)
    countdown = state.countdown.drop(name) if state.countdown else None
    return replace(state, setup=replace(state.setup, parties=parties), countdown=countdown)


def save_roll(state: State, text: str, player: str) -> State:
    """Saving under a name that the player already has replaces that roll."""
    check = state.setup.check()
    new = SavedRoll(tidy(text) or check.title(), player, pack(check), state.setup.secret)
    key = new.name.casefold(), player
    others = (one for one in state.saved if (one.name.casefold(), one.player) != key)
    return replace(state, saved=(*others, new))


def forget_roll(state: State, saved: SavedRoll) -> State:
    return replace(state, saved=tuple(one for one in state.saved if one != saved))


def recall_roll(state: State, saved: SavedRoll) -> State:
    check = unpack(saved.check)
    setup = state.setup.holding(check)
    secret = saved.secret or (setup.secret and setup.mode == state.setup.mode)
    state = replace(state, setup=replace(setup, who=saved.player, secret=secret))
    if isinstance(check, Contest) and saved.player not in ("", *check.names):
        return name_side(state, 0, saved.player)
    return state
