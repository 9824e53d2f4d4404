"""Exact odds from cold, beside icepool."""

from statistics import median

import icepool

from dicetray.mechanics import Contest
from dicetray.mechanics.contest.contest import METHODS
from tests.benchmarks.measure import in_fresh_process, report

OURS = "from dicetray.mechanics import Contest, Dice; Dice('d2')"
THEIRS = "from icepool import d; from tests.benchmarks.odds import Pools"
EXPRESSIONS = {"40d20": "40 @ d(20)", "100d6": "100 @ d(6)", "20d20kh10": "d(20).highest(20, 10)"}


class Pools(icepool.MultisetEvaluator):
    """From the top face down. The state is the leader's sign, its dice so far, and whether the
    other side has shown the die to beat."""

    def initial_state(self, order, outcomes, *sizes):
        if order > 0:
            raise icepool.UnsupportedOrder
        return 0, 0, False

    def next_state(self, state, order, outcome, a, b):
        sign, dice, over = state
        if over:
            return state
        if not sign:
            if a != b:
                return (1 if a > b else -1), dice + max(a, b), False
            return 0, dice + a, False
        ours, theirs = (a, b) if sign > 0 else (b, a)
        return (sign, dice, True) if theirs else (sign, dice + ours, False)

    def final_outcome(self, state, order, outcomes, *sizes):
        return state[0] * state[1]


GAMES = """
from dicetray.campaign.games import find_game
from dicetray.mechanics.games import *
def pool(formula):
    game = read_game(f'name = "Pool"\\n[rolls.Try]\\ndice.a = "20d10"\\nlet.total = "{formula}"')
    return check_for(game, game.rolls[0], [Attempt(Person("Player"))])
donjon, sums = find_game((), "donjon"), {"dp": 12, "target.dp": 12}
def attack(method):
    attempt = Attempt(Person("Player"), None, sums | {"method": method})
    return with_chain(donjon, donjon.roll("Attack"), attempt, {"Damage": sums})
"""
READINGS = {
    "two of them counts": "count(a >= 8) - count(a == 1) + highest(a) - lowest(a)",
    "one of them the total": "a + count(a >= 8) + highest(a) - lowest(a)",
}


def cold(setup, statement):
    return median(in_fresh_process(setup, statement) for _ in range(5))


def run():
    small = Pools().evaluate(icepool.d20.pool(5), icepool.d20.pool(4))
    same = dict(zip(small.outcomes(), small.probabilities(), strict=True))
    assert same == Contest(5, 4, method="pools").odds(), "the evaluator plays another rule"
    ours = cold(OURS, "Contest(20, 20, method='pools').odds()")
    theirs = in_fresh_process(THEIRS, "Pools().evaluate(d(20).pool(20), d(20).pool(20))")
    beside = f"{ours:.1f} ms against {theirs / 1000:.1f} s"
    report("Pools 20 v 20, faster than icepool", theirs / ours, "×", 1000, beside, at_least=True)
    largest = {
        f"`{method}` {a} v {b}": cold(OURS, f"Contest({a}, {b}, method='{method}').forecast()")
        for method in METHODS
        for a, b in ((100, 100), (100, 99))
    }
    slowest = max(largest, key=largest.get)
    report("The odds of the slowest contest", largest[slowest], " ms", 100, slowest)
    for text, same in EXPRESSIONS.items():
        beside = f"icepool {cold(THEIRS, same):.0f} ms"
        report(f"Bars for `{text}`", cold(OURS, f"Dice('{text}').forecast()"), " ms", 100, beside)
    for name, formula in READINGS.items():
        took = cold(f"{GAMES}check = pool('{formula}')", "check.forecast()")
        report(f"20 d10s with four readings, {name}", took, " ms", 50)
    chains = {method: cold(GAMES, f"attack('{method}').forecast()") for method in METHODS}
    slowest = max(chains, key=chains.get)
    report("An attack with its chain, 12 v 12", chains[slowest], " ms", 50, slowest)
