"""Arms and legs. A limb has the trunk's colour whenever they swap places, so no swap shows."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import HEM, JUST, Anatomy, Axes, Paint, Patch, between, lit
from intellidance.stage.drawing.solids import Numbers, Oval, ball, cross, dot, ramp, unit
from intellidance.stage.drawing.sweeps import Sweep

OTHER = {"L": "R", "R": "L"}
OUTWARDS = {"L": 1, "R": -1}
# Standing, everything is at one depth. These break the ties, or a sway would flicker.
LEGS_AHEAD, UPPER_ARMS_AHEAD, FOREARMS_AHEAD = 0.015, 0.008, 0.05


def leg(figure: Anatomy, side: str, costume: Costume) -> list[Patch]:
    hip, knee, ankle, heel, pad = figure.limb(side, "HIP KNEE ANKLE HEEL BALL")
    hinge = cross(pad - ankle, heel - ankle)
    thigh = Axes.facing(hip, hip - knee, cross(hinge, hip - knee))
    shin = Axes.facing(knee, knee - ankle, cross(hinge, knee - ankle))

    def cuff(share: float) -> Oval:
        return shin._replace(origin=between(knee, ankle, share)).oval(0, 0, 0.0132, HEM, 0.0142)

    upper = Sweep(
        ball(hip + figure.pelvis.way(-0.003 * OUTWARDS[side], 0.004, -0.003), 0.046),
        ball(between(hip, knee, 0.3) + thigh.way(0, 0, 0.007), 0.053),
        ball(between(hip, knee, 0.7) + thigh.way(0, 0, 0.003), 0.031),
        ball(knee, 0.0235),
    )
    lower = Sweep(
        ball(knee, 0.0235),
        ball(between(knee, ankle, 0.3) + shin.way(0.002 * OUTWARDS[side], 0, -0.013), 0.038),
        ball(between(knee, ankle, 0.55), 0.017),
        cuff(0.87),
    )
    pelvis = figure["PELVIS"][:, 2]
    ahead = _thigh_ahead(figure, side)
    shade = ramp(np.minimum(_thigh_ahead(figure, OTHER[side]), 0) - ahead, 0.0, 0.05)
    if costume.skirt:  # which lies just in front of the hips, and covers both thighs
        ahead = np.minimum(ahead, JUST * ahead)
    depth = between(knee, ankle, 0.6)[:, 2] + LEGS_AHEAD
    foot = _foot(figure, side, cuff(0.86))
    return [
        *lit("legs", [upper], pelvis + ahead, shade),
        *lit("legs", [lower], depth, shade),
        Patch("skin", foot, depth + JUST * np.sign(ankle[:, 2] - knee[:, 2] - 0.02), shade),
    ]


def _thigh_ahead(figure: Anatomy, side: str) -> Numbers:
    hip, knee = figure.limb(side, "HIP KNEE")
    return (between(hip, knee, 0.45) - figure["PELVIS"])[:, 2] + LEGS_AHEAD


def _foot(figure: Anatomy, side: str, cuff: Oval) -> list[Sweep]:
    knee, ankle, heel, pad, toe = figure.limb(side, "KNEE ANKLE HEEL BALL TOE")
    # As the foot points, the heel tucks in and the instep arches.
    pointed = ramp(dot(unit(pad - ankle), unit(ankle - knee)), 0.55, 1.0)
    heel = between(heel, between(ankle, pad, 0.15), 0.08 + 0.42 * pointed)
    arch = unit(between(ankle, pad, 0.2) - heel) * (0.006 * pointed - 0.002)
    return [
        Sweep(cuff, ball(between(ankle, heel, 0.35), 0.016)),
        Sweep(ball(heel, 0.0125), ball(between(ankle, pad, 0.75), 0.0095)),
        Sweep(
            ball(ankle, 0.0138),
            ball(between(ankle, pad, 0.33) + arch, 0.0155),
            ball(between(ankle, pad, 0.66) + arch, 0.0125),
            ball(pad, 0.0108),
        ),
        Sweep(ball(pad, 0.0108), ball(between(pad, toe, 0.9), 0.006)),
    ]


def arm(figure: Anatomy, side: str, costume: Costume) -> list[Patch]:
    socket, elbow, wrist = figure.limb(side, "SHOULDER ELBOW WRIST")
    upper, lower, girdle = _arm_solids(figure, side, 1 + 0.12 * costume.broad)
    chest = figure["CHEST"][:, 2]
    ahead = (between(socket, elbow, 0.3) - figure.collar.at(0, -0.03, 0))[:, 2] + UPPER_ARMS_AHEAD
    lower_depth = between(elbow, wrist, 0.65)[:, 2] + FOREARMS_AHEAD * figure.chest.ahead[:, 2] ** 2
    lower_depth += 0.25 * (socket - figure["NECK"])[:, 2]  # in profile, outside the knees
    shade = 0.8 * ramp(-ahead, 0.0, 0.085)
    if costume.sleeves:  # or a sleeve would be lost against the bodice
        shade -= 0.3 * ramp(ahead, 0.02, 0.08)
    paint: Paint = "top" if costume.sleeves else "skin"
    pieces = [
        Patch(paint, girdle, chest - 2 * JUST + np.minimum(ahead, JUST * ahead), shade),
        *lit(paint, [upper], chest + ahead, shade),
    ]
    hand = _hand(figure, side)
    if not costume.sleeves:
        return pieces + lit(paint, [lower], lower_depth, shade, unlit=hand)
    hand_depth = lower_depth + JUST * np.sign(wrist[:, 2] - elbow[:, 2] - 0.05)
    bare = Patch("skin", hand, hand_depth, shade.clip(0))
    return [*pieces, *lit(paint, [lower], lower_depth, shade), bare]


def _arm_solids(figure: Anatomy, side: str, bulk: float) -> tuple[Sweep, Sweep, list[Sweep]]:
    """The upper arm, the forearm, and what joins them to the neck and the ribs."""
    socket, elbow, wrist = figure.limb(side, "SHOULDER ELBOW WRIST")
    collar, out = figure.collar, OUTWARDS[side]
    # The shoulder rides up and in with the arm, but never above where a shrug would take it.
    raised = ramp(dot(unit(elbow - socket), collar.up), -0.5, 1.0)
    height = np.maximum(dot(socket - collar.origin, collar.up), -0.03)
    shoulder = socket + collar.way(
        -out * (0.007 + 0.016 * raised), (0.008 - height) * raised - 0.009, 0
    )
    # A gently bent arm is drawn as one curve, as dancers mean it; a sharp bend keeps its corner.
    gentle = ramp(dot(unit(elbow - shoulder), unit(wrist - elbow)), -0.1, 0.5)
    bow = 0.11 * gentle * (elbow - between(shoulder, wrist, 0.53))
    elbow = elbow - bow
    upper = Sweep(
        ball(shoulder, 0.0235 * bulk),
        ball(between(shoulder, elbow, 0.25) + 0.5 * bow, 0.0245 * bulk),
        ball(between(shoulder, elbow, 0.7) + 1.2 * bow, 0.0185 * bulk),
        ball(elbow, 0.0156),
    )
    lower = Sweep(
        ball(elbow, 0.0156),
        ball(between(elbow, wrist, 0.25) + 0.8 * bow, 0.0205 * bulk),
        ball(between(elbow, wrist, 0.65) + bow, 0.0112),
        ball(wrist, 0.0092),
    )
    nape, flank = collar.at(0.014 * out, -0.013, -0.005), figure.chest.at(0.034 * out, 0.024, 0)
    slope = Sweep(
        ball(nape, 0.019),
        ball(between(nape, shoulder, 0.4), 0.019),
        ball(between(nape, shoulder, 0.7), 0.022),
        ball(shoulder, 0.0232 * bulk),
    )
    armpit = Sweep(ball(flank, 0.034), ball(between(shoulder, elbow, 0.1), 0.022))
    return upper, lower, [slope, armpit]


def _hand(figure: Anatomy, side: str) -> list[Sweep]:
    wrist, palm, tip = figure.limb(side, "WRIST PALM FINGER")
    along, front = unit(palm - wrist), figure.chest.way(0, 0.7, 0.7)
    # The skeleton has no thumb: it lies on the side of the hand that is forward and up.
    aside = front - along * dot(front, along)
    tip = between(palm, tip, 0.92)
    thumb = palm + 0.006 * along + 0.021 * aside
    return [
        Sweep(ball(wrist, 0.0088), ball(palm, 0.0112)),
        Sweep(
            ball(palm, 0.0112),
            ball(between(palm, tip, 0.35), 0.0105),
            ball(between(palm, tip, 0.7) - 0.001 * aside, 0.0065),
            ball(tip - 0.006 * aside, 0.003),
        ),
        Sweep(ball(palm + 0.006 * aside, 0.005), ball(tip + 0.008 * aside, 0.0025)),
        Sweep(ball(between(wrist, palm, 0.4), 0.0075), ball(thumb, 0.003)),
    ]
