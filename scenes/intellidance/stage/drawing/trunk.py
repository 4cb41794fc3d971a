"""Hips, bodice, shoulders and neck. Colours meet at rings, which are lines when seen side on."""

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.figure import HEM, JUST, Figure, Piece, between, lit
from intellidance.stage.drawing.solids import Sweep, ball


def trunk(figure: Figure, costume: Costume) -> list[Piece]:
    pelvis, waist, chest, collar = figure.pelvis, figure.waist, figure.chest, figure.collar
    depth = chest.origin[:, 2]
    hips = Sweep(
        waist.oval(0.003, 0, 0.056, HEM, 0.04),
        waist.oval(-0.03, -0.002, 0.06, HEM, 0.042),
        pelvis.oval(0.04, -0.008, 0.088, 0.02, 0.055),
        pelvis.oval(0, -0.008, 0.091, 0.046, 0.053),
    )
    ribs = chest.oval(0.012, 0.005, 0.073, 0.03, 0.054)
    bodice = Sweep(
        waist.oval(0, 0, 0.056, HEM, 0.04),
        waist.oval(0.035, 0, 0.053, HEM, 0.038),
        chest.oval(-0.035, 0.004, 0.07, 0.01, 0.053),
        ribs,
    )
    throat = collar.oval(0.006, -0.004, 0.024, HEM, 0.023)
    yoke = [
        Sweep(
            chest.oval(0.012, 0.003, 0.071, 0.028, 0.05),
            collar.oval(-0.028, -0.004, 0.08, 0.018, 0.033),
        ),
        *(_shoulder(figure, side) for side in "LR"),
    ]
    nape = figure.head.at(0, -0.025, -0.01)
    neck = Sweep(
        collar.oval(-0.012, -0.004, 0.032, 0.012, 0.028),
        ball(between(collar.at(0, 0, -0.004), nape, 0.15), 0.019),
        ball(between(collar.at(0, 0, -0.004), nape, 0.6), 0.02),
        ball(nape, 0.022),
    )
    bib = Sweep(
        ribs,
        chest.oval(0.04, 0.005, 0.066, 0.01, 0.052),
        collar.oval(-0.03, -0.002, 0.036, HEM, 0.036),
        throat,
    )
    skin, cloth = ([neck], [bib, *yoke]) if costume.cut == "sleeves" else ([neck, *yoke], [bib])
    return [
        Piece("legs", [hips.outline()], pelvis.origin[:, 2] - 3 * JUST),
        Piece("skin", [sweep.outline() for sweep in skin], depth - JUST),
        *lit("top", [bodice], depth, unlit=cloth),
    ]


def _shoulder(figure: Figure, side: str) -> Sweep:
    root, tip = figure.collar.at(0, -0.012, -0.005), figure[f"{side}_SHOULDER"]
    return Sweep(
        ball(root, 0.027),
        ball(between(root, tip, 0.4), 0.021),
        ball(between(root, tip, 0.7), 0.021),
        ball(tip, 0.0232),
    )
