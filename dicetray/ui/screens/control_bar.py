"""The controls under the tray: the mode's panel, saved rolls, and the ways to roll."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.entering import EnterDice
from dicetray.campaign.commands.rolling import RollSetUp
from dicetray.campaign.commands.saved import RecallRoll
from dicetray.campaign.commands.setting_up import SetSecret
from dicetray.campaign.modes import mode_of, setup_of
from dicetray.campaign.state import SavedRoll, State
from dicetray.ui.link import Link
from dicetray.ui.modes import PANELS
from dicetray.ui.modes.panel import Panel
from dicetray.ui.sheets.hand_over import HandOverSheet
from dicetray.ui.sheets.saved import SaveSheet
from dicetray.ui.style.side_colours import own_colour
from dicetray.ui.style.theme import em, target
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import Flow, add, column, row
from dicetray.ui.widgets.pager import Item, Pager


@guarded
class _Middle(QWidget):
    """The saved rolls, and after them a panel's extras. Its size never depends on either."""

    def __init__(self, saved: Pager) -> None:
        super().__init__()
        self.extras = row()
        row(saved, self.extras, into=self)
        saved.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.extras.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(round(13.5 * em(self)), target(self))


class ControlBar(QWidget):
    """Everything under the tray."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._panels: dict[str, Panel] = {}
        self._options, self._holder = row(), column()
        self.saved = Pager()
        self._middle = _Middle(self.saved)
        self.secret = Button(
            "Secret", lambda: link.send(SetSecret(not link.state().secret)), key="Shift+S"
        )
        self.roll = Button(
            "", partial(link.send, RollSetUp()), key="Space", look="primary", ems=9.5
        )
        self._save = Button("Save", lambda: SaveSheet(link).open(), key="Ctrl+S", look="quiet")
        self.hand_over = Button("Hand over", lambda: HandOverSheet(link).open(), key="H")
        enter = Button("Enter dice", partial(link.send, EnterDice()), key="Shift+R", look="quiet")
        actions = row(self._save, enter, self.secret, self.hand_over, self.roll)
        column(Flow(self._options, self._middle, end=actions), self._holder, into=self)

    @property
    def panel(self) -> Panel:
        """Built when its mode is first visited, to keep the start quick."""
        mode = self._link.state().mode
        if mode not in self._panels:
            self._panels[mode] = panel = PANELS[mode](self._link)
            add(self._options, panel.options)
            add(self._middle.extras, panel.extras)
            add(self._holder, panel)
        return self._panels[mode]

    def refresh(self, parts: Part) -> None:
        state, current = self._link.state(), self.panel
        mode = mode_of(state)
        if parts & Part.MODE:
            for panel in sorted(self._panels.values(), key=lambda panel: panel is current):
                panel.setVisible(panel is current)
                panel.options.setVisible(panel is current)
                panel.extras.setVisible(panel is current)
            self._save.setVisible(current.SAVES)
            self.secret.setVisible(mode.secret)
            self.hand_over.setVisible(mode.hand_over)
        if parts & (Part.MODE | current.SHOWS):
            current.refresh()
        self.secret.dress(lit=state.secret)
        self.roll.dress("Roll in secret" if mode.secret and state.secret else current.roll_words())
        if parts & (Part.SAVED | Part.CHARACTERS | Part.SETUPS | Part.MODE):
            saved = [self._saved_item(one, state) for one in _at_hand(state)]
            self.saved.hold([*current.shortcuts(), *saved])

    def _saved_item(self, saved: SavedRoll, state: State) -> Item:
        owner = state.characters[saved.owner] if saved.owner else None
        return Item(
            (saved.name, saved.owner),
            saved.name,
            partial(self._link.send, RecallRoll(saved)),
            colour=own_colour(owner) if owner else "",
            small=owner.name if owner else "",
        )


def _at_hand(state: State) -> list[SavedRoll]:
    """Everyone's saved rolls, unless someone on a list is rolling: then theirs, and nobody's."""
    setup = setup_of(state)
    people = filter(None, (setup.roller(state), *setup.sides().values()))
    rolling = {who for who in people if state.characters[who].listed}
    return [one for one in state.saved if not (rolling and one.owner) or one.owner in rolling]
