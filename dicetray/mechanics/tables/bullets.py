"""What stands around the text of a list's item: bullets, letters and quotation marks."""

from dicetray.mechanics.cells import BULLETS
from dicetray.mechanics.lazy_pattern import lazy_pattern

_BULLET = lazy_pattern(
    rf"[{BULLETS}]+"
    r"|[*+\-‐-―−>]+(?: |$|(?=[^\W\d]))"
    r"|\(?(?:[a-z]|[ivx]{2,5})[.)](?: |$)|\[[ xX]?\] "
)
_HEADING = lazy_pattern(r"#+ ")
_QUOTED = lazy_pattern(r'"((?:""|[^"])+)"')
_GAPS = " ,;"


def item_text(line: str) -> str:
    """The line without its bullets, its heading marks or a spreadsheet's quotation marks."""
    line, start = line.rstrip(_GAPS), 0  # stepping over a bullet spares copying all that follows
    while start < len(line):
        if line[start] in _GAPS:
            start += 1
        elif quoted := _QUOTED.fullmatch(line, start):
            line, start = quoted[1].replace('""', '"').rstrip(_GAPS), 0
        elif mark := _BULLET.match(line, start) or _HEADING.match(line, start):
            start = mark.end()
        else:
            break
    return line[start:]


def has_bullet(line: str) -> bool:
    return bool(_BULLET.match(line))


def is_marked_heading(line: str) -> bool:
    """Whether a line is marked as a heading, by a # before it or a colon after it."""
    return bool(_HEADING.match(line)) or (line.endswith(":") and not has_bullet(line))
