"""Commands that take the faces of real dice, one at a time, and then make the roll.

To leave the rest to the tray, `RollSetUp` is sent as usual.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from dicetray.mechanics import RuleError
from dicetray.table.commands.rolling import advanced, require_rollable
from dicetray.table.table import Command, Entering, Result, Table


@dataclass(frozen=True)
class EnterDice(Command):
    """Begin to enter what is set up, for every side."""

    def run(self, table: Table) -> Result:
        require_rollable(table)
        return advanced(table, Entering())


class _WhileEntering(Command):
    """A command that needs dice to be in the middle of being entered."""

    for_players: ClassVar[bool] = True

    def entering(self, table: Table) -> Entering:
        if not table.tray.entering:
            raise RuleError("No dice are being entered.")
        return table.tray.entering


@dataclass(frozen=True)
class EnterFace(_WhileEntering):
    """Give the face that is asked for. None leaves that die to the tray."""

    face: int | None

    def run(self, table: Table) -> Result:
        old = self.entering(table)
        return advanced(
            table, replace(old, faces=(*old.faces, self.face), given=(*old.given, len(old.faces)))
        )


@dataclass(frozen=True)
class UndoFace(_WhileEntering):
    """Take back the last face. Before the first, stop entering."""

    def run(self, table: Table) -> Result:
        old = self.entering(table)
        return Result(
            table.state, replace(table.tray, entering=old.undone() if old.given else None)
        )
