"""The story of each night: where one ends and the next begins, its recap, and its luck."""
