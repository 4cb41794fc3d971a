import random
import re

import numpy as np
import pytest

from intellidance.motion.bvh import RATE, load
from intellidance.motion.skeleton import REST, Joint
from perceptron_core.errors import InputError

BONES = [(0, 1), (1, 2), (2, 3), (3, 4), (8, 9), (9, 10), (18, 19), (19, 20), (20, 22), (22, 23)]
PLAIN = "Left{} Right{}", "Arm ForeArm Hand UpLeg Leg Foot"
NAMINGS = [
    ("mixamorig:Left{} mixamorig:Right{}", PLAIN[1]),
    ("{}.L {}.R", "upper_arm forearm hand thigh shin foot"),
    ("Left{} Right{}", "Shoulder Elbow Wrist Hip Knee Ankle"),
    ("CC_Base_L_{} CC_Base_R_{}", "Upperarm Forearm Hand Thigh Calf Foot"),
    ("m{}Left m{}Right", "Shoulder Elbow Wrist Hip Knee Ankle"),
    ("{}01.L {}01.R", "upperarm lowerarm wrist upperleg lowerleg foot"),
    ("{}_L_jnt {}_R_jnt", "UpArm LoArm Hand UpLeg LoLeg Foot"),
]


def capture(path, naming=PLAIN, z_up=False, unit=1.0, fps=60):
    """Two seconds of standing, while the left arm rises from the side at 45 degrees a second."""
    names = []

    def joint(name, x, y, *children):
        names.append(name)
        offset = " ".join(str(unit * v) for v in ((x, 0, y) if z_up else (x, y, 0)))
        inside = "".join(joint(*child) for child in children) or "End Site\n{\nOFFSET 0 0 0\n}\n"
        channels = "CHANNELS 3 Zrotation Xrotation Yrotation"
        return f"JOINT {name}\n{{\nOFFSET {offset}\n{channels}\n{inside}}}\n"

    arms, legs = [], []
    for side, x in zip(naming[0].split(), (1, -1), strict=True):
        a, b, c, d, e, f = (side.format(name) for name in naming[1].split())
        arms.append((a, 2 * x, 2, (b, 3 * x, 0, (c, 3 * x, 0))))
        legs.append((d, x, 0, (e, 0, -4, (f, 0, -4))))
    tree = joint("Hips", 0, 0, ("Spine", 0, 3, ("Head", 0, 4), *arms), *legs)
    rows = np.zeros((2 * fps + 1, len(names), 3))
    rows[:, names.index(arms[0][0]), 2 * z_up] = np.linspace(0, -90 if z_up else 90, len(rows))
    frames = "\n".join(" ".join(map(str, row.flat)) for row in rows)
    header = f"HIERARCHY\nROOT{tree[5:]}MOTION\nFrames: {len(rows)}\nFrame Time: {1 / fps}\n"
    path.write_text(f"{header}{frames}\n")
    return path


@pytest.mark.parametrize(
    "saved",
    [{}, {"z_up": True}, {"unit": 0.01}, {"fps": 24}, *({"naming": naming} for naming in NAMINGS)],
)
def test_names_axes_units_and_rates_do_not_change_the_movement(tmp_path, saved):
    poses = load(capture(tmp_path / "wave.bvh", **saved), 0.5, 1.5)
    x, y, _ = (poses[:, Joint.L_WRIST] - poses[:, Joint.L_SHOULDER]).T
    assert np.degrees(np.arctan2(y, x)) == pytest.approx(np.linspace(22.5, 67.5, RATE + 1))
    assert np.allclose(poses[:, Joint.L_HIP :], REST[Joint.L_HIP :], atol=1e-6)
    assert np.allclose(poses[:, : Joint.L_SHOULDER], REST[: Joint.L_SHOULDER], atol=1e-6)


WRITTEN = {
    "no space after a colon": lambda text: text.replace(": ", ":"),
    "a space before a colon": lambda text: text.replace(": ", " : "),
    "capitals": str.upper,
    "small letters": str.lower,
    "braces beside names": lambda text: text.replace("\n{\n", "{").replace("\n}", "}"),
    "EndSite": lambda text: text.replace("End Site", "EndSite"),
    "empty end sites": lambda text: text.replace("Site\n{\nOFFSET 0 0 0", "Site toe\n{"),
    "channels first": lambda text: re.sub("(OFFSET .*\n)(CHANNELS .*\n)", r"\2\1", text),
    "no channels": lambda text: text.replace("End Site", "JOINT tip"),
    "decimal commas": lambda text: text.replace(".", ","),
    "comments and padding": lambda text: f"# take 1\n{text}\0\0\x1a",
    "one frame too few": lambda text: text.replace("Frames: 121", "Frames: 122"),
    "a second root": lambda text: text.replace("MOTION", "ROOT Ball { OFFSET 0 0 0 }\nMOTION"),
    "a target beside the foot": lambda text: text.replace(
        "JOINT Spine", "JOINT ik_LeftFoot { OFFSET 9 9 9 }\nJOINT Spine"
    ),
    "a neck and no head": lambda text: text.replace("Head", "Neck1"),
}


@pytest.mark.parametrize("way", WRITTEN)
def test_the_way_an_exporter_writes_does_not_change_the_movement(tmp_path, way):
    path = capture(tmp_path / "wave.bvh")
    expected, plain = load(path), path.read_text()
    assert WRITTEN[way](plain) != plain
    for encoding in "utf-8", "utf-16":
        path.write_text(WRITTEN[way](plain), encoding)
        assert np.array_equal(load(path), expected)


def test_a_single_frame_is_a_pose_that_is_held(tmp_path):
    path = capture(tmp_path / "wave.bvh")
    last, lines = load(path)[-1], path.read_text().replace("Frames: 121", "Frames: 1").splitlines()
    path.write_text("\n".join([*lines[:-121], lines[-1]]))
    assert load(path) == pytest.approx(np.tile(last, (RATE + 1, 1, 1)))


def test_real_captures_play_upright_on_the_floor_at_their_own_speed(shared_data):
    files = sorted((shared_data / "bvh").glob("*.bvh"))
    assert files
    for path in files:
        poses = load(path)
        frames, _, _, frame_time = path.read_text().split("Frames:")[1].split()[:4]
        assert len(poses) / RATE == pytest.approx(int(frames) * float(frame_time), abs=0.04)
        assert np.median(poses[:, Joint.HEAD, 1]) > 0.8
        lowest = poses[..., 1].min(axis=1)
        assert 0 <= lowest.min() < 0.016 and np.median(lowest) < 0.02
        assert np.linalg.norm(np.diff(poses[:2], axis=0), axis=2).max() < 0.2  # no T-pose
        for a, b in BONES:
            lengths = np.linalg.norm(poses[:, a] - poses[:, b], axis=1)
            assert lengths == pytest.approx(np.linalg.norm(REST[a] - REST[b]))


def test_a_range_inside_a_leap_stays_in_the_air(shared_data):
    path = shared_data / "bvh" / "cmu_05_16.bvh"
    top = load(path)[..., 1].min(axis=1).argmax() / RATE
    assert load(path, top - 0.05, top + 0.05)[..., 1].min() > 0.2


def test_an_unknown_skeleton_names_the_missing_joints(tmp_path):
    path = capture(tmp_path / "bird.bvh", (PLAIN[0], "Arm Wing Hand UpLeg Leg Claw"))
    with pytest.raises(InputError, match="left elbow, left ankle, right elbow, right ankle"):
        load(path)


@pytest.mark.parametrize("times", [(1.5, 1.0), (1.0, 9.0), (-1.0, 1.0), (2.0, None)])
def test_a_range_outside_the_capture_is_refused_with_its_length(tmp_path, times):
    with pytest.raises(InputError, match=r"lasts 2\.00 s"):
        load(capture(tmp_path / "wave.bvh"), *times)


def test_a_bad_frame_is_named_by_its_line(tmp_path):
    path = capture(tmp_path / "wave.bvh")
    lines = path.read_text().splitlines()
    path.write_text("\n".join([*lines[:-1], "0 0 zero"]))
    with pytest.raises(InputError, match=f"line {len(lines)}: expected 45 numbers"):
        load(path)


def test_a_damaged_file_is_refused_or_gives_a_whole_body(tmp_path):
    path, rng, refused = capture(tmp_path / "wave.bvh", fps=2), random.Random(0), 0
    words = path.read_text().split(" ")
    for _ in range(150):
        at = rng.randrange(len(words))
        junk = rng.choice(["", "}", "{", "nan", "0", "-1", "1e99", "JOINT", "\0", "99"])
        path.write_text(" ".join([*words[:at], junk, *words[at + 1 :] * rng.choice([0, 1, 1])]))
        try:
            assert np.isfinite(load(path)).all()
        except InputError:
            refused += 1
    assert 50 < refused < 150
