"""Taps and throws in a fight, in every shipped game, with the full-size sheets."""

import time
from random import Random

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.commands.fighting import NewRound
from dicetray.campaign.commands.setting_up import PickGame
from dicetray.campaign.games import shipped_keys
from dicetray.ui.widgets.button import Button
from tests.benchmarks.measure import milliseconds, real_window, report
from tests.benchmarks.window import idle, painted, report_taps
from tests.ui.seat import PARTIES

TAPS = 150
# These open sheets or other screens, and are timed at a crowded table.
NOT_TAPPED = ("More", "Hand", "Parties", "Dungeons", "House rules", "Enter dice", "Several")


def bring_party(controller, key):
    party = "donjon" if key == "donjon" else "old-school"
    (characters,) = PARTIES.glob(f"{party}.*")
    controller.send(PickGame(key))
    controller.send(AddCharacters(read_characters(characters.read_text("utf-8"))))
    for foe in read_characters((PARTIES / f"{party}-foes.txt").read_text("utf-8")):
        controller.send(AddCharacters((foe,), foes=True))
    controller.send(NewRound())
    controller.land()


def taps(window, luck):
    """Random taps on people, rolls, inputs, the card and Next, with a roll now and then."""
    gm, times = window.gm, []
    while len(times) < TAPS:
        buttons = [
            one
            for part in (gm.controls.game, gm.card.numbers)
            for one in part.findChildren(Button)
            if one.isVisible()
            and one.isEnabled()
            and not one.accessibleName().startswith(NOT_TAPPED)
        ]
        taken = milliseconds(painted, luck.choice([*buttons, *[gm.fight.next] * 3]).click)
        if not (window.sheet or window.controller.in_air):
            times.append(taken)
        if window.sheet:
            window.sheet.dismiss()
        if luck.random() < 0.1:
            gm.controls.roll.click()
        window.controller.land()
        idle(0.02)
    return times


def verdicts(window):
    """Seconds from Roll to the painted verdict, for the next ten actions."""
    gm, controller = window.gm, window.controller
    for _ in range(10):
        gm.fight.next.click()
        controller.land()
        idle(0.2)
        pressed = time.perf_counter()
        gm.controls.roll.click()
        while controller.in_air:
            idle(0.002)
        painted(lambda: None)
        yield time.perf_counter() - pressed


def run():
    for key in shipped_keys():
        with real_window() as window:
            bring_party(window.controller, key)
            if key in ("donjon", "old-school"):
                report(
                    f"Roll to verdict in a fight, slowest, `{key}`",
                    max(verdicts(window)),
                    " s",
                    1.2,
                )
            report_taps(f"`{key}`", taps(window, Random(1)))
