"""Legs and feet: two-bone inverse kinematics, for feet held in place and feet swung freely."""

import numpy as np

from intellidance.motion.body.geometry import UP, bone, mixed, tipped, vectors
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import SIDES, Array, Keys
from intellidance.motion.skeleton import REST, Joint, Poses

THIGH, SHIN = bone(Joint.L_HIP, Joint.L_KNEE), bone(Joint.L_KNEE, Joint.L_ANKLE)
HIP_JOINTS = [Joint.L_HIP, Joint.R_HIP]

_BALL_HEIGHT = float(REST[Joint.L_BALL, 1])
_HEEL, _BALL = REST[[Joint.L_HEEL, Joint.L_BALL]] - REST[Joint.L_ANKLE]
_TOE = REST[Joint.L_TOE] - REST[Joint.L_BALL]
_SOLE = REST[Joint.L_HEEL : Joint.L_TOE + 1, 1]
_GIVE = 0.016  # how much a nearly straight leg may shorten before its knee bends
_SKIM = 0.012  # how far a free foot's heel and ball stay above the floor


def place(points: Poses, pose: Keys) -> None:
    hips, heading = points[:, HIP_JOINTS], _foot_heading(pose)
    held = pose[:, k.HELD][..., None]
    free = free_legs(pose)
    leg = free + held * (held_ankles(pose) - hips - free)
    # As a foot leaves its place the leg takes its own length, so that it swings in an arc.
    length = np.linalg.norm(leg, axis=-1, keepdims=True)
    wanted = length + (1 - held**2) * (leg_length(pose[:, k.KNEE])[..., None] - length)
    leg *= wanted.clip(0.09, THIGH + SHIN) / length
    # Only the toes of a free foot may touch the floor.
    skim = _SKIM * np.tanh(12 * (1 - held))
    sole = _sole(pose, _bent(free, heading)[1:], heading, hips[..., 1] + leg[..., 1] - skim[..., 0])
    lowest = (_SOLE + skim * [1, 1, 0] - sole[..., 1]).max(axis=2)
    leg[..., 1] = np.maximum(leg[..., 1], lowest - hips[..., 1])
    points[:, np.add(HIP_JOINTS, 1)] = hips + _bent(leg, heading)[0]
    points[:, np.add(HIP_JOINTS, 2)] = hips + leg
    points[:, np.add.outer(HIP_JOINTS, [3, 4, 5])] = (hips + leg)[:, :, None] + sole


def leg_length(knee: Array) -> Array:
    return np.asarray(np.sqrt(THIGH**2 + SHIN**2 + 2 * THIGH * SHIN * np.cos(knee)))


def knee_angle(length: Array) -> Array:
    return np.asarray(
        np.arccos(((length**2 - THIGH**2 - SHIN**2) / (2 * THIGH * SHIN)).clip(-1, 1))
    )


def headroom(hips: Array, ankles: Array, length: Array | float) -> Array:
    """How far each hip can rise before its leg is this long."""
    gap = hips - ankles
    upright = np.sqrt((length**2 - gap[..., 0] ** 2 - gap[..., 2] ** 2).clip(0.04 * length**2))
    return np.asarray(upright - gap[..., 1])


def held_ankles(pose: Keys) -> Array:
    ball = vectors(pose[:, k.BALL_X], pose[:, k.BALL_Y] + _BALL_HEIGHT, pose[:, k.BALL_Z])
    return ball - _along(_BALL, *tipped(_foot_heading(pose), UP, pose[:, k.RISE]))


def free_legs(pose: Keys) -> Array:
    """From hip to ankle, by the legs' angles."""
    out, ahead = pose[:, k.LEG_OUT] * SIDES, pose[:, k.LEG_AHEAD]
    lift = np.hypot(out, ahead)
    flat = (ahead + 1j * out) * np.sinc(lift / np.pi) * np.exp(1j * pose[:, [k.FACING]])
    return vectors(flat.imag, -np.cos(lift), flat.real) * leg_length(pose[:, k.KNEE])[..., None]


def _sole(pose: Keys, shin: tuple[Array, Array], heading: Array, ankle_height: Array) -> Array:
    """Heel, ball and toe from the ankle: set by the floor if held, else by the shin."""
    held, point, rise = pose[:, k.HELD][..., None], pose[:, k.POINT], pose[:, k.RISE]
    down, front = shin
    foot = mixed(tipped(front, -down, point), tipped(heading, UP, rise), held)
    curled = tipped(front, -down, point + 0.3 * point.clip(0))
    peeled = rise * (pose[:, k.BALL_Y] / 0.03).clip(0, 1.2)
    toes = mixed(curled, tipped(heading, UP, peeled), held)
    # A foot that would go through the floor flattens, at the ankle and at the toes.
    flat = heading, UP + 0 * heading
    room = ankle_height - _BALL_HEIGHT
    foot = mixed(foot, flat, _giving(-_along(_BALL, *foot)[..., 1], -_BALL[1], room))
    ball = _along(_BALL, *foot)
    toes = mixed(
        toes, flat, _giving(-_along(_TOE, *toes)[..., 1], 0, room + ball[..., 1] - _TOE[1])
    )
    return np.stack([_along(_HEEL, *foot), ball, ball + _along(_TOE, *toes)], axis=2)


def _giving(depth: Array, flat_depth: float, room: Array) -> Array:
    """How far towards flat a part of the foot must go to fit in the room that it has."""
    return np.asarray(((depth - room) / (depth - flat_depth).clip(0.01)).clip(0, 1)[..., None])


def _bent(leg: Array, heading: Array) -> tuple[Array, Array, Array]:
    """The thigh, and the directions of the shin and its front, with the knee over the toes."""
    length = np.linalg.norm(leg, axis=-1)
    line = leg / length[..., None]
    share = np.sum(heading * line, axis=-1) / (1 - line[..., 1]).clip(1e-6)
    pole = heading - share[..., None] * (line - UP)
    # A nearly straight leg shortens a little instead of bending, or the knee would jerk.
    slack = THIGH + SHIN - length
    drawn = length + slack * (_GIVE / (slack + _GIVE)) ** 2
    knee = knee_angle(drawn)
    upper = np.arctan2(SHIN * np.sin(knee), THIGH + SHIN * np.cos(knee))
    thigh = tipped(line, pole, -upper)[0] * (THIGH * length / drawn)[..., None]
    return thigh, *tipped(line, pole, knee - upper)


def _foot_heading(pose: Keys) -> Array:
    angle = pose[:, [k.FACING]] + pose[:, k.TURNOUT] * SIDES
    return vectors(np.sin(angle), 0 * angle, np.cos(angle))


def _along(offset: Array, ahead: Array, up: Array) -> Array:
    return np.asarray(offset[2] * ahead + offset[1] * up)
