"""Dice notation: any typed expression as a check.

`meanings` rewrites what people type into exact notation, or asks which of two things they mean.
`parse` takes that through `typed`, `outline` and `grammar.lark` to the `builder`, which makes
the `tree` or has `mistakes` and `labels` say what is wrong. The tree drives `odds` (shown by
`bars` and `forecast`), `roll` (shown by `proof`), `words` and `writing`.
"""

from dicetray.mechanics.notation.buttons import add_die, add_number, repeat_roll
from dicetray.mechanics.notation.dice import Dice, is_average
from dicetray.mechanics.notation.errors import NotationError, Reading, TooCostly

__all__ = [
    "Dice",
    "NotationError",
    "Reading",
    "TooCostly",
    "add_die",
    "add_number",
    "is_average",
    "repeat_roll",
]
