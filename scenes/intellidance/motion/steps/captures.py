"""Motion capture as a step: packed into the step, and played over keys that meet its feet."""

from functools import lru_cache
from math import ceil

import numpy as np

from intellidance.motion.cues import Spot, Step
from intellidance.motion.keyframes import curves
from intellidance.motion.keyframes import keys as k
from intellidance.motion.keyframes.keys import Array
from intellidance.motion.skeleton import COUNT, REST, Joint, Poses
from intellidance.motion.steps.notation import SubMovement, arm_angles

RATE = 30  # frames a second

_LEAD = 0.5  # seconds for getting into the first frame, and at least as long for leaving the last
_FADE = 0.35
_ROOM = np.array([0.35, 0.25])  # how far from the spot it may go, across and in depth
_UNIT = 4096  # of a packed coordinate, in a body height
_PARENTS = (
    0, 0, 1, 2, 3, 4, 4, 2, 2, 8, 9, 10, 11, 2, 13, 14, 15, 16,
    0, 18, 19, 20, 20, 22, 0, 24, 25, 26, 26, 28,
)  # fmt: skip


def pack(poses: Poses) -> bytes:
    """As bytes, centred on the spot. A long path is shrunk, since dancers stand close together."""
    path = poses[:, Joint.PELVIS, ::2]
    low, high = path.min(axis=0), path.max(axis=0)
    kept = (path - (low + high) / 2) * _ROOM / np.maximum((high - low) / 2, _ROOM)
    moved = poses.copy()
    moved[..., ::2] += (kept - path)[:, None]
    return (moved * _UNIT).round().astype("<i2").tobytes()


@lru_cache(maxsize=32)
def _unpack(capture: bytes) -> Poses:
    poses = np.frombuffer(capture, "<i2").reshape(-1, len(Joint), 3) / _UNIT
    return np.concatenate([poses, poses[-1:]])  # so that one frame still makes a curve


def outline(step: Step) -> SubMovement:
    """Keys that stand and face as the capture does, from which it fades in and out."""
    poses = _unpack(step.capture)
    length = (len(poses) - 1) / RATE
    times = np.linspace(0, length, ceil(length / COUNT) + 1)
    shown = poses[(times * RATE).round().astype(int)]
    flat = shown[..., 2] + 1j * shown[..., 0]
    facing = np.unwrap(np.angle((flat[:, Joint.L_HIP] - flat[:, Joint.R_HIP]) / 1j))
    pelvis = flat[:, Joint.PELVIS]
    balls = flat[:, [Joint.L_BALL, Joint.R_BALL]]
    stance = (balls - pelvis[:, None]) / np.exp(1j * facing[:, None])
    stance *= 0.25 / abs(stance).clip(0.25)
    home = pelvis / np.exp(1j * facing[0])
    keys = k.blank(len(times))
    keys[:, k.TIME], keys[:, k.FACING] = times + _LEAD, facing
    keys[:, k.ACROSS], keys[:, k.TRAVEL] = home.imag, home.real
    keys[:, k.X], keys[:, k.Z] = pelvis.imag, pelvis.real
    keys[:, k.BALL_X], keys[:, k.BALL_Z] = stance.imag, stance.real
    keys[:, k.HELD] = keys[:, k.PLANTED] = 1
    keys[:, k.KNEE] = keys[:, k.TURNOUT] = 0.3
    keys[:, k.ARMS] = np.array(arm_angles("low-vee"))[:, None]
    seconds = ceil((length + 2 * _LEAD) / COUNT - 1e-6) * COUNT
    openest = poses[..., :2].std(axis=1).prod(axis=1).argmax() / RATE
    peak = float(np.interp(openest, times, np.arange(len(times))))
    return SubMovement(step.name, seconds, keys, peak=peak)


def overlay(poses: Poses, step: Step, at: Spot, times: Array, seconds: float) -> None:
    """Lay the capture over the poses. `times` count from the step's start; it ends at `seconds`."""
    frames = _unpack(step.capture)
    knots = np.arange(len(frames)) / RATE + _LEAD
    end = min(seconds, knots[-1] + _LEAD)
    share = curves.ease(np.minimum(times - (_LEAD - _FADE), end - times) / _FADE)
    shown = share > 0
    values = frames.reshape(len(frames), -1)
    captured = curves.hermite(knots, values, curves.flowing(knots, values), times[shown])
    captured = captured.reshape(-1, len(Joint), 3) + np.array([at[0], 0, at[1]])
    poses[shown] = _blend(poses[shown], captured, share[shown, None, None])


def _blend(start: Poses, end: Poses, share: Array) -> Poses:
    """Bones turn from one pose to the other, keeping their lengths and clear of the floor."""
    first, last = (pose - pose[:, _PARENTS] for pose in (start, end))
    lengths = [np.linalg.norm(bones, axis=-1, keepdims=True) for bones in (first, last)]
    bones = first + share * (last - first)
    wanted = lengths[0] + share * (lengths[1] - lengths[0])
    bones *= wanted / np.linalg.norm(bones, axis=-1, keepdims=True).clip(1e-9)
    poses = start + share * (end - start)
    for joint, parent in enumerate(_PARENTS):
        poses[:, joint] = poses[:, parent] + bones[:, joint]
    poses[..., 1] += (REST[:, 1].min() - poses[..., 1].min(axis=1, keepdims=True)).clip(0)
    return poses
