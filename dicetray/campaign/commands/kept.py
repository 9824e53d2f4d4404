"""Commands that keep a request under a name, and bring it back."""

from dataclasses import replace

from dicetray.campaign.campaign import Edit, SetUp
from dicetray.campaign.characters import MONSTERS, PLAYERS
from dicetray.campaign.commands.setting_up import SetRequest, show_tab
from dicetray.campaign.commands.undo import Deletion
from dicetray.campaign.fight import Party
from dicetray.campaign.inputs import find_roll, inputs_of
from dicetray.campaign.plan import dice_aim, plan_for
from dicetray.campaign.request import Request
from dicetray.campaign.rounds import parties_of
from dicetray.campaign.state import KeptRoll, State
from dicetray.campaign.winnings import Winnings
from dicetray.campaign.wording import title_of
from dicetray.mechanics import RuleError
from dicetray.mechanics.games.game import INITIATIVE_RULES
from dicetray.mechanics.words import short_name, tidy


class KeepRoll(Edit):
    """Keep the request on the screen under a name, which its owner must not have used."""

    name: str
    owner: int | None = None

    def apply(self, state: State) -> State:
        request = replace(state.request, after=None, leads=(), under=None)
        if "target" in request.choices and not request.game:
            request = request.with_choices({"aim": dice_aim(state, request)})
        bare = replace(state, winnings=Winnings())  # so that its title has nothing carried
        plan = plan_for(bare, request)
        name = tidy(self.name) or title_of(bare, plan)
        if any(
            (one.name.casefold(), one.owner) == (name.casefold(), self.owner) for one in state.kept
        ):
            raise RuleError(
                f"A roll is already kept as {short_name(name)}: forget it, or use another name."
            )
        is_initiative = plan.roll and plan.roll.rule in INITIATIVE_RULES
        people = parties_of(state) if is_initiative else ()
        parties = tuple(Party(who, state.fight.actions_of(who)) for who in people)
        return replace(state, kept=(*state.kept, KeptRoll(name, request, self.owner, parties)))


class ForgetRoll(Deletion):
    """Delete a kept roll."""

    kept: KeptRoll

    def describe_loss(self, state: State) -> str:
        return f"Forgot {short_name(self.kept.name)}."

    def apply(self, state: State) -> State:
        return replace(state, kept=tuple(one for one in state.kept if one != self.kept))


class RecallRoll(SetUp):
    """Set a kept roll up again, in its own game. If it needs something that has gone, say what."""

    kept: KeptRoll

    def apply(self, state: State) -> State:
        request, owner = self.kept.request, self.kept.owner
        if owner and owner not in request.people and len(request.rollers) <= 1:
            request = replace(request, rollers=(owner,))
        if request.game:
            _, roll = find_roll(state, request)
            needed = (*request.rollers, *(request.targets if roll.has_target else ()))
            for who in needed if len(request.rollers) == 1 else ():
                if not state.is_in_play(who):
                    name = short_name(state.characters[who].name)
                    raise RuleError(f"{name} is not in play: bring them in under People.")
            _require_weapons(state, request)
            state = show_tab(state, request.game)
        elif "target" in request.choices:
            state = replace(state, view="exactly")  # running bars would overrule its aim
        if self.kept.parties:
            state = _with_parties(state, self.kept.parties)
        return SetRequest(request).apply(state)


def _require_weapons(state: State, request: Request) -> None:
    """Refuse a request whose weapon has gone, since the screen would pick another."""
    for one in inputs_of(state, request):
        kept = request.choices.get(one.key)
        if isinstance(kept, tuple) and isinstance(one.value, tuple):
            for weapon in set(kept).difference(one.value):
                name = short_name(state.characters[request.rollers[0]].name)
                raise RuleError(f"{name} has no weapon called {short_name(weapon)}.")


def _with_parties(state: State, parties: tuple[Party, ...]) -> State:
    """The state with these parties in initiative. Typed names may have replaced a stand-in."""
    people = [state.characters[party.who] for party in parties]
    out = [who for who in state.fight.out if state.characters[who] not in people]
    if any(not (one.listed or one.removed or one.is_stand_in) for one in people):
        out += [who for who in (PLAYERS, MONSTERS) if state.characters[who] not in people]
    fight = replace(state.fight, parties=parties, out=tuple(dict.fromkeys(out)))
    return replace(state, fight=fight)
