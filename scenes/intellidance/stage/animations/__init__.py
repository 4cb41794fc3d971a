"""Animations of dancers, for your own Manim scenes."""
