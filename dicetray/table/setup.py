"""What is set up in each mode, and the check that it makes."""

from dataclasses import dataclass, field, replace

from dicetray.mechanics import Check, Contest, Dice, Door, Initiative, Party, Pool, RuleError, Skill
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.errors import require_one_of
from dicetray.mechanics.forecast import View
from dicetray.mechanics.initiative.draw import DRAWS

MODES = ("contest", "skill", "door", "initiative", "dice", "compare", "delve")
# A door, a round and the portal cannot go on without their results.
SECRET_MODES = ("contest", "skill", "dice")
ALL_PLAYERS = Party("Players", 3)


@dataclass(frozen=True)
class Setup:
    """Initiative, dice and the portal are kept in parts, since they may be unfinished."""

    mode: str = "contest"
    who: str = ""  # whose saved roll this is
    secret: bool = False
    view: View = "exactly"
    contest: Contest = field(default=Contest(11, 4))
    carry: tuple[bool, bool] = (False, False)
    skill: Skill = field(default=Skill(Pool(), name="Search"))
    door: Door = field(default=Door(Pool()))
    parties: tuple[Party, ...] = (ALL_PLAYERS, Party("Monsters", 3))
    draw: str = "d20"
    expression: str = ""
    target: int | None = None
    dungeons: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_one_of("The mode", self.mode, MODES)
        require_one_of("The draw", self.draw, DRAWS)

    def check(self) -> Check:
        """Raises RuleError, saying why, if there is nothing to roll."""
        match self.mode:
            case "skill":
                return self.skill
            case "door":
                return self.door
            case "initiative":
                return Initiative(self.parties, draw=self.draw)
            case "dice":
                return Dice(self.expression, self.target, self.view)
            case "delve":
                return Portal(self.dungeons)
            case _:
                return self.contest

    def parties_with(self, party: Party) -> tuple[Party, ...]:
        return (*(other for other in self.parties if other.name != party.name), party)

    def holding(self, check: Check) -> "Setup":
        """This set-up, turned to that check."""
        match check:
            case Contest():
                return replace(self, mode="contest", contest=check, carry=(False, False))
            case Skill():
                return replace(self, mode="skill", skill=check)
            case Door():
                return replace(self, mode="door", door=check)
            case Initiative(parties, draw=draw):
                return replace(self, mode="initiative", parties=parties, draw=draw)
            case Dice(text, target, view):
                return replace(self, mode="dice", expression=text, target=target, view=view)
            case Portal(dungeons):
                return replace(self, mode="delve", dungeons=dungeons)
        raise RuleError(f"No mode sets up a {check.kind} roll.")
