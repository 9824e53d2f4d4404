"""The tray: felt, dice, and the playing back of a throw."""
