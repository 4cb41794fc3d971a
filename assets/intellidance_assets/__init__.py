"""Movements, narration, themes, samples and page templates: data, no code."""
