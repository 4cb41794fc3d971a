"""Ways across the stage that go round those who stand on it."""

from collections.abc import Sequence

import numpy as np

from intellidance.motion.cues import Spot

CLEARANCE = 0.42  # between the centres of two people passing

_BEARINGS = np.exp(2j * np.pi * np.arange(12) / 12)
_INTRUSION = 60.0  # what brushing past someone costs, against the length of a detour


def route(start: Spot, end: Spot, others: Sequence[Spot]) -> tuple[Spot, ...]:
    """The shortest path that keeps its distance; where none can, the one that intrudes least."""
    ends = np.array([complex(*start), complex(*end)])
    people = np.array([complex(*spot) for spot in others], complex)
    # Someone beside either end cannot be given more room than they have.
    room = np.minimum(CLEARANCE, 0.95 * abs(people[:, None] - ends).min(axis=1))
    direct = _intrusion(ends[:1], ends[1:], people, room)
    if not direct.any():
        return start, end
    detours = abs(people[:, None] - ends).sum(axis=1) - abs(ends[1] - ends[0])
    around = (people[np.argsort(detours)[:10], None] + 1.15 * CLEARANCE * _BEARINGS).ravel()
    clear = (abs(around[:, None] - people) > 0.7 * CLEARANCE).all(axis=1)
    nodes = np.concatenate([ends, around[clear]])
    costs = abs(nodes[:, None] - nodes) + _INTRUSION * _intrusion(nodes, nodes, people, room).sum(2)
    costs += 0.08 + 0.01 * nodes.imag.clip(0)  # few corners; of two equal ways, the upstage one
    corners = nodes[_cheapest(costs)]
    return start, *((round(float(c.real), 4), round(float(c.imag), 4)) for c in corners), end


def _intrusion(
    starts: np.ndarray, ends: np.ndarray, people: np.ndarray, room: np.ndarray
) -> np.ndarray:
    """How far each straight line from a start to an end cuts into each person's room."""
    lines = (ends - starts[:, None])[..., None]
    offsets = (people - starts[:, None])[:, None]
    along = ((offsets * lines.conj()).real / (abs(lines) ** 2).clip(1e-12)).clip(0, 1)
    return np.asarray((room - abs(offsets - along * lines)).clip(0))


def _cheapest(costs: np.ndarray) -> list[int]:
    """The nodes between 0 and 1 on the cheapest way (Bellman and Ford)."""
    best, previous = costs[0].copy(), np.zeros(len(costs), int)
    while True:
        offers = best[:, None] + costs
        better = offers.min(axis=0) < best - 1e-9
        if not better.any():
            break
        best[better], previous[better] = offers.min(axis=0)[better], offers.argmin(axis=0)[better]
    way = [int(previous[1])]
    while way[-1]:
        way.append(int(previous[way[-1]]))
    return way[-2::-1]
