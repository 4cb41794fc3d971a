"""Machinery that several kernels use."""
