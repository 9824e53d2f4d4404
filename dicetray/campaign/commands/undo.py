"""Undoing a deletion from its notice."""

from abc import abstractmethod
from dataclasses import replace

from dicetray.campaign.campaign import Campaign, Edit, Result
from dicetray.campaign.change import changed_fields
from dicetray.campaign.new_requests import keep_in_step
from dicetray.campaign.state import State
from dicetray.mechanics import RuleError

# What is set up moves on with every tap. It goes back only if it has not, and refuses nothing.
_SET_UP = ("request", "public_request", "habits")


class Undo(Edit):
    """Put back each field of the state that differs between these two.

    A field goes back whole or not at all, so that it still keeps its own rules.
    """

    before: State
    after: State

    def apply(self, state: State) -> State:
        names = changed_fields(self.before, self.after)
        moved_on = set(changed_fields(self.after, state))
        if moved_on.intersection(names).difference(_SET_UP):
            raise RuleError("That cannot be undone, because it has been changed again since.")
        if moved_on.intersection(_SET_UP):
            names = [name for name in names if name not in _SET_UP]
        return replace(state, **{name: getattr(self.before, name) for name in names})

    def run(self, campaign: Campaign) -> Result:
        return replace(super().run(campaign), said="Undone.")


def offer_undo(campaign: Campaign, result: Result, said: str) -> Result:
    """The result, with a notice that offers Undo. With no words or no change, it has neither."""
    after = keep_in_step(campaign.state, result.state)
    if not said or after == campaign.state:
        return result
    return replace(result, said=said, undo=Undo(campaign.state, after))


class Deletion(Edit):
    """An edit that loses something, and so says what and offers Undo."""

    @abstractmethod
    def describe_loss(self, state: State) -> str:
        """The notice that says what goes, given the state before. Empty if nothing does."""

    def run(self, campaign: Campaign) -> Result:
        return offer_undo(campaign, super().run(campaign), self.describe_loss(campaign.state))
