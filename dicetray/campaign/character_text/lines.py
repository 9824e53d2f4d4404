"""The lines of a sheet as plain text, with what a page's layout had split joined up again."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from dicetray.campaign.character_text.attacks import TO_HIT, TRAIT, split_attack_sentence
from dicetray.campaign.character_text.parts import unquote
from dicetray.campaign.character_text.patterns import BRACKETS, DICE, QUOTED
from dicetray.campaign.character_text.vocabulary import (
    GROUP,
    RANK,
    REMARK,
    SENTENCE_WORD,
    STATISTIC,
)
from dicetray.mechanics.cells import BULLETS
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.markdown import pipe_cells, plain_text
from dicetray.mechanics.words import one_line, plain_signs

QUOTED_NAME = lazy_pattern(rf"({QUOTED})(?: x(\d+))?:(.*)")
_MARKS = lazy_pattern(
    rf"\s*(?P<heading>#+ )?(?P<bullet>(?:[{BULLETS}] ?|[-–—*+] |-(?=[^\W\d])|\d{{1,3}}[.)] )*)"
)
_VALUE = rf"[-+]?(?:\d*d)?\d++(?:[%'’]| ft\.?)?(?: ?{BRACKETS})?"
_VALUES = lazy_pattern(rf"{_VALUE}(?:[; ]{_VALUE})*")
_TAB_AFTER_LABEL = lazy_pattern(rf"^({STATISTIC.pattern}|{GROUP.pattern})\t(?=[^\t]+$)", re.I)
_NEXT_COLUMN = lazy_pattern(
    rf"\t++|(?<![\s:,;]) {{2,}}+(?=[^\W\d][\w. ]{{0,20}}:)"
    rf"|(?<=[\d)]) (?={STATISTIC.pattern}:)",
    re.I,
)
_BROKEN_LIST = lazy_pattern(r".{40,}\d\S*, [^\W\d]+(?: [^\W\d]+)?")
_LONG_LINE = 1000  # a longer one is not worth trying as a sentence


@dataclass(frozen=True)
class Line:
    """A line without its markup, and what that markup said about it."""

    number: int
    text: str
    heading: int = 0  # its Markdown level
    bullet: bool = False
    indented: bool = False
    after_gap: bool = False
    is_remark: bool = False  # it is to be listed as left out, whatever it holds


def plain_lines(lines: list[str]) -> list[Line]:
    """The lines without their markup, and without those that are blank or comments."""
    found: list[Line] = []
    after_gap = True
    for number, typed in enumerate(lines, 1):
        marks = _MARKS.match(typed)
        assert marks  # every part of it is optional
        text = _without_markup(typed[marks.end() :])
        if text and not re.match(r"#(?!at)[^:]*$", text, re.I):
            level = len(marks["heading"] or " ") - 1
            line = Line(number, text, level, bool(marks["bullet"]), typed[0].isspace(), after_gap)
            if found and _is_continuation(found[-1], line):
                found[-1] = replace(found[-1], text=f"{found[-1].text} {text}")
            else:
                found.append(line)
        after_gap = not text
    return [part for line in _join_values(found) for part in _shorten_attack_or_rank(line)]


def has_quoting(line: str) -> bool:
    """Whether the line quotes a name or a value as `as_line` does, which no spreadsheet would."""
    return bool(QUOTED_NAME.match(line)) or ' = "' in line


def is_prose(text: str) -> bool:
    """Whether the text is a sentence, whose numbers are not the character's."""
    if has_quoting(text) or (STATISTIC.match(text) and re.match(r"[^\d.]{0,20}\d", text)):
        return False
    words = re.sub(BRACKETS, "", text[:_LONG_LINE])
    clauses = [clause.split() for clause in re.split(r"[,;:]|\d+", words)]
    small_words = len(SENTENCE_WORD.findall(words))
    ends_in_word = re.search(r"[^\W\d]{3}[.!?]$", words) and len(words.split()) > 2
    if ends_in_word and (small_words or ":" not in text):
        return not re.search(r"\d (?:dice|each|feet)\.$", words) or small_words > 1
    return max(map(len, clauses)) > 8 and small_words > 0


def _without_markup(typed: str) -> str:
    """The line without markup. Semicolons part its columns, but not a name from its value."""
    text = typed.strip()
    if has_quoting(text):
        return one_line(text)
    if re.fullmatch(rf"{QUOTED}(?:[,;]{QUOTED})*[,;]*", text):  # saved by a spreadsheet
        text = ",".join(map(unquote, re.findall(QUOTED, text)))
    if text.startswith("|"):
        text = "\t".join(pipe_cells(text))
    text = plain_text(text).strip(" \t,;|")
    text = re.sub(r"^([^\d,;:\t]+)[,;](?=[-+]?d?\d+$)", r"\1 ", text)
    text = re.sub(r"(?<=[^\W\d]|:)\t++(?=[-+−]?d?\d)|(?<=:)\t++", " ", text)
    text = _TAB_AFTER_LABEL.sub(r"\1: ", text)
    return one_line(_NEXT_COLUMN.sub(";", text))


def _is_continuation(above: Line, line: Line) -> bool:
    """Whether the line carries on a sentence or a bracket that the page's edge broke."""
    if line.after_gap or line.bullet or line.heading or len(above.text) > _LONG_LINE:
        return False
    if above.text.count("(") > above.text.count(")") and ")" in line.text.partition("(")[0]:
        return True
    if _BROKEN_LIST.fullmatch(above.text) and re.match(r"(?:[^\W\d]+ )?[-+]?\d+%?[,.]", line.text):
        return not STATISTIC.match(line.text)
    trait = TRAIT.match(above.text)
    is_sentence = trait and (trait[0].endswith(". ") or TO_HIT.search(above.text, trait.end()))
    if not is_sentence and not is_prose(above.text):
        return False
    if line.text.startswith("Hit:") or line.text[0].islower():
        return line.text.startswith("Hit:") or not re.match(r"[\w ]{1,30}:", line.text)
    starts_afresh = any(one.match(line.text) for one in (STATISTIC, GROUP, TRAIT))
    return len(above.text) > 30 and not above.text.endswith((".", "!", ")")) and not starts_afresh


def _shorten_attack_or_rank(line: Line) -> list[Line]:
    """Rewrite a line's attack or rank as names and values.

    If an attack has further dice after its damage, they become a second line, which is a remark.
    """
    if REMARK.match(line.text) and not has_quoting(line.text):
        return [replace(line, is_remark=True)]
    if not (split := split_attack_sentence(line.text[:_LONG_LINE])):
        return [replace(line, text=_give_rank_to_each_skill(line.text))]
    attack, rest = split
    remark = Line(line.number, "…" + rest.lstrip(") "), is_remark=True)
    return [replace(line, text=attack), *([remark] if re.search(DICE, rest) else [])]


def _give_rank_to_each_skill(text: str) -> str:
    """Rewrite `Good (+3): Fight, Notice` as `Fight +3, Notice +3`. Other text is unchanged."""
    text = re.sub(rf"(?:^|(?<=: )){RANK} \(([-+]\d)\)", r"\1", text)
    shared = re.fullmatch(r"([-+]\d): ([^\d:]+)", text)
    return ", ".join(f"{name} {shared[1]}" for name in shared[2].split(", ")) if shared else text


def _join_values(lines: list[Line]) -> list[Line]:
    """Put values beside their names, where a row or a run of them stands under the names."""
    joined: list[Line] = []
    for are_values, run in groupby(
        lines, lambda one: bool(_VALUES.fullmatch(plain_signs(one.text)))
    ):
        rows = list(run)
        if not are_values or not joined:
            joined += rows
            continue
        text = re.sub(r";(?=\()", " ", " ".join(plain_signs(row.text) for row in rows))
        values = re.findall(_VALUE, text.replace(";", " "))
        last, run_above = joined[-1], joined[-len(values) :]
        across = re.split(";" if ";" in last.text else " ", last.text)
        if len(across) == len(values) > 1:
            names, above = across, [last]
        elif len(values) == 1 or all(STATISTIC.fullmatch(one.text) for one in run_above):
            names, above = [one.text for one in run_above], run_above
        else:
            names, values, above = [last.text], [text], [last]
        if len(names) != len(values) or re.search(r"[\d,]", "".join(names)):
            joined += rows
        else:
            pairs = ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
            joined[-len(above) :] = [replace(above[0], text=pairs, heading=0)]
    return joined
