"""Who acts now and who is next. It stays in view in every mode until the round is closed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import Part
from dicetray.campaign.commands.hand_over import HandToActor, player_up
from dicetray.campaign.commands.initiative import EndRound, NewRound, NextAction, StepBack
from dicetray.campaign.view.audience import Audience
from dicetray.campaign.view.table_view import turns
from dicetray.mechanics.initiative.countdown import Countdown
from dicetray.ui.link import Link
from dicetray.ui.screens.turns import Turns
from dicetray.ui.widgets.button import Button, HoldButton
from dicetray.ui.widgets.layouts import row


class CountdownStrip(QWidget):
    """The round's actions, and the buttons that run it."""

    SHOWS = Part.COUNTDOWN | Part.CHARACTERS | Part.SETUPS

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._seen: Countdown | None = None
        self.turns = Turns()
        hand_to = partial(self._send, HandToActor())
        self.hand_to = Button(
            "Hand", hand_to, key="Shift+H", name="Hand over to who is up", ems=4.6
        )
        self.back = Button("Back", partial(self._send, StepBack()), key="B")
        self.next = Button(
            "Next", partial(self._send, NextAction()), key="N", look="primary", ems=5.5
        )
        again = Button("New round", partial(link.send, NewRound()), key="Ctrl+N")
        close = partial(self._send, EndRound())
        self.end = HoldButton("End", close, key="Ctrl+E").dress(small="hold")
        self.put_away = Button("Close", close, key="Ctrl+E", name="Close the countdown")
        row(
            self.back,
            self.next,
            self.turns,
            self.hand_to,
            again,
            self.end,
            self.put_away,
            into=self,
        )

    def refresh(self) -> None:
        state = self._link.state()
        self._seen = countdown = state.countdown
        self.setVisible(countdown is not None)
        if countdown:
            coming, player = turns(state, Audience.GM) or [], player_up(state)
            self.turns.display(coming)
            self.hand_to.dress(small=f"to {state.characters[player].name}" if player else "").allow(
                bool(player)
            )
            self.hand_to.setVisible(bool(state.characters.present()))
            self.end.setVisible(bool(coming))
            self.put_away.setVisible(not coming)
            self.next.allow(bool(coming))
            self.back.allow(countdown.step_back() != countdown)

    def _send(self, command: Command) -> None:
        # While a draw is in the air, the strip still shows the round before it.
        if self._link.state().countdown == self._seen:
            self._link.send(command)
        else:
            self._link.land()
