"""Setting up a check or a game's roll that was made elsewhere, as the `snapshot` command does."""

from dataclasses import replace

from dicetray.campaign.campaign import SetUp
from dicetray.campaign.character_text import Written
from dicetray.campaign.characters import GM, MONSTERS, PLAYER, PLAYERS
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.commands.games import KeepGame
from dicetray.campaign.commands.setting_up import SetRequest, show_tab
from dicetray.campaign.fight import Party
from dicetray.campaign.games import shipped_keys
from dicetray.campaign.request import DP, TARGET_DP, Choices, Request, dice_request, table_request
from dicetray.campaign.state import KeptTable, State
from dicetray.mechanics import Check, Contest, Dice, Door, Initiative, Pool, RuleError, Skill
from dicetray.mechanics.dungeon.skill import SKILLS
from dicetray.mechanics.games import Attempt, Person, Sum
from dicetray.mechanics.tables import TableRoll


class SetUpCheck(SetUp):
    """Set up the request that rolls one of the library's checks, with its house rules."""

    check: Check

    def apply(self, state: State) -> State:
        match check := self.check:
            case Contest():
                state, (roller, target) = _add_names(state, *check.names)
                choices: Choices = {DP: Sum((), check.a), TARGET_DP: Sum((), check.b)}
                request = Request("donjon", "Test", (roller,), (target,), choices)
                rules: Choices = {"method": check.method, "marker": check.marker, "tie": check.tie}
            case Skill():
                choices = {
                    **_parts(check.pool),
                    "skill": check.name if check.name in SKILLS else "Search",
                }
                request = Request("old-school", "Skill", (PLAYER,), (GM,), choices)
                classic = "printed" if check.printed else "classic"
                rules = {"skills": classic if check.classic else "pool"}
            case Door():
                request = Request("old-school", "Door", (PLAYER,), (GM,), _parts(check.pool))
                rules = {"doors": "retry" if check.retry else "bargain"}
            case Initiative():
                state = _with_parties(state, check)
                request, rules = (
                    Request("donjon", "Initiative", (PLAYER,), (GM,)),
                    {"draw": check.draw},
                )
            case Dice():
                request = dice_request(check.text).with_choices({"target": check.target})
                return SetRequest(request).apply(replace(state, view=check.view))
            case TableRoll():
                kept = KeptTable(check.name or check.table.title or "Table", "", check.table, True)
                request = table_request(kept.name).with_choices({"modifier": check.modifier})
                return SetRequest(request).apply(replace(state, tables=(*state.tables, kept)))
            case _:
                raise RuleError(f"{check.title()} cannot be set up in the window.")
        house = {**state.house_rules, request.game: state.house_rules.get(request.game, {}) | rules}
        return SetRequest(request).apply(replace(show_tab(state, request.game), house_rules=house))


class SetUpGameRoll(SetUp):
    """Set up one attempt at a game's roll, bringing in its people, and its game if not shipped."""

    key: str
    text: str
    roll: str
    attempt: Attempt

    def apply(self, state: State) -> State:
        key, attempt = self.key, self.attempt
        if key not in shipped_keys():
            key, state = KeepGame(self.text).key(state.games), KeepGame(self.text).apply(state)
        state, roller = _add_person(state, attempt.roller, attempt.foe)
        state, target = _add_person(state, attempt.target, not attempt.foe)
        request = Request(key, self.roll, (roller,), (target,), dict(attempt.choices))
        return SetRequest(request).apply(show_tab(state, key))


def _add_person(state: State, person: Person | None, foe: bool) -> tuple[State, int]:
    """The state with someone in play, and their id. With nobody, it is the stand-in."""
    if person is None or person == state.characters[PLAYER].person:
        return state, GM if foe else PLAYER
    state = AddCharacters((Written(person.name, None, person.numbers),), foe).apply(state)
    return state, state.characters.find_or_add(person.name)[1].id


def _parts(pool: Pool) -> Choices:
    extra = pool.tools + pool.helpers + pool.other
    return {"specialist": pool.specialist, "ability": pool.ability, "extra": extra}


def _add_names(state: State, *names: str) -> tuple[State, list[int]]:
    characters, people = state.characters, []
    for name in names:
        characters, one = characters.find_or_add(name)
        people.append(one.id)
    return replace(state, characters=characters), people


def _with_parties(state: State, check: Initiative) -> State:
    state, people = _add_names(state, *(party.name for party in check.parties))
    parties = (Party(who, party.actions) for who, party in zip(people, check.parties, strict=True))
    others = (*state.characters.present_ids(), PLAYERS, MONSTERS)
    out = tuple(who for who in others if who not in people)
    return replace(state, fight=replace(state.fight, parties=tuple(parties), out=out))
