"""Hips, legs and feet. A thigh has the hips' colour whenever they swap places, so no swap shows."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import HEM, JUST, Anatomy, Patch, between, rounded
from intellidance.stage.drawing.solids import (
    Curves,
    Oval,
    Vectors,
    ball,
    cross,
    dot,
    ellipsoid,
    fillet,
    flat,
    ramp,
    unit,
)
from intellidance.stage.drawing.sweeps import Sweep
from intellidance.stage.drawing.trunk import waistline

_THIGH = 0.0415
_AHEAD = 0.015  # standing, everything is at one depth: this breaks the tie, or a sway would flicker


def legs(figure: Anatomy, costume: Costume) -> list[Patch]:
    hip, knee, ankle, heel, pad = figure.limbs("HIP KNEE ANKLE HEEL BALL")
    pelvis, hinge = figure.pelvis.sides(), unit(cross(pad - ankle, heel - ankle))
    thigh_way, shin_way = unit(knee - hip), unit(ankle - knee)
    quadriceps, shin_front = unit(cross(thigh_way, hinge)), unit(cross(shin_way, hinge))
    # A lifted thigh is rooted deeper in the pelvis, so that no ball shows at the hip.
    lifted = ramp(dot(thigh_way, pelvis.up), -0.95, 0.1)
    root = hip + pelvis.way(-0.009 - 0.012 * lifted, 0.002 + 0.006 * lifted, -0.004)
    belly = between(hip, knee, 0.36) + 0.003 * quadriceps
    upper = Sweep(
        ball(root, 0.0445),
        ball(between(root, knee, 0.14), 0.047),
        ball(belly, _THIGH),
        ball(between(hip, knee, 0.8) + 0.001 * quadriceps, 0.0255),
        ball(knee, 0.0232),
    )

    def cuff(share: float) -> Oval:
        centre = between(knee, ankle, share)
        return ellipsoid(centre, 0.0126 * hinge, HEM * shin_way, 0.0138 * shin_front)

    lower = Sweep(
        ball(knee, 0.0232),
        ball(between(knee, ankle, 0.1) - 0.001 * shin_front, 0.0228),
        ball(between(knee, ankle, 0.33) - 0.006 * shin_front, 0.0268),
        ball(between(knee, ankle, 0.66) - 0.001 * shin_front, 0.0142),
        cuff(0.87),
    )
    middle = pelvis.origin[:, 2]
    ahead = between(hip, knee, 0.45)[:, 2] - middle + _AHEAD
    shade = 0.8 * ramp(np.minimum(np.roll(ahead, len(ahead) // 2), 0) - ahead, 0.0, 0.05)
    if costume.skirt:  # which lies just in front of the hips, and covers both thighs
        ahead = np.minimum(ahead, JUST * ahead)
    depth = between(knee, ankle, 0.6)[:, 2] + _AHEAD
    foot = _feet(figure, cuff(0.86))
    return [
        _hips(figure, costume, belly, unit(knee - root)),
        *rounded(Patch("legs", [upper], middle + ahead, shade), costume.machine),
        *rounded(Patch("legs", [lower], depth, shade), costume.machine),
        Patch("skin", foot, depth + JUST * np.sign(ankle[:, 2] - knee[:, 2] - 0.02), shade),
    ]


def pelvis_sweep(figure: Anatomy, costume: Costume, ease: float = 0.0) -> Sweep:
    """From the waist to the seat. Cloth over it is `ease` looser."""
    pelvis, girth = figure.pelvis, 0.055 + 0.009 * costume.broad + ease
    return Sweep(
        waistline(figure, costume, 0.003),
        figure.waist.oval(-0.028, -0.001, girth + 0.001, HEM, 0.038 + ease),
        pelvis.oval(0.042, -0.005, 0.078 + ease, 0.012, 0.049 + ease),
        pelvis.oval(0.004, -0.006, 0.084 + ease, 0.03, 0.049 + ease),
    )


def _hips(figure: Anatomy, costume: Costume, bellies: Vectors, ways: Vectors) -> Patch:
    """The pelvis, with webs from the waist to each thigh and from one thigh to the other."""
    shapes: list[Curves | Sweep] = [pelvis_sweep(figure, costume)]
    if not costume.skirt:
        frames, way, waist = len(bellies) // 2, flat(ways), figure.waist.repeated(2)
        ring = waist.oval(-0.002, 0, 0.053 + 0.009 * costume.broad, HEM, 0.037)
        shapes.append(fillet(ring, flat(waist.up), ball(bellies, _THIGH), way))
        left, right = (ball(belly, _THIGH) for belly in np.split(bellies, 2))
        shapes.append(fillet(left, way[:frames], right, way[frames:]))
    return Patch("legs", shapes, figure.pelvis.origin[:, 2] - 3 * JUST)


def _feet(figure: Anatomy, cuff: Oval) -> list[Sweep]:
    knee, ankle, heel, pad, toe = figure.limbs("KNEE ANKLE HEEL BALL TOE")
    # As the foot points, the heel tucks in and the instep arches.
    pointed = ramp(dot(unit(pad - ankle), unit(ankle - knee)), 0.55, 1.0)
    heel = between(heel, between(ankle, pad, 0.15), 0.08 + 0.4 * pointed)
    instep = unit(between(ankle, pad, 0.2) - heel)
    arch = instep * (0.009 * pointed - 0.005)
    sole = ball(between(heel, pad, 0.42) + instep * (0.005 + 0.008 * pointed), 0.0125)
    back, front = ball(heel, 0.0122), ball(pad, 0.0102)
    return [
        Sweep(cuff, ball(ankle, 0.0125), ball(between(ankle, heel, 0.4), 0.015), back),
        Sweep(back, sole, sole, front),
        Sweep(
            ball(between(ankle, knee, 0.04), 0.0128),
            ball(between(ankle, pad, 0.25) + arch, 0.0165),
            ball(between(ankle, pad, 0.62) + arch, 0.013),
            front,
        ),
        Sweep(front, ball(between(pad, toe, 0.86), 0.0056)),
    ]
