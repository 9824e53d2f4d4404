"""What was set up last, so that nobody has to tap it in again."""

from dataclasses import dataclass, field, replace

from dicetray.campaign.ids import Who
from dicetray.campaign.request import DP, TARGETS, Choices, Request
from dicetray.mechanics.games import Sum


@dataclass(frozen=True)
class Habit:
    """The choices that one person last had in one roll, as its roller or as its target."""

    who: Who
    game: str
    roll: str
    as_target: bool = False
    choices: Choices = field(default_factory=dict)  # a target's keys have no prefix here


@dataclass(frozen=True)
class Habits:
    """Everyone's habits, the latest last. A secret request leaves none."""

    each: tuple[Habit, ...] = ()
    actions: tuple[Request, ...] = ()  # each person's last action of their own in a fight
    last: tuple[Request, ...] = ()  # the last request in each game, and of each of the tray's rolls

    def choices_of(self, who: int, game: str, roll: str, as_target: bool = False) -> Choices:
        """This person's last choices in this roll, under the keys that a request gives them."""
        key = who, game, roll, as_target
        found = next((one.choices for one in self.each if _key(one) == key), {})
        prefix = TARGETS if as_target else ""
        return {prefix + name: value for name, value in found.items()}

    def last_dp(self, who: int) -> Sum | None:
        """The DP that this person last had, in any roll and on either side."""
        sums = (one.choices.get(DP) for one in reversed(self.each) if one.who == who)
        return next((one for one in sums if isinstance(one, Sum)), None)

    def last_roller(self, game: str, roll: str, among: tuple[int, ...]) -> int:
        """Whichever of these people last made choices in this roll, or else the first of them."""
        rollers = (
            one.who
            for one in reversed(self.each)
            if one.who in among and _key(one) == (one.who, game, roll, False)
        )
        return next(rollers, among[0])

    def action_of(self, who: int) -> Request | None:
        return next((one for one in self.actions if one.rollers == (who,)), None)

    def last_in(self, game: str, roll: str = "") -> Request | None:
        """The last request in a game, or, with no game, of that roll of the tray's own."""
        place = _place(Request(game, roll))
        return next((one for one in self.last if _place(one) == place), None)

    def with_request(self, request: Request, opponents: tuple[int, ...]) -> "Habits":
        """These habits, remembering a request and the choices of each who is alone on a side."""
        own: dict[bool, Choices] = {False: {}, True: {}}
        for key, value in request.choices.items():
            own[key.startswith(TARGETS)][key.removeprefix(TARGETS)] = value
        new = [
            Habit(people[0], request.game, request.roll, as_target, own[as_target])
            for people, as_target in ((request.rollers, False), (opponents, True))
            if request.game and len(set(people)) == 1
        ]
        new += [
            Habit(who, request.game, request.roll, True, {DP: request.choices[key]})
            for key, who in request.own_dp_keys.items()
            if key in request.choices
        ]
        replaced = set(map(_key, new))
        each = [one for one in self.each if _key(one) not in replaced]
        habits = replace(self, each=(*each, *(one for one in new if one.choices)))
        if request.after and request.game:
            return habits
        others = (one for one in self.last if _place(one) != _place(request))
        return replace(habits, last=(*others, replace(request, under=None, after=None, leads=())))

    def with_action(self, request: Request) -> "Habits":
        """These habits, with a request as its roller's own action. A target has its own habit."""
        own = {key: one for key, one in request.choices.items() if not key.startswith(TARGETS)}
        action = Request(
            request.game, request.roll, request.rollers, request.targets, own, request.how_many
        )
        others = (one for one in self.actions if one.rollers != request.rollers)
        return replace(self, actions=(*others, action))


def _key(habit: Habit) -> tuple[int, str, str, bool]:
    return habit.who, habit.game, habit.roll, habit.as_target


def _place(request: Request) -> tuple[str, str]:
    """Where a request is set up: in a game's tab, or in one of the tray's own rolls."""
    return request.game, "" if request.game else request.roll
