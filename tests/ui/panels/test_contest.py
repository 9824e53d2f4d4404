import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication

from dicetray.mechanics import Contest
from tests.campaign.evening import who
from tests.ui.seat import pixels


def names(seat):
    return [[piece.name for piece in row.pieces] for row in seat.proof.rows]


def first_dp(seat):
    return seat.button("First side's DP up").parent().field


def headline(seat):
    return [figure.text for figure in seat.face.odds.forecast.headline]


def test_a_new_contest_takes_three_taps_and_a_repeat_one(seat):
    seat.tap("First side's DP 5", "Second side's DP 10")
    assert names(seat) == [["d20", "d10"], ["d20", "d20"]]
    assert headline(seat) == ["31%", "69%"]
    seat.roll(20, 8, 10, 9)
    assert seat.taps == 3
    assert (seat.proof.verdict, seat.proof.reason) == (
        "Player wins · 2 successes",
        "28 against 19: a margin of 9",
    )
    chart = seat.gm.odds.chart
    assert [chart.shown[place].words for place in chart.marks] == ["Player by 2"]
    seat.roll()
    assert (seat.taps, seat.rolls) == (4, 2)


def test_swap_steppers_and_keys(seat):
    seat.key("X")
    assert (seat.check.dps, seat.check.names) == ((4, 11), ("GM", "Player"))
    seat.tap("First side's DP up", "Second side's DP down")
    seat.key("Q", "S", "S")
    assert seat.check.dps == (6, 8)


def test_a_typed_dp_counts_at_once_and_space_rolls_it(seat):
    seat.type(first_dp(seat), "21")
    assert names(seat)[0] == ["d20", "d20", "d20", "d2"]
    seat.key("Space")
    assert seat.campaign.shown().roll.check.a == 21


@pytest.mark.parametrize("typed", ["0", "150", "abc", "2.5", "-3"])
@pytest.mark.parametrize("then", ["Space", "Roll"])
def test_a_bad_dp_is_named_and_changes_nothing(seat, typed, then):
    field = first_dp(seat)
    seat.type(field, typed)
    (seat.key if then == "Space" else seat.tap)(then)
    assert "from 1 to 100" in seat.said and typed in seat.said
    assert (seat.check.a, field.text(), seat.rolls) == (11, "11", 0)


def test_nothing_gives_the_result_away_before_the_dice_stop(seat):
    seat.load(20, 20, 2, 1, 1)
    seat.key("Space")
    seat.wait(0.5)
    assert seat.rolls == 1 and seat.gm.tray.act.simulated
    assert (seat.gm.rolls.log.rowCount(), seat.gm.odds.chart.marks) == (0, {})
    assert "wins" not in seat.gm.tray.accessibleDescription()
    assert not any(button.text().startswith("Carry") for button in seat.buttons())


def test_the_verdict_arrives_within_two_seconds_of_the_clock(seat):
    seat.key("Space")
    seat.wait(2.0)
    assert seat.proof.verdict and not seat.controller.in_air


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda seat: seat.tap("Roll"),
        lambda seat: seat.key("Space"),
        lambda seat: seat.touch(seat.gm.tray),
        lambda seat: seat.tap("Old school"),
        lambda seat: seat.tap("First side's DP 3"),
        lambda seat: seat.window.resize(1100, 800),
        lambda seat: (seat.window.showMinimized(), seat.wait()),
    ],
)
def test_an_interruption_neither_loses_nor_doubles_a_roll(seat, interrupt):
    seat.load(20, 20, 2, 1, 1)
    seat.tap("Roll")
    interrupt(seat)
    seat.settle()
    assert not seat.controller.in_air and seat.gm.tray.act is None
    assert seat.rolls == seat.gm.rolls.log.rowCount() == 1
    assert seat.campaign.entry(1).outcome == "9"


def test_a_flick_throws_and_a_slow_drag_does_not(seat):
    seat.flick(QPoint(100, 100), QPoint(400, 200), seconds=2)
    assert seat.rolls == 0
    flicks = []
    seat.gm.tray.flicked.connect(flicks.append)
    for seconds in (0.05, 0.5):
        seat.flick(QPoint(100, 300), QPoint(100, 100), seconds)
        seat.wait()
    assert seat.rolls == 2
    assert flicks[0].direction == (0, 1) and flicks[0].strength > flicks[1].strength


@pytest.mark.parametrize(
    ("tie", "faces", "reason"),
    [
        ("Reroll", (7, 7, 9, 2), "10 against 3"),
        ("Toss a coin", (7, 7, 1), "the coin decides"),
    ],
)
def test_a_reroll_or_toss_is_a_throw_of_its_own(seat, tie, faces, reason):
    seat.set_up(Contest(1, 1, method="single"))
    seat.tap("House rules", tie, "Close")
    seat.load(*faces)
    seat.tap("Roll")
    throws = []
    while act := seat.gm.tray.act:
        throws += [act] if act.simulated and act not in throws else []
        seat.now += 0.1
        seat.gm.tray.advance()
    assert len(throws) == 2
    assert reason in seat.proof.reason


def test_successes_are_kept_while_others_roll_and_carried_once(seat):
    seat.add_players("Ada", "Bo")
    seat.tap("Ada")
    seat.roll(20, 8, 1, 10, 8)
    seat.tap("Bo")
    seat.roll(1, 1, 1, 20, 8)
    seat.tap("Ada")
    assert seat.proof.rows[0].detail.split()[-3:] == ["3", "successes", "lapse"]
    seat.tap("Carry +3")
    assert seat.proof.rows[0].detail.startswith("11 + carried 3")
    seat.roll(1, 1, 1, 20, 8)
    assert seat.campaign.shown().roll.check.a == 14
    assert (seat.in_hand("Ada"), seat.check.a) == (0, 11)


def test_slow_odds_come_from_the_worker_and_stale_ones_are_dropped(seat):
    seat.set_up(Contest(90, 90, method="pools"))
    assert seat.gm.odds.forecast is None and "Working" in seat.gm.odds.message
    seat.set_up(Contest(40, 35, method="pools"))
    seat.until(lambda: seat.gm.odds.forecast)
    assert seat.gm.odds.forecast.odds == Contest(40, 35, method="pools").odds()


def test_at_least_and_a_tapped_bar(seat):
    chart = seat.gm.odds.chart
    seat.tap("Exactly")
    seat.until(lambda: not chart.gliding)
    assert chart.shown[8].words == "Player by 1"
    seat.touch(chart.viewport(), chart.slots.wholes[8].center().toPoint())
    assert seat.gm.odds._reading.endswith("1 or more 77%")


def test_the_bars_are_painted_in_their_sides_colours(seat):
    seat.settings(instant=True)
    share = []
    for a, b in ((20, 1), (1, 20)):
        seat.set_up(Contest(a, b))
        picture = pixels(seat.gm.odds.chart)
        ivory, garnet = (
            (picture == rgb).all(axis=2).sum() for rgb in ((245, 236, 215), (176, 18, 41))
        )
        share.append(ivory / (ivory + garnet))
    assert share[0] > 0.9 and share[1] < 0.1


def test_a_past_roll_can_be_seen_copied_and_struck(seat):
    seat.roll(20, 8, 1, 10, 8)
    seat.tap("Old school")
    seat.roll()
    seat.pick_row(1)
    assert seat.proof.reason == "29 against 18: a margin of 11"
    assert seat.gm.odds.rolled == 3
    seat.tap("Copy")
    assert "Player wins · 3 successes" in QApplication.clipboard().text()
    seat.tap("Strike")
    assert seat.campaign.entry(1).struck and seat.gm.tray.showing.struck and seat.rolls == 2


def test_a_kept_roll_comes_back_in_one_tap_from_any_game(seat):
    seat.add_players("Ada")
    seat.tap(*["First side's DP down"] * 4, "More rolls", "Keep this roll", "Ada")
    seat.type(seat.window.sheet.name, "Sword")
    seat.tap("Keep", "First side's DP up", "Old school", "Sword")
    assert (seat.check.dps, seat.check.names) == ((7, 4), ("Ada", "GM"))


def test_an_edited_kept_roll_is_no_longer_logged_as_its_players(seat):
    seat.add_players("Ada")
    seat.tap("Dice", "d8", "Keep", "Ada", "Keep", "Back", "Dice")
    seat.touch(seat.gm.controls.panel.shortcuts.buttons["d8", who(seat.campaign, "Ada")])
    seat.roll()
    seat.tap("d6")
    seat.roll()
    assert [seat.campaign.entry(number).who for number in (1, 2)] == ["Ada", ""]


def test_with_instant_dice_a_repeated_result_still_looks_new(seat):
    seat.tap("Menu", "Settings", "Instant", "Close")
    pictures = []
    for _ in range(2):
        seat.load(5, 5, 1, 5, 5)
        seat.tap("Roll")
        assert not seat.controller.in_air
        pictures.append(pixels(seat.gm.tray))
        seat.until(lambda: not seat.gm.tray._flash.isActive())
        pictures.append(pixels(seat.gm.tray))
    assert (pictures[1] != pictures[2]).any(axis=2).sum() > 5000


def test_no_timer_runs_at_rest(seat):
    seat.roll()
    seat.until(lambda: not seat.controller.odds.busy)
    seat.controller.rest()
    timers = seat.window.findChildren(QTimer) + seat.controller.findChildren(QTimer)
    assert timers and not any(timer.isActive() for timer in timers)


def test_a_seed_shows_a_badge(sit):
    plain, seeded = (pixels(sit(seed=seed).gm.tray)[:20] for seed in (None, 0))
    gold = [(picture == (255, 215, 110)).all(axis=2).sum() for picture in (plain, seeded)]
    assert gold[0] == 0 and gold[1] > 500
