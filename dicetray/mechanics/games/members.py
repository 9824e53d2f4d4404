"""One attempt among several: who makes it, against whom, and on which side its dice are."""

from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game_contest import GameContest
from dicetray.mechanics.games.skills_and_doors import GameSkill

Member = FormulaCheck | GameContest | GameSkill


def roller_of(member: Member) -> str:
    return member.names[0] if isinstance(member, GameContest) else member.roller


def target_of(member: Member) -> str:
    if isinstance(member, GameContest):
        return member.names[1]
    return member.target if isinstance(member, FormulaCheck) else ""


def side_of(side: str, member: int) -> str:
    """A member's own side "a" or "b", as a side of the whole throw. Members count from 0."""
    return str(member + 1) if side == "a" else f"b{member + 1}"


def wins_amounts(member: Member) -> bool:
    """Whether it is a contest whose successes count something, such as wounds."""
    return isinstance(member, GameContest) and bool(member.wording.one)
