"""A roll as a run of acts: each throw tumbles, glides into its line-up, and is held a moment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from dicetray.mechanics.proof import CHIP
from dicetray.physics.throw import Flick, Impact, Toss, floor_for, simulate
from dicetray.ui.tray.acts import Act, Entrance, Glide, Hold, Kept, Throw, throwing_edges
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.flourishes import GOLD, flares_on_landing, glow_colour
from dicetray.ui.tray.pacing import BRISK, CALM, Pacing, Tempo
from dicetray.ui.tray.showing import Showing, Stage
from dicetray.ui.tray.surface import Surface

_HOLD = 0.6  # seconds between two throws of one roll


class Moment(NamedTuple):
    """An act, and how far into it."""

    act: Act
    seconds: float


class Timeline:
    """The whole course of a roll. Any number of trays may read it, at any time and in any order.

    The dice bounce off walls shaped like `surface`'s; another tray fits that floor inside its own.
    `luck` shapes motion, never faces. A `brisk` roll is one quick throw, whatever its stages.
    """

    def __init__(
        self,
        stages: Sequence[Stage],
        before: Showing | None,
        surface: Surface,
        luck: Random,
        flick: Flick | None,
        brisk: bool = False,
    ) -> None:
        self.brisk = brisk
        if brisk and len(stages) > 1:
            stages = [_merge_stages(stages)]
        self._coming = _acts(stages, before, surface, luck, flick, BRISK if brisk else CALM)
        self._acts: list[Act] = []

    def act(self, number: int) -> Act | None:
        """The act with this number, or None after the last. It is simulated when first wanted."""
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


def _merge_stages(stages: Sequence[Stage]) -> Stage:
    """One throw of all the dice that are still on the felt after the last stage."""
    after = stages[-1].after
    staying = {piece.source for piece in after.pieces if piece.name != CHIP}
    return Stage([one for stage in stages for one in stage.thrown if one.source in staying], after)


def _acts(
    stages: Sequence[Stage],
    before: Showing | None,
    surface: Surface,
    luck: Random,
    flick: Flick | None,
    tempo: Tempo,
) -> Iterator[Act]:
    for number, stage in enumerate(stages):
        if number and before:
            yield Hold(_HOLD, (), before)
        kept = _kept(before or stage.after, stage)
        if throw := _throw(stage, before, kept, surface, luck.getrandbits(32), flick, tempo):
            yield throw
        yield _glide(stage.after, throw, kept, luck, tempo)
        before, flick = stage.after, None


def _kept(before: Showing, stage: Stage) -> Kept | None:
    """The pieces of `before` that are not thrown in this stage, and are still there after it."""
    staying = set(stage.after.identities) - {None, *(piece.source for piece in stage.thrown)}
    if before is stage.after:  # a new roll, in which only held dice were there before
        staying -= {piece.source for piece in before.pieces}
    places = tuple(n for n, identity in enumerate(before.identities) if identity in staying)
    return Kept(before, places) if places else None


def _throw(
    stage: Stage,
    before: Showing | None,
    kept: Kept | None,
    surface: Surface,
    seed: int,
    flick: Flick | None,
    tempo: Tempo,
) -> Throw | None:
    """The stage's tumble, or None if it has no dice or too many to simulate."""
    if not stage.thrown or stage.thrown[0].name == CHIP:
        return None
    cast, blank = stage.after.cast, stage.after.blank
    bodies, tosses = [], []
    for piece, edge in zip(stage.thrown, throwing_edges(stage.thrown), strict=True):
        body = body_of(piece, cast, blank)
        bodies.append(body_of(replace(piece, value=None), cast) if body.flips else body)
        tosses.append(Toss(body.solid, 1 if body.flips else body.seat, edge))
    area = surface.floor(shelf=kept is not None)
    floor = floor_for(len(tosses), area.width / area.height)
    tumble = simulate(tosses, floor, seed, flick)
    if tumble is None:
        return None
    pacing, judged = Pacing(tumble, tempo), {piece.source: piece for piece in stage.after.pieces}
    marks = {
        place: glow_colour(stage.after, piece.side)
        for place, (piece, body) in enumerate(zip(stage.thrown, bodies, strict=True))
        if flares_on_landing(judged.get(piece.source, piece), body)
    }
    bells = [
        Impact(pacing.landings[place], 0.35, "chime" if colour == GOLD else "knell")
        for place, colour in marks.items()
    ]
    knocks = [replace(one, material=bodies[one.die].finish) for one in pacing.impacts]
    return Throw(
        pacing.duration, knocks + bells, stage.thrown, bodies, pacing, floor, kept, before, marks
    )


def _glide(
    after: Showing, throw: Throw | None, kept: Kept | None, luck: Random, tempo: Tempo
) -> Glide:
    """The move into rows. Pieces that are not yet on the felt fly in, one after another."""
    thrown = [piece.source for piece in throw.pieces] if throw else []
    present = {*thrown, *(kept.identities if kept else ())}
    pieces, axes = after.pieces, {}
    for place, piece in enumerate(pieces):
        if piece.source is not None and piece.source not in present:
            flips = body_of(piece, after.cast, after.blank).flips
            axes[place] = (1.0, 0.0, 0.0) if flips else tuple(luck.gauss() for _ in range(3))
    order = list(axes)
    luck.shuffle(order)
    spread = tempo.chip_spread if any(piece.name == CHIP for piece in pieces) else tempo.dice_spread
    delays = {place: spread * turn / len(order) for turn, place in enumerate(order)}
    entrances = {place: Entrance(delay, axes[place]) for place, delay in delays.items()}
    flight = tempo.entrance if entrances else tempo.glide
    finishes = [body_of(piece, after.cast, after.blank).finish for piece in pieces]
    landings = [
        Impact(delay + flight * 0.9, 0.4, "felt", material=finishes[place])
        for place, delay in delays.items()
    ]
    duration = flight + max(delays.values(), default=0)
    return Glide(duration, landings, after, throw, kept, entrances, flight)
