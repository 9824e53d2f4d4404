"""The window: whichever screen is in use, a sheet over it, notices, and the keys."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from dicetray.files import resource
from dicetray.mechanics import Contest, Dice
from dicetray.physics.throw import Impact, warm_up
from dicetray.ui.app.keys import HeldKey, button_for, key_name
from dicetray.ui.controller import Controller
from dicetray.ui.screens.gm import GmScreen
from dicetray.ui.screens.handed_over import RotatedView
from dicetray.ui.screens.tray_presenter import announce
from dicetray.ui.sheets.help import KeysSheet, ManualSheet
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.style.lettering import CENTRE, font
from dicetray.ui.style.theme import THEMES, em, em_for, palette
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.sound import Speaker
from dicetray.ui.system.wake_lock import WakeLock
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import discard, settle_layouts
from dicetray.ui.widgets.notice import Notice


@guarded
class Window(QWidget):
    def __init__(self, play: Controller) -> None:
        super().__init__()
        self.play = play
        self.speaker, self._awake = Speaker(), WakeLock()
        self.turntable: RotatedView | None = None
        self._sheet: Sheet | None = None
        self._held_key = HeldKey(self)
        self._theme, self._painted = "", False
        self.setWindowTitle("Dice Tray")
        self.setWindowIcon(QIcon(str(resource("icon.png"))))
        self.setMinimumSize(600, 600)
        self.setFont(font(em_for(1280, 720)))
        self.resize(1280, 720)
        self.gm = GmScreen(play, self.toggle_full_screen)
        self.trouble = Label(size=0.95, style="bold", tone="warning", align=CENTRE)
        for part in (self.gm, self.trouble):
            part.setParent(self)
        self.notice = Notice(self)
        self.gm.tray.clattered.connect(self._clatter)
        play.changed.connect(self.refresh)
        play.landed.connect(self.speaker.hush)
        play.said.connect(self.say)
        play.opened.connect(self._lay_sheet)
        self.refresh()
        self.setFocus()

    @property
    def sheet(self) -> Sheet | None:
        if self._sheet and (not isValid(self._sheet) or self._sheet.isHidden()):
            self._sheet = None
        return self._sheet

    def refresh(self) -> None:
        state, store = self.play.state, self.play.table.store
        if self._theme != state.settings.theme:
            self._theme = state.settings.theme
            self.setPalette(palette(THEMES[self._theme]))
        if state.hand_over and not self.turntable:
            self.turntable = RotatedView(self.play)
            self.turntable.setParent(self)
            self.turntable.stackUnder(self.gm)
            self.turntable.face.odds.load_chart()
            self.turntable.face.tray.clattered.connect(self._clatter)
        self.trouble.setText(f"Not being saved: {store.trouble}.")
        self.trouble.setVisible(bool(store.trouble))
        self.gm.setVisible(not state.hand_over)
        if self.turntable:
            self.turntable.setVisible(bool(state.hand_over))
        self._place()
        (self.turntable if self.turntable and state.hand_over else self.gm).refresh()
        if self.sheet:
            self.sheet.rebuild()
        settle_layouts()
        if store.notice:
            self.notice.say(store.notice, stay=True)
            store.notice = ""

    def warm_up(self) -> None:
        """Load what the first paint did not need."""
        self.gm.odds.load_chart()
        self.gm.odds.repaint()
        warm_up()
        Dice("d6")  # builds the parser
        Contest(30, 30, method="pools").forecast()  # fills the table that all pools share

    def say(self, text: str) -> None:
        self.notice.say(text)
        announce(self, text)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _clatter(self, impacts: Sequence[Impact]) -> None:
        if self.play.state.settings.sound:
            self.speaker.play(impacts)

    def _lay_sheet(self, sheet: Sheet) -> None:
        if self.sheet:
            discard(self.sheet)
        self._sheet = sheet
        sheet.setParent(self)
        sheet.setGeometry(self.rect())
        sheet.show()
        sheet.setFocus()

    def _scale_to(self, unit: int) -> None:
        """Most widgets follow the font. Fields have their own, and sheets may hold fixed sizes."""
        if unit != em(self):
            self.setFont(font(unit))
            for field in self.findChildren(Field):
                field.rescale()
            if self.sheet:
                self.sheet.rebuild()

    def _place(self) -> None:
        top = 0 if self.trouble.isHidden() else self.trouble.sizeHint().height() + 4
        self.trouble.setGeometry(0, 0, self.width(), top)
        for screen in filter(None, (self.gm, self.turntable)):
            screen.setGeometry(self.rect().adjusted(0, top, 0, 0))
        if self.sheet:
            self.sheet.setGeometry(self.rect())
        self.notice.place()

    def _buttonless_keys(self) -> dict[str, Callable[[], object]]:
        play, settings = self.play, self.play.state.settings
        keys: dict[str, Callable[[], object]] = {
            "F11": self.toggle_full_screen,
            "Ctrl+Q": self.close,
        }
        if not play.state.hand_over and not self.sheet:
            keys |= {
                "F1": lambda: ManualSheet(play).open(),
                "?": lambda: KeysSheet(play).open(),
                "Ctrl+M": lambda: play.settings(sound=not settings.sound),
                "Ctrl+I": lambda: play.settings(instant=not settings.instant),
                "Ctrl+C": self.gm.roll_actions.copy,
                "Del": self.gm.roll_actions.strike,
                "Left": lambda: self.gm.odds.step(-1),
                "Right": lambda: self.gm.odds.step(1),
                "Esc": self.setFocus,
                "Space": play.land,
            }
        return keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._held_key.repeats(event):
            return
        handed_over = self.turntable.face if self.turntable and self.play.state.hand_over else None
        key = key_name(event)
        if button := button_for(key, self.sheet or handed_over or self.gm):
            self._held_key.press(event, button)
        elif action := self._buttonless_keys().get(key):
            action()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        Field.finish_typing(self)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._held_key.lift(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stays inside an open sheet."""
        for _ in range(500):
            moved = super().focusNextPrevChild(forward)
            if not (moved and self.sheet) or self.sheet.isAncestorOf(self.focusWidget()):
                break
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.warm_up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale_to(em_for(self.width(), self.height()))
        self._place()
        settle_layouts()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._awake.keep(self.isFullScreen())
        elif event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self._held_key.let_go()  # the key's release will go elsewhere

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.sheet:
            self.sheet.dismiss()
        self.play.land()
        self._awake.keep(False)
        self.speaker.close()
        self.play.close()
