"""Commands that set up a skill's or a door's pool."""

from dataclasses import dataclass, replace

from dicetray.table.modes.skill import PoolSetup, SkillSetup
from dicetray.table.table import Command, InTray, Result, Table


@dataclass(frozen=True)
class SetPoolPart(Command):
    """Change one part of the pool."""

    kind: type[PoolSetup]
    part: str
    points: int

    def run(self, table: Table) -> Result:
        setup = table.state.setup(self.kind)
        pool = replace(setup.pool, **{self.part: self.points})
        return Result(table.state.with_setup(replace(setup, pool=pool)), InTray())


@dataclass(frozen=True)
class FillPool(Command):
    """Set a pool up for someone, from their numbers. With nobody, it stays as it is."""

    setup: PoolSetup
    who: int | None

    def run(self, table: Table) -> Result:
        setup, said = replace(self.setup, who=None), ""
        if self.who and isinstance(setup, SkillSetup):
            setup = replace(setup, people=())
        if self.who:
            setup, said = setup.filled(table.state.characters[self.who])
        return Result(table.state.with_setup(setup), InTray(), said=said)
