"""Who is looking, and what is kept from them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Enum, auto

from dicetray.campaign.state import State
from dicetray.mechanics.proof import Piece, Proof, Row

_BLANKS = 2  # whatever the real number of dice


class Audience(Enum):
    """Who can see a screen."""

    GM = auto()  # on a screen that the room can see too, so secrets wait for Peek
    GM_ALONE = auto()  # while the players have a screen of their own
    PLAYERS = auto()


def veiled_sides(state: State, sides: Mapping[str, int], audience: Audience) -> set[str]:
    if audience is not Audience.PLAYERS:
        return set()
    return {side for side, who in sides.items() if state.characters[who].veiled}


def concealed(proof: Proof, sides: Collection[str], die: str) -> Proof:
    """The proof with blanks for those sides, and with nothing that was worked out from them."""
    rows: dict[str, Row] = {}
    for place, row in enumerate(proof.rows):
        # Marks come from comparing the sides, and a coin tells of a tie.
        seen = [
            replace(one, mark="plain")
            for one in row.pieces
            if one.side not in sides and one.name != "coin"
        ]
        hidden = (
            [row.side] if row.side in sides else sorted({one.side for one in row.pieces} & {*sides})
        )
        blanks = [
            Piece(die, side, None, (-1 - place, n), blank=True)
            for side in hidden
            for n in range(1 if side == "monster" else _BLANKS)
        ]
        bare = Row(row.side, row.label, tuple(blanks))
        rows.setdefault(
            row.side, bare if row.side in sides else replace(row, pieces=(*seen, *blanks))
        )
    return Proof(tuple(rows.values()), proof.verdict, "", proof.winner)
