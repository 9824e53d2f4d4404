"""The log as a list of rolls."""
