"""Text that is typed, pasted, dropped or opened, with its reading shown before it is kept."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QSizePolicy, QTextEdit, QWidget

from dicetray.files import read_text
from dicetray.mechanics import RuleError
from dicetray.ui.link import Link
from dicetray.ui.sheets.sheet import Sheet, heading
from dicetray.ui.style.shapes import with_opacity
from dicetray.ui.style.theme import theme_of
from dicetray.ui.system.guard import guarded
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.scrolling import scroll_by_finger

_MAX_LINES_SHOWN = 60


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


@guarded
class _TextBox(QPlainTextEdit):
    """A text box that gives whatever is pasted or dropped to `receive`, which can read a file."""

    def __init__(self, text: str, receive: Callable[[QMimeData], object]) -> None:
        super().__init__(text, tabChangesFocus=True)
        self._receive = receive

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._receive(source)

    def mark_line(self, number: int | None) -> None:
        """Tint one line, counted from 1, or none."""
        block = self.document().findBlockByNumber((number or 0) - 1)
        if not block.isValid():
            self.setExtraSelections([])
            return
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(block)
        mark.cursor.movePosition(
            QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
        )
        mark.format.setBackground(with_opacity(theme_of(self).warning, 0.3))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([mark])

    def show_mark(self) -> None:
        """Move to the marked line, if there is one."""
        for mark in self.extraSelections():
            self.setTextCursor(QTextCursor(mark.cursor.block()))
            self.ensureCursorVisible()


@guarded
class PasteSheet(Sheet):
    """A box for text, beside a preview of how it is read.

    Text that is not kept waits for the next visit. A subclass gives `read` and `keep`. It may give
    `line_of`, and `preview` with `show_reading`.
    """

    WIDTH = 62
    TALL = True
    LIMIT = 2_000_000  # characters; a longer file or paste is refused unread
    FILES = "Text (*.txt *.md *.csv *.tsv)"  # what Open offers first
    SHARES = (1, 1)  # of the width, for the text and for the preview

    def __init__(self, link: Link, title: str, example: str, text: str = "") -> None:
        super().__init__(link, title)
        self._draft = title + text  # two things may share a title, and one may be changed elsewhere
        self.text = _TextBox(link.drafts.get(self._draft, text), self._receive)
        self.text.setAccessibleName(title)
        self.text.setPlaceholderText(example)
        self.reading = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.reading.setAccessibleName("How it is read")
        self.reading.viewport().setAutoFillBackground(False)
        self.summary = Label(size=1.05, style="bold", wrap=True)
        self.keep_button = Button("Keep", self._keep, look="primary", key="Ctrl+Return", ems=7)
        for box in (self.text, self.reading):
            scroll_by_finger(box)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.text.textChanged.connect(self.read_again)
        self.setAcceptDrops(True)

    def read(self, text: str) -> tuple[str, Sequence[str]]:
        """A summary, and the reading's lines. With no lines, there is nothing to keep.

        Raises RuleError if the text cannot be read.
        """
        raise NotImplementedError

    def keep(self, text: str) -> bool:
        """Keep what the text holds. False if it is refused."""
        raise NotImplementedError

    def line_of(self, fault: RuleError) -> int | None:
        """The line to mark, counted from 1, for a fault that `read` raised."""
        return None

    def source(self) -> QWidget:
        """The widget on the left, which holds the box for text."""
        return column(heading("Type, paste or drop a file"), self.text)

    def preview(self) -> QWidget:
        """The widget on the right. It is asked for once, and `show_reading` fills it."""
        return column(heading("How it is read"), self.reading)

    def show_reading(self, lines: Sequence[str]) -> None:
        """Fill the preview, after every change. There are no lines if the text is blank or bad."""
        more = [f"and {len(lines) - _MAX_LINES_SHOWN} more"] * (len(lines) > _MAX_LINES_SHOWN)
        self.reading.setPlainText("\n".join([*lines[:_MAX_LINES_SHOWN], *more]))

    def top(self) -> list[QWidget]:
        halves = self.source(), self.preview()
        for half, share in zip(halves, self.SHARES, strict=True):
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            policy.setHorizontalStretch(share)
            half.setSizePolicy(policy)
        return [row(*halves)]

    def foot(self) -> list[QWidget]:
        paste = Button("Paste", self.text.paste)
        open_file = Button("Open a file", self._ask_for_file)
        return [row(paste, open_file, self.summary, self.keep_button)]

    def open(self) -> None:
        super().open()
        self.read_again()
        self.text.setFocus()
        self.text.show_mark()

    def start_typing(self) -> None:
        """Give the focus to the box, and not to a field beside it."""
        self.text.setFocus()

    def read_again(self) -> None:
        """Keep the text as a draft, read it, and show the result or the fault."""
        text = self.text.toPlainText()
        self.link.drafts[self._draft] = text
        # A spreadsheet's columns line up only if its rows are not wrapped.
        wrap = QPlainTextEdit.LineWrapMode
        self.text.setLineWrapMode(wrap.NoWrap if text.count("\t") > 1 else wrap.WidgetWidth)
        lines: Sequence[str] = ()
        try:
            summary, lines = self.read(text) if text.strip() else ("", ())
        except RuleError as fault:
            self._show_summary(str(fault), "warning")
            self.text.mark_line(self.line_of(fault))
        else:
            self._show_summary(summary, "ink")
            self.text.mark_line(None)
        self.show_reading(lines)
        self.keep_button.set_enabled(bool(lines))

    def load(self, path: Path) -> None:
        """Put a file's text in place of what is in the box. Undo brings that back."""
        try:
            text = read_text(path, self.LIMIT)
        except RuleError as error:
            self._show_summary(str(error), "warning")
            return
        self.text.selectAll()
        self.text.insertPlainText(text)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.text.show_mark()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_files_in(event.mimeData())) or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self._receive(event.mimeData())

    def _receive(self, data: QMimeData) -> None:
        if len(files := _files_in(data)) > 1:
            self._show_summary(f"Drop one file at a time, not {len(files)}.", "warning")
        elif files:
            self.load(files[0])
        elif len(text := data.text()) > self.LIMIT:
            message = f"The text holds at most {self.LIMIT:,} characters, not {len(text):,}."
            self._show_summary(message, "warning")
        else:
            self.text.insertPlainText(text)
            self.text.ensureCursorVisible()
            self.text.show_mark()

    def _ask_for_file(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Open a file", "", f"{self.FILES};;All (*)")
        if path:
            self.load(Path(path))

    def _show_summary(self, words: str, tone: str) -> None:
        self.summary.tone = tone
        self.summary.setText(words)

    def _keep(self) -> None:
        if self.keep(self.text.toPlainText()):
            del self.link.drafts[self._draft]
