"""Initiative: each party gets a number per action, from d20s or a bowl of chips."""

from collections import Counter
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from math import lcm, perm
from typing import Any, ClassVar

from dicetray.mechanics.arguments import as_tuple, require_text
from dicetray.mechanics.check import Check
from dicetray.mechanics.errors import RuleError, require_one_of, require_range, wrong_type
from dicetray.mechanics.forecast import Bar, Figure, Forecast
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.proof import CHIP, Piece, Proof, Row, highest_first, pieces_of
from dicetray.mechanics.steps import MAX_DICE, Answers, Die, Done, Draw, Lots, Step, Throw, values
from dicetray.mechanics.words import clip, count, percent, short_name

DRAWS = {"d20": "d20s", "bowl-100": "Bowl of 1–100", "bowl-20x5": "Bowl of 1–20"}
TIES = ("listed", "lot")
_BOWLS = {"bowl-100": tuple(range(1, 101)), "bowl-20x5": tuple(range(1, 21)) * 5}


@dataclass(frozen=True)
class Party:
    """One character or group, and how many actions it has."""

    name: str
    actions: int

    def __post_init__(self) -> None:
        require_range("A party's actions", self.actions, 1, MAX_DICE)
        require_text("A party's name", self.name, 'Party("Elf", 3)')


@dataclass(frozen=True)
class _Numbers:
    """The source of initiative numbers: a d20, or what is left in a bowl."""

    draw: str
    out: tuple[int, ...] = ()

    @property
    def bowl(self) -> tuple[int, ...]:
        return tuple((Counter(_BOWLS[self.draw]) - Counter(self.out)).elements())

    def require(self, wanted: int) -> None:
        require_one_of("The draw", self.draw, DRAWS)
        if self.draw == "d20":
            if wanted > MAX_DICE:
                raise RuleError(f"The tray holds {MAX_DICE} dice, and {wanted} were asked for.")
        elif wanted > len(self.bowl):
            held = count(len(self.bowl), "chip")
            raise RuleError(f"The bowl holds {held}, and this asks for {wanted}.")

    def step(self, sides: list[str]) -> Step:
        if self.draw == "d20":
            return Throw(tuple(Die("d20", side) for side in sides))
        return Draw(self.bowl, tuple(sides))

    def pieces(self, sides: list[str], answers: Answers) -> list[Piece]:
        name = "d20" if self.draw == "d20" else CHIP
        return highest_first(pieces_of([Die(name, side) for side in sides], answers, 0))

    def ways(self, total: int, groups: list[int]) -> dict[int, list[int]]:
        """Count the draws of `total` numbers in which none is above a top number.

        For each top number, there is a count for each n in `groups`: of the draws in which the
        first n numbers are also below it.
        """
        if self.draw == "d20":
            return {
                top: [(top - 1) ** n * top ** (total - n) for n in groups] for top in range(1, 21)
            }
        ways, below = {}, 0
        for top, copies in sorted(Counter(self.bowl).items()):
            ways[top] = [
                perm(below, n) * perm(below + copies - n, total - n) if n <= below else 0
                for n in groups
            ]
            below += copies
        return ways


def _sides_of(parties: tuple[Party, ...]) -> list[str]:
    """The side that each number of a draw goes to: its party's place, counted from 1."""
    return [str(place) for place, party in enumerate(parties, 1) for _ in range(party.actions)]


def _deal(parties: tuple[Party, ...], answers: Answers) -> list[tuple[int, ...]]:
    """Each party's share of the numbers that were drawn, from high to low."""
    drawn = iter(values(answers[0]))
    return [tuple(sorted(islice(drawn, party.actions), reverse=True)) for party in parties]


def _row(side: str, party: Party, pieces: list[Piece], lit: bool) -> Row:
    hand = [piece for piece in pieces if piece.side == side]
    if lit:
        hand[0] = replace(hand[0], mark="lit")
    return Row(side, clip(party.name), tuple(hand), detail=count(party.actions, "action"))


def _tie_break(leader: Party, tied: list[Party], tie: str) -> str:
    level = sum(party.actions == leader.actions for party in tied)
    if level == 1:
        return "more actions starts"
    if tie == "lot":
        return "decided by lot" if level == len(tied) else "more actions, then by lot"
    return "listed first starts" if level == len(tied) else "more actions, then listed first"


@dataclass(frozen=True)
class Initiative(Check):
    """A check that gives each party a number for each of its actions.

    The outcome is the party that acts first, counted from 1. A tie goes to the party with more
    actions, and then by `tie`: to the one "listed" first, or by "lot", which is a second step.

    >>> Initiative((Party("Elf", 3), Party("Orcs", 5)), draw="bowl-100").odds()[2]
    Fraction(5, 8)
    """

    kind: ClassVar[str] = "initiative"
    has_extremes: ClassVar[bool] = False

    parties: tuple[Party, ...]
    _: KW_ONLY
    draw: str = "d20"
    tie: str = "listed"

    def __post_init__(self) -> None:
        require_one_of("The tie setting", self.tie, TIES)
        example = 'Initiative([Party("Elf", 3)])'
        object.__setattr__(self, "parties", as_tuple("The parties", self.parties, example))
        for party in self.parties:
            if not isinstance(party, Party):
                raise wrong_type("Each party", "a Party", party, example)
        if not self.parties:
            raise RuleError("Initiative needs at least one party.")
        _Numbers(self.draw).require(sum(party.actions for party in self.parties))

    def title(self) -> str:
        parties = count(len(self.parties), "party", "parties")
        return f"Initiative, {parties}, {DRAWS[self.draw].lower()}"

    def odds(self) -> Odds[int]:
        # A party is first if it has the top number and no party ahead of it in a tie does.
        order, ahead = self._tie_order(), [0]
        for place in order:
            ahead.append(ahead[-1] + self.parties[place].actions)
        columns = zip(*_Numbers(self.draw).ways(ahead[-1], ahead).values(), strict=True)
        ways = [sum(column) for column in columns]
        first = {place: ways[rank] - ways[rank + 1] for rank, place in enumerate(order)}
        if self._needs_lots():  # equals share what they have between them
            shared, equals = Counter[int](), Counter(party.actions for party in self.parties)
            for place, party in enumerate(self.parties):
                shared[party.actions] += first[place] * (
                    lcm(*equals.values()) // equals[party.actions]
                )
            first = {place: shared[party.actions] for place, party in enumerate(self.parties)}
        return Odds({place + 1: weight for place, weight in first.items()})

    def next_step(self, answers: Answers) -> Step:
        if not answers:
            return _Numbers(self.draw).step(_sides_of(self.parties))
        places = range(1, len(self.parties) + 1)
        if len(answers) == 1 and self._needs_lots():
            return Lots(tuple(places), tuple(map(str, places)))
        numbers, order = self.numbers(answers), self._tie_order(self.lots(answers))
        return Done(1 + max(order, key=lambda place: numbers[place][0]))

    def lots(self, answers: Answers) -> tuple[int, ...]:
        """Each party's place among those with as many actions: the lower starts."""
        return values(answers[1]) if len(answers) > 1 else tuple(range(1, len(self.parties) + 1))

    def numbers(self, answers: Answers) -> list[tuple[int, ...]]:
        """Each party's numbers, from high to low."""
        return _deal(self.parties, answers)

    def facts(self, answers: Answers) -> dict[str, Any]:
        lots = {"lots": self.lots(answers)} if len(answers) > 1 else {}
        return {"numbers": self.numbers(answers), **lots}

    def proof(self, answers: Answers) -> Proof:
        step = self.next_step(answers)
        first = int(step.outcome) if isinstance(step, Done) else 0
        pieces = _Numbers(self.draw).pieces(_sides_of(self.parties), answers)
        rows = tuple(
            _row(str(number), party, pieces, number == first)
            for number, party in enumerate(self.parties, 1)
        )
        if not first:
            return Proof(rows)
        top, leader = pieces[0].value, self.parties[first - 1]
        tied = [self.parties[n] for n, own in enumerate(self.numbers(answers)) if own[0] == top]
        reason = f"the count starts at {top}"
        if len(tied) > 1:
            reason = f"tied at {top}: {_tie_break(leader, tied, self.tie)}"
        return Proof(rows, f"First to act: {short_name(leader.name)}", reason, str(first))

    def forecast(self) -> Forecast:
        odds = self.odds()
        bars = tuple(
            Bar(
                clip(party.name),
                f"{short_name(party.name)} first",
                (number,),
                odds[number],
                str(number),
            )
            for number, party in enumerate(self.parties, 1)
            if number in odds
        )
        best = max(bars, key=lambda bar: bar.chance)
        headline = (Figure(best.words, percent(best.chance), best.side),)
        return Forecast(odds, headline, bars, "chance to act first")

    def _needs_lots(self) -> bool:
        return self.tie == "lot" and len({one.actions for one in self.parties}) < len(self.parties)

    def _tie_order(self, lots: tuple[int, ...] = ()) -> list[int]:
        lots = lots or self.lots(())
        return sorted(
            range(len(lots)), key=lambda place: (-self.parties[place].actions, lots[place])
        )


@dataclass(frozen=True)
class Latecomer(Check):
    """A check for a party that joins in mid-round, drawing from what is left.

    Any `others` join with it, in the same draw. The outcome is the top number.
    """

    kind: ClassVar[str] = "latecomer"
    has_extremes: ClassVar[bool] = False

    party: Party
    draw: str = "d20"
    out: tuple[int, ...] = ()  # the chips already drawn this round
    others: tuple[Party, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.party, Party):
            raise wrong_type("The latecomer", "a Party", self.party, 'Party("Elf", 3)')
        object.__setattr__(self, "out", as_tuple("The chips", self.out, "out=[7, 52]", int))
        self._numbers().require(len(_sides_of(self.parties)))

    @property
    def parties(self) -> tuple[Party, ...]:
        return (self.party, *self.others)

    def title(self) -> str:
        return f"{self._who_joins()}, {count(len(_sides_of(self.parties)), 'action')}"

    def odds(self) -> Odds[int]:
        actions = len(_sides_of(self.parties))
        ways = self._numbers().ways(actions, [0, actions])
        return Odds({top: none_above - all_below for top, (none_above, all_below) in ways.items()})

    def next_step(self, answers: Answers) -> Step:
        if answers:
            return Done(max(values(answers[0])))
        return self._numbers().step(_sides_of(self.parties))

    def proof(self, answers: Answers) -> Proof:
        pieces = self._numbers().pieces(_sides_of(self.parties), answers)
        rows = tuple(
            _row(str(place), party, pieces, bool(answers))
            for place, party in enumerate(self.parties, 1)
        )
        if not answers:
            return Proof(rows)
        return Proof(rows, self._who_joins(), f"first action at {pieces[0].value}", pieces[0].side)

    def forecast(self) -> Forecast:
        odds = self.odds()
        bars = tuple(Bar(str(top), f"Starts at {top}", (top,), odds[top], "1") for top in odds)
        headline = (Figure("Mean top number", f"{float(odds.mean()):.1f}", "1"),)
        return Forecast(odds, headline, bars, "top number")

    def numbers(self, answers: Answers) -> list[tuple[int, ...]]:
        """Each party's numbers, from high to low."""
        return _deal(self.parties, answers)

    def _numbers(self) -> _Numbers:
        return _Numbers(self.draw, self.out)

    def _who_joins(self) -> str:
        names = " and ".join(short_name(party.name) for party in self.parties)
        return f"{names} join" if self.others else f"{names} joins"
