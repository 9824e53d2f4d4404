"""The sheets that need more than a `Link`: the log, the menu, the campaigns and the settings."""

from collections.abc import Callable

from msgspec import Struct

from dicetray.campaign.nights.night import night_of
from dicetray.campaign.view import RollView
from dicetray.ui.app.campaign_files import CampaignFiles
from dicetray.ui.app.second_screen import SecondScreen
from dicetray.ui.controller import Controller
from dicetray.ui.link import Link
from dicetray.ui.log.log_sheet import LogSheet, LogSource
from dicetray.ui.sheets.campaigns import CampaignsSheet
from dicetray.ui.sheets.menu import MenuSheet
from dicetray.ui.sheets.settings import SettingsSheet
from dicetray.ui.system.wake_lock import WakeLock
from dicetray.ui.tray.painters.choice import PainterChoice


class WindowSheets(Struct, frozen=True):
    """Opens each of those sheets, with the parts of the window that it works on."""

    link: Link
    controller: Controller
    files: CampaignFiles
    painter: PainterChoice
    awake: WakeLock
    second_screen: Callable[[], SecondScreen]
    listed_roll: Callable[[int], RollView | None]
    toggle_full_screen: Callable[[], None]

    def open_log(self) -> None:
        store, second = self.controller.campaign.store, self.second_screen()
        source = LogSource(
            store.search,
            self.listed_roll,
            lambda number: night_of(number, store.ids, store.entries),
            self.controller.odds,
            second.show_recap if second.is_open else None,
        )
        LogSheet(self.link, source).open()

    def open_menu(self) -> None:
        others = {"Campaigns": self.open_campaigns, "Settings": self.open_settings}
        MenuSheet(self.link, others).open()

    def open_campaigns(self) -> None:
        CampaignsSheet(self.link, self.files).open()

    def open_settings(self) -> None:
        SettingsSheet(
            self.link,
            self.files,
            self.toggle_full_screen,
            self.second_screen().swap,
            lambda: self.painter.in_use,
            self.awake,
        ).open()
