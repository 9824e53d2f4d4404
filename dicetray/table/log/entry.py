"""One roll in the log. Its fields are the columns of the `rolls` table."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from dicetray.mechanics import Choice, Done, Draw, Roll, Throw
from dicetray.mechanics.steps import Answer, Answers, Step
from dicetray.mechanics.words import named
from dicetray.table.log.check_json import pack, to_json, unpack
from dicetray.table.log.record import faces_in_words, record


def _fits(answer: Answer, step: Step) -> bool:
    match step, answer:
        case Throw(dice), tuple():
            thrown = zip(dice, answer, strict=False)
            return len(dice) == len(answer) and all(face in die.faces for die, face in thrown)
        case Draw(bowl, sides), tuple():
            return len(sides) == len(answer) and set(answer) <= set(bowl)
        case Choice(options), str():
            return any(answer == option.key for option in options)
    return False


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

    def replays(self) -> bool:
        """Whether this is a roll that could have been made. The rules trust their answers."""
        try:
            check, answers = self.roll.check, self.roll.answers
            return all(
                _fits(answer, check.next_step(answers[:stage]))
                for stage, answer in enumerate(answers)
            ) and isinstance(self.roll.step, Choice | Done)
        except (ValueError, msgspec.MsgspecError):
            return False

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
        a_side = self.what.startswith(f"{who} ") or f" v {who} " in self.what
        parts = ("" if a_side else who, self.what, self.stakes)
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
