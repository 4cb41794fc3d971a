"""Hips, bodice and skirt. Colours meet at rings, which are lines when seen side on."""

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.figure import HEM, JUST, Figure, Piece, between, lit
from intellidance.stage.drawing.solids import ellipsoid
from intellidance.stage.drawing.sweeps import Sweep


def trunk(figure: Figure, costume: Costume) -> list[Piece]:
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
        Piece("legs", [hips], pelvis.origin[:, 2] - 3 * JUST),
        *lit("top", [bodice], chest.origin[:, 2], unlit=[bib], width=0.17),
    ]
    return pieces + _skirt(figure) if costume.skirt else pieces


def _skirt(figure: Figure) -> list[Piece]:
    """Its hem is stretched round both thighs, and dips behind."""
    pelvis, waist = figure.pelvis, figure.waist
    left, right = (between(figure[f"{side}_HIP"], figure[f"{side}_KNEE"], 0.36) for side in "LR")
    middle = (left + right) / 2 + pelvis.way(0, -0.004, -0.012)
    hem = ellipsoid(
        middle,
        0.72 * (left - right),
        pelvis.way(0.098, -0.016, 0),
        pelvis.way(0, 0.03, 0.085),
        0.014 * pelvis.up,
    )
    flare = ellipsoid(
        between(pelvis.origin, middle, 0.1),
        0.3 * (left - right),
        0.097 * pelvis.left,
        0.072 * pelvis.ahead,
    )
    cloth = Sweep(
        waist.oval(0.003, 0, 0.056, HEM, 0.04),
        waist.oval(-0.04, -0.004, 0.075, HEM, 0.052),
        flare,
        hem,
    )
    return lit("skirt", [cloth], pelvis.origin[:, 2] + 2 * JUST, width=0.2)
