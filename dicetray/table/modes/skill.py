"""Skill mode."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from dicetray.mechanics import Check, Pool, Skill
from dicetray.table.modes.mode import Mode
from dicetray.table.state import Setup, State


@dataclass(frozen=True)
class PoolSetup(Setup):
    """A pool of d6s and whose it is: what skills and doors have in common."""

    pool: Pool = field(default=Pool())
    who: int | None = None

    def roller(self) -> int | None:
        return self.who

    def seated(self, who: int, state: State) -> Self:
        return replace(self, who=who)


@dataclass(frozen=True)
class SkillSetup(PoolSetup):
    """Which skill is tried, and by which rule."""

    key: ClassVar[str] = "skill"

    name: str = "Search"
    classic: bool = False
    printed: bool = False

    def check(self, state: State) -> Skill:
        return Skill(self.pool, classic=self.classic, printed=self.printed, name=self.name)

    @classmethod
    def holding(cls, check: Check, state: State) -> State:
        assert isinstance(check, Skill)
        return state.with_setup(cls(check.pool, None, check.name, check.classic, check.printed))


SKILL = Mode("skill", "Skill", SkillSetup, (Skill,), secret=True)
