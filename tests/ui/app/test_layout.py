import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtWidgets import QLabel, QLineEdit

from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.exploring import SetDungeons
from dicetray.campaign.commands.fighting import Join, NewRound
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.kept import KeepRoll
from dicetray.campaign.commands.setting_up import NameSide, PickRoll, SetHouseRule, SetRequest
from dicetray.campaign.commands.tables import KeepTable
from dicetray.campaign.request import dice_request, table_request
from dicetray.ui.sheets.help import PAGES
from dicetray.ui.sheets.keys import KEYS
from dicetray.ui.style.theme import THEMES
from dicetray.ui.widgets.button import Button
from tests.campaign.evening import who
from tests.ui.layout import assert_fits
from tests.ui.seat import pixels

AWKWARD = ["<b>x</b>", "=1+1", "'; --", "🎲 & co", "שלום עולם", "W" * 500]


# A request for each panel, and for each kind of input.
SET_UPS = [
    SetRequest(dice_request("4d6kh3")),
    SetRequest(table_request(AWKWARD[-1])),
    *(PickRoll(roll, "old-school") for roll in ("Attack", "Skill", "Portal")),
    *(PickRoll(roll, "donjon") for roll in ("Initiative", "Test")),
]


def crowd(seat):
    seat.settings(instant=True)
    for name in AWKWARD:
        seat.send(AddCharacter(name))
        seat.send(KeepRoll(name, who(seat.campaign, name)))
    seat.send(NameSide(False, AWKWARD[-1]), Join("Orcs", 9), NewRound())
    seat.send(KeepTable(AWKWARD[-1], "d4\n1-3 " + "W " * 500 + "\n4 2d4 rats"))
    seat.send(SetDungeons(tuple(AWKWARD)))


@pytest.mark.parametrize("size", [(960, 468), (600, 1024), (1080, 1920), (3840, 2160)])
def test_nothing_is_clipped_overlapped_or_too_small_to_tap(sit, size):
    seat = sit(size=size)
    crowd(seat)
    for set_up in SET_UPS:
        seat.send(set_up)
        seat.settle()
        assert_fits(seat)
        seat.key("Return")
        assert_fits(seat)
        scene = seat.gm.tray.resting
        assert scene.placed
        for _, _, pose in scene.placed:
            reach = 0.8 * pose.radius
            assert scene.felt.inset(reach, reach, reach, reach).contains(pose.x, pose.y)
    for key in ("Ctrl+P", "Ctrl+F", "Ctrl+T", "Ctrl+L", "Ctrl+,", "Ctrl+S", "H"):
        seat.key(key)
        assert seat.window.sheet
        assert_fits(seat)
        seat.key("Esc")
    seat.send(HandOverTo(AWKWARD[-1], AWKWARD[-1]))
    for _ in range(2):
        seat.tap("Turn")
        assert_fits(seat)
    assert seat.window.size().toTuple() == size


@pytest.mark.parametrize(
    ("before", "after", "sheet"),
    [((3840, 2160), (1024, 600), "?"), ((1280, 720), (1920, 1080), "H")],
)
def test_a_resized_window_is_laid_out_as_a_fresh_one(sit, before, after, sheet):
    def places(seat):
        seat.settle()
        layer = seat.window.sheet or seat.face
        parts = [one for kind in (Button, QLineEdit, QLabel) for one in layer.findChildren(kind)]
        return [
            (one.text(), one.mapTo(layer, QPoint()), one.size(), one.font().pixelSize())
            for one in parts
            if one.isVisibleTo(layer)
        ]

    def layouts(size):
        seat = sit(size=size)
        for set_up in SET_UPS:
            seat.send(set_up)
            seat.settle()
        seat.key(sheet)
        seat.window.resize(*after)
        found = [places(seat)]
        seat.key("Esc")
        for set_up in reversed(SET_UPS):
            seat.send(set_up)
            found.append(places(seat))
        return found

    assert layouts(before) == layouts(after)


def test_names_stay_plain_text(seat):
    seat.add_players(*AWKWARD)
    seat.tap("<b>x</b>", "Second side's DP: the card", "Someone else", "🎲 & co")
    assert seat.button("🎲 & co").shortcut().isEmpty()
    seat.roll(20, 20, 2, 1, 1)
    assert seat.proof.verdict.startswith("<b>x</b> wins")
    seat.tap("Hand over")
    assert seat.face.name.text() == "<b>x</b>"
    labels = seat.window.findChildren(QLabel) + seat.face.findChildren(QLabel)
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_every_key_of_a_button_is_on_the_sheet(seat):
    seat.roll()
    for set_up in SET_UPS:
        seat.send(set_up)
    seat.tap("Hand over", "Hand over")
    buttons = seat.window.findChildren(Button) + seat.face.findChildren(Button)
    listed = {key for group in KEYS.values() for keys in group for key in keys.split()}
    assert {button.key for button in buttons} - {""} <= listed


def test_tab_and_return_work_the_controls_and_stay_inside_a_sheet(seat):
    seat.key("Ctrl+,")
    for _ in range(30):
        seat.key("Tab")
        focused = seat.window.focusWidget()
        assert seat.window.sheet.isAncestorOf(focused)
        if focused.text() == "Mute" and seat.state.settings.sound:
            seat.key("Return")
    assert not seat.state.settings.sound


def test_the_manual_opens_on_f1_with_every_page(seat):
    seat.key("F1")
    for label in PAGES.values():
        seat.tap(label)
        assert len(seat.window.sheet.browser.toPlainText()) > 500
    seat.window.sheet.browser.anchorClicked.emit(QUrl("storage.md"))
    assert seat.window.sheet.browser.toPlainText().startswith("Storage")


def test_full_screen_keeps_the_screen_awake(seat, monkeypatch):
    held = []
    monkeypatch.setattr("dicetray.ui.system.wake_lock._hold", held.append)
    seat.key("F11")
    seat.until(lambda: held)
    assert seat.window.isFullScreen() and not held[0].is_set()
    seat.key("F11")
    assert held[0].is_set()


def test_a_change_of_theme_leaves_nothing_of_the_old_one(seat):
    for theme, card in (("dark", [28, 33, 36]), ("light", [255, 255, 255])):
        seat.settings(theme=theme)
        assert pixels(seat.gm.odds.chart)[1, 1].tolist() == card


def contrast(one, other):
    def luminance(colour):
        parts = [int(colour[n : n + 2], 16) / 255 for n in (1, 3, 5)]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    low, high = sorted(map(luminance, (one, other)))
    return high / low


@pytest.mark.parametrize(("name", "least"), [("dark", 4.5), ("light", 6.5)])
def test_text_stands_out_from_its_ground(name, least):
    theme = THEMES[name]
    for ink in (theme.ink, theme.muted, theme.accent, theme.warning):
        assert min(contrast(ink, theme.ground), contrast(ink, theme.card)) >= least
    assert contrast(theme.on_accent, theme.accent) >= least


@pytest.mark.parametrize("size", [(600, 460), (960, 460), (600, 610)])
def test_the_smallest_window_still_throws(sit, size):
    seat = sit(size=size)
    crowd(seat)
    seat.settings(instant=False)
    seat.send(SetHouseRule("donjon", "draw", "bowl-100"))
    for set_up in SET_UPS:
        seat.send(set_up)
        seat.key("Return")
        while seat.controller.in_air:
            seat.wait(0.5)
        assert seat.proof.verdict and seat.gm.tray.height() > 60


@pytest.mark.parametrize("words", ["Bonus dice", "Hand over", "People", "Tables"])
def test_a_sheet_opens_beside_its_button(sit, words):
    seat = sit(size=(1920, 1080))
    at = seat.point(seat.button(words))
    seat.tap(words)
    card = seat.window.sheet._card.geometry()
    assert card.left() <= at.x() <= card.right() and not card.contains(at)
    assert min(abs(at.y() - card.top()), abs(at.y() - card.bottom())) < 100
