"""The manual, and the sheet of keys."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser, QWidget

from dicetray.files import resource
from dicetray.ui.app.keys import KEYS
from dicetray.ui.controller import Controller
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.sheets.typesetting import typeset
from dicetray.ui.style.lettering import RIGHT
from dicetray.ui.style.theme import em
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row, spring
from dicetray.ui.widgets.scrolling import scroll_by_finger

PAGES = {
    "playing": "Playing",
    "rules": "Rules",
    "notation": "Notation",
    "methods": "Methods",
    "table-screen": "Table screen",
    "library": "Library",
    "storage": "Storage",
    "architecture": "Architecture",
    "building": "Building",
    "figures": "Figures",
}


class ManualSheet(Sheet):
    WIDTH = 62
    TALL = True

    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Manual")
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName("Manual page")
        self.browser.setSearchPaths([str(resource("manual"))])
        self.browser.anchorClicked.connect(self._follow)
        scroll_by_finger(self.browser)
        self._tabs = {
            page: Button(label, partial(self.turn_to, page), look="tab")
            for page, label in PAGES.items()
        }

    def top(self) -> list[QWidget]:
        return [Flow(*self._tabs.values()), self.browser]

    def open(self) -> None:
        super().open()
        self.turn_to("playing")
        self.browser.setFocus()

    def turn_to(self, page: str) -> None:
        self.browser.setMarkdown(resource("manual", f"{page}.md").read_text(encoding="utf-8"))
        typeset(self.browser)
        for name, tab in self._tabs.items():
            tab.dress(lit=name == page)

    def _follow(self, link: QUrl) -> None:
        if (page := link.fileName().removesuffix(".md")) in PAGES:
            self.turn_to(page)


class KeysSheet(Sheet):
    WIDTH = 62

    def __init__(self, play: Controller) -> None:
        super().__init__(play, "Keys")

    def body(self) -> list[QWidget]:
        lines = []
        for keys, meaning in KEYS.items():
            key, words = Label(keys, 0.95, "bold", "accent", RIGHT), Label(meaning, 0.95)
            key.setFixedWidth(8 * em(self))
            words.setFixedWidth(21 * em(self))
            lines.append(row(key, words, spring()))
        return [Flow(*lines)]
