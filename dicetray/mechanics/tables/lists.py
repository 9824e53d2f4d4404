"""The dressing of a list: bullets, letters, emphasis and a spreadsheet's quotation marks."""

import re

from dicetray.mechanics.cells import BULLETS

_BULLET = re.compile(
    rf"[{BULLETS}]+"
    r"|[*+\-‐-―−>]+(?: |$|(?=[^\W\d]))"
    r"|\(?(?:[a-z]|[ivx]{2,5})[.)](?: |$)|\[[ xX]?\] "
)
_HEADING = re.compile(r"#+ ")
# Each character can match in only one way.
_WRAPPED = re.compile(r'\*\*((?:(?!\*\*).)+)\*\*|\*([^* ][^*]*)\*|_([^_]+)_|"((?:""|[^"])+)"')
_GAPS = " ,;"
_HEADING_WORDS = re.compile(
    r"(?:the |my |our )?(?:dungeon(?:s| name| list)?|names?|results?|encounters?|items?)", re.I
)


def undressed(line: str) -> str:
    """The text alone, however the list was dressed."""
    line, start = line.rstrip(_GAPS), 0  # stepping over a bullet spares copying all that follows
    while start < len(line):
        if line[start] in _GAPS:
            start += 1
        elif wrapped := _WRAPPED.fullmatch(line, start):
            line, start = wrapped[wrapped.lastindex or 0].replace('""', '"').rstrip(_GAPS), 0
        elif mark := _BULLET.match(line, start) or _HEADING.match(line, start):
            start = mark.end()
        else:
            break
    return line[start:]


def unemphasised(text: str) -> str:
    """Text without the marks that make all of it italic or bold."""
    wrapped = text[:1] in "*_" and _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0] if wrapped else text


def has_bullet(line: str) -> bool:
    return bool(_BULLET.match(line)) and not _WRAPPED.fullmatch(line)


def is_heading(line: str) -> bool:
    """Whether a line is marked as a heading, by a # before it or a colon after it."""
    return bool(_HEADING.match(line)) or (line.endswith(":") and not has_bullet(line))


def is_heading_word(cell: str) -> bool:
    return bool(_HEADING_WORDS.fullmatch(cell))
