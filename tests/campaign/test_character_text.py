"""Characters read from lines and spreadsheets, and written back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicetray.campaign.character_text import Written, as_line, read_characters, read_value
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import one_line

ELF = Written("Elf", None, (("sword", 7), ("bow", "d6+1")))
DWARF = Written("Dwarf", None, (("open doors", 2), ("strength", -1)))


@pytest.mark.parametrize(
    "text",
    [
        "Elf: sword 7, bow d6+1\nDwarf: open doors 2, strength -1",
        "The party\n\n- Elf:  Sword: 7;  Bow = d6+1\r\n- Dwarf: OPEN  Doors +2, Strength −1,",
        "# Party\n1. **Elf**: sword 7 bow d6+1\n2. **Dwarf:** open doors 2, strength -1.",
        "The party:\nElf: sword 7 and bow d6+1\nDwarf: open doors 2, and strength -1",
        "Tuesdays:\n➢ Elf: sword=7 bow=d6+1\n➢ Dwarf: Open Doors: 2 Strength: -1",
        "Elf - sword 7, bow d6+1\nDwarf, open doors 2, strength -1",
        "Elf\tsword 7\tbow d6+1\nDwarf\topen doors 2\tstrength -1",
        "Elf: sword 7\nDwarf: open doors 2, strength -1\nELF: bow d6+1, sword 7",
        "\ufeffParty;;\nName;Sword;Bow;Open Doors;Strength\nElf;7;d6+1;;\n;;\nDwarf;;;2;-1",
        "\tSword\tBow\tOpen Doors\tStrength\nElf\t7\td6+1\nDwarf\t\t\t2\t-1",
        'Sword,Name,Bow,Open Doors,Strength\n"7.0","Elf",d6+1\n,Dwarf,–,2,-1',
        "|Hero|Sword|Bow|Open Doors|Strength|\n|-|-|-|-|-|\n|Elf|7|d6+1|||\n|Dwarf|||2|-1|",
        "Name   Sword  Bow   Open Doors  Strength\n"
        "Elf        7  d6+1\n"
        "Dwarf               2           -1",
        "Party\nName  Sword  Bow  Open Doors  Strength\nElf  7  d6+1  -  -\nDwarf  -  -  2  -1",
    ],
)
def test_layouts_are_read_alike(text):
    assert read_characters(text) == (ELF, DWARF)


@pytest.mark.parametrize(
    "text",
    [
        "Goblin x4: spear 3",
        "Goblin ×4: spear 3",
        "4 x Goblin: spear 3",
        "Name,Count,Spear\nGoblin,4,3",
        "Name,Spear\nGoblin (x4),3",
    ],
)
def test_counts(text):
    assert read_characters(text) == (Written("Goblin", 4, (("spear", 3),)),)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", []),
        ("Max", ["Max"]),
        ("Ann\nBob\nann", ["Ann", "Bob"]),
        ("Ann, Bob", ["Ann", "Bob"]),
        ("Name\nAnn", ["Ann"]),
        ("Goblin 1\nGoblin 2", ["Goblin 1", "Goblin 2"]),
        ("The party\nElf: sword 7\nBob", ["Elf", "Bob"]),
        ("The party\n- Ann\n- Bob", ["Ann", "Bob"]),
        ("- Bob\n- Elf: sword 7", ["Bob", "Elf"]),
        ("Ann\nBob\nElf: sword 7", ["Ann", "Bob", "Elf"]),
        ("```text\nElf: sword 7\n```", ["Elf"]),
        ('"Elf: sword 7"," dodge 5"', ["Elf"]),
        ("Bob:\nElf: sword 7", ["Bob", "Elf"]),
        ("Rat x3\nElf: sword 7", ["Rat", "Elf"]),
    ],
)
def test_names_alone_and_titles(text, names):
    assert [one.name for one in read_characters(text)] == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Elf: sword 7\nDwarf: axe nine", "Line 2: “axe nine” needs a whole number or dice"),
        ("Name,Axe\n\nDwarf,nine", "Line 3: For “axe”: “nine” is neither"),
        ("Name,Axe\nDwarf,9,3", "Line 2: “3” is in a column with no heading"),
        ("Name,Axe\n,9", "Line 2: The name is missing"),
        ('Name,Axe\n"Dwarf,9\nElf,3', "Line 2: a quotation mark"),
        ("Name  Axe  Bow\nElf      9", "Line 2: “9” is not under one heading"),
        ("Sword,Axe\n7,9", "Line 2: “7” is no name"),
        ("Name,Axe\nElf,9\nTotal,9", "Line 3: “Total” is no character"),
        ("dodge 5, Elf: sword 7", "Put a colon"),
        ("Elf: sword - 7", "may be a minus"),
        ("Elf: sword 7\nFoes\nOgre: club 9", "Line 2: “Foes” heads a second list"),
        ("Elf: 7", "needs a name"),
        ("Elf sword 7\nDwarf: axe 9", "Line 1: Put a colon"),
        ("Elf: sword 7, Sword 8", "given twice"),
        ("Rat x2\nRat x3", "two counts"),
        ("\n" * 10_001, "at most 10,000 lines"),
        ("Rat x100", "from 1 to 99"),
        ("".join(f"Rat {n}:\n" for n in range(501)), "Line 501: .* 500 characters"),
        ("Elf: " + ",".join(f"n{n} = 1" for n in range(101)), "at most 100 numbers"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(RuleError, match=message):
        read_characters(text)


def test_values():
    assert [read_value(text) for text in ("−999", " +2 ", "2d6 + 1")] == [-999, 2, "2d6 + 1"]
    for text in ("1000", "3+4", "0d6", "", "1.5", "1,000", "d6+"):
        with pytest.raises(RuleError):
            read_value(text)


@pytest.mark.parametrize(
    "dice",
    ["2-in-6", "2 in 6", "45%", "W20", "ceil(d6/2)", "max(d8!, abs(d6-2))", "1d4 x 1,000 gp"],
)
@pytest.mark.parametrize("layout", ["Elf: hit {}, dodge 5", "Name\tHit\tDodge\nElf\t{}\t5"])
def test_a_value_may_be_any_notation(dice, layout):
    (elf,) = read_characters(layout.format(dice))
    assert elf.numbers == (("hit", dice), ("dodge", 5))
    assert read_characters(as_line(elf)) == (elf,)


NAMES = st.text('abdx×14 ,;:=|"*#-.é', min_size=1, max_size=8).map(one_line).filter(bool)
VALUES = st.integers(-999, 999) | st.sampled_from(["d6", "2d6 + 1", "d6 fire +2", "5d6>=6 # a, b"])


@given(NAMES, st.none() | st.integers(1, 99), st.dictionaries(NAMES, VALUES, max_size=3))
def test_a_line_reads_back(name, count, numbers):
    written = Written(name, count, tuple(numbers.items()))
    assert read_characters(as_line(written)) == (written,)


@pytest.mark.parametrize("name", ["Golem X100", "Unit x0", "Rat x3"])
def test_a_name_that_ends_like_a_count_is_quoted(name):
    assert as_line(Written(name, 2, ())) == f'"{name}" x2:'


def test_an_ordinary_line_is_plain():
    assert as_line(Written("Elf", 2, ELF.numbers)) == "Elf x2: sword 7, bow d6+1"


def test_a_quoted_number_with_a_separator_in_it_reads_back():
    written = Written(
        "Elf", None, (("bow 2", "d20+4; d6+1"), ("x 1", "d6 # a;"), ("and so", 1), ("sv fort", 2))
    )
    assert read_characters(as_line(written)) == (written,)
