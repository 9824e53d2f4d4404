"""Markdown as plain text and cells."""

import pytest

from dicetray.mechanics.markdown import heading_lines, pipe_cells, plain_text


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("[Elf](elf.md) and *Orc*", "Elf and Orc"),
        ("**_Ogre_**, `2d6`, ![a map](map.png)", "Ogre, 2d6, a map"),
        (r"1\. Salt &amp; \*pepper\*", "1. Salt & *pepper*"),
        ("[[Elf]] and [[people/orc|Orc]]", "Elf and Orc"),
        ("<b>Rats</b><br/>and bats", "Rats and bats"),
        ("**HD** 2*, **XP** 1d6*10", "HD 2*, XP 1d6*10"),
    ],
)
def test_markup_is_taken_out(line, plain):
    assert plain_text(line) == plain


@pytest.mark.parametrize(
    "line",
    ["1d6*10 gp, 2d6*10 sp", "2 * 3 * 4", "HD 2*, 3**", "max_hit_points", "<name> [sic]", "* D&D"],
)
def test_signs_that_are_no_markup_are_kept(line):
    assert plain_text(line) == line


def test_a_row_keeps_its_empty_cells_and_escaped_pipes():
    assert pipe_cells(r"| | a \| b | c |") == pipe_cells(r"||a \| b|c") == ["", "a | b", "c"]


def test_a_heading_has_a_rule_under_it():
    assert heading_lines(["Title", "---", "a | b", ":-|-:", "1 | 2", "3 | 4"]) == [3]
