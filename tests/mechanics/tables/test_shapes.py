"""Tables whose rows are told by their count, their columns or their weights."""

import pytest

from dicetray.mechanics import RuleError
from dicetray.mechanics.tables import read_table
from tests.mechanics.tables.test_read import reading, sample


@pytest.mark.parametrize(
    "text",
    [
        "Min,Max,Result\n1,3,Rats\n4,5,Bats\n6,6,Ogre",
        "Rats 1-3\nBats: 4-5\nOgre (6)",
        "Rats,1-3\nBats,4-5\nOgre,6",
        "d6\t1-3\t4-5\t6\nFoe\tRats\tBats\tOgre",
        "1-3\tRats\t6\tOgre\n4-5\tBats",
        "Caves (d6)\n1-3 Rats 6 Ogre\n4-5 Bats",
        "1-3 Rats 4-5 Bats 6 Ogre",
        "3 in 6 Rats\n2 in 6 Bats\n1 in 6 Ogre",
        "1 in 6 chance per turn\n\n1-3 Rats\n4-5 Bats\n6 Ogre",
        "Weight,Result\n3,Rats\n2,Bats\n0,Cats\n1,Ogre",
        "Foe;Chance\nRats;1/2\nBats;1/3\nOgre;1 in 6",
        "1-3 Rats\n4-5 Bats\n6 Ogre\n\nFrom the second printing.",
        "Caves\nRoll here when the party rests.\n\n1-3;Rats\n4-5;Bats\n6;Ogre",
        "---\ntags: [d20]\n---\n> |d6|Foe|\n> |-|-|\n> |1-3|[[Rats]]|\n> |4-5|Bats|\n> |6|Ogre|",
    ],
)
def test_shapes_are_read_alike(text):
    assert reading(text) == "d6: 1–3 Rats; 4–5 Bats; 6 Ogre"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("d4\n1-4 Rats with\n30 sp", "d4: 1–4 Rats with 30 sp"),
        ("1 Yes, and\n2 yes\n3 No", "d3: 1 Yes, and; 2 yes; 3 No"),
        ("1 Rats 3 hp\n2 Bats 4 hp", "d2: 1 Rats 3 hp; 2 Bats 4 hp"),
        ("1 Level 3 Mage\n2 Level 4 Elf", "d2: 1 Level 3 Mage; 2 Level 4 Elf"),
        ("1 A 3 C 5 E\n2 B 4 D 6 F", "d6: 1 A; 2 B; 3 C; 4 D; 5 E; 6 F"),
        ("A key\n1-4 Candles\nA tooth", "d3: 1 A key; 2 1-4 Candles; 3 A tooth"),
        ("Roll 2d4 when the party rests.\nNight\n2-4 A\n5-8 B", "2d4: 2–4 A; 5–8 B"),
        ("1-5% Rats\n6-85% Bats\n86-100% Ogre", "d100: 1–5 Rats; 6–85 Bats; 86–100 Ogre"),
        ("1 Elf (1d8) 2 Orc (1d6)", "d2: 1 Elf (1d8); 2 Orc (1d6)"),
        ("No.,Foe,d4\n2d6,Rats,1-3\n1,Ogre,4", "d4: 1–3 2d6 · Rats; 4 1 · Ogre"),
        ("Rats, Bats, Ogre", "d3: 1 Rats; 2 Bats; 3 Ogre"),
        ("Moods (d3): calm, cross, sly", "d3: 1 calm; 2 cross; 3 sly"),
        ("Monster,Habitat\nOgre,Cave\nRat,Pit", "d2: 1 Ogre · Cave; 2 Rat · Pit"),
        ("- A long\n  thing\n- Oil\n\nSource: a blog", "d2: 1 A long thing; 2 Oil"),
        ("A;Chance\nElf;12,5%\nOrc;87,5%", "d8: 1 Elf; 2–8 Orc"),
        ("1 Rats (25%)\n2 Bats (10%)", "d2: 1 Rats (25%); 2 Bats (10%)"),
        ("d2,No.,Foe\n1,1,Ogre\n2,3,Rats", "d2: 1 1 · Ogre; 2 3 · Rats"),
        ("\t1-3\t4-6\n1\ta\tb\n2\tc\td", "d26: 11–13 a; 14–16 b; 21–23 c; 24–26 d"),
        ("Level\t1\t2\n1\ta\tb\n2\tc\td", "d2: 1 a · b; 2 c · d"),
    ],
)
def test_numbers_are_told_apart(text, read):
    assert reading(text) == read


def test_a_region_is_picked_as_a_column_is():
    text = "Monster,Forest,Swamp (d8)\nWolves,01-40,—\nFrogs,—,1-7\nOgre,41-00,8"
    assert reading(text) == reading(text, 1) == "d100: 1–40 Wolves; 41–100 Ogre"
    assert reading(text, 2) == "d8: 1–7 Frogs; 8 Ogre"
    assert read_table(text).headings == ("Forest", "Swamp (d8)")
    with pytest.raises(RuleError, match="from 1 to 2, not 3"):
        read_table(text, 3)


def test_one_column_of_a_grid_can_be_picked():
    assert reading(sample("grid.md"), 2) == "d3: 1 Oil; 2 Soap; 3 Salt"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rats (25%)\nBats (70%)", "add up to 95%"),
        ("25% Rats\n75% Bats\nCats", "Line 3: “Cats” has no chance"),
        ("1 in 6 Rats\n2 in 6 Bats", "add up to 50%"),
        ("Item,Weight\nRope,10\nOil,1", "a chance or a load"),
        ("Names:\nA\nB\nPlaces:\nC", "Line 4 heads a second table"),
        ("Names\nAl\nBo\n\nPlaces\nCave\nDen", "Line 5 may start a second list"),
        ("- Animal\n  - Rat\n- Folk", "Line 2 starts a list within a list"),
        ("1 A\n2 B\nWeather\n1 Sun\n2 Rain", "Line 3 heads a second table"),
        ("Roll 1d8 on this table each turn.\n1-3 A\n4-6 B", "No row covers 7–8"),
        ("1 or less A\n2-12 B\n13+ C", "does not tell their dice"),
    ],
)
def test_what_is_in_doubt_is_refused(text, message):
    with pytest.raises(RuleError, match=message):
        read_table(text)
