"""From a trace to a timeline: the director, the script and the acts. No Manim."""
