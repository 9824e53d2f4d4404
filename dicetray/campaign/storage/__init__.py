"""Storage: the table's file, its upgrades and backups, and recovery from faults."""
