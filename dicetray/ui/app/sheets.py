"""The sheet that lies over the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.system.screen_reader import announce
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import discard, settle_layouts
from dicetray.ui.widgets.notice import Notice


class SheetLayer:
    """Holds one sheet at a time, over the screen and under the notice."""

    def __init__(self, window: QWidget, notice: Notice, by_finger: Callable[[], bool]) -> None:
        self._window, self._notice, self._by_finger = window, notice, by_finger
        self._sheet: Sheet | None = None

    @property
    def sheet(self) -> Sheet | None:
        if self._sheet and (not isValid(self._sheet) or self._sheet.isHidden()):
            self._sheet = None
        return self._sheet

    def lay(self, sheet: QWidget) -> None:
        assert isinstance(sheet, Sheet)
        sheet.beside = self.sheet.beside if self.sheet else Button.acting
        self.clear()
        self._sheet = sheet
        sheet.setParent(self._window)
        sheet.setGeometry(self._window.rect())
        sheet.show()
        sheet.rebuild()
        if self._notice.isVisible():
            settle_layouts()
            self._notice.place()
            self._notice.raise_()
        sheet.setFocus()
        announce(sheet, sheet.accessibleName())
        if not self._by_finger():  # or an on-screen keyboard would spring up over the choices
            sheet.start_typing()

    def clear(self) -> None:
        if self.sheet:
            discard(self.sheet)

    def place(self) -> None:
        if self.sheet:
            self.sheet.setGeometry(self._window.rect())

    def keeps_focus(self) -> bool:
        """Whether Tab may stop where it is: not under a sheet."""
        focused = self._window.focusWidget()
        return not self.sheet or any(
            one.isAncestorOf(focused) for one in (self.sheet, self._notice)
        )
