"""Looking for rolls in the log."""

from dataclasses import dataclass
from functools import cached_property

from dicetray.campaign.log.entry import Entry
from dicetray.mechanics.words import one_line

SEARCHED = ("who", "what", "stakes", "verdict", "reason")


@dataclass(frozen=True)
class Search:
    """Words and a person that must all be in a roll. No search finds a hidden roll."""

    text: str = ""
    who: int | None = None

    @cached_property
    def words(self) -> list[str]:
        return one_line(self.text).casefold().split()

    def __bool__(self) -> bool:
        return bool(self.words or self.who)

    def matches(self, entry: Entry) -> bool:
        if not self:
            return True
        text = " ".join(getattr(entry, column) for column in SEARCHED).casefold()
        theirs = not self.who or self.who in (entry.roller, *entry.sides.values())
        return theirs and not entry.hidden and all(word in text for word in self.words)
