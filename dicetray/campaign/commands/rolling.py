"""Commands that throw dice. The roll, and all that it changes, is one result."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import ClassVar

from dicetray.campaign.campaign import Campaign, Command, Entering, InTray, Result
from dicetray.campaign.effects import add_effects, add_encounter, answers_encounter, leads_of
from dicetray.campaign.inputs import inputs_of
from dicetray.campaign.log.check_json import to_json
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.facts import Facts
from dicetray.campaign.new_requests import request_for
from dicetray.campaign.plan import Plan, plan_for
from dicetray.campaign.request import Request
from dicetray.campaign.rounds import count_of
from dicetray.campaign.state import State
from dicetray.campaign.wording import sentence_of, title_of, worded_proof
from dicetray.mechanics import Choice, Draw, Roll, RuleError, Throw
from dicetray.mechanics.by_hand import Source, asks_for, play_step, require_possible
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.errors import require_one_of
from dicetray.mechanics.games import FormulaCheck, GameRoll

COPIED_HAND_OVER = "This window is not being saved, so it cannot take this roll."


class RollRequest(Command):
    """Roll the request on the screen, or another one that needs no setting up.

    Anyone who throws their own dice is asked for them first. If dice are being entered, the tray
    throws the rest.
    """

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    request: Request | None = None

    def run(self, campaign: Campaign) -> Result:
        state = campaign.state
        if self.request and state.hand_over:
            raise RuleError("The screen is handed over.")
        if not self.request and (entering := campaign.tray.entering):
            return ask_or_roll(campaign, replace(entering, sides=frozenset()))
        if not self.request:
            require_rollable(campaign)
        return begin_roll(campaign, self.request or state.request)


class Choose(Command):
    """Answer the waiting choice, and play on."""

    for_players: ClassVar[bool] = True
    throws: ClassVar[bool] = True

    key: str

    def run(self, campaign: Campaign) -> Result:
        state, entry = campaign.state, campaign.waiting()
        step = entry.roll.step if entry and entry.roll else None
        if campaign.hand_over_is_copy():
            raise RuleError(COPIED_HAND_OVER)
        not_theirs = state.hand_over and entry != campaign.shown()
        if not (entry and entry.roll and isinstance(step, Choice)) or not_theirs:
            raise RuleError("No choice is waiting.")
        require_one_of("The choice", self.key, [option.key for option in step.options])
        own = frozenset() if entry.hidden else _sides_with_own_dice(state, entry.sides)
        by_the_gm = entry.entered and not own and not state.hand_over
        answers = (*entry.roll.answers, self.key)
        return ask_or_roll(campaign, Entering(entry.id, None if by_the_gm else own, answers))


def require_rollable(campaign: Campaign) -> None:
    """Refuse to roll the request on the screen, if something else must come first."""
    hand_over = campaign.state.hand_over
    if campaign.hand_over_is_copy():
        raise RuleError(COPIED_HAND_OVER)
    if hand_over and not may_roll(campaign.state):
        raise RuleError("There is one action to a hand-over.")
    if campaign.waiting(campaign.state.request):
        raise RuleError("The door is waiting for a choice.")


def may_roll(state: State) -> bool:
    """Whether the player who has the screen may roll: once, and then what follows from it."""
    hand_over = state.hand_over
    return bool(
        hand_over and not hand_over.backed_out and hand_over.roll in (None, state.request.after)
    )


def begin_roll(campaign: Campaign, request: Request, state: State | None = None) -> Result:
    """Roll a request, or begin to ask for the dice of those who throw their own."""
    state = state or campaign.state
    request = replace(request, secret=request.secret or state.request.secret)
    # Asking a player for their dice would tell them of a secret roll.
    sides = {} if request.secret else plan_for(state, request).sides
    return ask_or_roll(campaign, Entering(request, _sides_with_own_dice(state, sides)), state)


def roll_so_far(
    campaign: Campaign, state: State, entering: Entering
) -> tuple[Roll, dict[str, int]]:
    """The roll whose dice are being entered, and who is on its sides."""
    if isinstance(entering.subject, Request):
        plan = plan_for(state, entering.subject)
        return Roll(plan.check, entering.answers), plan.sides
    entry = campaign.entry(entering.subject)
    if not (entry and entry.check):
        raise RuleError("No choice is waiting.")
    return Roll(entry.check, entering.answers), entry.sides


def ask_or_roll(campaign: Campaign, entering: Entering, state: State | None = None) -> Result:
    """Play on until a real die's face is needed, and ask for it. If none is, store the roll."""
    state = state or campaign.state
    roll, _ = roll_so_far(campaign, state, entering)
    while isinstance(step := roll.step, Throw | Draw):
        asks = asks_for(step, short=True)
        require_possible(step, asks, entering.faces)
        for ask in asks[len(entering.faces) :]:
            if entering.asks(ask.side) and len(ask.faces) > 1:
                waiting = entering.subject if isinstance(entering.subject, int) else None
                return Result(state, InTray(waiting, set_up=True, entering=entering))
            only = ask.faces[0] if entering.asks(ask.side) else None
            entering = replace(entering, faces=(*entering.faces, only))
        roll, given, _ = play_step(roll, entering.faces, campaign.source)
        by_hand = entering.by_hand | given
        entering = Entering(entering.subject, entering.sides, roll.answers, by_hand)
    if isinstance(entering.subject, int):
        return _continue_entry(campaign, entering.subject, roll, entering.by_hand)
    return store_roll(campaign, state, plan_for(state, entering.subject), roll, entering.by_hand)


def store_roll(
    campaign: Campaign, state: State, plan: Plan, roll: Roll, by_hand: Collection[Source] = ()
) -> Result:
    """A new roll, in the log, in the trackers and in the tray."""
    request, hand_over = plan.request, state.hand_over
    roller = (hand_over.who if hand_over else None) or plan.roller
    can_reroll = isinstance(plan.check, FormulaCheck) and plan.check.offers_reroll()
    facts = Facts(
        replace(request, under=None),
        sentence_of(state, plan),
        leads_of(plan, roll),
        plan.roll.reroll if plan.roll and can_reroll else "",
        answers_encounter(plan),
    )
    proof = worded_proof(state, plan, roll)
    entry = Entry(
        id=campaign.store.ids.stop,
        time=campaign.clock().isoformat(timespec="seconds"),
        who=state.characters[roller].name if roller else "",
        stakes=hand_over.stakes if hand_over else request.text("stakes"),
        seeded=campaign.seed is not None,
        hidden=request.secret,
        what=title_of(state, plan),
        roller=roller,
        people=to_json(plan.sides or ({"a": roller} if roller and not plan.members else {})),
        facts=to_json(facts),
    ).with_roll(roll, campaign.forecast(plan.odds), proof, by_hand)
    state = _move_request_on(add_effects(state, plan, roll, entry), plan)
    return _lay_in_tray(state, entry, roll, first_new=0)


def _continue_entry(
    campaign: Campaign, number: int, roll: Roll, by_hand: Collection[Source]
) -> Result:
    """A waiting roll, after its choice and whatever that threw."""
    entry = campaign.entry(number)
    assert entry
    first_new = entry.steps()
    proof, (worded, *_) = roll.check.proof(roll.answers), entry.shown.proof.rows
    first = replace(proof.rows[0], label=worded.label, detail=worded.detail)
    proof = replace(proof, rows=(first, *proof.rows[1:]))
    entry = replace(entry, seeded=entry.seeded or campaign.seed is not None)
    entry = entry.with_roll(roll, campaign.forecast(roll.check), proof, by_hand)
    return _lay_in_tray(add_encounter(campaign.state, entry), entry, roll, first_new)


def _lay_in_tray(state: State, entry: Entry, roll: Roll, first_new: int) -> Result:
    others = tuple(number for number in state.waiting if number != entry.id)
    waiting = (entry.id, *others) if isinstance(roll.step, Choice) else others
    hand_over = replace(state.hand_over, roll=entry.id) if state.hand_over else None
    state = replace(state, waiting=waiting, hand_over=hand_over)
    return Result(state, InTray(entry.id), entry, first_new)


def _move_request_on(state: State, plan: Plan) -> State:
    """Remember how the roll was made. A request that can be rolled only once is put away."""
    request = plan.request
    if plan.roll and not (request.secret or request.earlier):
        sums = {one.key: one.value for one in inputs_of(state, request) if one.kind == "sum"}
        request = request.with_choices(sums)
        state = _remember(state, request, plan.roll)
    if plan.request != state.request:  # it was rolled aside, and the screen stays as it is
        return state
    state = state.with_request(request)
    if isinstance(plan.check, Portal):
        return state.with_request(_after_portal(state, request.in_game))
    return state.with_request(request.in_game) if request.after else state


def _remember(state: State, request: Request, roll: GameRoll) -> State:
    """The state with a request as its people's habit, and perhaps as its roller's action."""
    state, count = state.with_habit(request), count_of(state, with_secrets=False)
    is_up = count and (count.up,) == request.rollers
    is_action = roll.action or (is_up and roll.has_target and not roll.wounds)
    if is_action and len(request.rollers) == 1 and not request.after:
        return replace(state, habits=state.habits.with_action(request))
    return state


def _after_portal(state: State, request: Request) -> Request:
    """The game's request, or its first roll for a dungeon if that request is the portal."""
    game, roll = state.game(request.game), state.roll_of(request)
    if not (game and roll and roll.rule == "portal"):
        return request
    other = min(game.rolls, key=lambda one: (one.rule == "portal", "dungeon" not in one.during))
    return request_for(state, request.game, other.name, request.rollers, request.targets)


def _sides_with_own_dice(state: State, sides: Mapping[str, int]) -> frozenset[str]:
    return frozenset(side for side, who in sides.items() if state.characters[who].own_dice)
