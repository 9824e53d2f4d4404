"""Skill mode."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from dicetray.campaign.characters import Character
from dicetray.campaign.modes.mode import Mode
from dicetray.campaign.state import Setup, State
from dicetray.mechanics import Check, Pool, Skill
from dicetray.mechanics.dungeon.d6_pool import PARTS
from dicetray.mechanics.group import Group
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.words import clipped, signed

OPEN_DOORS = "Open Doors"


@dataclass(frozen=True)
class PoolSetup(Setup):
    """A pool of d6s and whose it is: what skills and doors have in common."""

    pool: Pool = field(default=Pool())
    who: int | None = None

    def roller(self, state: State) -> int | None:
        return self.who

    def seated(self, who: int, state: State) -> Self:
        return replace(self, who=who)

    def worded(self, proof: Proof, state: State) -> Proof:
        if not (self.who and proof.rows):
            return proof
        first, *others = proof.rows
        name = clipped(state.characters[self.who].name)
        return replace(
            proof,
            rows=(replace(first, label=name, detail=f"{first.label} · {first.detail}"), *others),
        )

    def skill(self) -> str:
        return OPEN_DOORS

    def filled(self, character: Character) -> tuple[Self, str]:
        """As this character's roll, from their numbers; and a word on any that do not fit."""
        ability = "Strength" if self.skill() == OPEN_DOORS else ""
        names = {"specialist": self.skill(), "ability": ability}
        points, left_out = {}, ""
        for part, name in names.items():
            _, low, high = PARTS[part]
            value = character.number(name) or 0
            points[part] = value if low <= value <= high else 0
            if points[part] != value:
                left_out = f"{name} {value} is left out: it must be from {signed(low)} to {high}."
        pool = replace(self.pool, specialist=points["specialist"], ability=points["ability"])
        return replace(self, pool=pool, who=character.id), left_out


@dataclass(frozen=True)
class SkillSetup(PoolSetup):
    """Which skill is tried, and by which rule."""

    key: ClassVar[str] = "skill"

    name: str = "Search"
    classic: bool = False
    printed: bool = False
    people: tuple[int, ...] = ()  # everyone here, if they all roll

    def skill(self) -> str:
        return self.name

    def check(self, state: State) -> Skill | Group:
        if not self.people:
            return self._skill(self.pool)
        people = [state.characters[who] for who in self.people]
        skills = tuple(self._skill(self.filled(one)[0].pool) for one in people)
        return Group(self.name, tuple(one.name for one in people), skills)

    def sides(self) -> dict[str, int]:
        return {str(number): who for number, who in enumerate(self.people, 1)}

    def seated(self, who: int, state: State) -> Self:
        return self if self.people else super().seated(who, state)

    def settled(self, state: State) -> Self:
        return replace(self, people=state.characters.here()) if self.people else self

    def _skill(self, pool: Pool) -> Skill:
        return Skill(pool, classic=self.classic, printed=self.printed, name=self.name)

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Skill)
        return state.with_setup(cls(check.pool, None, check.name, check.classic, check.printed))


SKILL = Mode("skill", "Skill", SkillSetup, (Skill, Group), secret=True)
