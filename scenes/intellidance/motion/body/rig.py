"""From angles to joints: forward kinematics for the spine, head and arms, and then the legs."""

import numpy as np

from intellidance.motion.body import legs
from intellidance.motion.body.geometry import bone, no_lower, rotation, tipped, unit, vectors
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import SIDES, Array, Keys
from intellidance.motion.skeleton import REST, Joint, Poses

_ARM = [bone(joint, joint + 1) for joint in range(Joint.L_SHOULDER, Joint.L_FINGER)]
_ARM_CLEARANCE = (0.02, 0.014, 0.012, 0.006)  # of the floor
_SHOULDERS = [Joint.L_SHOULDER, Joint.R_SHOULDER]


def joints(pose: Keys, hands: Keys, standing: Array) -> Poses:
    """The hands trail, taking the earlier pose `hands`. Feet that are `standing` stay down."""
    points, chest = trunk(pose)
    _arms(points, chest, pose, hands)
    hips = points[:, legs.HIP_JOINTS]
    spare = legs.headroom(hips, legs.held_ankles(pose), legs.THIGH + legs.SHIN)
    points[..., 1] += np.where(standing > 0, spare, 0).min(axis=1).clip(max=0)[:, None]
    legs.place(points, pose)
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
    frames = list(rotation(np.array(turns).transpose(0, 2, 1)))
    for index in range(1, len(frames)):
        frames[index] = frames[index - 1] @ frames[index]
    pelvis, lumbar, ribs, shoulders, neck, _, head = frames[2:]
    points = np.zeros((len(pose), len(Joint), 3))
    points[:, Joint.PELVIS] = pose[:, [k.X, k.Y, k.Z]]
    for parent, children, frame in (
        (Joint.PELVIS, legs.HIP_JOINTS, pelvis),
        (Joint.PELVIS, [Joint.WAIST], lumbar),
        (Joint.WAIST, [Joint.CHEST], ribs),
        (Joint.CHEST, [Joint.NECK, Joint.BREAST, *_SHOULDERS], shoulders),
        (Joint.NECK, [Joint.HEAD], neck),
        (Joint.HEAD, [Joint.CROWN, Joint.NOSE], head),
    ):
        offsets = REST[children] - REST[parent]
        points[:, children] = points[:, [parent]] + offsets @ frame.transpose(0, 2, 1)
    return points, shoulders


def _arms(points: Poses, chest: Array, pose: Keys, hands: Keys) -> None:
    elbow = pose[:, k.ELBOW].clip(0.1, 2.6)
    upper = np.arctan2(_ARM[1] * np.sin(elbow), _ARM[0] + _ARM[1] * np.cos(elbow))
    line, pole = _arm_plane(chest, pose)
    late_line, late_pole = _arm_plane(chest, hands)
    forearm, wrist = elbow - upper, pose[:, k.WRIST]
    directions = (
        tipped(line, pole, -upper)[0],
        tipped(line, pole, forearm)[0],
        tipped(unit(line + 2 * late_line), unit(pole + 2 * late_pole), forearm + 0.8 * wrist)[0],
        tipped(late_line, late_pole, forearm + 1.25 * wrist)[0],
    )
    raised = (1 + np.sum(line * chest[:, None, :, 1], axis=-1, keepdims=True)) / 2
    points[:, _SHOULDERS] += 0.02 * raised**3 * chest[:, None, :, 1]
    end = points[:, _SHOULDERS]
    for index, direction in enumerate(directions):
        lowest = (_ARM_CLEARANCE[index] - end[..., 1]) / _ARM[index]
        end = end + _ARM[index] * no_lower(unit(direction), lowest)
        points[:, np.add(_SHOULDERS, index + 1)] = end


def _arm_plane(chest: Array, pose: Keys) -> tuple[Array, Array]:
    """The line from shoulder to wrist, and the side of it on which the elbow lies."""
    twist = pose[:, k.ARM_TWIST]
    swing = vectors(-pose[:, k.ARM_AHEAD], 0 * twist, pose[:, k.ARM_OUT] * SIDES)
    frame = chest[:, None] @ rotation(swing)
    outward, backward = (np.sin(twist) * SIDES)[..., None], np.cos(twist)[..., None]
    return -frame[..., 1], frame[..., 0] * outward - frame[..., 2] * backward
