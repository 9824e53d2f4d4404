"""Taps at a large table: 60 characters, 5,000 ledger lines and 200 kept rolls."""

from statistics import median

from dicetray.campaign.change import EVERYTHING
from dicetray.campaign.commands.characters import AddCharacter
from dicetray.campaign.commands.kept import KeepRoll
from dicetray.campaign.ledger import Ledger, Line
from dicetray.ui.widgets.button import Button
from tests.benchmarks.measure import milliseconds, real_window, report
from tests.benchmarks.window import idle, painted
from tests.campaign.evening import do, force

ROUTES = (
    ("Old school", "The dungeon", "Character 0", "1", "Spend"),
    ("Menu", "Dungeon", "Ledger", "Next page", "Previous", "Take back", "Close"),
    ("Donjon", "More rolls", "Next page", "Forget", "Keep this roll", "Character 1", "Close"),
    ("People", "Here", "Away", "Next page", "Close"),
    ("More: Players", "Character 40", "Roll 40", "Attack", "Test", "Character 2"),
    ("More rolls", "Hand over with stakes", "Character 2", "Close"),
    ("Initiative", "Parties", "Add a party", "Close", "Dice", "Menu", "Settings", "Close"),
)


def fill(campaign):
    do(campaign, *(AddCharacter(f"Character {n}") for n in range(60)))
    people = tuple(one.id for one in campaign.state.characters.roster())
    lines = [
        Line(people[: 60 - n % 7], 10, 60 - n % 7, 10)
        if n % 2 == 0
        else Line((people[n % 50],), -1)
        for n in range(5000)
    ]
    force(campaign, ledger=Ledger(tuple(lines)))
    do(campaign, *(KeepRoll(f"Roll {n}", people[n % 60]) for n in range(200)))


def button(window, words):
    layer = window.sheet or window.face
    found = (one for one in layer.findChildren(Button) if one.isVisible())
    return next(one for one in found if words in (one.text(), one.accessibleName()))


def run():
    with real_window() as window:
        fill(window.controller.campaign)
        window.refresh(EVERYTHING)
        times = {}
        for _ in range(3):
            for number, route in enumerate(ROUTES):
                for place, words in enumerate(route):
                    idle(0.05)
                    taken = milliseconds(painted, button(window, words).click)
                    times.setdefault((number, place, words), []).append(taken)
        slowest = max(times, key=lambda tap: max(times[tap]))
        usual = median(taken for tap in times.values() for taken in tap)
        beside = f"{slowest[2]}; median {usual:.0f} ms"
        report("The slowest tap at a crowded table", max(times[slowest]), " ms", 50, beside)
