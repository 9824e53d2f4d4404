"""Dice notation: any typed expression as a check.

Text goes through `typed` and `grammar.lark` to `parse`, which builds the `tree` or has
`mistakes` and `labels` say what is wrong. The tree drives `odds` (shown by `bars` and
`forecast`), `roll` (shown by `proof`) and `words`.
"""

from dicetray.mechanics.notation.buttons import add_die, add_number
from dicetray.mechanics.notation.dice import Dice
from dicetray.mechanics.notation.errors import NotationError, TooCostly

__all__ = ["Dice", "NotationError", "TooCostly", "add_die", "add_number"]
