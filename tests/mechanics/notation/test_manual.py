"""Every example on the manual's page does what the page says."""

import re
from pathlib import Path

import pytest

from dicetray.mechanics.notation import (
    Dice,
    NotationError,
    TooCostly,
    builder,
    pool_term,
    tree,
    typed,
)
from dicetray.mechanics.notation.meanings import read
from dicetray.mechanics.steps import MAX_DICE

PAGE = (Path(__file__).parents[3] / "resources/manual/notation.md").read_text(encoding="utf-8")


def rows(first_heading):
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", PAGE, re.MULTILINE):
        headings, _, *lines = (
            [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()
        )
        if headings[0] == first_heading:
            found += [dict(zip(headings, line, strict=True)) for line in lines]
    assert found
    return found


@pytest.mark.parametrize("row", rows("Type"), ids=lambda row: row["Type"])
def test_examples(row):
    dice = Dice(row["Type"])
    headline = dice.forecast().headline
    actual = {figure.label: figure.text for figure in headline}
    actual |= {"Type": dice.text, "Read as": dice.reading(), "Chance": headline[0].text}
    assert row == {heading: actual[heading] for heading in row}


@pytest.mark.parametrize("row", rows("Refused"), ids=lambda row: row["Refused"])
def test_refusals(row):
    Dice(row["Write"])
    with pytest.raises(NotationError):
        Dice(row["Refused"])


@pytest.mark.parametrize("row", rows("Written"), ids=lambda row: row["Written"])
def test_other_ways_to_write(row):
    assert read(row["Written"]) == read(row["Same as"])


@pytest.mark.parametrize("row", rows("Unclear"), ids=lambda row: row["Unclear"])
def test_unclear_text(row):
    with pytest.raises(NotationError) as caught:
        Dice(row["Unclear"])
    assert [one.text for one in caught.value.readings] == [row["Either"], row["Or"]]


def test_examples_in_the_prose():
    assert [Dice(text).next_step(((0, 0),)).outcome for text in ("d00", "d100")] == [100, 100]
    with pytest.raises(TooCostly):
        Dice("200d1000").odds()


def test_the_limits_are_the_real_ones():
    for limit in (
        f"{MAX_DICE} dice",
        f"{pool_term.MAX_SIDES:,} sides",
        f"{typed.MAX_CHARACTERS} characters",
        f"{builder.MAX_DEPTH} levels",
        f"- {builder.MAX_NUMBER:,} ",
        f"at most {tree.MAX_EXPLOSIONS} times",
    ):
        assert limit in PAGE
