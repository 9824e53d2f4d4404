"""A game that is not shipped, and short ways to handle the game sheet."""

from PySide6.QtWidgets import QApplication

SHIPS = """name = "Ships"

[numbers]
guns = { also = ["cannon"], start = 2 }
hull = { start = 4 }

[house]
heavy_shot = false

[rolls.Broadside]
says = "fires on"
action = true
ask = { range = { Close = 1, Far = 0 } }
dice = { shots = "(@guns)d6" }
let = { total = "highest(shots) + range" }
outcomes = [
  { name = "Holed", when = "total > target.hull", wins = true, then = "Flooding" },
  { name = "Splash" },
]

[rolls.Flooding]
wounds = true
dice = { water = "d8" }
let = { total = "water + 2 * heavy_shot" }
say = { one = "leak", many = "leaks" }
"""


def paste(seat, text):
    """Paste a text in place of what the game sheet holds."""
    seat.window.sheet.text.selectAll()
    QApplication.clipboard().setText(text)
    seat.tap("Paste")


def add_game(seat, text=SHIPS):
    seat.tap("More games", "Add a game")
    paste(seat, text)
    seat.tap("Keep")


def bars(pane):
    return {bar.label: bar.chance for bar in pane.forecast.bars}
