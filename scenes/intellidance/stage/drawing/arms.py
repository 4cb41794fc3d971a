"""Shoulders, arms and hands. An arm has the shoulder's colour where it starts, so no join shows."""

import numpy as np

from intellidance.stage.costumes import Costume
from intellidance.stage.drawing.anatomy import (
    HEM,
    JUST,
    Anatomy,
    Paint,
    Patch,
    between,
    rounded,
    twice,
)
from intellidance.stage.drawing.solids import (
    Curves,
    Numbers,
    Oval,
    Vectors,
    ball,
    dot,
    ellipsoid,
    fillet,
    flat,
    heading,
    ramp,
    unit,
)
from intellidance.stage.drawing.sweeps import Sweep

# Standing, everything is at one depth. These break the ties, or a sway would flicker.
_UPPER_AHEAD, _LOWER_AHEAD = 0.008, 0.05
# A row each for the thumb, the forefinger, the middle two and the little finger: where it starts
# (0 is the wrist, 1 the palm), where it ends (0 is the palm, 1 the longest's tip), how far its
# start and its end lie to the thumb's side, and its half width.
_FINGERS = np.array(
    [
        (0.3, 0.3, 0.003, 0.0175, 0.0052),
        (0.9, 1.0, 0.0052, 0.0075, 0.0042),
        (0.9, 1.06, -0.0008, -0.0022, 0.0064),
        (0.8, 0.76, -0.0056, -0.0118, 0.0036),
    ]
).T[..., None]


def arms(figure: Anatomy, costume: Costume) -> list[Patch]:
    socket, elbow, wrist = figure.limbs("SHOULDER ELBOW WRIST")
    collar, bulk = figure.collar.sides(), 1 + 0.12 * costume.broad
    chest = twice(figure["CHEST"][:, 2])
    ahead = (between(socket, elbow, 0.3) - collar.at(0, -0.03, 0))[:, 2] + _UPPER_AHEAD
    depth = between(elbow, wrist, 0.65)[:, 2] + _LOWER_AHEAD * collar.ahead[:, 2] ** 2
    depth += 0.25 * (socket - collar.origin)[:, 2]  # in profile, outside the knees
    near = (socket - collar.origin)[:, 2] + 0.03 * collar.up[:, 2]
    shade = 0.55 * ramp(-near, 0.015, 0.085)

    # The shoulder rides up and in with the arm, but never above where a shrug would take it.
    raised = ramp(dot(unit(elbow - socket), collar.up), -0.5, 1.0)
    height = np.maximum(dot(socket - collar.origin, collar.up), -0.03)
    shoulder = socket + collar.way(-0.009 - 0.016 * raised, (0.007 - height) * raised - 0.015, 0)
    # A gently bent arm is drawn as one curve; a sharp bend keeps its corner.
    gentle = ramp(dot(unit(elbow - shoulder), unit(wrist - elbow)), -0.1, 0.5)
    bow = (0.0 if costume.machine else 0.13) * gentle * (elbow - between(shoulder, wrist, 0.53))
    elbow = elbow - bow
    deltoid = ball(between(shoulder, elbow, 0.36) + 0.6 * bow, 0.0205 * bulk)
    upper = Sweep(
        ball(shoulder, 0.0228 * bulk),
        ball(between(shoulder, elbow, 0.3) + 0.6 * bow, 0.024 * bulk),
        ball(between(shoulder, elbow, 0.7) + 1.5 * bow, 0.0162 * bulk),
        ball(elbow, 0.0154),
    )
    lower = Sweep(
        ball(elbow, 0.0154),
        ball(between(elbow, wrist, 0.3) + 1.5 * bow, 0.0178 * bulk),
        ball(between(elbow, wrist, 0.65) + 0.8 * bow, 0.0108),
        ball(wrist, 0.0086),
    )
    paint: Paint = "top" if costume.sleeves or costume.machine else "skin"
    (cap, armpit), facing = _shoulders(figure, shoulder, deltoid, unit(elbow - shoulder), bulk)
    # A near sleeve is a little lighter, or it would be lost against the bodice.
    cloth = shade - 0.14 * ramp(near, 0.02, 0.08) * costume.sleeves
    pieces = [
        Patch(paint, [armpit], figure["CHEST"][:, 2] - 3 * JUST),
        Patch(paint, [cap], chest + JUST / 2 * np.sign(facing), cloth),
        *rounded(Patch(paint, [upper], chest + ahead, cloth), costume.machine),
    ]
    hands = _hands(figure)
    if paint == "skin":
        return pieces + rounded(Patch(paint, [lower, *hands], depth, shade), costume.machine)
    bare = Patch("skin", hands, depth + JUST * np.sign(wrist[:, 2] - elbow[:, 2] - 0.05), shade)
    return [*pieces, *rounded(Patch(paint, [lower], depth, cloth), costume.machine), bare]


def _shoulders(
    figure: Anatomy, shoulder: Vectors, deltoid: Oval, way: Vectors, bulk: float
) -> tuple[list[Curves | Sweep], Numbers]:
    """From each armhole to its arm, with the web of the armpit; and which way the hole faces."""
    chest = figure.chest.sides()
    top = figure.collar.sides().at(0.043 * bulk, -0.0105, -0.005)
    bottom = chest.at(0.064 * bulk, 0.018, 0)
    centre, upright = (top + bottom) / 2, (top - bottom) / 2
    facing = unit(chest.left - upright * dot(chest.left, upright) / dot(upright, upright))
    armhole = ellipsoid(centre, upright, 0.025 * chest.ahead, HEM * facing)
    flank = ball(chest.at(0.038 * bulk, 0.002, 0), 0.03)
    armpit = fillet(flank, -flat(chest.up), deltoid, flat(way))
    return [Sweep(armhole, ball(shoulder, 0.0226 * bulk)), armpit], facing[:, 2]


def _hands(figure: Anatomy) -> list[Curves | Sweep]:
    wrist, palm, tip = figure.limbs("WRIST PALM FINGER")
    along, front = unit(palm - wrist), twice(figure.chest.way(0, 0.7, 0.7))
    start, knuckle, end = flat(wrist), flat(palm), flat(tip)
    # The skeleton has no thumb: it lies on the side of the hand that is forward, up and inward.
    # The hand is turned to the viewer more than in life, so that the fingers show.
    front -= 0.45 * figure.collar.sides().left
    across = 1j * heading(end - start)
    thumbwards = (flat(front - along * dot(front, along)) * across.conj()).real
    aside = across * np.tanh(4.5 * thumbwards)
    rooted, reach, root_aside, tip_aside, half = _FINGERS
    roots = start + rooted * (knuckle - start) + root_aside * aside
    tips = knuckle + reach * (end - knuckle) + tip_aside * aside
    # Fingers leave the palm in its line, and curve to their tips.
    bends = (roots + tips) / 2 + 0.22 * reach * (1.3 * (knuckle - start) - (end - knuckle))
    right = -1j * half * heading(tips - roots)
    one_side = roots + right, bends + right, tips + 0.7 * right, tips
    other_side = tips, tips - 0.7 * right, bends - right, roots - right
    fingers = np.array([*one_side, *other_side]).reshape(8, -1).T
    return [Sweep(ball(wrist, 0.0082), ball(between(wrist, palm, 0.85), 0.0098)), fingers]
