"""Brute force: feed a check every answer that its steps allow."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import perm, prod

from dicetray.mechanics import Choice, Done, Draw, Throw


def answers_to(step):
    """Each answer with its chance. A choice is always the bold one."""
    match step:
        case Throw(dice):
            throws = prod(len(die.faces) for die in dice)
            for faces in product(*(Counter(die.faces).items() for die in dice)):
                shown, ways = zip(*faces, strict=True)
                yield shown, Fraction(prod(ways), throws)
        case Draw(bowl, sides):
            for chips, ways in Counter(permutations(bowl, len(sides))).items():
                yield chips, Fraction(ways, perm(len(bowl), len(sides)))
        case Choice(options):
            yield options[-1].key, Fraction(1)


def endings(check, answers=(), chance=Fraction(1)):
    """Each (answers, outcome, chance). The outcome is None where the roll starts over."""
    step = check.next_step(answers)
    if isinstance(step, Done):
        yield answers, step.outcome, chance
    elif answers and step == check.next_step(()):
        yield answers, None, chance
    else:
        for answer, share in answers_to(step):
            yield from endings(check, (*answers, answer), chance * share)


def counted_odds(check, meaning=lambda answers, outcome: outcome):
    """Starting over only scales the other chances."""
    found = Counter()
    for answers, outcome, chance in endings(check):
        if outcome is not None:
            found[meaning(answers, outcome)] += chance
    total = sum(found.values())
    return {outcome: chance / total for outcome, chance in found.items()}
