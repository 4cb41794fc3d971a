"""From angles to joints: forward kinematics above the hips, two-bone inverse kinematics below."""

import numpy as np

from intellidance.motion import keys as k
from intellidance.motion.keys import SIDES, Array, Keys
from intellidance.motion.skeleton import REST, Joint, Poses


def _bone(start: Joint, end: Joint) -> float:
    return float(np.linalg.norm(REST[end] - REST[start]))


THIGH, SHIN = _bone(Joint.L_HIP, Joint.L_KNEE), _bone(Joint.L_KNEE, Joint.L_ANKLE)
BALL_HEIGHT = float(REST[Joint.L_BALL, 1])
UP = np.array([0.0, 1.0, 0.0])

_ARM = [_bone(Joint(joint), Joint(joint + 1)) for joint in range(Joint.L_SHOULDER, Joint.L_FINGER)]
_HEEL, _BALL = REST[[Joint.L_HEEL, Joint.L_BALL]] - REST[Joint.L_ANKLE]
_TOE = REST[Joint.L_TOE] - REST[Joint.L_BALL]
_SOLE = REST[Joint.L_HEEL : Joint.L_TOE + 1, 1]
_SKIM = 0.012
_ARM_CLEARANCE = (0.02, 0.014, 0.012, 0.006)
_SHOULDERS, _HIPS = [Joint.L_SHOULDER, Joint.R_SHOULDER], [Joint.L_HIP, Joint.R_HIP]


def joints(pose: Keys, hands: Keys, standing: Array) -> Poses:
    """`hands` is the pose a moment earlier, which they trail. `standing` feet stay down."""
    points, chest = trunk(pose)
    _arms(points, chest, pose, hands)
    hips = points[:, _HIPS]
    spare = headroom(hips, held_ankles(pose), THIGH + SHIN)
    points[..., 1] += np.where(standing > 0, spare, 0).min(axis=1).clip(max=0)[:, None]
    _legs(points, pose)
    return points


def trunk(pose: Keys) -> tuple[Poses, Array]:
    """The spine, head, shoulders and hips, and the chest's orientation."""
    zero = np.zeros(len(pose))
    # The head stays with the audience as long as it can, then whips round ahead of the body.
    facing = pose[:, k.FACING]
    spotting = -2.3 * pose[:, k.SPOT] * np.arctan2(0.55 * np.sin(facing), 1 + 0.55 * np.cos(facing))
    curve, side, twist, chest = (pose[:, c] for c in (k.CURVE, k.SIDE, k.TWIST, k.CHEST))
    nod, turn, cock = pose[:, k.NOD], pose[:, k.TURN] + spotting, pose[:, k.COCK]
    turns = [
        (zero, facing, zero),
        (pose[:, k.TILT], zero, -pose[:, k.LEAN]),
        (zero, pose[:, k.HIPS], zero),
        (0.2 * curve, 0.2 * twist, -0.2 * side),
        (0.4 * curve + 0.3 * chest, 0.4 * twist, -0.4 * side),
        (0.4 * curve + 0.7 * chest, 0.4 * twist, -0.4 * side),
        (0.5 * nod, 0.3 * turn, -0.5 * cock),
        (zero, 0.7 * turn, zero),
        (0.5 * nod, zero, -0.5 * cock),
    ]
    frames = list(_rotation(np.array(turns).transpose(0, 2, 1)))
    for index in range(1, len(frames)):
        frames[index] = frames[index - 1] @ frames[index]
    pelvis, lumbar, ribs, shoulders, neck, _, head = frames[2:]
    points = np.zeros((len(pose), len(Joint), 3))
    points[:, Joint.PELVIS] = pose[:, [k.X, k.Y, k.Z]]
    for parent, children, frame in (
        (Joint.PELVIS, _HIPS, pelvis),
        (Joint.PELVIS, [Joint.WAIST], lumbar),
        (Joint.WAIST, [Joint.CHEST], ribs),
        (Joint.CHEST, [Joint.NECK, Joint.BREAST, *_SHOULDERS], shoulders),
        (Joint.NECK, [Joint.HEAD], neck),
        (Joint.HEAD, [Joint.CROWN, Joint.NOSE], head),
    ):
        offsets = REST[children] - REST[parent]
        points[:, children] = points[:, [parent]] + offsets @ frame.transpose(0, 2, 1)
    return points, shoulders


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
    ball = _vectors(pose[:, k.BALL_X], pose[:, k.BALL_Y] + BALL_HEIGHT, pose[:, k.BALL_Z])
    return ball - _along(_BALL, *_tipped(_foot_heading(pose), UP, pose[:, k.RISE]))


def free_legs(pose: Keys) -> Array:
    """From hip to ankle, by the legs' angles."""
    out, ahead = pose[:, k.LEG_OUT] * SIDES, pose[:, k.LEG_AHEAD]
    lift = np.hypot(out, ahead)
    flat = (ahead + 1j * out) * np.sinc(lift / np.pi) * np.exp(1j * pose[:, [k.FACING]])
    return _vectors(flat.imag, -np.cos(lift), flat.real) * leg_length(pose[:, k.KNEE])[..., None]


def _arms(points: Poses, chest: Array, pose: Keys, hands: Keys) -> None:
    elbow = pose[:, k.ELBOW].clip(0.1, 2.6)
    upper = np.arctan2(_ARM[1] * np.sin(elbow), _ARM[0] + _ARM[1] * np.cos(elbow))
    line, pole = _arm_plane(chest, pose)
    late_line, late_pole = _arm_plane(chest, hands)
    forearm, wrist = elbow - upper, pose[:, k.WRIST]
    directions = (
        _tipped(line, pole, -upper)[0],
        _tipped(line, pole, forearm)[0],
        _tipped(_unit(line + 2 * late_line), _unit(pole + 2 * late_pole), forearm + 0.8 * wrist)[0],
        _tipped(late_line, late_pole, forearm + 1.25 * wrist)[0],
    )
    raised = (1 + np.sum(line * chest[:, None, :, 1], axis=-1, keepdims=True)) / 2
    points[:, _SHOULDERS] += 0.02 * raised**3 * chest[:, None, :, 1]
    end = points[:, _SHOULDERS]
    for index, direction in enumerate(directions):
        lowest = (_ARM_CLEARANCE[index] - end[..., 1]) / _ARM[index]
        end = end + _ARM[index] * _no_lower(_unit(direction), lowest)
        points[:, np.add(_SHOULDERS, index + 1)] = end


def _arm_plane(chest: Array, pose: Keys) -> tuple[Array, Array]:
    """The line from shoulder to wrist, and the side of it on which the elbow lies."""
    twist = pose[:, k.ARM_TWIST]
    swing = _vectors(-pose[:, k.ARM_AHEAD], 0 * twist, pose[:, k.ARM_OUT] * SIDES)
    frame = chest[:, None] @ _rotation(swing)
    outward, backward = (np.sin(twist) * SIDES)[..., None], np.cos(twist)[..., None]
    return -frame[..., 1], frame[..., 0] * outward - frame[..., 2] * backward


def _legs(points: Poses, pose: Keys) -> None:
    hips, heading = points[:, _HIPS], _foot_heading(pose)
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
    points[:, np.add(_HIPS, 1)] = hips + THIGH * _bent(leg, heading)[0]
    points[:, np.add(_HIPS, 2)] = hips + leg
    points[:, np.add.outer(_HIPS, [3, 4, 5])] = (hips + leg)[:, :, None] + sole


def _sole(pose: Keys, shin: tuple[Array, Array], heading: Array, ankle_height: Array) -> Array:
    """Heel, ball and toe from the ankle: set by the floor if held, else by the shin."""
    held, point, rise = pose[:, k.HELD][..., None], pose[:, k.POINT], pose[:, k.RISE]
    down, front = shin
    foot = _mixed(_tipped(front, -down, point), _tipped(heading, UP, rise), held)
    curled = _tipped(front, -down, point + 0.3 * point.clip(0))
    peeled = rise * (pose[:, k.BALL_Y] / 0.03).clip(0, 1.2)
    toes = _mixed(curled, _tipped(heading, UP, peeled), held)
    # A foot that brushes the floor works through it: the toes give first, then the ankle.
    flat = heading, UP + 0 * heading
    room = ankle_height - BALL_HEIGHT
    foot = _mixed(foot, flat, _giving(-_along(_BALL, *foot)[..., 1], -_BALL[1], room))
    ball = _along(_BALL, *foot)
    toes = _mixed(
        toes, flat, _giving(-_along(_TOE, *toes)[..., 1], 0, room + ball[..., 1] - _TOE[1])
    )
    return np.stack([_along(_HEEL, *foot), ball, ball + _along(_TOE, *toes)], axis=2)


def _giving(depth: Array, flat_depth: float, room: Array) -> Array:
    """How far towards flat a part of the foot must go to fit in the room that it has."""
    return np.asarray(((depth - room) / (depth - flat_depth).clip(0.01)).clip(0, 1)[..., None])


def _bent(leg: Array, heading: Array) -> tuple[Array, Array, Array]:
    """The thigh, the shin and the shin's front, with the knee over the toes."""
    length = np.linalg.norm(leg, axis=-1)
    line = leg / length[..., None]
    share = np.sum(heading * line, axis=-1) / (1 - line[..., 1]).clip(1e-6)
    pole = heading - share[..., None] * (line - UP)
    knee = knee_angle(length)
    upper = np.arctan2(SHIN * np.sin(knee), THIGH + SHIN * np.cos(knee))
    return _tipped(line, pole, -upper)[0], *_tipped(line, pole, knee - upper)


def _foot_heading(pose: Keys) -> Array:
    angle = pose[:, [k.FACING]] + pose[:, k.TURNOUT] * SIDES
    return _vectors(np.sin(angle), 0 * angle, np.cos(angle))


def _tipped(ahead: Array, up: Array, angle: Array) -> tuple[Array, Array]:
    """The pair of axes after `ahead` has dipped by the angle."""
    cos, sin = np.cos(angle)[..., None], np.sin(angle)[..., None]
    return ahead * cos - up * sin, up * cos + ahead * sin


def _mixed(a: tuple[Array, Array], b: tuple[Array, Array], share: Array) -> tuple[Array, Array]:
    ahead, up = _unit(a[0] + share * (b[0] - a[0])), a[1] + share * (b[1] - a[1])
    return ahead, _unit(up - ahead * np.sum(up * ahead, axis=-1, keepdims=True))


def _along(offset: Array, ahead: Array, up: Array) -> Array:
    return np.asarray(offset[2] * ahead + offset[1] * up)


def _no_lower(direction: Array, lowest: Array) -> Array:
    height = np.maximum(direction[..., 1], lowest.clip(max=1))
    flat = np.sqrt((1 - height**2).clip(1e-12) / (1 - direction[..., 1] ** 2).clip(1e-12))
    return _vectors(direction[..., 0] * flat, height, direction[..., 2] * flat)


def _rotation(vector: Array) -> Array:
    """Rodrigues' formula."""
    angle = np.linalg.norm(vector, axis=-1)[..., None, None] / np.pi
    cross = np.zeros((*vector.shape, 3))
    cross[..., [2, 0, 1], [1, 2, 0]] = vector
    cross[..., [1, 2, 0], [2, 0, 1]] = -vector
    bend = np.sinc(angle / 2) ** 2 / 2
    return np.asarray(np.eye(3) + np.sinc(angle) * cross + bend * (cross @ cross))


def _vectors(x: Array, y: Array, z: Array) -> Array:
    return np.stack([x, y, z], axis=-1)


def _unit(vector: Array) -> Array:
    return np.asarray(vector / np.sqrt(np.sum(vector**2, axis=-1, keepdims=True)).clip(1e-12))
