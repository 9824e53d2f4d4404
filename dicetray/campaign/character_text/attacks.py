"""Attacks, however they are printed, rewritten in the one form `spear +4 (1d6+1)`."""

import re

from dicetray.campaign.character_text.patterns import BRACKETS, DICE
from dicetray.campaign.character_text.vocabulary import ATTACK_BONUS, DAMAGE_KIND
from dicetray.mechanics.lazy_pattern import lazy_pattern
from dicetray.mechanics.words import plain_signs

# The name that opens a paragraph of a stat block: `Fire Breath (Recharge 5–6). `
TRAIT = lazy_pattern(
    rf"([^\W\d][^\d.:,;(]{{2,40}}?)(?: {BRACKETS})?(?<!\bvs)(?<!\bNo)[.:] (?=[A-Z+])"
)
TO_HIT = lazy_pattern(r"([-+]\d+) to hit|Attack(?: Roll)?: ([-+]\d+)")
_ATTACK_KIND = lazy_pattern(r"(?:(?:Melee|Ranged|Weapon|Spell|Attack:?|or) )*")
_HIT = lazy_pattern(rf"Hit:? (?:\d+ ?\()?({DICE})")
_DICE_AFTER_COMMA = lazy_pattern(f", ({DICE})")
_KIND = rf"(?: {DAMAGE_KIND})?(?: damage| dmg)?"
# Dice that only some hits deal, as in `plus 1d4 if it is hidden`, are not the attack's.
_MORE_DAMAGE = lazy_pattern(
    rf"\)?{_KIND},? ?(?:plus|\+) ?(?:\d+ ?\()?({DICE})\)?{_KIND}(?=[.,;]|$| plus| and)", re.I
)
_BONUS = r"(?P<bonus>[-+−–]\d+)(?: to hit)?"
_DAMAGE = rf"(?P<dice>{DICE}(?:{_KIND} ?(?:plus|\+) ?{DICE}){{0,5}}){_KIND}"
_BETWEEN = r"(?: ?[,;:/|] ?| [-–—] | for | )"
_END = r"(?= ?[,;.|]|$)"
_LAYOUTS = tuple(
    lazy_pattern(layout, re.I)
    for layout in (
        rf"(?<!\d) {_BONUS}{_BETWEEN}{_DAMAGE}{_END}",
        rf"(?<![-+]) {_DAMAGE} ?/ ?{_BONUS}{_END}",
        rf" \({_BONUS}{_BETWEEN}{_DAMAGE}\)",
        rf" {_BONUS} \((?:[^(),d]*, )?{_DAMAGE}\)(?: [x×] ?\d\b)?",
        rf"(?<![-+]) {_DAMAGE} \({_BONUS}(?<=hit)\)",
    )
)
_TRAITS_THEN_DAMAGE = lazy_pattern(
    rf"^((?:Melee|Ranged) [^\d,]+\d+)(?: \[[^\]]*\])?(?: {BRACKETS})?, Damage (?=\d)"
)


def shorten_attacks(text: str) -> str:
    """Rewrite each attack bonus, with the damage beside it, as `+4 (1d6+1)`."""
    text = _TRAITS_THEN_DAMAGE.sub(r"\1, ", text)
    for layout in _LAYOUTS:
        text = layout.sub(_short_form, text)
    return text


def _short_form(attack: re.Match[str]) -> str:
    return f" {attack['bonus']} ({'+'.join(re.findall(DICE, attack['dice']))})"


def split_attack_sentence(text: str) -> tuple[str, str] | None:
    """A paragraph's attack in the short form, and the text after its damage, or None."""
    trait, plain = TRAIT.match(text), plain_signs(text)
    if not trait or not (bonus := TO_HIT.search(plain, trait.end())):
        return None
    if not _ATTACK_KIND.fullmatch(plain[trait.end() : bonus.start()]):
        return None
    name, sign = trait[1], bonus[1] or bonus[2]
    damage = _HIT.search(plain, bonus.end()) or _DICE_AFTER_COMMA.search(plain, bonus.end())
    if not damage:
        is_weapon = not re.fullmatch(ATTACK_BONUS, name, re.I)
        return f"{name} attack {sign}" if is_weapon else f"{name} {sign}", ""
    dice, end = [damage[1]], damage.end()
    while more := _MORE_DAMAGE.match(plain, end):
        dice.append(more[1])
        end = more.end()
    return f"{name} {sign} ({'+'.join(dice)})", plain[end:]
