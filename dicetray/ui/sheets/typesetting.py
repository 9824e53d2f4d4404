"""The typesetting of the manual's pages.

Qt's Markdown leaves paragraphs and tables cramped, code tiny and pictures at full size.
"""

from PySide6.QtGui import QColor, QTextBlock, QTextCursor, QTextFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser

from dicetray.ui.style.theme import em, theme_of

_Property = QTextFormat.Property


def typeset(browser: QTextBrowser) -> None:
    """Adjust the spacing, type and pictures of the page that the browser shows."""
    document, unit = browser.document(), em(browser)
    whole = QTextCursor(document)
    whole.beginEditBlock()  # one layout at the end, not one for each change
    document.setDocumentMargin(unit)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setCellPadding(unit / 4)
            style.setBottomMargin(unit / 2)
            style.setBorderBrush(QColor(theme_of(browser).line))
            frame.setFormat(style)
    block = document.begin()
    while block.isValid():
        _set_margins(block, unit)
        if not block.blockFormat().headingLevel():
            _restyle(block, browser)
        block = block.next()
    whole.endEditBlock()


def _set_margins(block: QTextBlock, unit: int) -> None:
    cursor, spacing = QTextCursor(block), block.blockFormat()
    in_code = block.next().blockFormat().hasProperty(_Property.BlockCodeFence)
    if not cursor.currentTable() and not (
        in_code and spacing.hasProperty(_Property.BlockCodeFence)
    ):
        spacing.setBottomMargin(unit / 2)
        spacing.setTopMargin(unit if spacing.headingLevel() and block.position() else 0)
        cursor.setBlockFormat(spacing)


def _restyle(block: QTextBlock, browser: QTextBrowser) -> None:
    cursor, unit = QTextCursor(block), em(browser)
    picture_width = min(40 * unit, browser.width() - 4 * unit)
    for span in block.textFormats():
        look = span.format
        if look.isAnchor():
            look.setForeground(QColor(theme_of(browser).accent))
        if look.isImageFormat():
            look.setProperty(_Property.ImageWidth, float(picture_width))
        else:
            look.clearProperty(_Property.FontPointSize)
            look.setProperty(
                _Property.FontPixelSize, round(unit * (0.9 if look.fontFixedPitch() else 1))
            )
        cursor.setPosition(block.position() + span.start)
        cursor.setPosition(cursor.position() + span.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(look)
