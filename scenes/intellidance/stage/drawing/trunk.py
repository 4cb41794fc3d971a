"""Hips, bodice and skirt. Colours meet at rings, which are lines when seen side on."""

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import HEM, JUST, Anatomy, Patch, lit
from intellidance.stage.drawing.limbs import OUTWARDS
from intellidance.stage.drawing.solids import (
    ball,
    dot,
    ellipsoid,
    flat,
    heading,
    hull,
    lens,
    ramp,
    unit,
)
from intellidance.stage.drawing.sweeps import Sweep


def trunk(figure: Anatomy, costume: Costume) -> list[Patch]:
    pelvis, waist, chest, collar = figure.pelvis, figure.waist, figure.chest, figure.collar
    girth, span = 0.055 + 0.009 * costume.broad, 0.071 + 0.007 * costume.broad
    hips = Sweep(
        waist.oval(0.003, 0, girth, HEM, 0.039),
        waist.oval(-0.028, -0.001, girth + 0.004, HEM, 0.04),
        pelvis.oval(0.045, -0.005, 0.082, 0.015, 0.05),
        pelvis.oval(0.012, -0.006, 0.086, 0.038, 0.05),
    )
    ribs = chest.oval(0.012, 0.005, span, 0.02, 0.052)
    bodice = Sweep(
        waist.oval(0, 0, girth, HEM, 0.039),
        waist.oval(0.035, 0, girth - 0.002, HEM, 0.037),
        chest.oval(-0.035, 0.004, span - 0.002, 0.01, 0.051),
        ribs,
    )
    bib = Sweep(
        ribs,
        chest.oval(0.045, 0.004, span + 0.002, 0.01, 0.053),
        collar.oval(-0.03, -0.002, 0.05 if costume.sleeves else 0.032, HEM, 0.034),
        collar.oval(0.008, -0.004, 0.0245, HEM, 0.024),
    )
    pieces = [
        Patch("legs", [hips], pelvis.origin[:, 2] - 3 * JUST),
        *lit("top", [bodice], chest.origin[:, 2], unlit=[bib], width=0.17),
    ]
    return pieces + _skirt(figure) if costume.skirt else pieces


def _skirt(figure: Anatomy) -> list[Patch]:
    """Cloth stretched from the waist over the hips to a ring round each thigh."""
    pelvis, waist = figure.pelvis, figure.waist
    rings, folds = [], []
    for side, out in OUTWARDS.items():
        hip, knee = figure.limb(side, "HIP KNEE")
        way = unit(unit(knee - hip) + pelvis.way(0.14 * out, -0.1, -0.1))
        hanging = ramp(-dot(way, waist.up), 0.1, 0.95)  # it rides up a lifted leg
        hem = hip + (0.012 + (0.054 + 0.008 * out) * hanging) * way
        across = ((0.054 + 0.009 * hanging) * (axis - way * dot(axis, way)) for axis in pelvis[1:])
        rings += [
            ellipsoid(hem, 0.007 * way, *across),
            ball(hip + pelvis.way(0, 0.004, -0.003), 0.047),
        ]
        start, end = flat(waist.at(0.022 * out, -0.012, 0)), flat(hem)
        folds.append(lens(start, end, 0.02j * (end - start) * out, 0.1j * (end - start) * out))
    over = waist.oval(0.003, 0, 0.056, HEM, 0.04), pelvis.oval(0.012, -0.006, 0.087, 0.039, 0.051)
    depth = pelvis.origin[:, 2] + 2 * JUST
    return [
        Patch("skirt", [hull([*over, *rings], heading(flat(waist.up)))], depth),
        Patch("skirt", folds, depth + JUST / 10, 0.3, inner=True),
    ]
