"""Pass rates, how uncertain they are, and whether two of them clearly differ."""

from dataclasses import dataclass
from math import sqrt

Z = 1.96
"""For a 95% interval."""

CLEAR = 0.05
"""A difference is clear if chance alone gives one as large less often than this."""


@dataclass(frozen=True)
class Rate:
    passed: int
    total: int

    @property
    def share(self) -> float | None:
        return self.passed / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval. Unlike the usual one, it is not empty at 0% or 100%."""
        if not self.total:
            return 0.0, 1.0
        middle = self.passed + Z**2 / 2
        spread = Z * sqrt(self.passed * (self.total - self.passed) / self.total + Z**2 / 4)
        low, high = ((middle + side * spread) / (self.total + Z**2) for side in (-1, 1))
        return max(0.0, low), min(1.0, high)

    def __str__(self) -> str:
        if not self.total:
            return "no runs"
        low, high = self.interval
        return f"{self.passed} of {self.total} ({low:.0%} to {high:.0%})"


@dataclass(frozen=True)
class Difference:
    """Two designs on the same tasks. Only the tasks on which they differ count."""

    gained: int
    """Tasks that only the second design passed."""
    lost: int
    """Tasks that only the first design passed."""

    @property
    def p_value(self) -> float:
        """The two-sided sign test, which is also called the exact McNemar test."""
        changed = self.gained + self.lost
        as_uneven, ways = 0, 1
        for fewer in range(min(self.gained, self.lost) + 1):
            as_uneven += ways  # The ways to choose `fewer` of the changed tasks.
            ways = ways * (changed - fewer) // (fewer + 1)
        return min(1.0, float(2 * as_uneven / 2**changed))

    @property
    def clear(self) -> bool:
        return self.p_value < CLEAR

    def __str__(self) -> str:
        if not self.clear:
            return "no clear difference"
        return "clearly higher" if self.gained > self.lost else "clearly lower"
