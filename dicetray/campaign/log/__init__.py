"""The log: each roll as it is kept, and as it is exported."""
