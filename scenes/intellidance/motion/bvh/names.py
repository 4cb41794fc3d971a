"""Which of a capture's joints is which, under the names that capture software gives them."""

import re
from pathlib import Path

from intellidance.motion.bvh.capture import Bone
from perceptron_core.errors import InputError

# Likeliest first: beside a LeftArm, LeftShoulder is the collarbone, and LeftLeg is the shin.
LIMBS = {
    "shoulder": ("upperarm", "uparm", "arm", "shldr", "shldrbend", "humerus", "shoulder"),
    "elbow": ("forearm", "lowerarm", "lowarm", "loarm", "forearmbend", "radius", "elbow"),
    "wrist": ("wrist", "hand"),
    "hip": ("upleg", "upperleg", "thigh", "thighbend", "femur", "hip", "leg"),
    "knee": ("lowleg", "lowerleg", "loleg", "shin", "calf", "tibia", "knee", "leg"),
    "ankle": ("ankle", "foot"),
}
HEAD = "head", "skull", "neck2", "neck1", "neck"
SIDES = {"L": "left", "R": "right"}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_FILLERS = {"bind", "bone", "jnt", "joint"}


def identify(bones: list[Bone], path: Path) -> dict[str, int]:
    """The index of "head", "L_knee" and so on, and of the "pelvis" and "chest" that limbs share."""
    known = _by_spelling(bones)
    wanted = {"head": list(HEAD)} | {
        f"{side}_{joint}": [spelling for name in names for spelling in _spellings(word, name)]
        for side, word in SIDES.items()
        for joint, names in LIMBS.items()
    }
    found: dict[str, int] = {}
    for joint, names in wanted.items():
        free = (
            known[name] for name in names if name in known and known[name] not in found.values()
        )
        if (bone := next(free, None)) is not None:
            found[joint] = bone
    if absent := [joint for joint in wanted if joint not in found]:
        missing = ", ".join(re.sub("^(.)_", lambda m: SIDES[m[1]] + " ", joint) for joint in absent)
        raise InputError(
            f"unknown skeleton; missing joints: {missing}. Name them as in Head, LeftArm, "
            "LeftForeArm, LeftHand, LeftUpLeg, LeftLeg and LeftFoot",
            path,
        )
    if len({lineage(bones, bone)[-1] for bone in found.values()}) > 1:
        raise InputError("the head and the limbs must hang from one ROOT", path)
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


def _by_spelling(bones: list[Bone]) -> dict[str, int]:
    """Each bone under its name less any prefix or numbers, as `Bip01 L Calf` under `lcalf`.

    A shared spelling goes to the bone that drops fewer words: `foot_l`, not `ik_foot_l`.
    """
    claims = []
    for index, bone in enumerate(bones):
        whole = [word.lower() for word in _WORD.findall(bone.name)]
        for words in whole, [w for w in whole if w.isalpha() and w not in _FILLERS]:
            for first in range(len(words)):
                lost = len(whole) - len(words[first:])
                claims.append((lost, len(bone.name), index, "".join(words[first:])))
    return {spelling: index for *_, index, spelling in sorted(claims, reverse=True)}


def _spellings(side: str, name: str) -> list[str]:
    return [side + name, side[0] + name, name + side, name + side[0]]
