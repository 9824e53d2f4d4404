from contextlib import nullcontext

import pytest
import wakepy

from dicetray.ui.widgets.label import Label


@pytest.mark.parametrize("refused", [True, False])
def test_settings_says_when_the_screen_cannot_be_kept_awake(seat, monkeypatch, refused):
    granted = []

    def presenting(on_fail):
        if refused and on_fail == "error":
            raise wakepy.ActivationError
        granted.append(True)
        return nullcontext()

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    seat.window.toggle_full_screen()
    seat.until(lambda: granted or seat.window._awake.trouble)
    seat.key("Ctrl+,")
    words = " ".join(label.text() for label in seat.window.sheet.findChildren(Label))
    assert ("would not keep the screen awake" in words) == refused
