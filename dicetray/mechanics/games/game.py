"""A game and its rolls, as they are read from a file."""

from dataclasses import dataclass

from msgspec import Struct

from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.attempt import STEPPER_LIMIT, Input, InputKind, InputOption, Person
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.sheet import GameNumber, Sheet
from dicetray.mechanics.words import count

INITIATIVE_RULES = ("countdown", "sides", "order")
RULES = ("formula", "contest", "skill", "door", "portal", *INITIATIVE_RULES)


class GameError(RuleError):
    """The error for a game file that is refused. `line` is where the fault is, counted from 1."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Ask:
    """A setting that is asked for before a roll, such as a bonus or a weapon.

    Each option has a name and a meaning, which is a number, notation or the name of a number.
    """

    name: str
    kind: InputKind
    default: int = 0
    options: tuple[tuple[str, int | str], ...] = ()
    low: int = -STEPPER_LIMIT
    high: int = STEPPER_LIMIT
    from_sheet: bool = False  # whether someone who has numbers picks one, in place of a stepper
    stays: bool = False  # whether it keeps its setting when someone else is picked to roll
    once: bool = False  # whether it is for one roll, and so is not remembered for the next

    def is_formula(self, value: int | str) -> bool:
        """Whether a value that a `with` gives this ask is a formula, and not an option's name."""
        return self.kind in ("number", "switch") and isinstance(value, str)


class Then(Struct, frozen=True):
    """A roll that is offered next, if `when` holds, with some of its asks set."""

    roll: str
    by_target: bool = False
    when: str = ""
    sets: tuple[tuple[str, int | str], ...] = ()


class GameOutcome(Struct, frozen=True):
    """One way that a roll can end. The first whose `when` holds is the outcome."""

    name: str
    when: str = ""
    wins: bool = False
    then: tuple[Then, ...] = ()


@dataclass(frozen=True)
class Wording:
    """The words in which a roll is told. A contest's may hold {roller}, {target} and {amount}."""

    chance: str = ""  # what the headline calls a win, such as "Hits"
    win: str = ""
    lose: str = ""
    tie: str = ""
    one: str = ""  # what the result counts, such as "wound"
    many: str = ""
    group: str = "succeed"  # as in "4 of 6 save"
    group_one: str = "succeeds"

    def amount(self, number: int) -> str:
        """A result with its unit, such as "3 wounds"."""
        words = count(number, self.one, self.many) if self.one else str(number)
        return words.replace("-", "−", 1) if number < 0 else words


@dataclass(frozen=True)
class GameRoll:
    """One of a game's rolls. The manual's page on games describes each key."""

    name: str
    rule: str = "formula"
    says: str = ""
    during: tuple[str, ...] = ()
    by: str = "anyone"
    has_target: bool = False
    action: bool = False
    wounds: bool = False
    morale: bool = False
    halves: bool = False  # whether it offers area damage, of which its winners take half
    keeps: str = ""
    reroll: str = ""
    asks: tuple[Ask, ...] = ()
    given: tuple[Ask, ...] = ()  # asks that only the roll before this one sets
    dice: tuple[tuple[str, str], ...] = ()
    lets: tuple[tuple[str, str], ...] = ()
    double: str = ""  # a formula: when it holds, twice as many dice are thrown
    outcomes: tuple[GameOutcome, ...] = ()
    then: tuple[Then, ...] = ()  # offered after any win
    aims: tuple[tuple[str, str], ...] = ()  # the small line's endings, each with its `when`
    dp: tuple[str, ...] = ()  # the numbers that start each side's sum in a contest
    against: tuple[str, ...] = ()
    wording: Wording = Wording()

    @property
    def is_about_encounter(self) -> bool:
        """Whether it is only for an encounter, and is nobody's, as surprise is."""
        return self.during == ("encounter",) and self.by == "nobody"

    def __hash__(self) -> int:
        return hash(self.name)  # quick, as every tap looks its roll up in caches


_BY_SIDE = GameRoll("Initiative", "sides", "rolls initiative", ("fight",), dice=(("die", "d6"),))


@dataclass(frozen=True)
class Game:
    """A game: the numbers that it reads from people, its house rules and its rolls."""

    name: str
    about: str
    rolls: tuple[GameRoll, ...]
    numbers: tuple[GameNumber, ...] = ()
    house_asks: tuple[Ask, ...] = ()
    dungeon: bool = False
    hit_points_name: str = ""
    words: tuple[tuple[str, tuple[str, ...]], ...] = ()  # the lists that `is` looks in
    labels: tuple[tuple[str, str], ...] = ()
    details: tuple[tuple[str, str], ...] = ()
    one_of: tuple[str, ...] = ()  # the numbers of which a sum holds only one, such as attributes

    def __hash__(self) -> int:
        return hash(self.name)  # quick, as every tap looks its game up in caches

    def roll(self, name: str) -> GameRoll | None:
        """The roll of this name, in any case."""
        return next((one for one in self.rolls if name_key(one.name) == name_key(name)), None)

    def asks_of(self, roll: GameRoll) -> dict[str, Ask]:
        """Everything that can be set for a roll, house rules included, by name."""
        return {ask.name: ask for ask in (*self.house_asks, *roll.given, *roll.asks)}

    @property
    def initiative_or_default(self) -> GameRoll:
        """The game's own initiative, or else a d6 for each side."""
        return next((one for one in self.rolls if one.rule in INITIATIVE_RULES), _BY_SIDE)

    @property
    def house(self) -> tuple[Input, ...]:
        """The house rules, each at its default."""
        return tuple(map(self.input_at_default, self.house_asks))

    def label(self, name: str) -> str:
        """What the screen calls a number, an ask or an option."""
        return dict(self.labels).get(name_key(name)) or name[:1].upper() + name[1:]

    def is_number(self, text: str) -> bool:
        """Whether an option's meaning is the name of a number, and not notation."""
        name = name_key(text).removeprefix("target.")
        return any(one.name == name for one in self.numbers)

    def input_at_default(self, ask: Ask) -> Input:
        """The control for an ask, before anything is chosen."""
        details = dict(self.details)
        options = tuple(
            InputOption(name, self.label(name), details.get(name_key(name), ""))
            for name, _ in ask.options
        )
        plain = bool(ask.default) if ask.kind == "switch" else ask.default
        value = options[0].key if options else plain
        label = self.label(ask.name)
        return Input(ask.name, label, ask.kind, value, options, ask.low, ask.high, stays=ask.stays)

    def missing_numbers(self, person: Person, foe: bool = False) -> list[str]:
        """The numbers that the game reads, for which this person has no value and no default."""
        sheet = Sheet(self.numbers, person)
        return [
            one.name
            for one in self.numbers
            if one.needed_by in ("anyone", "foes" if foe else "")
            and (not one.default or one.start is not None)
            and sheet.written_value(one.name) is None
            and sheet.number_or_none(one.name) is None
        ]

    def rivals_of(self, name: str, person: Person) -> set[str]:
        """The person's numbers, as they spell them, that this one replaces in a sum."""
        sheet = Sheet(self.numbers, person)
        rivals = set(filter(None, map(sheet.spelling, self.one_of)))
        return rivals if name_key(name) in rivals else set()

    def hit_points(self, person: Person) -> int | None:
        """How much damage this person can take, if their sheet says."""
        return Sheet(self.numbers, person).whole_number(self.hit_points_name)
