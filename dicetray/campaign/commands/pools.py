"""Commands that set up a skill's or a door's pool."""

from dataclasses import dataclass, replace

from dicetray.campaign.campaign import Campaign, Command, InTray, Result
from dicetray.campaign.modes.skill import PoolSetup, SkillSetup


@dataclass(frozen=True)
class SetPoolPart(Command):
    """Change one part of the pool."""

    kind: type[PoolSetup]
    part: str
    points: int

    def run(self, campaign: Campaign) -> Result:
        setup = campaign.state.setup(self.kind)
        pool = replace(setup.pool, **{self.part: self.points})
        return Result(campaign.state.with_setup(replace(setup, pool=pool)), InTray())


@dataclass(frozen=True)
class FillPool(Command):
    """Set a pool up for someone, from their numbers. With nobody, it stays as it is."""

    setup: PoolSetup
    who: int | None

    def run(self, campaign: Campaign) -> Result:
        setup, said = replace(self.setup, who=None), ""
        if self.who and isinstance(setup, SkillSetup):
            setup = replace(setup, people=())
        if self.who:
            setup, said = setup.filled(campaign.state.characters[self.who])
        return Result(campaign.state.with_setup(setup), InTray(), said=said)
