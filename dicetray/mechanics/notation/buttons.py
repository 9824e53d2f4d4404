"""The edits that the dice and number buttons make to typed notation.

This edits the text and not the tree, which half-typed text does not have.
"""

import re
from collections.abc import Callable

from dicetray.mechanics.notation.typed import MAX_CHARACTERS, plain

_PERCENTILE = "%|00|100"
_OPEN_END = re.compile(r"([-+*/(]|(?<![a-z])x)\s*$")
_PREFIX = re.compile(r"\s*[/!](roll|r)(?![a-ce-z])")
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
        return _if_only_padded(text, lambda short: add_die(short, name))
    head, outline, tail = _split(text)
    sides = _PERCENTILE if name in ("d%", "d100") else re.escape(name[1:].lower())
    if outline.endswith("d") and re.search(r"(^|[-+*/(x])\s*\d*\s*d$", outline):
        return head + name[1:] + tail
    if not outline.strip() or _OPEN_END.search(outline):
        return _joined(head, name, tail)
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
        return _if_only_padded(text, lambda short: add_number(short, amount))
    head, outline, tail = _split(text)
    if outline.endswith("+") and amount < 0:
        return _joined(head[:-1] + "-", str(-amount), tail)
    if not outline.strip() or _OPEN_END.search(outline):
        return _joined(head, str(amount), tail)
    before, after = head, ""
    if bonus := _last_term(outline, r"(?P<number>\d{1,18})", "[-+]"):
        amount += int(bonus["number"]) * (-1 if bonus["sign"] == "-" else 1)
        before, after = head[: bonus.start("sign")].rstrip(), head[bonus.end() :]
        if not outline[: bonus.start("sign")].strip():
            first = str(amount) if amount else ""
            rest = after if amount else after.lstrip().removeprefix("+").lstrip()
            return _joined(before, first + rest, tail).strip()
    term = f" {'+' if amount > 0 else '-'} {abs(amount)}" if amount else ""
    return before + term + after + tail


def _if_only_padded(text: str, edit: Callable[[str], str]) -> str:
    """Text that is too long to roll is left unread, unless spaces around it make it so."""
    short = text.strip()
    return text if len(short) > MAX_CHARACTERS else edit(short)


def _joined(head: str, term: str, tail: str) -> str:
    """Put a term where one is awaited, spaced as the sign before it is."""
    tight = not head or head[-1] == "(" or (head[-1] in "+-*/" and head[-2:-1] != " ")
    gap = " " if tail[:1].strip() else ""
    return f"{head}{'' if tight else ' '}{term}{gap}{tail.rstrip()}"


def _split(text: str) -> tuple[str, str, str]:
    """The arithmetic, its outline, and the comparison and label that follow it.

    The outline matches the text place for place, in plain signs, with labels as underscores.
    """
    outline = "".join((plain(char).lower() or " ")[0] for char in text)
    start = len(prefix[0]) if (prefix := _PREFIX.match(outline)) else 0
    outline = _TAG.sub(lambda tag: "[".ljust(len(tag[0]), "_"), outline[start:])
    outline = re.split(r"[<>=#]|\[(?!_)", outline)[0]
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
        if before.count("(") == before.count(")") and not _OPEN_END.search(before):
            return found
    return None
