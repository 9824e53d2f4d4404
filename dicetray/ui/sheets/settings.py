"""The sheet of settings, which also has the buttons for the campaign's files."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Final

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.commands.setting_up import ChangeSettings
from dicetray.campaign.state import Settings
from dicetray.ui.link import Link
from dicetray.ui.sheets.files import FileButtons, Files
from dicetray.ui.sheets.sheet import Sheet, heading, note
from dicetray.ui.system.monitors import spare_monitors
from dicetray.ui.system.wake_lock import WakeLock
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row
from dicetray.ui.widgets.pickers import OneOf

_PAINTERS: Final = ("auto", "shaded", "plain")


class SettingsSheet(Sheet):
    """The settings, each of which takes effect at once."""

    WIDTH = 38
    SHOWS = Part.SETTINGS

    def __init__(
        self,
        link: Link,
        files: Files,
        toggle_full_screen: Callable[[], None],
        swap_screens: Callable[[], None],
        painter: Callable[[], str],
        awake: WakeLock,
    ) -> None:
        super().__init__(link, "Settings")
        self._files, self._toggle_full_screen = files, toggle_full_screen
        self._painter = painter  # says which is in use
        self._swap_screens, self._awake = swap_screens, awake

    def body(self) -> list[QWidget]:
        link, folder, now = self.link, self._files.folder, self.link.state().settings
        name = self._files.campaigns().get(folder, "") if folder else ""
        return [
            self._setting_row(
                "Theme", {"Dark": replace(now, theme="dark"), "Light": replace(now, theme="light")}
            ),
            self._setting_row(
                "Dice",
                {"Tumble": replace(now, instant=False), "Instant": replace(now, instant=True)},
            ),
            self._setting_row(
                f"Painter (now {self._painter()})",
                {name.title(): replace(now, painter=name) for name in _PAINTERS},
            ),
            self._setting_row(
                "Sound", {"Clatter": replace(now, sound=True), "Mute": replace(now, sound=False)}
            ),
            *self._players_screen_rows(now),
            heading(f"The campaign: {name}" if name else "The campaign"),
            FileButtons(link, self._files),
            note(f"Kept in {folder}" if folder else "Nothing is being kept."),
            heading("This screen"),
            *([note(self._awake.trouble)] if self._awake.trouble else []),
            Flow(Button("Full screen", self.then_close(self._toggle_full_screen))),
        ]

    def _players_screen_rows(self, now: Settings) -> list[QWidget]:
        # PySide would end the monitor's wrapper with this sheet, if the sheet itself were asked.
        spare = [one.name() for one in spare_monitors(self.window())]
        names = dict.fromkeys(("", *spare, "window", now.players_screen))
        labels = {"": "Off", "window": "In a window"}
        places = {labels.get(name, name): replace(now, players_screen=name) for name in names}
        rows = [self._setting_row("Players' screen", places)]
        if now.players_screen:
            margins = {
                f"{share}%" if share else "None": replace(now, margin=share) for share in (0, 3, 6)
            }
            rows.append(self._setting_row("Margin, if it crops", margins))
            lies = {"Upright": replace(now, flat=False), "Flat": replace(now, flat=True)}
            rows.append(self._setting_row("It stands or lies", lies))
            swap = Button("Swap screens", self.then_close(self._swap_screens), ems=12)
            rows.append(row(Label("If it is on your monitor"), swap))
        return rows

    def _setting_row(self, label: str, choices: Mapping[str, Settings]) -> QWidget:
        """A row of choices, each with the settings that it would make."""
        labels = {settings: words for words, settings in choices.items()}
        choice = OneOf(labels, lambda settings: self.link.send(ChangeSettings(settings)))
        for button in choice.buttons.values():
            button.ems = 6
        return row(Label(label), choice.display(self.link.state().settings))
