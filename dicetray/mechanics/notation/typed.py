"""The text as typed, beside the plain text that the grammar reads."""

import unicodedata
from copy import copy

from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.words import clip, plain_signs

MAX_CHARACTERS = 200

Span = tuple[int, int]

_SIGNS = {
    **dict.fromkeys("×✕✖⨯∗⋅", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    **dict.fromkeys("≥≧⩾", ">="),
    **dict.fromkeys("≤≦⩽", "<="),
    **dict.fromkeys("\x1c\x1d\x1e\x1f", " "),  # spaces to a pattern, but not to int()
    "≠": "<>",
    "➕": "+",
    "\N{VARIATION SELECTOR-16}": "",
}


def plain(char: str) -> str:
    """What one typed character stands for: none, one or several plain ones."""
    if char.isdecimal():
        return str(int(char))
    if unicodedata.category(char) == "No":
        return char  # folding would hide ㊀ or ² from the check for figures in labels
    return _SIGNS.get(char, plain_signs(char))


class Typed:
    """Notation as it was typed, with its `plain` form and the way back from one to the other.

    Takes spans of the `plain` text, and answers in terms of what was typed.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if end - start > MAX_CHARACTERS:
            message = f"That is too long: write at most {MAX_CHARACTERS} characters."
            raise NotationError(message, start + MAX_CHARACTERS, end)
        self.plain = ""
        self._places: list[int] = []
        for place in range(start, end):
            char = text[place]
            if unicodedata.category(char) in ("Cc", "Cs") and not char.isspace():
                message = f"Character {place + 1} cannot be shown: delete it."
                raise NotationError(message, place, place + 1)
            self.plain += plain(char)
            self._places += [place] * (len(self.plain) - len(self._places))

    def only(self, span: Span) -> "Typed":
        """A copy that has only this span of the plain text, still in its place."""
        return self._with_plain(self.plain[slice(*span)].rstrip(), span[0])

    def without(self, span: Span) -> "Typed":
        start, end = span
        return self._with_plain(self.plain[:start].ljust(end) + self.plain[end:], 0)

    def _with_plain(self, plain: str, start: int) -> "Typed":
        other = copy(self)
        other.plain = " " * start + plain
        return other

    def replace_span(self, span: Span, new: str) -> str:
        """All that was typed, with this in place of that part, which is not empty."""
        return self.replace_spans([(span, new)])

    def replace_spans(self, edits: list[tuple[Span, str]]) -> str:
        text = self.text
        for span, new in sorted(edits, reverse=True):
            start, end = self._typed_span(span)
            text = text[:start] + new + text[end:]
        return text.strip()

    def part(self, span: Span) -> str:
        """What was typed there, on one line."""
        start, end = self._typed_span(span)
        return " ".join(self.text[start:end].split())

    def error(self, span: Span, message: str, unfinished: bool = False) -> NotationError:
        """A refusal of that part, which is quoted in place of the message's `{}`."""
        message = message.replace("{}", f"“{clip(self.part(span), 24)}”", 1)
        last = ";" not in self.text[self._typed_span((0, len(self.plain)))[1] :]
        return NotationError(message, *self._typed_span(span), unfinished and last)

    def _typed_span(self, span: Span) -> Span:
        places = self._places[span[0] : span[1]]
        return (places[0], places[-1] + 1) if places else (len(self.text), len(self.text))
