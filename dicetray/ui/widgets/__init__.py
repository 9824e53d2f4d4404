"""Buttons, fields and layouts that the panels and sheets share."""
