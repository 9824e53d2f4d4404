"""The outline of a line of notation: its labels, its list and its repeats.

These are found in the plain text, before the grammar reads each part.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from dicetray.mechanics.notation.typed import Span

DICE = r"(?:\d+\s*)?d\s*(?:\d+|%|f)"
PREFIX = r"\s*[/!](?:roll|r)(?![a-ce-z])"
NEXT_ARGUMENT = "\x01"  # cannot be typed

_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)  # str.lower may change the length
_TAG = re.compile(r"\[[^\[\]]*\]|\((?!df)[^\W\d]{2}[^0-9()+*/%]*\)", re.I)
_ANY_DICE = re.compile(
    r"(?:(?<![^\W\d])|(?<=\dx))(?:d\s*[\d%]|w[\d%]|df(?![a-ce-jl-wyz]))"
    r"|\d[-\s]*in[-\s]*\d|^\s*\d+\s*%",
    re.I,
)
_OPENING_WORD = r"(?!x?d(?:\s*[\d%]|f)|x\b)[^\W\d](?:[^\W\d]|['’-])*(?:[:,.]\s*|\s+)"
_REPEAT = re.compile(rf"(?:{PREFIX})?\s*(?:{_OPENING_WORD}|~\s*)*(?P<sign>(\d+)\s*#)", re.I)


def has_dice(plain: str) -> bool:
    return bool(_ANY_DICE.search(plain))


def mask_tags(plain: str) -> str:
    """Return the text with ~ over each [tag]."""
    return _TAG.sub(lambda tag: "~" * len(tag[0]), plain)


def mask_quotes(plain: str) -> str:
    """Return the text with ~ over what is in quotes, which is a label whatever it says."""
    return re.sub('["“][^"“”]*["”]', lambda quoted: "~" * len(quoted[0]), plain)


def repeat_sign(plain: str, start: int = 0) -> Span | None:
    """Where the `6#` is, if the part at `start` is a repeat. Before no dice, # is a label."""
    found = _REPEAT.match(mask_tags(plain), start)
    return found.span("sign") if found and has_dice(plain[found.end() :]) else None


def mask_labels(plain: str) -> str:
    """Return one part with ~ over its tags and its comment, and spaces over its `6#`."""
    start, end = repeat_sign(plain) or (0, 0)
    bare = mask_tags(plain)
    return re.sub("#.*", lambda label: "~" * len(label[0]), bare[:start].ljust(end) + bare[end:])


def bare_text(plain: str) -> str:
    """Return one part as `mask_labels` does, in lower case and with any /roll blank."""
    bare = mask_labels(plain).translate(_LOWER_CASE)
    return re.sub(f"^{PREFIX}", lambda prefix: " " * len(prefix[0]), bare)


def part_spans(plain: str) -> Iterator[Span]:
    """What lies between the semicolons. A # label runs on to the end of the line."""
    start, bare = 0, mask_tags(plain)
    while True:
        sign = repeat_sign(plain, start)
        stop = re.compile("[;#]").search(bare, sign[1] if sign else start)
        if not stop or stop[0] == "#":
            yield start, len(plain)
            return
        yield start, stop.start()
        start = stop.end()


def mark_arguments(plain: str) -> str:
    """The text with `NEXT_ARGUMENT` for each comma of min, max or {}, but not that of 1,000."""
    marked, bare = list(plain), mask_labels(plain)
    opened: list[list[int] | None] = []
    for found in re.finditer(r"(m(?:in|ax)\s*)?\(|[{,)}]|$", bare, re.I):
        if found[0].endswith(("(", "{")):
            opened.append([] if found[1] or found[0] == "{" else None)
        elif found[0] == "," and opened and opened[-1] is not None:
            opened[-1].append(found.start())
        elif found[0] != ",":
            closed = -1 if found[0] else 0  # the end of the text closes them all
            for commas in filter(None, opened[closed:]):
                spaced = any(bare[place + 1 : place + 2].isspace() for place in commas)
                thousands = re.compile(r"(?<=\d),\d{3}\b" if spaced else r"(?<=\d),0\d\d\b")
                for place in commas:
                    marked[place] = "," if thousands.match(bare, place) else NEXT_ARGUMENT
            del opened[closed:]
    return "".join(marked)
