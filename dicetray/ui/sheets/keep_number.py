"""The sheet that keeps a DP which was tapped in as one of someone's numbers."""

from collections import Counter
from functools import partial

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from dicetray.campaign.characters import GM, PLAYER
from dicetray.campaign.commands.characters import KeepNumber
from dicetray.campaign.inputs import inputs_of
from dicetray.campaign.request import TARGET_DP
from dicetray.campaign.state import State
from dicetray.mechanics.games import Sum
from dicetray.mechanics.words import short_name
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, heading, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import Flow, row, spacer
from dicetray.ui.widgets.pickers import OneOf

_USUAL_NAMES = ("attack", "defence")
_MAX_NAMES_OFFERED = 10


class TappedSide(Struct, frozen=True):
    """One side of a contest whose DP is none of that person's numbers."""

    who: int
    dp: int


def tapped_sides(state: State) -> dict[bool, TappedSide]:
    """The request's sides whose DP was tapped in, by whether they are the target."""
    request, found = state.request, {}
    for one in inputs_of(state, request):
        as_target = one.key == TARGET_DP
        people = state.opponents_in(request) if as_target else request.rollers
        alone = len(people) == 1 and people[0] in request.people
        if isinstance(one.value, Sum) and not one.value.names and alone:
            found[as_target] = TappedSide(people[0], one.value.plus)
    return found


class KeepNumberSheet(Sheet):
    """Asks for a name for a DP that was tapped in, so that next time it is one tap."""

    WIDTH = 36

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Keep this DP")
        state = link.state()
        self._tapped = tapped_sides(state)
        # Someone on a list is likelier to be meant than a stand-in.
        self._as_target = max(
            self._tapped, key=lambda as_target: state.characters[self._tapped[as_target].who].listed
        )
        self.name = Field("The number's name", "Another name, such as sword")
        self.owner = Field("Whose number", "Whose is it? A name")

    def top(self) -> list[QWidget]:
        characters = self.link.state().characters
        labels = {
            as_target: f"{short_name(characters[side.who].name)}'s {side.dp} DP"
            for as_target, side in self._tapped.items()
        }
        self._sides = OneOf(labels, self._choose)
        owner = row(self._sides, spacer(), self.owner)
        self._choose(self._as_target)
        return [owner]

    def body(self) -> list[QWidget]:
        characters = self.link.state().characters
        own = {number.name for number in characters[self._tapped[self._as_target].who].numbers}
        known = Counter(
            number.name
            for one in characters
            if one.listed
            for number in one.numbers
            if isinstance(number.value, int)
        )
        names = dict.fromkeys((*(name for name, _ in known.most_common()), *_USUAL_NAMES))
        free = [name for name in names if name not in own and name != "initiative"]
        buttons = (Button(name, partial(self._keep, name)) for name in free[:_MAX_NAMES_OFFERED])
        return [heading("Keep it as"), Flow(*buttons)]

    def foot(self) -> list[QWidget]:
        return [row(self.name, submit("Keep", lambda: self._keep(self.name.text()), self.name))]

    def _choose(self, as_target: bool) -> None:
        self._as_target = as_target
        self._sides.display(as_target)
        character = self.link.state().characters[self._tapped[as_target].who]
        self.owner.setHidden(character.listed)
        self.owner.setText(
            "" if character.id in (PLAYER, GM) and not character.listed else character.name
        )
        if self.isVisible():
            self.rebuild()

    def _keep(self, name: str) -> None:
        if not self.owner.text().strip():
            self.link.say("Type whose number it is first.")
            self.owner.setFocus()
        elif self.link.send(KeepNumber(self._as_target, name, self.owner.text())):
            self.dismiss()
