"""Motion capture in the BVH format, retargeted to our body."""

from intellidance.motion.bvh.clip import load
from intellidance.motion.steps.captures import RATE

__all__ = ["RATE", "load"]
