"""Stretches of action that several acts share."""
