"""One roll in the log. Its fields are the columns of the `rolls` table."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from dicetray.mechanics import Roll
from dicetray.mechanics.steps import Answers
from dicetray.mechanics.words import named
from dicetray.table.packing import pack, to_json, unpack
from dicetray.table.record import faces_in_words, record


@dataclass(frozen=True)
class Entry:
    id: int
    time: str
    who: str = ""
    stakes: str = ""
    seeded: bool = False
    hidden: bool = False
    struck: bool = False
    what: str = ""
    outcome: str | None = None
    verdict: str = ""
    reason: str = ""
    setup: str = "{}"
    answers: str = "[]"
    faces: str = '{"dice":[]}'

    @cached_property
    def roll(self) -> Roll:
        answers: Answers = msgspec.json.decode(self.answers, type=Answers)
        return Roll(unpack(json.loads(self.setup)), answers)

    def holding(self, roll: Roll) -> "Entry":
        """This entry, with the roll as far as it has gone."""
        proof, outcome = roll.check.proof(roll.answers), roll.outcome
        return replace(
            self,
            what=roll.check.title(),
            outcome=None if outcome is None else str(outcome),
            verdict=proof.verdict,
            reason=proof.reason,
            setup=to_json(pack(roll.check)),
            answers=to_json(roll.answers),
            faces=to_json(record(roll)),
        )

    def masked(self) -> "Entry":
        """What anyone may see. A hidden roll keeps only what was known before it was thrown."""
        if not self.hidden:
            return self
        return Entry(
            self.id,
            self.time,
            self.who,
            self.stakes,
            self.seeded,
            self.hidden,
            self.struck,
            self.what,
            verdict="Hidden",
            setup=self.setup,
        )

    def heading(self) -> str:
        """Who rolled what, and for what."""
        who = named(self.who) if self.who else ""
        parts = ("" if who in self.what else who, self.what, self.stakes)
        return " · ".join(filter(None, parts))

    def line(self) -> str:
        """The whole roll as a line of text."""
        faces = faces_in_words(json.loads(self.faces))
        marks = [mark for mark in ("seeded", "struck") if getattr(self, mark)]
        return (
            f"{self.heading()}: {self.verdict}"
            + (f" ({self.reason})" if self.reason else "")
            + "".join(f" [{note}]" for note in (faces, *marks) if note)
        )
