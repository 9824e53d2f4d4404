"""A monster's statistics in a row, as in `Goblins (AC 6, spear 1d6)` or in columns of their own."""

import re
from functools import lru_cache
from itertools import zip_longest

from dicetray.mechanics.lazy_pattern import lazy_pattern

# One of the first kind marks statistics. The second kind is in treasure too, so it takes two.
_SURE = r"AC|HD|armou?r class|hit dice"
_LIKELY = r"hp|hit points|armou?r|ML|morale"
_OTHER_HEADINGS = r"att|atk|attacks?|ab|to hit|thac0|damage|dmg|weapons?|mv|move|speed|sv|saves?"


def _with_number(names: str) -> str:
    return rf"(?i:\b(?:{names})\b:? ?[-−]?\d|(?<![\w+])\d{{1,3}}(?:\+\d)? ?(?:{names})\b)"


_SURE_ONE = lazy_pattern(_with_number(_SURE))
_ANY_ONE = lazy_pattern(_with_number(f"{_SURE}|{_LIKELY}"))
_INNER = r"\([^()]*\)|\[[^\[\]]*\]"
_BRACKET = rf"\((?:{_INNER}|[^()\[\]])*\)|\[(?:{_INNER}|[^()\[\]])*\]"
# Outside a bracket they run to the end of the sentence, and on through any such as `Axe 1d8.`
_RUN = rf"(?:{_INNER}|\.(?! [A-Z])|\.(?= [A-Z]\w*:? [-+−]?d?\d)|[^()\[\].])*"
_CANDIDATE = lazy_pattern(rf"(?P<bracket>{_BRACKET})|{_with_number(f'{_SURE}|{_LIKELY}')}{_RUN}")


def statistics_in(cell: str) -> list[re.Match[str]]:
    """Each stretch of a cell that is statistics. `A potion gives AC 18 for an hour` has none."""
    if not _ANY_ONE.search(cell):
        return []
    found = []
    for one in _CANDIDATE.finditer(cell):
        stands_apart = one["bracket"] or cell[: one.start()].rstrip()[-1:] in ",;:.–—-"
        if len(_ANY_ONE.findall(one[0])) > 1 or (stands_apart and _SURE_ONE.search(one[0])):
            found.append(one)
    return found


@lru_cache(maxsize=8)  # every row of a table asks
def statistic_columns(headings: tuple[str, ...]) -> tuple[int, ...]:
    """The places of the columns that hold statistics. There are none without one for AC or HD."""
    if not any(re.fullmatch(_SURE, heading, re.IGNORECASE) for heading in headings):
        return ()
    any_kind = f"{_SURE}|{_LIKELY}|{_OTHER_HEADINGS}"
    return tuple(n for n, one in enumerate(headings) if re.fullmatch(any_kind, one, re.IGNORECASE))


def without_statistics(cell: str) -> str:
    """A cell's text, with any statistics taken out of it."""
    for one in reversed(statistics_in(cell)):
        before = cell[: one.start()]
        cell = before.rstrip(" " if one["bracket"] else " ,;:.–—-") + cell[one.end() :]
    return cell


def statistics_after(names: list[str], text: str) -> list[str]:
    """For each of the names in a text, the statistics that stand between it and the next."""
    starts, end = [], 0
    for name in names:  # each is looked for after the last, as `goblins` is in `hobgoblins` too
        found = re.compile(rf"\b{re.escape(name)}").search(text, end)
        end = found.end() if found else end
        starts.append(end)
    written = statistics_in(text)
    return [
        next((_inside(one) for one in written if start <= one.start() < stop), "")
        for start, stop in zip_longest(starts, starts[1:], fillvalue=len(text))
    ]


def _inside(statistics: re.Match[str]) -> str:
    return statistics[0][1:-1] if statistics["bracket"] else statistics[0].replace(". ", ", ")
