"""The expedition: where the party is, how long they have been there, and what they have met."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from msgspec import Struct

from dicetray.campaign.ids import RollId
from dicetray.campaign.standing import Standing
from dicetray.mechanics.errors import require_range

NIGHT_GAP = timedelta(hours=6)  # a pause this long ends a night
MAX_TURN = 9_999
_KEPT = 10  # visits and encounters, for striking the rolls that began the later ones


@dataclass(frozen=True)
class Dungeon:
    """A dungeon's rooms that have been mapped, and the name of its encounter table."""

    name: str
    rooms: int = 0
    table: str = ""


@dataclass(frozen=True)
class Visit:
    """A stay in one place, and the turn that it has reached. `place` is empty at home."""

    place: str = ""
    turn: int = 0
    roll: RollId | None = None  # the portal's roll, unless the GM chose the place

    def __post_init__(self) -> None:
        require_range("The turn", self.turn, 0, MAX_TURN)

    @property
    def is_under_way(self) -> bool:
        """Whether the party has left home, if only for a dungeon that has no name."""
        return bool(self.place or self.turn)


class Stretch(Struct, frozen=True):
    """The turns that were taken on one night, and when the last of them was."""

    time: datetime
    turns: int


class Arrival(Struct, frozen=True):
    """Some foes of one kind whom a table has brought."""

    name: str
    count: int
    statistics: str = ""  # as the table's row gives them


class Encounter(Struct, frozen=True):
    """Something that has come, and waits for the GM to pick Fight or let it go."""

    roll: RollId
    foes: tuple[Arrival, ...] | None = None  # None until a table has said what it is


@dataclass(frozen=True)
class Expedition:
    """The dungeon's tracker. Its visit and its encounter are the last whose rolls stand."""

    visits: tuple[Visit, ...] = (Visit(),)
    encounters: tuple[Encounter, ...] = ()
    every: int = 2  # turns to a wandering check; 0 for none
    chance: int = 1  # in 6, that a check hits
    secret: bool = False  # whether those checks are secret
    portal: tuple[str, ...] = ()  # the dungeons that it may lead to
    dungeons: tuple[Dungeon, ...] = ()  # kept even while the portal does not list them
    diary: tuple[Stretch, ...] = ()

    def __post_init__(self) -> None:
        require_range("The turns to a check", self.every, 0, 99)
        require_range("The wandering chance", self.chance, 1, 5)

    def visit(self, standing: Standing) -> Visit:
        return next((one for one in reversed(self.visits) if standing.counts(one.roll)), Visit())

    def encounter(self, standing: Standing, with_secrets: bool = True) -> Encounter | None:
        """The encounter that is waiting. A table that brings nobody ends one."""
        live = (one for one in reversed(self.encounters) if standing.counts(one.roll, with_secrets))
        found = next(live, None)
        return found if found and found.foes != () else None

    def dungeon(self, name: str) -> Dungeon:
        key = name.casefold()
        return next((one for one in self.dungeons if one.name.casefold() == key), Dungeon(name))

    def check_falls_on(self, turn: int) -> bool:
        return self.every > 0 and turn % self.every == 0

    def with_dungeon(self, dungeon: Dungeon) -> "Expedition":
        others = (one for one in self.dungeons if one.name.casefold() != dungeon.name.casefold())
        return replace(self, dungeons=(*others, dungeon))

    def with_visit(self, standing: Standing, visit: Visit) -> "Expedition":
        return replace(self, visits=standing.latest((*self.visits, visit), _KEPT))

    def hides_encounter(self, standing: Standing) -> bool:
        """Whether an encounter is waiting that a secret roll brought."""
        encounter = self.encounter(standing)
        return encounter is not None and encounter.roll in standing.secret

    def with_encounter(self, standing: Standing, encounter: Encounter) -> "Expedition":
        return replace(self, encounters=standing.latest((*self.encounters, encounter), _KEPT))

    def with_rooms_mapped(self, place: str, rooms: int) -> "Expedition":
        here = self.dungeon(place)
        return self.with_dungeon(replace(here, rooms=max(0, here.rooms + rooms))) if place else self

    def with_turn(self, standing: Standing, turn: int, now: datetime) -> "Expedition":
        """This expedition at another turn, with tonight's count of turns moved as far."""
        old = self.visit(standing)
        new, diary, turns = replace(old, turn=turn), self.diary, turn - old.turn
        if diary and now - diary[-1].time < NIGHT_GAP:
            diary, turns = diary[:-1], turns + diary[-1].turns
        visits = tuple(new if one is old else one for one in self.visits)
        if new not in visits:  # every visit that is kept has been struck
            visits = (new, *visits)
        return replace(self, visits=visits, diary=(*diary, Stretch(now, max(0, turns))))
