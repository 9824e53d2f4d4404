"""Everyone who has a name at the table. All else refers to them by id."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dicetray.campaign.character_text import MAX_CHARACTERS, MAX_NUMBERS, Written
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import named, tidy

COLOURS = 10  # the window has this many to offer
# Who stands in contests and rounds until the table has characters of its own.
PLAYER, GM, PLAYERS, MONSTERS = 1, 2, 3, 4
ACTIONS = "initiative"  # the number that is someone's actions in a round


@dataclass(frozen=True)
class Number:
    """One of someone's named numbers: a whole number, or dice."""

    name: str
    value: int | str


@dataclass(frozen=True)
class Character:
    """Someone who rolls. One who is not `listed` was removed, or is only a name that was typed."""

    id: int
    name: str
    colour: int = 0
    here: bool = True  # for a foe, in the scene
    listed: bool = True
    foe: bool = False
    count: int = 1
    numbers: tuple[Number, ...] = ()
    veiled: bool = False  # the players see neither their numbers nor their dice
    own_dice: bool = False  # they always throw real dice
    seat: int | None = None  # their side of the table, in quarter turns from the GM's

    @property
    def is_player(self) -> bool:
        return not self.foe if self.listed else self.id in (PLAYER, PLAYERS)

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    def number(self, name: str) -> int | None:
        """Their whole number of that name."""
        value = next((one.value for one in self.numbers if one.name == name.lower()), None)
        return value if isinstance(value, int) else None

    def knowing(self, numbers: Iterable[tuple[str, int | str]]) -> "Character":
        """With these numbers too, in place of any with the same names."""
        known = {one.name: one.value for one in self.numbers} | dict(numbers)
        if len(known) > MAX_NUMBERS:
            raise RuleError(f"{named(self.name)} can have {MAX_NUMBERS} numbers, not {len(known)}.")
        return replace(self, numbers=tuple(Number(*pair) for pair in known.items()))

    def written(self) -> Written:
        numbers = tuple((one.name, one.value) for one in self.numbers)
        return Written(self.name, self.count if self.count > 1 else None, numbers)


_STAND_INS = tuple(
    Character(who, name, listed=False)
    for who, name in ((PLAYER, "Player"), (GM, "GM"), (PLAYERS, "Players"), (MONSTERS, "Monsters"))
)


def typed_name(text: str) -> str:
    if name := tidy(text):
        return name
    raise RuleError("Type a name first.")


@dataclass(frozen=True)
class Characters:
    """Everyone, in the roster's order. Nobody is ever erased, since the log may refer to them."""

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
        return [one for one in self if one.listed and not one.foe]

    def foes(self) -> list[Character]:
        return [one for one in self if one.listed and one.foe]

    def present(self) -> list[Character]:
        return [one for one in self.roster() if one.here]

    def here(self) -> tuple[int, ...]:
        return tuple(one.id for one in self.present())

    def scene(self) -> list[Character]:
        return [one for one in self.foes() if one.here]

    def find(self, name: str) -> Character | None:
        """Whoever has this name, in any case. An old table may hold both Ann and ann."""
        key = name.casefold()
        alike = (one for one in self if one.name.casefold() == key)
        return max(alike, key=lambda one: (one.listed, one.name == name), default=None)

    def called(self, text: str) -> tuple["Characters", Character]:
        """Whoever has this name, or else someone new and unlisted."""
        name = typed_name(text)
        if found := self.find(name):
            return self, found
        new = Character(max(self._by_id, default=0) + 1, name, listed=False)
        return Characters((*self, new)), new

    def changed(self, character: Character) -> "Characters":
        return Characters(tuple(character if one.id == character.id else one for one in self))

    def enlisted(self, character: Character) -> "Characters":
        """They join the end of their list, in the colour that is least used."""
        if sum(one.listed for one in self) >= MAX_CHARACTERS:
            raise RuleError(f"A table holds at most {MAX_CHARACTERS} characters and foes.")
        used = [one.colour for one in self.roster()]
        new = replace(character, colour=min(range(COLOURS), key=used.count), listed=True)
        return Characters((*(one for one in self if one.id != new.id), new))
