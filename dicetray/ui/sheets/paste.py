"""Pasted text, with its reading shown before it is kept."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from dicetray.mechanics import RuleError
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, heading
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.scrolling import scroll_by_finger

_SHOWN = 60  # lines of the reading


class PasteSheet(Sheet):
    """A box for text, and what we make of it. Text that is not kept waits for the next visit."""

    WIDTH = 62
    TALL = True

    def __init__(self, link: Link, title: str, example: str, text: str = "") -> None:
        super().__init__(link, title)
        self._draft, self._kept = title, text
        self.text = QPlainTextEdit(link.drafts.get(title, text), tabChangesFocus=True)
        self.text.setAccessibleName(title)
        self.text.setPlaceholderText(example)
        self.reading = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.reading.setAccessibleName("How it is read")
        self.reading.viewport().setAutoFillBackground(False)
        self.summary = Label(size=1.05, style="bold", wrap=True)
        self.keep_button = Button("Keep", self._keep, look="primary", key="Ctrl+Return", ems=7)
        for box in (self.text, self.reading):
            scroll_by_finger(box)
        self.text.textChanged.connect(self.read_again)

    def read(self, text: str) -> tuple[str, Sequence[str]]:
        """A summary, and the reading's lines. Raises RuleError if the text cannot be read."""
        raise NotImplementedError

    def keep(self, text: str) -> bool:
        """False if it is refused."""
        raise NotImplementedError

    def top(self) -> list[QWidget]:
        return [
            row(
                column(heading("Type or paste"), self.text),
                column(heading("How it is read"), self.reading),
            )
        ]

    def foot(self) -> list[QWidget]:
        return [row(Button("Paste", self.text.paste), self.summary, self.keep_button)]

    def open(self) -> None:
        super().open()
        self.read_again()
        self.text.setFocus()

    def start_typing(self) -> None:
        """Typing goes to the box, not to a field beside it."""
        self.text.setFocus()

    def read_again(self) -> None:
        text = self.text.toPlainText()
        self.link.drafts[self._draft] = text
        summary, lines, self.summary.tone = "", [], "ink"
        try:
            if text.strip():
                summary, read = self.read(text)
                lines = [*read[:_SHOWN], *[f"and {len(read) - _SHOWN} more"] * (len(read) > _SHOWN)]
        except RuleError as error:
            summary, self.summary.tone = str(error), "warning"
        self.summary.setText(summary)
        self.reading.setPlainText("\n".join(lines))
        self.keep_button.allow(bool(lines))

    def _keep(self) -> None:
        if self.keep(self.text.toPlainText()):
            del self.link.drafts[self._draft]
