"""Speech, music and the mix; no Manim."""
