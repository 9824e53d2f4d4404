"""Numbers that are sums of a character's others."""

import pytest

from dicetray.campaign.character_text import as_line, read_characters, require_workable, work_out
from dicetray.mechanics import RuleError

BASE = "Elf: dex 3, str -1, stab from behind 4, sword d8+1, "


@pytest.mark.parametrize(
    ("typed", "name", "value"),
    [
        ("attack dex + str", "attack", 2),
        ("sneak attack Dex+Stab from Behind - 1", "sneak attack", 6),
        ("attack: dex - str", "attack", 4),
        ("attack 2 + dex", "attack", 5),
        ("attack dex + 2", "attack", 5),
        ("attack = dex", "attack", 3),
        ("attack @dex", "attack", 3),
        ("save dex +2", "save dex", 2),
        ("bow d6+@dex", "bow", "d6+3"),
        ("bow d6+dex", "bow", "d6+3"),
        ("bow d6+@str", "bow", "d6-1"),
        ("bow d6 - @str", "bow", "d6 + 1"),
        ("bow d6+@stab_from_behind", "bow", "d6+4"),
        ("pool (@dex)d6", "pool", "3d6"),
        ("blow sword + dex", "blow", "d8+1 + 3"),
        ("blow d20-@sword", "blow", "d20-(d8+1)"),
        ("attack dex + 1, best attack + dex", "best", 7),
    ],
)
def test_a_sum_is_worked_out_and_reads_back(typed, name, value):
    (elf,) = read_characters(BASE + typed)
    assert work_out(elf.numbers)[-1] == (name, value)
    assert read_characters(as_line(elf)) == (elf,)


def test_a_sum_follows_the_numbers_that_it_uses_and_keeps_its_place():
    (elf,) = read_characters("Name,Attack,Dex,Search\nElf,Dex + 1,3,3/6")
    numbers = tuple((dict(elf.numbers) | {"dex": 5}).items())
    assert work_out(numbers) == (("attack", 6), ("dex", 5), ("search", "3/6"))


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ({"a": "dex + luck"}, "“a” needs a number named “luck”"),
        ({"a": "d6+@luck"}, "“a” needs a number named “luck”"),
        ({"a": "b + 1", "b": "a + dex"}, "circle: “a” needs “b” needs “a”"),
        ({"a": "dex + 999"}, "For “a”: .* to 999"),
    ],
)
def test_a_sum_that_cannot_be_worked_out_is_omitted_or_named(numbers, message):
    numbers = (("dex", 3), *numbers.items())
    assert work_out(numbers) == (("dex", 3),)
    with pytest.raises(RuleError, match=message):
        require_workable(numbers)


def test_the_longest_chain_of_sums_is_worked_out():
    numbers = (*((f"n{n}", f"n{n + 1} + 1") for n in range(99)), ("n99", 0))
    assert work_out(numbers)[0] == ("n0", 99)
