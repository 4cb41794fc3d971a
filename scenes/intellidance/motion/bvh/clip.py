"""A time range of a capture, made ready for the stage: on the floor and turned to the audience."""

from pathlib import Path

import numpy as np
from scipy.ndimage import gaussian_filter1d, grey_opening
from scipy.spatial.transform import Rotation

from intellidance.motion.bvh.names import identify
from intellidance.motion.bvh.parser import read
from intellidance.motion.bvh.retarget import Rig
from intellidance.motion.skeleton import REST, Joint, Poses
from intellidance.motion.steps.captures import RATE
from perceptron_core.errors import InputError

MAX_SECONDS = 60
POSE_SECONDS = 1
FLIGHT = 27  # frames; nobody stays in the air so long
LEGS = [Joint.L_KNEE, Joint.L_ANKLE, Joint.R_KNEE, Joint.R_ANKLE]
# How far each joint is above the floor when that part of the body rests on it.
FLESH = np.where(REST[:, 1] < 0.04, REST[:, 1], 0.02)


def load(path: Path, start: float | None = None, end: float | None = None) -> Poses:
    """Poses at `RATE` from `start` to `end` seconds, or to the capture's own ends."""
    capture = read(path)
    joints = identify(capture.bones, path)
    if (len(capture.rows) - 1) * capture.frame_time < 1 / RATE:  # a pose, which is held
        capture = capture._replace(rows=capture.rows[[-1, -1]], frame_time=POSE_SECONDS)
    length = (len(capture.rows) - 1) * capture.frame_time
    start, end = start or 0.0, length if end is None else end
    if not 0 <= start <= min(end, length) - 1 / RATE or end > length + 0.1:
        cause = f"{start:g} to {end:g} s is no part of this capture, which lasts {length:.2f} s"
        raise InputError(cause, path)
    if end - start > MAX_SECONDS:
        cause = f"a movement may last {MAX_SECONDS} s; choose a range, as in {path.name}#2-4.5"
        raise InputError(cause, path)
    count = int((min(end, length) - start) * RATE + 0.01) + 1
    # A margin on each side shows where the floor is, even if the range is all in the air.
    frames = (start + np.arange(-FLIGHT, count + FLIGHT) / RATE) / capture.frame_time
    try:
        with np.errstate(divide="raise", invalid="raise"):
            poses = Rig(capture, joints).poses(frames)
    except FloatingPointError:
        raise InputError("a bone of this skeleton has no length", path) from None
    return _presented(_grounded(poses)[FLIGHT:-FLIGHT])


def _grounded(poses: Poses) -> Poses:
    """Whatever is lowest rests on the floor, except in a jump. Toes bend to stay above it."""
    toes, pads = [Joint.L_TOE, Joint.R_TOE], [Joint.L_BALL, Joint.R_BALL]
    lowest = np.delete(poses[..., 1] - FLESH, toes, axis=1).min(1)
    floor = np.minimum(gaussian_filter1d(grey_opening(lowest, FLIGHT), 2), lowest)
    poses[..., 1] -= floor[:, None]
    toe = poses[:, toes] - poses[:, pads]
    rise = np.maximum(toe[..., 1], FLESH[toes] - poses[:, pads, 1])
    length = np.linalg.norm(toe, axis=2)
    # A foot past the vertical still bends its toes forwards, away from the heel.
    sole = poses[:, pads] - poses[:, [Joint.L_HEEL, Joint.R_HEEL]]
    instep = poses[:, [Joint.L_ANKLE, Joint.R_ANKLE]] - poses[:, pads] + sole
    ahead = (toe + instep * ((rise - toe[..., 1]) / length)[..., None] * 3) * [1, 0, 1]
    ahead /= np.linalg.norm(ahead, axis=2, keepdims=True) + 1e-12
    poses[:, toes] = poses[:, pads] + ahead * np.sqrt(np.abs(length**2 - rise**2))[..., None]
    poses[:, toes, 1] += rise
    return poses


def _presented(poses: Poses) -> Poses:
    """Starting at the origin, and seen from where the limbs spread widest and the front shows."""
    poses = poses - poses[0, Joint.PELVIS] * [1, 0, 1]
    front = (poses[:, Joint.BREAST] - poses[:, Joint.CHEST]).mean(0) / REST[Joint.BREAST, 2]
    turns = Rotation.from_rotvec(np.outer(np.arange(0, 360, 15), [0, 1, 0]), degrees=True)

    def merit(turn: Poses) -> float:
        across = poses @ turn[0]
        legs = np.ptp(across[:, LEGS], axis=1).mean()  # they count more than the arms
        return float(0.4 * np.ptp(across, axis=1).mean() + legs + 0.15 * front @ turn[2])

    return np.asarray(poses @ max(turns.as_matrix(), key=merit).T)
