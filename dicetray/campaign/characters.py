"""Everyone who has a name in the campaign. All else refers to them by id."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dicetray.campaign.character_text import MAX_CHARACTERS, MAX_NUMBERS, Written, work_out
from dicetray.campaign.ids import Who
from dicetray.mechanics import RuleError
from dicetray.mechanics.games import Person
from dicetray.mechanics.words import short_name, tidy

COLOURS = 10  # the window has this many to offer
# The stand-ins, who roll and fight until the campaign has characters of its own.
PLAYER, GM, PLAYERS, MONSTERS = 1, 2, 3, 4


@dataclass(frozen=True)
class Number:
    """One of someone's named numbers: a whole number, dice, or a sum of their others."""

    name: str
    value: int | str


@dataclass(frozen=True)
class Character:
    """Someone who rolls: a player's character, a foe, a stand-in, or a name that was typed."""

    id: Who
    name: str
    colour: int = 0
    here: bool = True  # whether a player is here tonight; for foes, see the scene
    listed: bool = True  # whether they are on the list of players or of foes
    removed: bool = False  # whether they once were
    foe: bool = False
    count: int = 1  # how many of this foe come, unless an encounter says otherwise
    numbers: tuple[Number, ...] = ()
    veiled: bool | None = None  # None follows the campaign's standing choice
    own_dice: bool = False  # whether they always throw real dice
    seat: int | None = None  # their side of the table, in quarter turns from the GM's

    @property
    def is_player(self) -> bool:
        return not self.foe if self.listed or self.removed else self.id in (PLAYER, PLAYERS)

    @property
    def is_stand_in(self) -> bool:
        return self.id <= MONSTERS and not self.listed

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @cached_property
    def person(self) -> Person:
        """Their name and numbers as the rules read them, with sums worked out."""
        return Person(self.name, work_out(self.written().numbers))

    def with_numbers(self, numbers: Iterable[tuple[str, int | str]]) -> "Character":
        """This character with these numbers too, in place of any with the same names."""
        known = {one.name: one.value for one in self.numbers} | dict(numbers)
        if len(known) > MAX_NUMBERS:
            raise RuleError(
                f"{short_name(self.name)} can have {MAX_NUMBERS} numbers, not {len(known)}."
            )
        return replace(self, numbers=tuple(Number(*pair) for pair in known.items()))

    def written(self) -> Written:
        numbers = tuple((one.name, one.value) for one in self.numbers)
        return Written(self.name, self.count if self.count > 1 else None, numbers)


_STAND_INS = tuple(
    Character(who, name, listed=False)
    for who, name in ((PLAYER, "Player"), (GM, "GM"), (PLAYERS, "Players"), (MONSTERS, "Monsters"))
)


def read_typed_name(text: str) -> str:
    if name := tidy(text):
        return name
    raise RuleError("Type a name first.")


@dataclass(frozen=True)
class Characters:
    """Everyone, in the order of the lists. Nobody is erased, since the log may refer to them."""

    everyone: tuple[Character, ...] = _STAND_INS

    @cached_property
    def _by_id(self) -> dict[int, Character]:
        return {one.id: one for one in self.everyone}

    def __getitem__(self, who: int) -> Character:
        # Damage to the file can take a name and leave the id.
        return self._by_id.get(who) or Character(who, f"Unknown {who}", listed=False)

    def __iter__(self) -> Iterator[Character]:
        return iter(self.everyone)

    def roster(self) -> list[Character]:
        """The players' characters, whether or not they are here tonight."""
        return [one for one in self if one.listed and not one.foe]

    def foes(self) -> list[Character]:
        return [one for one in self if one.listed and one.foe]

    def present(self) -> list[Character]:
        return [one for one in self.roster() if one.here]

    def present_ids(self) -> tuple[int, ...]:
        return tuple(one.id for one in self.present())

    def find(self, name: str) -> Character | None:
        """Whoever has this name, in any case. An old campaign may hold both Ann and ann."""
        key = name.casefold()
        alike = (one for one in self if one.name.casefold() == key)
        return max(alike, key=lambda one: (one.listed, one.name == name), default=None)

    def find_or_add(self, text: str) -> tuple["Characters", Character]:
        """Everyone, and whoever has this name. A new name is added, but to neither list."""
        name = read_typed_name(text)
        if found := self.find(name):
            return self, found
        new = Character(max(self._by_id, default=0) + 1, name, listed=False)
        return Characters((*self, new)), new

    def with_changed(self, character: Character) -> "Characters":
        return Characters(tuple(character if one.id == character.id else one for one in self))

    def with_listed(self, character: Character) -> "Characters":
        """Everyone, with this one at the end of their list, in its least used colour."""
        if sum(one.listed for one in self) >= MAX_CHARACTERS:
            raise RuleError(f"A campaign holds at most {MAX_CHARACTERS} characters and foes.")
        used = [one.colour for one in (self.foes() if character.foe else self.roster())]
        colour = min(range(COLOURS), key=used.count)
        new = replace(character, colour=colour, listed=True, removed=False)
        return Characters((*(one for one in self if one.id != new.id), new))
