"""The controls of each mode."""
