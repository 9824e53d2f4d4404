"""Where a proof's rows lie on the felt, with the pieces as large as they can be."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import ceil, log
from typing import NamedTuple

from msgspec import Struct

from dicetray.mechanics.proof import BONUS, Row
from dicetray.ui.tray.surface import Box, Measure

NAME_SIZE, DETAIL_SIZE = 1.45, 0.88  # in ems
_LARGEST, _STEP = 4.7, 1.07


class Block(Struct, frozen=True):
    """One row of a proof."""

    label: Box
    centres: list[tuple[float, float]]
    total: Box


class Lineup(Struct, frozen=True):
    """The size of the pieces, and a block for each row."""

    radius: float
    reach: float  # from a piece's centre to the edge of its place
    pitch: float  # from one piece to the next
    sign_width: float  # the extra room before a row's only sign
    total_size: float
    beside: bool  # whether labels are beside the pieces, or above them
    blocks: list[Block]


class _Plan(NamedTuple):
    """One way of breaking the rows into columns and lines."""

    radius: float
    columns: int
    beside: bool
    per_line: int
    lines: list[int]  # in each band of blocks


def without_needless_captions(rows: Sequence[Row]) -> list[Row]:
    """The rows with each run of like dice captioned once, or never if all the dice are alike."""
    mixed = len({piece.name for row in rows for piece in row.pieces} - {BONUS}) > 1
    tidied = []
    for row in rows:
        pieces = list(row.pieces)
        for place, piece in enumerate(pieces):
            repeated = place and pieces[place - 1].name == piece.name
            if piece.caption == piece.name and (repeated or not mixed):
                pieces[place] = replace(piece, caption="")
        tidied.append(replace(row, pieces=tuple(pieces)))
    return tidied


def has_facing_pairs(rows: Sequence[Row]) -> bool:
    """Whether these are the two hands of one contest, with tied dice to be linked across them."""
    tied = [[piece.side for piece in row.pieces if piece.mark == "tied"] for row in rows]
    return len(rows) == 2 and all(len(set(sides)) == 1 for sides in tied)


def line_up(rows: Sequence[Row], area: Box, em: float, measure: Measure) -> Lineup:
    """Lay the rows out in the area, with the pieces as large as they can be."""
    pieces = [piece for row in rows for piece in row.pieces]
    cubes = all(piece.name == "d6" for piece in pieces)
    side = 1.75 if cubes else 2.15  # in radii
    # One sign in a row, such as the "v" between two hands, has a gap to itself.
    signs = max((sum(bool(piece.lead) for piece in row.pieces) for row in rows), default=0)
    across, sign_gap = side + 0.55 * (signs > 1), 0.9 * (signs == 1)
    down = side + 0.4 * any(piece.caption for piece in pieces)
    tied = has_facing_pairs(rows)
    # A label above the lower side would lie across the links of tied pairs.
    placings = (True,) if tied else (True, False)
    label = min(max((_label_width(row, em, measure) for row in rows), default=0), area.width / 3)
    total_size = (1.9 if len(rows) > 3 else 2.7 if len(rows) > 1 else 4.2) * em
    total = max((measure(row.total, total_size, "display") for row in rows), default=0)
    total = min(total + 0.7 * em, area.width / 3.4) if total else 0
    header, gap = (1.7 * em if label else 0), (0.7 if len(rows) < 4 else 0.3) * em
    counts = [max(1, len(row.pieces)) for row in rows] or [1]

    def plans() -> list[_Plan]:
        found, longest = [], max(counts)
        lengths = {ceil(longest / lines) for lines in range(1, 21)}
        for columns, beside in product(range(1, max(1, len(rows) // 2) + 1)[:8], placings):
            width = area.width / columns - total - label * beside - em * (columns > 1)
            bands = [max(counts[n : n + columns]) for n in range(0, len(counts), columns)]
            height = area.height - gap * (len(bands) - 1) - header * len(bands) * (not beside)
            for per_line in lengths:
                lines = [ceil(count / per_line) for count in bands]
                radius = min(
                    width / (per_line * across + sign_gap),
                    height / sum(lines) / down,
                    _LARGEST * em,
                )
                found.append(_Plan(max(radius, 2), columns, beside, per_line, lines))
        return found

    # An unbroken line with its name beside it reads best, so it may be somewhat smaller.
    plan = max(
        plans(),
        key=lambda plan: plan.radius * (1.3 if max(plan.lines) == 1 else 1) * (1 + plan.beside / 8),
    )
    # Sizes come in steps, so that the kept pictures of the dice serve many set-ups.
    plan = plan._replace(
        radius=_LARGEST * em / _STEP ** ceil(log(_LARGEST * em / plan.radius, _STEP))
    )
    pitch, step, reach = plan.radius * across, plan.radius * down, plan.radius * side / 2
    left_part, top_part = (label, 0.0) if plan.beside else (0.0, header)
    sign_width = plan.radius * sign_gap
    pieces_width = plan.per_line * pitch + sign_width
    width = left_part + pieces_width + total
    spare = area.height - sum(plan.lines) * step - top_part * len(plan.lines)
    gap = min(spare / max(1, len(plan.lines) - 1), gap + 0.3 * plan.radius)
    top = area.top + (spare - gap * (len(plan.lines) - 1)) / 2
    share = area.width / plan.columns

    blocks = []
    for place, row in enumerate(rows):
        band, column = divmod(place, plan.columns)
        y = top + sum(plan.lines[:band]) * step + band * (gap + top_part) + top_part
        x = area.left + column * share + (share - width) / 2 + left_part
        lines = plan.lines[band]
        # Tied pairs face each other, so the upper side's lines run upwards.
        upwards = place == 0 and tied
        centres = []
        for index in range(len(row.pieces)):
            line, along = divmod(index, plan.per_line)
            shift = sign_width * any(one.lead for one in row.pieces[index - along : index + 1])
            line = lines - 1 - line if upwards else line
            centres.append((x + shift + (along + 0.5) * pitch, y + line * step + reach))
        height = (lines - 1) * step + 2 * reach
        if plan.beside:
            named = Box(x - label, y, label - 0.6 * em, height)
        else:
            named = Box(x, y - header, area.left + (column + 1) * share - x, header)
        blocks.append(Block(named, centres, Box(x + pieces_width, y, total, height)))
    return Lineup(plan.radius, reach, pitch, sign_width, total_size, plan.beside, blocks)


def _label_width(row: Row, em: float, measure: Measure) -> float:
    if not row.label:
        return 0
    name = measure(row.label, NAME_SIZE * em, "display")
    return min(max(name, measure(row.detail, DETAIL_SIZE * em, "text")), 8.5 * em) + 0.9 * em
