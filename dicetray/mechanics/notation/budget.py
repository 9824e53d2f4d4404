"""A limit on the work that goes into exact odds.

Each step pays its estimated price before it runs. No clock is read, so an expression gets the
same answer on every machine. Prices are in nanoseconds on a modest laptop.
"""

from dicetray.mechanics.notation.errors import TooCostly

QUICK = 3_000_000
PATIENT = 600_000_000
REFUSAL = "The exact odds would take too long to work out, but you can still roll."

_MEMORY = 20_000_000
_ENTRY_BYTES = 150
_MAX_BITS = 13_000  # Python will not print a number of over 4,300 digits
_DIGIT_BITS = 30  # Python's whole numbers are made of such digits
_KARATSUBA_DIGITS = 70


class Budget:
    """The work and memory left for one expression's odds. Overspending raises `TooCostly`."""

    def __init__(self, work: int) -> None:
        self._work: float = work
        self._memory = _MEMORY

    def spend(self, steps: int, bits: int = 0, times_bits: int = 0) -> None:
        """Pay for steps that each add a number of `bits`, or multiply it by another."""
        short, long = sorted((bits // _DIGIT_BITS + 1, times_bits // _DIGIT_BITS + 1))
        if short > _KARATSUBA_DIGITS:
            short = int(2 * _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** 0.585)
        self._work -= steps * (150 + 2 * long * (short + 1))
        if self._work < 0:
            raise TooCostly(REFUSAL)

    def store(self, outcomes: int, bits: int) -> None:
        """Pay for room for more outcomes. Nothing is refunded, which bounds the peak."""
        self.spend(4 * outcomes, bits)
        self._memory -= outcomes * (_ENTRY_BYTES + bits // 7)
        if self._memory < 0 or bits > _MAX_BITS:
            raise TooCostly(REFUSAL)
