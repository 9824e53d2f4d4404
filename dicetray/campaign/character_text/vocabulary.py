"""The words that games have in common. They settle what a text's shape leaves open."""

import re

from dicetray.mechanics.lazy_pattern import lazy_pattern


def _any_of(words: str) -> str:
    """A pattern for any one of these phrases, which are parted by commas."""
    phrases = sorted((one.strip() for one in words.split(",")), key=len, reverse=True)
    return f"(?:{'|'.join(phrases)})"


NAME_HEADINGS = {"name", "names", "character", "character name", "foe", "monster", "who"}
ABILITIES = _any_of(
    "str, dex, con, int, wis, cha,strength, dexterity, constitution, intelligence, wisdom, charisma"
)
ARMOUR_CLASS = _any_of("ac, armou?r class")
HIT_DICE = _any_of("hd, hit dice, hit die")
ATTACK_BONUS = _any_of("ab, atk, att, attack, attack bonus, to hit")
HIT_POINTS = _any_of("hp, hit points, hits, health, wounds")
# These often hold something other than a number to roll with, so that is never a mistake.
_DESCRIPTIONS = _any_of(
    "xp, exp, experience, cr, challenge, gold, gp, sp, treasure, treasure type, tt, al, alignment,"
    "number appearing, tags, aliases, source, cl, special,"
    "class, race, ancestry, background, player, age, height, weight, size, mv, move, movement,"
    r"speed, sv, save, save as, na, no\. appearing, #at, att, atk, attacks, no\. of attacks, notes?"
)
DESCRIPTION = lazy_pattern(rf"(?:{_DESCRIPTIONS}|{HIT_DICE})(?!\w)", re.I)
_STATISTICS = _any_of(
    "level, lvl, ml, morale, ab, thac0, armou?r, damage, dmg, dam, initiative, init, wil, will,"
    "luck, san, sanity, pow, siz, edu, attack, defen[cs]e, dodge, parry, sword, bow, axe, stealth,"
    "search, climb, perception, agility, virility, cerebrality, discernment, adroitness,"
    "wherewithal, sociality, wits, empathy, might, smarts, spirit, vigou?r, toughness, stamina,"
    "athletics, insight, fighting, shooting"
)
STATISTIC = lazy_pattern(
    rf"(?:{ABILITIES}|{ARMOUR_CLASS}|{HIT_DICE}|{HIT_POINTS}|{_STATISTICS}|{_DESCRIPTIONS})(?!\w)",
    re.I,
)
# A label for several numbers, or the heading of a part of a sheet.
GROUP = lazy_pattern(
    r"(?:(?:main|other|special|combat|bonus|legendary|lair|melee|ranged) )?"
    + _any_of(
        "abilities, ability scores, attributes, characteristics, stats, statistics, skills, saves,"
        "saving throws, senses, gear, equipment, inventory, items, weapons, attacks, actions,"
        "aspects, stunts, backstory, appearance, personality,"
        "reactions, traits, features, feats, spells, powers, moves, talents, combat, offen[cs]e,"
        "defen[cs]es?, description, languages, notes, tactics, approaches, edges, possessions"
    )
    + r"(?!\w)",
    re.I,
)
# The label of a line of words, whose numbers are not the character's.
REMARK = lazy_pattern(r"(?:notes?|description|tactics|backstory|appearance|personality): \D", re.I)
# The title of a list of people.
LIST_TITLE = lazy_pattern(
    r"(?:the |my |our )?(?:party|players|characters|pcs|heroes|npcs|foes|enemies|monsters):?", re.I
)
# The line under a monster's name, such as `Large giant, chaotic evil`.
CREATURE_KIND = lazy_pattern(
    r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan) (?:[a-z]|.*[,(])"
    r"|.*(?i:\b(?:lawful|chaotic|neutral|unaligned)(?: good| evil)?$)|[LNC][GNE]? [A-Z]\w+ [a-z]"
)
UNIT = _any_of(
    "['’′\"”″], ft\\.?, feet, m, yards, squares, each, dice, die, points?, pts, ranks?, to hit,"
    "damage, dmg, hp, gp, sp, xp"
)
# What an attack does besides its damage, as in `1d4 + poison`.
EFFECT = _any_of("poison, paralysis, disease, special, energy drain, curse, petrification, grab")
DAMAGE_KIND = _any_of(
    "slashing, piercing, bludgeoning, crushing, fire, cold, acid, poison, lightning, electricity,"
    "thunder, necrotic, radiant, psychic, force"
)
# These follow a value, so a name never starts with one: `30 ft`, `7 of 12`.
AFTER_VALUE = lazy_pattern(r"(?:ft|feet|lbs?|of|with|per|out of)\b", re.I)
# Some games give each rank an adjective as well as a number: `Good (+3)`.
RANK = _any_of("Terrible, Poor, Mediocre, Average, Fair, Good, Great, Superb, Fantastic")
SENTENCE_WORD = lazy_pattern(
    r"\b(?:it|its|is|are|can|they|their|has|have|if|when|must|that|which|you|he|she|his|her|per"
    r"|the|an?|for|of|to|in|on|by|each|every)\b",
    re.I,
)
