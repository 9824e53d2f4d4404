"""The ladder of upgrades: one step from each format to the next."""
