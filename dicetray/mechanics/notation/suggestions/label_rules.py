"""Rules that are written in words, such as "discard lowest", and the notation for each."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from dicetray.mechanics.notation.errors import NotationError
from dicetray.mechanics.notation.parse import parse
from dicetray.mechanics.notation.suggestions import rule_edits as edit
from dicetray.mechanics.notation.suggestions.edits import rewritten
from dicetray.mechanics.notation.tree import Part
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.notation.words import PLURALS
from dicetray.mechanics.words import NUMBER_WORDS

_VALUES = {word: n for words in (NUMBER_WORDS, PLURALS) for n, word in enumerate(words, 1)}
_VALUES |= {"twice": 2, "thrice": 3}

_NUMBER = rf"(?:\d+(?!\s*d\s*[\d%])|{'|'.join(NUMBER_WORDS)})\b"
_N, _M = (f"(?P<{name}>{_NUMBER})" for name in "nm")
_FACE = rf"(?P<n>\d+|{'|'.join((*PLURALS, *NUMBER_WORDS))})(?:'?s)?"
_END = r"(?=\s*(?:$|[\]),.:;<>=#]|\d*d[\d%]))"  # of the label
_HIGH, _LOW = "(?:highest|higher|best|better)", "(?:lowest|lower|worst|worse)"
_KEEP = r"(?:roll(?:ed)? twice,? (?:and )?)?(?:keep(?:ing)?|tak(?:e|ing)|us(?:e|ing)|pick|choose)"
_DROP = r"(?:drop(?:ping)?|discard(?:ing)?|remov(?:e|ing)|ignor(?:e|ing)|minus|less|without|toss)"
_WITH = r"(?<!\ban\s)(?<!\bno\s)(?<!without\s)(?:(?:with|at|w/) )?"
_DAMAGE = r"(?:damage|dmg)"
_ALWAYS = r"(?! (?:on|if|vs|against|to)\b)"  # and not "half damage on a save"
_OR_MORE = r"(?:\+| (?:or|and) (?:more|up|higher))"

Edit = Callable[..., Part | None]


def _which(end: str, short: str) -> str:
    either = rf"(?:{end}|(?:{short})(?={_END}| {_NUMBER}))"  # but not "the high ground"
    return rf"(?:the )?(?:{_N} )?{either}(?: {_M})?(?: (?:die|dice|roll))?"


# A space stands for spaces or hyphens. Groups n and m hold a number, which is passed to the edit.
_RULES: list[tuple[str, Edit]] = [
    (rf"{_WITH}(?:disadvantage|disadv?|dis)\b\.?", partial(edit.twice, highest=False)),
    (rf"{_WITH}(?:advantage|adv)\b\.?", partial(edit.twice, highest=True)),
    (rf"{_DROP} {_which(_LOW, 'low|bottom')}", partial(edit.drop, highest=False)),
    (rf"{_DROP} {_which(_HIGH, 'high|top')}", partial(edit.drop, highest=True)),
    (rf"{_KEEP} {_which(_LOW, 'low|bottom')}", partial(edit.keep, highest=False)),
    (rf"{_KEEP} {_which(_HIGH, 'high|top')}", partial(edit.keep, highest=True)),
    (rf"(?:the )?(?:{_LOW}|min)(?: {_N})? of(?: {_NUMBER})?", partial(edit.keep, highest=False)),
    (rf"(?:the )?(?:{_HIGH}|max)(?: {_N})? of(?: {_NUMBER})?", partial(edit.keep, highest=True)),
    (rf"{_LOW}(?: {_N})?(?: die| dice)?{_END}", partial(edit.keep_some, highest=False)),
    (rf"{_HIGH}(?: {_N})?(?: die| dice)?{_END}", partial(edit.keep_some, highest=True)),
    (rf"(?:drop(?:ping)?|discard) {_N}", partial(edit.drop, highest=False)),
    (rf"keep(?:ing)? {_N}", partial(edit.keep_some, highest=True)),
    (
        rf"(?<!\bfor\s)(?<!\bor\s)(?:halved|half {_DAMAGE}|half(?={_END}|\W+round)){_ALWAYS}",
        partial(edit.calculate, 2, sign="÷"),
    ),
    (
        rf"(?:doubled|double {_DAMAGE}|double{_END}){_ALWAYS}",
        partial(edit.calculate, 2, sign="×"),
    ),
    (rf"(?:plus|add) {_N}", partial(edit.calculate, sign="+")),
    (rf"(?:minus|subtract) {_N}", partial(edit.calculate, sign="−")),
    (rf"(?:times|multiplied by) {_N}", partial(edit.calculate, sign="×")),
    (rf"divided? by {_N}", partial(edit.calculate, sign="÷")),
    (r"(?:round(?:ed|ing)? up(?:wards?)?|ceil(?!\s*\())", partial(edit.rounded, name="ceil")),
    (r"round(?:ed|ing)? (?:off|(?:to )?(?:the )?nearest)", partial(edit.rounded, name="round")),
    (rf"min(?:imum)?(?: of)? {_N}(?: {_DAMAGE})?{_END}", partial(edit.limit, name="max")),
    (rf"max(?:imum)?(?: of)? {_N}(?: {_DAMAGE})?{_END}", partial(edit.limit, name="min")),
    (
        rf"(?:count(?:ing)?|(?:hits?|success(?:es)?) on) {_FACE}{_OR_MORE}",
        partial(edit.count, sign="≥"),
    ),
    (
        rf"count(?:ing)? (?:the )?{_FACE} (?:and|or) (?P<m>\d+|{'|'.join(PLURALS)})(?:'?s)?",
        edit.count_two,
    ),
    (rf"count(?:ing)? (?:the )?{_FACE}(?! (?:and|or)\b)", partial(edit.count, sign="=")),
    (rf"(?:(?:vs\.?|against) )?dc:?\s*{_N}", edit.test),
    (r"(?:explod(?:e|es|ing)|acing|open ended)(?! (?:on )?\d)(?: dice)?", edit.explode),
    (r"re-?roll(?:s|ing)? (?:ones|1'?s?) (?:and|or|&) (?:twos|2'?s?)(?: once)?", edit.reroll_low),
    (rf"re-?roll(?:s|ing)? {_FACE} once", partial(edit.reroll, once=True)),
    (rf"re-?roll(?:s|ing)? {_FACE}{_END}", partial(edit.reroll, once=True)),
    (rf"re-?roll(?:s|ing)? {_FACE}{_END}", partial(edit.reroll, once=False)),
    (rf"(?:roll(?:ed)? )?(?:{_N} times|(?P<m>twice|thrice)){_END}", edit.repeat),
]
_LEFT_OVER = re.compile(r"\[[\s,]*\]|\([\s,]*\)|[\s,#]+$|^[\s,:]+|,(?=\s*[,\])])")


@cache  # compiled on first use: they would add to every start-up
def _patterns() -> list[tuple[re.Pattern[str], Edit]]:
    spaced = ((rule.replace(" ", r"[\s-]+"), change) for rule, change in _RULES)
    return [
        (re.compile(rf"(?<![\w-])(?:{rule})(?![\w-])", re.I), change) for rule, change in spaced
    ]


def with_rules_applied(typed: Typed, span: Span) -> Iterator[str]:
    """The line, for each rule in words in that part, with the rule in notation instead."""
    own, taken = typed.only(span), list[Span]()
    if not re.search("[a-z]{3}", own.plain, re.I):
        return
    for pattern, change in _patterns():
        found = pattern.search(own.plain)
        if not found:
            continue
        start, end = found.span()
        if any(start < to and since < end and (since, to) != (start, end) for since, to in taken):
            continue  # such as the "lowest" of "drop the lowest"
        taken.append((start, end))
        rest = f"{typed.part((span[0], start))} {typed.part((end, span[1]))}"
        try:
            (part, *others) = parse(_LEFT_OVER.sub("", rest))
        except NotationError:
            continue
        if not others and (changed := change(*_numbers(found), part=part)):
            yield rewritten(typed, span, changed)


def _numbers(found: re.Match[str]) -> list[int]:
    words = [word.casefold() for word in found.groupdict().values() if word]
    return [int(word) if word.isdecimal() else _VALUES.get(word, 1) for word in words]
