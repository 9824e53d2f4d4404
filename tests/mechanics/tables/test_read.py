"""Tables as people paste them."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicetray.mechanics import RuleError
from dicetray.mechanics.tables import TableRoll, read_table

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def reading(text, column=None):
    table = read_table(text, column)
    return f"{table.dice.name}: " + "; ".join(f"{row.label} {row.text}" for row in table.rows)


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    expected = EXPECTED[name]
    if "refused" in expected:
        with pytest.raises(RuleError, match=expected["refused"]):
            read_table(sample(name))
        return
    table = read_table(sample(name), expected.get("column"))
    assert list(map(str, TableRoll(table).odds().values())) == expected["chances"]
    assert table.rows[-1].text == expected["last"]


def test_titles_and_headings():
    table = read_table(sample("markdown.md"))
    assert (table.title, table.headings) == ("Salt Mine", ("Encounter", "Number"))
    assert read_table(sample("reaction-2d6.txt")).title == "Monster reactions"
    table = read_table(sample("column-per-level.csv"), 2)
    assert (table.title, table.headings) == ("", ("Level 1", "Level 2"))
    assert table.rows[1].text == "Orcs; 2d4 of them"


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Rats\n3 Two bats\n4 2d4 orcs",
        "Caves\nRoll 1d4\n1,2: Rats\n3: Two bats\n4: 2d4 orcs",
        "1 to 2) Rats\r\n3) Two\r\nbats\r\n4) 2d4 orcs",
        "1 - 2 - Rats\n3 - Two bats\n4 - 2d4 orcs",
        "d4\n1—2\nRats\n3\nTwo bats\n4\n2d4 orcs",
        "- **1-2** Rats\n- **3.** Two bats\n- **4:** 2d4 orcs",
        "```\nd4 Foe\n1-2 Rats\nd4 Foe (cont.)\n3 Two bats\n4 2d4 orcs\n```",
        "Caves (d4): 1-2 Rats, 3 Two bats, 4 2d4 orcs",
        "1d4: (1-2) Rats; (3) Two bats; (4) 2d4 orcs",
        "(1-2) Rats (3) Two bats (4) 2d4 orcs",
        "d4 — 1–2: Rats; 3: Two bats; 4: 2d4 orcs",
        "1-2 ..... Rats\n3 ....... Two bats\n4.......2d4 orcs",
        "1-2. Rats 3. Two bats 4. 2d4 orcs",
        'Roll,Foe\n\'1-2,Rats\n3.0,"Two\nbats"\n4,2d4 orcs',
        "1-2,Rats\n3,Two bats\n4,2d4 orcs",
        "Foe;d4\nRats;1-2\nTwo bats;3\n2d4 orcs;4",
        "\td4\t\tFoe\n\t1-2\t\tRats\n\t3\t\tTwo\n\t\t\tbats\n\t4\t\t2d4 orcs",
        "d4 | Foe\n--- | ---\n1-2 | *Rats*\n3 | **Two bats**\n4 | 2d4 orcs",
        "d4 Foe d4 Foe\n1-2 Rats 4 2d4 orcs\n3 Two bats",
        "d4  Foe   d4  Foe\n1-2  Rats   4  2d4 orcs\n3  Two bats",
    ],
)
def test_layouts_are_read_alike(text):
    assert reading(text) == "d4: 1–2 Rats; 3 Two bats; 4 2d4 orcs"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("6- Miss\n7-9 Cost\n10+ Hit", "2d6: 6 or less Miss; 7–9 Cost; 10+ Hit"),
        ("2d6+1\n<7 A\n7-12 B\n≥13 C", "2d6+1: 6 or less A; 7–12 B; 13+ C"),
        ("d4\n-1 or less A\n0-4 B\n5 or more C", "d4: -1 or less A; 0–4 B; 5+ C"),
        ("d4 + level\n1-4 A\n5-9 B", "d4: 1–4 A; 5–9 B"),
        ("d8+d12\n2-10 A\n11-20 B", "d8 + d12: 2–10 A; 11–20 B"),
        ("01-95 A\n96-00 B", "d100: 1–95 A; 96–100 B"),
        ("d%\n00-49 A\n50-99 B", "d100: 100, 1–49 A; 50–99 B"),
        ("d10\n1-9 A\n0 B", "d10: 1–9 A; 10 B"),
        ("11-36 A\n41-66 B", "d66: 11–36 A; 41–66 B"),
        ("d4\n1,3 A\n2, 4 B", "d4: 1, 3 A; 2, 4 B"),
        ("d6\n1,3,5 A\n2,4,6 B", "d6: 1, 3, 5 A; 2, 4, 6 B"),
        ("On a 10+, hit\nOn a 7-9, cost\nOn a 6-, miss", "2d6: 10+ hit; 7–9 cost; 6 or less miss"),
        ("2d2 Moods\nA\nB\nC", "2d2: 2 A; 3 B; 4 C"),
        ("Moods (2d2)\nA\nB\nC", "2d2: 2 A; 3 B; 4 C"),
        ("d4\n1 A patrol of\nd4 Goblins\n2-4 B", "d4: 1 A patrol of d4 Goblins; 2–4 B"),
        ("d2\n1 A pit, and\non a 1, spikes\n2 B", "d2: 1 A pit, and on a 1, spikes; 2 B"),
        ("A (2d2)\nB (d6)\nC\nD", "d4: 1 A (2d2); 2 B (d6); 3 C; 4 D"),
        ("20 Odd Finds\n1. A\n2. B", "d2: 1 A; 2 B"),
        ("3 Rivers\nd2\n1 A\n2 B", "d2: 1 A; 2 B"),
        ("d2 Finds\n1 A\nd2 More finds\n2 B", "d2: 1 A; 2 B"),
        ('1\t"Run", he says\n2\tB', 'd2: 1 "Run", he says; 2 B'),
        ("1d6 rats\n\nBats\nOgre", "d3: 1 1d6 rats; 2 Bats; 3 Ogre"),
        ("1- A\n2- B", "d2: 1 A; 2 B"),
        ("1 - 3 rats\n2 - Bats\n3 - Cats", "d3: 1 3 rats; 2 Bats; 3 Cats"),
        ("1,2 A\n3,4 B", "d4: 1–2 A; 3–4 B"),
        ("2d4 goblins\nan ogre\n3 wolves", "d3: 1 2d4 goblins; 2 an ogre; 3 3 wolves"),
        ("d2 Finds\nRope\nOil", "d2: 1 Rope; 2 Oil"),
        ("2d2\nA\nB\nC", "2d2: 2 A; 3 B; 4 C"),
        ("Finds\n\nRope, 50 feet\nOil", "d2: 1 Rope, 50 feet; 2 Oil"),
        ("Rats\nRats\nOgre", "d3: 1 Rats; 2 Rats; 3 Ogre"),
    ],
)
def test_ranges_and_dice(text, read):
    assert reading(text) == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("d4;Level 1;Level 2", "no rows"),
        ("D100\tTreasure", "no rows"),
        ("d8\n1-3 Rats\n5-8 Orcs", "covers 4 on d8, after “1–3 Rats” and before “5–8 Orcs”"),
        ("d8\n1-6 Rats", "covers 7–8"),
        ("d66\n11-16 A\n31-66 B", "covers 21–26"),
        ("d66\n11-16 A\n17-19 X\n21-66 B", "“17–19 X” cannot be thrown"),
        ("1-3 Rats\n3-6 Orcs", "“1–3 Rats” and “3–6 Orcs” both cover 3"),
        ("d4\n1-4 Rats\n5 Bats", "“5 Bats” is beyond d4"),
        ("d6\n1-3 A\n6-4 B", "backwards"),
        ("4-6 A\n7-9 B", "from 4 to 9"),
        ("d2\n1 A\n2", "Row 2 has no text"),
        ("d6 Finds\nRope\nOil", "needs 6 rows"),
        ("4d6kh3\n3-10 A\n11-18 B", "4d6kh3"),
        ("d6\tFoe\n1/2/2026\tA\n3-6\tB", r"dates \(1/2/2026\)"),
        ("d2\tFoe\n1\tA\n2\tB\nTotal\t2", "Line 4: “Total” is not"),
        ("d2\tA\td4\tB\n1\ta\t1-2\tb\n2\tc\t3-4\td", "two tables"),
        ("d2 Finds\n1 A\n2 B\nd4 Weather\n1-4 Rain", "Line 4 heads a second table"),
        ("# One\nA\n# Two\nB", "Line 3 heads a second table"),
        ("a\n" * 1001, "at most 1,000 rows"),
        ("1 A\n2 " + "b" * 2001, "at most 2,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_refusals_name_the_rows(text, message):
    with pytest.raises(RuleError, match=message):
        read_table(text)


def test_a_column_must_be_there_and_filled():
    with pytest.raises(RuleError, match="from 1 to 2, not 3"):
        read_table(sample("markdown.md"), 3)
    with pytest.raises(RuleError, match="Row 2 has no text in column 2"):
        read_table("d2,A,B\n1,a,b\n2,c,", 2)


PIECES = ["d4", "2d6", "d66", "0", "1", "2", "4", "12", "Rat", "Name", *'-+,;:|\t"*#. \n\n']


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_refused_or_rolls(text):
    try:
        check = TableRoll(read_table(text))
    except RuleError:
        return
    assert check.roll().outcome in check.forecast().odds
