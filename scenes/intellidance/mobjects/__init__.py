"""Dancers, animations and the whole film, for your own Manim scenes."""
