"""The manual, inside the window."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser, QWidget

from dicetray.files import resource
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet
from dicetray.ui.sheets.typesetting import typeset
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import Flow
from dicetray.ui.widgets.scrolling import scroll_by_finger

# Every page's file and its tab, with those that a GM needs first.
PAGES = {
    "playing": "Playing",
    "characters": "Characters",
    "table-screen": "Table screen",
    "rules": "Rules",
    "games": "Games",
    "tables": "Tables",
    "notation": "Notation",
    "methods": "Methods",
    "dice": "Dice",
    "storage": "Storage",
    "changelog": "Changes",
    "library": "Commands",
    "format": "File format",
    "figures": "Figures",
    "architecture": "Architecture",
    "building": "Building",
}


class ManualSheet(Sheet):
    """The manual, a page at a time."""

    WIDTH = 62
    TALL = True

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Manual")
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
            tab.display(lit=name == page)

    def _follow(self, link: QUrl) -> None:
        if link.isRelative() and link.fileName().endswith(".md"):
            self.turn_to(link.fileName().removesuffix(".md"))
