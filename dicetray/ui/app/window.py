"""The window: whichever screen is in use, a sheet over it, notices, and the keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from dicetray.campaign.campaign import Command
from dicetray.campaign.change import EVERYTHING, Part
from dicetray.campaign.commands.rolling import RollRequest
from dicetray.campaign.view import Audience, RollView, screen_view
from dicetray.files import resource
from dicetray.mechanics import Contest, Dice
from dicetray.mechanics.games.formula import parse_formula
from dicetray.physics.launch import Flick
from dicetray.physics.throw import warm_up
from dicetray.physics.world import engine_advice
from dicetray.ui.app.campaign_files import CampaignFiles
from dicetray.ui.app.keys import HeldKey, button_for, gm_keys, is_typing
from dicetray.ui.app.placement import USUAL, least_size
from dicetray.ui.app.second_screen import SecondScreen
from dicetray.ui.app.sheets import SheetLayer
from dicetray.ui.app.throws import Throws
from dicetray.ui.app.touch import Touch
from dicetray.ui.app.window_sheets import WindowSheets
from dicetray.ui.controller import Controller
from dicetray.ui.link import Link
from dicetray.ui.log.roll_list import RollList
from dicetray.ui.screens.gm import GmScreen
from dicetray.ui.screens.handed_over import HandedOverScreen
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.style.lettering import CENTRE, font
from dicetray.ui.style.theme import em, em_for, set_theme
from dicetray.ui.system.guard import guarded
from dicetray.ui.system.key_names import key_name
from dicetray.ui.system.screen_reader import Role, set_role
from dicetray.ui.system.sound import Speaker
from dicetray.ui.system.wake_lock import WakeLock
from dicetray.ui.tray.painters.choice import PainterChoice
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import settle_layouts
from dicetray.ui.widgets.notice import Notice
from dicetray.ui.widgets.rotated_view import RotatedView

_LATER_MS = 300


@guarded
class Window(QWidget):
    """Builds the screens, and passes the controller's changes and throws to the one in use."""

    warmed_up = Signal()

    def __init__(self, controller: Controller, painter: str | None = None) -> None:
        super().__init__()
        self.controller, store = controller, controller.campaign.store
        self.notice, self._touch = Notice(self), Touch(self, controller.clock)
        self._sheets = SheetLayer(self, self.notice, lambda: self._touch.in_use)
        self.files = CampaignFiles(controller)
        self.link = Link(
            lambda: controller.state,
            controller.send,
            self.say,
            self._sheets.lay,
            controller.land,
            controller.checkpoint,
            controller.odds,
            self.files.save_text,
        )
        self.speaker, self._awake = Speaker(), WakeLock()
        self.painter_choice = PainterChoice(store.data_folder, painter)
        self.painter_choice.failed.connect(self.say, Qt.ConnectionType.QueuedConnection)
        self._throws = Throws(
            controller, self.painter_choice, self.speaker, lambda: self.face, lambda: self.second
        )
        self.handed: HandedOverScreen | None = None
        self.rotated: RotatedView | None = None
        self._held_key = HeldKey(self)
        self._painted = False
        self.setWindowTitle("Dice Tray")
        self.setWindowIcon(QIcon(str(resource("icon.png"))))
        self.setMinimumSize(least_size(USUAL))
        self.setFont(font(em_for(1280, 720)))
        self.resize(USUAL)
        self._opener = WindowSheets(
            self.link,
            controller,
            self.files,
            self.painter_choice,
            self._awake,
            lambda: self.second,
            self._listed_roll,
            self.toggle_full_screen,
        )
        rolls = RollList(lambda: store.ids, self._listed_roll, controller.send, controller.odds)
        self.gm = GmScreen(
            self.link,
            self._throws.own_presenter(controls=True),
            rolls,
            controller.public_line,
            self._opener.open_menu,
            self._opener.open_log,
        )
        self.second: SecondScreen = SecondScreen(
            self, controller, self._throws.players_presenter, self.gm.picture, self.notice
        )
        self.second.came_or_went.connect(partial(self.refresh, EVERYTHING))
        self.second.came_or_went.connect(self._keep_awake)
        self.notice.lie_over(lambda: self.face.tray)
        set_role(self.gm, Role.Pane)
        self.gm.flicked.connect(self._roll_by_flick)
        self.trouble = Label(size=0.95, style="bold", tone="warning", align=CENTRE)
        for part in (self.gm, self.trouble):
            part.setParent(self)
        controller.changed.connect(self.refresh)
        controller.thrown.connect(self._play)
        controller.landed.connect(self._announce_result)
        controller.said.connect(self.say)
        self.refresh(EVERYTHING)
        self.setFocus()

    @property
    def face(self) -> GmScreen | HandedOverScreen:
        """The screen in use."""
        return self.handed if self.handed and self.controller.state.hand_over else self.gm

    @property
    def _audience(self) -> Audience:
        if self.controller.state.hand_over:
            return Audience.PLAYERS
        return Audience.GM_ALONE if self.second.is_open else Audience.GM

    @property
    def sheet(self) -> Sheet | None:
        return self._sheets.sheet

    def refresh(self, parts: Part) -> None:
        campaign = self.controller.campaign
        store, seen = campaign.store, screen_view(campaign, self._audience)
        if parts & Part.HAND_OVER:
            parts = EVERYTHING  # the screen that comes into use has missed some changes
            self._show_screen(handed_over=seen.offer is not None)
        for window in filter(None, (self, self.handed)):
            set_theme(window, seen.settings.theme)
        self.painter_choice.follow(seen.settings.painter)
        if parts & Part.STORAGE:
            self.trouble.setText(f"Not being saved: {store.trouble}.")
            self.trouble.setVisible(bool(store.trouble))
            self._place()
        if seen.offer and self.handed and self.rotated:
            self.rotated.turn_to(seen.offer.facing)
            self.handed.display(seen, seen.offer)
        else:
            self.gm.display(seen, parts)
        self.second.refresh()
        if self.sheet and parts & self.sheet.SHOWS:
            self.sheet.rebuild()
        settle_layouts()
        if store.notice:
            self.notice.say(store.notice, stay=True)
            store.notice = ""
        if seen.offer and self.rotated:
            self.notice.place()
            self.rotated.stand_ins.refresh()

    def warm_up(self) -> None:
        """Load what the first paint did not need, and the first roll does."""
        self.gm.odds.load_chart()
        self.gm.odds.repaint()
        warm_up(["d20"])
        if (advice := engine_advice()) and not self.notice.isVisible():
            self.say(advice)
        self.warmed_up.emit()
        QTimer.singleShot(_LATER_MS, self, self._prepare)

    def _prepare(self) -> None:
        """Work that would otherwise hold up the first tap of another kind."""
        if self.controller.in_air:
            QTimer.singleShot(_LATER_MS, self, self._prepare)
            return
        self.painter_choice.start(self.controller.state.settings.painter)
        warm_up()  # the other solids
        Dice("d6")  # builds the parser of notation
        parse_formula("1 + 1")  # and that of formulas
        Contest(30, 30, method="pools").forecast()  # fills the table that all pools share

    def say(self, text: str, undo: Command | None = None) -> None:
        self.notice.say(text, undo=partial(self.controller.send, undo) if undo else None)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _listed_roll(self, number: int) -> RollView | None:
        return self.controller.listed_roll(number, self._audience)

    def _show_screen(self, handed_over: bool) -> None:
        if handed_over and not self.rotated:
            presenter = self._throws.own_presenter(controls=False)
            self.handed = HandedOverScreen(self.controller.send, presenter)
            self.handed.flicked.connect(self._roll_by_flick)
            self.handed.odds.load_chart()
            self.rotated = RotatedView(self.handed, self.controller.clock)
            self.rotated.setParent(self)
            self.rotated.stackUnder(self.gm)
        if handed_over:
            self._sheets.clear()
        self.notice.lay_on(self.handed if handed_over and self.handed else self)
        if self.gm.isHidden() != handed_over:
            self.setFocus()  # or Qt would pass it to a button of the other screen
        self.gm.setVisible(not handed_over)
        if self.rotated:
            self.rotated.setVisible(handed_over)

    def _play(self, first: int, flick: Flick | None) -> None:
        self._throws.play(screen_view(self.controller.campaign, self._audience), first, flick)

    def _announce_result(self) -> None:
        self.speaker.hush()
        self.gm.rolls.scrollToTop()
        self.face.presenter.announce()

    def _roll_by_flick(self, flick: Flick) -> None:
        self.controller.send(RollRequest(), flick)

    def _keep_awake(self) -> None:
        self._awake.keep(self.isFullScreen() or self.second.is_open)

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
        for screen in filter(None, (self.gm, self.rotated)):
            screen.setGeometry(self.rect().adjusted(0, top, 0, 0))
        self._sheets.place()
        self.notice.place()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._held_key.repeats(event):
            return
        key = key_name(event)
        keys: dict[str, Callable[[], object]] = {}
        if self.face is self.gm and not self.sheet:
            keys = gm_keys(self.link, self.gm, self.controller.in_air)
            keys["Ctrl+,"] = self._opener.open_settings
            keys["Ctrl+Shift+B"] = self.second.swap
        keys |= {"F11": self.toggle_full_screen, "Ctrl+Q": self.close}
        if not self.sheet and self.face.pad.isVisible() and key in (digits := self.face.pad.keys()):
            digits[key]()
        elif button := button_for(key, self.sheet or self.face, self.notice):
            self._held_key.press(event, button)
        elif action := keys.get(key):
            action()
        elif is_typing(event) and self.sheet and (field := self.sheet.start_typing()):
            field.keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        Field.finish_typing(self)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._held_key.lift(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stays inside an open sheet."""
        for _ in range(500):
            moved = super().focusNextPrevChild(forward)
            if not moved or self._sheets.keeps_focus():
                break
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self._touch.listen()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.warm_up)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMinimumSize(least_size(self.size()))
        self._scale_to(em_for(self.width(), self.height()))
        self._place()
        self.gm.fit_to_window()
        settle_layouts()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._keep_awake()
        elif event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self._held_key.let_go()  # the key's release will go elsewhere

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.sheet:
            self.sheet.dismiss()
        self.controller.land()
        self._awake.keep(False)
        self.second.close()
        self.speaker.close()
        self.painter_choice.close()
        self.controller.close()
