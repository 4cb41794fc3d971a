"""A beat as layers of paths, for our own rasteriser or for Manim, and the drawn body."""
