"""A contest that is one of a game's rolls. Each DP is a sum, and the game words the verdict."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from dicetray.mechanics.contest.contest import MAX_DP, Contest, chance_to_win
from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.forecast import Figure, Forecast
from dicetray.mechanics.games.attempt import Sum
from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.game import Wording
from dicetray.mechanics.games.scope import PLACEHOLDER, Scope
from dicetray.mechanics.games.sheet import MissingNumber
from dicetray.mechanics.proof import Proof
from dicetray.mechanics.steps import Answers, Done
from dicetray.mechanics.words import clip, count, percent, short_name

SUM_KEYS = ("dp", "target.dp")
SUCCESSES = "successes"  # the choice that brings an attack's successes into its damage
_STAND_IN_DPS = (11, 4)  # the first run shows the marker die

Terms = tuple[tuple[str, int], ...]  # the parts of a DP; the plain number has no name


@dataclass(frozen=True, kw_only=True)
class GameContest(Contest):
    """A contest that knows which roll it is, and what each side's DP is made of."""

    kind: ClassVar[str] = "game-contest"

    name: str = "Test"
    wording: Wording = field(default=Wording())
    terms: tuple[Terms, Terms] = ((), ())

    def title(self) -> str:
        return f"{self.name}: {super().title()}"

    def proof(self, answers: Answers) -> Proof:
        proof = super().proof(answers)
        rows = tuple(
            replace(row, detail=_sum_in_words(terms, dp) or row.detail)
            for row, terms, dp in zip(proof.rows, self.terms, self.dps, strict=True)
        )
        step = self.next_step(answers)
        verdict = self._verdict(int(step.outcome)) if isinstance(step, Done) else ""
        return replace(proof, rows=rows, verdict=verdict or proof.verdict)

    def forecast(self) -> Forecast:
        forecast = super().forecast()
        if not self.wording.chance:
            return forecast
        headline = Figure(self.wording.chance, percent(chance_to_win(forecast.odds)))
        return replace(forecast, headline=(headline,))

    def _verdict(self, successes: int) -> str:
        wording, size = self.wording, abs(successes)
        text = wording.win if successes > 0 else wording.lose if successes else wording.tie
        words = {
            "roller": short_name(self.names[0]),
            "target": short_name(self.names[1]),
            "amount": wording.amount(size) if wording.one else count(size, "success", "successes"),
        }
        return PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), text)


def _sum_in_words(terms: Terms, dp: int) -> str:
    if not any(name for name, _ in terms):
        return ""
    written = " + ".join(f"{clip(name, 20)} {value}".strip() for name, value in terms)
    written = written.replace("+ -", "− ")
    return written if len(terms) == 1 and terms[0][1] == dp else f"{written} = {dp}"


def sum_in_force(scope: Scope, place: int) -> Sum:
    """The sum that the roller (place 0) or the target (place 1) has picked, or starts with."""
    sheet = (scope.roller, scope.target)[place]
    chosen = scope.choices.get(SUM_KEYS[place])
    if isinstance(chosen, Sum):
        return chosen
    if chosen is not None:
        return Sum((), scope.chosen_number(SUM_KEYS[place], _STAND_IN_DPS[place], 1, MAX_DP))
    wanted = (scope.roll.dp, scope.roll.against)[place]
    usable = (name for name in wanted if sheet.whole_number(name) is not None)
    if own := tuple(filter(None, map(sheet.spelling, usable))):
        return Sum(own)
    whole = [name for name, value in sheet.person.numbers if isinstance(value, int)]
    if whole and (scope.assume or not wanted):
        return Sum((whole[0],))
    if scope.assume:
        return Sum((), _STAND_IN_DPS[place])
    if unusable := [name for name in wanted if sheet.written_value(name) is not None]:
        raise sheet.missing_error(unusable[0])
    needed = [sheet.prefix + name for name in (*wanted[:1], "dp")]
    raise MissingNumber(f"This roll needs {' or '.join(needed)}.")


def terms_of(scope: Scope, place: int, lenient: bool) -> Terms:
    """The parts of one side's DP. With `lenient`, a number that they lack adds nothing."""
    sheet, picked = (scope.roller, scope.target)[place], sum_in_force(scope, place)
    terms = []
    for name in picked.names:
        if (value := sheet.whole_number(name_key(name))) is not None:
            terms.append((name, value))
        elif not lenient:
            raise RuleError(
                f"{short_name(sheet.person.name)} has no number called {short_name(name)}."
            )
    brought = not place and SUCCESSES in scope.asks
    others = (
        ("", picked.plus),
        (SUCCESSES, scope.chosen_number(SUCCESSES, 0, 0, MAX_DP) if brought else 0),
        ("carried", scope.attempt.carried[place]),
    )
    return (*terms, *((name, value) for name, value in others if value))


def dp_of(terms: Terms) -> int:
    """The sum of the terms, held within the DPs that a contest can have."""
    return min(max(sum(value for _, value in terms), 1), MAX_DP)


def contest_for(scope: Scope, lenient: bool) -> GameContest:
    terms = terms_of(scope, 0, lenient), terms_of(scope, 1, lenient)
    if not scope.assume:
        for side in terms:
            own = (value for name, value in side if name not in (SUCCESSES, "carried"))
            require_range("DP", sum(own), 0, MAX_DP)
    return GameContest(
        dp_of(terms[0]),
        dp_of(terms[1]),
        method=scope.setting("method", "bonus-dice"),
        marker=scope.setting("marker", "d2"),
        tie=scope.setting("tie", "stand"),
        names=(scope.roller.person.name, scope.target.person.name),
        name=scope.roll.name,
        wording=scope.roll.wording,
        terms=terms,
    )
