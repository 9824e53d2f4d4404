"""Compare mode's controls."""

from dicetray.ui.modes.contest import ContestPanel
from dicetray.ui.modes.panel import Page
from dicetray.ui.odds_source import OddsSource


class ComparePanel(ContestPanel):
    """A contest's controls, under the charts that compare its methods."""

    _page: Page | None = None

    def page(self, source: OddsSource) -> Page:
        from dicetray.ui.modes.compare_page import ComparePage  # it brings pyqtgraph

        self._page = self._page or ComparePage(self.link, source)
        return self._page
