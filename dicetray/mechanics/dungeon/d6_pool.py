"""The pool of d6s that skills and doors share."""

from dataclasses import dataclass, replace
from fractions import Fraction

from dicetray.mechanics.errors import RuleError, require_range, wrong_type
from dicetray.mechanics.proof import Piece, pieces_of
from dicetray.mechanics.steps import Answers, Die, Throw
from dicetray.mechanics.words import with_sign

MAX_POOL = 100
EMPTY_POOL = "A pool under one die cannot try."
# Each part of a pool: its label, its lowest value and its highest.
PARTS = {
    "specialist": ("Specialist", 0, MAX_POOL - 1),
    "ability": ("Ability", -3, 3),
    "tools": ("Tools", 0, MAX_POOL - 1),
    "helpers": ("Helpers", 0, MAX_POOL - 1),
    "other": ("Other", 0, MAX_POOL - 1),
}


@dataclass(frozen=True, kw_only=True)
class Pool:
    """The d6s for a skill or a door: one die, plus one for each point of its parts.

    >>> Pool(specialist=2, ability=-1, tools=1).size
    3
    """

    specialist: int = 0
    ability: int = 0
    tools: int = 0
    helpers: int = 0
    other: int = 0

    def __post_init__(self) -> None:
        for part, (label, low, high) in PARTS.items():
            require_range(label, getattr(self, part), low, high)
        if self.size > MAX_POOL:
            raise RuleError(f"A pool holds at most {MAX_POOL} dice, not {self.size}.")

    @classmethod
    def of(cls, size: int) -> "Pool":
        """A pool of this many dice, from -2 to 100."""
        require_range("A pool", size, -2, MAX_POOL)
        return cls(specialist=max(size - 1, 0), ability=min(size - 1, 0))

    @property
    def size(self) -> int:
        """How many dice are thrown. It is 0 if the ability modifier takes them all."""
        return max(0, self.points)

    @property
    def points(self) -> int:
        """The size before it is held at zero."""
        return 1 + sum(int(getattr(self, part)) for part in PARTS)

    def penalty(self) -> str:
        """The words for a negative ability modifier, which has no die on the felt."""
        return f", after {with_sign(self.ability)} for ability" if self.ability < 0 else ""

    def throw(self) -> Throw:
        if not self.size:
            raise RuleError(EMPTY_POOL)
        return Throw((Die("d6"),) * self.size, highest=True)

    def pieces(self, answers: Answers, stage: int) -> tuple[Piece, ...]:
        """The pool's dice, each captioned with the part that it comes from. Sixes are lit."""
        sources = ["base"] + [
            part.rstrip("s") for part in PARTS for _ in range(getattr(self, part))
        ]
        dice = pieces_of([Die("d6")] * self.size, answers, stage)
        # A penalty takes away the first dice.
        sources = sources[len(sources) - self.size :] if len(dice) == self.size else ["highest"]
        return tuple(
            replace(piece, caption=source, mark="lit" if piece.value == 6 else "plain")
            for piece, source in zip(dice, sources, strict=True)
        )


def require_pool(pool: object) -> None:
    if not isinstance(pool, Pool):
        size = pool if type(pool) is int and 0 <= pool <= MAX_POOL else 3
        raise wrong_type("The pool", "a Pool", pool, f"Pool.of({size})")


def chance_of_a_six(dice: int) -> Fraction:
    return 1 - Fraction(5, 6) ** dice
