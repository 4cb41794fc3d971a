"""A skirt that hangs, is lifted by the thighs, trails behind, and flares in a turn."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import DOWN, JUST, Anatomy, Axes, Patch, between, trailing
from intellidance.stage.drawing.legs import pelvis_sweep
from intellidance.stage.drawing.solids import (
    Vectors,
    anticlockwise,
    dot,
    flat,
    hull,
    lens,
    ramp,
    unit,
)

_FOLDS = 11
_BEARINGS = 2 * np.pi * (np.arange(_FOLDS)[:, None, None] + 0.5) / _FOLDS
_LEFT, _AHEAD = np.sin(_BEARINGS), np.cos(_BEARINGS)
_LENGTHS = 0.135 * (1 - 0.14 * _AHEAD)  # below the hips; longer behind
_REACH = 0.13  # how far the hips must just have moved for the cloth to stream


def skirt(figure: Anatomy, earlier: Anatomy, costume: Costume) -> list[Patch]:
    outward = figure.pelvis.way(_LEFT, 0, _AHEAD)
    hips, ways = _on_hips(figure.pelvis), _fall(figure, earlier, outward)
    rucked = 0.3 * ramp(ways[..., 1:2], -0.4, 0.6)
    top, hem = flat(hips), flat(figure.off_the_floor(hips + _LENGTHS * (1 - rucked) * ways))
    # Between one fold and the next, the hem hangs a little lower.
    following = np.roll(hem, -1, axis=0)
    sag = (0.003 + 0.06 * np.abs(following - hem)) * flat(ways + np.roll(ways, -1, axis=0))
    scallops = lens(hem.ravel(), following.ravel(), sag.ravel(), 0 * sag.ravel())
    # A fold is a sliver of shadow, which draws down into the hem as it turns away.
    seen = ramp(outward[..., 2], 0.1, 0.5)
    gathered = hem + seen * (top - hem)
    width = 0.3 * (following - hem + 2 * sag)
    width *= seen / (1 + (np.abs(width) / 0.03) ** 2)
    sliver = hem, hem + 2.2 * width, (hem + gathered) / 2 + 0.6 * width, gathered
    folds = anticlockwise(*(points.ravel() for points in sliver))
    waist, cloth = pelvis_sweep(figure, costume, 0.004), hull(np.concatenate([top, hem]))
    depth = figure.pelvis.origin[:, 2] + 2 * JUST
    return [
        Patch("skirt", [waist, cloth, scallops], depth),
        Patch("skirt", [folds], depth + JUST / 10, 0.45, inner=True),
    ]


def _on_hips(pelvis: Axes) -> Vectors:
    return pelvis.at(0.083 * _LEFT, 0.03, 0.052 * _AHEAD - 0.005)


def _fall(figure: Anatomy, earlier: Anatomy, outward: Vectors) -> Vectors:
    """The way that the cloth goes from the hips, at each fold."""
    pelvis = figure.pelvis
    swung = earlier.pelvis.left - pelvis.left
    spin = np.tanh(1.3 * dot(swung, swung))
    ways = unit(
        (1 - 0.5 * spin) * (0.7 * DOWN - 0.3 * pelvis.up)
        + (0.26 + spin) * outward
        + 0.62 * trailing(_on_hips(earlier.pelvis), _on_hips(pelvis), _REACH)
    )
    for side in "LR":
        thigh = unit(figure[f"{side}_KNEE"] - figure[f"{side}_HIP"])
        # Cloth lies along the top of a lifted thigh.
        over = dot(thigh, outward)
        lift = ramp(over - dot(ways, outward), -0.3, 0.5) * ramp(over, -0.1, 0.7)
        lying = thigh + 0.12 * outward + 0.2 * ramp(dot(thigh, pelvis.up), -0.9, -0.2) * pelvis.up
        ways = unit(between(ways, lying, 0.92 * lift))
    return ways
