"""The words for how several attempts ended: who won, whom they hit, and who takes how much."""

from collections import Counter
from collections.abc import Sequence

from dicetray.mechanics.games.formula_check import FormulaCheck
from dicetray.mechanics.games.game import Wording
from dicetray.mechanics.games.members import Member, roller_of, target_of
from dicetray.mechanics.notation.words import figure
from dicetray.mechanics.odds import Outcome
from dicetray.mechanics.steps import Answers
from dicetray.mechanics.words import list_with_counts, short_name


def amounts_by_target(
    members: Sequence[Member], wording: Wording, amounts: Sequence[Outcome]
) -> str:
    """The members' sum: "8 damage", or with several targets "7 damage to Elf, 1 to Mage"."""
    sums: Counter[str] = Counter()
    for member, amount in zip(members, amounts, strict=True):
        sums[target_of(member)] += int(amount)
    (target, amount), *others = sums.items()
    if not others:
        return wording.amount(amount)
    rest = (f"{figure(more)} to {short_name(other)}" for other, more in others)
    return ", ".join((f"{wording.amount(amount)} to {short_name(target)}", *rest))


def reason_for(
    members: Sequence[Member], own: Sequence[Answers], outcomes: Sequence[Outcome]
) -> str:
    """The totals, if all the attempts are alike; or else who won, or whom they hit."""
    formulas = [one for one in members if isinstance(one, FormulaCheck)]
    aims = {one.aim for one in formulas}
    if len(aims) != 1:
        return _list_winners(members, outcomes)
    if _has_several_pairs(members):
        return " · ".join(filter(None, (_list_winners(members, outcomes), *aims)))
    totals = (one.total(answers) for one, answers in zip(formulas, own, strict=True))
    listed = ", ".join(figure(total) for total in totals if total is not None)
    parts = [f"{listed} {aims.pop()}".strip()]
    if _has_kinds_of_win(members):
        winners = _winners(members, outcomes)
        parts += [list_with_counts([str(kind)] * len(won)) for kind, won in winners.items()]
    return " · ".join(filter(None, parts))


def winners_without_numbers(members: Sequence[Member], outcomes: Sequence[Outcome]) -> str:
    """Who won, or whom they hit. It is empty if the count of wins says it all."""
    tells_more = _has_several_pairs(members) or _has_kinds_of_win(members)
    return _list_winners(members, outcomes) if tells_more else ""


def _has_several_pairs(members: Sequence[Member]) -> bool:
    return len({(roller_of(one), target_of(one)) for one in members}) > 1


def _list_winners(members: Sequence[Member], outcomes: Sequence[Outcome]) -> str:
    return " · ".join(
        f"{kind}: " * _has_kinds_of_win(members) + list_with_counts(names)
        for kind, names in _winners(members, outcomes).items()
    )


def _winners(members: Sequence[Member], outcomes: Sequence[Outcome]) -> dict[Outcome, list[str]]:
    """For each kind of win, who won it. If one roller has several targets, on whom."""
    winners: dict[Outcome, list[str]] = {}
    one_roller = len(set(map(roller_of, members))) == 1
    is_split = one_roller and _has_several_pairs(members)
    for one, outcome in zip(members, outcomes, strict=True):
        if one.wins(outcome):
            name = f"on {short_name(target_of(one))}" if is_split else short_name(roller_of(one))
            winners.setdefault(outcome if isinstance(one, FormulaCheck) else "", []).append(name)
    return winners


def _has_kinds_of_win(members: Sequence[Member]) -> bool:
    outcomes = members[0].rule.outcomes if isinstance(members[0], FormulaCheck) else ()
    return len({one.name for one in outcomes if one.wins}) > 1
