"""The window. It shows the table, and decides nothing."""
