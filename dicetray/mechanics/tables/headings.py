"""The lines above a table's rows: its title, its dice and the names of its columns."""

import re
from dataclasses import dataclass

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.tables.lists import undressed
from dicetray.mechanics.tables.table import MAX_TABLE_DICE, TableDice
from dicetray.mechanics.words import clipped

_DIE = r"\d{0,4}d(?:\d{1,6}|%)"
DICE = re.compile(
    rf"(?<![^\W_])({_DIE}(?: ?\+ ?{_DIE}){{0,20}})(?: ?([-+−] ?\d{{1,3}})\b(?! ?[^\W\d]))?"
    r"( ?[+±] ?[^\W\d]+)?(?![^\W_])",
    re.I,
)
_UNREAD = re.compile(rf"\b{_DIE}(?:[kd][hl]?\d|k[hl]\b|!| ?[x×*/] ?\d)\S*|\b\d*dF\b", re.I)
_DIGITS = re.compile(r"1?d(66|666|44|88)", re.I)
_ROLL = re.compile(r"(?:roll|die|dice|die roll|dice roll|total|#|no\.?)?", re.I)


@dataclass(frozen=True)
class Heading:
    """What stands above the rows. `dice` is as written, or empty."""

    title: str = ""
    dice: str = ""
    columns: tuple[str, ...] = ()


def read_heading(above: list[Cells]) -> Heading:
    """The heading: the dice nearest the rows, and as its title the first line with other words."""
    lines = [[undressed(cell) for cell in row.cells] for row in above]
    texts = [" ".join(cells) for cells in lines]
    columns = tuple(lines.pop()[1:]) if lines and len(lines[-1]) > 1 else ()
    if columns:
        texts[-1] = above[-1].cells[0]
    if unread := next(filter(None, map(_UNREAD.search, texts[-1:])), None):
        raise RuleError(
            f"A table's dice are added up, so “{clipped(unread[0], 20)}” cannot be used."
        )
    dice = next((found[0] for text in reversed(texts) if (found := DICE.search(text))), "")
    titles = (_without_dice(text) for text in texts[: len(lines)])
    return Heading(clipped(next(filter(None, titles), ""), 200), dice, columns)


def is_dice_cell(cell: str) -> bool:
    """Whether a cell heads a column of ranges: `d6`, `Roll (2d6)`, `Roll`."""
    return bool(cell) and len(cell) < 40 and not _without_dice(undressed(cell))


def _without_dice(text: str) -> str:
    rest = re.sub(r"[(\[](?:roll)? ?[)\]]", "", DICE.sub("", text, 1), flags=re.I)
    rest = " ".join(rest.split()).strip(" :,;-–—")
    return "" if _ROLL.fullmatch(rest) else rest


def read_dice(written: str, lowest: int | None = None) -> TableDice:
    """The dice of a heading. A d66 whose `lowest` row is 1 is one die of 66 sides."""
    found = DICE.search(written)
    assert found
    if (digits := _DIGITS.fullmatch(found[1])) and lowest != 1:
        if found[2]:
            raise RuleError(f"Leave the {found[2]} out of “{written}”, and roll with a modifier.")
        return TableDice(tuple(map(int, digits[1])), digits=True)
    sizes = []
    for number, size in re.findall(r"(\d*)d(\d+|%)", found[1].lower()):
        require_range("The number of a table's dice", int(number or 1), 1, MAX_TABLE_DICE)
        sizes += [100 if size in ("%", "00") else int(size)] * int(number or 1)
    return TableDice(tuple(sizes), int((found[2] or "0").replace("−", "-").replace(" ", "")))


def expects_modifier(written: str) -> bool:
    """Whether the heading adds something that it does not give, as `d6 + level` does."""
    found = DICE.search(written)
    return bool(found and found[3])
