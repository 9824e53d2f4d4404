"""The scene: which foes are in it, how many of each, and what they have taken."""

from dataclasses import dataclass, replace

from msgspec import Struct

from dicetray.campaign.ids import RollId, Who
from dicetray.campaign.standing import Standing


class Wound(Struct, frozen=True):
    """The damage that one roll did."""

    roll: RollId
    amount: int
    to_all: int = 0  # what every one of a group took, which outlasts the fall of one


@dataclass(frozen=True)
class Band:
    """Those of one kind of foe who are in the scene. Their entry on the list is not changed."""

    who: Who
    standing: int = 1
    fallen: int = 0
    wounds: tuple[Wound, ...] = ()  # since one of them last fell

    def taken(self, rolls: Standing, with_secrets: bool = True) -> int:
        return sum(one.amount for one in self.wounds if rolls.counts(one.roll, with_secrets))

    def with_one_fallen(self) -> "Band":
        """This band after a loss. The next of them has taken only what all of them took."""
        wounds = (Wound(one.roll, one.to_all, one.to_all) for one in self.wounds if one.to_all)
        return Band(self.who, self.standing - 1, self.fallen + 1, tuple(wounds))

    def is_shaken(self) -> bool:
        """Whether the last to fall was their first loss, or brought them to half strength."""
        at_half = self.standing <= self.fallen < self.standing + 2
        return self.standing > 0 and (self.fallen == 1 or at_half)


class Scene(Struct, frozen=True):
    """The foes in the scene, in the order in which they came."""

    bands: tuple[Band, ...] = ()

    def ids(self) -> tuple[int, ...]:
        return tuple(band.who for band in self.bands)

    def band(self, who: int) -> Band | None:
        return next((band for band in self.bands if band.who == who), None)

    def with_band(self, new: Band) -> "Scene":
        """This scene with a band added or changed. A band with nobody standing leaves it."""
        bands = {band.who: band for band in self.bands} | {new.who: new}
        return Scene(tuple(band for band in bands.values() if band.standing))

    def with_more(self, who: int, many: int) -> "Scene":
        band = self.band(who) or Band(who, standing=0)
        return self.with_band(replace(band, standing=band.standing + many))

    def without(self, who: int) -> "Scene":
        return self.with_band(Band(who, standing=0))

    def with_wound(self, who: int, wound: Wound) -> "Scene":
        band = self.band(who)
        return self.with_band(replace(band, wounds=(*band.wounds, wound))) if band else self
