"""The lines above a table's rows: its title, its dice and the names of its columns."""

import re
from dataclasses import dataclass

from dicetray.mechanics.cells import Cells
from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.bullets import item_text
from dicetray.mechanics.tables.table import MAX_TABLE_DICE, TableDice
from dicetray.mechanics.words import clip

_DIE = r"\d{0,4}d(?:\d{1,6}|%)"
DICE = lazy_pattern(
    rf"(?<![^\W_])({_DIE}(?: ?\+ ?{_DIE}){{0,20}}|\d{{0,4}}dF)"
    r"(?: ?([-+−] ?\d{1,3})\b(?! ?[^\W\d]))?( ?[+±] ?[^\W\d]+)?(?![^\W_])",
    re.I,
)
_NOT_ADDED = lazy_pattern(
    rf"\b{_DIE}(?:[kd][hl]?\d|k[hl]\b|!| ?[x×*/] ?\d| ?[-−] ?{_DIE})\S*", re.I
)
_TENS_AND_UNITS = lazy_pattern(r"\(?\b1?d([468]) ?[x×*] ?10\)? ?\+ ?1?d\1\b", re.I)
_DIGITS = lazy_pattern(r"1?d(66|666|44|88)", re.I)
_DICE_FIRST = lazy_pattern(rf"\W*{_DIE}\W+[A-Z]")
_SENTENCE = lazy_pattern(r"(?:\S+ ){3}\S*[^\s.][.!?](?: |$)")

_ROLL_WORDS = lazy_pattern(r"(?:roll|die|dice|die roll|dice roll|range|total|#|no\.?)?", re.I)
_TEXT_WORDS = lazy_pattern(
    r"(?:the |my |our )?(?:dungeon(?: name| list)?|name|result|encounter|item|entry|outcome)s?",
    re.I,
)
# Alone on a line, these are as likely to be rows: Monster, Trap, Treasure.
_COLUMN_WORDS = lazy_pattern(
    r"(?:monster|creature|foe|npc|place|location|description|effect|note)s?", re.I
)
_AMOUNT_WORDS = lazy_pattern(r"#|no\b|num|count\b|qty|quantity|how many|appearing|amount", re.I)
# A number beside one of these says nothing of how many.
MEASURE = r"(?i:(?:level|lvl|tier|rank|hd|hp|ac|cr|xp|ml|morale|dc|page|age|damage|dmg)s?)"


@dataclass(frozen=True)
class Heading:
    """What stands above the rows. Dice are as written, or empty.

    `mentioned_dice` are those of an introduction, which may be for some other roll.
    """

    title: str = ""
    dice: str = ""
    columns: tuple[str, ...] = ()
    mentioned_dice: str = ""


def read_heading(above: list[Cells]) -> Heading:
    """The dice nearest the rows, and as the title the first line that is no sentence."""
    texts = [" ".join(map(item_text, row.cells)) for row in above]
    columns = tuple(map(item_text, above[-1].cells[1:])) if above else ()
    if columns:
        texts[-1] = above[-1].cells[0]
    texts = [_TENS_AND_UNITS.sub(r"d\1\1", text[:1000]) for text in texts]
    if texts and (unread := _NOT_ADDED.search(texts[-1])):
        raise RuleError(f"A table's dice are added up, so “{clip(unread[0], 20)}” cannot be used.")
    headings = [text for text in texts if _DICE_FIRST.match(text) or not _SENTENCE.search(text)]
    titles = map(_without_dice, headings[:-1] if columns else headings)
    title = clip(next(filter(None, titles), ""), 200)
    return Heading(title, _last_dice(headings + texts[-1:]), columns, _last_dice(texts))


def _last_dice(texts: list[str]) -> str:
    return next((found[0] for text in reversed(texts) if (found := DICE.search(text))), "")


def _without_dice(text: str) -> str:
    rest = re.sub(r"[(\[](?:roll)? ?[)\]]", "", DICE.sub("", text, 1), flags=re.I)
    rest = " ".join(rest.split()).strip(" :,;-–—")
    return "" if _ROLL_WORDS.fullmatch(rest) else rest


def heads_ranges(cell: str) -> bool:
    """Whether a cell heads a column of ranges: `d6`, `Roll (2d6)`, `Roll`."""
    return bool(cell) and len(cell) < 40 and not _without_dice(item_text(cell))


def heads_text(cell: str) -> bool:
    """Whether a cell heads a column of results: `Name`, `Encounter`."""
    return bool(_TEXT_WORDS.fullmatch(cell))


def heads_columns(cells: list[str]) -> bool:
    """Whether a row of cells starts or ends with the name of a column: `Monster, Habitat`."""
    return any(heads_text(cell) or _COLUMN_WORDS.fullmatch(cell) for cell in (cells[0], cells[-1]))


def heads_amounts(cell: str) -> bool:
    """Whether a cell heads a column that says how many: `Number`, `No. appearing`."""
    return bool(_AMOUNT_WORDS.match(cell))


def heads_other_numbers(cell: str) -> bool:
    """Whether a cell heads numbers that no die has to hit: `Level`, `HD`, `Number`."""
    return heads_amounts(cell) or bool(re.fullmatch(MEASURE, cell))


def read_dice(written: str, lowest: int | None = None) -> TableDice:
    """The dice of a heading. A d66 whose `lowest` row is 1 is one die of 66 sides."""
    found = DICE.search(written)
    assert found
    if (digits := _DIGITS.fullmatch(found[1])) and lowest != 1:
        if found[2]:
            raise RuleError(f"Leave the {found[2]} out of “{written}”, and roll with a modifier.")
        return TableDice(tuple(map(int, digits[1])), digits=True)
    sizes = []
    for number, size in re.findall(r"(\d*)d(\d+|[%f])", found[1].lower()):
        require_range("The number of a table's dice", int(number or 1), 1, MAX_TABLE_DICE)
        sizes += [{"%": 100, "00": 100, "f": 3}.get(size) or int(size)] * int(number or 1)
    plus = int((found[2] or "0").replace("−", "-").replace(" ", ""))
    return TableDice(tuple(sizes), plus, fudge=found[1][-1] in "fF")


def expects_modifier(written: str) -> bool:
    """Whether the heading adds something that it does not give, as `d6 + level` does."""
    found = DICE.search(written)
    return bool(found and found[3])


def second_table_error(line: int) -> RuleError:
    return RuleError(f"Line {line} heads a second table: paste one at a time.")
