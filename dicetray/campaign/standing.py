"""Which rolls stand. All that follows from rolls is worked out from those that do."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from dicetray.campaign.ids import RollId, Who

_CLAIMS_KEPT = 300


class _Effect(Protocol):
    """Something in a tracker, with the roll that put it there."""

    @property
    def roll(self) -> int | None: ...


_E = TypeVar("_E", bound=_Effect)


@dataclass(frozen=True)
class Claim:
    """A roll's use of something that an earlier roll gave, which only one roll may have."""

    roll: RollId  # 0 if it was used without a roll, as treasure is
    source: RollId
    use: str  # the name of the roll that was offered, or else what was used
    holder: Who | None = None  # for successes, who carried them


@dataclass(frozen=True)
class Standing:
    """The rolls that are struck, and those that are secret, among all that have changed play.

    Trackers only ever add what a roll did, under its id, and read it through this. So striking,
    restoring and revealing change this value and nothing else, in whichever order they come.
    """

    struck: frozenset[RollId] = frozenset()
    secret: frozenset[RollId] = frozenset()
    claims: tuple[Claim, ...] = ()

    def counts(self, roll: int | None, with_secrets: bool = True) -> bool:
        """Whether what a roll did is in force. What no roll did, under None, always is."""
        return roll not in self.struck and (with_secrets or roll not in self.secret)

    def latest(self, effects: tuple[_E, ...], most: int) -> tuple[_E, ...]:
        """The end of a tracker's list, in which so many open effects stand, and so many secret.

        Struck rolls push nothing out, and a secret roll pushes out nothing that the players see.
        """
        kept, later = [], Counter[bool]()
        for one in reversed(effects):
            if later[is_secret := one.roll in self.secret] < most:
                kept.append(one)
                later[is_secret] += self.counts(one.roll)
        return tuple(reversed(kept))

    def is_claimed(self, source: int, use: str) -> bool:
        return any(
            (one.source, one.use) == (source, use) and self.counts(one.roll) for one in self.claims
        )

    def rival_of(self, roll: int) -> int | None:
        """Another standing roll that has used something which this one used."""
        used = {replace(one, roll=0) for one in self.claims if one.roll == roll}
        rivals = (one.roll for one in self.claims if replace(one, roll=0) in used)
        return next((other for other in rivals if other != roll and self.counts(other)), None)

    def with_claims(self, *claims: Claim) -> "Standing":
        return replace(self, claims=self.latest((*self.claims, *claims), _CLAIMS_KEPT))

    def with_struck(self, roll: int, struck: bool) -> "Standing":
        return replace(self, struck=self.struck | {roll} if struck else self.struck - {roll})

    def with_secret(self, roll: int, secret: bool) -> "Standing":
        return replace(self, secret=self.secret | {roll} if secret else self.secret - {roll})
