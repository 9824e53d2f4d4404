"""A roll as a run of acts: each throw tumbles, glides into its line-up, and is held a moment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from dicetray.mechanics.proof import CHIP
from dicetray.physics.throw import Flick, Impact, Toss, floor_for, simulate
from dicetray.ui.tray.acts import Act, Entrance, Glide, Hold, Kept, Throw, edge_of
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.flourishes import GOLD, is_telling, light_of
from dicetray.ui.tray.pacing import Pacing
from dicetray.ui.tray.showing import Showing, Stage
from dicetray.ui.tray.surface import Surface

_GLIDE, _HOLD = 0.35, 0.6


class Moment(NamedTuple):
    """An act, and how far into it."""

    act: Act
    seconds: float


class Timeline:
    """The whole course of a roll. Any number of trays may read it, at any time and in any order.

    The dice bounce off walls shaped like `surface`'s; another tray fits that floor inside its own.
    `luck` shapes motion, never faces.
    """

    def __init__(
        self,
        stages: Sequence[Stage],
        before: Showing | None,
        surface: Surface,
        luck: Random,
        flick: Flick | None,
    ) -> None:
        self._coming = _acts(stages, before, surface, luck, flick)
        self._acts: list[Act] = []

    def act(self, number: int) -> Act | None:
        """None after the last. A throw is simulated only when it is first asked for."""
        while len(self._acts) <= number:
            if (act := next(self._coming, None)) is None:
                return None
            self._acts.append(act)
        return self._acts[number]

    def at(self, seconds: float) -> Moment | None:
        """What is happening so long after the start; None once it is over."""
        number = 0
        while (act := self.act(number)) and seconds >= act.duration:
            number, seconds = number + 1, seconds - act.duration
        return Moment(act, seconds) if act else None


def _acts(
    stages: Sequence[Stage],
    before: Showing | None,
    surface: Surface,
    luck: Random,
    flick: Flick | None,
) -> Iterator[Act]:
    for number, stage in enumerate(stages):
        if number and before:
            yield Hold(_HOLD, (), before)
        kept = _kept(before, stage) if before else None
        if throw := _throw(stage, before, kept, surface, luck.getrandbits(32), flick):
            yield throw
        yield _glide(stage.after, throw, kept, luck)
        before, flick = stage.after, None


def _kept(before: Showing, stage: Stage) -> Kept | None:
    staying = {piece.source for piece in stage.after.pieces if piece.source}
    staying -= {piece.source for piece in stage.thrown}
    places = tuple(n for n, piece in enumerate(before.pieces) if piece.source in staying)
    return Kept(before, places) if places else None


def _throw(
    stage: Stage,
    before: Showing | None,
    kept: Kept | None,
    surface: Surface,
    seed: int,
    flick: Flick | None,
) -> Throw | None:
    """None if nothing tumbles, or it cannot be simulated."""
    if not stage.thrown or stage.thrown[0].name == CHIP:
        return None
    cast, blank = stage.after.cast, stage.after.blank
    bodies, tosses = [], []
    for piece in stage.thrown:
        body = body_of(piece, cast, blank)
        bodies.append(body_of(replace(piece, value=None), cast) if body.flips else body)
        tosses.append(Toss(body.solid, 1 if body.flips else body.seat, edge_of(piece)))
    area = surface.floor(shelf=kept is not None)
    floor = floor_for(len(tosses), area.width / area.height)
    tumble = simulate(tosses, floor, seed, flick)
    if tumble is None:
        return None
    pacing, judged = Pacing(tumble), {piece.source: piece for piece in stage.after.pieces}
    marks = {
        place: light_of(stage.after, piece.side)
        for place, (piece, body) in enumerate(zip(stage.thrown, bodies, strict=True))
        if is_telling(judged.get(piece.source, piece), body)
    }
    bells = [
        Impact(pacing.landings[place], 0.35, "chime" if colour == GOLD else "knell")
        for place, colour in marks.items()
    ]
    knocks = [replace(one, material=bodies[one.die].finish) for one in pacing.impacts]
    return Throw(
        pacing.duration, knocks + bells, stage.thrown, bodies, pacing, floor, kept, before, marks
    )


def _glide(after: Showing, throw: Throw | None, kept: Kept | None, luck: Random) -> Glide:
    """Whatever is not yet on the felt makes an entrance, each at its own time."""
    present = {piece.source for piece in throw.pieces} if throw else set()
    if kept:
        earlier = kept.before.pieces
        present |= {earlier[place].source for place in kept.places}
    pieces, axes = after.pieces, {}
    for place, piece in enumerate(pieces):
        if piece.source is not None and piece.source not in present:
            flips = body_of(piece, after.cast, after.blank).flips
            axes[place] = (1.0, 0.0, 0.0) if flips else tuple(luck.gauss() for _ in range(3))
    order = list(axes)
    luck.shuffle(order)
    spread = 0.7 if any(piece.name == CHIP for piece in pieces) else 0.3
    delays = {place: spread * turn / len(order) for turn, place in enumerate(order)}
    entrances = {place: Entrance(delay, axes[place]) for place, delay in delays.items()}
    flight = 0.5 if entrances else _GLIDE
    finishes = [body_of(piece, after.cast, after.blank).finish for piece in pieces]
    landings = [
        Impact(delay + flight * 0.9, 0.4, "felt", material=finishes[place])
        for place, delay in delays.items()
    ]
    duration = flight + max(delays.values(), default=0)
    return Glide(duration, landings, after, throw, kept, entrances, flight)
