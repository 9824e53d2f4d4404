"""The sheet from which the GM hands the screen to a player."""

from PySide6.QtWidgets import QWidget

from dicetray.campaign.characters import PLAYER, Character
from dicetray.campaign.commands.hand_over import HandOverTo, usual_player
from dicetray.ui.link import Link
from dicetray.ui.sheets.people import people_buttons
from dicetray.ui.sheets.sheet import Sheet, note, submit
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.layouts import Flow, spacer
from dicetray.ui.widgets.pickers import OneOf

_FACINGS = ("Facing me", "Left", "Across", "Right")


class HandOverSheet(Sheet):
    """Asks who gets the screen, what is at stake, and where they sit."""

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Hand over")
        state = link.state()
        self.name = Field("Player's name", "Player's name (optional)")
        self.stakes = Field("The stakes", "What is at stake? (optional)")
        self._facing = OneOf(dict(enumerate(_FACINGS)), self._face_to).display(state.facing)
        self._side: int | None = None  # if the GM has said
        if (who := usual_player(state)) and who != PLAYER:
            self._choose(state.characters[who])

    def body(self) -> list[QWidget]:
        said = note(
            "They can roll once, or back out. Hold the corner button to take the screen back."
        )
        present = self.link.state().characters.present()
        return [said, people_buttons(present, self._choose)]

    def foot(self) -> list[QWidget]:
        go = submit("Hand over", self.then_close(self._hand_over), self.name, self.stakes)
        return [self.name, self.stakes, Flow(self._facing, spacer(), go)]

    def _choose(self, character: Character) -> None:
        self.name.setText(character.name)
        if character.seat is not None:
            self._side = None
            self._facing.display(character.seat)

    def _face_to(self, side: int) -> None:
        self._side = side
        self._facing.display(side)

    def _hand_over(self) -> bool:
        return self.link.send(HandOverTo(self.name.text(), self.stakes.text(), self._side))
