"""What the monkey types and pastes: mostly what a GM would, and some rubbish."""

from tests.campaign.evening import OWN_GAME
from tests.ui.seat import CHARACTERS, FOES, PARTIES

RUBBISH = ["", " ", "0", "x", "(", "<b>", "a & b", "שלום", "🎲", '"', "-1", "W" * 300]
NUMBERS = ["1", "2", "3", "7", "12", "30", "100", "500", "5000"]
DICE = ["2d6!", "d%+d7", "4d6kh3>9", "200d6", "3#d20+2", "d20+5; 2d6 fire", "4dF", "5d6>=5"]
NAMES = ["Elf", "Ogre", "Ann", "Rat", "sword", "Rat x3: bite 2", "Bo: axe 4, sling d4"]
OWN_NUMBERS = ["sword 7, bow d6+1", "axe 3, initiative 2, climb 2", ""]

SHEETS = [
    *(path.read_text("utf-8") for path in sorted(PARTIES.iterdir()) if "foes" not in path.name),
    CHARACTERS,
    "Name\tSword\tSearch\tInitiative\tBow\nAnn\t5\t2\t2\td8\nZoë\t9\t\t1\t",
    "- Elf: sword 8\n- Bo: axe 4, open doors 3",
]
BESTIARIES = [
    FOES,
    *(path.read_text("utf-8") for path in sorted(PARTIES.glob("*-foes.txt"))),
    "Name,Count,Bite,Initiative\nRat,6,2,1\nWolf,2,5,2",
    "Ghost: chill 87",
]
TABLES = [
    "2d6 Encounter\n2-5 2d4 goblins\n6-8 d3 rats\n9-12 An ogre",
    "| d4 | Upper | Lower |\n|---|---|---|\n| 1-3 | 2 goblins | An ogre |\n| 4 | Dust | d6 rats |",
    "Finds:\n- Rope\n- 3d6 × 10 sp\n- A map",
    "d6\n1-2 A gap\n5-6 follows",
]
DUNGEONS = ["The Pit\nThe Crypt\nChâteau d'If", "1 The Pit\n2 The Mines"]

# By a word in the name of the place that takes them. The first that fits is used.
_FITTING = {
    "paste foes": BESTIARIES,
    "paste characters": SHEETS,
    "game": [OWN_GAME, OWN_GAME.replace("Toss", "Flip"), OWN_GAME.replace("d2", "d")],
    "dungeon": DUNGEONS,
    "paste a table": TABLES,
    "edit ": TABLES,
    "amount": NUMBERS,
    "numbers": OWN_NUMBERS,
    "dice": DICE,
}
ANYTHING = [*RUBBISH, *(text for texts in _FITTING.values() for text in texts)]


def fitting(place):
    """What belongs in the field or box of this name."""
    return next((texts for word, texts in _FITTING.items() if word in place.lower()), NAMES)
