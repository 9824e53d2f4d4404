"""The rewriter for rules that are written in words, such as "discard lowest"."""

import re
from collections.abc import Callable
from functools import cache, partial

from dicetray.mechanics.notation.meanings import phrase_edits as edit
from dicetray.mechanics.notation.outline import DICE, PREFIX, has_dice, mask_labels, mask_quotes
from dicetray.mechanics.notation.parse import parse_or_none
from dicetray.mechanics.notation.tree import Part
from dicetray.mechanics.notation.typed import Span, Typed
from dicetray.mechanics.notation.words import PLURALS
from dicetray.mechanics.notation.writing import notation_with_label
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
_WITH = r"(?<!\ban\s)(?<!\bthe\s)(?<!\bno\s)(?<!without\s)(?:(?:with|at|w/) )?"
_DAMAGE = r"(?:damage|dmg)"
_HALF = rf"(?:halved|half {_DAMAGE}|half(?: of)?(?={_END}|\W+round))"
_ALWAYS = r"(?! (?:on|if|vs|against|to)\b)"  # and not "half damage on a save"
_OF = rf"(?: {_N})? of(?: (?P<of>{_NUMBER})|(?= (?:[\d(]|d[\d%])|\W*$))"  # and not "best of luck"
_COUNT = r"(?:count(?:ing)?|(?:hits?|success(?:es)?) on)"
_REROLL = r"re-?roll(?:s|ing)?"
_NO_LIMIT = r"(?! of \d+\b)"  # "min of 1" is a limit
_OR_MORE = r"(?:\+| (?:or|and) (?:more|up|higher))"

Edit = Callable[..., list[Part]]


def _which(end: str, short: str) -> str:
    either = rf"(?:{end}|(?:{short})(?={_END}| {_NUMBER}))"  # but not "the high ground"
    return rf"(?:the )?(?:{_N} )?{either}(?: {_M})?(?: (?:die|dice|roll))?"


# A space stands for spaces or hyphens. Groups n and m hold a number, which is passed to the edit.
_RULES: list[tuple[str, Edit]] = [
    (rf"{_WITH}(?:disadvantage|disadv?|dis)\b\.?", partial(edit.roll_twice, highest=False)),
    (rf"{_WITH}(?:advantage|adv)\b\.?", partial(edit.roll_twice, highest=True)),
    (rf"{_DROP} {_which(_LOW, 'low|bottom')}", partial(edit.drop, highest=False)),
    (rf"{_DROP} {_which(_HIGH, 'high|top')}", partial(edit.drop, highest=True)),
    (rf"{_KEEP} {_which(_LOW, 'low|bottom')}", partial(edit.keep_of_two, highest=False)),
    (rf"{_KEEP} {_which(_HIGH, 'high|top')}", partial(edit.keep_of_two, highest=True)),
    (rf"(?:the )?(?:{_LOW}|min{_NO_LIMIT}){_OF}", partial(edit.keep_of_two, highest=False)),
    (rf"(?:the )?(?:{_HIGH}|max{_NO_LIMIT}){_OF}", partial(edit.keep_of_two, highest=True)),
    (rf"(?:drop(?:ping)?|discard) {_N}", partial(edit.drop, highest=False)),
    (rf"(?:keep(?:ing)?|top) {_N}", partial(edit.keep, highest=True)),
    (rf"bottom {_N}", partial(edit.keep, highest=False)),
    (rf"(?:plus|add) {_N}", partial(edit.calculate, sign="+")),
    (rf"(?:minus|subtract) {_N}", partial(edit.calculate, sign="−")),
    (rf"(?:times|multiplied by) {_N}", partial(edit.calculate, sign="×")),
    (rf"divided? by {_N}", partial(edit.calculate, sign="÷")),
    (r"(?:round(?:ed|ing)? up(?:wards?)?|ceil(?!\W*\())", partial(edit.round_with, name="ceil")),
    (r"round(?:ed|ing)? (?:off|(?:to )?(?:the )?nearest)", partial(edit.round_with, name="round")),
    (rf"min(?:imum)?(?: of)? {_N}(?: {_DAMAGE})?{_END}", partial(edit.limit, name="max")),
    (rf"max(?:imum)?(?: of)? {_N}(?: {_DAMAGE})?{_END}", partial(edit.limit, name="min")),
    (rf"{_COUNT} {_FACE}{_OR_MORE}", partial(edit.count, sign="≥")),
    (
        rf"count(?:ing)? (?:the )?{_FACE} (?:and|or) (?P<m>\d+|{'|'.join(PLURALS)})(?:'?s)?",
        edit.count_two,
    ),
    (rf"count(?:ing)? (?:the )?{_FACE}(?! (?:and|or)\b)", partial(edit.count, sign="=")),
    (rf"(?:(?:vs\.?|against) )?dc:?\s*{_N}", edit.test),
    (rf"{_REROLL} (?:ones|1'?s?) (?:and|or|&) (?:twos|2'?s?)(?: once)?", edit.reroll_low),
    (rf"{_REROLL} {_FACE} once", partial(edit.reroll, ways=(True,))),
    (rf"{_REROLL} {_FACE}", partial(edit.reroll, ways=(True, False))),
]
# After other words these may only describe the roll, as in "8d6 reflex half".
_LOOSE_RULES: list[tuple[str, Edit]] = [
    (rf"{_LOW}(?: {_N})?(?: die| dice)?{_END}", partial(edit.keep, highest=False)),
    (rf"{_HIGH}(?: {_N})?(?: die| dice)?{_END}", partial(edit.keep, highest=True)),
    (
        rf"(?<!\bfor\s)(?<!\bor\s){_HALF}{_ALWAYS}",
        partial(edit.calculate, 2, sign="÷"),
    ),
    (rf"(?:doubled|double {_DAMAGE}|double{_END}){_ALWAYS}", partial(edit.calculate, 2, sign="×")),
    (r"(?:explod(?:e|es|ing)|acing|open ended)(?! (?:on )?\d+\b)(?: dice)?", edit.explode),
    (rf"(?:roll(?:ed)? )?(?:{_N} times|(?P<m>twice|thrice)){_END}", edit.repeat),
]
_LEFT_OVER = re.compile(r"\[[\s,]*\]|\([\s,]*\)|[\s,#]+$|^[\s,:]+|,(?=\s*[,\])])")
_WORD = re.compile(r"(?<![\w%])(?!(?:and|then|df|[ad]c)\b)[^\W\d]{2,}\b", re.I)


@cache  # compiled on first use: they would add to every start-up
def _patterns() -> list[tuple[re.Pattern[str], Edit, bool]]:
    """Return each rule's pattern, its edit, and whether it is loose."""
    patterns = []
    for rule, change in _RULES + _LOOSE_RULES:
        spaced = rule.replace(" ", r"[\s-]+")
        pattern = re.compile(rf"(?<![\w-])(?:{spaced})(?![\w-])", re.I)
        patterns.append((pattern, change, (rule, change) in _LOOSE_RULES))
    return patterns


def rewrite_phrase(typed: Typed) -> list[str]:
    """Put the first rule in words into notation. Where it may be just a label, quote it too."""
    plain = mask_quotes(typed.plain)
    if not (re.search("[a-z]{2}", plain, re.I) and has_dice(plain)):
        return []
    phrases = _find_phrases(plain)
    other_words = re.sub(f"^{PREFIX}", lambda prefix: " " * len(prefix[0]), plain)
    for found, *_ in phrases:
        other_words = other_words[: found.start()].ljust(found.end()) + other_words[found.end() :]
    for place, (found, change, loose) in enumerate(phrases):
        start, end = found.span()
        in_label = _is_in_label(plain, start)
        if change is edit.test and not in_label:
            continue  # the grammar reads it
        following = phrases[place + 1][0].start() if place + 1 < len(phrases) else len(plain)
        meanings = _apply(typed, found, change, _end_of_scope(plain, (start, end), following))
        if not meanings:
            continue
        words_beside = _WORD.search(other_words, end) or (
            loose and _WORD.search(other_words[:start].rpartition(":")[2])
        )
        if in_label or (words_beside and not re.search(r"\d", found[0])):
            meanings.append(typed.replace_span(found.span(), f'"{typed.part(found.span())}"'))
        return meanings
    return []


def _find_phrases(plain: str) -> list[tuple[re.Match[str], Edit, bool]]:
    """Return the rules from left to right, without the "lowest" inside "drop the lowest"."""
    phrases: list[tuple[re.Match[str], Edit, bool]] = []
    for pattern, change, loose in _patterns():
        for found in pattern.finditer(plain):
            if all(found.end() <= one.start() or one.end() <= found.start() for one, *_ in phrases):
                phrases.append((found, change, loose))
    return sorted(phrases, key=lambda phrase: phrase[0].start())


def _is_in_label(plain: str, place: int) -> bool:
    """Return whether that place is in a [tag] or after a #. Round brackets are only an aside."""
    return mask_labels(re.sub("[()]", " ", plain))[place] == "~"


def _end_of_scope(plain: str, phrase: Span, following: int) -> int:
    """Return where a rule's reach ends. After dice, it has no say in what is added later."""
    start, end = phrase
    later = re.compile(r"[+*/<>=]|-(?![a-z]{2})", re.I).search(mask_labels(plain), end, following)
    return later.start() if later and re.search(DICE, plain[:start], re.I) else following


def _apply(typed: Typed, found: re.Match[str], change: Edit, scope: int) -> list[str]:
    ruled = f"{typed.part((0, found.start()))} {typed.part((found.end(), scope))}"
    rest = typed.part((scope, len(typed.plain)))
    line = parse_or_none(_LEFT_OVER.sub("", re.sub(r"\b(and|then)\W*$", "", ruled)))
    if not line:
        if parse_or_none(typed.text):
            raise typed.error(
                found.span(), "{} would be only a label: put it right after its dice."
            )
        return []
    numbers = {name: _value(word) for name, word in found.groupdict().items() if word}
    thrown = {"of": numbers.pop("of")} if "of" in numbers else {}
    parts = change(*numbers.values(), **thrown, part=line[0])
    return [f"{notation_with_label(part, last=False)} {rest}".rstrip() for part in parts]


def _value(word: str) -> int:
    return int(word) if word.isdecimal() else _VALUES.get(word.casefold(), 1)
