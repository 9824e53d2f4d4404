"""Other notation for what was written: `doubts` about valid text, and `mends` for refused text.

`misreadings`, `label_rules` and `slips` propose rewritten lines. Only those that are valid and
raise no doubt themselves are offered.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.outline import part_spans
from dicetray.mechanics.notation.parse import parse
from dicetray.mechanics.notation.suggestions.label_rules import with_rules_applied
from dicetray.mechanics.notation.suggestions.misreadings import other_readings
from dicetray.mechanics.notation.suggestions.slips import mended
from dicetray.mechanics.notation.tree import Line
from dicetray.mechanics.notation.typed import MAX_CHARACTERS, Typed
from dicetray.mechanics.notation.words import reading

_MOST = 3  # offered at once
_TRIES = 16  # rewritten lines that are read for one text, so that typing stays quick


@dataclass(frozen=True)
class Suggestion:
    """Valid notation that the writer may have meant, and how it reads in words."""

    text: str
    reading: str


@lru_cache(maxsize=64)
def doubts(text: str) -> tuple[Suggestion, ...]:
    """The other likely readings of valid text."""
    return _offered(_rewritings(text))


@lru_cache(maxsize=64)
def mends(text: str) -> tuple[Suggestion, ...]:
    """What refused text may have meant."""
    if len(text.strip()) > MAX_CHARACTERS:
        return ()
    try:
        typed = Typed(text)
    except NotationError:
        return ()
    ruled = (one for span in part_spans(typed.plain) for one in with_rules_applied(typed, span))
    return _offered([*mended(typed), *islice(ruled, _MOST)])


def advised(error: NotationError, text: str) -> NotationError:
    """The refusal, with what to write for this very text in place of its general advice."""
    if error.unfinished or not (offered := mends(text)):
        return error
    cause, colon, advice = str(error).rpartition(": ")
    cause = cause if colon and "”" not in advice else str(error).rstrip(".")
    if len(offered) == 1:
        advice = offered[0].text
    else:
        advice = ", or ".join(f"“{one.text}” for {one.reading}" for one in offered)
    return NotationError(" ".join(f"{cause}: write {advice}".split()), error.start, error.end)


def _rewritings(text: str) -> Iterator[str]:
    typed, line = Typed(text), parse(text)
    for part in line:
        for other in (*with_rules_applied(typed, part.span), *other_readings(typed, part)):
            with suppress(NotationError):
                if parse(other) != line:
                    yield other


def _offered(candidates: Iterable[str]) -> tuple[Suggestion, ...]:
    """The valid candidates. One that raises doubts is replaced by the likeliest of them."""
    offered: dict[Line, Suggestion] = {}
    tries = _TRIES
    for text in islice(candidates, _TRIES):
        with suppress(NotationError):
            while tries > 0 and (further := next(_rewritings(text), None)):
                text, tries = further, tries - 1
            if tries > 0:
                offered.setdefault(parse(text), Suggestion(text, reading(parse(text))))
        if len(offered) == _MOST or not tries:
            break
    return tuple(offered.values())
