"""One roll in the log. Its fields are the columns of the `rolls` table."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import msgspec

from dicetray.campaign.log.check_json import pack, to_json, unpack
from dicetray.campaign.log.facts import Facts
from dicetray.campaign.log.record import entered_sources, faces_in_words, record, rows_from_record
from dicetray.campaign.log.shown import Shown, decode_picture, encode_picture
from dicetray.mechanics import Check, Choice, Done, Draw, Roll, RuleError, Throw
from dicetray.mechanics.by_hand import Source
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import Answer, Answers, Step
from dicetray.mechanics.words import short_name


def _answer_fits(answer: Answer, step: Step) -> bool:
    """Whether a stored answer is one that this step could have had."""
    match step, answer:
        case Throw(dice), tuple():
            thrown = zip(dice, answer, strict=False)
            whole = len(answer) == len(dice) or (step.highest and len(answer) == 1)
            return whole and all(face in die.faces for die, face in thrown)
        case Draw(bowl, sides), tuple():
            return len(sides) == len(answer) and set(answer) <= set(bowl)
        case Choice(options), str():
            return any(answer == option.key for option in options)
    return False


def _outcome_text(outcome: Outcome | None) -> str | None:
    return None if outcome is None else str(outcome)


class _Kind(msgspec.Struct):
    """A stored set-up's `kind` alone, which is far quicker to read than the whole set-up."""

    kind: object = None


@dataclass(frozen=True)
class Entry:
    """A roll, in the words and pictures of the night that it was made."""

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
    roller: int | None = None  # the id of `who`
    people: str = "{}"  # each side's id
    picture: bytes | None = None  # a `Shown`, encoded
    facts: str = "{}"  # `Facts`, as JSON

    @cached_property
    def moment(self) -> datetime:
        """When the roll was made, in the time zone where it was made. A damaged time gives 1970."""
        try:
            moment = datetime.fromisoformat(self.time)
            return moment if moment.tzinfo else moment.astimezone()
        except ValueError:
            return datetime.fromtimestamp(0, UTC)

    @cached_property
    def kind(self) -> object:
        return msgspec.json.decode(self.setup, type=_Kind).kind

    @cached_property
    def typed_facts(self) -> Facts:
        """The roll's `facts`, decoded. They are empty if they are damaged."""
        try:
            return msgspec.json.decode(self.facts, type=Facts)
        except msgspec.MsgspecError:
            return Facts()

    @cached_property
    def face_record(self) -> dict[str, Any]:
        """The roll's `faces`, decoded: the dice, and whatever else its rule records."""
        return msgspec.json.decode(self.faces, type=dict[str, Any])

    @cached_property
    def sides(self) -> dict[str, int]:
        """The roll's `people`, decoded: the id of the person on each side."""
        return msgspec.json.decode(self.people, type=dict[str, int])

    @cached_property
    def check(self) -> Check | None:
        """The check that was rolled; None if today's rules refuse it."""
        respelt = {"text": self.typed_facts.respelt} if self.typed_facts.respelt else {}
        try:
            return unpack(json.loads(self.setup) | respelt)
        except RuleError:
            return None

    @cached_property
    def roll(self) -> Roll | None:
        """The roll under today's rules; None unless they give the outcome that it had."""
        if not (check := self.check):
            return None
        try:
            answers: Answers = msgspec.json.decode(self.answers, type=Answers)
            # The rules trust their answers, so each is held against its step first.
            if not all(
                _answer_fits(one, check.next_step(answers[:n])) for n, one in enumerate(answers)
            ):
                return None
            roll = Roll(check, answers)
            is_at_rest = isinstance(roll.step, Choice | Done)
            same = is_at_rest and _outcome_text(roll.outcome) == self.outcome
        except (RuleError, msgspec.MsgspecError):
            return None
        return roll if same else None

    @cached_property
    def shown(self) -> Shown:
        """The tray and the chart that the roll showed.

        Format 1 kept only the words and faces, so for its rolls the rest is made again.
        """
        if self.picture and (shown := decode_picture(self.picture)):
            return shown
        if roll := self.roll:
            proof = roll.check.proof(roll.answers)
            return Shown(replace(proof, verdict=self.verdict, reason=self.reason), roll.settled)
        return Shown(Proof(rows_from_record(self.face_record), self.verdict, self.reason), None)

    @property
    def entered(self) -> bool:
        """Whether any of the roll's faces were entered from real dice."""
        return bool(self.face_record.get("entered"))

    def is_encounter(self) -> bool:
        """Whether a wandering check hit, at a door or on its own."""
        hit = self.kind == Wandering.kind and self.outcome == "encounter"
        return hit or bool(self.face_record.get("encounter"))

    def by_hand(self) -> set[Source]:
        """The sources of the faces that were entered from real dice."""
        return entered_sources(self.roll, self.face_record) if self.entered and self.roll else set()

    def steps(self) -> int:
        """The number of throws and choices that the roll has had."""
        with suppress(ValueError, TypeError):
            return len(json.loads(self.answers))
        return 0

    def with_roll(
        self,
        roll: Roll,
        forecast: Forecast | None = None,
        proof: Proof | None = None,
        by_hand: Collection[Source] = (),
    ) -> "Entry":
        """A copy of this entry that records the roll as far as it has gone."""
        proof = proof or roll.check.proof(roll.answers)
        return replace(
            self,
            what=self.what or roll.check.title(),
            outcome=_outcome_text(roll.outcome),
            verdict=proof.verdict,
            reason=proof.reason,
            setup=to_json(pack(roll.check)),
            answers=to_json(roll.answers),
            faces=to_json(record(roll, {*by_hand, *self.by_hand()})),
            picture=encode_picture(proof, roll.settled, forecast),
        )

    def heading(self) -> str:
        """Who rolled what, and for what stakes.

        The roller is left out of a sentence or a roll of two sides, since those name people
        already.
        """
        names_them = self.typed_facts.sentence or len(self.sides) > 1
        who = short_name(self.who) if self.who and not names_them else ""
        return " · ".join(filter(None, (who, self.what, self.stakes)))

    def line(self) -> str:
        """The whole roll as a line of text."""
        marks = [mark for mark in ("entered", "seeded", "struck") if getattr(self, mark)]
        return (
            f"{self.heading()}: {self.verdict}"
            + (f" ({self.reason})" if self.reason else "")
            + "".join(f" [{note}]" for note in (faces_in_words(self.face_record), *marks) if note)
        )
