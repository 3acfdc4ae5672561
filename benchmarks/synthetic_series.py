"""Seeded synthetic series that look like nightly HPC benchmarks, with their true steps.

200 to 700 points; log-normal noise of 0.5 to 8%; slow outliers on up to 5% of nights; some with autocorrelation;
some with two modes from node placement. Every third has no step, the others one to three steps of 3 to 400%, some of
which undo the one before. Half are times, half are rates.
"""

from typing import NamedTuple

import numpy as np

from app.analysis.changes import Values


class Synthetic(NamedTuple):
    values: Values
    # By the position of its first point, each step's size in standard deviations of the noise, outliers aside.
    steps: dict[int, float]


def make(index: int, seed: int) -> Synthetic:
    chance = np.random.default_rng([seed, index])

    def log_uniform(low: float, high: float, size: int = 1) -> Values:
        return np.exp(chance.uniform(np.log(low), np.log(high), size))

    length, sigma = int(chance.integers(200, 701)), float(log_uniform(0.005, 0.08)[0])
    memory = float(chance.uniform(0.2, 0.7)) if chance.random() < 0.35 else 0.0
    logs = chance.normal(0, sigma, length)
    for night in range(1, length):
        logs[night] = memory * logs[night - 1] + np.sqrt(1 - memory**2) * logs[night]
    if chance.random() < 0.2:
        gap, share = sigma * chance.uniform(3, 8), chance.uniform(0.15, 0.5)
        logs += gap * (chance.random(length) < share)
    noise = float(logs.std())
    outlier_rate = chance.uniform(0, 0.05)
    logs += (chance.random(length) < outlier_rate) * np.log1p(log_uniform(0.1, 2.0, length))

    count = 0 if index % 3 == 0 else int(chance.integers(1, 4))
    while True:
        positions = np.sort(chance.integers(10, length - 9, count))
        if count < 2 or np.diff(positions).min() >= 10:
            break
    step, steps = 0.0, {}
    for position in positions.tolist():
        undo = step and chance.random() < 0.35
        step = -step if undo else float(np.log1p(log_uniform(0.03, 4.0)[0])) * (1 if chance.random() < 0.65 else -1)
        logs[position:] += step
        steps[position] = abs(step) / noise

    is_time = chance.random() < 0.5
    return Synthetic(log_uniform(1, 1e4) * np.exp(logs if is_time else -logs), steps)
