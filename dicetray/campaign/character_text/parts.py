"""The numbers in one part of a line, such as `sword 7`, `9 HP` or `spear +4 (1d6+1)`."""

import re
from functools import lru_cache
from typing import Literal

from dicetray.campaign.character_text.attacks import shorten_attacks
from dicetray.campaign.character_text.patterns import BRACKETS, DICE, QUOTED, VALUE_START
from dicetray.campaign.character_text.vocabulary import (
    ABILITIES,
    AFTER_VALUE,
    ARMOUR_CLASS,
    ATTACK_BONUS,
    DESCRIPTION,
    EFFECT,
    HIT_DICE,
    HIT_POINTS,
    UNIT,
)
from dicetray.campaign.character_text.written import Numbers, Value, in_quotes, read_name_and_value
from dicetray.mechanics import RuleError
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.notation import is_average
from dicetray.mechanics.words import NUMBER_WORDS, plain_signs, tidy

_MAX_NAME_WORDS = 8
Hyphen = Literal["minus", "gap", None]

# A comma parts nothing inside quotation marks or brackets, in `1,000`, or in the name of a save.
_PART = lazy_pattern(
    rf"(?:(?<!\d){QUOTED}|{BRACKETS}|\bsaves? (?:vs|versus|against)\b[^\d;|]{{0,80}}(?=\d)"
    r"|(?<=\d),(?=\d{3}\b)"
    r"|(?<=[\d)'’.]) (?!or |and [^\W\d]|/ [^\W\d]{2})|(?<![\d)'’.]) |[^,;|•· ])+",
    re.I,
)
_QUOTED_PAIR = lazy_pattern(rf"({QUOTED}|[^:=\"]+?) ?[:=] ?({QUOTED})|({QUOTED}) ?[:=] ?(.+)")
_NAME_END = lazy_pattern(
    rf" ?[:=] ?|(?:^| |\.{{2,}} ?|(?<=[^\W\d])(?=[-+]\d+(?: |$)))(?={VALUE_START})", re.I
)
_NEXT_NAME = lazy_pattern(
    rf"{BRACKETS}|(?P<gap> )(?!{VALUE_START}|x\b|x\d|in \d|(?:ft|feet|each|dice)\b)"
    rf"(?=#?[^\W\d_][^\d(\[+]*?(?:0?[:=] ?|0? |(?=[-+]\d))(?![-+] ){VALUE_START})",
    re.I,
)
_VALUE_FIRST = lazy_pattern(
    rf"({DICE}|[-+]?\d+%?)(?: |(?=hp\b))"
    rf"([^\W\d][^\d(]*?)(?: {BRACKETS})?(?: |$)(?=[-+\d]|$)",
    re.I,
)
_ATTACK = lazy_pattern(
    r"(?:(?:#?att?|atk|attacks?|melee|ranged):? (?=[^(+-]))?(?:\d ?[x×]? )?"
    r"(?P<name>[^\W\d][^\d(:]*?):?"
    r"(?: (?P<bonus>[-+]\d+)(?:/[-+]\d+)*(?: melee| ranged| to hit)?"
    r"| \([^\d()]*\) (?P<after>[-+]\d+))?"
    rf" \((?P<dice>{DICE}(?:\+{DICE})*)"
    r"(?:[,;] .*| [^\W\d].*| \+ [^\W\d]{2}.*|/(?:\d\d-20|[x×]\d).*)?\)",
    re.I,
)
_FIVE_SAVES = lazy_pattern(
    r"(?:(?:sv|saves?|saving throws):? )?D ?(\d+) W ?(\d+) P ?(\d+) B ?(\d+) S ?(\d+)\b.*", re.I
)
_AVERAGE = lazy_pattern(rf"(\d+) \(({DICE})\)(?: [a-z ]+)?")
_SCORE_MODIFIER_SAVE = lazy_pattern(r"(\d+) ([-+]\d+)(?: ([-+]\d+))?")
_SAVE_NAMES = ("poison", "device", "paralyze", "breath", "magic")
_ASIDES = lazy_pattern(rf"(?:(?<=[\d'’′%*.]) ?{BRACKETS}| {BRACKETS})+$")
_NUMBER_WORD = lazy_pattern(
    rf"(?:.*[ :=])?(?:{'|'.join(NUMBER_WORDS)}|zero|eleven|twelve|\w+teen|twenty)", re.I
)


def split_parts(text: str) -> list[str]:
    """The parts of a line, which commas, semicolons, `and` and `or` keep apart."""
    if '= "' not in text:
        text = shorten_attacks(re.sub(r"\[(\d ?[x×] [^\[\]]*)\]", r"\1", text))
    text = re.sub(r"(?<=\)) (?=\d+ ?hp\b)", ", ", text, flags=re.I)
    parts = (re.sub(r"^(?:and|or|/) ", "", part.strip()) for part in _PART.findall(text))
    return [part for part in parts if part]


def hyphen_meaning(text: str) -> Hyphen:
    """What a hyphen after a name means here: a minus beside `Str+1`, or a gap beside `Bow-15`."""
    if re.search(r"[^\W\d]{3}\+\d", text):
        return "minus"
    # No game has a modifier under -5.
    return "gap" if re.search(r"[^\W\d]{2}[-–](?:[06-9]|\d\d)", text) else None


def ends_in_number_word(text: str) -> bool:
    """Whether the text ends in a number that is spelled out, as `axe nine` does."""
    return bool(_NUMBER_WORD.fullmatch(text)) and not DESCRIPTION.match(text)


@lru_cache(maxsize=4096)
def read_part(part: str, hyphen: Hyphen = None) -> Numbers:
    """The numbers in a part. Raises `RuleError` if any of it cannot be read.

    `hyphen` says whether the hyphen of `Bow-1` is a minus, as the rest of the line showed.
    """
    part = tidy(part, "A number")
    if quoted := _QUOTED_PAIR.fullmatch(part):
        name, value = (unquote(one) for one in quoted.groups() if one is not None)
        return (read_name_and_value(name, value),)
    # A true minus is never a hyphen, which is no longer plain once the signs are folded.
    text = plain_signs(re.sub(r"(?<=[^\W\d])−", " −", part)).removesuffix(".")
    if saves := _FIVE_SAVES.fullmatch(text):
        return tuple(map(read_name_and_value, _SAVE_NAMES, saves.groups()))
    numbers: list[tuple[str, Value]] = []
    value_is_first = _VALUE_FIRST.match(text)
    while text:
        if attack := _ATTACK.fullmatch(text):
            bonus = attack["bonus"] or attack["after"]
            if not (bonus and _is_defence(attack["name"])):
                return (*numbers, *_read_attack(attack["name"], bonus, attack["dice"]))
        if value_is_first and (first := _VALUE_FIRST.match(text)):
            name, value, text = first[2], first[1], text[first.end() :]
        else:
            name, value, text = _split_first_number(text, hyphen)
        is_tail = (numbers or value_is_first) and AFTER_VALUE.match(name)
        if is_tail or len(name.split()) > _MAX_NAME_WORDS or name.lower().startswith("save as"):
            raise RuleError(f"{in_quotes(name)} is not the name of a number.")
        numbers += read_printed_value(name, value)
    return tuple(numbers)


def _is_defence(name: str) -> bool:
    return bool(re.fullmatch(rf"{ARMOUR_CLASS}|{HIT_POINTS}|{HIT_DICE}", name, re.I))


def _read_attack(name: str, bonus: str | None, damage: str) -> Numbers:
    """An attack's numbers: its damage under its name, and its bonus under `NAME attack`."""
    damage = damage.replace(" ", "")
    if not bonus:
        return (read_name_and_value(name, damage),)
    if re.fullmatch(ATTACK_BONUS, name, re.I):  # `AB +1 (1d6)` names no weapon
        return read_name_and_value(name, bonus), read_name_and_value("damage", damage)
    return read_name_and_value(name, damage), read_name_and_value(f"{name} attack", bonus)


def _split_first_number(text: str, hyphen: Hyphen) -> tuple[str, str, str]:
    """The first number's name, its value, and any numbers that follow with no comma."""
    end = _NAME_END.search(text)
    # A name that has a number in it is marked off by a colon or an equals sign.
    if marked := re.match(r"[^\W\d][^:=<>\d]*\d+( ?[:=] ?)", text):
        name, value = text[: marked.start(1)], text[marked.end() :]
    elif end:
        name, value = text[: end.start()], text[end.end() :]
    else:
        raise RuleError(f"{in_quotes(text)} needs a whole number or dice, as in “sword 7”.")
    if end and not marked and ":" not in end[0] and "=" not in end[0]:
        is_hyphenated = not end[0] and value.startswith("-")
        if value.startswith("- ") or (is_hyphenated and not hyphen):
            raise RuleError(
                f"The dash in {in_quotes(text)} may be a minus: write “sword 7” or “sword -7”."
            )
        value = value[1:] if is_hyphenated and hyphen == "gap" else value
    gap = next((found for found in _NEXT_NAME.finditer(value) if found["gap"]), None)
    return (name, value[: gap.start()], value[gap.end() :]) if gap else (name, value, "")


def read_printed_value(name: str, text: str) -> Numbers:
    """The numbers in a named value, without the units and asides that books print beside it."""
    name, text = name.lower().strip(), plain_signs(text)
    text = re.sub(rf"(?<=\d) ?(?:\+|plus) ?{EFFECT}$", "", text)
    printed = _AVERAGE.fullmatch(text)
    if printed and not _is_defence(name) and is_average(*printed.groups()):
        text = printed[2].replace(" ", "")
    found = _ASIDES.search(text)
    value, aside = (text[: found.start()], found[0].strip()) if found else (text, "")
    if bracketed := re.fullmatch(r"\(([-+]?\d+%?)\)", value):
        value = bracketed[1]
    value = re.sub(rf"^([-+]?\d+)\**(?: ?{UNIT})*$", r"\1", value, flags=re.I)
    if re.fullmatch(ARMOUR_CLASS, name) and (both := re.fullmatch(r"(-?\d+) ?\[(\d+)\].*", text)):
        value = max(both.groups(), key=int)  # the ascending one
    elif re.fullmatch(HIT_DICE, name):
        value = re.sub(r"^(\d+) ?[-+] ?\d+\**$", r"\1", value)  # the rest is only hit points
    elif re.fullmatch(ABILITIES, name) and (scores := _SCORE_MODIFIER_SAVE.fullmatch(value)):
        value, modifier, save = scores.groups()
        if save not in (None, modifier):
            return read_name_and_value(name, value), read_name_and_value(f"{name} save", save)
    elif re.fullmatch(HIT_POINTS, name) and (ends := re.fullmatch(r"(\d+) ?[-/] ?(\d+)", value)):
        if ends[1] != ends[2]:
            raise RuleError(f"For {in_quotes(name)}: {in_quotes(value)} is two numbers. Write one.")
        value = ends[1]
    numbers = [read_name_and_value(name, value)]
    if hit_points := re.fullmatch(r"\((\d+) ?hp\)|\(hp (\d+)\)", aside, re.I):
        numbers.append(read_name_and_value("hp", hit_points[1] or hit_points[2]))
    elif name == "thac0" and (bonus := re.fullmatch(r"\[([-+]?\d+)\]", aside)):
        numbers.append(read_name_and_value("ab", bonus[1]))
    elif value.endswith("%") and (damage := re.fullmatch(rf"\(({DICE})\)", aside)):
        numbers.append(read_name_and_value(f"{name} damage", damage[1].replace(" ", "")))
    return tuple(numbers)


def unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text
