"""The lights that mark a notable die as it lands, and a win against long odds."""

from collections.abc import Iterator
from math import cos, log2, pi, sin, sqrt
from random import Random

from dicetray.mechanics.proof import Piece
from dicetray.physics.throw import Impact
from dicetray.ui.tray.bodies import Body
from dicetray.ui.tray.pose import Pose
from dicetray.ui.tray.scene import Glow, Item, Rays, Ripple, Spark
from dicetray.ui.tray.showing import Showing
from dicetray.ui.tray.surface import Surface

GOLD, EMBER = "#ffd76e", "#ff6a3d"
_BURST = 0.5  # seconds
_LONG_ODDS, _LONGEST_ODDS = 1 / 4, 1 / 200


def glow_colour(showing: Showing, side: str | None) -> str:
    """The colour under a scoring die: gold for a player, red for a foe."""
    return EMBER if side in showing.foes else GOLD


def is_natural_20(piece: Piece, body: Body) -> bool:
    return (piece.name, piece.value) == ("d20", 20) and _counts(piece, body)


def flares_on_landing(piece: Piece, body: Body) -> bool:
    """Whether this die lights up as it lands: a natural 20, a scoring six or a wandering hit."""
    scores = piece.mark == "lit" and (piece.value == 6 or piece.side == "monster")
    return is_natural_20(piece, body) or (piece.name == "d6" and scores and _counts(piece, body))


def _counts(piece: Piece, body: Body) -> bool:
    """Whether this die counts and can be read: it is neither dropped nor blank."""
    return piece.mark != "dim" and body.arts[body.seat] is not None


def lights_under_die(pose: Pose, colour: str, age: float) -> Iterator[Item]:
    """A light that stays under the die, and a ripple that runs out from it."""
    yield Glow(pose.x, pose.y, 1.75 * pose.radius, colour, min(1.0, 0.4 + age / 0.1))
    if (share := age / _BURST) < 1:
        reach = pose.radius * (1 + 1.3 * sqrt(share))
        yield Ripple(pose.x, pose.y, reach, 0.2 * pose.radius * (1 - share), colour, 1 - share**2)


def sparks_over_die(pose: Pose, colour: str, age: float) -> Iterator[Item]:
    """The sparks that fly from a die, `age` seconds after it has landed."""
    if (share := age / _BURST) < 1:
        for ray in range(8):
            far = 1.7 if ray % 2 else 1.1
            out, turn = pose.radius * (1 + far * sqrt(share)), (ray + 0.3) * pi / 4
            size = pose.radius * 0.36 * far * (1 - share)
            yield Spark(pose.x + out * cos(turn), pose.y + out * sin(turn), size, colour)


def surprise(showing: Showing) -> float:
    """How surprising a win is: 0 unless it beat long odds, and up to 1 as they lengthen."""
    chance = float(showing.chance or 0)
    if not chance or chance > _LONG_ODDS:
        return 0.0
    length = log2(_LONG_ODDS / max(chance, _LONGEST_ODDS)) / log2(_LONG_ODDS / _LONGEST_ODDS)
    return 0.15 + 0.85 * length


class Fanfare:
    """The moment after a win against long odds. It plays behind the result, and delays nothing."""

    def __init__(self, showing: Showing) -> None:
        self._surprise, self._colour = surprise(showing), glow_colour(showing, showing.proof.winner)
        self.duration = 0.9 + 1.6 * self._surprise

    @property
    def impacts(self) -> list[Impact]:
        """The fanfare's sound: a rising peal, or for a foe one low bell."""
        if self._colour == EMBER:
            return [Impact(0.05, 0.4 + 0.6 * self._surprise, "knell")]
        notes = range(2 + round(4 * self._surprise))
        return [Impact(0.05 + 0.09 * note, 0.4 + 0.4 * self._surprise, "chime") for note in notes]

    def rays(self, surface: Surface, x: float, y: float, seconds: float) -> Rays:
        share, felt = seconds / self.duration, surface.felt
        swell = min(1.0, seconds / 0.15) * min(1.0, 2 * (1 - share))
        reach = felt.width * (0.3 + 0.45 * self._surprise) * sqrt(min(1.0, 0.05 + seconds / 0.4))
        strength = swell * (0.7 + 0.3 * self._surprise)
        return Rays(felt, x, y, reach, 0.16 * seconds, self._colour, strength)

    def sparks(self, surface: Surface, seconds: float) -> Iterator[Item]:
        """The sparks of a fountain that rises from above the verdict, the same on every tray."""
        felt, luck, life = surface.felt, Random(1), 0.6 * self.duration
        x, y = felt.centre[0], felt.top + 0.78 * felt.height
        for _ in range(round(10 + 80 * self._surprise)):
            delay, across = luck.uniform(0, self.duration - life), luck.uniform(-1, 1)
            height, size = luck.uniform(0.35, 1) * (0.45 + 0.5 * self._surprise), luck.random()
            if 0 < (share := (seconds - delay) / life) < 1:
                at = (
                    x + across * felt.width * (0.32 + 0.2 * share),
                    y - height * (y - felt.top) * sin(0.75 * pi * share),
                )
                reach = surface.em * (0.5 + 1.1 * size**2) * sqrt(sin(pi * share))
                if felt.contains(*at):
                    yield Spark(*at, reach, self._colour)
