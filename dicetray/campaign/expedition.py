"""Where the party is, how long they have been there, and what is known of each dungeon."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from dicetray.mechanics.errors import require_range

NIGHT_GAP = timedelta(hours=6)  # a pause this long ends a night
MAX_TURN = 9_999


@dataclass(frozen=True)
class Dungeon:
    """A dungeon's rooms that have been mapped, and the name of its encounter table."""

    name: str
    rooms: int = 0
    table: str = ""


@dataclass(frozen=True)
class Stretch:
    """The turns that were taken on one night, and when the last of them was."""

    time: datetime
    turns: int


@dataclass(frozen=True)
class Expedition:
    """The party's place and its turn. `place` is empty at home."""

    place: str = ""
    turn: int = 0
    every: int = 2  # turns to a wandering check; 0 for none
    secret: bool = False  # whether those checks are hidden
    dungeons: tuple[Dungeon, ...] = ()  # kept even while the portal does not list them
    diary: tuple[Stretch, ...] = ()

    def __post_init__(self) -> None:
        require_range("The turn", self.turn, 0, MAX_TURN)
        require_range("The turns to a check", self.every, 0, 99)

    def dungeon(self, name: str) -> Dungeon:
        key = name.casefold()
        return next((one for one in self.dungeons if one.name.casefold() == key), Dungeon(name))

    def with_dungeon(self, dungeon: Dungeon) -> "Expedition":
        others = (one for one in self.dungeons if one.name.casefold() != dungeon.name.casefold())
        return replace(self, dungeons=(*others, dungeon))

    def going_to(self, place: str) -> "Expedition":
        return replace(self, place=place, turn=0)

    def mapping(self, rooms: int) -> "Expedition":
        """With so many more rooms mapped where the party is."""
        here = self.dungeon(self.place)
        return (
            self.with_dungeon(replace(here, rooms=max(0, here.rooms + rooms)))
            if self.place
            else self
        )

    def at_turn(self, turn: int, now: datetime) -> "Expedition":
        """The turn moved on, or corrected, and tonight's count with it."""
        diary, turns = self.diary, turn - self.turn
        if diary and now - diary[-1].time < NIGHT_GAP:
            diary, turns = diary[:-1], turns + diary[-1].turns
        return replace(self, turn=turn, diary=(*diary, Stretch(now, max(0, turns))))

    def check_falls_on(self, turn: int) -> bool:
        return self.every > 0 and turn % self.every == 0
