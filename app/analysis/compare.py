"""Tells a real difference between two sets of runs from noise."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Literal, NamedTuple

from app.analysis.causes import kind_of
from app.analysis.changes import step_size
from app.analysis.units import Direction

Finding = Literal["regression", "improvement", "change", "noise", "too_few"]

LEAST_RUNS = 6  # on both sides together, so one new run can be held against a history
LEAST_CHANGE = 0.025
# Nightly timings drift, so however many runs there are, a difference must also stand out from their scatter.
LEAST_SCATTERS = 1.5
STANDARD_ERRORS = 3.3


class Difference(NamedTuple):
    before: float
    after: float
    scatter: float
    finding: Finding

    @property
    def change(self) -> float | None:
        """As a share of `before`, where that means anything."""
        if self.before == self.after:
            return 0.0
        share = (self.after - self.before) / abs(self.before) if self.before else math.inf
        return share if math.isfinite(share) else None

    @property
    def size(self) -> float:
        """From 0 to 1, and the same for halving as for doubling."""
        return min(step_size(self.before, self.after), 1)

    @property
    def is_real(self) -> bool:
        return self.finding not in ("noise", "too_few")


def difference(before: Sequence[float], after: Sequence[float], better: Direction | None) -> Difference:
    """Compares medians, against the scatter of each side around its own."""
    old, new = median(before), median(after)
    residuals = [abs(value - middle) for side, middle in ((before, old), (after, new)) for value in side]
    # Each side's median used up one of its values.
    residuals = sorted(residuals)[2:] or [0]
    # Three quarters of a normal distribution lie within 1.15 standard deviations, and a spike does not move that.
    scatter = residuals[len(residuals) * 3 // 4] / 1.15
    found = Difference(old, new, scatter, "noise")
    if len(before) + len(after) < LEAST_RUNS:
        return found._replace(finding="too_few")

    standard_error = 1.25 * scatter * math.sqrt(1 / len(before) + 1 / len(after))
    caution = 1 + 2 / len(residuals)  # few runs give a poor idea of the scatter
    stands_out = abs(new - old) > max(STANDARD_ERRORS * caution * standard_error, LEAST_SCATTERS * scatter)
    return found._replace(finding=kind_of(old, new, better)) if stands_out and found.size >= LEAST_CHANGE else found
