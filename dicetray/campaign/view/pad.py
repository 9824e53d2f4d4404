"""Real dice, as they are being entered."""

from msgspec import Struct

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.commands.rolling import roll_so_far
from dicetray.campaign.request import Request
from dicetray.campaign.view.colours import side_tints
from dicetray.campaign.view.rolls import RollView
from dicetray.mechanics.by_hand import asks_for
from dicetray.mechanics.proof import Mark, Piece, Proof, Row
from dicetray.mechanics.words import clip, handful, short_name


class Pad(Struct, frozen=True):
    """The face that is asked for now."""

    words: str
    name: str
    faces: tuple[int, ...]
    can_undo: bool


def pad_view(campaign: Campaign) -> tuple[Pad, RollView] | None:
    """The question, and the felt with the dice to pick up. It shows no other side's dice."""
    entering = campaign.tray.entering
    if not entering:
        return None
    roll, sides = roll_so_far(campaign, campaign.state, entering)
    asks, given = asks_for(roll.step, short=True), entering.faces
    names = {side: clip(campaign.state.characters[who].name) for side, who in sides.items()}
    hands: dict[str, list[Piece]] = {}
    for place, ask in enumerate(asks):
        if entering.asks(ask.side):
            face = given[place] if place < len(given) else None
            left_to_tray = place < len(given) and face is None
            mark: Mark = "lit" if place == len(given) else "dim" if left_to_tray else "plain"
            # Only the dice that are asked for are numbered, since gaps would count a veiled foe's.
            source = 0, sum(map(len, hands.values()))
            hands.setdefault(ask.side, []).append(Piece(ask.name, ask.side, face, source, mark))
    now = asks[len(given)]
    rows = tuple(
        Row(
            side,
            names.get(side, ""),
            tuple(hand),
            detail=f"{now.pool}{now.name}" if now.pool > 1 else handful(one.name for one in hand),
        )
        for side, hand in hands.items()
    )
    what = f"highest of {now.pool}{now.name}" if now.pool > 1 else now.name
    words = f"{short_name(names[now.side])}'s {what}" if now.side in names else f"The {what}"
    pad = Pad(words, now.name, now.faces, bool(entering.given))
    which = "the highest" if now.pool > 1 else "the lit one"
    # After a first throw, its verdict says why there is another, such as a tie.
    again = roll.check.proof(roll.answers).verdict if isinstance(entering.subject, Request) else ""
    why = f"{again}. " * bool(again) + f"Throw real dice, and tap the face of {which}"
    return pad, RollView(Proof(rows), "", side_tints(campaign.state, sides), why)
