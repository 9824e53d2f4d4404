"""Contests: two sides, and the five methods of deciding between them."""
