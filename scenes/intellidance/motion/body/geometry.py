"""Vectors and rotations, many at a time. The last axis is (x, y, z)."""

import numpy as np

from intellidance.motion.keyframes.keys import Array
from intellidance.motion.skeleton import REST

UP = np.array([0.0, 1.0, 0.0])


def bone(start: int, end: int) -> float:
    return float(np.linalg.norm(REST[end] - REST[start]))


def vectors(x: Array, y: Array, z: Array) -> Array:
    return np.stack([x, y, z], axis=-1)


def unit(vector: Array) -> Array:
    return np.asarray(vector / np.sqrt(np.sum(vector**2, axis=-1, keepdims=True)).clip(1e-12))


def tipped(ahead: Array, up: Array, angle: Array) -> tuple[Array, Array]:
    """The pair of axes after `ahead` has dipped by the angle."""
    cos, sin = np.cos(angle)[..., None], np.sin(angle)[..., None]
    return ahead * cos - up * sin, up * cos + ahead * sin


def mixed(a: tuple[Array, Array], b: tuple[Array, Array], share: Array) -> tuple[Array, Array]:
    """A pair of axes this share of the way from `a` to `b`."""
    ahead, up = unit(a[0] + share * (b[0] - a[0])), a[1] + share * (b[1] - a[1])
    return ahead, unit(up - ahead * np.sum(up * ahead, axis=-1, keepdims=True))


def no_lower(direction: Array, lowest: Array) -> Array:
    """The unit vector, tipped up if need be until its y is `lowest`."""
    height = np.maximum(direction[..., 1], lowest.clip(max=1))
    flat = np.sqrt((1 - height**2).clip(1e-12) / (1 - direction[..., 1] ** 2).clip(1e-12))
    return vectors(direction[..., 0] * flat, height, direction[..., 2] * flat)


def rotation(vector: Array) -> Array:
    """Rodrigues' formula."""
    angle = np.linalg.norm(vector, axis=-1)[..., None, None] / np.pi
    cross = np.zeros((*vector.shape, 3))
    cross[..., [2, 0, 1], [1, 2, 0]] = vector
    cross[..., [1, 2, 0], [2, 0, 1]] = -vector
    bend = np.sinc(angle / 2) ** 2 / 2
    return np.asarray(np.eye(3) + np.sinc(angle) * cross + bend * (cross @ cross))
