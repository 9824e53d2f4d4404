import re
from datetime import datetime

from PySide6.QtWidgets import QApplication

from dicetray.campaign.commands.characters import VeilAll


def test_the_log_is_by_night_is_filtered_and_leads_to_a_recap(seat):
    seat.cast()
    seat.settings(players_screen="window")
    for day, name in ((1, "Elf"), (8, "Dwarf"), (8, "Elf")):
        seat.campaign.clock = lambda day=day: datetime(2030, 2, day).astimezone()
        seat.tap(name)
        seat.roll()

    def listed():
        names = (one.accessibleName() for one in seat.buttons())
        return [
            name.split()[-3] if name.startswith("Recap") else name.split()[0]
            for name in names
            if re.match(r"Recap|\w+ rolls against", name)
        ]

    seat.tap("Log")
    assert listed() == ["8", "Elf", "Dwarf", "1", "Elf"]
    seat.tap("Dwarf")
    assert listed() == ["8", "Dwarf"]
    seat.tap("Recap of Friday 8 February 2030", "Show the players", "Earlier", "Copy as text")
    tv = seat.window.second.screen
    assert (
        QApplication.clipboard().text().startswith("Friday 1 February 2030 · 1 roll\nWho came: Elf")
    )
    assert (
        tv.recap_card.isVisible()
        and tv.recap_card.accessibleDescription() == QApplication.clipboard().text()
    )
    seat.tap("Close")
    assert tv.tray.isVisible()


def test_only_the_gms_own_screen_has_the_odds_against_veiled_foes(seat):
    seat.cast()
    seat.send(VeilAll(True))
    seat.settings(players_screen="window")
    seat.roll()
    seat.tap("Log")
    seat.touch(next(one for one in seat.buttons() if one.accessibleName().startswith("Recap")))
    seat.tap("Show the players", "Copy as text")
    theirs = seat.window.second.screen.recap_card.recap.text()
    assert "expected" in seat.window.sheet.card.recap.text() and "expected" not in theirs
    assert QApplication.clipboard().text() == theirs
