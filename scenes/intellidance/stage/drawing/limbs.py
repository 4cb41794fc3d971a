"""Arms and legs. A limb has the trunk's colour whenever they swap places, so no swap shows."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.figure import HEM, JUST, Axes, Figure, Paint, Piece, between, lit
from intellidance.stage.drawing.solids import Oval, Sweep, Vectors, ball, ramp, unit

OTHER = {"L": "R", "R": "L"}


def leg(figure: Figure, side: str, costume: Costume) -> list[Piece]:
    hip, knee, ankle, heel, pad, toe = (
        figure[f"{side}_{joint}"] for joint in ("HIP", "KNEE", "ANKLE", "HEEL", "BALL", "TOE")
    )
    hinge = unit(np.cross(pad - ankle, heel - ankle))
    thigh = Axes.facing(hip, hip - knee, np.cross(hinge, hip - knee))
    shin = Axes.facing(knee, knee - ankle, np.cross(hinge, knee - ankle))
    outwards = 1 if side == "L" else -1
    upper = Sweep(
        ball(hip, 0.044),
        ball(between(hip, knee, 0.3) + thigh.way(0.001 * outwards, 0, 0.007), 0.051),
        ball(between(hip, knee, 0.7) + thigh.way(0, 0, 0.003), 0.031),
        ball(knee, 0.0235),
    )

    def cuff(share: float) -> Oval:
        return shin._replace(origin=between(knee, ankle, share)).oval(0, 0, 0.0138, HEM, 0.0148)

    lower = Sweep(
        ball(knee, 0.0235),
        ball(between(knee, ankle, 0.3) + shin.way(0.002 * outwards, 0, -0.014), 0.039),
        ball(between(knee, ankle, 0.55), 0.017),
        cuff(0.87),
    )
    instep = unit(np.cross(pad - ankle, hinge))
    foot = [
        Sweep(cuff(0.86), ball(ankle, 0.0145)),
        Sweep(ball(ankle, 0.0145), ball(between(heel, ankle, 0.08), 0.0125)),
        Sweep(
            ball(between(ankle, heel, 0.3), 0.018),
            ball(between(ankle, pad, 0.33) - 0.003 * instep, 0.02),
            ball(between(ankle, pad, 0.66), 0.013),
            ball(pad, 0.0115),
        ),
        Sweep(ball(between(heel, ankle, 0.1), 0.012), ball(between(ankle, pad, 0.7), 0.011)),
        Sweep(ball(pad, 0.0115), ball(toe, 0.0065)),
    ]
    depth = _leg_depth(figure, side)
    behind = np.minimum(_leg_depth(figure, OTHER[side]), figure["PELVIS"][:, 2] + 0.02) - depth
    shade = ramp(behind, 0.0, 0.075)
    foot_depth = depth + JUST * np.sign(ankle[:, 2] - knee[:, 2] - HEM)
    return [
        *lit("legs", [upper, lower], depth, shade),
        Piece("feet", [sweep.outline() for sweep in foot], foot_depth, shade),
    ]


def _leg_depth(figure: Figure, side: str) -> Vectors:
    hip, knee, ankle = (figure[f"{side}_{joint}"][:, 2] for joint in ("HIP", "KNEE", "ANKLE"))
    return 0.45 * hip + 0.4 * knee + 0.15 * ankle


def arm(figure: Figure, side: str, costume: Costume) -> list[Piece]:
    shoulder, elbow, wrist = (figure[f"{side}_{joint}"] for joint in ("SHOULDER", "ELBOW", "WRIST"))
    upper = Sweep(
        ball(shoulder, 0.0235),
        ball(between(shoulder, elbow, 0.25), 0.0245),
        ball(between(shoulder, elbow, 0.7), 0.0185),
        ball(elbow, 0.0152),
    )
    lower = Sweep(
        ball(elbow, 0.0152),
        ball(between(elbow, wrist, 0.25), 0.0215),
        ball(between(elbow, wrist, 0.65), 0.011),
        ball(wrist, 0.0092),
    )
    hand = _hand(figure, side)
    chest = figure["CHEST"][:, 2]
    upper_depth = (
        between(shoulder, elbow, 0.35)[:, 2]
        - between(figure["NECK"], figure["CHEST"], 0.3)[:, 2]
        + chest
    )
    lower_depth = between(elbow, wrist, 0.65)[:, 2]
    shade = ramp(chest - upper_depth, 0.0, 0.085)
    paint: Paint = "top" if costume.cut == "sleeves" else "skin"
    pieces = lit(paint, [upper], upper_depth, shade)
    if paint == "skin":
        return pieces + lit(paint, [lower], lower_depth, shade, unlit=hand)
    hand_depth = lower_depth + JUST * np.sign(wrist[:, 2] - elbow[:, 2] - 0.05)
    bare = Piece("skin", [sweep.outline() for sweep in hand], hand_depth, shade)
    return [*pieces, *lit(paint, [lower], lower_depth, shade), bare]


def _hand(figure: Figure, side: str) -> list[Sweep]:
    wrist, palm, tip = (figure[f"{side}_{joint}"] for joint in ("WRIST", "PALM", "FINGER"))
    along, front = unit(palm - wrist), figure.chest.way(0, 0.7, 0.7)
    # The skeleton has no thumb: it lies on the side of the hand that is forward and up.
    aside = front - along * (front * along).sum(-1, keepdims=True)
    knuckles = between(palm, tip, 0.05)
    return [
        Sweep(ball(wrist, 0.0088), ball(knuckles, 0.0115)),
        Sweep(ball(knuckles - 0.002 * aside, 0.0098), ball(tip - 0.004 * aside, 0.0036)),
        Sweep(ball(knuckles + 0.006 * aside, 0.0052), ball(tip + 0.009 * aside, 0.0028)),
        Sweep(
            ball(between(wrist, palm, 0.4), 0.0075),
            ball(palm + 0.008 * along + 0.022 * aside, 0.0032),
        ),
    ]
