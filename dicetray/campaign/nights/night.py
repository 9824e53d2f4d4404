"""Nights: runs of rolls with no long pause between them."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime

from msgspec import Struct

from dicetray.campaign.expedition import NIGHT_GAP
from dicetray.campaign.log.entry import Entry

_STEP = 100  # rolls to read at a time, going back

Read = Callable[[range], Iterable[Entry]]


class Night(Struct, frozen=True):
    """One night's rolls, oldest first."""

    entries: tuple[Entry, ...]

    @property
    def date(self) -> date:
        """The local date of its first roll, so that play past midnight is one night."""
        return self.entries[0].moment.date()

    @property
    def name(self) -> str:
        return f"{self.date:%A} {self.date.day} {self.date:%B %Y}"

    def holds(self, moment: datetime) -> bool:
        """Whether something other than a roll, such as a payout, belongs to it."""
        # Half the gap on each side, so that no moment is in two nights.
        return (
            self.entries[0].moment - NIGHT_GAP / 2
            <= moment
            < self.entries[-1].moment + NIGHT_GAP / 2
        )


def nights(entries: Iterable[Entry]) -> Iterator[Night]:
    """The nights of these rolls, in their order, which may be from the newest."""
    run: list[Entry] = []
    for entry in entries:
        if run and abs(entry.moment - run[-1].moment) >= NIGHT_GAP:
            yield _night(run)
            run = []
        run.append(entry)
    if run:
        yield _night(run)


def night_of(number: int, ids: range, read: Read) -> Night | None:
    """The night of one roll, reading no more of the log than that."""
    if number not in ids:
        return None
    back = (
        range(max(ids.start, stop - _STEP), stop) for stop in range(number + 1, ids.start, -_STEP)
    )
    on = (range(start, min(start + _STEP, ids.stop)) for start in range(number, ids.stop, _STEP))
    earlier = next(nights(one for page in back for one in reversed(list(read(page)))), None)
    if not earlier or earlier.entries[-1].id != number:
        return earlier
    later = next(nights(one for page in on for one in read(page)))
    return Night(earlier.entries + later.entries[1:])


def _night(run: list[Entry]) -> Night:
    return Night(tuple(sorted(run, key=lambda entry: entry.id)))
