"""The edits that the dice and number buttons make to typed notation.

This edits the text and not the tree, which half-typed text does not have.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.meanings import exact_spelling, read
from dicetray.mechanics.notation.outline import PREFIX, part_spans, repeat_sign
from dicetray.mechanics.notation.tree import pools
from dicetray.mechanics.notation.typed import MAX_CHARACTERS, plain
from dicetray.mechanics.notation.writing import notation_with_label

_PERCENTILE = "%|00|100"
_OPEN_END = re.compile(r"([-+*/(]|(?<![a-z])x)\s*$")
_PREFIX = re.compile(PREFIX)
_CHANCE = re.compile(r"\b(\d+)[-\s]*in[-\s]*(\d+)|\b(\d+)\s*%", re.I)
_TARGET = r"\(?((\bvs\.?|\bversus|\bagainst)\s*)?\b[ad]c:?\s*\d"
# These belong to the dice or bracket beside them, though they look like signs or words.
_ATTACHED = re.compile(
    r"(?<=[\df%!])r[ro][<>=]*-?\d+|\s*-\s*[lh](owest|ighest)?\b|(ceil|floor|round|abs|min|max)\s*(?=\()"
)
_TAG = re.compile(r"\[[^\]]*\]")
_WORD = re.compile(
    r"""\((?!df)[a-z]{2}[^\d()]*\)
    | (?<![^\s)_]) (?!x?d\s*[\d%f] | [dx]\b | x\d)  # stands apart, and is no die or times sign
      [^\s\d()+*/\[-] ([^\s()+*/\[-] | -(?=[a-z]{2}))*""",
    re.VERBOSE,
)


def add_die(text: str, name: str) -> str:
    """One more such die.

    >>> add_die("d6 + 2 sword", "d6"), add_die("d6 + 2 sword", "d8")
    ('2d6 + 2 sword', 'd6 + d8 + 2 sword')
    """
    if len(text) > MAX_CHARACTERS:
        return _edit_trimmed(text, lambda short: add_die(short, name))
    head, outline, tail = _split(text)
    sides = _PERCENTILE if name in ("d%", "d100") else re.escape(name[1:].lower())
    if outline.endswith("d") and re.search(r"(^|[-+*/(x])\s*\d*\s*d$", outline):
        return head + name[1:] + tail
    head, outline, tail = _split(_exact_if_readable(text))
    if not outline.strip() or _OPEN_END.search(outline):
        return _insert_term(head, name, tail)
    if same := _last_term(outline, rf"(?P<count>\d{{0,9}})\s*d\s*({sides})", r"\+"):
        start, end = same.span("count")
        return f"{head[:start]}{int(same['count'] or 1) + 1}{head[end:]}{tail}"
    bonus = _last_term(outline, r"(?P<number>\d+)", "[-+]")
    if bonus and bonus.end() == len(outline) and outline[: bonus.start()].strip():
        dice = head[: bonus.start()].rstrip()
        return f"{dice} + {name} {bonus['sign']} {bonus['number']}{tail}"
    return f"{head} + {name}{tail}"


def add_number(text: str, amount: int) -> str:
    """Raise or lower the flat bonus, which goes when it comes to 0."""
    if not amount:
        return text
    if len(text) > MAX_CHARACTERS:
        return _edit_trimmed(text, lambda short: add_number(short, amount))
    head, outline, tail = _split(_exact_if_readable(text))
    if outline.endswith("+") and amount < 0:
        return _insert_term(head[:-1] + "-", str(-amount), tail)
    if not outline.strip() or _OPEN_END.search(outline):
        return _insert_term(head, str(amount), tail)
    before, after = head, ""
    if bonus := _last_term(outline, r"(?P<number>\d{1,18})", "[-+]"):
        amount += int(bonus["number"]) * (-1 if bonus["sign"] == "-" else 1)
        before, after = head[: bonus.start("sign")].rstrip(), head[bonus.end() :]
        if not outline[: bonus.start("sign")].strip():
            first = str(amount) if amount else ""
            rest = after if amount else after.lstrip().removeprefix("+").lstrip()
            return _insert_term(before, first + rest, tail).strip()
    term = f" {'+' if amount > 0 else '-'} {abs(amount)}" if amount else ""
    return before + term + after + tail


def repeat_roll(text: str, times: int) -> str | None:
    """The roll made by so many at once; None if it has no dice, repeats already, or is too big.

    >>> repeat_roll("d20+2>=14", 6), repeat_roll("d20 bite; d6", 2), repeat_roll("2#d6", 6)
    ('6#d20+2>=14', '2#d20 bite; 2#d6', None)
    """
    try:
        line = read(text)
        if any(part.repeats or not any(pools(part.expression.root)) for part in line):
            return None
        parts = (
            notation_with_label(replace(part, repeats=times), part is line[-1]) for part in line
        )
        many = "; ".join(parts)
        return many if all(part.repeats == times for part in read(many)) else None
    except NotationError:
        return None


def _exact_if_readable(text: str) -> str:
    """Return `2-8` as `2d4`, so that a tap adds to the dice and does not change the range."""
    try:
        return exact_spelling(text)
    except NotationError:
        return text


def _edit_trimmed(text: str, edit: Callable[[str], str]) -> str:
    """Edit overlong text without the spaces around it. If it is still too long, leave it."""
    short = text.strip()
    return text if len(short) > MAX_CHARACTERS else edit(short)


def _insert_term(head: str, term: str, tail: str) -> str:
    """Put a term where one is awaited, spaced as the sign before it is."""
    tight = not head or head[-1] == "(" or (head[-1] in "+-*/" and head[-2:-1] != " ")
    gap = " " if tail[:1].strip() else ""
    return f"{head}{'' if tight else ' '}{term}{gap}{tail.rstrip()}"


def _outline(text: str) -> str:
    return "".join((plain(char).lower() or " ")[0] for char in text)


def _split(text: str) -> tuple[str, str, str]:
    """The text up to the last part's last term, that part's outline, and what follows it.

    The outline matches the text place for place, in plain signs, with labels as underscores.
    """
    outline = _outline(text)
    *_, (start, _) = part_spans(outline)
    if sign := repeat_sign(outline + " d6" * outline.rstrip().endswith("#"), start):
        start = sign[1]
    elif prefix := _PREFIX.match(outline, start):
        start = prefix.end()
    if chance := _CHANCE.search(re.split(r"[#\[]", outline[start:])[0]):
        dice = f"d{chance[2] or '%'} <= {chance[1] or chance[3]}"
        return _split(text[: start + chance.start()] + dice + text[start + chance.end() :])
    outline = _TAG.sub(lambda tag: "[".ljust(len(tag[0]), "_"), outline[start:])
    outline = _ATTACHED.sub(lambda part: "0" * len(part[0]), outline)
    outline = re.split(rf"[<>=#≠]|\[(?!_)|(?<=[\s\d)]){_TARGET}", outline)[0]
    outline = re.sub(r",(?=\s*[^\W\d]{2}[^)]*$)", " ", outline)
    outline = _WORD.sub(lambda word: "_" * len(word[0]), outline).rstrip()
    # As in parsing: a lone closing label names the whole roll, unless it is a [tag] on one of many.
    unlabelled = outline.rstrip(" [_")
    tag_on_one = "[" in outline and re.search("[-+*/]", outline)
    if "_" not in unlabelled.lstrip(" [_") and not tag_on_one:
        outline = unlabelled
    end = start + len(outline)
    return text[:end], outline.lstrip(" [_").rjust(end), text[end:]


def _last_term(outline: str, term: str, signs: str) -> re.Match[str] | None:
    """The last such term that is simply added, outside all brackets."""
    pattern = rf"(?:^\s*|(?=[-+]))(?P<sign>{signs}|(?<![-+]))\s*{term}(?=\s*(?:[-+]|$))"
    for found in reversed(list(re.finditer(pattern, outline))):
        before = outline[: found.start()]
        opened = sum(map(before.count, "({")) - sum(map(before.count, ")}"))
        if not opened and not _OPEN_END.search(before):
            return found
    return None
