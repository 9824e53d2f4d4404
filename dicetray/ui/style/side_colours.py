"""Which colour each side of a roll wears."""

from collections.abc import Sequence

from dicetray.mechanics import Check, Contest, Initiative
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.table.state import State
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


def colour_number(number: int) -> str:
    return list(PLAYER_COLOURS.values())[number % len(PLAYER_COLOURS)]


def own_colours(state: State) -> Cast:
    return {player.name: colour_number(player.colour) for player in state.roster}


def party_colours(names: Sequence[str], state: State) -> list[str]:
    """Players wear their own colours, and the others take turns with the rest."""
    own = own_colours(state)
    # Those who have left the round keep their turn, so that nobody changes colour in it.
    in_round = [entrant.name for entrant in state.countdown.entrants] if state.countdown else []
    strangers = [name for name in dict.fromkeys((*in_round, *names)) if name not in own]
    return [own.get(name) or _STRANGERS[strangers.index(name) % len(_STRANGERS)] for name in names]


def cast_for(check: Check | None, who: str, state: State) -> Cast:
    """Side a is always light and side b dark, so that they differ without colour too."""
    own, cast = own_colours(state), dict(_ALWAYS)
    a, b = check.names if isinstance(check, Contest) else (who, "")
    if a in own:
        cast["a"] = mix(own[a], "white", 0.5).name()
    if b in own:
        cast["b"] = mix(own[b], "black", 0.45).name()
    if isinstance(check, Initiative | Latecomer):
        parties = check.parties if isinstance(check, Initiative) else (check.party,)
        colours = party_colours([party.name for party in parties], state)
        cast |= {str(number): colour for number, colour in enumerate(colours, 1)}
    return cast
