"""Several attempts at one roll, made in one throw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar

from dicetray.mechanics.check import Check
from dicetray.mechanics.dungeon.d6_pool import EMPTY_POOL
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.forecast import Bar, Figure, Forecast, View
from dicetray.mechanics.games.charts import forecast_of_totals
from dicetray.mechanics.games.felt import sum_in_figures
from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game import Wording
from dicetray.mechanics.games.game_contest import GameContest
from dicetray.mechanics.games.skills_and_doors import GameSkill
from dicetray.mechanics.notation.budget import PATIENT, Budget
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.odds import Odds, Outcome, odds_of_wins
from dicetray.mechanics.proof import BONUS, Piece, Proof, Row
from dicetray.mechanics.steps import MAX_DICE, Answers, Die, Done, Step, Throw, values
from dicetray.mechanics.words import clip, percent, short_name

MAX_MEMBERS = 30
_MAX_NAMED_ROWS = 3  # with more people than this, their dice share a row and carry their names
_QUICK_STEPS = 15_000  # of adding up totals, in a frame

Member = FormulaCheck | GameContest | GameSkill


@dataclass(frozen=True)
class Several(Check):
    """A check of several attempts. Its outcome is how many win, or the sum of their totals.

    Member n's dice are on side "n", counted from 1, and its target's are on side "bn".
    The members are all of one kind, and each kind has its own field so that it can be stored.
    """

    kind: ClassVar[str] = "several"

    name: str
    wording: Wording = field(default=Wording())
    formulas: tuple[FormulaCheck, ...] = ()
    contests: tuple[GameContest, ...] = ()
    skills: tuple[GameSkill, ...] = ()

    def __post_init__(self) -> None:
        require_few_members(len(self.members))
        dice = sum(len(throw.dice) for throw in self._throws([()] * len(self.members)).values())
        if self.skills and not dice:
            raise RuleError(EMPTY_POOL)
        if dice > MAX_DICE:
            raise RuleError(f"The tray holds {MAX_DICE} dice, and {dice} were asked for.")

    @property
    def members(self) -> tuple[Member, ...]:
        return (*self.formulas, *self.contests, *self.skills)

    @property
    def adds_totals(self) -> bool:
        """Whether the members have only totals, as damage has, and no outcomes to win."""
        return bool(self.formulas) and not self.formulas[0].rule.outcomes

    def title(self) -> str:
        return f"{self.name} ×{len(self.members)}"

    def wins(self, outcome: Outcome) -> bool:
        return isinstance(outcome, int) and outcome > 0

    def shows_target_numbers(self) -> bool:
        """Whether any member's dice or total depend on its target's numbers."""
        return bool(self.contests) or any(one.shows_target_numbers() for one in self.formulas)

    def slow(self) -> bool:
        if any(member.slow() for member in self.members):
            return True
        if self.adds_totals:
            return sum(len(one.odds()) for one in self.formulas) ** 2 // 2 > _QUICK_STEPS
        return any(one.method == "pools" for one in self.contests)

    def odds(self) -> Odds[int]:
        each: dict[Member, Odds[Any]] = {one: one.odds() for one in set(self.members)}
        if not self.adds_totals:
            return odds_of_wins(each[one].chance(one.wins) for one in self.members)
        budget, ways = Budget(PATIENT), Counter({0: 1})
        for member in self.members:
            before, own, ways = ways, each[member].weights, Counter()
            budget.spend(2 * len(before) * len(own), max(before.values()).bit_length())
            for total, weight in before.items():
                for more, times in own.items():
                    ways[total + more] += weight * times
        return Odds(ways)

    def next_step(self, answers: Answers) -> Step:
        own = self.member_answers(answers)
        if throws := self._throws(own):
            dice = ((die, n) for n, throw in throws.items() for die in throw.dice)
            return Throw(tuple(Die(die.name, _side(die.side, n)) for die, n in dice))
        return Done(self._outcome(own))

    def member_answers(self, answers: Answers) -> list[Answers]:
        """Each member's own answers, as if it had been rolled alone."""
        return self._share_out(answers)[0]

    def member_outcomes(self, answers: Answers) -> list[Outcome]:
        """Each member's outcome, once the roll is done."""
        return self._outcomes(self.member_answers(answers))

    def winners_in_words(self, answers: Answers) -> str:
        """Who won, or whom they hit, with nobody's numbers. Empty if the verdict says it all."""
        if self.adds_totals or not (self._has_several_pairs() or self._has_kinds_of_win()):
            return ""
        return self._list_winners(self.member_outcomes(answers))

    def facts(self, answers: Answers) -> dict[str, Any]:
        return {"members": [str(outcome) for outcome in self.member_outcomes(answers)]}

    def proof(self, answers: Answers) -> Proof:
        own, starts = self._share_out(answers)
        done = not self._throws(own)
        outcomes: Sequence[Outcome | None] = self._outcomes(own) if done else [None] * len(own)
        rows = [self._row(n, own[n], starts[n], outcomes[n]) for n in range(len(own))]
        if self.formulas:
            rows = self._share_rows(rows, own, outcomes)
        if not done:
            again = "A tie: throw again" if self.contests else "Throw again"
            return Proof(tuple(rows), again if answers else "")
        return Proof(tuple(rows), *self._verdict(own))

    def forecast(self) -> Forecast:
        odds, size = self.odds(), len(self.members)
        if self.adds_totals:
            return forecast_of_totals(odds, self.wording)
        bars, at_least, verb = [], Fraction(1), self.wording.group
        for many, chance in odds.items():
            side = "a" if many else "b"
            bars.append(Bar(str(many), self._in_words(many), (many,), chance, side, at_least))
            at_least -= chance
        headline = (
            Figure(f"Any {verb}", percent(odds.chance(bool))),
            Figure(f"All {verb}", percent(odds.get(size, Fraction(0)))),
        )
        notes = (f"On average, {float(odds.mean()):.1f} of {size}",)
        views: tuple[View, ...] = ("exactly", "at-least")
        return Forecast(odds, headline, tuple(bars), f"how many {verb}", notes, views)

    def _outcome(self, own: Sequence[Answers]) -> int:
        pairs = zip(self.members, self._outcomes(own), strict=True)
        return sum(int(each) if self.adds_totals else one.wins(each) for one, each in pairs)

    def _verdict(self, own: Sequence[Answers]) -> tuple[str, str, str | None]:
        """The finished roll's verdict, its reason, and the side that it favours."""
        result, outcomes = self._outcome(own), self._outcomes(own)
        if self.adds_totals:
            reason = sum_in_figures(map(int, outcomes))
            return self._amounts_by_target(outcomes), reason, "a" if result > 0 else None
        one_roller = len(set(map(roller_of, self.members))) == 1
        if result and one_roller and self._wins_amounts():
            amounts = [max(0, int(outcome)) for outcome in outcomes]
            return self._amounts_by_target(amounts), self._in_words(result), "a"
        return self._in_words(result), self._reason(own, outcomes), "a" if result else None

    def _wins_amounts(self) -> bool:
        """Whether the members are contests whose successes count something, such as wounds."""
        return bool(self.contests and self.wording.one)

    def _amounts_by_target(self, amounts: Sequence[Outcome]) -> str:
        """The members' sum: "8 damage", or with several targets "7 damage to Elf, 1 to Mage"."""
        sums: Counter[str] = Counter()
        for member, amount in zip(self.members, amounts, strict=True):
            sums[_target_of(member)] += int(amount)
        (target, amount), *others = sums.items()
        if not others:
            return self.wording.amount(amount)
        rest = (f"{figure(more)} to {short_name(other)}" for other, more in others)
        return ", ".join((f"{self.wording.amount(amount)} to {short_name(target)}", *rest))

    def _reason(self, own: Sequence[Answers], outcomes: Sequence[Outcome]) -> str:
        """The totals, if all the attempts are alike; or else who won, or whom they hit."""
        aims = {one.aim for one in self.formulas}
        if len(aims) != 1:
            return self._list_winners(outcomes)
        if self._has_several_pairs():
            return " · ".join(filter(None, (self._list_winners(outcomes), *aims)))
        totals = (one.total(answers) for one, answers in zip(self.formulas, own, strict=True))
        listed = ", ".join(figure(total) for total in totals if total is not None)
        parts = [f"{listed} {aims.pop()}".strip()]
        if self._has_kinds_of_win():
            winners = self._winners(outcomes)
            parts += [list_with_counts([str(kind)] * len(won)) for kind, won in winners.items()]
        return " · ".join(filter(None, parts))

    def _has_several_pairs(self) -> bool:
        return len({(roller_of(one), _target_of(one)) for one in self.members}) > 1

    def _list_winners(self, outcomes: Sequence[Outcome]) -> str:
        return " · ".join(
            f"{kind}: " * self._has_kinds_of_win() + list_with_counts(names)
            for kind, names in self._winners(outcomes).items()
        )

    def _winners(self, outcomes: Sequence[Outcome]) -> dict[Outcome, list[str]]:
        """For each kind of win, who won it. If one roller has several targets, on whom."""
        winners: dict[Outcome, list[str]] = {}
        one_roller = len(set(map(roller_of, self.members))) == 1
        is_split = one_roller and self._has_several_pairs()
        for one, outcome in zip(self.members, outcomes, strict=True):
            if one.wins(outcome):
                name = (
                    f"on {short_name(_target_of(one))}" if is_split else short_name(roller_of(one))
                )
                winners.setdefault(outcome if self.formulas else "", []).append(name)
        return winners

    def _has_kinds_of_win(self) -> bool:
        outcomes = self.formulas[0].rule.outcomes if self.formulas else ()
        return len({one.name for one in outcomes if one.wins}) > 1

    def _in_words(self, many: int) -> str:
        verb = self.wording.group_one if many == 1 else self.wording.group
        return f"{many or 'None'} of {len(self.members)} {verb}"

    def _row(self, n: int, answers: Answers, starts: list[int], outcome: Outcome | None) -> Row:
        """One member's dice, followed by any that oppose them, and how it ended."""
        member = self.members[n]
        mine, *theirs = member.proof(answers).rows or (Row("a", "", (), detail="cannot try"),)
        against = [piece for row in theirs for piece in row.pieces]
        pieces = [*mine.pieces, *_with_leads(against, first="v", others="")]
        total, detail = mine.total if self.adds_totals else "", mine.detail
        if outcome is not None and not self.adds_totals:
            total = str(outcome) if self.formulas else "Yes" if member.wins(outcome) else "No"
            if self._wins_amounts() and member.wins(outcome):
                total = self.wording.amount(int(outcome))
        if isinstance(member, GameContest):
            detail = f"{member.a} DP v {short_name(member.names[1])}"
        if not self.formulas:
            pieces = [replace(piece, caption="") for piece in pieces]
        placed = tuple(_place(piece, n, starts) for piece in pieces)
        return Row(str(n + 1), clip(roller_of(member)), placed, total, detail)

    def _share_rows(
        self, rows: list[Row], own: Sequence[Answers], outcomes: Sequence[Outcome | None]
    ) -> list[Row]:
        """Fewer rows, in which a caption under each member's dice stands for its arithmetic."""
        dice = [[piece for piece in row.pieces if piece.name != BONUS] for row in rows]
        if not all(dice) or (len(rows) <= _MAX_NAMED_ROWS + 1 and max(map(len, dice)) > 1):
            return rows
        one_row = len({row.label for row in rows}) > _MAX_NAMED_ROWS
        picks_differ = len({one.picked for one in self.formulas}) > 1
        is_split = len({one.target for one in self.formulas}) > 1  # its rows have little room
        shared: list[Row] = []
        for one, row, pieces, answers, outcome in zip(
            self.formulas, rows, dice, own, outcomes, strict=True
        ):
            picked = () if picks_differ or is_split else one.picked
            if one_row:
                name, heading = one.roller, Row("a", self.name, (), detail=" · ".join(picked))
            else:
                name = one.picked[0] if picks_differ and one.picked else ""
                title = f"{self.name} v {short_name(one.target)}" if one.target else self.name
                heading = Row(row.side, row.label, (), detail=" · ".join((title, *picked)))
            if not shared or (shared[-1].label, shared[-1].detail) != (
                heading.label,
                heading.detail,
            ):
                shared.append(heading)
            total = None if outcome is None else one.total(answers)
            more = (_judge(die, one, outcome) for die in _with_caption(pieces, name, total))
            shared[-1] = replace(shared[-1], pieces=(*shared[-1].pieces, *more))
        return shared

    def _steps(self, own: Sequence[Answers]) -> list[Step]:
        return [
            Done("failure")
            if isinstance(member, GameSkill) and not member.pool.size
            else member.next_step(answers)
            for member, answers in zip(self.members, own, strict=True)
        ]

    def _throws(self, own: Sequence[Answers]) -> dict[int, Throw]:
        return {n: step for n, step in enumerate(self._steps(own)) if isinstance(step, Throw)}

    def _outcomes(self, own: Sequence[Answers]) -> list[Outcome]:
        return [step.outcome for step in self._steps(own) if isinstance(step, Done)]

    def _share_out(self, answers: Answers) -> tuple[list[Answers], list[list[int]]]:
        """Each member's own answers, and where each of those starts in the whole throw."""
        own: list[Answers] = [()] * len(self.members)
        starts: list[list[int]] = [[] for _ in own]
        for answer in answers or ((),):
            start = 0
            for n, throw in self._throws(own).items():
                starts[n].append(start)
                start += len(throw.dice)
                if answer:
                    own[n] += (values(answer)[starts[n][-1] : start],)
        return own, starts


def require_few_members(many: int) -> None:
    if not 1 <= many <= MAX_MEMBERS:
        raise RuleError(f"One throw holds from 1 to {MAX_MEMBERS} attempts, not {many}.")


def roller_of(member: Member) -> str:
    return member.names[0] if isinstance(member, GameContest) else member.roller


def _target_of(member: Member) -> str:
    if isinstance(member, GameContest):
        return member.names[1]
    return member.target if isinstance(member, FormulaCheck) else ""


def list_with_counts(names: Sequence[str]) -> str:
    """The names, with a count for any that is repeated: "Elf, Goblin ×3"."""
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())


def _with_leads(dice: Sequence[Piece], first: str, others: str) -> list[Piece]:
    """The dice with a sign before each. A die that was dropped has none, as it is not added."""
    counted = [place for place, die in enumerate(dice) if die.mark != "dim"]
    return [
        replace(die, lead=others if place in counted[1:] else "" if place else first)
        for place, die in enumerate(dice)
    ]


def _with_caption(dice: Sequence[Piece], name: str, total: int | None) -> list[Piece]:
    """One member's dice, with its name under the last, and its total unless a lone die shows it."""
    caption = clip(name, 10)
    if total is not None and [total] != [die.value for die in dice]:
        caption = f"{caption} = {figure(total)}".strip()
    *others, last = (replace(die, caption="") for die in _with_leads(dice, first="", others="+"))
    return [*others, replace(last, caption=caption)]


def _judge(die: Piece, member: FormulaCheck, outcome: Outcome | None) -> Piece:
    """A die that stands is lit if its member won, and dim if it lost."""
    if not isinstance(outcome, str) or die.mark == "dim":
        return die
    return replace(die, mark="lit" if member.wins(outcome) else "dim")


def _side(side: str, member: int) -> str:
    return str(member + 1) if side == "a" else f"b{member + 1}"


def _place(piece: Piece, member: int, starts: list[int]) -> Piece:
    source = piece.source and (piece.source[0], starts[piece.source[0]] + piece.source[1])
    return replace(piece, side=_side(piece.side, member), source=source, place=None)
