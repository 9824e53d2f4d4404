"""The dungeon's rules: skills, doors, wandering monsters and the portal."""
