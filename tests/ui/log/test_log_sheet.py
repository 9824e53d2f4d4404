import re
from datetime import datetime

from PySide6.QtWidgets import QApplication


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
