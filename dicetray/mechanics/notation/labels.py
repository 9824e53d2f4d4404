"""The reader of labels: the words in an expression, which change nothing.

A label must not pass for a rule that is then ignored, so such words are refused.
"""

import re
import unicodedata

from dicetray.mechanics.notation.outline import mask_quotes
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.words import NUMBER_WORDS

_HIGH = r"(highest|higher|best)"
_LOW = r"(lowest|lower|worst)"
_NUMBER = rf"(\d+|{'|'.join(NUMBER_WORDS)})"

# What reads as a rule anywhere in a label, and how to write that rule.
_RULES = {
    r"disadvantage": "keep the lower of two dice, as in 2d20kl",
    # "Create an advantage" is an action in Fate.
    r"(?<!an\s)advantage": "keep the higher of two dice, as in 2d20kh",
    rf"(keep(ing)?|take) (the )?({_NUMBER} )?{_LOW}|keep low": "write kl, as in 2d20kl",
    rf"(keep(ing)?|take) (the )?({_NUMBER} )?{_HIGH}|keep (high|top)": "write kh, as in 4d6kh3",
    rf"keep(ing)? ?{_NUMBER}|({_HIGH}|{_LOW}) {_NUMBER}": "write kh or kl, as in 4d6kh3",
    rf"drop(ping)? (the )?({_NUMBER} )?({_HIGH}|high)": "write dh, as in 4d6dh1",
    rf"drop(ping)? ?(the )?({_NUMBER}|{_LOW}|low)": "write dl, as in 4d6dl1",
    r"(k[hl]?|d[hl])\d+": "put it right after the dice, as in 4d6kh3",
    r"explod(e|es|ing)": "write !, as in 2d6!",
    r"re-?roll(s|ing)?": "write ro for once or rr for until clear, as in 2d6ro1",
    rf"(plus|minus|times|divided by) {_NUMBER}": "write + - * or /, as in 2d6+1",
}
# These are rules only when they are the whole label, and may be the start of an innocent one.
_LONE_RULES = {
    r"d": "give it sides, as in d6",
    r"dis|disad|disadv": "keep the lower of two dice, as in 2d20kl",
    r"adv": "keep the higher of two dice, as in 2d20kh",
    r"k|k[hl]|keep|h|l|highest|lowest": "write kh or kl right after the dice, as in 2d20kh",
    r"d[hl]|drop": "write dl or dh right after the dice, as in 4d6dl1",
    r"((keep|take) (the )?)?(middle|median)( die)?": "drop both ends, as in 3d20dh1dl1",
    r"half|halved": "write /2",
    r"double|doubled|twice": "write *2",
    r"plus|minus|times": "write + - * or /, as in 2d6+1",
    "|".join(NUMBER_WORDS): "write it in figures, as in 2d6",
}
_SUMS = re.compile(r"[-+*/]\s*\d*d[\d%]+|^\W*\d*d[\d%]+[-+*/\d\s]*$|^\s*[-+*/]\s*\d+\s*$", re.I)


def read_label(typed: Typed, spans: list[Span]) -> str:
    """The label that a run of words, [tags] or a # comment makes."""
    insides = [_inside(typed, span) for span in spans]
    for span, inside in zip(spans, insides, strict=True):
        if span != inside and _SUMS.search(typed.plain[slice(*inside)]):
            raise typed.error(span, "{} is a label, so it would not count: move the sum out of it.")
    refuse_rules(typed, (insides[0][0], insides[-1][1]))
    for span in spans:
        word = typed.plain[slice(*span)]
        if span in insides and any(unicodedata.category(c) in ("Nd", "No", "Sm") for c in word):
            raise typed.error(span, "{} looks like arithmetic: put # before it if it is a label.")
    return " ".join(filter(None, map(typed.part, insides))).rstrip(":")


def refuse_rules(typed: Typed, span: Span) -> None:
    """Raise if the words there read as a rule."""
    start, end = span
    words = mask_quotes(typed.plain)[start:end]
    for rule, advice in _RULES.items():
        spaced = rule.replace(" ?", r"\s*").replace(" ", r"[\s-]+")
        if found := re.search(rf"\b({spaced})\b", words, re.I):
            part = (start + found.start(), start + found.end())
            raise typed.error(part, f"{{}} would be only a label: {advice}.")
    for rule, advice in _LONE_RULES.items():
        if re.fullmatch(rf"\s*(with\s+)?({rule})\W*", words, re.I):
            typing = end == len(typed.plain)
            raise typed.error(span, f"{{}} would be only a label: {advice}.", typing)


def _inside(typed: Typed, span: Span) -> Span:
    """The span without its brackets or its #."""
    start, end = span
    opening = typed.plain[start]
    return start + (opening in "[(#"), end - (opening in "[(")
