"""Refused text that has one or two plain meanings, and the notation for each."""

import re
from collections.abc import Iterator
from fractions import Fraction

from dicetray.mechanics.notation.outline import DICE, part_spans
from dicetray.mechanics.notation.suggestions.edits import bare_text
from dicetray.mechanics.notation.typed import Typed

_TERM = rf"{DICE}(?:!|[kd][hl]?\d*(?![a-z]))*"
_MODIFIER = r"(?:k[hl]?\d*|d[hl]\d*|r[ro][<>=]*\d+|m(?:in|ax)\d+)\b|!(?!=)"
_NEXT_DICE = rf"(?=(?:\d+\s*\(\s*)?{DICE})"

# What is in the group `it` is replaced by each of the others in turn, wherever it is found.
_SLIPS = (
    (rf"{_TERM}(?P<it>h)\d*\b", "kh", "dh"),
    (rf"{_TERM}(?P<it>l)\d*\b", "kl", "dl"),
    (rf"{DICE}(?P<it>\s*-\s*(?P<dice>\d+)(?P<end>[lh]))\b", r"d\g<end>\g<dice>"),
    (rf"{DICE}(?P<it>r)[<>=]*\d", "ro", "rr"),
    (rf"{_TERM}(?P<it>cs(?P<test>[<>=]+\d+))", r"\g<test> hits"),
    (rf"{DICE}(?P<it>e)\b", "!"),
    (rf"{_TERM}(?P<it>\s+)(?:{_MODIFIER})", ""),
    (rf"{DICE}!?[kd][hl]?(?P<it>\s+)\d+\b", ""),
    (r"(?P<it>\s*!\s*=\s*)-?\d", "<>"),
    (r"(?P<it>=>)", ">="),
    (r"(?P<it>=<)", "<="),
    (r"(?P<it>\s*\b(?:vs\.?|versus|against)\s*)\d", ">=", "<="),
    (r"(?P<it>\s*/\s*[x*]\s*(?P<times>\d))\b", r" [critical x\g<times>]"),
    (rf"(?P<it>\s+plus\s+){_NEXT_DICE}", " + "),
    (rf"(?P<it>\s+minus\s+){_NEXT_DICE}", " - "),
    (rf"(?P<it>\s*(?:,|&|\band\b)\s*){_NEXT_DICE}", "; ", " + "),
    (rf"{_TERM}(?:\s*[-+]\s*\d+)?(?P<it>\s+)(?=\d+d[\d%])", " + ", "; "),
    (rf"{DICE}(?P<it>\s+)(?=d\d)", " + ", ""),
    (rf"^[^\d]*(?P<it>\d+\s*\(\s*(?P<dice>{DICE}[-+\d\s]*)\))", r"\g<dice>"),
    (rf"^[^\d]*\d+(?P<it>\s*\()\s*{DICE}", "*("),
    (r"(?P<it>max\((?P<dice>(?:[2-9]|\d\d+)d\d+)\))", r"\g<dice>kh"),
    (r"(?P<it>min\((?P<dice>(?:[2-9]|\d\d+)d\d+)\))", r"\g<dice>kl"),
)


def mended(typed: Typed) -> Iterator[str]:
    """Rewritten lines, which may or may not be valid."""
    bare = ""
    for span in part_spans(typed.plain):
        bare += bare_text(typed, span)[len(bare) :]
    for pattern, *replacements in _SLIPS:
        if founds := list(re.finditer(pattern, bare, re.I)):
            for new in replacements:
                yield typed.edited_all([(found.span("it"), found.expand(new)) for found in founds])
    if found := re.search(r"\b[1-9]\d{0,2}(?:\.000)+(?!\d)", bare):  # thousands, as in German
        yield typed.edited(found.span(), found[0].replace(".", ","))
    elif found := re.search(r"(?<=[*x])\s*(\d*\.\d+)", bare, re.I):
        yield typed.edited(found.span(1), str(Fraction(found[1])))
