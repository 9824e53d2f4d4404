"""Which colour each side of a roll wears."""

from collections.abc import Mapping

from dicetray.table.characters import Character
from dicetray.table.view import Tint
from dicetray.ui.style.shapes import mix

Cast = dict[str, str]

PLAYER_COLOURS = {
    "Blue": "#3b82e0",
    "Orange": "#ee8420",
    "Violet": "#9660d8",
    "Teal": "#23b8c4",
    "Pink": "#ec6ba8",
    "Yellow": "#efd23c",
    "Green": "#6cbb45",
    "Red": "#dc3f36",
    "Brown": "#a06d45",
    "Slate": "#7f90a3",
}
IVORY = "#efe6cf"
GARNET = "#a3202f"
_ALWAYS = {"a": IVORY, "b": GARNET, "monster": "#93d13f", "aside": "#74838c"}
_STRANGERS = (IVORY, GARNET, "#33383f", "#243f8f", "#5c2670", "#7d6a16", "#b8c4cc", "#7a3a12")
_SHADES = {"a": ("white", 0.5), "b": ("black", 0.45)}


class _Colours(Cast):
    """Colours by side. A damaged roll may have a side that nobody is on."""

    def __missing__(self, side: str) -> str:
        return IVORY


def colour_number(number: int) -> str:
    return list(PLAYER_COLOURS.values())[number % len(PLAYER_COLOURS)]


def colour_of(tint: Tint) -> str:
    return colour_number(tint.number) if tint.own else _STRANGERS[tint.number % len(_STRANGERS)]


def own_colour(character: Character) -> str:
    """Empty for anyone who is not on the roster."""
    return colour_number(character.colour) if character.listed and not character.foe else ""


def side_colours(tints: Mapping[str, Tint]) -> Cast:
    """Side a is always light and side b dark, so that they differ without colour too."""
    colours = _Colours(_ALWAYS)
    for side, tint in tints.items():
        if side not in _SHADES:
            colours[side] = colour_of(tint)
        elif tint.own:
            colours[side] = mix(colour_of(tint), *_SHADES[side]).name()
    return colours
