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
        ("Name,Str,Mod,Dex,Mod\nElf,10,0,15,+2", "Elf: str 10, dex 15"),
        ("\tAnn\tBob\nGrit\t2\t1\nWits\t1\t3", "Ann: grit 2, wits 1\nBob: grit 1, wits 3"),
        ("Ilsa - Level 3 Wizard\nHP 17/17\n\nBo (Fighter 2)\nHP 9", "Ilsa: hp 17\nBo: hp 9"),
        ("Ilsa, 3rd-level wizard\nAC 12", "Ilsa: ac 12"),
        ("Grub Creature 1\nSmall Goblin Humanoid\nAC 16", "Grub: creature 1, ac 16"),
        ("Rat\nGnaw (d6 damage) 7 HP\nClose, Messy\nInstinct: To eat", "Rat: gnaw d6, hp 7"),
        ("Orc: HD 1; SV Fort +2, Ref +1; CL/XP 1/15", "Orc: hd 1, fort 2, ref 1"),
        ("Wyrm: Att [2 × claw (1d8), 1 × bite (4d8)] or breath", "Wyrm: claw 1d8, bite 4d8"),
        ("Orc\nAttack: +3\nDamage: 1d8\nNotes: flees at 3 hp", "Orc: attack 3, damage 1d8"),
        ("\tBlack\tCave\nArmor Class:\t14\t15", "Black: armor class 14\nCave: armor class 15"),
        ("Orc (bow 1): hp 3\nOrc (bow 2): hp 4", '"Orc (bow 1)": hp 3\n"Orc (bow 2)": hp 4'),
        ("Orc: AC 6, sword", "Orc: ac 6"),
        ("Ann: Handgun 40% (1d10)", "Ann: handgun 40%, handgun damage 1d10"),
        ("Elf\nLevel 2\nWounds: &\n&: 4", 'Elf: level 2, "&" = "4"'),
        ("Orc: AB +1 (1d6)", "Orc: ab 1, damage 1d6"),
        ("Orc: Str +1, d6 spear", "Orc: str 1, spear d6"),
    ],
)
def test_a_layout_is_read(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize(
    "attack", ["+5 / 1d6+3", "+5 – 1d6+3", "+5: 1d6+3", "+5 | 1d6+3", "(+5 / 1d6+3)", "1d6+3 / +5"]
)
def test_whatever_parts_a_bonus_from_its_damage_is_not_arithmetic(attack):
    assert lines(f"Tam\nAC 16\nAxe {attack}") == "Tam: ac 16, axe 1d6+3, axe attack 5"


def test_a_long_row_of_values_that_ends_in_a_word_is_left_out_without_a_hang():
    assert lines("Elf\nSword 7\n" + "220 " * 60 + "220x") == "Elf: sword 7"


@pytest.mark.parametrize(
    "attack",
    [
        "Bow +5 1d6+3",
        "Bow +5/1d6+3",
        "Bow +5 for 1d6+3",
        "Bow +5 (80/320, 1d6+3)",
        "Bow: +5 to hit, 1d6+3 piercing",
        "- Bow (+5, 1d6+3)",
        "Bow (+5 to hit, 1d6+3 piercing damage)",
        "Bow 1d6+3 (+5 to hit)",
        "Bow +5 (1d6+3) x2",
        "| Bow | +5 | 1d6+3 |",
        "Ranged bow +5 (deadly d10, range 60 feet), Damage 1d6+3 piercing",
        "Bow. Ranged Attack Roll: +5, range 80/320 ft. Hit: 6 (1d6 + 3) Piercing damage.",
    ],
)
def test_an_attack_is_read_however_it_is_printed(attack):
    assert lines(f"Elf\nAC 12\n{attack}") == "Elf: ac 12, bow 1d6+3, bow attack 5"


def test_more_damage_is_added_unless_only_some_hits_deal_it():
    hit = "Imp\nSting. Melee Weapon Attack: +5 to hit. Hit: 5 (1d4 + 3) piercing damage"
    always = f"{hit} plus 7 (2d6) poison damage."
    short = "Imp: sting +5 (1d4+3 plus 2d6 poison)"
    assert lines(always) == lines(short) == "Imp: sting 1d4+3+2d6, sting attack 5"
    (imp,) = read_characters(f"{hit}, plus 7 (2d6) poison damage if it is hidden.")
    assert imp.numbers == (("sting", "1d4+3"), ("sting attack", 5))
    assert imp.left_out == ("…piercing damage, plus 7 (2d6) poison damage if it is hidden.",)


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
        ("Elf: sword 7, dodge", "“dodge” needs a whole number"),
        ("Elf: sword O", "“sword O” needs a whole number"),
        ("Elf: sword 1000", "from -999 to 999"),
        ("Elf: sword 7\nDwarf axe 9", "Line 2: Put a colon"),
        ("AC 5, HD 4", "Put a colon"),
        ("It was a dark night, and 3 goblins came down the road.", "No character was found"),
        ("\tAnn\tBob\nGrit\t2\t1\nNerve\t0\t2", "write “Name” or “Stat”"),
        ("Name,Sword", "No character was found"),
        ("Elf: " + "a " * 10_000, "at most 20,000 characters"),
        ("Name" + ",a" * 1000, "at most 1,000 columns"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_or_a_doubt_is_refused(text, message):
    with pytest.raises(RuleError, match=message):
        read_characters(text)


def test_a_stray_colon_under_a_spreadsheet_spoils_no_row():
    assert read_characters(",HP,AC\nElf,8,15\n:")[0].numbers == (("hp", 8), ("ac", 15))
