"""Storage: the campaign's file, its upgrades and backups, and recovery from faults."""
