"""What a recovery took from backups, and what it could not find, in words for the user."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from dicetray.mechanics.words import count

_MOST_RUNS = 6  # of lost rolls that are listed by number


@dataclass
class Losses:
    """The account of one recovery."""

    backups: list[Path] = field(default_factory=list)  # those that had something to give
    rolls_from_backups: int = 0
    keys_from_backups: list[str] = field(default_factory=list)
    lost_rolls: list[int] = field(default_factory=list)
    lost_keys: list[str] = field(default_factory=list)
    unsure_after: int | None = None  # the last roll found, if nothing says that it was the last
    unsure_of_state: bool = False

    def describe(self) -> str:
        sentences = []
        if self.backups:
            names = " and ".join(path.name for path in self.backups)
            rolls = count(self.rolls_from_backups, "roll") if self.rolls_from_backups else ""
            sentences.append(f"{rolls or 'What was missing'} came from the backup {names}.")
        return " ".join([*sentences, *(self._losses() or ["Nothing was lost."])])

    def _losses(self) -> list[str]:
        losses = []
        if self.lost_rolls:
            losses.append(f"Lost: {describe_rolls(self.lost_rolls)}.")
        if self.unsure_after is not None:
            after = f"after roll {self.unsure_after}" if self.unsure_after else "that it held"
            losses.append(f"Any rolls {after} are lost.")
        if self.lost_keys:
            losses.append(f"Lost: the stored {', '.join(self.lost_keys)}.")
        if self.keys_from_backups:
            keys = ", ".join(self.keys_from_backups)
            losses.append(f"Any changes since the backup to these are lost: {keys}.")
        elif self.unsure_of_state:
            losses.append("Characters, tables and the like may be lost too.")
        return losses


def describe_rolls(numbers: list[int]) -> str:
    """Rolls by their numbers, which are in order.

    >>> describe_rolls([4]), describe_rolls([4, 5, 6, 9])
    ('roll 4', '4 rolls (4 to 6, 9)')
    """
    if len(numbers) == 1:
        return f"roll {numbers[0]}"
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in groups]
    words = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RUNS]]
    more = " and others" if runs[_MOST_RUNS:] else ""
    return f"{count(len(numbers), 'roll')} ({', '.join(words)}{more})"
