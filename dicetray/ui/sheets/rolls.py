"""All of a game's rolls, the kept ones, and the other ways to roll."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.entering import EnterDice
from dicetray.campaign.commands.kept import ForgetRoll, KeepRoll, RecallRoll
from dicetray.campaign.commands.setting_up import PickRoll
from dicetray.campaign.state import KeptRoll
from dicetray.ui.link import Link
from dicetray.ui.sheets.hand_over import HandOverSheet
from dicetray.ui.sheets.house_rules import HouseRulesSheet
from dicetray.ui.sheets.people import people_buttons
from dicetray.ui.sheets.sheet import Sheet, heading, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row


class RollsSheet(Sheet):
    """Lists whatever the row of rolls has no room for. One tap picks and closes."""

    SHOWS = Part.KEPT
    PAGE = 6

    def __init__(self, link: Link) -> None:
        super().__init__(link, game.name if (game := link.state().game()) else "Rolls")

    def body(self) -> list[QWidget]:
        link, state = self.link, self.link.state()
        game = state.game()
        rolls = dict.fromkeys((*game.rolls, game.initiative_or_default)) if game else {}
        picks = (
            Button(one.name, self.then_close(partial(link.send, PickRoll(one.name)))).display(
                lit=one.name == state.request.roll
            )
            for one in rolls
        )
        ways = Flow(
            Button("Enter dice", self.then_close(partial(link.send, EnterDice()))),
            Button("Keep this roll", lambda: KeepRollSheet(link).open()),
            Button("Hand over with stakes", lambda: HandOverSheet(link).open()),
            Button("House rules", lambda: HouseRulesSheet(link).open()),
        )
        kept = [heading("Kept rolls"), *self.paged(state.kept, self._line)] if state.kept else []
        return [Flow(*picks), heading("For the roll that is set up"), ways, *kept]

    def _line(self, kept: KeptRoll) -> QWidget:
        send = self.link.send
        owner = self.link.state().characters[kept.owner].name if kept.owner else ""
        recall = Button(kept.name, self.then_close(partial(send, RecallRoll(kept))), ems=16)
        forget = Button("Forget", partial(send, ForgetRoll(kept)), name=f"Forget {kept.name}")
        return row(recall, Label(owner, tone="muted"), forget)


class KeepRollSheet(Sheet):
    """Asks for a name and an owner, under which to keep the roll that is set up."""

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Keep this roll")
        self.name = Field("Name for this roll", "A name for this roll (optional)")
        self._owner: int | None = None

    def top(self) -> list[QWidget]:
        return [row(self.name, submit("Keep", self.then_close(self._keep), self.name))]

    def body(self) -> list[QWidget]:
        present = self.link.state().characters.present()
        if not present:
            return []
        return [
            heading("For whom? With nobody, it is always at hand."),
            people_buttons(present, self._choose, self._owner),
        ]

    def _choose(self, character: Character) -> None:
        self._owner = None if character.id == self._owner else character.id
        self.rebuild()

    def _keep(self) -> bool:
        return self.link.send(KeepRoll(self.name.text(), self._owner))
