"""Random tables: reading them from pasted text, and rolling on them.

`read` makes a `table` in steps. `layout` splits the text into cells, and `columns` puts the ranges
first. The rows are then a `grid`, have `weights`, are `numbered`, or are one of the plain `lists`.
`fit` finds their dice. `roll` is the check, with `row_dice`, `forecast` and `encounter`.
"""

from dicetray.mechanics.tables.encounter import means_foe
from dicetray.mechanics.tables.read import read_table
from dicetray.mechanics.tables.roll import MAX_MODIFIER, TableRoll
from dicetray.mechanics.tables.table import RandomTable, TableDice, TableRow

__all__ = [
    "MAX_MODIFIER",
    "RandomTable",
    "TableDice",
    "TableRoll",
    "TableRow",
    "means_foe",
    "read_table",
]
