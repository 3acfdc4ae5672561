"""Tells a bad node or GPU from a slow system: its results are slow while its peers', before and after, are not."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from statistics import median_high
from typing import NamedTuple

import numpy as np

from app.analysis.changes import FEWEST_POINTS, OUTLIER, Values, level, noise_of, relative_scale, step_size

HARDWARE_PARAMS = ("node", "gpu")
SMALLEST_GAP = 0.05
MOST_NODES = 16  # a wider run says too little about any one of them
PEERS_EACH_SIDE = 3
RESULTS_TO_RECOVER = 2
RECENT_RESULTS = 5


class Part(NamedTuple):
    node: str
    gpu: str | None = None


class Spell(NamedTuple):
    part: Part
    positions: list[int]  # of its slow results
    peer_value: float
    recovered: bool


class Levels(NamedTuple):
    """A part's recent level, and that of the other hardware at the same times."""

    value: float
    peer_value: float
    stands_out: bool  # from the noise among the peers


def parts_of(nodelist: Sequence[str], params: Mapping[str, str]) -> list[Part]:
    """The hardware that a result depends on. The params `node` and `gpu` narrow it down."""
    nodes = [params["node"]] if "node" in params else nodelist
    if len(nodes) == 1 and "gpu" in params:
        return [Part(nodes[0]), Part(nodes[0], params["gpu"])]
    return [Part(node) for node in nodes] if len(nodes) <= MOST_NODES else []


def find_spells(values: Values, worse: int, parts: Sequence[Sequence[Part]], runs: Sequence[int]) -> list[Spell]:
    """The results are in order of time, each with its parts and its run. `worse` is 1 if higher is worse, else -1."""
    badness = worse * relative_scale(values)
    spells = [
        spell
        for part, own in _positions(parts).items()
        if FEWEST_POINTS <= len(own) <= len(values) - PEERS_EACH_SIDE
        for spell in _spells_of(part, own, values, badness)
        if len({runs[position] for position in spell.positions}) >= FEWEST_POINTS
    ]
    return [spell for spell in spells if not any(_explains(other, spell) for other in spells)]


def against_peers(values: Values, parts: Sequence[Sequence[Part]]) -> dict[Part, Levels]:
    levels, scaled = {}, relative_scale(values)
    for part, own in _positions(parts).items():
        if len(own) < len(values):
            peers = np.delete(values, own)
            nearby = np.concatenate([_nearby(peers, place) for place in _places(own)[-RECENT_RESULTS:]])
            value, peer_value = level(values[own[-RECENT_RESULTS:]]), level(nearby)
            gap = step_size(peer_value, value)
            stands_out = gap > SMALLEST_GAP and len(peers) > 1 and gap > OUTLIER * noise_of(np.delete(scaled, own))
            levels[part] = Levels(value, peer_value, stands_out)
    return levels


def _positions(parts: Sequence[Sequence[Part]]) -> dict[Part, list[int]]:
    positions = defaultdict(list)
    for position, used in enumerate(parts):
        for part in used:
            positions[part].append(position)
    return positions


def _places(own: list[int]) -> list[int]:
    """Where each of a part's results would stand among its peers' results."""
    return [position - nth for nth, position in enumerate(own)]


def _nearby(peers: Values, place: int) -> Values:
    return peers[max(place - 2 * PEERS_EACH_SIDE, 0) : place + 2 * PEERS_EACH_SIDE]


def _spells_of(part: Part, own: list[int], values: Values, badness: Values) -> Iterator[Spell]:
    peers, places = np.delete(badness, own), _places(own)
    gaps = badness[own] - [_worse_side(peers, place) for place in places]
    if np.count_nonzero(gaps > SMALLEST_GAP) < FEWEST_POINTS:
        return
    slow = gaps > max(SMALLEST_GAP, OUTLIER * noise_of(peers))
    for streak in _streaks(slow.tolist()):
        # Without peers on both sides of some result, the whole system may have changed.
        if any(0 < places[nth] < len(peers) for nth in streak):
            nearby = _nearby(np.delete(values, own), places[streak[-1]])
            recovered = len(own) - 1 - streak[-1] >= RESULTS_TO_RECOVER
            yield Spell(part, [own[nth] for nth in streak], level(nearby), recovered)


def _worse_side(peers: Values, place: int) -> float:
    """The peers' level just before or just after, whichever is worse, so that a step of the system blames nobody."""
    sides = (peers[max(place - PEERS_EACH_SIDE, 0) : place], peers[place : place + PEERS_EACH_SIDE])
    return max(float(median_high(side.tolist())) for side in sides if len(side))


def _streaks(slow: list[bool]) -> Iterator[list[int]]:
    """Slow results in a row. Once there are enough of them, one normal result does not end the streak."""
    streak: list[int] = []
    for is_slow, group in groupby(range(len(slow)), key=slow.__getitem__):
        if is_slow:
            streak += group
        elif len(streak) < FEWEST_POINTS:
            streak = []
        elif len(list(islice(group, RESULTS_TO_RECOVER))) == RESULTS_TO_RECOVER:
            yield streak
            streak = []
    if len(streak) >= FEWEST_POINTS:
        yield streak


def _explains(other: Spell, spell: Spell) -> bool:
    """A node explains its GPUs, and its partners in a job. Two nodes that always ran together clear each other."""
    is_own_gpu = spell.part.gpu is None and other.part.node == spell.part.node
    return other is not spell and not is_own_gpu and set(spell.positions) <= set(other.positions)
