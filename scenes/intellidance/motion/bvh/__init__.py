"""Motion capture in the BVH format, retargeted to our body."""

from intellidance.motion.bvh.clip import RATE, load

__all__ = ["RATE", "load"]
