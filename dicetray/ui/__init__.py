"""The window. It shows the campaign, and decides nothing."""
