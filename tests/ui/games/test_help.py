from dicetray.files import resource
from dicetray.ui.sheets.help import PAGES


def test_help_has_a_tab_for_every_page_of_the_manual():
    assert set(PAGES) == {page.stem for page in resource("manual").glob("*.md")}


def test_a_tab_turns_to_its_page(seat):
    seat.tap("Menu", "Help", "Games")
    assert seat.window.sheet.browser.toPlainText().startswith("Games\n")
