"""Numbers that follow a character's others: `adroitness + sneak`, or `d6+@dex`."""

import re
from collections.abc import Collection
from contextlib import suppress

from dicetray.campaign.character_text.written import (
    REFERENCE,
    Numbers,
    Value,
    in_quotes,
    is_sum,
    read_value,
)
from dicetray.mechanics import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.words import MAX_TEXT, plain_signs

_SIGN = lazy_pattern(r" ?\+ ?| - |-(?=[\d@])")
_ONLY_WHOLE_NUMBERS = lazy_pattern(r"[-+]?\d+(?: ?[-+] ?\d+)*")


def work_out(numbers: Numbers) -> Numbers:
    """The numbers in their order, with sums worked out. One that cannot be is omitted."""
    solver, worked = _SumSolver(numbers), []
    for name, _ in numbers:
        with suppress(RuleError):
            worked.append((name, solver.value_of(name)))
    return tuple(worked)


def require_workable(numbers: Numbers) -> None:
    """Raise a `RuleError` if a sum uses a name that is missing, or goes round in a circle."""
    solver = _SumSolver(numbers)
    for name, _ in numbers:
        solver.value_of(name)


def drop_unworkable(numbers: Numbers) -> tuple[Numbers, tuple[str, ...]]:
    """The numbers that can be worked out, and the text of those that cannot."""
    worked = dict(work_out(numbers))
    dropped = tuple(f"{name}: {value}" for name, value in numbers if name not in worked)
    return tuple(pair for pair in numbers if pair[0] in worked), dropped


def split_sum(text: str, known: Collection[str], trusting: bool) -> tuple[str, Value] | None:
    """The name and the value in `attack adroitness + sneak`, if the text is such a sum.

    Only the `known` names show where the number's own name ends. With `trusting`, a sum of
    unknown names is taken too, since the character may have them already.
    """
    if len(text) > MAX_TEXT or not re.search(r"[-+−–:=]", text):
        return None
    text = plain_signs(text).lower()
    if named := re.fullmatch(r"([^:=]+?) ?[:=] ?(.+)", text):
        splits = [(named[1], named[2])]
    else:
        head = re.split(r" ?[-+] |[+@]", text)[0].rstrip()
        splits = [(text[: gap.start()], text[gap.end() :]) for gap in re.finditer(" ", head)]
    for name, value in splits:
        terms = _SIGN.split(value)
        # `save dex +2` is a number with a sign, and `dex + 2` is a sum.
        if re.search(r" \+\d", value) or not any(term in known for term in terms):
            continue
        if len(terms) == 1 and named and value != name and REFERENCE.match(f"@{value}"):
            return name, f"@{value}"
        if is_sum(value) and all(term in known or term.isdecimal() for term in terms):
            return name, value
        if re.match(r"\d*d\d", value):
            marked = (
                f"@{part}" if part in known else part for part in re.split(r"( ?[-+] ?)", value)
            )
            return name, read_value("".join(marked))
    if trusting and splits and re.search(r"[^\W\d] ?\+ ?[^\W\d]", splits[-1][1]):
        return splits[-1] if is_sum(splits[-1][1]) else None
    return None


class _SumSolver:
    """Works out the sums among one character's numbers, each only once."""

    def __init__(self, numbers: Numbers) -> None:
        self._written = dict(numbers)
        self._worked: dict[str, Value | RuleError] = {}

    def value_of(self, name: str, waiting: tuple[str, ...] = ()) -> Value:
        """The number's value, worked out. `waiting` holds the sums that need this one."""
        if name in waiting:
            circle = " needs ".join(map(in_quotes, (*waiting[waiting.index(name) :], name)))
            raise RuleError(f"These sums go round in a circle: {circle}.")
        if name not in self._written:
            raise RuleError(f"{in_quotes(waiting[-1])} needs a number named {in_quotes(name)}.")
        if name not in self._worked:
            try:
                self._worked[name] = self._fill_in(self._written[name], (*waiting, name))
            except RuleError as error:
                self._worked[name] = error
        if isinstance(value := self._worked[name], RuleError):
            raise value
        return value

    def _fill_in(self, value: Value, waiting: tuple[str, ...]) -> Value:
        """The value with each name in it replaced by that number's own value."""
        if isinstance(value, int) or not (is_sum(value) or REFERENCE.search(value)):
            return value
        text = plain_signs(value)
        if is_sum(text):
            text = re.sub(rf"(^|{_SIGN.pattern})(?=[^\W\d])", r"\1@", text)
        while found := REFERENCE.search(text):
            name = self._longest_name_in(found[1])
            before, after = text[: found.start()], text[found.start(1) + len(name) :]
            text = _splice_value(before, self.value_of(self._key(name), waiting), after)
        try:
            if not _ONLY_WHOLE_NUMBERS.fullmatch(text):
                return read_value(text)
            return read_value(str(sum(map(int, re.findall(r"[-+]?\d+", text.replace(" ", ""))))))
        except RuleError as error:
            raise RuleError(f"For {in_quotes(waiting[-1])}: {error}") from None

    def _longest_name_in(self, words: str) -> str:
        """The longest of the character's names that the words start with, or else all of them."""
        ends = [found.end() for found in re.finditer(r"\w\b", words)]
        starts = (words[:end] for end in reversed(ends))
        return next((one for one in starts if self._key(one) in self._written), words)

    def _key(self, name: str) -> str:
        return name.lower() if name.lower() in self._written else name.lower().replace("_", " ")


def _splice_value(before: str, value: Value, after: str) -> str:
    """Put a value between two pieces of notation, with the signs and brackets that it needs."""
    if isinstance(value, str):
        stands_alone = before.rstrip()[-1:] in ("", "+") and after.lstrip()[:1] in ("", "+", "-")
        dice = value.partition("#")[0].strip()
        return before + (dice if stands_alone else f"({dice})") + after
    if value >= 0 and before.endswith("(") and after.startswith(")") and before[-2:-1] in "d +-":
        return f"{before[:-1]}{value}{after[1:]}"  # a count or a size, as in `(@pool)d6`
    if value < 0 and (sign := re.search(r"([-+])( ?)$", before)):
        return f"{before[: sign.start()]}{'-' if sign[1] == '+' else '+'}{sign[2]}{-value}{after}"
    return f"{before}{value}{after}"
