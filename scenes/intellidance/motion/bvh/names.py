"""Which of a capture's joints is which, under the names that capture software gives them."""

import re
from pathlib import Path

from intellidance.motion.bvh.capture import Bone
from perceptron_core.errors import InputError

# Likeliest first: beside a LeftArm, LeftShoulder is the collarbone, and LeftLeg is the shin.
LIMBS = {
    "shoulder": ("upperarm", "uparm", "arm", "shldr", "shldrbend", "humerus", "shoulder"),
    "elbow": ("forearm", "lowerarm", "lowarm", "forearmbend", "radius", "elbow"),
    "wrist": ("wrist", "hand"),
    "hip": ("upleg", "upperleg", "thigh", "thighbend", "femur", "hip", "leg"),
    "knee": ("lowleg", "lowerleg", "shin", "calf", "tibia", "knee", "leg"),
    "ankle": ("ankle", "foot"),
}
SIDES = {"L": "left", "R": "right"}


def identify(bones: list[Bone], path: Path) -> dict[str, int]:
    """The index of "head", "L_knee" and so on, and of the "pelvis" and "chest" that limbs share."""
    known = {_plain(bone.name): i for i, bone in enumerate(bones)}
    wanted = {"head": ["head"]} | {
        f"{side}_{joint}": [spelling for name in names for spelling in _spellings(word, name)]
        for side, word in SIDES.items()
        for joint, names in LIMBS.items()
    }
    found = {}
    for joint, names in wanted.items():
        if name := next((name for name in names if name in known), None):
            found[joint] = known.pop(name)
    if absent := [joint for joint in wanted if joint not in found]:
        missing = ", ".join(re.sub("^(.)_", lambda m: SIDES[m[1]] + " ", joint) for joint in absent)
        raise InputError(
            f"unknown skeleton; missing joints: {missing}. Name them as in Head, LeftArm, "
            "LeftForeArm, LeftHand, LeftUpLeg, LeftLeg and LeftFoot",
            path,
        )
    found["pelvis"] = _fork(bones, found["L_hip"], found["R_hip"])
    found["chest"] = _fork(bones, found["L_shoulder"], found["R_shoulder"])
    return found


def lineage(bones: list[Bone], index: int) -> list[int]:
    """A bone and all that it hangs from, the root last."""
    chain = [index]
    while bones[chain[-1]].parent >= 0:
        chain.append(bones[chain[-1]].parent)
    return chain


def _fork(bones: list[Bone], left: int, right: int) -> int:
    return max(set(lineage(bones, left)) & set(lineage(bones, right)))


def _plain(name: str) -> str:
    return re.sub(r"^.*:|^(mixamorig|bip\d*|character\d*)|[^a-z0-9]", "", name.lower())


def _spellings(side: str, name: str) -> list[str]:
    return [side + name, side[0] + name, name + side, name + side[0]]
