"""How often each face came up in a night, against fair dice."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from dicetray.campaign.log.entry import Entry
from dicetray.mechanics import Die

_MOST_FACES = 20  # more have too few rolls each to chart


class Tally(Struct, frozen=True):
    """How often each face of one kind of die came up."""

    die: str
    real: bool  # whether they were real dice, entered by hand
    counts: dict[int, int]  # by face, in order

    def fair_count(self) -> float:
        """How often fair dice give each face."""
        return sum(self.counts.values()) / len(self.counts)

    def words(self) -> str:
        rolled = sum(self.counts.values())
        mean = sum(face * times for face, times in self.counts.items()) / rolled
        fair = sum(self.counts) / len(self.counts)
        name = f"Real {self.die}" if self.real else self.die
        return f"{name}: {rolled} rolled, averaging {mean:.1f} where fair dice give {fair:.1f}"


def tallies(entries: Iterable[Entry]) -> list[Tally]:
    """A tally for each kind of die, the largest first and real ones last."""
    rolled = Counter(
        (one["die"], bool(one.get("entered")), one["value"])
        for entry in entries
        for one in entry.face_record["dice"]
        if not one.get("highest")  # the highest of a pool, entered alone, is no fair sample
    )
    found = (
        Tally(die, real, {face: rolled[die, real, face] for face in faces})
        for die, real in {(die, real) for die, real, _ in rolled}
        if 1 < len(faces := sorted(set(Die(die).faces))) <= _MOST_FACES
    )
    return sorted(found, key=lambda one: (one.real, -len(one.counts), one.die))
