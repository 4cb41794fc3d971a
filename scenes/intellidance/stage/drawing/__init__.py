"""The drawn body's geometry, for all frames at once: posed in 3D, outlined flat."""
