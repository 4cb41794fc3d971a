"""Places on the floor are features, heights are scores, and the boundary is the model's."""

import numpy as np

from intellidance.timeline.screen import CLASS_INKS
from intellidance.timeline.world import Contour, Field, Lines, Scatter, Terrain
from tests.support.truth.figures.reading import assert_to_scale, reader
from tests.support.truth.numbers import read
from tests.support.truth.runs import run as run_of

_ASIDE = 0.55  # how far, in counts or in body heights, one of a crowd on one point may step


class Axes:
    """From the floor to the data's own units, as a viewer reads it off the ticks."""

    def __init__(self, sight):
        self.ticks = [each for each in sight.pinned if each.is_number and not each.node.pin.figure]
        front = max(tick.node.pin.z for tick in self.ticks)
        across = [(t.node.pin.x, float(read(t.text))) for t in self.ticks if t.node.pin.z == front]
        along = [(t.node.pin.z, float(read(t.text))) for t in self.ticks if t.node.pin.z != front]
        self.is_readable = min(len(across), len(along)) > 1
        if self.is_readable:
            self.lines = np.array([np.polyfit(*np.transpose(each), 1) for each in (across, along)])
            for (slope, start), ticks in zip(self.lines, (across, along), strict=True):
                assert all(abs(at - (value - start) / slope) < 0.002 for at, value in ticks), ticks

    def own_units(self, spots):
        return np.asarray(spots) * self.lines[:, 0] + self.lines[:, 1]

    def on_floor(self, points):
        return (np.asarray(points) - self.lines[:, 1]) / self.lines[:, 0]


def _slack(at, axes):
    """On the floor. Nobody steps aside where every point of it has a score."""
    if at.trace.surface:
        return 0.004
    whole = (np.array(at.trace.floor.points) % 1 == 0).all(axis=0)
    return np.where(whole, _ASIDE / np.abs(axes.lines[:, 0]), _ASIDE) + 0.004


@reader()
def places(at, sight):
    scatters = sight.nodes(Scatter)
    if not (scatters and any(each.is_number for each in sight.pinned)):
        return
    axes = Axes(sight)
    yield from axes.ticks
    if sight is not at.end or not axes.is_readable:
        return
    spots, slack = {spot.example: spot for spot in at.trace.spots}, _slack(at, axes)
    for scatter in scatters:
        own = [
            (s.x, s.y) for s in spots.values() if s.label == scatter.label and s.split == "train"
        ]
        apart = np.abs(np.array(scatter.points)[:, None, ::2] - axes.on_floor(own))
        assert (apart <= slack).all(axis=2).any(axis=1).all(), "a shape lies on no example"
    for dancer in sight.dancers:
        true = axes.on_floor(spots[dancer.example][1:3])
        assert (abs(dancer.spot - true) <= slack).all(), f"{dancer.example} is off its point"
    for field in sight.nodes(Field):
        left, right, front, back = field.extent
        true = axes.on_floor(np.reshape(at.trace.floor.bounds, (2, 2)).T)
        assert np.allclose([(left, front), (right, back)], true, atol=0.004)


@reader("dimensions.dividing")
def straight_line(at, sight):
    lines = [each.paths[0] for each in sight.nodes(Lines) if each.style == "glowing"]
    points = [(*p[::2], each.label) for each in sight.nodes(Scatter) for p in each.points]
    if sight is at.end and lines:
        ((x0, _, z0), (x1, _, z1)), (x, z, labels) = lines[0], np.transpose(points)
        sides = np.sign((x1 - x0) * (z - z0) - (z1 - z0) * (x - x0)) * labels
        hidden, wrong = at.run.train - len(points), at.trace.flat.wrong
        counts = [int((sides == side).sum()) for side in (1, -1)]
        assert any(wrong - hidden <= count <= wrong for count in counts), f"{counts}, not {wrong}"
    yield from ()


@reader("dimensions.rising dimensions.plane_passing dimensions.from_above")
def heights(at, sight):
    if sight is not at.end:
        return
    assert sight.dancers
    drawn = [sight.now(each.figure.height) for each in sight.dancers]
    scale = assert_to_scale(drawn, [at.run.score(each.example) for each in sight.dancers], 0.003)
    for scatter in sight.nodes(Scatter):
        own = [e for e in at.run.training if at.run.labels[e] == scatter.label]
        true = sorted(scale * at.run.score(example) for example in own)
        for height in sorted(sight.now(scatter.rise) * y for _, y, _ in scatter.points):
            while true and true[0] < height - 0.003 - 0.003 * abs(height):
                true.pop(0)
            assert true and true.pop(0) < height + 0.003 + 0.003 * abs(height), (
                f"nobody's score is at {height}"
            )
    terrains = sight.nodes(Terrain)
    assert len(terrains) == bool(at.trace.surface), "the floor has a score only with two features"
    for terrain in terrains:
        risen = sight.now(terrain.rise) * terrain.heights.values
        assert np.allclose(risen, scale * at.trace.surface.scores, 0.003, 0.003)
    yield from ()


def _is_surface(grid, scores):
    """The same but for a scale; which is returned."""
    scale = np.abs(grid).max() / (np.abs(scores).max() or 1)
    return np.allclose(grid, scale * scores, atol=1e-5 * np.abs(grid).max()) and (scale or 1)


def _now_showing(sight, node):
    moment = sight.now(node.moment)
    return node.grids[round(moment)].values if moment % 1 == 0 else None


@reader()
def boundary(at, sight):
    """At a beat's end it is that of the hypothesis after the mistakes so far, or the model's."""
    nodes = [
        n for n in sight.nodes(Field | Contour, 0.9) if isinstance(n, Field) or n.style == "glowing"
    ]
    for node in nodes if sight is at.end else ():
        trace = at.film.traces[-(node.extent[0] > 0)]
        assert trace.surface, "a boundary is drawn for more than two features"
        if (grid := _now_showing(sight, node)) is None:
            continue
        made = len(trace.marks) if at.action == "plane.running" else None
        if at.action in ("plane.mistaking", "learning.getting_right"):
            made = at.marks(sight.time).total()
        true = {each.mistakes: each.scores for each in (*trace.surfaces, trace.surface)}
        true[0] = 0 * true[None]
        assert made in true and _is_surface(grid, true[made]), (
            f"not the boundary after {made} mistakes"
        )
    for margin in (n for n in sight.nodes(Contour) if n.level and sight is at.end):
        trace = at.film.traces[-(margin.extent[0] > 0)]
        scale = _is_surface(_now_showing(sight, margin), trace.surface.scores)
        assert scale and run_of(trace).learner == "svm"
        assert CLASS_INKS[round(margin.level / scale, 4)] == margin.ink
    yield from ()


@reader("finale.lining_up learning.spreading learning.supporting")
def score_line(at, sight):
    if sight is not at.end or sight.nodes(Scatter):
        return
    dancers = [each for each in sight.dancers if at.run.score(each.example)]
    assert all(each.spot[0] < 0 for each in sight.dancers if each not in dancers), "0 is negative"
    scores = [at.run.score(each.example) for each in dancers]
    scale = assert_to_scale([each.spot[0] for each in dancers], scores, 0.003)
    for margin in (each for each in sight.nodes(Lines) if each.style == "dashed"):
        assert CLASS_INKS[round(margin.paths[0][0][0] / scale, 2)] == margin.ink
    yield from ()
