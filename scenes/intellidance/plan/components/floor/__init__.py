"""The floor as a plane of two features: the examples on it, the boundary, and the lift."""
