"""Bodice and neck. Colours meet at rings, which are lines when the parts swap places."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import HEM, JUST, Anatomy, Patch, between, rounded
from intellidance.stage.drawing.head import head_depth
from intellidance.stage.drawing.solids import Numbers, Oval, ball, ellipsoid, unit
from intellidance.stage.drawing.sweeps import Sweep


def waistline(figure: Anatomy, costume: Costume, up: float = 0.0) -> Oval:
    return figure.waist.oval(up, 0, 0.054 + 0.009 * costume.broad, HEM, 0.038)


def trunk(figure: Anatomy, costume: Costume) -> list[Patch]:
    waist, chest, collar = figure.waist, figure.chest, figure.collar
    girth, span = 0.054 + 0.009 * costume.broad, 0.068 + 0.009 * costume.broad
    bust = 0.0 if costume.broad or costume.machine else 0.003
    ribs = chest.oval(0.004, 0.003 + bust, span, 0.02, 0.047 + bust)
    bodice = Sweep(
        waistline(figure, costume),
        waist.oval(0.04, 0, girth - 0.002, HEM, 0.036),
        chest.oval(-0.035, 0.002 + bust, span - 0.003, 0.004, 0.046 + bust),
        ribs,
    )
    # The neckline slopes from the nape to the breastbone, the further without sleeves.
    low = 0.016 if costume.sleeves or costume.machine else 0.028
    dip = collar.way(0, -low, 0.021 + 0.4 * low)
    centre, facing = collar.at(0, -0.001, -0.025) + dip, collar.way(0, 0.021 + 0.4 * low, low)
    yoke = Sweep(
        ribs,
        chest.oval(0.03, 0.003 + bust, span - 0.001, HEM, 0.048 + bust),
        collar.oval(-0.044, -0.003, span - 0.006, HEM, 0.037),
        ellipsoid(centre, 0.044 * collar.left, dip),
    )
    sides = collar.sides()
    strap = ellipsoid(
        sides.at(span - 0.0205, -0.026, -0.005), sides.way(-0.004, 0.017, 0), 0.018 * sides.ahead
    )
    shoulders = Sweep(ball(sides.at(0.008, -0.016, -0.006), 0.019), strap)
    neckline = ellipsoid(centre, (0.024 + 0.28 * low) * collar.left, dip, 0.001 * unit(facing))
    depth = chest.origin[:, 2]
    return [
        *rounded(Patch("top", [bodice, yoke, shoulders], depth), costume.machine, 0.2),
        *_neck(figure, costume, neckline, depth + JUST / 4 * np.sign(facing[:, 2])),
    ]


def _neck(figure: Anatomy, costume: Costume, neckline: Oval, depth: Numbers) -> list[Patch]:
    head = figure.head
    root, nape = figure.collar.at(0, 0, -0.004), head.at(0, -0.022, -0.008)
    radius = 0.019 + 0.003 * costume.broad
    throat, top = ball(between(root, nape, 0.4), radius - 0.002), ball(nape, radius + 0.002)
    neck = Sweep(neckline, ball(root, radius + 0.001), throat, top)
    slant = head.way(0, -0.011, 0.8 * radius)
    under_chin = ellipsoid(between(root, nape, 0.52), 0.9 * radius * head.left, slant)
    depth = np.minimum(depth, head_depth(figure) - 0.005)
    return [
        Patch("skin", [neck], depth),
        Patch("skin", [Sweep(under_chin, top)], depth + JUST / 10, 0.5, inner=True),
    ]
