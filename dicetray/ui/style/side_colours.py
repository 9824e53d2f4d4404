"""Which colour each side of a roll wears."""

from collections.abc import Mapping

from dicetray.campaign.characters import Character
from dicetray.campaign.view import Tint

SideColours = dict[str, str]

# Each colour as it is, on the light side of a contest, and on the dark side. Mixing in white or
# black would turn orange to skin and to mud, and sink green into the felt.
_DYES = {
    "Blue": ("#2a74f0", "#62b8ff", "#1535b5"),
    "Orange": ("#ff8410", "#ffa632", "#933a00"),
    "Violet": ("#9550f0", "#c79bff", "#54189e"),
    "Teal": ("#12c4dc", "#3fe6ee", "#005c94"),
    "Pink": ("#fa5aa8", "#ff8fd0", "#a50f62"),
    "Yellow": ("#fad61e", "#ffe23a", "#7d5800"),
    "Green": ("#7fd622", "#a4ec32", "#427400"),
    "Red": ("#e82c28", "#ff8672", "#9c0c14"),
    "Brown": ("#a8652c", "#dfa346", "#5e2c0e"),
    "Slate": ("#7c90b0", "#b2c6e6", "#343e5e"),
}
PLAYER_COLOURS = {name: dyes[0] for name, dyes in _DYES.items()}
IVORY = "#f5ecd7"
GARNET = "#b01229"
_DEFAULTS = {"a": IVORY, "b": GARNET, "monster": "#93d13f", "aside": "#74838c"}
# Foes are dark, so that they differ from the players without colour too. The first few also have
# hues that the first few players lack.
_FOES = (GARNET, "#4a515b", "#7d6a16", "#7a3a12", "#0b5560", "#243f8f", "#5c2670")
_LIGHT, _DARK = 1, 2  # places in a dye


class _Colours(SideColours):
    """Colours by side. A damaged roll may have a side that nobody is on."""

    def __missing__(self, side: str) -> str:
        return GARNET if is_opponent(side) else IVORY


def is_opponent(side: str) -> bool:
    """Whether this is side "b" of a contest, or "b1", "b2" and so on of several at once."""
    return side.rstrip("0123456789") == "b"


def _player_colour(number: int) -> str:
    return list(PLAYER_COLOURS.values())[number % len(PLAYER_COLOURS)]


def colour_of(tint: Tint) -> str:
    """The colour of a side with this tint: a player's own, a foe's, or else ivory."""
    if tint.own:
        return _player_colour(tint.number)
    return _FOES[tint.number % len(_FOES)] if tint.foe else IVORY


def own_colour(character: Character) -> str:
    """A listed player's colour. It is empty for anyone else."""
    return _player_colour(character.colour) if character.listed and not character.foe else ""


def side_colours(tints: Mapping[str, Tint]) -> SideColours:
    """Each side's colour. Where two meet, one is light and one dark, to differ without colour."""
    colours = _Colours(_DEFAULTS | {side: colour_of(tint) for side, tint in tints.items()})
    if set(tints) == {"a", "b"}:
        alike = tints["a"].foe == tints["b"].foe
        for side, tint in tints.items():
            shade = _DARK if alike and side == "b" else _LIGHT
            if tint.own:
                colours[side] = list(_DYES.values())[tint.number % len(_DYES)][shade]
            elif alike:
                colours[side] = _DEFAULTS[side]
    return colours


def foe_sides(tints: Mapping[str, Tint]) -> frozenset[str]:
    """The sides whose wins do not wear the players' gold."""
    return frozenset({"monster", *(side for side, tint in tints.items() if tint.foe)})
