"""The reader of notation as people write it.

The grammar knows one exact spelling for each roll. A rewriter turns something else that people
write into that spelling, and gives one text for each thing that it may mean. Text with one meaning
is read so. Text with more is refused, with a spelling for each.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from dicetray.mechanics.notation.errors import NotationError, Reading
from dicetray.mechanics.notation.meanings import doubtful_dice, idioms, phrases
from dicetray.mechanics.notation.outline import part_spans
from dicetray.mechanics.notation.parse import parse, parse_or_none
from dicetray.mechanics.notation.tree import Line
from dicetray.mechanics.notation.typed import Typed
from dicetray.mechanics.notation.words import reading
from dicetray.mechanics.words import clip

MAX_READINGS = 4
_MAX_REWRITES = 12  # of one part, so that typing stays quick

# The first rewriter that changes the text is used. Its result then goes through them all again.
_REWRITERS = (
    idioms.rewrite_idiom,
    idioms.rewrite_slashes,
    idioms.rewrite_range,
    idioms.rewrite_repeat,
    idioms.rewrite_shared_keep,
    idioms.rewrite_multiplied_sum,
    doubtful_dice.rewrite_digit_dice,
    phrases.rewrite_phrase,
    doubtful_dice.rewrite_count,
)


def read(text: str) -> Line:
    """Return the one meaning of the text, or raise a `NotationError`."""
    return parse(exact_spelling(text))


@lru_cache(maxsize=256)
def exact_spelling(text: str) -> str:
    """Return the text as the grammar has it, or raise a `NotationError`.

    >>> exact_spelling("best of 2d20"), exact_spelling("2-8 rats")
    ('2d20kh1', '2d4 rats')
    """
    typed = Typed(text)
    try:
        spellings = list(islice(_spellings(text, _MAX_REWRITES), MAX_READINGS))
    except NotationError as error:
        raise NotationError(str(error), 0, len(text), error.unfinished) from None
    meanings: dict[Line | None, str] = {}
    for spelling in spellings:
        meanings.setdefault(parse_or_none(spelling), spelling)
    if len(meanings) > 1:
        readings = tuple(
            Reading(one.strip(), reading(line)) for line, one in meanings.items() if line
        )
        offers = ", or ".join(f"`{one.text}` for {one.words}" for one in readings)
        quoted = clip(typed.part((0, len(typed.plain))), 24)
        message = " ".join(f"“{quoted}” is unclear: write {offers}.".split())
        raise NotationError(message, 0, len(text), readings=readings)
    spelling = spellings[0]
    try:
        parse(spelling)
    except NotationError as error:
        raise error if spelling == text else _point_at_typed(error, spelling, text) from None
    return spelling


def _spellings(text: str, rewrites: int) -> Iterator[str]:
    """Yield a text for each meaning, which no rewriter changes. The grammar may refuse it."""
    if not rewrites:
        raise NotationError("That has too many rules in words: write some as notation.", 0, 0)
    try:
        typed = Typed(text)
    except NotationError:
        yield text
        return
    line = parse_or_none(text)
    spans = [part.span for part in line] if line else list(part_spans(typed.plain))
    if len(spans) > 1:
        parts = [typed.part(span) for span in spans]
        choices = [list(islice(_spellings(part, rewrites), MAX_READINGS)) for part in parts]
        for chosen in product(*choices):
            yield text if list(chosen) == parts else "; ".join(chosen)
        return
    for rewrite in _REWRITERS:
        if others := rewrite(typed):
            for other in others:
                yield from _spellings(other, rewrites - 1)
            return
    yield text


def _point_at_typed(error: NotationError, spelling: str, text: str) -> NotationError:
    """Return the refusal of a rewritten text, pointing at the same part of what was typed."""
    wrong = spelling[error.start : error.end]
    start = text.rfind(wrong)
    span = (start, start + len(wrong)) if start >= 0 else (0, len(text))
    return NotationError(str(error), *span, error.unfinished)
