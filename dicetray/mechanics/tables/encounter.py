"""Who comes and how many, as far as the GM's own words in a rolled row tell."""

import re
from collections.abc import Collection, Iterator

from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.tables.headings import MEASURE, heads_amounts
from dicetray.mechanics.tables.statistics import without_statistics
from dicetray.mechanics.words import NUMBER_WORDS

_NUMBERS = {word: number for number, word in enumerate((*NUMBER_WORDS, "eleven", "twelve"), 1)}
_NUMBERS |= {"a": 1, "an": 1, "the": 1, "a lone": 1, "a single": 1, "a pair of": 2, "a dozen": 12}
_DIGITS = r"−?\d[\d,]{0,9}"
_WORDS = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_GROUP = r"(?:an? )?(?:band|gang|group|horde|pack|party|patrol) of "
_BEFORE = lazy_pattern(rf"(?:{_GROUP})?({_DIGITS}|{_WORDS})(?: ?[x×])? (.+)", re.I)
_AFTER = lazy_pattern(
    rf"[^\d]*?(?:[(:;,·–—-] ?[x×]?| [x×] ?| )({_DIGITS})(?: of them|\)|\.?$)", re.I
)
_NEXT = lazy_pattern(rf"(,? (?:and|with|plus|led by|riding|&|\+)|[,;]) (?=(?:\d+|{_WORDS}) )", re.I)
_NAME_ENDS = lazy_pattern(
    r"[.,;:!?(\[]| [-–—x×] | [x×]?\d| (?:and|are|at|from|in|is|led|near|on|or|that|who|with|asleep"
    r"|(?<!\b[Gg]iant )(?!\w*ling\b|k|vik|w.ng\b|th.ng\b|being\b)[a-z]{2,}ing)\b"
)
_STATISTIC = lazy_pattern(rf"[,;]?(?<!\d) {MEASURE}:? \d[^\s,;]*")  # as in `Ogre, AC 5`
_NOBODY = lazy_pattern(
    r"(?:nothing|nobody|none|no|empty|quiet|silence|all quiet|roll|reroll)\b", re.I
)
_NO_CREATURE = lazy_pattern(
    r"(?:[csegp]p|xp|hp|hd|feet|ft|damage|coins?|gold|silver|copper|electrum|platinum)$", re.I
)
_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("i", "us"), ("ae", "a"), ("ice", "ouse"), ("eese", "oose"), ("ren", ""), ("en", "")),
    ("pes", "ps"),
)


def who_comes(
    cells: tuple[str, ...], headings: tuple[str, ...], rolled: Collection[int]
) -> tuple[tuple[str, int], ...]:
    """Each name in the row, and how many. `rolled` says which cells held dice."""
    numbers = [n for n, cell in enumerate(cells) if re.fullmatch(_DIGITS, cell)]
    named = {n for n, heading in enumerate(headings) if heading}
    counts = [n for n in numbers if n not in named or heads_amounts(headings[n])]
    counts += [n for n in numbers if n in rolled]
    text = next((cell for n, cell in enumerate(cells) if cell and n not in numbers), "")
    sentence = re.split(r"[.!?] ", without_statistics(text))[0]
    sentence = re.sub(r"\([^()]*[^\W\d][^()]*\)", "", sentence).strip()
    sentence = _STATISTIC.sub("", sentence)
    if _NOBODY.match(sentence):
        return ()
    found = list(_creatures(re.sub(r"[;,] (\d+) of them", r" (\1)", sentence)))
    if counts:
        found[0] = found[0][0], _number(cells[counts[0]])
    return tuple(
        (name, number)
        for name, number in found
        if number > 0 and any(map(str.isalpha, name)) and not _NO_CREATURE.match(name)
    )


def _creatures(sentence: str) -> Iterator[tuple[str, int]]:
    """Yield each name in a sentence, and how many.

    Once it turns to describing, as in `an ogre with a club and a sack`, `a` is no new foe.
    """
    parts, listing = ["", *_NEXT.split(sentence)], True
    for joint, part in zip(parts[::2], parts[1::2], strict=True):
        name, number = _one(part)
        listing &= not (joint.lower().endswith("with") and number == 1)
        if listing or part[0].isdigit() or joint.lower().endswith(("led by", "riding")):
            yield name, number
        listing &= not re.search(r"[^\W\dx]", part.partition(name)[2] if name else "")


def _one(text: str) -> tuple[str, int]:
    number = 1
    if before := _BEFORE.match(text):
        number, text = _number(before[1]), before[2]
    elif after := _AFTER.match(text):
        number = _number(after[1])
    return _NAME_ENDS.split(text)[0].strip(" *_"), number


def _number(text: str) -> int:
    return _NUMBERS.get(text.lower()) or int(text.replace(",", "").replace("−", "-"))


def means_foe(name: str, foe: str) -> bool:
    """Whether two names are the same but for case and plurals, as `wolves` and `Wolf` are."""
    ours, theirs = (re.findall(r"[^\s-]+", text.casefold()) for text in (name, foe))
    return len(ours) == len(theirs) and all(
        one in _singulars(other) or other in _singulars(one)
        for one, other in zip(ours, theirs, strict=True)
    )


def _singulars(word: str) -> set[str]:
    return {word, *(word.removesuffix(end) + one for end, one in _PLURALS if word.endswith(end))}
