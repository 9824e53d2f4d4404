"""Whole sheets, stat blocks and spreadsheets, in the layouts that people and books use."""

from pathlib import Path

import pytest

from dicetray.campaign.character_text import as_line, read_characters
from dicetray.mechanics import RuleError

PARTIES = Path(__file__).parents[1] / "parties"
SHEETS = Path(__file__).parent / "sheets"


def lines(text):
    return "\n".join(map(as_line, read_characters(text)))


@pytest.mark.parametrize(
    "path", sorted([*PARTIES.iterdir(), *SHEETS.glob("*.*")]), ids=lambda path: path.name
)
def test_a_file_gives_its_numbers_in_order_however_its_lines_end(path):
    expected = (SHEETS / "read" / f"{path.stem}.txt").read_text(encoding="utf-8").strip()
    text = path.read_text(encoding="utf-8")
    assert lines(text) == lines("\ufeff" + text.replace("\n", "\r\n")) == expected
    assert lines(expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ogre\nAC 5, HD 4, ML 10", "Ogre: ac 5, hd 4, ml 10"),
        ("Ogre\n9hp, STR 16", "Ogre: hp 9, str 16"),
        ("Elf\nAbilities: Archery 4\nSaves: Poison 2", "Elf: archery 4, poison 2"),
        (
            "Name: Elf\nLevel 2\nFlesh Wounds: 4\n\nVirility 3",
            "Elf: level 2, flesh wounds 4, virility 3",
        ),
        ("Elf, the Quiet\nVir: 2, Cer: 5\nWealth: 4", '"Elf, the Quiet": vir 2, cer 5, wealth 4'),
        ("Ogre: 7 HP, 1 Armor, club d10, d6 spear", "Ogre: hp 7, armor 1, club d10, spear d6"),
        ("Ogre: AC 5 [14], HD 4*, MV 90' (30')", "Ogre: ac 14, hd 4, mv 90"),
        ("Ogre: AC 14 [5], HD 4+1 (19hp), hp 19", "Ogre: ac 14, hd 4, hp 19"),
        ("Ogre\nLarge giant, chaotic\nSTR DEX\n18 (+4) 9 (-1)", "Ogre: str 18, dex 9"),
        ("Goblin: knife d4 or sling d6", "Goblin: knife d4, sling d6"),
        ("Goblins (4): AC 6", "Goblins x4: ac 6"),
        ("3 Orcs (AC 6, HD 1)\nWolf AC 7 HD 2+2", "Orcs x3: ac 6, hd 1\nWolf: ac 7, hd 2"),
        ("Orcs (3): hp 5, 4, 4; bite 1d4 + poison", "Orcs x3: hp 5, bite 1d4"),
        ("### Ogre: HP 9", "Ogre: hp 9"),
        (
            "[Elf](elf.md): sword 7\n*Orc*: axe d6*2, bow d6*3",
            'Elf: sword 7\nOrc: axe = "d6*2", bow = "d6*3"',
        ),
        ("Ogre: hp 7 (2d6), club 7 (2d6), bite 9 (1d4)", "Ogre: hp 7, club 2d6, bite 9"),
        ("Ogre\n| AC | Speed |\n|-|-|\n| 11 | 40 ft. |", "Ogre: ac 11, speed 40"),
        ("Ann\nGood (+3): Fight, Notice\nCareful: Fair (+2)", "Ann: fight 3, notice 3, careful 2"),
        ("Will - skills d6, with shield 12", 'Will: "skills" = "d6", with shield 12'),
        ("Ogre: smash 8 dice", "Ogre: smash 8"),
        ("Elf: Bow-15, Climbing-4", "Elf: bow 15, climbing 4"),
        ("Jinx: Cool+1, Hard-1, Hot−2", "Jinx: cool 1, hard -1, hot -2"),
        ("Jinx: +2 Cool, -1 Hard", "Jinx: cool 2, hard -1"),
        ("Ann\nWisdom - 9\nHit Points – 12", "Ann: wisdom 9, hit points 12"),
        ("Goblin: spear +4 (1d6+1)", "Goblin: spear 1d6+1, spear attack 4"),
        ("Ann: Bow +4 to hit, 1d6 damage", "Ann: bow 1d6, bow attack 4"),
        ("Ann: search 3/6, climb 2-in-6", "Ann: search 3/6, climb 2-in-6"),
        ("Elf:\n  sword: 7\nDwarf:\n  axe: 9", "Elf: sword 7\nDwarf: axe 9"),
        ("Elf: sword 7\nSkills: search 2\nDwarf: axe 9", "Elf: sword 7, search 2\nDwarf: axe 9"),
        ("Ogre\nBig and mean\nAC 5\nTroll\nRegenerates\nAC 4", "Ogre: ac 5\nTroll: ac 4"),
        ("Goblin 1\nhp 3\n\nGoblin 2\nhp 5", "Goblin 1: hp 3\nGoblin 2: hp 5"),
        ("Session 12\nElf: sword 7", "Elf: sword 7"),
        ("Will: sword 7\nDex: sword 2", "Will: sword 7\nDex: sword 2"),
        ("---\ntags: [npc]\nname: Grub\nac: 12\n---", "Grub: ac 12"),
        (
            "Name\tElf\tDwarf\nSword\t7\t9\nDodge\t5\t2",
            "Elf: sword 7, dodge 5\nDwarf: sword 9, dodge 2",
        ),
        ("Elf,Dwarf,Name\n7,9,Sword", "Elf: sword 7\nDwarf: sword 9"),
        ("Stat,Ann,Bob,Notes\nGrit,2,6,x", "Ann: grit 2\nBob: grit 6"),
        ("Name,AC,HD\nOrc (3),6 [13],1+1", "Orc x3: ac 13, hd 1"),
        ("Elf\nStr,12\nDex,14", "Elf: str 12, dex 14"),
    ],
)
def test_a_layout_is_read(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Elf: ranger, sword 7, XP 1,250", ("ranger", "XP 1,250")),
        ("Name,Class,Sword,HP\nElf,Ranger,7,06-Mar", ("class: Ranger", "hp: 06-Mar")),
        ("Elf\nsword 7\nIt sleeps for 20 hours a day.", ("It sleeps for 20 hours a day.",)),
        ("Elf\nsword 7\nDamage: 1d4/1d4\nHP: 4/6", ("Damage: 1d4/1d4", "HP: 4/6")),
        ("Elf\nsword 7\nDamage: 2 + luck", ("damage: 2 + luck",)),
        (
            "Elf\nsword 7\nHP 7 of 12\nHides 50% of the time",
            ("HP 7 of 12", "Hides 50% of the time"),
        ),
        ("Elf\nsword 7\nsword 8", ("sword 8",)),
        ("The party\nElf: sword 7", ("The party",)),
    ],
)
def test_what_is_no_number_is_listed_and_blocks_nothing(text, left_out):
    (elf,) = read_characters(text)
    assert (elf.name, elf.numbers, elf.left_out) == ("Elf", (("sword", 7),), left_out)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Troll: AC 16, Dam 1d6/1d6/1d10", "“1d6/1d6/1d10” may be several rolls"),
        ("Elf: Str-1", "may be a minus"),
        ("Elf: hp 4/6", "two numbers"),
        ("Elf: sword 1.5", "neither a whole number nor dice"),
        ("Elf: sword 7 dodge", "neither a whole number nor dice"),
        ("Elf: sword 1000", "from -999 to 999"),
        ("Elf: sword 7\nDwarf axe 9", "Line 2: Put a colon"),
        ("AC 5, HD 4", "Put a colon"),
        ("It was a dark night, and 3 goblins came down the road.", "No character was found"),
        ("Name,Sword", "No character was found"),
        ("Elf: " + "a " * 10_000, "at most 20,000 characters"),
        ("Name" + ",a" * 1000, "at most 1,000 columns"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_or_a_doubt_is_refused(text, message):
    with pytest.raises(RuleError, match=message):
        read_characters(text)
