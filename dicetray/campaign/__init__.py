"""The campaign in play: its state, the commands that change it, its log and its storage."""
