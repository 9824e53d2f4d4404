"""Undoing a deletion from its notice."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dicetray.campaign.campaign import Campaign, Edit, Result
from dicetray.campaign.change import changed_fields
from dicetray.campaign.modes import settled
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError


@dataclass(frozen=True)
class Undo(Edit):
    """Put back each field of the state, and each set-up, that differs between these two.

    A field goes back whole or not at all, so that it still keeps its own rules.
    """

    before: State
    after: State

    def apply(self, state: State) -> State:
        names = changed_fields(self.before, self.after)
        old, new, now = (
            {name: getattr(one, name) for name in names if name != "setups"}
            for one in (self.before, self.after, state)
        )
        setups = _put_back(self.before.setups, self.after.setups, state.setups)
        return replace(state, **_put_back(old, new, now), setups=setups)

    def run(self, campaign: Campaign) -> Result:
        return replace(super().run(campaign), said="Undone.")


def _put_back(
    old: Mapping[str, Any], new: Mapping[str, Any], now: Mapping[str, Any]
) -> dict[str, Any]:
    changed = {key for key in {*old, *new} if old.get(key) != new.get(key)}
    if any(now.get(key) != new.get(key) for key in changed):
        raise RuleError("That cannot be undone, because it has been changed again since.")
    kept = {key: value for key, value in now.items() if key not in changed}
    return kept | {key: value for key, value in old.items() if key in changed}


def undoable(campaign: Campaign, result: Result, said: str) -> Result:
    """The result, with a notice that offers Undo. With no words or no change, it has neither."""
    after = settled(result.state)
    if not said or after == campaign.state:
        return result
    return replace(result, said=said, undo=Undo(campaign.state, after))


class Deletion(Edit):
    """An edit that loses something, and so says what and offers Undo."""

    @abstractmethod
    def said(self, state: State) -> str:
        """What goes, given the state before. Empty if nothing is lost this time."""

    def run(self, campaign: Campaign) -> Result:
        return undoable(campaign, super().run(campaign), self.said(campaign.state))
