"""A request: who rolls what, against whom, and who may see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.ids import RollId, Who
from dicetray.mechanics.games import Sum, Value
from dicetray.mechanics.steps import Answers

Choices = dict[str, Value]

# The tray's own rolls, which belong to no game and open over whichever is being played.
NO_GAME = ""
DICE = "Dice"
TABLE = "Table"
PORTAL = "Portal"
WANDERING = "Wandering check"

TREASURE = "treasure"  # the choice that marks loose dice as a sum of silver
TARGETS = "target."  # begins the key of each choice that is the target's own
DP, TARGET_DP = "dp", "target.dp"


def own_dp_key(target: int) -> str:
    """The key of one target's sum, in a contest that has several targets."""
    return f"{TARGET_DP} {target}"


@dataclass(frozen=True)
class Lead:
    """A roll that an earlier one offers to one person, such as the damage of one hit."""

    roll: str
    roller: Who
    target: Who | None = None
    choices: Choices = field(default_factory=dict)  # such as the weapon that hit


@dataclass(frozen=True)
class Request:
    """One sentence of play, such as "the Dwarf attacks the Ogre with his axe".

    The people stay in it while the roll changes, so a roll may ignore some of them.
    """

    game: str
    roll: str
    rollers: tuple[Who, ...] = ()
    targets: tuple[Who, ...] = ()  # one, or one for each attacker if they are split
    choices: Choices = field(default_factory=dict)  # by the keys of the roll's inputs
    how_many: int | None = None  # of a group of foes, if not the usual number
    secret: bool = False
    after: RollId | None = None  # the roll that this one follows from
    leads: tuple[Lead, ...] = ()  # what that roll offered; these people roll
    earlier: Answers = ()  # for a reroll, that roll's faces
    keep: tuple[int, ...] = ()  # and the places of the dice that stay
    under: "Request | None" = None  # what returns to the screen when this one is put away

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.rollers, *self.targets)))

    @property
    def is_loose_dice(self) -> bool:
        return (self.game, self.roll) == (NO_GAME, DICE)

    @property
    def is_treasure(self) -> bool:
        """Whether it is loose dice for a sum of silver."""
        return self.is_loose_dice and TREASURE in self.choices

    @property
    def own_dp_keys(self) -> dict[str, int]:
        """If there are several targets, the key of each one's sum, and whose it is."""
        several = len(set(self.targets)) > 1
        return {own_dp_key(who): who for who in self.targets if several}

    @property
    def in_game(self) -> "Request":
        """The game's own request: this one, or the one that it lies over."""
        return replace(self.under.in_game, secret=self.secret) if self.under else self

    def with_choices(self, choices: Mapping[str, Value | None]) -> "Request":
        """This request with more choices made. None takes a choice back."""
        merged = {**self.choices, **choices}
        return replace(self, choices={key: one for key, one in merged.items() if one is not None})

    def over(self, other: "Request") -> "Request":
        """This request, lying over the game's request. It is secret if either one is."""
        under = replace(other.in_game, secret=False)
        return replace(self, under=under, secret=self.secret or other.secret)

    def text(self, key: str) -> str:
        value = self.choices.get(key)
        return value if isinstance(value, str) else ""

    def number(self, key: str) -> int | None:
        value = self.choices.get(key)
        return value if isinstance(value, int) else None


# At 11 DP the player has the marker die.
FIRST_REQUEST = Request(
    "donjon", "Test", (PLAYER,), (GM,), {DP: Sum((), 11), TARGET_DP: Sum((), 4)}
)


def dice_request(text: str, who: int | None = None) -> Request:
    return Request(NO_GAME, DICE, (who,) if who else (), choices={"text": text})


def table_request(name: str, secret: bool = False) -> Request:
    return Request(NO_GAME, TABLE, choices={"table": name}, secret=secret)
