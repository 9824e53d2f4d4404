"""What dice look like, by their pixels. `test_shaded.py` runs all this for the shaded painter."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from dicetray.campaign.view import Tint
from dicetray.mechanics import Die
from dicetray.mechanics.proof import Piece
from dicetray.physics.solids import solid
from dicetray.ui.style.side_colours import GARNET, IVORY, PLAYER_COLOURS, side_colours
from dicetray.ui.style.theme import THEMES
from dicetray.ui.tray.bodies import body_of
from dicetray.ui.tray.painters.plain.dice import dull_colour
from dicetray.ui.tray.painters.plain.engraving import ink_on, inlay
from dicetray.ui.tray.painters.plain.mesh import mesh_of
from dicetray.ui.tray.pose import VIEW, Pose, upright, waiting_rotation

SOLIDS = ["d4", "d6", "d8", "d10", "d12", "d20"]
DICE = [*SOLIDS, "d1", "d2", "d3", "dF", "d10-tens", "d10-units", "d7"]
CAST = side_colours({})


def rgba(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(int)


def picture(draw, body, rotation=None, ground=THEMES["dark"].felt, ratio=1):
    image = QImage(140 * ratio, 140 * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(ground))
    pose = Pose(70, 70, 50, upright(body) if rotation is None else rotation, bold=1.12)
    with QPainter(image) as painter:
        draw(painter, [(body, pose)], still=True)
    return rgba(image)


def grey(draw, piece, cast=CAST, **how):
    return picture(draw, body_of(piece, cast), **how)[..., :3] @ (0.3, 0.59, 0.11)


def outline(draw, piece, **how):
    return picture(draw, body_of(piece, CAST), ground="transparent", **how)[..., 3] > 240


@pytest.mark.parametrize("name", DICE)
def test_each_face_shows_its_own_value(draw, name):
    faces = set(Die(name).faces)
    for face in faces:
        body = body_of(Piece(name, "a", face), CAST)
        assert int(body.arts[body.seat].text) == face
    assert len({grey(draw, Piece(name, "a", face)).tobytes() for face in faces}) == len(faces)


@pytest.mark.parametrize("name", ["d6", "d8", "d12", "d20"])
def test_the_ink_on_top_is_more_like_its_own_value_than_any_other(draw, name):
    bodies = [body_of(Piece(name, "a", face), CAST) for face in Die(name).faces]
    side = 2 * round(mesh_of(name).art_size * 50 * (1.05 if name == "d6" else 1.18))
    stencils = [rgba(inlay(body.arts[body.seat], "white", side))[..., 3].ravel() for body in bodies]
    middle = slice(70 - side // 2, 70 + side // 2)
    for place, body in enumerate(bodies):
        face_on = VIEW.T @ solid(name).seats[body.seat]
        ink = picture(draw, body, face_on)[middle, middle, 1].ravel() < 90
        assert np.argmax([np.corrcoef(ink, stencil)[0, 1] for stencil in stencils]) == place


def test_the_marker_and_the_sides_differ_in_greyscale(draw):
    greys = [grey(draw, Piece(name, side, 2)) for name in ("d2", "d6") for side in "ab"]
    for one, other in combinations(greys, 2):
        assert (abs(one - other) > 50).sum() > 900


def test_each_solid_has_an_outline_of_its_own(draw):
    outlines = {name: outline(draw, Piece(name, "a", 3)) for name in SOLIDS}
    for (first, one), (second, other) in combinations(outlines.items(), 2):
        least = 0.06 if (first, second) == ("d12", "d20") else 0.15  # both are nearly balls
        assert (one ^ other).sum() / (one | other).sum() > least, (first, second)


@pytest.mark.parametrize("side", "ab")
def test_the_two_dice_of_a_percentile_pair_differ(draw, side):
    tens, units = (grey(draw, Piece(name, side, 0)) for name in ("d10-tens", "d10-units"))
    assert abs(np.median(tens[50:90, 50:90]) - np.median(units[50:90, 50:90])) > 80


def test_any_light_side_outshines_any_dark_one_and_none_sinks_into_the_felt(draw):
    felt, lightness = QColor(THEMES["dark"].felt).getRgb()[:3], {"a": [], "b": []}
    for number in range(len(PLAYER_COLOURS)):
        for side, found in lightness.items():
            contest = side_colours(dict.fromkeys("ab", Tint(True, number)))
            body = body_of(Piece("d6", side, 1), contest, True)
            colour = picture(draw, body)[45:85, 45:85, :3].mean(axis=(0, 1))
            found.append(colour @ (0.3, 0.59, 0.11))
            assert np.linalg.norm(colour - felt) > 50, (number, side)
    assert min(lightness["a"]) > max(lightness["b"]) + 30


@pytest.mark.parametrize("name", SOLIDS)
def test_a_waiting_die_is_like_neither_a_result_nor_a_blank(draw, name):
    body = body_of(Piece(name, "a"), CAST)
    waiting = picture(draw, body, waiting_rotation(body, 0.2))
    for other in (body, body_of(Piece(name, "a"), CAST, blank=True)):
        assert (abs(waiting - picture(draw, other)).max(axis=2) > 50).sum() > 900


def test_a_dense_screen_gets_the_same_die_in_more_pixels(draw):
    coarse, fine = (outline(draw, Piece("d8", "a", 3), ratio=ratio) for ratio in (1, 2))
    assert coarse.sum() > 3000 and (coarse ^ fine[::2, ::2]).sum() < 200


@pytest.mark.parametrize("colour", [IVORY, GARNET, *PLAYER_COLOURS.values()])
def test_a_dim_die_keeps_the_ink_of_a_bright_one(colour):
    dull = dull_colour(colour)
    assert dull != colour and ink_on(dull) == ink_on(colour)
