"""Sheets that lie over the window, in place of dialogs."""
