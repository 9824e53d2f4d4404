"""Everyone who has a name at the table. All else refers to them by id."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from dicetray.mechanics import RuleError
from dicetray.mechanics.words import tidy

COLOURS = 10  # the window has this many to offer
# Who stands in contests and rounds until the table has characters of its own.
PLAYER, GM, PLAYERS, MONSTERS = 1, 2, 3, 4


@dataclass(frozen=True)
class Character:
    """Someone who rolls. One who is not `listed` was removed, or is only a name that was typed."""

    id: int
    name: str
    colour: int = 0
    here: bool = True
    listed: bool = True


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
        return [one for one in self if one.listed]

    def present(self) -> list[Character]:
        return [one for one in self.roster() if one.here]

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
        """They join the end of the roster, in the colour that is least used."""
        used = [one.colour for one in self.roster()]
        new = replace(character, colour=min(range(COLOURS), key=used.count), here=True, listed=True)
        return Characters((*(one for one in self if one.id != new.id), new))
