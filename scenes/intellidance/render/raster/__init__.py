"""Layers of paths to pixels, faster than Cairo, repainting only what has changed."""
