"""The five contest methods side by side, and the dungeon's house rules beside the old ways."""

from dataclasses import dataclass, replace
from fractions import Fraction

from dicetray.mechanics.contest.contest import METHODS, Contest, chance_to_win
from dicetray.mechanics.dungeon.d6_pool import Pool
from dicetray.mechanics.dungeon.door import Door
from dicetray.mechanics.dungeon.skill import Skill
from dicetray.mechanics.odds import Odds
from dicetray.mechanics.words import percent

GRID_DP = 30
COLUMNS = ("Wins", "Tie", "Loses", "Per win", "Dice", "From pools")


@dataclass(frozen=True)
class Comparison:
    """One contest method's figures, from side a's point of view."""

    contest: Contest
    odds: Odds[int]
    dice: int
    distance: Fraction  # total variation from `pools`

    @property
    def win(self) -> Fraction:
        return chance_to_win(self.odds)

    @property
    def tie(self) -> Fraction:
        return self.odds.get(0, Fraction(0))

    @property
    def per_win(self) -> Fraction | None:
        """Mean successes when side a wins; None if it cannot."""
        return self.odds.map(lambda n: max(n, 0)).mean() / self.win if self.win else None

    def cells(self) -> tuple[str, ...]:
        """The figures under `COLUMNS`."""
        return (
            percent(self.win, 1),
            percent(self.tie, 1),
            percent(1 - self.win - self.tie, 1),
            "–" if self.per_win is None else f"{float(self.per_win):.2f}",
            str(self.dice),
            percent(self.distance, 1),
        )


def compare(contest: Contest) -> tuple[Comparison, ...]:
    """The same DPs, marker and tie setting under every method."""
    odds = {method: replace(contest, method=method).odds() for method in METHODS}
    return tuple(
        Comparison(
            replace(contest, method=method),
            odds[method],
            sum(len(rules.dice(dp, contest.marker)) for dp in contest.dps),
            _distance(odds[method], odds["pools"]),
        )
        for method, rules in METHODS.items()
    )


def _distance(one: Odds[int], other: Odds[int]) -> Fraction:
    gaps = (abs(one.get(n, Fraction(0)) - other.get(n, Fraction(0))) for n in {*one, *other})
    return sum(gaps, Fraction(0)) / 2


def win_grid(method: str, marker: str, tie: str) -> list[list[Fraction]]:
    """[a - 1][b - 1]: side a's chance to win, for each DP up to `GRID_DP`."""
    grid = [[Fraction(0)] * GRID_DP for _ in range(GRID_DP)]
    for a in range(GRID_DP):
        for b in range(a + 1):
            odds = Contest(a + 1, b + 1, method=method, marker=marker, tie=tie).odds()
            grid[a][b], grid[b][a] = chance_to_win(odds, 0), chance_to_win(odds, 1)
    return grid


def by_pool_size(size: int) -> dict[str, Fraction]:
    """A skill's chance as a pool and as N in 6; a door's risk by bargain and by retrying."""
    pool = Pool.of(size)
    return {
        "pool": Skill(pool).odds()["success"],
        "classic": Skill(pool, classic=True).odds()["success"],
        "bargain": Door(pool).encounter(),
        "retry": Door(pool, retry=True).encounter(),
    }
