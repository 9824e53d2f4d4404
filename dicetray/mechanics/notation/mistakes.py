"""The common mistakes in notation, each explained in a player's words."""

import re
from typing import NamedTuple

from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.labels import refuse_rules
from dicetray.mechanics.notation.outline import DICE
from dicetray.mechanics.notation.typed import Typed


class _Mistake(NamedTuple):
    """One kind of mistake, and the message for it.

    `before` and `part` are patterns for the text on each side of where the grammar stopped.
    A group in `before` is quoted along with the wrong part.
    """

    before: str
    part: str
    message: str
    unfinished: bool = False


_AFTER_DICE = rf"{DICE}[!khld\d]*"
_TARGET = r"[<>=]\s*[-+]?\s*\d+\s*"
_OPERATOR = r"(?:[-+*/(]|(?<![a-z])x)\s*"

# The first that fits is the one reported.
_MISTAKES = (
    _Mistake(r"^\s*", r"[/!](r|ro|rol)?$", "{} needs dice after it, as in /roll d20.", True),
    _Mistake(r"^\s*", r"[/!]\w+", "{} is not a way to roll: write just the dice, as in 2d6."),
    _Mistake(r"(?<![\dd])(\d*\s*)", r"d$", "{} needs its sides, as in 2d6.", True),
    _Mistake(r"(?<![\dd])(\d*\s*)", r"d(?![\w%]|\s*[\d%])", "{} needs its sides, as in 2d6."),
    _Mistake(_AFTER_DICE, r"(r[ro]?[<>=]*-?|m|min?|max?)$", "{} needs more, as in 2d6ro1.", True),
    _Mistake(r"(!)", r"(e|ea|eac)$", "{} needs more, as in 5d10!each>=8.", True),
    _Mistake(r"^\D*(\d+)", r"w$", "{} needs its sides, as in 2W6.", True),
    _Mistake(r"^\D*(\d+-?)", r"(i|in|in-)$", "{} needs more, as in 2-in-6.", True),
    _Mistake(r"(?<![\dd])(\d+)", r",\d{0,2}$|[cegfhlps]$", "{} needs more, as in 1,000gp.", True),
    _Mistake(r"m(?:in|ax)\s*\(.*(,)\s*", "$", "{} needs dice or a number after it.", True),
    _Mistake("", r",$", "{} needs a label after it.", True),
    _Mistake("", r"\[[^\[\]]*$", "{} needs a ] to close the label.", True),
    _Mistake(r"[^-+*/(\s]\s*", r"\([^\d()]*$", "{} needs a ) to close the label.", True),
    _Mistake(r"([<>=]+\s*[-+]?)", "$", "{} needs a number to aim for, as in d20>=15.", True),
    _Mistake(r"([-+*/(]|(?<![a-z])x)\s*", "$", "{} needs dice or a number after it.", True),
    _Mistake(r"([<>=]+)", r"[<>=]+", "{} is not a comparison: write >=, <=, >, <, = or <>."),
    _Mistake(r"[<>=]\s*[-+]?\s*", r".+", "{} is not a plain number: write one, as in d20>=15."),
    _Mistake(_TARGET, r"[<>=].*", "{} is a second target: write just one."),
    _Mistake(_TARGET, r"[-+*/x].*", "{} comes after the target: put it first, as in d20+5>=15."),
    _Mistake(r"\([^)]*", r"[<>=]+", "{} is inside brackets: put it last, as in (2d6)>=5."),
    _Mistake(r"#.*\s+", r".+", "{} comes after the label: put it before the #."),
    _Mistake(r"(\d*)", r"\.\d+", "{} is not a whole number: for one and a half times write *3/2."),
    _Mistake(r"(\d+)", r",\d{3}\b", "{} has a comma: write dice without one."),
    _Mistake("", r"-\s*[lh]\b", "{} must come right after its dice, as in 4d6-L+2."),
    _Mistake(_AFTER_DICE, r"c[sf](?![a-z])", "{} differs between tools: count with 5d6>=6."),
    _Mistake(_AFTER_DICE, r"e\d*\b", "{} differs between tools: explode with !, as in 2d6!"),
    _Mistake(r"(!)", r"\d+|[po]\b", "{} differs between tools: write ! alone, as in 2d6!"),
    _Mistake(r"\)", "!", "{} belongs right after dice, as in (2d6!)."),
    _Mistake(r"\)", r"d\d+", "{} needs a plain count, as in 2d6, or a sign before it."),
    _Mistake(r"(\d+\s*)", r"df\w+", "{} is not notation: write Fudge dice as in 4dF."),
    _Mistake("", DICE, "{} needs a sign before it: + adds it."),
    _Mistake("", r"\d+", "{} needs a sign before it, such as +, or a # if it is in a label."),
    _Mistake("", r"\(", "{} needs a sign before it."),
    _Mistake(r"(\(\s*)", r"\)", "{} is empty: put dice or a number inside."),
    _Mistake(rf"({_OPERATOR})", r"[*/)<>=]|x\b", "{} needs dice or a number between the signs."),
    _Mistake("", r"\)", "{} closes nothing: delete it, or put a ( earlier."),
    _Mistake(_OPERATOR, r"[^\W\d]\w*", "{} is not a number: write its value, or # before a label."),
    _Mistake(
        r"\S", r"[^\W\d]{3,}\b", "{} is not notation: put a space before it if it is a label."
    ),
    _Mistake(r"\S", r"[^\W\d]\w*", "{} is not notation that is known here."),
    _Mistake(r"^\s*", r"[*/x<>=]+", "{} needs dice or a number before it."),
    _Mistake("", r"[,&]", "{} does not join dice: write + to add them, or ; for a list."),
)


def explain(typed: Typed, stop: int) -> NotationError:
    """The error for text that the grammar could not read on from `stop`."""
    text = typed.plain
    before, rest = text[:stop], text[stop:].rstrip()
    words, number = re.search(r"[a-z][a-z\s]*$", before, re.I), re.match(r"\d+\b", rest)
    if words and number:
        # In "drop 1" it is the 1 that stops the grammar, but the words that are wrong.
        refuse_rules(typed, (words.start(), stop + number.end()))
    for mistake in _MISTAKES:
        part = re.match(mistake.part, rest, re.I)
        if part and (lead := re.search(rf"{mistake.before}\Z", before, re.I)):
            span = (lead.start(1) if lead.lastindex else stop, stop + part.end())
            return typed.error(span, mistake.message, mistake.unfinished)
    if rest and rest[0] != "#":
        message = "{} is not notation: delete it, or put # before a label."
        return typed.error((stop, stop + 1), message)
    if (bracket := _unclosed(before)) is not None:
        return typed.error((bracket, stop), "{} needs a ) to close it.", True)
    return typed.error((0, len(text)), "Write some dice, such as 2d6 or d20+5.", True)


def _unclosed(text: str) -> int | None:
    opened: list[int] = []
    for found in re.finditer(r"\[.*?\]|[()]", text):
        if found[0] == "(":
            opened.append(found.start())
        elif found[0] == ")" and opened:
            opened.pop()
    return opened[-1] if opened else None
