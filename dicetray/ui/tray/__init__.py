"""The tray: felt, dice, and the playing back of a throw, in three steps.

A `timeline` says what is happening at a moment, for a tray of any size. `staging` turns that into
a `scene`, which is plain data in one tray's pixels. One of the `painters` draws the scene. Only
the painters and the widget, in `view`, use Qt.
"""
