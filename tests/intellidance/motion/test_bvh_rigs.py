"""One movement, written with the skeletons of different exporters, plays the same."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from intellidance.motion.bvh import load
from intellidance.motion.skeleton import REST, Joint

# Each joint's parent, and where it is in a T-pose, with x to the left, y up and z ahead.
BODY = {
    "Hips": (None, (0, 90, 0)),
    "Spine": ("Hips", (0, 105, 0)),
    "Chest": ("Spine", (0, 125, 0)),
    "Head": ("Chest", (0, 155, 0)),
}
for side, x in ("Left", 1), ("Right", -1):
    BODY |= {
        f"{side}Arm": ("Chest", (18 * x, 140, 0)),
        f"{side}ForeArm": (f"{side}Arm", (46 * x, 140, 0)),
        f"{side}Hand": (f"{side}ForeArm", (70 * x, 140, 0)),
        f"{side}UpLeg": ("Hips", (9 * x, 88, 0)),
        f"{side}Leg": (f"{side}UpLeg", (9 * x, 48, 0)),
        f"{side}Foot": (f"{side}Leg", (9 * x, 8, 0)),
        f"{side}Toe": (f"{side}Foot", (9 * x, 0, 13)),
    }
# The turn that each joint reaches, in degrees about x, y and z. The right foot stays flat.
BOW = {"Spine": (25, 10, 0), "Head": (10, -30, 0), "LeftArm": (0, 0, -50), "LeftHand": (0, 0, 30)}
BOW |= {"LeftUpLeg": (-70, 0, 0), "LeftLeg": (70, 0, 0), "LeftFoot": (-10, 0, 0)}
SHARES = np.concatenate([np.zeros(15), np.linspace(0, 1, 16)])
SAME, Z_UP = np.eye(3), Rotation.from_euler("x", 90, degrees=True).as_matrix()


def children(name):
    return [child for child, (parent, _) in BODY.items() if parent == name]


def along(axis, right_side=1):
    """Each bone's own axes, with this one towards its first child."""

    def axes(name):
        ends = (name, children(name)[0]) if children(name) else (BODY[name][0], name)
        way = np.subtract(BODY[ends[1]][1], BODY[ends[0]][1]) * (right_side if "Ri" in name else 1)
        return Rotation.align_vectors(way, np.eye(3)[axis])[0].as_matrix()

    return axes


def write(path, axes=lambda name: SAME, world=SAME, offsets="in the header", turns=BOW):
    """`axes` gives each bone's own in the T-pose; the file's numbers are in `world` axes."""
    columns = []

    def joint(name):
        parent, place = BODY[name]
        above = axes(parent) if parent else SAME
        offset = world @ above.T @ np.subtract(place, BODY[parent][1] if parent else 0)
        angles = np.outer(
            np.maximum(SHARES, name in turns.get("held", ())), turns.get(name, [0] * 3)
        )
        turn = Rotation.from_rotvec(angles, degrees=True).as_matrix()
        local = Rotation.from_matrix(world @ above.T @ turn @ axes(name) @ world.T)
        in_channels = offsets == "in the channels" or not parent
        columns.append(np.tile(offset * in_channels, (len(SHARES), 1)))
        columns.append(local.as_euler("ZXY", degrees=True))
        return (
            f"JOINT {name}\n{{\nOFFSET {' '.join(map(str, offset * (not in_channels)))}\n"
            "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
            f"{''.join(map(joint, children(name)))}}}\n"
        )

    header = f"HIERARCHY\nROOT{joint('Hips')[5:]}MOTION\nFrames: 31\nFrame Time: {1 / 30}"
    np.savetxt(path, np.hstack(columns), header=header, comments="")
    return path


@pytest.mark.filterwarnings("ignore:Gimbal lock")
@pytest.mark.parametrize(
    "exporter",
    [
        {"axes": along(0)},
        {"axes": along(1)},
        {"axes": along(0, right_side=-1)},
        {"axes": along(0), "world": Z_UP},
        {"axes": along(1), "world": np.diag([1, 1, -1])},
        {"world": np.diag([-1, 1, 1])},
        {"offsets": "in the channels"},
    ],
)
def test_the_skeleton_does_not_change_the_movement(tmp_path, exporter):
    plain, other = load(write(tmp_path / "a.bvh")), load(write(tmp_path / "b.bvh", **exporter))
    assert other == pytest.approx(plain, abs=0.002)
    assert other[:, Joint.R_HEEL, 1] == pytest.approx(REST[Joint.R_HEEL, 1], abs=0.001)


@pytest.mark.filterwarnings("ignore:Gimbal lock")
@pytest.mark.parametrize("exporter", [{}, {"axes": along(0)}])
def test_a_dance_on_tiptoe_is_not_flattened(tmp_path, exporter):
    feet = "LeftFoot", "RightFoot"
    turns = dict.fromkeys(feet, (40, 0, 0)) | {"held": feet}
    poses = load(write(tmp_path / "a.bvh", turns=turns, **exporter))
    assert poses[:, [Joint.L_HEEL, Joint.R_HEEL], 1].min() > 0.06
