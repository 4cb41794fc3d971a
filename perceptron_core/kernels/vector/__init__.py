"""Kernels on vectors, and on texts as their bags of words."""
