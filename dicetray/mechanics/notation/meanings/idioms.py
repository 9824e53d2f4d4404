"""The rewriters for what books and other dice tools write, such as `2-8` and `b[2d6]`."""

import re
from fractions import Fraction

from dicetray.mechanics.notation.outline import (
    DICE,
    bare_text,
    has_dice,
    mark_arguments,
    mask_labels,
    mask_quotes,
    repeat_sign,
)
from dicetray.mechanics.notation.parse import parse_or_none
from dicetray.mechanics.notation.tree import Pool
from dicetray.mechanics.notation.typed import Typed
from dicetray.mechanics.notation.writing import dice_notation

_REAL_SIDES = (6, 4, 8, 10, 12, 20, 3)
_WORDS = r"(?:(?!x?d\s*[\d%]|x\b)[^\W\d][^\s\d]*\s*|[~\s])*+"
_TERM = rf"{DICE}(?:!|[kd][hl]?\d*(?![a-z])|r[ro][<>=]*\d+|m(?:in|ax)\d+)*"
_MODIFIER = r"(?:k[hl]?\d*|d[hl]\d*|r[ro][<>=]*\d+|m(?:in|ax)\d+)\b|!(?!=)"
_NEXT_DICE = rf"(?=(?:\d+\s*\(\s*)?{DICE})"
_AMOUNT = r"\s*(?:\d*d\d+(?:\s*[-+]\s*\d+)?|\d+(?:\s*-\s*\d+)?)"
_CRITICAL = r"(?:1[2-9]\s*-\s*20(?:\s*/?\s*[x*]\s*\d)?|(?:20\s*/?\s*)?[x*]\s*\d)(?![\dd])"
_OR = r"(?:(?<=[\d)])\s+or|\s+or(?=\s+(?:by|as)\b))\s"
# A word after a + usually names a number, as in d20+str. These are what a hit also does.
_EFFECT = (
    r"(?:poison|venom|paraly[sz]|petrif|disease|(?:energy |level |blood )?drain|special|stun|grab"
    r"|grappl|trip\b|swallow|constrict|curse|charm|fear|sleep|knock|bleed|rot\b|save\b)"
)

# Each row is a pattern, and a replacement for its group `it` for each thing that it may mean.
_Idioms = tuple[tuple[str, ...], ...]

# The grammar would accept these, but as something that was not meant.
_MISREAD: _Idioms = (
    (r"[\d%f)](?P<it>\s*!=(?!=))", "<>"),
    (r"[\d%]r[ro](?P<it><2)(?!\d)", "<=2", "<=1"),  # in some tools, < includes the number
    (rf"{DICE}[^/]*?(?P<it>\s*/\s*(?P<on>{_CRITICAL}))", r" [critical \g<on>]"),
    (r"\b(?P<it>(?P<dc>[ad]c:?\s*\d+)\s+(?P<dice>d\s*[\d%][^~]*?))\s*(?=~|$)", r"\g<dice> \g<dc>"),
    (rf"(?P<it>{_OR}(?P<other>[^\d~]*[-+]\s*\d+(?![\dd])[^\d~]*))$", r" [or \g<other>]"),
)
# The grammar refuses these.
_REFUSED: _Idioms = (
    (rf"{_TERM}(?P<it>\s+)(?:{_MODIFIER})", ""),
    (rf"{DICE}!?[kd][hl]?(?P<it>\s+)\d+\b(?!\s*d\s*[\d%])", ""),
    (rf"{_TERM}(?P<it>h)\d*\b", "kh", "dh"),
    (rf"{_TERM}(?P<it>l)\d*\b", "kl", "dl"),
    (rf"{DICE}(?P<it>\s*-\s*(?P<dice>\d+)(?P<end>[lh]))\b", r"d\g<end>\g<dice>"),
    (rf"{DICE}(?P<it>r)[<>=]*\d", "ro", "rr"),
    (rf"{_TERM}(?P<it>cs(?P<test>[<>=]+\d+))", r"\g<test> hits", ""),
    (rf"{DICE}(?P<it>e)\b", "!"),
    (rf"{DICE}(?P<it>\s+(?:roll[ -])?under\s+)\d", "<=", "<"),
    (r"(?<!\S)(?P<it>(?P<mark>[_*]{1,2})(?P<words>[a-z][a-z -]+)(?P=mark))", r"\g<words>"),
    (r"^[^d]*(?:d(?!\s*[\d%])[^d]*)*?(?<!\w)\d+(?P<it>d)(?![\w%]|\s*[\d%])(?!.*d\s*[\d%])", "d6"),
    (r"(?P<it>!\s*=)\s*-?\d", "<>"),
    (r"(?P<it>=>)", ">="),
    (r"(?P<it>=<)", "<="),
    (r"(?P<it>\s*\b(?:vs\.?|versus|against)\s*)\d", ">=", "<="),
    (r"[x*]\s*[\d,]+(?P<it>(?P<unit>p|cr|mi))\b", r" \g<unit>"),
    (rf"(?P<it>\s+plus\s+){_NEXT_DICE}", " + "),
    (rf"(?P<it>\s+minus\s+){_NEXT_DICE}", " - "),
    (rf"(?P<it>\s*\+\s*)(?={_EFFECT})", " plus "),
    (r"(?P<it>,\s*(?P<tag>\d+ (?:piercing|armou?r|ammo|weight|uses)))\b", r" [\g<tag>]"),
    (r"(?P<it>,\s+(?P<tag>\d+ [a-z]{2,}))\b", r" + \g<tag>", r" [\g<tag>]"),
    (rf"^(?P<it>(?P<a>.*{DICE}.*?)\s+or\s+(?P<b>{DICE}[^~]*))", r"\g<a>", r"\g<b>"),
    (rf"(?P<it>\s*(?:,|&|\band\b)\s*){_NEXT_DICE}", "; ", " + "),
    (rf"{_TERM}(?:\s*[-+]\s*\d+)?(?P<it>\s+)(?=\d+d[\d%])", " + ", "; "),
    (rf"{DICE}(?P<it>\s+)(?=d\d)", " + ", ""),
)
_BEST_OR_WORST = re.compile(rf"\b([bw])\s*\[\s*({DICE})([-+\d\s]*)\]", re.I)
_DECIMAL = re.compile(r"(?<=[*x])\s*(?P<number>\d*\.\d+)(?![.\d])", re.I)


def rewrite_idiom(typed: Typed) -> list[str]:
    if found := _BEST_OR_WORST.search(typed.plain.partition("#")[0]):
        keep = "kh1" if found[1] in "bB" else "kl1"
        return [typed.replace_span(found.span(), found[2] + keep + found[3].rstrip())]
    if found := re.search(r"#([^#;]*)(?=;)", typed.plain):
        # A # label runs on past a semicolon, and would take in the dice that follow.
        in_label = mask_labels(typed.plain)[found.start()] == "~"
        if in_label and has_dice(mask_quotes(typed.plain)[found.end() :]):
            return [typed.replace_span(found.span(), f"[{typed.part(found.span(1))}]")]
    bare = bare_text(mark_arguments(typed.plain))
    refused = not parse_or_none(typed.text)
    for pattern, *meanings in _MISREAD + _REFUSED * refused:
        if founds := list(re.finditer(pattern, bare, re.I)):
            return [
                typed.replace_spans([(one.span("it"), _expand(typed, one, new)) for one in founds])
                for new in meanings
            ]
    if found := _DECIMAL.search(bare):
        number = found["number"]
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):  # in German, the point marks thousands
            thousands = typed.replace_span(found.span("number"), number.replace(".", ","))
            if number.endswith("00"):
                return [thousands]
            return [thousands, typed.replace_span(found.span("number"), str(Fraction(number)))]
        return [typed.replace_span(found.span("number"), str(Fraction(number)))]
    return []


def _expand(typed: Typed, found: re.Match[str], template: str) -> str:
    """Fill in a replacement from what was typed, since the match has its labels blanked."""
    return re.sub(r"\\g<(\w+)>", lambda group: typed.part(found.span(group[1])), template)


def rewrite_shared_keep(typed: Typed) -> list[str]:
    """Ask about `d6+d10kh1`, whose keep does nothing unless it is meant for both dice."""
    chain = r"(?<![-*/\w])((?:1?d\d+\s*\+\s*)+1?d\d+)(k[hl]?\d*)\b"
    found = re.search(chain, bare_text(typed.plain))
    if not found:
        return []
    together = "{" + re.sub(r"\s*\+\s*", ", ", found[1]) + "}" + found[2]
    return [typed.replace_span(found.span(), new) for new in (together, found[1])]


def rewrite_multiplied_sum(typed: Typed) -> list[str]:
    """Ask about `1d4+1 × 10`, by which a book multiplies the whole sum and a program only the 1."""
    pattern = rf"{_WORDS}({DICE}\s*[-+]\s*\d+)(\s*[x*]\s*)[\d,]+{_WORDS}$"
    found = re.match(pattern, bare_text(typed.plain))
    if not found or typed.part(found.span(2)) == "*":
        return []
    whole = typed.replace_span(found.span(1), f"({typed.part(found.span(1))})")
    return [whole, typed.replace_span(found.span(2), "*")]


def rewrite_slashes(typed: Typed) -> list[str]:
    """Read `1d4/1d4/1d8` as claw, claw and bite, and `1/1d4` as a loss on a success or failure."""
    found = re.match(rf"{_WORDS}({_AMOUNT}(?:\s*/{_AMOUNT})+){_WORDS}$", bare_text(typed.plain))
    if not found:
        return []
    first, *others = amounts = [amount.strip() for amount in found[1].split("/")]
    listed = typed.replace_span(found.span(1), "; ".join(amounts))
    if not any("d" in amount for amount in others):
        return [listed] if all(re.fullmatch(r"\d+\s*-\s*\d+", one) for one in amounts) else []
    if len(others) > 1:
        return [listed]
    divisor = re.sub(DICE, r"(\g<0>)", others[0])
    divided = typed.replace_span(found.span(1), f"{first}/{divisor}")
    if first.isdecimal():
        return [typed.replace_span(found.span(1), others[0]), divided] if int(first) <= 10 else []
    sides = re.fullmatch(r"d(\d+)/d(\d+)", "/".join(amounts))
    return [] if sides and int(sides[1]) >= 3 * int(sides[2]) else [listed, divided]


def rewrite_range(typed: Typed) -> list[str]:
    """Read an opening `2-8` as the dice that old books mean by it."""
    bare = bare_text(typed.plain)
    figure = r"\d{1,3}(?:,\d{3})+|\d+"
    found = re.match(
        rf"{_WORDS}\(?\s*(({figure})\s*(?:-|to\b)\s*({figure}))(?![\d,]*\s*(?:[-/%]|d\s*[\d%f]))",
        bare,
    )
    if not found:
        return []
    low, high = (int(found[end].replace(",", "")) for end in (2, 3))
    if low >= high:
        return []
    dice = _dice_for_range(low, high)
    if re.search("[-+]", dice) and re.match(r"\s*[*x](?![a-z])", bare[found.end() :]):
        dice = f"({dice})"
    as_dice = typed.replace_span(found.span(1), dice)
    if has_dice(bare) and "-" in found[1]:
        return [as_dice, typed.replace_span(found.span(1), f"{low}+-{high}")]
    return [as_dice]


def _dice_for_range(low: int, high: int) -> str:
    """Return the usual dice: 2-8 is 2d4, 2-7 is d6+1, and 30-180 is 3d6*10."""
    for scale in (1000, 100, 10, 1):
        count = low // scale
        if count and not low % scale and not high % low and high // low in _REAL_SIDES:
            return dice_notation(Pool(count, f"d{high // low}")) + f"*{scale}" * (scale > 1)
    fitting = (n for n in range(1, 11) if Fraction(high - low, n) + 1 in _REAL_SIDES)
    count = 1 if low <= 1 else next(fitting, 1)
    plus = f"{low - count:+}" if low != count else ""
    return dice_notation(Pool(count, f"d{(high - low) // count + 1}")) + plus


def rewrite_repeat(typed: Typed) -> list[str]:
    """Ask about `6x 3d6` and `3d6 x6`. Tens, and a sign spaced evenly, are how books multiply."""
    bare = bare_text(typed.plain)
    if repeat_sign(typed.plain):
        return []
    found = re.match(rf"{_WORDS}(?P<all>(\d+)(\s*)([x*])(\s*))(?=\(?{DICE})", bare)
    if found and typed.part(found.span(4)) != "*":
        times, touching = int(found[2]), not found[3] and found[5]
        if times > 1 and (times < 10 or touching):
            return [typed.replace_span(found.span("all"), f"{times}{sign}") for sign in "#*"]
    found = re.match(rf"{_WORDS}({DICE}[^*/x~]*?)(\s+x)([2-9]){_WORDS}$", bare)
    # Dice that are kept or dropped are seldom multiplied, however the sign is spaced.
    found = found or re.match(rf"{_WORDS}({DICE}[kd][hl]?\d*)(\s*x\s*)([2-9]){_WORDS}$", bare)
    if not found:
        return []
    dice, span = typed.part(found.span(1)), (found.start(1), found.end(3))
    factor = f"({dice})" if re.search("[-+]", dice) else dice
    return [typed.replace_span(span, new) for new in (f"{found[3]}#{dice}", f"{factor}*{found[3]}")]
